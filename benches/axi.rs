//! The bandwidth, latency, speed of simulation and area of memory-mapped fabrics.

mod support;

use support::{Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const PAIR: &str = "[[endpoint]]\nname = 'cpu'\nrole = 'manager'\n\
                    [[endpoint]]\nname = 'ram'\nrole = 'subordinate'\nbase = 0\nsize = '1MiB'";
const SYSTEM: &str = "[[endpoint]]\nname = 'ram'\ncount = 4\nrole = 'subordinate'\nbase = 0\nsize = '256MiB'\n\
                      [[endpoint]]\nname = 'cpu'\ncount = 12\nrole = 'manager'";
const BUSY: &str = "sim --rate 1 --packet-flits 64";
const QUIET: &str = "sim --rate 0.002 --packet-flits 1 --direction read";
/// The simulator's memory answers in this many cycles.
const MEMORY_CYCLES: f64 = 1.0;

fn main() {
    let workspace = Workspace::new();
    table("Neighbours | Read beats a cycle | Write beats a cycle | Cycles added to a read");
    let shape = format!("size = [2, 1]\n[router]\npipeline = 'single-cycle'\n{PAIR}");
    let busy = workspace.nocgen(&shape, BUSY);
    let [read, write] = ["read", "write"].map(|way| busy.figure(&format!("/managers/0/{way}/beats_per_cycle")));
    let added = workspace.nocgen(&shape, QUIET).figure("/latency/max") - MEMORY_CYCLES;
    println!("| single-cycle routers | {read:.3} | {write:.3} | {added} |");

    table("12 x 4 mesh | Simulated cycles a second");
    for (name, options) in [("64-beat bursts, saturated", BUSY), ("4-beat bursts at 0.1", "sim --rate 0.1")] {
        let run =
            |cycles| workspace.nocgen(&format!("size = [4, 4]\n{SYSTEM}"), &format!("{options} --cycles {cycles}"));
        // The first run compiles.
        let (_, usage) = (run(1), run(100_000));
        println!("| {name} | {:.0} |", usage.figure("/simulated_cycles") / usage.cpu_seconds);
    }

    table("12 x 4 | Bytes a cycle | Cycles added to a read | Area, mm² | Flip-flops");
    for (name, topology) in [("4x4 mesh", "size = [4, 4]"), ("crossbar", "kind = 'crossbar'\nsize = 16")] {
        let shape = format!("{topology}\n{SYSTEM}");
        let bandwidth = workspace.nocgen(&shape, BUSY).figure("/bytes_per_cycle");
        let added = workspace.nocgen(&shape, QUIET).figure("/latency/mean") - MEMORY_CYCLES;
        let cost = workspace.nocgen(&shape, &format!("synth --totals-only --liberty {LIBERTY}"));
        let (area, flip_flops) = (cost.figure("/area") / 1e6, cost.figure("/flip_flops"));
        println!("| {name} | {bandwidth:.1} | {added:.1} | {area:.1} | {flip_flops} |");
    }
}
