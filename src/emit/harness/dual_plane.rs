//! The simulator's wrapper of a top module with two planes, both in service.

use super::packer::{Packer, Wrapper};
use super::{Harness, Shape, wait_words};
use crate::design::dual_plane::PLANES;
use crate::design::{Design, Direction, Signal};
use crate::emit::top::link_name;
use crate::emit::verilog::{Connections, concatenation, slice};

/// The endpoints take the first of the design's lanes, and the rest stay idle. Links are counted plane by plane.
pub fn both_planes(design: &Design) -> Harness {
    let topology = &design.analysis.topology;
    let (mut packer, mut connections) = (Packer::default(), Connections::default());
    for (port, wire) in [("clk", "clk_i"), ("rst_n", "rst_ni"), ("plane_enable", "2'b11")] {
        connections.add(port, wire);
    }
    for lane in design.signals_of_lanes(1) {
        let role = lane.name.rsplit("axis_").next().unwrap_or_default();
        let wire =
            |id| packer.stream(design, lane.name.starts_with('s'), id, role, &lane, slice(&lane.name, id, lane.width));
        let lanes = concatenation((0..topology.endpoint_ids).map(wire));
        connections.add(&lane.name, if lane.direction == Direction::In { lanes } else { lane.name.clone() });
    }
    let links = (0..PLANES).flat_map(|plane| (0..topology.links.len()).map(move |link| (plane, link)));
    for (slot, (plane, link)) in links.enumerate() {
        let path = format!("u_fabric.u_plane{plane}.{}_valid", link_name(topology, link));
        packer.place("handshakes_o", 16 * slot, &Signal::output("valid", design.vcs()), path);
    }
    let wrapper = Wrapper::new(design, design.name().to_owned(), "fabric", design.dual_plane_signals(), connections);
    let shape = Shape {
        senders: design.lanes(),
        receivers: design.lanes(),
        links_in: 0,
        links_out: PLANES * topology.links.len(),
        flit_words: 0,
        pin_words: 0,
        wait_words: design.kinds.iter().map(|kind| kind.routers.len() * wait_words(design, kind)).sum(),
        is_whole_fabric: true,
        settling_edges: None,
    };
    packer.finish(design, shape, wrapper)
}
