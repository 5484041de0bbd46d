//! The wiring of a fabric, as the numbers that `TileGroup` in templates/sim/tile_group.h reads.

use crate::design::Design;
use crate::emit::harness::Shape;

pub fn layout(design: &Design, shapes: &[Shape]) -> Vec<u32> {
    if shapes[0].is_whole_fabric { whole_fabric(design, &shapes[0]) } else { tiles(design, shapes) }
}

fn words(numbers: impl IntoIterator<Item = usize>) -> impl Iterator<Item = u32> {
    numbers.into_iter().map(|number| number as u32)
}

/// One tile, whose links are only counted.
fn whole_fabric(design: &Design, shape: &Shape) -> Vec<u32> {
    let (ids, links) = (0..design.analysis.topology.endpoint_ids, 0..shape.links_out);
    let head = [shape.handshake_slots() + 1, 1, 1, 0, 0, 0];
    let nowhere = std::iter::repeat_n(0, 2 * shape.links_out);
    words(head.into_iter().chain(ids.clone()).chain(ids).chain(nowhere).chain(links)).collect()
}

fn tiles(design: &Design, shapes: &[Shape]) -> Vec<u32> {
    let topology = &design.analysis.topology;
    // By router, where its inputs start; by link, where its valid, flit and credit go.
    let mut starts = vec![[0; 2]; topology.routers.len()];
    let mut targets = vec![[0; 3]; topology.links.len()];
    let (mut handshakes, mut flits) = (0, 0);
    for (kind, shape) in design.kinds.iter().zip(shapes) {
        for &id in &kind.routers {
            let router = &topology.routers[id];
            starts[id] = [handshakes, flits];
            for (n, link) in router.links_in().enumerate() {
                targets[link][..2].copy_from_slice(&[handshakes + n, flits + n * shape.flit_words]);
            }
            router.links_out().enumerate().for_each(|(n, link)| targets[link][2] = handshakes + kind.links_in + n);
            handshakes += shape.handshake_slots();
            flits += kind.links_in * shape.flit_words;
        }
    }
    let mut layout: Vec<_> = words([handshakes + 1, flits + 1]).collect();
    for kind in &design.kinds {
        layout.push(kind.routers.len() as u32);
        for &id in &kind.routers {
            let router = &topology.routers[id];
            layout.extend(words([id, starts[id][0], starts[id][1]]));
            layout.extend(words(router.senders().chain(router.receivers())));
            layout.extend(words(router.links_in().map(|link| targets[link][2])));
            layout.extend(words(
                [0, 1]
                    .into_iter()
                    .flat_map(|part| router.links_out().map(|link| targets[link][part]).collect::<Vec<_>>()),
            ));
            layout.extend(words(router.links_out()));
            layout.extend(kind.pins.iter().flat_map(|pin| pin.value(topology, id)));
        }
    }
    layout
}
