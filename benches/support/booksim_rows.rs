//! BookSim's figures, and the nocgen design that matches each row.
#![allow(dead_code, reason = "each user reads some of the fields")]

/// One row of benches/data/booksim.csv.
pub struct Row {
    pub network: String,
    pub routing: String,
    pub is_classic: bool,
    pub buffers: String,
    pub traffic: String,
    /// The config's text below `[topology]`.
    pub shape: String,
    pub zero_load_latency: f64,
    pub saturation: f64,
}

pub fn rows() -> Vec<Row> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let [kind, size, routing, pipeline, vcs, depth, _, traffic, _, latency, saturation, _] = cells[..] else {
            panic!("a row has twelve cells: {line}");
        };
        let is_classic = pipeline == "classic";
        Row {
            network: format!("{size} {}", if size.contains('x') { kind } else { "ring" }),
            routing: routing.into(),
            is_classic,
            buffers: format!("{vcs} x {depth}"),
            traffic: traffic.into(),
            shape: format!(
                "kind = '{kind}'\nsize = '{size}'\n[routing]\nalgorithm = '{routing}'\nordered = false\n\
                 [router]\nvcs = {vcs}\nbuffer_depth = {depth}\npipeline = '{}'",
                if is_classic { "classic" } else { "two-cycle" }
            ),
            zero_load_latency: latency.parse().expect("a latency"),
            saturation: saturation.parse().expect("a load"),
        }
    };
    include_str!("../data/booksim.csv").lines().skip(1).map(row).collect()
}
