//! Results of a memory-mapped fabric.

use serde_json::json;

use super::{Axi, containment, savings};
use crate::analysis::Analysis;
use crate::config::axi::Role;
use crate::report::{Report, counted, grouped, latency_json, row};
use crate::sim::{Channel, Latency};
use crate::tools::{BenchRun, Simulator};

/// Adds to the lines that say what a design is.
pub fn describe(report: &mut Report, axi: &Axi, analysis: &Analysis) {
    let [managers, subordinates] =
        [Role::Manager, Role::Subordinate].map(|role| axi.outlets().filter(|it| it.table.role == role).count());
    let (ports, beat) =
        ([counted(managers, "manager"), counted(subordinates, "subordinate")], 8 << axi.widths.link_size);
    report.line("AXI", format!("{}; {beat}-bit beats", ports.join(", ")));
    let mut networks = Vec::new();
    for Analysis { spec, topology, widths, .. } in analysis.channels.iter().map(|channel| &**channel) {
        let (name, routers, links) =
            (spec.channel.unwrap_or_default(), topology.live_routers().count(), topology.links.len());
        let size = [counted(widths.flit, "bit"), counted(routers, "router"), counted(links, "link")].join(", ");
        report.line(if networks.is_empty() { "networks" } else { "" }, format!("{}: {size}", name.to_uppercase()));
        networks.push(json!({ "name": name, "flit_width": widths.flit, "routers": routers, "links": links }));
    }
    let places: Vec<_> = axi.all_ports().map(|(_, port)| format!("{} r{}", port.name, port.router)).collect();
    for (index, line) in places.chunks(8).enumerate() {
        report.line(if index == 0 { "placed" } else { "" }, line.join(", "));
    }
    let savings = savings::of(axi, analysis);
    savings.iter().enumerate().for_each(|(index, text)| report.line(if index == 0 { "could save" } else { "" }, text));
    let endpoints = axi.all_ports().map(|(group, port)| {
        json!({ "name": port.name, "role": group.role.to_string(), "router": port.router, "endpoint": port.endpoint })
    });
    report.extend(json!({
        "axi": { "link_data_width": beat, "endpoints": endpoints.collect::<Vec<_>>(), "networks": networks, "savings": savings },
    }));
    let queued = axi.groups.iter().filter(|group| axi.subordinate_stages(group).has_inbox);
    let queued: Vec<_> = queued.map(|it| format!("{} {} bits", it.name, grouped(axi.inbox_bits(it) as f64))).collect();
    if !queued.is_empty() {
        report.line("inboxes", queued.join(", "));
    }
    containment::describe(report, axi, analysis);
}

pub fn test(axi: &Axi, name: &str, simulator: Simulator, run: &BenchRun) -> Report {
    let bursts = counted(run.packets as usize, "burst");
    let json = json!({
        "name": name, "simulator": simulator.to_string(), "passed": run.failure.is_none(), "packets": run.packets,
    });
    if let Some(reason) = &run.failure {
        let mut report = Report::new(format!("{name}: FAIL in {simulator}, after {bursts}"), json);
        report.extend(json!({ "failure": reason }));
        return report;
    }
    let (channels, unmapped) = logged(run);
    let [beats, cycles] = [(run.beats, "beat"), (run.cycles, "cycle")].map(|(n, noun)| counted(n as usize, noun));
    let title = format!("{name}: PASS in {simulator}: {bursts}, {beats}, {cycles}; {unmapped} unmapped got DECERR");
    let mut report = Report::new(title, json);
    report.extend(json!({ "beats": run.beats, "cycles": run.cycles, "unmapped": unmapped }));
    add_managers(&mut report, axi, &channels);
    report
}

/// From the bench's log, each manager's reads and writes, and the bursts to unmapped addresses.
fn logged(run: &BenchRun) -> (Vec<Channel>, u64) {
    let mut managers: Vec<[u64; 5]> = run.records("MANAGER ").collect();
    managers.sort_unstable();
    let mut latencies = std::collections::HashMap::<_, Vec<_>>::new();
    run.records("BURST ")
        .for_each(|[manager, way, latency]| latencies.entry((manager, way)).or_default().push(latency));
    let mut channels = Vec::new();
    for &[manager, cycles, reads, writes, _] in &managers {
        for (way, beats) in [(0, reads), (1, writes)] {
            let all = latencies.remove(&(manager, way)).unwrap_or_default();
            let beats_per_cycle = beats as f64 / cycles.max(1) as f64;
            channels.push(Channel { beats_per_cycle, bursts: all.len() as u64, latency: Latency::of(&all) });
        }
    }
    (channels, managers.iter().map(|manager| manager[4]).sum())
}

/// `channels` are each manager's reads and then its writes.
pub fn add_managers(report: &mut Report, axi: &Axi, channels: &[Channel]) {
    let mut rows = vec![row(["manager", "read B/cycle", "latency", "p99", "write B/cycle", "latency", "p99"])];
    let (mut managers, mut total) = (Vec::new(), 0.0);
    for ((group, port), both) in axi.played_managers().zip(channels.chunks(2)) {
        let (mut cells, mut entry) = (vec![port.name.clone()], json!({ "name": port.name }));
        for (direction, &Channel { beats_per_cycle, bursts, latency }) in ["read", "write"].into_iter().zip(both) {
            let bytes = beats_per_cycle * (group.data_width / 8) as f64;
            cells.push(format!("{bytes:.2}"));
            cells
                .extend(latency.map_or(["-".into(), "-".into()], |it| [format!("{:.1}", it.mean), it.p99.to_string()]));
            entry[direction] = json!({
                "beats_per_cycle": beats_per_cycle, "bytes_per_cycle": bytes, "bursts": bursts, "latency": latency_json(latency),
            });
            total += bytes;
        }
        rows.push(cells);
        managers.push(entry);
    }
    report.line("bandwidth", format!("{total:.1} bytes a cycle in all, counting each beat as full"));
    report.table(&rows);
    report.extend(json!({ "bytes_per_cycle": total, "managers": managers }));
}
