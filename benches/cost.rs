//! Area, clock and LUTs of one router of an 8x8 mesh, and the clock of a small fabric on an FPGA.

mod support;

use support::{Workspace, table};

const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
/// VCs, data bits and pipeline.
const POINTS: [(usize, usize, &str); 4] =
    [(1, 64, "single-cycle"), (2, 64, "single-cycle"), (2, 64, "two-cycle"), (4, 128, "two-cycle")];
const FOR_CELLS: &str = "storage = 'flip-flops'\ncrossbar = 'matrix'";
const OPTIONS: [&str; 7] = [
    "pipeline = 'classic'",
    "allocator = 'output-first'",
    "allocator = 'wavefront'",
    "arbiter = 'matrix'",
    "arbiter = 'age'",
    "input_speedup = 2",
    "storage = 'block-ram'",
];

fn router(vcs: usize, width: usize, keys: &str) -> String {
    format!("size = [8, 8]\n[routing]\nordered = false\n[link]\ndata_width = {width}\n[router]\nvcs = {vcs}\n{keys}")
}

fn in_cells(workspace: &Workspace, shape: &str) -> String {
    let result = workspace.nocgen(shape, &format!("synth --scope router --liberty {LIBERTY}"));
    assert_eq!(result.figure("/latches"), 0.0);
    format!("{:.0} | {:.2}", result.figure("/area") / 1e3, result.figure("/delay_ns"))
}

fn luts(workspace: &Workspace, shape: &str) -> f64 {
    workspace.nocgen(shape, "synth --scope router --target xc7").figure("/luts")
}

fn main() {
    let workspace = Workspace::new();
    table("Router | Pipeline | Area | Clock | xc7 LUTs | Area, for cells | Clock, for cells");
    for (vcs, width, pipeline) in POINTS {
        let usual = router(vcs, width, &format!("pipeline = '{pipeline}'"));
        let figures = (in_cells(&workspace, &usual), luts(&workspace, &usual));
        let for_cells = in_cells(&workspace, &format!("{usual}\n{FOR_CELLS}"));
        println!("| {vcs} x 4, {width} bits | {pipeline} | {} | {} | {for_cells} |", figures.0, figures.1);
    }

    table("Elastic, 64 bits | Area | Clock | xc7 LUTs | Area, for cells | Clock, for cells");
    for pipeline in ["single-cycle", "two-cycle"] {
        let usual = format!("size = [8, 8]\n[router]\nkind = 'elastic'\npipeline = '{pipeline}'");
        let figures = (in_cells(&workspace, &usual), luts(&workspace, &usual));
        let for_cells = in_cells(&workspace, &format!("{usual}\n{FOR_CELLS}"));
        println!("| {pipeline} | {} | {} | {for_cells} |", figures.0, figures.1);
    }

    table("2 x 4, 64 bits, with | Area | Clock | xc7 LUTs");
    for option in OPTIONS {
        let shape = router(2, 64, option);
        println!(
            "| `{}` | {} | {} |",
            option.replace('\'', "\""),
            in_cells(&workspace, &shape),
            luts(&workspace, &shape)
        );
    }

    table("2x2 mesh, 16 bits, on an iCE40 HX8K | MHz | Logic cells");
    for keys in ["vcs = 1\npipeline = 'single-cycle'", "vcs = 2\nstorage = 'block-ram'"] {
        let shape = format!("size = [2, 2]\n[link]\ndata_width = 16\n[router]\n{keys}");
        let result = workspace.nocgen(&shape, "synth --target ice40 --place-and-route");
        let label = keys.replace('\n', "`, `").replace('\'', "\"");
        println!("| `{label}` | {:.0} | {} |", result.figure("/clock_mhz"), result.figure("/logic_cells"));
    }
}
