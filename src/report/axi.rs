//! Results of a memory-mapped fabric.

use serde_json::{Value as Json, json};

use super::{Report, counted, row};
use crate::analysis::Analysis;
use crate::config::axi::Role;
use crate::design::Design;
use crate::tools::Simulator;
use crate::tools::axi::{AxiLoad, AxiRun, ManagerFigures};
use crate::traffic::Pattern;

/// A manager is saturated if its next burst has waited for this share of the measurement, and for this many bursts.
const BACKLOG_SHARE: f64 = 0.05;
const BACKLOG_BURSTS: f64 = 8.0;

/// Adds to the lines that say what a design is.
pub(super) fn describe(report: &mut Report, analysis: &Analysis) {
    let Some(axi) = &analysis.spec.axi else { return };
    let [managers, subordinates] = [Role::Manager, Role::Subordinate].map(|role| axi.ports(role).count());
    let (ports, beat) =
        ([counted(managers, "manager"), counted(subordinates, "subordinate")], 8 << axi.widths.link_size);
    report.line("AXI", format!("{}; {beat}-bit beats; networks for AR, AW with W, R and B", ports.join(", ")));
    let places: Vec<_> = axi.all_ports().map(|(_, port)| format!("{} r{}", port.name, port.router)).collect();
    for (index, line) in places.chunks(8).enumerate() {
        report.line(if index == 0 { "placed" } else { "" }, line.join(", "));
    }
    let endpoints = axi.all_ports().map(|(group, port)| {
        json!({ "name": port.name, "role": group.role.to_string(), "router": port.router, "endpoint": port.endpoint })
    });
    report.extend(json!({ "axi": { "link_data_width": beat, "endpoints": endpoints.collect::<Vec<_>>() } }));
}

pub fn test(design: &Design, simulator: Simulator, run: &AxiRun) -> Report {
    let (name, bursts) = (design.name(), counted(run.bursts as usize, "burst"));
    let json = json!({
        "name": name, "simulator": simulator.to_string(), "passed": run.failure.is_none(), "packets": run.bursts,
    });
    if let Some(reason) = &run.failure {
        let mut report = Report::new(format!("{name}: FAIL in {simulator}, after {bursts}"), json);
        report.extend(json!({ "failure": reason }));
        return report;
    }
    let unmapped: u64 = run.managers.iter().map(|manager| manager.unmapped).sum();
    let [beats, cycles] = [(run.beats, "beat"), (run.cycles, "cycle")].map(|(n, noun)| counted(n as usize, noun));
    let title = format!("{name}: PASS in {simulator}: {bursts}, {beats}, {cycles}; {unmapped} unmapped got DECERR");
    let mut report = Report::new(title, json);
    report.extend(json!({ "beats": run.beats, "cycles": run.cycles, "unmapped": unmapped }));
    add_managers(&mut report, design, run);
    report
}

pub fn simulation(design: &Design, pattern: Pattern, load: &AxiLoad, run: &AxiRun) -> Report {
    let offered = load.rates[0].max(load.rates[1]);
    let lag = (BACKLOG_SHARE * load.cycles as f64).max(BACKLOG_BURSTS * f64::from(load.beats));
    let verdict = match &run.failure {
        Some(reason) if reason.contains("deadlock") => "deadlock",
        Some(_) => "corrupt",
        None if run.managers.iter().any(|manager| manager.backlog as f64 > lag) => "saturated",
        None => "ok",
    };
    let mut report = Report::new(
        format!("{}: {pattern} at {offered:.4}, {}-beat bursts: {verdict}", design.name(), load.beats),
        json!({
            "name": design.name(), "verdict": verdict, "traffic": pattern.to_string(), "rate": offered,
            "offered": offered, "seed": load.seed, "engine": "flat", "sim_seconds": run.seconds,
        }),
    );
    if let Some(reason) = &run.failure {
        report.extend(json!({ "failure": reason, "packets": run.bursts }));
        return report;
    }
    let channels = run.managers.len() * load.rates.iter().filter(|&&rate| rate > 0.0).count();
    let accepted = run.managers.iter().flat_map(rates).sum::<f64>() / channels as f64;
    let mut latencies: Vec<_> = run.managers.iter().flat_map(|manager| manager.latencies.concat()).collect();
    latencies.sort_unstable();
    report.line("accepted", format!("{accepted:.4} beats a cycle, for each manager and direction"));
    report.extend(json!({
        "accepted": accepted, "packets": latencies.len(), "latency": latency(&latencies), "simulated_cycles": run.cycles,
    }));
    add_managers(&mut report, design, run);
    report
}

/// Beats a cycle, read and written.
fn rates(manager: &ManagerFigures) -> [f64; 2] {
    manager.beats.map(|beats| beats as f64 / manager.cycles.max(1) as f64)
}

/// Each figure is null where there were no bursts.
fn latency(rising: &[u64]) -> Json {
    let at = |percent: usize| rising.get((rising.len() * percent).div_ceil(100).saturating_sub(1));
    let mean = (!rising.is_empty()).then(|| rising.iter().sum::<u64>() as f64 / rising.len() as f64);
    json!({ "mean": mean, "min": rising.first(), "p50": at(50), "p99": at(99), "max": rising.last() })
}

fn add_managers(report: &mut Report, design: &Design, run: &AxiRun) {
    let mut rows = vec![row(["manager", "read B/cycle", "latency", "p99", "write B/cycle", "latency", "p99"])];
    let (mut managers, mut total) = (Vec::new(), 0.0);
    for ((group, port), figures) in design.axi().ports(Role::Manager).zip(&run.managers) {
        let (mut cells, mut entry) = (vec![port.name.clone()], json!({ "name": port.name }));
        for ((direction, rate), latencies) in ["read", "write"].into_iter().zip(rates(figures)).zip(&figures.latencies)
        {
            let (bytes, latency) = (rate * (group.data_width / 8) as f64, latency(latencies));
            let cell =
                |name: &str, digits| latency[name].as_f64().map_or("-".into(), |value| format!("{value:.digits$}"));
            cells.extend([format!("{bytes:.2}"), cell("mean", 1), cell("p99", 0)]);
            entry[direction] = json!({ "beats_per_cycle": rate, "bytes_per_cycle": bytes, "bursts": latencies.len(), "latency": latency });
            total += bytes;
        }
        rows.push(cells);
        managers.push(entry);
    }
    report.line("bandwidth", format!("{total:.1} bytes a cycle in all, counting each beat as full"));
    report.table(&rows);
    report.extend(json!({ "bytes_per_cycle": total, "managers": managers }));
}
