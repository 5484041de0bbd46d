//! What was built, and whether it passed its testbench.

use std::path::Path;

use serde_json::json;

use super::{Report, counted};
use crate::analysis::Analysis;
use crate::config::Implementation;
use crate::design::Design;
use crate::emit::FileSet;
use crate::tools::{BenchRun, Simulator};

/// The lines that say what a network is.
pub(super) fn describe(analysis: &Analysis) -> Report {
    let Analysis { spec, topology, program, proof, .. } = analysis;
    let routers = topology.live_routers().count();
    let mut report = Report::new(
        format!(
            "{}: {}, {}, {}, {}",
            spec.name,
            topology.title(),
            counted(routers, "router"),
            counted(topology.endpoints.len(), "endpoint"),
            counted(topology.links.len(), "one-way link")
        ),
        json!({
            "name": spec.name,
            "topology": topology.title(),
            "routers": routers,
            "endpoints": topology.endpoints.len(),
            "links": topology.links.len(),
            "algorithm": program.algorithm.to_string(),
            "implementation": program.implementation.to_string(),
            "vc_classes": program.needed_vcs,
            "vcs": program.vcs,
            "ordered": program.ordered,
            "deadlock_free": proof.cycle.is_empty(),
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
    let router = &spec.router;
    let speedup =
        if router.input_speedup > 1 { format!(" with {} inputs a port", router.input_speedup) } else { String::new() };
    report.line(
        "routers",
        format!(
            "{}, {} of {}, {} allocator, {} arbiters, {} crossbar{speedup}",
            router.pipeline,
            counted(program.vcs, "VC"),
            counted(router.buffer_depth, "flit"),
            router.allocator,
            router.arbiter,
            router.crossbar
        ),
    );
    let verdict = match (proof.holds(), proof.cycle.is_empty()) {
        (true, _) => format!("deadlock-free, every endpoint reachable ({})", counted(proof.order.len(), "channel")),
        (false, false) => "FAILED: it can deadlock".to_owned(),
        (false, true) => "FAILED: some endpoints are unreachable".to_owned(),
    };
    for describe in [super::axi::describe, super::collective::describe, super::dual_plane::describe] {
        describe(&mut report, analysis);
    }
    report.line("proof", verdict);
    report
}

pub fn generated(design: &Design, files: &FileSet, top: &str, folder: &Path) -> Report {
    let mut report = describe(&design.analysis);
    let paths: Vec<_> = files.iter().map(|file| file.0).collect();
    let (data, flit) = (design.analysis.spec.stream.data_width, design.widths.flit);
    report.line("flits", format!("{} in {flit}", counted(data, "data bit")));
    report.line("wrote", format!("{} in {}; the top module is {top}", counted(paths.len(), "file"), folder.display()));
    report.json["top"] = json!(top);
    report.json["flit_width"] = json!(flit);
    report.json["out"] = json!(folder.to_string_lossy());
    report.json["files"] = json!(paths);
    report
}

pub fn bench(name: &str, simulator: Simulator, run: &BenchRun) -> Report {
    let simulator = simulator.to_string();
    match *run {
        BenchRun::Passed { packets, beats, dropped, cycles } => Report::new(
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
        BenchRun::Failed { packets, ref reason } => Report::new(
            format!("{name}: FAIL in {simulator}, after {}", counted(packets as usize, "good packet")),
            json!({ "name": name, "simulator": simulator, "passed": false, "packets": packets, "failure": reason }),
        ),
    }
}
