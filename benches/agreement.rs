//! Remakes nocgen's side of the comparison with BookSim's classic router.

#[path = "support/booksim_rows.rs"]
mod booksim_rows;
mod support;

fn main() {
    let workspace = support::Workspace::new();
    support::table("Network | VCs x depth | Traffic | Zero-load latency | BookSim | Saturation | BookSim | Difference");
    for row in booksim_rows::rows().iter().filter(|row| row.is_classic && row.routing == "dimension-order") {
        let sweep = workspace.nocgen(&row.shape, &format!("sweep --traffic {}", row.traffic));
        let (latency, saturation) = (sweep.figure("/zero_load_latency"), sweep.figure("/saturation"));
        println!(
            "| {} | {} | {} | {latency:.1} | {:.1} | {saturation:.3} | {:.3} | {:+.0}% |",
            row.network,
            row.buffers,
            row.traffic,
            row.zero_load_latency,
            row.saturation,
            100.0 * (saturation / row.saturation - 1.0)
        );
    }
}
