//! The cost of a design.

use serde_json::{Map, Value as Json, json};

use super::{Report, grouped, row};
use crate::tools::{Cost, Placement, SynthOptions, Synthesis, Target};

pub fn synthesis(result: &Synthesis, options: &SynthOptions, placement: Option<&Placement>) -> Report {
    let (has_liberty, is_fpga) = (options.liberty.is_some(), options.target != Target::Generic);
    let figures = |cost: &Cost| {
        let whole = |figure: f64| json!(figure.round() as u64);
        let mut figures = Map::new();
        figures.insert("cells".into(), whole(cost.cells));
        if is_fpga {
            figures.extend([("luts".into(), whole(cost.luts)), ("block_rams".into(), whole(cost.block_rams))]);
        }
        if has_liberty {
            figures.insert("area".into(), json!((cost.area * 1e3).round() / 1e3));
        }
        figures
    };
    let (measure, size): (_, fn(&Cost) -> f64) = match (has_liberty, is_fpga) {
        (true, _) => ("area", |cost| cost.area),
        (_, true) => ("LUTs", |cost| cost.luts),
        _ => ("cells", |cost| cost.cells),
    };

    let Synthesis { top, total, yosys_version, .. } = result;
    let library = options.liberty.as_ref().and_then(|liberty| liberty.path.file_name());
    let cells = library.map_or(format!("{} cells", options.target), |name| name.display().to_string());
    let mut report = Report::new(
        format!("{top}: {} in {cells}, by {yosys_version}", options.scope),
        json!({ "top": top, "scope": options.scope.to_string(), "target": options.target.to_string() }),
    );
    report.extend(Json::Object(figures(total)));
    report.line("cells", grouped(total.cells));
    report.line("flip-flops", grouped(total.flip_flops));
    report.line("latches", grouped(total.latches));
    if is_fpga {
        report.line("LUTs", grouped(total.luts));
        report.line("block RAMs", grouped(total.block_rams));
    }
    if let Some(delay) = result.delay_ns {
        report.line("area", format!("{} in the library's units", grouped(total.area)));
        report.line("delay", format!("{delay:.2} ns, links included"));
        report.json["delay_ns"] = json!(delay);
    }
    if let Some(selection) = &result.selection {
        report.line("driving cell", &selection.driving_cell);
        report.line("cells left out", grouped(selection.left_out.len() as f64));
        report.extend(json!({ "driving_cell": selection.driving_cell, "dont_use": selection.left_out }));
    }
    if let Some(&Placement { device, clock_mhz, logic_cells: (used, available), .. }) = placement {
        let cells = format!("{} of {} logic cells", grouped(used as f64), grouped(available as f64));
        report.line("clock", format!("{clock_mhz:.1} MHz, placed and routed on an {device}, in {cells}"));
        report.extend(json!({ "device": device.to_string(), "clock_mhz": clock_mhz, "logic_cells": used }));
    }
    let parts = result.breakdown.iter().map(|(name, cost)| (name.to_string(), Json::Object(figures(cost))));
    let modules =
        result.modules.iter().map(|(name, count, cost)| json!({ "name": name, "count": count, "each": figures(cost) }));
    report.extend(json!({
        "flip_flops": total.flip_flops as u64,
        "latches": total.latches as u64,
        "breakdown": parts.collect::<Map<_, _>>(),
        "modules": modules.collect::<Vec<_>>(),
        "yosys": yosys_version,
    }));

    let parts = result.breakdown.iter().map(|(name, cost)| {
        row([name, &grouped(size(cost)), &format!("{:.0}%", 100.0 * size(cost) / size(total).max(f64::MIN_POSITIVE))])
    });
    if options.breakdown {
        report.table(&[row(["part", measure, "share"])].into_iter().chain(parts).collect::<Vec<_>>());
    }
    if result.modules.iter().any(|module| module.0 != *top) {
        let modules =
            result.modules.iter().map(|(name, count, cost)| row([name, &grouped(*count as f64), &grouped(size(cost))]));
        report.table(
            &[row(["tile", "count", &format!("{measure} each")])].into_iter().chain(modules).collect::<Vec<_>>(),
        );
    }
    report
}
