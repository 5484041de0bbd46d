//! A few rows of the comparison with BookSim. `make bench-agreement` runs them all.

#[path = "../../benches/support/booksim_rows.rs"]
mod booksim_rows;

use crate::support::{Project, assert_near, cases, number};

/// `ratio` is of nocgen's saturation to BookSim's. docs/performance.md gives the causes of the gaps.
fn classic_matches_booksim(network: &str, buffers: &str, traffic: &str, ratio: std::ops::Range<f64>) {
    let rows = booksim_rows::rows();
    let is_wanted = |row: &&booksim_rows::Row| {
        row.is_classic
            && row.routing == "dimension-order"
            && [&row.network, &row.buffers, &row.traffic] == [network, buffers, traffic]
    };
    let row = rows.iter().find(is_wanted).unwrap();
    let sweep = Project::new(&row.shape).json(&format!("sweep --traffic {traffic}"));
    assert_near(&sweep, "/zero_load_latency", row.zero_load_latency, 0.3);
    let found = number(&sweep, "/saturation") / row.saturation;
    assert!(ratio.contains(&found), "{} against {}", sweep["saturation"], row.saturation);
}

cases!(classic_matches_booksim {
    mesh_uniform: "4x4 mesh", "2 x 4", "uniform", 0.91..0.98;
    mesh_bit_complement: "4x4 mesh", "2 x 4", "bit-complement", 1.12..1.2;
    ring_tornado: "8 ring", "2 x 4", "tornado", 1.02..1.14;
});
