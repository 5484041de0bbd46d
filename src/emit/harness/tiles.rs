//! The tiled engine's wrappers.

use super::packer::{Packer, Wrapper, tie_off};
use super::{Harness, Shape, wait_words};
use crate::design::{Design, Direction, TileKind};
use crate::emit::verilog::{Connections, bits};
use crate::emit::{links, tile_name};

/// A wrapper for each kind of tile, then for each kind of link.
pub fn parts(design: &Design) -> Vec<Harness> {
    let links = (0..design.link_kinds().len()).map(|kind| link(design, kind));
    design.kinds.iter().map(|kind| tile(design, kind)).chain(links).collect()
}

/// A link's module is stepped like a tile with one link in and one out.
fn link(design: &Design, kind: usize) -> Harness {
    let (mut packer, mut connections) = (Packer::default(), Connections::clocked("clk_i", "rst_ni"));
    let groups = links::signals(design);
    for (end, signal) in groups.iter().enumerate().flat_map(|(end, signals)| signals.iter().map(move |s| (end, s))) {
        let (vector, low) = match (signal.role(), signal.direction) {
            ("flit", Direction::In) => ("flits_i", 0),
            ("flit", Direction::Out) => ("flits_o", 0),
            (_, Direction::In) => ("handshakes_i", 16 * end),
            (_, Direction::Out) => ("handshakes_o", 16 * end),
        };
        connections.add(&signal.name, packer.place(vector, low, signal, signal.name.clone()));
    }
    let shape = Shape {
        senders: 0,
        receivers: 0,
        links_in: 1,
        links_out: 1,
        flit_words: groups[0][1].width.div_ceil(32),
        pin_words: 0,
        wait_words: 0,
        is_whole_fabric: false,
        settling_edges: None,
    };
    packer.finish(design, shape, Wrapper::new(design, links::name(design, kind), "link", groups.concat(), connections))
}

fn tile(design: &Design, kind: &TileKind) -> Harness {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    let mut pin_words = 0;
    for signal in kind.pins.iter().map(|pin| pin.signal()) {
        connections.add(signal.name, bits("pins_i", 32 * pin_words, signal.width));
        pin_words += signal.width.div_ceil(32);
    }
    let flit_words = design.widths.link.div_ceil(32);
    let (mut packer, groups) = (Packer::default(), design.tile_signals(kind));
    let (senders, receivers) = (design.networks() * kind.senders, design.networks() * kind.receivers);
    let endpoints = senders + receivers;
    for (group, signal) in
        groups.iter().enumerate().flat_map(|(group, signals)| signals.iter().map(move |s| (group, s)))
    {
        let (name, is_input) = (signal.name.clone(), signal.direction == Direction::In);
        let wire = match (group.checked_sub(endpoints), signal.role()) {
            (None, role) if group < senders => packer.stream(design, true, group, role, signal, name),
            (None, role) => packer.stream(design, false, group - senders, role, signal, name),
            (Some(link), "flit") if is_input => packer.place("flits_i", 32 * flit_words * link, signal, name),
            (Some(link), "flit") => packer.place("flits_o", 32 * flit_words * (link - kind.links_in), signal, name),
            (Some(link), _) => {
                packer.place(if is_input { "handshakes_i" } else { "handshakes_o" }, 16 * link, signal, name)
            }
        };
        connections.add(&signal.name, wire);
    }
    let (group_lanes, for_groups) = (design.group_lanes(kind.senders), design.tile_group_signals(kind));
    for (place, signal) in for_groups.iter().enumerate().flat_map(|(place, all)| all.iter().map(move |s| (place, s))) {
        let (is_sender, role) = (place < group_lanes, format!("coll_{}", signal.role()));
        let lane = place % group_lanes + if is_sender { senders } else { receivers };
        connections.add(&signal.name, packer.stream(design, is_sender, lane, &role, signal, signal.name.clone()));
    }
    let shape = Shape {
        senders: senders + group_lanes,
        receivers: receivers + group_lanes,
        links_in: kind.links_in,
        links_out: kind.links_out,
        flit_words,
        pin_words,
        wait_words: wait_words(design, kind),
        is_whole_fabric: false,
        settling_edges: design.settling_edges(),
    };
    tie_off(&mut connections, design.tile_monitor_signals(kind));
    let signals = [groups.concat(), for_groups.concat(), design.tile_monitor_signals(kind)].concat();
    let mut wrapper = Wrapper::new(design, tile_name(design, kind), "tile", signals, connections);
    wrapper.probes.push(("u_tile".to_owned(), kind.inputs(), kind.outputs(), 0));
    packer.finish(design, shape, wrapper)
}
