//! The wiring of a fabric, as the numbers that `TileGroup` in templates/sim/tile_group.h reads.

use crate::design::{Design, TileKind};
use crate::emit::harness::Shape;

pub fn layout(design: &Design, shapes: &[Shape]) -> Vec<u32> {
    if shapes[0].is_whole_fabric { whole_fabric(design, &shapes[0]) } else { tiles(design, shapes) }
}

fn words(numbers: impl IntoIterator<Item = usize>) -> impl Iterator<Item = u32> {
    numbers.into_iter().map(|number| number as u32)
}

/// One tile, whose links are only counted.
fn whole_fabric(design: &Design, shape: &Shape) -> Vec<u32> {
    let (ids, links) = (0..design.simulated_lane_count(), 0..shape.links_out);
    let head = [shape.handshake_slots() + 1, 1, 1, 0, 0, 0];
    let nowhere = std::iter::repeat_n(0, 2 * shape.links_out);
    words(head.into_iter().chain(ids.clone()).chain(ids).chain(nowhere).chain(links)).collect()
}

/// A tile, or a link's module. A link with a module is two stretches of wire, and the far one is numbered after all links.
struct Node {
    id: usize,
    lanes: Vec<usize>,
    wires_in: Vec<usize>,
    wires_out: Vec<usize>,
    pins: Vec<u32>,
}

fn nodes(design: &Design) -> Vec<Vec<Node>> {
    let (topology, shapes) = (&design.analysis.topology, &design.analysis.links.shapes);
    let far = |link: usize| if shapes[link].is_plain() { link } else { shapes.len() + link };
    let tile = |kind: &TileKind, id: usize| {
        let router = &topology.routers[id];
        Node {
            id,
            lanes: [design.simulated_lanes(router.senders()), design.simulated_lanes(router.receivers())].concat(),
            wires_in: router.links_in().map(far).collect(),
            wires_out: router.links_out().collect(),
            pins: kind.pins.iter().flat_map(|pin| pin.value(topology, id)).collect(),
        }
    };
    let link = |id| Node { id, lanes: vec![], wires_in: vec![id], wires_out: vec![far(id)], pins: vec![] };
    let tiles = design.kinds.iter().map(|kind| kind.routers.iter().map(|&id| tile(kind, id)).collect());
    tiles.chain(design.link_kinds().into_iter().map(|(_, links)| links.into_iter().map(link).collect())).collect()
}

fn tiles(design: &Design, shapes: &[Shape]) -> Vec<u32> {
    let groups = nodes(design);
    // By node, where its inputs start; by wire, where its valid, flit and credit go.
    let mut starts = Vec::new();
    let mut targets = vec![[0; 3]; 2 * design.analysis.topology.links.len()];
    let (mut handshakes, mut flits) = (0, 0);
    for (node, shape) in
        groups.iter().zip(shapes).flat_map(|(nodes, shape)| nodes.iter().map(move |node| (node, shape)))
    {
        starts.push([handshakes, flits]);
        for (n, &wire) in node.wires_in.iter().enumerate() {
            targets[wire][..2].copy_from_slice(&[handshakes + n, flits + n * shape.flit_words]);
        }
        node.wires_out.iter().enumerate().for_each(|(n, &wire)| targets[wire][2] = handshakes + shape.links_in + n);
        handshakes += shape.handshake_slots();
        flits += shape.links_in * shape.flit_words;
    }
    let (mut layout, mut starts): (Vec<_>, _) = (words([handshakes + 1, flits + 1]).collect(), starts.into_iter());
    for nodes in groups {
        layout.push(nodes.len() as u32);
        for (node, start) in nodes.into_iter().zip(&mut starts) {
            layout.extend(words([node.id, start[0], start[1]].into_iter().chain(node.lanes)));
            for (wires, part) in [(&node.wires_in, 2), (&node.wires_out, 0), (&node.wires_out, 1)] {
                layout.extend(words(wires.iter().map(|&wire| targets[wire][part])));
            }
            layout.extend(words(node.wires_out).chain(node.pins));
        }
    }
    layout
}
