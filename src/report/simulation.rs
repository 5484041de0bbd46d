//! One load point, and curves of them.

use serde_json::{Value as Json, json};

use super::{Report, counted, grouped, latency_plot, network_picture, row};
use crate::design::{Design, System};
use crate::emit::FileSet;
use crate::error::Error;
use crate::sim::{Curve, Hang, Latency, Measurement, Prediction, SourceService, Units, Verdict};
use crate::topology::Topology;

/// A curve with what it was measured on.
pub struct Labelled<'a> {
    pub label: String,
    pub design: &'a Design,
    pub units: Units,
    pub curve: Curve,
}

/// The error that a hang or a corrupt beat ends a command with.
pub fn failure(measurement: &Measurement) -> Option<Error> {
    match &measurement.verdict {
        Verdict::Ok | Verdict::Saturated => None,
        Verdict::Corrupt(what) => Some(Error::design(format!("the scoreboard failed: {what}"))),
        Verdict::Deadlock(Hang { waits, is_cycle }) => {
            let cause = if *is_cycle {
                "These buffers wait in a cycle"
            } else {
                "No cycle of links is to blame. Still waiting"
            };
            let lines: String =
                waits.iter().map(|(holder, wanted)| format!("\n  {holder} waits for {wanted}")).collect();
            Some(Error::design(format!(
                "deadlock: nothing has moved since before cycle {}. {cause}:{lines}",
                measurement.cycles
            )))
        }
    }
}

/// Each figure is null where nothing arrived.
pub fn latency_json(latency: Option<Latency>) -> Json {
    json!({
        "mean": latency.map(|l| l.mean),
        "ci95": latency.and_then(|l| l.ci95),
        "min": latency.map(|l| l.min),
        "p50": latency.map(|l| l.p50),
        "p99": latency.map(|l| l.p99),
        "max": latency.map(|l| l.max),
    })
}

fn point_json(topology: &Topology, measurement: &Measurement) -> Json {
    let Measurement { verdict, offered, accepted, packets, latency, .. } = measurement;
    json!({
        "verdict": verdict.name(),
        "offered": offered,
        "accepted": accepted,
        "packets": packets,
        "latency": latency_json(*latency),
        "worst_source": measurement.worst_source().map(source_json),
        "busiest_link": measurement.busiest_link().map(|link| link_json(topology, measurement, link)),
        "simulated_cycles": measurement.cycles,
    })
}

fn source_json(source: &SourceService) -> Json {
    json!({ "id": source.id, "offered": source.offered, "accepted": source.accepted, "mean_latency": source.mean_latency })
}

fn link_json(topology: &Topology, measurement: &Measurement, link: usize) -> Json {
    let (from, to) = (topology.links[link].from, topology.links[link].to);
    json!({ "from": from.router, "to": to.router, "port": topology.output_name(from), "utilisation": measurement.link_utilisation[link] })
}

fn prediction_json(prediction: &Prediction) -> Json {
    let Prediction { zero_load_latency, throughput_bound, bottleneck } = prediction;
    json!({ "zero_load_latency": zero_load_latency, "throughput_bound": throughput_bound, "bottleneck": bottleneck })
}

pub fn simulation(
    system: &System,
    design: &Design,
    traffic: &str,
    prediction: &Prediction,
    measurement: &Measurement,
) -> Report {
    let (topology, units) = (&design.analysis.topology, system.agent().units());
    let Measurement { verdict, offered, accepted, packets, cycles, seconds, .. } = measurement;
    let mut report =
        Report::new(format!("{}, {traffic}: {}", design.name(), verdict.name()), point_json(topology, measurement));
    report.line("load", format!("offered {offered:.4}, accepted {accepted:.4} {}", units.load));
    report
        .line("  by analysis", format!("at most {:.4}, set by {}", prediction.throughput_bound, prediction.bottleneck));
    let latency = measurement.latency.map_or("no measured packet arrived".to_owned(), |l| {
        let interval = l.ci95.map_or(String::new(), |half| format!(" +/- {half:.2} (95%)"));
        let caveat = if *verdict == Verdict::Ok { "" } else { "; only of the packets that arrived" };
        format!("mean {:.2}{interval}, p50 {}, p99 {}, max {} cycles{caveat}", l.mean, l.p50, l.p99, l.max)
    });
    report.line("latency", latency);
    report.line("  by analysis", format!("{:.2} at zero load", prediction.zero_load_latency));
    if let Some(source) = measurement.worst_source() {
        let latency = source.mean_latency.map_or(String::new(), |mean| format!(", mean latency {mean:.2}"));
        report.line(
            "worst source",
            format!("endpoint {}: accepted {:.4} of {:.4}{latency}", source.id, source.accepted, source.offered),
        );
    }
    for network in measurement.networks.iter().filter(|_| measurement.networks.len() > 1) {
        let latency = network.mean_latency.map_or(String::new(), |mean| format!(", mean latency {mean:.2}"));
        report.line(
            &format!("network {}", network.id),
            format!("accepted {:.4} of {:.4}{latency}", network.accepted, network.offered),
        );
    }
    add_links(&mut report, topology, measurement);
    report.line(
        "run",
        format!(
            "{} measured and checked, {} cycles in {seconds:.2} s",
            counted(*packets as usize, units.packet),
            grouped(*cycles as f64)
        ),
    );
    report.extend(json!({
        "name": design.name(),
        "sim_seconds": seconds,
        "analytic": prediction_json(prediction),
        "sources": measurement.sources.iter().map(source_json).collect::<Vec<_>>(),
        "networks": measurement.networks.iter().map(source_json).collect::<Vec<_>>(),
    }));
    system.interface().report_measurement(&mut report, measurement);
    add_failure(&mut report, measurement);
    report
}

