//! The self-checking testbench of a fabric with two planes.

use askama::Template;

use super::adapter::payload;
use super::{PLANES, Planes};
use crate::design::{Direction, Signal};
use crate::emit::library::{renamed, sources};
use crate::emit::top::{link_name, scope_of};
use crate::emit::verilog::{Connections, concatenation, range};
use crate::emit::{FileSet, Module};

const CHECKER: &[(&str, &str)] = sources!["testbenches/fabric": "tb_planes"];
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
    lanes: usize,
    present: String,
    id_width: usize,
    beat_width: usize,
    interval: usize,
    timeout: usize,
    silence: usize,
    sent: String,
    received: String,
}

pub fn add(files: &mut FileSet, design: &Planes) {
    let topology = &design.analysis.topology;
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    connections.pass(design.outer_signals());
    let sample = (0..topology.links.len()).step_by(topology.links.len().div_ceil(MOST_LINKS).max(1));
    let valid = |plane, link: usize| {
        format!(
            "u_fabric.u_plane{plane}.{}{}_valid",
            scope_of(design, topology.links[link].from.router),
            link_name(topology, link)
        )
    };
    let idle = design.side_ports();
    let wire = |Signal { name, width, direction }| {
        let is_idle = direction == Direction::In && idle.iter().any(|other| other.name == name);
        (range(width), if is_idle { name + " = 0" } else { name })
    };
    let links = (0..PLANES).flat_map(|plane| sample.clone().map(move |link| valid(plane, link)));
    let beats = |side| concatenation((0..design.user_lanes()).flat_map(|id| payload(design, side, "", id)));
    let template = Bench {
        name: design.name(),
        wires: design.outer_signals().into_iter().map(wire).collect(),
        connections,
        links: links.map(|path| (path, design.link_in_signals()[0].width)).collect(),
        links_each: sample.len().max(1),
        endpoints: topology.endpoint_ids,
        lanes: design.user_lanes(),
        present: design.present(design.user_networks()),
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
}
