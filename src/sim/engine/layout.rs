//! The wiring of a model, as the numbers that the constructors in templates/sim read.

use super::domains::Domains;
use super::harness::Shape;
use super::{Part, Shell};
use crate::design::Design;

pub struct Layout<'a> {
    pub design: &'a Design,
    pub shell: &'a Shell,
    pub domains: &'a Domains,
}

/// A tile, or a link's module. A link with a module is two stretches of wire, and the far one is numbered after all links.
#[derive(Default)]
struct Node {
    id: usize,
    /// Of its links in, and of its links out.
    domains: [usize; 2],
    lanes: Vec<usize>,
    wires_in: Vec<usize>,
    wires_out: Vec<usize>,
    pins: Vec<u32>,
}

fn words(numbers: impl IntoIterator<Item = usize>) -> impl Iterator<Item = u32> {
    numbers.into_iter().map(|number| number as u32)
}

impl Layout<'_> {
    pub fn flat(&self, shape: &Shape) -> Vec<u32> {
        let links = &self.design.analysis.topology.links;
        let link_domains: Vec<_> = links.iter().map(|link| self.domain_of(link.from.router)).collect();
        let whole = self.part(&self.shell.whole, shape, &link_domains.repeat(self.design.copies()), 0);
        words([1, 1, self.domains.count(), 0]).chain(whole).collect()
    }

    /// `shapes` are those of the parts, the tiles and the links.
    pub fn tiled(&self, shapes: &[Shape]) -> Vec<u32> {
        let (groups, (of_parts, shapes)) = (self.nodes(), shapes.split_at(self.shell.parts.len()));
        // By node, where its inputs start; by wire, where its valid, flit and credit go.
        let mut starts = Vec::new();
        let mut targets = vec![[0; 3]; 2 * self.links()];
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
        let inner_lanes =
            if of_parts.is_empty() { 0 } else { self.design.copies() * self.design.simulated_lane_count() };
        let mut layout: Vec<_> = words([handshakes + 1, flits + 1, self.domains.count(), inner_lanes]).collect();
        let (mut starts, mut first_id) = (starts.into_iter(), 0);
        for (part, shape) in self.shell.parts.iter().zip(of_parts) {
            layout.extend(self.part(part, shape, &[], first_id));
            first_id += part.places.len();
        }
        for nodes in groups {
            layout.push(nodes.len() as u32);
            for (node, start) in nodes.into_iter().zip(&mut starts) {
                layout.extend(words([node.id].into_iter().chain(node.domains).chain(start).chain(node.lanes)));
                for (wires, part) in [(&node.wires_in, 2), (&node.wires_out, 0), (&node.wires_out, 1)] {
                    layout.extend(words(wires.iter().map(|&wire| targets[wire][part])));
                }
                layout.extend(words(node.wires_out).chain(node.pins));
            }
        }
        layout
    }

    /// Of all copies.
    pub fn links(&self) -> usize {
        self.design.copies() * self.design.analysis.topology.links.len()
    }

    fn domain_of(&self, router: usize) -> usize {
        self.domains.of(&self.design.clock_of_router(router))
    }

    fn part(&self, part: &Part, shape: &Shape, link_domains: &[usize], first_id: usize) -> Vec<u32> {
        let mut layout = vec![part.places.len() as u32];
        for (place, id) in part.places.iter().zip(first_id..) {
            layout.extend(words(
                [id].into_iter().chain(place.clocks[..shape.clocks].iter().map(|it| self.domains.of(it))),
            ));
            let lane_domains = place.outer.iter().map(|&lane| self.domains.of(&self.shell.lanes[lane])).collect();
            layout.extend(words(
                [place.outer.clone(), lane_domains, place.inner.clone(), link_domains.to_vec()].concat(),
            ));
            layout.extend(&place.pins);
        }
        layout
    }

    fn nodes(&self) -> Vec<Vec<Node>> {
        let design = self.design;
        let (topology, shapes) = (&design.analysis.topology, &design.analysis.links.shapes);
        let near = |copy: usize, link: usize| copy * shapes.len() + link;
        let far = |copy, link: usize| near(copy, link) + if shapes[link].is_plain() { 0 } else { self.links() };
        let mut groups = Vec::new();
        for kind in &design.kinds {
            let tile = |(copy, id): (usize, usize)| {
                let router = &topology.routers[id];
                let lanes =
                    [design.simulated_lanes(router.senders()), design.simulated_lanes(router.receivers())].concat();
                Node {
                    id: copy * topology.routers.len() + id,
                    domains: [self.domain_of(id); 2],
                    lanes: lanes.into_iter().map(|lane| copy * design.simulated_lane_count() + lane).collect(),
                    wires_in: router.links_in().map(|link| far(copy, link)).collect(),
                    wires_out: router.links_out().map(|link| near(copy, link)).collect(),
                    pins: kind.pins.iter().flat_map(|pin| pin.value(topology, id)).collect(),
                }
            };
            groups.push(self.in_each_copy(&kind.routers).map(tile).collect());
        }
        let link = |(copy, id): (usize, usize)| Node {
            id: near(copy, id),
            domains: [topology.links[id].from, topology.links[id].to].map(|end| self.domain_of(end.router)),
            wires_in: vec![near(copy, id)],
            wires_out: vec![far(copy, id)],
            ..Node::default()
        };
        groups.extend(design.link_kinds().iter().map(|(_, links)| self.in_each_copy(links).map(link).collect()));
        groups
    }

    fn in_each_copy<'a>(&self, ids: &'a [usize]) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        (0..self.design.copies()).flat_map(move |copy| ids.iter().map(move |&id| (copy, id)))
    }
}
