//! The flat engine's wrapper of the whole top module.

use super::packer::{Packer, Wrapper, tie_off};
use super::{Harness, Shape, wait_words};
use crate::design::{Design, Direction, Signal};
use crate::emit::top::{link_name, scope_of};
use crate::emit::verilog::{Connections, bits, concatenation};

pub fn whole_fabric(design: &Design) -> Harness {
    let topology = &design.analysis.topology;
    let (mut packer, mut connections) = (Packer::default(), Connections::default());
    connections.add("clk", "clk_i");
    connections.add("rst_n", "rst_ni");
    tie_off(&mut connections, design.extra_signals());
    let unicast = design.lane_signals().into_iter().map(|port| (port, 0, design.lanes()));
    let ids = topology.endpoint_ids;
    for (port, first, count) in
        unicast.chain(design.group_signals(ids).into_iter().map(|port| (port, design.lanes(), ids)))
    {
        let lane = Signal { width: port.width / count, ..port.clone() };
        let role = port.name.rsplit("axis_").next().unwrap_or_default();
        let wire = |id| {
            let slice = bits(&port.name, id * lane.width, lane.width);
            packer.stream(design, port.name.starts_with('s'), first + id, role, &lane, slice)
        };
        let lanes = concatenation((0..count).map(wire).collect::<Vec<_>>());
        connections.add(&port.name, if port.direction == Direction::In { lanes } else { port.name.clone() });
    }
    let valid = design.wire_out_signals().swap_remove(0);
    for link in 0..topology.links.len() {
        packer.place(
            "handshakes_o",
            16 * link,
            &valid,
            format!(
                "u_fabric.{}{}_valid",
                scope_of(design, topology.links[link].from.router),
                link_name(topology, link)
            ),
        );
    }
    let mut wrapper = Wrapper::new(design, design.name().to_owned(), "fabric", design.top_signals(), connections);
    let mut words = 0;
    for (kind, router) in design.kinds.iter().flat_map(|kind| kind.routers.iter().map(move |router| (kind, router))) {
        wrapper.probes.push((
            format!("u_fabric.{}u_r{router}", scope_of(design, *router)),
            kind.inputs(),
            kind.outputs(),
            32 * words,
        ));
        words += wait_words(design, kind);
    }
    let shape = Shape {
        senders: design.simulated_lane_count(),
        receivers: design.simulated_lane_count(),
        links_in: 0,
        links_out: topology.links.len(),
        flit_words: 0,
        pin_words: 0,
        wait_words: words,
        is_whole_fabric: true,
        settling_edges: None,
    };
    packer.finish(design, shape, wrapper)
}
