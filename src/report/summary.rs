//! What was built, and whether it passed its testbench.

use std::path::Path;

use serde_json::json;

use super::{Report, counted};
use crate::analysis::Analysis;
use crate::config::{Buffers, FlowControl, Implementation, NetworkSpec, Switching};
use crate::design::{Design, System};
use crate::emit::FileSet;
use crate::plan::Plan;
use crate::tools::{BenchRun, Simulator};
use crate::topology::Topology;

/// The lines that say what a network is.
pub(super) fn describe(plan: &Plan, analysis: &Analysis) -> Report {
    let Analysis { spec, topology, program, proof, .. } = analysis;
    let routers = topology.live_routers().count();
    let mut report = Report::new(
        format!(
            "{}: {}, {}, {}, {}",
            plan.name,
            topology.title(),
            counted(routers, "router"),
            counted(topology.endpoints.len(), "endpoint"),
            counted(topology.links.len(), "one-way link")
        ),
        json!({
            "name": plan.name,
            "topology": topology.title(),
            "routers": routers,
            "endpoints": topology.endpoints.len(),
            "links": topology.links.len(),
            "algorithm": program.algorithm.to_string(),
            "implementation": program.implementation.to_string(),
            "vc_classes": program.needed_vcs,
            "router_kind": spec.router.kind.to_string(),
            "vcs": program.vcs,
            "virtual_networks": spec.stream.virtual_networks,
            "ordered": program.ordered,
            "deadlock_free": proof.is_deadlock_free(),
        }),
    );
    let order = if program.ordered { "packets of a pair stay in order" } else { "packets may arrive out of order" };
    let picked = if spec.routing.algorithm.is_none() { " (picked by nocgen)" } else { "" };
    let form = match program.implementation {
        Implementation::Logic => "",
        Implementation::Table => ", in tables",
        Implementation::Source => ", as source routes",
    };
    report.line("routing", format!("{}{picked}{form}; {order}", program.algorithm));
    let kind = crate::router::kind_for(spec);
    kind.describe(&mut report, plan, analysis);
    describe_flow(&mut report, spec);
    describe_links(&mut report, analysis);
    let verdict = match (proof.holds(), proof.is_deadlock_free() || proof.recovers) {
        (true, _) => kind.proved(analysis),
        (false, false) => "FAILED: it can deadlock".to_owned(),
        (false, true) => "FAILED: some endpoints are unreachable".to_owned(),
    };
    if let Some(whole) = spec.is_bespoke.then(|| Topology::build(&spec.topology).ok()).flatten() {
        let (links, all) = (whole.links.len() - topology.links.len(), counted(whole.links.len(), "link"));
        let idle = |is_used: fn(&Topology, usize) -> bool| {
            topology.endpoints.iter().filter(|end| !is_used(topology, end.id)).count()
        };
        let [senders, receivers] = [idle(Topology::sends), idle(Topology::receives)];
        report.line(
            "left out",
            format!(
                "{links} of {all}, {} and {}, which no flow uses",
                counted(senders, "sender"),
                counted(receivers, "receiver")
            ),
        );
        report.json["left_out"] = json!({ "links": links, "senders": senders, "receivers": receivers });
    }
    if plan.names.iter().any(|name| !name.is_empty()) {
        report.json["names"] = json!(plan.names);
    }
    plan.interface.describe(&mut report, analysis);
    crate::addition::all(spec).for_each(|addition| addition.describe(&mut report, analysis));
    report.line("proof", verdict);
    report
}

/// The lines for what differs from one wormhole network on one die.
fn describe_flow(report: &mut Report, NetworkSpec { router, routing, link, stream, .. }: &NetworkSpec) {
    let flow = [
        (router.switching != Switching::Wormhole).then(|| router.switching.to_string()),
        routing.uses_bubbles.then(|| "a bubble in each ring".to_owned()),
        stream.max_packet_flits.map(|flits| format!("packets of up to {}", counted(flits, "flit"))),
        (link.flow_control == FlowControl::OnOff).then(|| "on/off".to_owned()),
        (router.buffers == Buffers::Shared).then(|| "shared buffers".to_owned()),
        (stream.virtual_networks > 1)
            .then(|| format!("{} virtual networks, {} priority", stream.virtual_networks, stream.priority)),
    ];
    let dies = link.chiplets.iter().map(|chiplets| {
        format!(
            "{}{}",
            chiplets.dies.iter().product::<usize>(),
            if chiplets.own_clocks { ", each with its own clock" } else { "" }
        )
    });
    for (label, words) in [("flow control", flow.into_iter().flatten().collect::<Vec<_>>()), ("dies", dies.collect())] {
        words.iter().take(1).for_each(|_| report.line(label, words.join(", ")));
    }
}

