//! The wiring of a model, as the numbers that the constructors in templates/sim read.

use super::domains::Domains;
use super::harness::Shape;
use super::members::Member;
use super::{Members, Part, Shell};
use crate::design::TileKind;

pub struct Layout<'a> {
    pub members: Members<'a>,
    pub shell: &'a Shell,
    pub domains: &'a Domains,
}

/// A tile, or a link's module. A link with a module is two stretches of wire, and the far one is numbered after all links.
#[derive(Default)]
pub struct Node {
    /// Among all members, and within its own.
    pub id: usize,
    pub own_id: usize,
    pub member: usize,
    /// Of its links in, and of its links out.
    pub domains: [usize; 2],
    pub lanes: Vec<usize>,
    pub wires_in: Vec<usize>,
    pub wires_out: Vec<usize>,
    pub pins: Vec<u32>,
}

fn words(numbers: impl IntoIterator<Item = usize>) -> impl Iterator<Item = u32> {
    numbers.into_iter().map(|number| number as u32)
}

impl Layout<'_> {
    pub fn flat(&self, shape: &Shape) -> Vec<u32> {
        let domain =
            |(member, id): (Member, usize)| self.domain_of(member.design.analysis.topology.links[id].from.router);
        let whole = self.part(&self.shell.whole, shape, &Vec::from_iter(self.members.links().map(domain)), 0);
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
        let lanes = self.members.all().map(|member| member.design.simulated_lane_count());
        let inner_lanes = if of_parts.is_empty() { 0 } else { lanes.sum() };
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

    /// Of all members.
    pub fn links(&self) -> usize {
        self.members.all().map(|member| member.design.analysis.topology.links.len()).sum()
    }

    fn domain_of(&self, router: usize) -> usize {
        self.domains.of(&self.members.0[0].clock_of_router(router))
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

    /// By kind of tile, and then by kind of link.
    pub fn nodes(&self) -> Vec<Vec<Node>> {
        let mut groups = Vec::new();
        for design in self.members.0 {
            for kind in &design.kinds {
                let tiles = |member| kind.routers.iter().map(move |&id| self.tile(member, kind, id));
                groups.push(self.members.copies_of(design).flat_map(tiles).collect());
            }
        }
        for design in self.members.0 {
            for (_, ids) in design.link_kinds() {
                let links = |member| ids.iter().map(move |&id| self.link(member, id));
                groups.push(self.members.copies_of(design).flat_map(links).collect());
            }
        }
        groups
    }

    /// The wire of a link at the router that it enters.
    fn far(&self, member: Member, link: usize) -> usize {
        member.first_link + link + if member.design.analysis.links.shapes[link].is_plain() { 0 } else { self.links() }
    }

    fn tile(&self, member: Member, kind: &TileKind, id: usize) -> Node {
        let (design, topology) = (member.design, &member.design.analysis.topology);
        let router = &topology.routers[id];
        let lanes = [design.simulated_lanes(router.senders()), design.simulated_lanes(router.receivers())].concat();
        Node {
            id: member.index * topology.routers.len() + id,
            own_id: id,
            member: member.index,
            domains: [self.domain_of(id); 2],
            lanes: lanes.into_iter().map(|lane| member.index * design.simulated_lane_count() + lane).collect(),
            wires_in: router.links_in().map(|link| self.far(member, link)).collect(),
            wires_out: router.links_out().map(|link| member.first_link + link).collect(),
            pins: kind.pins.iter().flat_map(|pin| pin.value(topology, id)).collect(),
        }
    }

    fn link(&self, member: Member, id: usize) -> Node {
        let link = member.design.analysis.topology.links[id];
        Node {
            id: member.first_link + id,
            own_id: id,
            member: member.index,
            domains: [link.from, link.to].map(|end| self.domain_of(end.router)),
            wires_in: vec![member.first_link + id],
            wires_out: vec![self.far(member, id)],
            ..Node::default()
        }
    }
}
