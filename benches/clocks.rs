//! Latency, throughput and area of the stream converters, and the area of the monitor.

mod support;

use std::path::Path;
use std::process::Command;

use support::{Workspace, measure, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const LINK_WIDTH: usize = 64;
const FABRIC_PERIOD: usize = 7000;
/// Data bits, and a clock of its own with its period. None is an exact multiple, so that phases drift.
const ENDPOINTS: [(usize, Option<(&str, usize)>); 7] = [
    (16, None),
    (256, None),
    (64, Some(("1:1", 7014))),
    (64, Some(("7:1", 1002))),
    (64, Some(("1:7", 49_098))),
    (16, Some(("4:1", 1754))),
    (256, Some(("1:4", 28_056))),
];

/// Latency in cycles of the fabric, and the share of the slower side's bandwidth. Each end is its pieces and period.
fn timing(workspace: &Workspace, from: (usize, usize), to: (usize, usize), crosses: bool) -> (f64, f64) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "clocks", "streams"].map(|folder| root.join("templates/rtl").join(folder));
    let files = folders.iter().flat_map(|folder| folder.read_dir().expect("the RTL is there")).flatten();
    let parameters = [
        ("IN_PIECES", from.0),
        ("IN_PERIOD", from.1),
        ("OUT_PIECES", to.0),
        ("OUT_PERIOD", to.1),
        ("CROSSES", crosses.into()),
    ];
    let mut compile = Command::new("iverilog");
    compile.args(["-s", "converter_timing_tb", "-o", "tb.vvp"]).current_dir(workspace.path());
    compile.args(parameters.map(|(name, value)| format!("-Pconverter_timing_tb.{name}={value}")));
    compile.args(files.map(|entry| entry.path()).filter(|path| path.is_file()));
    assert!(measure(compile.arg(root.join("testbenches/streams/converter_timing_tb.v"))).succeeded);
    let run = measure(Command::new("vvp").args(["-N", "tb.vvp"]).current_dir(workspace.path()));
    (run.figure("/latency") / FABRIC_PERIOD as f64, run.figure("/rate"))
}

/// The area and flip-flops that some keys add to a fabric.
fn added_cost(workspace: &Workspace, plain: &str, keys: &[String]) -> Vec<String> {
    let cost = |keys: &str| {
        let result = workspace.nocgen(&format!("{plain}\n{keys}"), &format!("synth --totals-only --liberty {LIBERTY}"));
        (result.figure("/area") / 1e3, result.figure("/flip_flops"))
    };
    let base = cost("");
    println!("Without them: area {:.0}, flip-flops {:.0}.", base.0, base.1);
    keys.iter().map(|keys| cost(keys)).map(|with| format!("{:.0} | {:.0}", with.0 - base.0, with.1 - base.1)).collect()
}

fn main() {
    let workspace = Workspace::new();
    let tables = ENDPOINTS.map(|(width, clock)| {
        format!("[[stream.endpoint]]\nid = 0\ndata_width = {width}\n{}", clock.map_or("", |_| "clock = 'own'"))
    });
    let plain = "kind = 'crossbar'\nsize = 2\n[router]\nvcs = 1\nbuffer_depth = 1\n[stream]\nkeep = true";
    let costs = added_cost(&workspace, plain, &tables);
    table("Data bits | Clock, to the fabric's | Latency in | Latency out | Rate in | Rate out | Area | Flip-flops");
    for ((width, clock), cost) in ENDPOINTS.into_iter().zip(costs) {
        let (ratio, period) = clock.unwrap_or(("the same", FABRIC_PERIOD));
        let narrow = width.min(LINK_WIDTH);
        let (endpoint, link) = ((width / narrow, period), (LINK_WIDTH / narrow, FABRIC_PERIOD));
        let [into, out] =
            [(endpoint, link), (link, endpoint)].map(|(from, to)| timing(&workspace, from, to, clock.is_some()));
        println!("| {width} | {ratio} | {:.1} | {:.1} | {:.2} | {:.2} | {cost} |", into.0, out.0, into.1, out.1);
    }

    let keys = ["counters = true", "watchdog_cycles = 1000", "counters = true\nwatchdog_cycles = 1000"];
    println!();
    let costs = added_cost(&workspace, "kind = 'crossbar'\nsize = 5", &keys.map(|keys| format!("[monitor]\n{keys}")));
    table("A tile with five ports, with | Area | Flip-flops");
    keys.iter().zip(costs).for_each(|(keys, cost)| println!("| `{}` | {cost} |", keys.replace('\n', "`, `")));
}
