//! What priorities and isolation gain in a memory-mapped fabric, and what each key of walls and service costs.

#[path = "support/axi_service.rs"]
mod axi_service;
#[path = "support/axi_systems.rs"]
mod axi_systems;
mod support;

use axi_service::*;
use support::{Workspace, table};

const TOPOLOGIES: [(&str, &str); 2] = [("Crossbar", CROSSBAR), ("3x3 mesh", MESH)];
const GUARDED: &str = "order = 'id'\nmax_burst = 16";

fn main() {
    let workspace = Workspace::new();
    let built = |topology, keys| {
        workspace.nocgen(&shape(topology, keys), "--out out");
        bench(&workspace.path().join("out"))
    };

    table("Fabric | Video's priority | Direction | Video's rate | Worst latency | When idle | Each flood's least rate");
    for ((name, topology), priority) in TOPOLOGIES.into_iter().flat_map(|it| [(it, "0"), (it, "1")]) {
        let keys = ["", "priority = 1"][usize::from(priority == "1")];
        let run = built(topology, [keys, "", ""]);
        for (direction, way) in ["Read", "Write"].into_iter().zip(WAYS) {
            let (idle, busy) = (run(&[VIDEO, way])["worst0"], run(&[VIDEO, FLOODS, way]));
            let (rate, worst) = (busy["rate0"], busy["worst0"]);
            let flood = busy["rate1"].min(busy["rate2"]).min(busy["rate3"]);
            println!("| {name} | {priority} | {direction} | {rate:.2} | {worst} | {idle} | {flood:.2} |");
        }
    }

    table("The stuck memory has | The bystander reads | And writes");
    for keys in ["", "isolate = true"] {
        let run = built(MESH, ["", "", keys]);
        let [reads, writes] = WAYS.map(|way| run(&[BYSTANDER, way])["rate0"]);
        println!("| {keys} | {reads:.2} | {writes:.2} |");
    }

    table("With | xc7 LUTs | Flip-flops");
    for (name, first, memories) in [
        ("Nothing", "", ""),
        ("`secure` at both memories", "", "secure = true"),
        ("One manager that `reaches` one memory", "reaches = ['ram0']", ""),
        ("A `limit` on one manager", "limit = '1GB/s'", ""),
        ("One `detachable` manager", "detachable = true", ""),
        ("`timeout` and `detachable` at both memories", "", "timeout = 1000\ndetachable = true"),
        ("`isolate` at both memories", "", "isolate = true"),
        ("A higher `priority` for one manager", "priority = 1", ""),
        ("`monitor.errors`", "", "[monitor]\nerrors = true"),
    ] {
        let shape = shape(CROSSBAR, [&format!("{GUARDED}\n{first}"), GUARDED, memories]);
        let cost = workspace.nocgen(&shape, "synth --flatten --target xc7 --totals-only");
        println!("| {name} | {} | {} |", cost.figure("/luts"), cost.figure("/flip_flops"));
    }
}
