//! The power of a design.

use serde_json::{Map, Value as Json, json};

use super::flows::{figure, megabytes};
use super::{Report, counted, grouped, row};
use crate::design::System;
use crate::power::{Estimate, Floorplan, Power, Request, Wires};

/// With more, the text gives only the range, and the JSON has each.
const MOST_TILES_LISTED: usize = 16;
pub const POWER_COLUMNS: [&str; 5] = ["leakage", "clock", "switching", "total", "gated"];

/// In the order of `POWER_COLUMNS`.
fn milliwatts(power: &Power) -> [f64; 5] {
    [power.leakage, power.clock, power.switching(), power.total(), power.gated()].map(|watts| 1e3 * watts)
}

fn fields(power: &Power) -> Map<String, Json> {
    POWER_COLUMNS.iter().zip(milliwatts(power)).map(|(name, figure)| (format!("{name}_mw"), json!(figure))).collect()
}

/// A table's cells, all with the decimals that show the largest figure to four digits.
pub fn power_row(name: String, power: &Power, largest: &Power) -> Vec<String> {
    let places = (3.0 - (1e3 * largest.total()).log10().floor()).clamp(1.0, 9.0) as usize;
    [name].into_iter().chain(milliwatts(power).map(|figure| format!("{figure:.places$}"))).collect()
}

/// `load` names the traffic.
pub fn power(system: &System, request: &Request, load: &str, estimate: &Estimate) -> Report {
    let Estimate { busy, idle, hertz, volts, bytes_a_second, mean_hops, measurement, .. } = estimate;
    let (sum, library) = (busy.sum(), request.liberty.path.file_name().unwrap_or_default().display());
    let mut report = Report::new(
        format!("{}: {load}, in {library} at {} MHz and {} V", system.name(), figure(hertz / 1e6), figure(*volts)),
        json!({ "name": system.name(), "library": library.to_string(), "clock_mhz": hertz / 1e6, "volts": volts }),
    );
    let mw = |watts: f64| format!("{} mW", figure(1e3 * watts));
    let (registers, gated) = (estimate.flip_flops, estimate.gated_flip_flops);
    report.line("total", format!("{}; {} with no traffic", mw(sum.total()), mw(idle.total())));
    let kinds = POWER_COLUMNS.iter().zip([sum.leakage, sum.clock, sum.switching()]);
    report.line("", Vec::from_iter(kinds.map(|(kind, watts)| format!("{kind} {}", mw(watts)))).join(", "));
    report.line("clock gated", format!("{}; {} with no traffic", mw(sum.gated()), mw(idle.gated())));
    let all = counted(estimate.cells, "cell");
    report.line(
        "netlist",
        format!("{all}; {} of {} can be gated", grouped(gated as f64), counted(registers, "flip-flop")),
    );
    let delivered = format!("{} MB/s, over {mean_hops:.2} hops on average", megabytes(*bytes_a_second));
    report.line("delivered", format!("{delivered}; {}", measurement.verdict.name()));

    let per = |bytes: f64, watts: f64| (bytes > 0.0).then(|| 1e12 * watts / bytes);
    let shares = [sum.total(), sum.gated(), (sum.total() - idle.total()).max(0.0)];
    let [per_byte, per_hop] = [1.0, *mean_hops].map(|hops| shares.map(|watts| per(hops * bytes_a_second, watts)));
    for (label, picojoules) in [("per byte", per_byte), ("per byte-hop", per_hop)] {
        if let [Some(total), Some(gated), Some(added)] = picojoules.map(|figures| figures.map(figure)) {
            report.line(label, format!("{total} pJ; {gated} clock gated; {added} above idle"));
        }
    }
    report.line("wires", wires(request.wires));
    report.extend(Json::Object(fields(&sum)));
    let tile =
        |(router, power)| Map::from_iter([("router".to_owned(), json!(router))].into_iter().chain(fields(power)));
    report.extend(json!({
        "idle_mw": 1e3 * idle.total(),
        "gated_idle_mw": 1e3 * idle.gated(),
        "internal_mw": 1e3 * sum.internal,
        "nets_mw": 1e3 * sum.nets,
        "pj_per_byte_hop": per_hop[0],
        "gated_pj_per_byte_hop": per_hop[1],
        "added_pj_per_byte_hop": per_hop[2],
        "pj_per_byte": per_byte[0],
        "delivered_mb_s": bytes_a_second / 1e6,
        "mean_hops": mean_hops,
        "verdict": measurement.verdict.name(),
        "cells": estimate.cells,
        "flip_flops": registers,
        "gated_flip_flops": gated,
        "left_out": estimate.left_out,
        "breakdown": busy.parts.iter().map(|(name, power)| (name.to_string(), fields(power).into())).collect::<Map<_, _>>(),
        "tiles": busy.tiles.iter().enumerate().map(tile).collect::<Vec<_>>(),
    }));

    let header = |first: &str| [row([first]), row(POWER_COLUMNS)].concat();
    let parts = busy.parts.iter().chain([&("all", sum)]).map(|it| power_row(it.0.to_owned(), &it.1, &sum)).collect();
    report.table(&[vec![header("mW by part")], parts].concat());
    let mut tiles: Vec<_> = busy.tiles.iter().enumerate().filter(|tile| tile.1.total() > 0.0).collect();
    if tiles.len() > MOST_TILES_LISTED {
        tiles.sort_by(|a, b| b.1.total().total_cmp(&a.1.total()));
        tiles.drain(1..tiles.len() - 1);
    }
    let first = if busy.tiles.len() > MOST_TILES_LISTED { "the highest and lowest tiles" } else { "mW by tile" };
    let tiles = tiles.iter().map(|(router, power)| power_row(format!("router {router}"), power, &sum));
    report.table(&[vec![header(first)], tiles.collect()].concat());
    report
}

fn wires(wires: Option<&Wires>) -> String {
    let Some(Wires { floorplan, femtofarads_a_millimetre }) = wires else {
        return "left out; --tile-mm or --floorplan adds those of the links".to_owned();
    };
    let lengths = match floorplan {
        Floorplan::Pitch(pitch) => format!("{pitch} mm from tile to tile"),
        Floorplan::Positions(_) => "as long as the floorplan says".to_owned(),
    };
    format!("those of the links, {lengths}, at {femtofarads_a_millimetre} fF a mm")
}

/// What a user should know before relying on the figures.
pub fn power_warnings(estimate: &Estimate) -> Vec<String> {
    let Estimate { left_out, unmet_flows, .. } = estimate;
    let absent = format!("the power leaves out what is not simulated: {}", left_out.join(", "));
    let unmet = format!("the power is that of a run that leaves {} unmet", counted(*unmet_flows, "flow"));
    [(!left_out.is_empty()).then_some(absent), (*unmet_flows > 0).then_some(unmet)].into_iter().flatten().collect()
}
