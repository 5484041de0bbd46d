//! Simulation speed: a mesh with 4 VCs x 4 under uniform 4-flit packets, in CPU time of the whole process.
//! `BOOKSIM` names a BookSim 2 binary to time beside it.

mod support;

use std::process::Command;

use support::{Usage, Workspace, measure, run_tables, table};

const REPEATS: usize = 3;
const BOOKSIM_CONFIG: &str = "topology = mesh; n = 2; routing_function = dor; num_vcs = 4; vc_buf_size = 4;
    vc_allocator = separable_input_first; sw_allocator = separable_input_first; use_noc_latency = 0;
    wait_for_tail_credit = 0; traffic = uniform; packet_size = 4; injection_rate_uses_flits = 1;
    sim_type = latency; warmup_periods = 1; max_samples = 2;\n";
/// Its classic router, and the one with lookahead and speculation. The faster counts.
const BOOKSIM_PIPELINES: [&str; 2] = ["routing_delay=1 speculative=0", "routing_delay=0 speculative=1"];

const ENGINES: [&str; 2] = ["sliced", "tiled"];

fn run(workspace: &Workspace, side: usize, arguments: &str) -> Usage {
    workspace.nocgen(&format!("size = [{side}, {side}]\n[routing]\nordered = false\n[router]\nvcs = 4"), arguments)
}

fn sim(workspace: &Workspace, engine: &str, side: usize, rate: f64, cycles: usize) -> Usage {
    run(workspace, side, &format!("sim --rate {rate} --warmup 0 --cycles {cycles} --engine {engine}"))
}

fn speed(usage: &Usage) -> f64 {
    usage.figure("/simulated_cycles") / usage.cpu_seconds
}

fn booksim_speed(workspace: &Workspace, binary: &std::ffi::OsStr, side: usize, rate: f64, cycles: usize) -> f64 {
    let config = workspace.path().join("booksim.cfg");
    std::fs::write(&config, BOOKSIM_CONFIG).expect("the config is written");
    let run = |pipeline: &str| {
        let settings = format!("k={side} injection_rate={rate} sample_period={} {pipeline}", cycles / 2);
        let usage = measure(Command::new(binary).arg(&config).args(settings.split(' ')));
        let taken =
            usage.stdout.lines().find_map(|line| line.strip_prefix("Time taken is ")?.split(' ').next()?.parse().ok());
        taken.map(|cycles: f64| cycles / usage.cpu_seconds).expect("BookSim reports its cycles")
    };
    BOOKSIM_PIPELINES.map(run).into_iter().fold(0.0, f64::max)
}

fn builds(_: &Workspace) {
    table("Cold build, empty cache | Sliced, seconds | Tiled, seconds");
    for side in [8, 32] {
        let [sliced, tiled] = ENGINES.map(|engine| sim(&Workspace::new(), engine, side, 0.01, 1).wall_seconds);
        println!("| {side}x{side} | {sliced:.1} | {tiled:.1} |");
    }
}

fn beside_booksim(workspace: &Workspace) {
    let booksim = std::env::var_os("BOOKSIM").filter(|path| !path.is_empty());
    table("Mesh | Load | Sliced, cycles a second | Tiled | BookSim | Sliced to BookSim");
    for (side, rate, cycles) in [(8, 0.1, 100_000), (8, 0.3, 50_000), (16, 0.1, 20_000)] {
        let [sliced, tiled] = ENGINES.map(|engine| {
            sim(workspace, engine, side, rate, 1);
            (0..REPEATS).map(|_| speed(&sim(workspace, engine, side, rate, cycles))).fold(0.0, f64::max)
        });
        let theirs = booksim.as_ref().map(|binary| booksim_speed(workspace, binary, side, rate, cycles));
        let beside = theirs.map_or("not given | ".to_owned(), |theirs| format!("{theirs:.0} | {:.1}", sliced / theirs));
        println!("| {side}x{side} | {rate} | {sliced:.0} | {tiled:.0} | {beside} |");
    }
}

/// At the same share of each size's bound, so that links are equally busy.
fn sizes(workspace: &Workspace) {
    table("Mesh | Engine | Cycles | CPU ns a router-cycle | Wall ns | Peak MiB");
    let sliced = [(8, 200_000), (8, 2_000_000), (32, 20_000), (64, 10_000), (64, 40_000)].map(|it| ("sliced", it));
    for (engine, (side, cycles)) in sliced.into_iter().chain([("tiled", (8, 200_000))]) {
        let rate = 1.6 / side as f64;
        sim(workspace, engine, side, rate, 1);
        let usage = sim(workspace, engine, side, rate, cycles);
        let router_cycles = usage.figure("/simulated_cycles") * (side * side) as f64;
        let [cpu, wall] = [usage.cpu_seconds, usage.wall_seconds].map(|seconds| 1e9 * seconds / router_cycles);
        println!("| {side}x{side} | {engine} | {cycles} | {cpu:.0} | {wall:.0} | {:.0} |", usage.peak_mib);
    }
}

fn sweeps(workspace: &Workspace) {
    table("A whole sweep of 8x8, model built | CPU seconds | Wall seconds");
    for engine in ENGINES {
        sim(workspace, engine, 8, 0.1, 1);
        let runs = (0..REPEATS).map(|_| run(workspace, 8, &format!("sweep --engine {engine}")));
        let best = runs.min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).expect("there are runs");
        println!("| {engine} | {:.2} | {:.2} |", best.cpu_seconds, best.wall_seconds);
    }
}

fn main() {
    run_tables(&[("builds", builds), ("booksim", beside_booksim), ("sizes", sizes), ("sweeps", sweeps)]);
}
