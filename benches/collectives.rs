//! Collectives on an 8x8 mesh against their targets, and the area of multicast and reduction.

mod support;

use support::{Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
/// 64 KiB in flits of 64 bits.
const FLITS: f64 = 8192.0;
const ENDPOINTS: f64 = 64.0;

fn mesh(multicast: bool, reduction: bool) -> String {
    format!("size = [8, 8]\n[collectives]\nmulticast = {multicast}\nreduction = {reduction}")
}

fn cycles(workspace: &Workspace) {
    let run = |arguments: &str| workspace.nocgen(&mesh(true, true), &format!("collective --op {arguments}"));
    table("Run | Cycles | Reference | Ratio | Target");
    // Without a reference of its own, a run has the load of its busiest link.
    let targets = [
        ("all-reduce --algorithm ring", Some(2.0 * FLITS * (ENDPOINTS - 1.0) / ENDPOINTS), 1.15),
        ("all-reduce --algorithm in-network --type fp32", Some(FLITS), 1.15),
        ("broadcast --algorithm in-network", Some(FLITS), 1.10),
        ("all-to-all", None, 1.35),
    ];
    for (arguments, reference, target) in targets {
        let result = run(&format!("{arguments} --bytes 64KiB"));
        let (cycles, reference) = (result.figure("/cycles"), reference.unwrap_or(result.figure("/busiest_link/flits")));
        println!("| `{arguments}` | {cycles} | {reference} | {:.3} | {target:.2} |", cycles / reference);
    }
    table("Barrier | Cycles");
    for algorithm in ["in-network", "recursive-doubling"] {
        println!("| `{algorithm}` | {} |", run(&format!("barrier --algorithm {algorithm}")).figure("/cycles"));
    }
}

fn area(workspace: &Workspace) {
    table("With | Area (1,000 um2) | Added | Flip-flops | Clock (ns)");
    let mut plain = None;
    for (label, multicast, reduction) in [("neither", false, false), ("multicast", true, false), ("both", true, true)] {
        let command = format!("synth --scope router --totals-only --liberty {LIBERTY}");
        let result = workspace.nocgen(&mesh(multicast, reduction), &command);
        let [area, flip_flops, clock] = ["/area", "/flip_flops", "/delay_ns"].map(|path| result.figure(path));
        let added = 100.0 * (area / *plain.get_or_insert(area) - 1.0);
        println!("| {label} | {:.0} | {added:.1}% | {flip_flops} | {clock:.2} |", area / 1e3);
    }
}

fn main() {
    let workspace = Workspace::new();
    area(&workspace);
    cycles(&workspace);
}