/// A line for each shape of link that is built, unless all are the usual wires.
fn describe_links(report: &mut Report, analysis: &Analysis) {
    let channels = analysis.channels.iter().map(|channel| &**channel);
    let mut shapes = Vec::new();
    let mut label = "links";
    for Analysis { spec, links, .. } in channels.chain(analysis.channels.is_empty().then_some(analysis)) {
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        links.shapes.iter().for_each(|shape| *counts.entry(shape).or_default() += 1);
        let is_usual = links.all().all(|shape| {
            shape.has_ready || shape.is_gapless || shape.is_plain() && Some(shape.depth) == spec.router.buffer_depth
        });
        let network = spec.channel.map_or(String::new(), |name| format!("{}: ", name.to_uppercase()));
        for (shape, count) in counts {
            let (delay, round_trip) = (shape.delay(), shape.round_trip(spec.router.pipeline));
            if !is_usual {
                report.line(
                    std::mem::take(&mut label),
                    format!(
                        "{network}{count} of {} wires: a flit in {}, {delay} more a hop, round trip {round_trip}, {} a port",
                        shape.phit_width,
                        counted(shape.cycles_per_flit, "cycle"),
                        counted(shape.slots, "slot")
                    ),
                );
                shape.retry.iter().for_each(|retry| report.line("", format!("  {}", retry.describe())));
            }
            let mut entry = json!({
                "count": count, "wires": shape.phit_width, "cycles_per_flit": shape.cycles_per_flit, "delay": delay,
                "round_trip": round_trip, "slots": shape.slots, "crosses_clocks": shape.crosses_clocks,
            });
            if let Some(retry) = shape.retry {
                let (replay, back) = (retry.replay, retry.answer_wires);
                entry["ack_nack"] =
                    json!({ "crc_bits": retry.crc.width, "answer_wires": back, "replay_flits": replay });
            }
            spec.channel.iter().for_each(|name| entry["network"] = json!(name));
            shapes.push(entry);
        }
    }
    report.json["link_kinds"] = json!(shapes);
}

pub fn generated(system: &System, files: &FileSet, top: &str, folder: &Path) -> Report {
    let mut report = describe(&system.plan, &system.network().analysis);
    let paths: Vec<_> = files.iter().map(|file| file.0).collect();
    let flit = system.network().widths.flit;
    let widths =
        |it: &Design| format!("{} in {}", counted(it.analysis.spec.stream.data_width, "data bit"), it.widths.flit);
    report.line("flits", system.networks.iter().map(widths).collect::<Vec<_>>().join("; "));
    report.line("wrote", format!("{} in {}; the top module is {top}", counted(paths.len(), "file"), folder.display()));
    report.json["top"] = json!(top);
    report.json["flit_width"] = json!(flit);
    report.json["out"] = json!(folder.to_string_lossy());
    report.json["files"] = json!(paths);
    report
}

pub fn bench(name: &str, simulator: Simulator, run: &BenchRun) -> Report {
    let simulator = simulator.to_string();
    let BenchRun { packets, beats, dropped, cycles, .. } = *run;
    match &run.failure {
        None => Report::new(
            format!(
                "{name}: PASS in {simulator}: {}, {}, {}; {} to no endpoint dropped",
                counted(packets as usize, "packet"),
                counted(beats as usize, "beat"),
                counted(cycles as usize, "cycle"),
                counted(dropped as usize, "packet")
            ),
            json!({
                "name": name, "simulator": simulator, "passed": true,
                "packets": packets, "beats": beats, "dropped": dropped, "cycles": cycles,
            }),
        ),
        Some(reason) => Report::new(
            format!("{name}: FAIL in {simulator}, after {}", counted(packets as usize, "good packet")),
            json!({ "name": name, "simulator": simulator, "passed": false, "packets": packets, "failure": reason }),
        ),
    }
}
