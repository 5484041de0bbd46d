//! The self-checking testbench that ships with a design.

use askama::Template;

use super::verilog::{Connections, literal, range};
use super::{FileSet, Module, banner, library};
use crate::config::StreamSpec;
use crate::design::Design;

const CHECKER: (&str, &str) = ("tb_traffic", include_str!("../../testbenches/fabric/tb_traffic.v"));
const MAIN: &str = include_str!("../../testbenches/main.cpp");

#[derive(Template)]
#[template(path = "design/tb.v")]
struct Bench<'a> {
    design: &'a Design,
    stream: &'a StreamSpec,
    /// Each of the fabric's ports, with its range.
    wires: Vec<(String, String)>,
    connections: Connections,
    present: String,
    longest_packet: usize,
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    let (spec, topology) = (&design.analysis.spec, &design.analysis.topology);
    let mut present = vec![0; topology.endpoint_ids.div_ceil(32)];
    topology.endpoints.iter().for_each(|endpoint| present[endpoint.id / 32] |= 1 << (endpoint.id % 32));
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    connections.pass(design.top_signals());
    let template = Bench {
        design,
        stream: &spec.stream,
        wires: design.top_signals().into_iter().map(|signal| (range(signal.width), signal.name)).collect(),
        connections,
        present: literal(topology.endpoint_ids, &present),
        longest_packet: 4 * spec.router.buffer_depth + 8,
    };
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &template));
    files.add_module(design, "tb", library::renamed(design, &CHECKER));
    files.add("tb/main.cpp", format!("{}\n{MAIN}", banner(design, "//")));
}
