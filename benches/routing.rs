//! Saturation of the routing algorithms, with 4 VCs x 4, the two-cycle pipeline and 4-flit packets.

#[path = "support/booksim_rows.rs"]
mod booksim_rows;
mod support;

use support::{Workspace, table};

const STEPS: usize = 200;

/// The highest load, to 0.005, at which mean latency stays below `limit`.
fn saturation_at(workspace: &Workspace, shape: &str, traffic: &str, limit: f64) -> f64 {
    let holds = |step: &usize| {
        let run = workspace.nocgen(shape, &format!("sim --traffic {traffic} --rate {}", *step as f64 / STEPS as f64));
        run.json()["verdict"] == "ok" && run.figure("/latency/mean") < limit
    };
    (1..=STEPS).collect::<Vec<_>>().partition_point(holds) as f64 / STEPS as f64
}

fn main() {
    let workspace = Workspace::new();
    table("8x8 mesh | Traffic | Saturation | BookSim | Difference");
    for row in booksim_rows::rows().iter().filter(|row| row.routing != "dimension-order") {
        let ours = saturation_at(&workspace, &row.shape, &row.traffic, 3.0 * row.zero_load_latency);
        let difference = 100.0 * (ours / row.saturation - 1.0);
        println!("| `{}` | {} | {ours:.3} | {:.3} | {difference:+.0}% |", row.routing, row.traffic, row.saturation);
    }

    table("Network | Routing | uniform | transpose | bit-complement | tornado");
    let on_mesh =
        ["xy", "west-first", "odd-even", "o1turn", "romm", "valiant", "adaptive"].map(|name| ("mesh", name, ""));
    let on_torus = [("xy", ""), ("xy", "dateline_vcs = 'shared'"), ("weighted-random", ""), ("adaptive", "")];
    for (kind, algorithm, extra) in on_mesh.into_iter().chain(on_torus.map(|(name, extra)| ("torus", name, extra))) {
        let shape = format!(
            "kind = '{kind}'\nsize = [8, 8]\n[routing]\nalgorithm = '{algorithm}'\nordered = false\n{extra}\n[router]\nvcs = 4"
        );
        let sweep = workspace.nocgen(&shape, "sweep --traffic uniform,transpose,bit-complement,tornado");
        let cells = [0, 1, 2, 3].map(|curve| format!("{:.3}", sweep.figure(&format!("/curves/{curve}/saturation"))));
        println!(
            "| 8x8 {kind} | `{algorithm}`{} | {} |",
            if extra.is_empty() { "" } else { ", shared VCs" },
            cells.join(" | ")
        );
    }
}
