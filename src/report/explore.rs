//! The results of a search.

use serde_json::{Value as Json, json};

use super::flows::figure;
use super::{Report, csv_text, grouped, pareto_plot, row};
use crate::config::value_of;
use crate::emit::FileSet;
use crate::explore::{CONFIG_KEY, Dropped, Fate, Measured, Settings, Study, label, short_key};

const FATES: [(Fate, &str, &str); 3] = [
    (Fate::Pruned, "pruned", "Pruned by analysis"),
    (Fate::Invalid, "invalid", "Invalid"),
    (Fate::Failed, "failed", "Failed"),
];

fn settings_json(settings: &Settings) -> Json {
    settings.iter().map(|(key, value)| (key.clone(), json!(value_of(value)))).collect()
}

fn config_file(design: &Measured) -> Option<String> {
    design.pareto.then(|| format!("design{}.toml", design.number))
}

fn design_json(design: &Measured) -> Json {
    let Measured { number, figures, bounds, .. } = design;
    json!({
        "number": number,
        "settings": settings_json(&design.settings),
        "area": figures.area,
        "saturation": figures.saturation,
        "zero_load_latency": figures.zero_load_latency,
        "collective_cycles": figures.collective_cycles,
        "power_mw": figures.power_mw,
        "pareto": design.pareto,
        "missed_limits": design.missed_limits,
        "config": config_file(design),
        "analytic": {
            "area_bound": bounds.area,
            "throughput_bound": bounds.prediction.throughput_bound,
            "zero_load_latency": bounds.prediction.zero_load_latency,
            "lower_bound_cycles": bounds.collective_cycles,
        },
    })
}

pub fn study(study: &Study) -> (Report, FileSet) {
    let front = study.measured.iter().filter(|design| design.pareto).count();
    let mut report = Report::new(
        format!("{}: {}; {} measured, {front} on the Pareto front", study.name, study.workload(), study.measured.len()),
        json!({
            "name": study.name,
            "traffic": study.traffic,
            "collective": study.collective,
            "area_unit": study.area_unit,
            "power_unit": study.power_unit,
            "designs": study.measured.iter().map(design_json).collect::<Vec<_>>(),
        }),
    );
    if !study.measured.is_empty() {
        let power = study.power_unit.as_ref().map_or(String::new(), |unit| format!("; power in {unit}"));
        report.text += &format!(
            "Area in {}; saturation in {}; latency in cycles, at zero load{power}.\n",
            study.area_unit, study.load_unit
        );
        report.table(&table(study));
    }
    for (fate, field, heading) in FATES {
        let dropped: Vec<_> = study.dropped.iter().filter(|dropped| dropped.fate == fate).collect();
        report.text.extend((!dropped.is_empty()).then(|| format!("\n{heading}:\n")));
        for Dropped { number, settings, reason, .. } in &dropped {
            report.text += &format!("  {number}. {}: {}\n", label(settings), reason.replace('\n', "\n     "));
        }
        let entry =
            |d: &&Dropped| json!({ "number": d.number, "settings": settings_json(&d.settings), "reason": d.reason });
        report.json[field] = dropped.iter().map(entry).collect();
    }

    let mut files = FileSet::default();
    files.add("explore.csv", csv(study));
    files.add("explore.json", format!("{:#}\n", report.json));
    files.add("pareto.svg", pareto_plot::draw(study));
    for (design, file) in study.measured.iter().filter_map(|design| Some((design, config_file(design)?))) {
        let settings = label(&design.settings).replace(char::is_control, " ");
        files.add(file, format!("# From `nocgen explore`: {settings}\n\n{}", design.config));
    }
    (report, files)
}

fn table(study: &Study) -> Vec<Vec<String>> {
    let cycles = |text: String| study.collective.is_some().then_some(text);
    let header = (["design".to_owned()].into_iter())
        .chain(study.keys.iter().map(|key| short_key(key, &study.keys).to_owned()))
        .chain(row(["area", "saturation", "latency"]))
        .chain(cycles("collective cycles".into()))
        .chain(study.power_unit.as_ref().map(|_| "power".to_owned()))
        .chain(row(["front"]));
    let places =
        if study.measured.iter().any(|design| design.bounds.prediction.throughput_bound < 0.1) { 5 } else { 3 };
    let rows = study.measured.iter().map(|design| {
        let Measured { number, settings, figures, missed_limits, .. } = design;
        let standing = match config_file(design) {
            Some(file) => format!("* {file}"),
            None if missed_limits.is_empty() => String::new(),
            None => format!("misses the limit on {}", missed_limits.join(", ")),
        };
        ([number.to_string()].into_iter())
            .chain(settings.iter().map(|setting| setting.1.clone()))
            .chain([
                grouped(figures.area),
                format!("{:.places$}", figures.saturation),
                format!("{:.2}", figures.zero_load_latency),
            ])
            .chain(cycles(grouped(figures.collective_cycles.unwrap_or(0) as f64)))
            .chain(figures.power_mw.map(figure))
            .chain([standing])
            .collect()
    });
    [header.collect()].into_iter().chain(rows).collect()
}

/// A row for each measured design.
fn csv(study: &Study) -> String {
    // The column `config` is the ready config.
    let heading = |key: &String| csv_text(if key == CONFIG_KEY { "base_config" } else { key }) + ",";
    let keys: String = study.keys.iter().map(heading).collect();
    let cycles = if study.collective.is_some() { "collective_cycles," } else { "" };
    let power = if study.power_unit.is_some() { "power_mw," } else { "" };
    let mut text =
        format!("design,{keys}area,saturation,zero_load_latency,{cycles}{power}pareto,missed_limits,config\n");
    for design in &study.measured {
        let Measured { number, figures, pareto, .. } = design;
        let cell = |value: &str| if value.parse::<u64>().is_ok() { value.to_owned() } else { csv_text(value) };
        let values: String = design.settings.iter().map(|setting| cell(&setting.1) + ",").collect();
        text += &format!(
            "{number},{values}{},{},{:.3},{}{}{pareto},{},{}\n",
            figures.area,
            figures.saturation,
            figures.zero_load_latency,
            figures.collective_cycles.map_or(String::new(), |cycles| format!("{cycles},")),
            figures.power_mw.map_or(String::new(), |power| format!("{power},")),
            design.missed_limits.join(" "),
            config_file(design).unwrap_or_default()
        );
    }
    text
}
