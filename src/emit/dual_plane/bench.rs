//! The self-checking testbench of a fabric with two planes.

use askama::Template;

use super::adapter::payload;
use super::{CHECKER, MAIN, present};
use crate::design::Design;
use crate::design::dual_plane::PLANES;
use crate::emit::library::renamed;
use crate::emit::top::link_name;
use crate::emit::verilog::{Connections, concatenation, range};
use crate::emit::{FileSet, Module, banner};

/// Each link that can be cut slows the simulation, so a large plane offers a sample.
const MOST_LINKS: usize = 8;

#[derive(Template)]
#[template(path = "dual_plane/tb.v")]
struct Bench<'a> {
    name: &'a str,
    /// Each with its range.
    wires: Vec<(String, String)>,
    connections: Connections,
    /// The path and width of each `valid` that the bench can force, plane by plane.
    links: Vec<(String, usize)>,
    links_each: usize,
    endpoints: usize,
    present: String,
    id_width: usize,
    beat_width: usize,
    interval: usize,
    timeout: usize,
    silence: usize,
    sent: String,
    received: String,
}

pub fn add(files: &mut FileSet, design: &Design) {
    let topology = &design.analysis.topology;
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    connections.pass(design.dual_plane_signals());
    let sample = (0..topology.links.len()).step_by(topology.links.len().div_ceil(MOST_LINKS).max(1));
    let valid = |plane, link| format!("u_fabric.u_plane{plane}.{}_valid", link_name(topology, link));
    let links = (0..PLANES).flat_map(|plane| sample.clone().map(move |link| valid(plane, link)));
    let beats = |side| concatenation((0..topology.endpoint_ids).flat_map(|id| payload(design, side, "", id)));
    let template = Bench {
        name: design.name(),
        wires: design.dual_plane_signals().into_iter().map(|signal| (range(signal.width), signal.name)).collect(),
        connections,
        links: links.map(|path| (path, design.link_in_signals()[0].width)).collect(),
        links_each: sample.len().max(1),
        endpoints: topology.endpoint_ids,
        present: present(design),
        id_width: design.widths.id,
        beat_width: design.widths.payload,
        interval: design.probe_interval(),
        timeout: design.probe_timeout(),
        silence: design.proof_of_silence(),
        sent: beats("s_axis_"),
        received: beats("m_axis_"),
    };
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &template));
    CHECKER.iter().for_each(|source| files.add_module(design, "tb", renamed(design, source)));
    files.add("tb/main.cpp", format!("{}\n{MAIN}", banner(design, "//")));
}
