//! The cost and speed of memory-mapped fabrics. Arguments choose among the tables.

#[path = "support/axi_systems.rs"]
mod axi_systems;
#[path = "support/levels.rs"]
mod levels;
mod support;

use axi_systems::*;
use support::{Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const SYSTEMS: [(&str, System); 6] = [
    ("Plain", PLAIN),
    ("Plain, two-cycle routers", TWO_CYCLE),
    ("Guarded", GUARDED),
    ("Guarded, 12 managers", TWELVE),
    ("Guarded, 2x2 mesh", MESH),
    ("Defaults", DEFAULTS),
];
const LENGTHS: [usize; 8] = [1, 2, 3, 8, 16, 17, 65, 256];

fn main() {
    let tables: [(_, fn(&Workspace)); 6] = [
        ("fpga", fpga),
        ("cells", cells),
        ("speed", speed),
        ("clock", clock),
        ("simulator", simulator),
        ("peripherals", peripherals),
    ];
    support::run_tables(&tables);
}

fn fpga(workspace: &Workspace) {
    table("Fabric | xc7 LUTs | Flip-flops | Block RAMs | Levels");
    for (name, system) in SYSTEMS {
        let cost = workspace.nocgen(&system.shape(), "synth --flatten --target xc7 --totals-only --out netlist");
        let [luts, flip_flops, rams] = ["/luts", "/flip_flops", "/block_rams"].map(|path| cost.figure(path));
        let levels = levels::levels(&workspace.path().join("netlist/netlist.v"));
        println!("| {name} | {luts} | {flip_flops} | {rams} | {levels} |");
    }
}

fn cells(workspace: &Workspace) {
    table("Fabric | Area, mm²");
    for (name, system) in SYSTEMS {
        let cost = workspace.nocgen(&system.shape(), &format!("synth --totals-only --liberty {LIBERTY}"));
        println!("| {name} | {:.2} |", cost.figure("/area") / 1e6);
    }
}

fn speed(workspace: &Workspace) {
    let time = |system: System, parts: &[&str], lengths: &[usize]| {
        workspace.nocgen(&system.shape(), "--out out");
        system.time(&workspace.path().join("out"), parts, lengths)
    };
    table("Fabric | Added to a read | Fast ID | Lowest rate | The same in lockstep | Beside a stall | Least share");
    for (name, system) in SYSTEMS {
        let figures = time(system, &["latency", "stall", "shares"], &LENGTHS);
        let (added, fast) = (figures["added"], figures["behind_a_slow_read"]);
        let [rate, stall, share] = ["_of_", "_stall", "_share_"].map(|part| least(&figures, part));
        let lockstep = least(&time(system, &["lockstep"], &LENGTHS), "_of_");
        println!("| {name} | {added} | {fast} | {rate:.2} | {lockstep:.2} | {stall:.2} | {share:.3} |");
    }
    table("A memory 200 cycles away | Read beats a cycle");
    for (name, system) in [("Plain", PLAIN), ("Guarded", GUARDED), ("Guarded, `read_buffer = 256`", DEEP)] {
        println!("| {name} | {:.2} |", time(system, &["far"], &[])["far_reads"]);
    }
}

/// The iCE40 has room for two managers and two memories of 32 bits.
fn clock(workspace: &Workspace) {
    table("2x2, 32 bits, on an iCE40 HX8K | MHz | Logic cells");
    let one_class = System { manager_keys: "order = 'id'\nbuffered = false\nid_classes = 1", ..TWO_CYCLE };
    for (name, system) in [SYSTEMS[0], SYSTEMS[1], ("The same with `id_classes = 1`", one_class)] {
        let shape = system.shape().replace("count = 4", "count = 2\ndata_width = 32");
        let result = workspace.nocgen(&shape, "synth --target ice40 --totals-only --place-and-route");
        println!("| {name} | {:.0} | {} |", result.figure("/clock_mhz"), result.figure("/logic_cells"));
    }
}

fn simulator(workspace: &Workspace) {
    let shape = "size = [4, 4]\n[[endpoint]]\nname = 'ram'\ncount = 4\nrole = 'subordinate'\nbase = 0\nsize = '256MiB'\n\
                 [[endpoint]]\nname = 'cpu'\ncount = 12\nrole = 'manager'";
    table("12 managers and 4 memories on a 4x4 mesh | Bytes a cycle | Simulated cycles a second");
    for (name, options) in [("64-beat bursts, saturated", "1 --packet-flits 64"), ("4-beat bursts at 0.1", "0.1")] {
        let run = |cycles| workspace.nocgen(shape, &format!("sim --rate {options} --cycles {cycles} --engine tiled"));
        // The first run compiles.
        let (_, usage) = (run(1), run(100_000));
        let speed = usage.figure("/simulated_cycles") / usage.cpu_seconds;
        println!("| {name} | {:.1} | {speed:.0} |", usage.figure("/bytes_per_cycle"));
    }
}

/// What twelve APB peripherals on a clock of their own add to a crossbar, beside what any further port adds.
fn peripherals(workspace: &Workspace) {
    let luts = |count: usize, more: &str| {
        let shape = format!(
            "kind = 'crossbar'\nsize = {}\n\
             [[endpoint]]\nname = 'cpu'\ncount = {count}\nrole = 'manager'\n{}\n\
             [[endpoint]]\nname = 'ram'\ncount = {count}\nrole = 'subordinate'\nid_width = {}\n\
             base = 0x8000_0000\nsize = '256MiB'\n{more}",
            2 * count + 1,
            GUARDED.manager_keys,
            4 + count.ilog2()
        );
        workspace.nocgen(&shape, "synth --flatten --target xc7 --totals-only").figure("/luts")
    };
    let io = "[[endpoint]]\nname = 'io'\nrole = 'subordinate'\nbase = 0x1000_0000";
    let segment = format!("{io}\nsize = '4KiB'\ncount = 12\nprotocol = 'apb'\nsegment = 'slow'\nclock = 'apb'");
    let memory = format!("{io}\nsize = '48KiB'\nid_width = 6");
    table("Managers and memories | xc7 LUTs | Twelve APB peripherals add | A further memory adds");
    for count in [1, 2, 4] {
        let [bare, with_segment, with_memory] = ["", &segment, &memory].map(|more| luts(count, more));
        println!("| {count} and {count} | {bare} | {} | {} |", with_segment - bare, with_memory - bare);
    }
}