pub(super) fn add_links(report: &mut Report, topology: &Topology, measurement: &Measurement) {
    if let Some(link) = measurement.busiest_link() {
        report.line(
            "busiest link",
            format!("{}, {:.1}% used", topology.link_label(link), 100.0 * measurement.link_utilisation[link]),
        );
    }
    report.json["links"] = (0..topology.links.len()).map(|link| link_json(topology, measurement, link)).collect();
}

pub(super) fn add_failure(report: &mut Report, measurement: &Measurement) {
    if let Some(error) = failure(measurement) {
        report.json["failure"] = json!(error.to_string());
    }
    if let Verdict::Deadlock(hang) = &measurement.verdict {
        report.json["waits"] =
            hang.waits.iter().map(|(holder, wanted)| json!({ "channel": holder, "waits_for": wanted })).collect();
    }
}

/// The first curve's figures stand at the top level of the JSON too.
pub fn sweep(curves: &[Labelled]) -> (Report, FileSet) {
    let curve_json = |Labelled { label, design, curve, .. }: &Labelled| {
        let point = |(rate, measurement): &(f64, Measurement)| {
            let mut point = Report::new("", json!({ "rate": rate }));
            point.extend(point_json(&design.analysis.topology, measurement));
            point.json
        };
        json!({
            "label": label,
            "name": design.name(),
            "zero_load_latency": curve.zero_load_latency,
            "saturation": curve.saturation,
            "analytic": prediction_json(&curve.prediction),
            "points": curve.points.iter().map(point).collect::<Vec<_>>(),
        })
    };
    let mut report =
        Report::new(format!("Latency in cycles; load in {}.", curves[0].units.load), curve_json(&curves[0]));
    report.json["curves"] = curves.iter().map(curve_json).collect();
    let rows = curves.iter().map(|Labelled { label, curve, .. }| {
        let Prediction { zero_load_latency, throughput_bound, .. } = curve.prediction;
        let measured = curve.zero_load_latency.map_or("none".to_owned(), |latency| format!("{latency:.2}"));
        let places = if throughput_bound < 0.1 { 5 } else { 3 };
        row([
            label,
            &measured,
            &format!("{zero_load_latency:.2}"),
            &format!("{:.places$}", curve.saturation),
            &format!("{throughput_bound:.places$}"),
        ])
    });
    report.table(
        &[row(["curve", "zero-load latency", "by analysis", "saturation", "bound"])]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>(),
    );

    let mut files = FileSet::default();
    files.add("sweep.csv", csv(curves));
    files.add("sweep.json", format!("{:#}\n", report.json));
    files.add("latency.svg", latency_plot::draw(curves, None));
    for (index, Labelled { label, design, curve, .. }) in curves.iter().enumerate() {
        let (rate, point) = curve.points.iter().rfind(|point| point.0 <= curve.saturation).unwrap_or(&curve.points[0]);
        let picture = network_picture::heat_map(
            &design.analysis.topology,
            &format!("{label}, load {rate}"),
            &point.link_utilisation,
        );
        files.add(if index == 0 { "heatmap.svg".to_owned() } else { format!("heatmap{}.svg", index + 1) }, picture);
    }
    (report, files)
}

fn csv(curves: &[Labelled]) -> String {
    let mut text =
        "curve,rate,verdict,offered,accepted,packets,latency_mean,latency_ci95,latency_p50,latency_p99,latency_max\n"
            .to_owned();
    for Labelled { label, curve, .. } in curves {
        // A spreadsheet would run a cell that starts like a formula.
        let guard = if label.starts_with(|c: char| c.is_alphanumeric() || c == '_') { "" } else { "'" };
        for (rate, Measurement { verdict, offered, accepted, packets, latency, .. }) in &curve.points {
            let latency = latency.map_or(",,,,".to_owned(), |l| {
                format!(
                    "{:.3},{},{},{},{}",
                    l.mean,
                    l.ci95.map_or(String::new(), |half| format!("{half:.3}")),
                    l.p50,
                    l.p99,
                    l.max
                )
            });
            text += &format!(
                "\"{guard}{}\",{rate},{},{offered:.5},{accepted:.5},{packets},{latency}\n",
                label.replace('"', "\"\""),
                verdict.name()
            );
        }
    }
    text
}
