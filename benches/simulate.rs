//! Simulation speed: a mesh with 4 VCs x 4 under uniform 4-flit packets, in CPU time of the whole process.
//! `BOOKSIM` names a BookSim 2 binary to time beside it.

mod support;

use std::process::Command;

use support::{Usage, Workspace, measure, table};

const REPEATS: usize = 3;
const BOOKSIM_CONFIG: &str = "topology = mesh; n = 2; routing_function = dor; num_vcs = 4; vc_buf_size = 4;
    vc_allocator = separable_input_first; sw_allocator = separable_input_first; use_noc_latency = 0;
    wait_for_tail_credit = 0; traffic = uniform; packet_size = 4; injection_rate_uses_flits = 1;
    sim_type = latency; warmup_periods = 1; max_samples = 2;\n";
/// Its classic router, and the one with lookahead and speculation. The faster counts.
const BOOKSIM_PIPELINES: [&str; 2] = ["routing_delay=1 speculative=0", "routing_delay=0 speculative=1"];

fn sim(workspace: &Workspace, side: usize, rate: f64, cycles: usize) -> Usage {
    let shape = format!("size = [{side}, {side}]\n[routing]\nordered = false\n[router]\nvcs = 4");
    workspace.nocgen(&shape, &format!("sim --rate {rate} --warmup 0 --cycles {cycles}"))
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

fn main() {
    table("Cold build, empty cache | Seconds");
    for side in [8, 32] {
        println!("| {side}x{side} | {:.1} |", sim(&Workspace::new(), side, 0.01, 1).wall_seconds);
    }

    let (workspace, booksim) = (Workspace::new(), std::env::var_os("BOOKSIM").filter(|path| !path.is_empty()));
    table("Mesh | Load | Cycles a second | BookSim | Ratio");
    for (side, rate, cycles) in [(8, 0.1, 100_000), (8, 0.3, 50_000), (16, 0.1, 20_000)] {
        sim(&workspace, side, rate, 1);
        let ours = (0..REPEATS).map(|_| speed(&sim(&workspace, side, rate, cycles))).fold(0.0, f64::max);
        let theirs = booksim.as_ref().map(|binary| booksim_speed(&workspace, binary, side, rate, cycles));
        let beside = theirs.map_or("not given | ".to_owned(), |theirs| format!("{theirs:.0} | {:.1}", ours / theirs));
        println!("| {side}x{side} | {rate} | {ours:.0} | {beside} |");
    }

    // The same share of each size's bound, so that links are equally busy.
    table("Mesh | Load | Cycles | ns a router-cycle | Peak MiB");
    for (side, cycles) in [(8, 200_000), (8, 2_000_000), (32, 20_000), (64, 10_000), (64, 40_000)] {
        let rate = 1.6 / side as f64;
        sim(&workspace, side, rate, 1);
        let usage = sim(&workspace, side, rate, cycles);
        let nanoseconds = 1e9 / speed(&usage) / (side * side) as f64;
        println!("| {side}x{side} | {rate} | {cycles} | {nanoseconds:.0} | {:.0} |", usage.peak_mib);
    }
}
