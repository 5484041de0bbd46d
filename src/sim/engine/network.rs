//! What the simulator steps: each kind of tile, link and part, or else the whole top module.

use super::domains::Domains;
use super::harness::{Inside, Probe, Shape, Stepper};
use super::layout::Layout;
use super::members::Member;
use super::{Field, Members, Part, Shell, Tie};
use crate::analysis::{LinkShape, OPERATION_WIDTH};
use crate::bits::mask;
use crate::design::{Design, Signal, System, TileKind};
use crate::emit::top::{link_name, scope_of};
use crate::emit::{self, FileSet, Module, links, tile_name};
use crate::router;

/// Enough for any group's number.
const GROUP_BITS: usize = 6;

/// The `id` of a beat on a collective lane.
pub fn group_address(group: usize, operation: usize, sender: usize) -> usize {
    (sender << OPERATION_WIDTH | operation) << GROUP_BITS | group
}

/// Words of a router's probe: a bit for each input VC and output VC.
pub fn wait_words(design: &Design, kind: &TileKind) -> usize {
    (kind.inputs() * kind.outputs() * design.vcs().pow(2)).div_ceil(32)
}

impl Design {
    /// The place of a signal such as `tdata` or `coll_tdest`. A flag has none.
    pub fn field(&self, role: &str) -> Option<Field> {
        Some(match role {
            "coll_tuser" => Field::At(2 + GROUP_BITS),
            "coll_tid" => Field::At(2 + GROUP_BITS + OPERATION_WIDTH),
            _ if role.starts_with("coll_") => self.field(&role["coll_".len()..])?,
            "tready" => Field::Ready,
            "tvalid" => Field::VALID,
            "tlast" => Field::LAST,
            "tdest" | "tid" => Field::ID,
            _ => {
                let signals = self.payload_signals();
                let place = signals.iter().position(|signal| signal.name == role)?;
                Field::payload(signals[..place].iter().map(|signal| signal.width).sum())
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Part,
    Tile,
    Link,
}

/// A module that an engine steps, once for each of its instances.
pub struct Stepped {
    pub role: Role,
    pub part: Part,
    pub shape: Shape,
    pub inside: Inside,
}

pub struct Wrapping<'a> {
    system: &'a System,
    design: &'a Design,
    pub members: Members<'a>,
    pub shell: &'a Shell,
    pub domains: Domains,
    pub beat_words: usize,
}

impl<'a> Wrapping<'a> {
    pub fn new(system: &'a System, design: &'a Design, shell: &'a Shell) -> Self {
        let (members, domains) = (Members(system.built_for(design)), Domains::new(&system.plan.clocks, design, shell));
        let payload_bits = members.0.iter().map(|it| it.widths.payload).fold(shell.payload_bits, usize::max);
        Self { system, design, members, shell, domains, beat_words: 1 + payload_bits.div_ceil(32) }
    }

    pub fn layout(&self) -> Layout<'_> {
        Layout { members: self.members, shell: self.shell, domains: &self.domains }
    }

    /// Otherwise all clocks are one.
    fn has_domains(&self) -> bool {
        self.domains.count() > 1
    }

    /// The parts, the tiles and then the links; and their RTL.
    pub fn tiled(&self) -> (Vec<Stepped>, FileSet) {
        let part = |part: &Part| {
            let inside = Inside { instance: "part", ..Inside::default() };
            Stepped { role: Role::Part, part: part.clone(), shape: self.shape_of(part), inside }
        };
        let designs = || self.members.0.iter();
        let tiles = designs().flat_map(|design| design.kinds.iter().map(|kind| self.tile(design, kind)));
        let links_of = |design| {
            let kinds = Design::link_kinds(design).into_iter().enumerate();
            kinds.map(move |(kind, (shape, _))| self.link(design, kind, &shape))
        };
        let (links, own): (Vec<_>, Vec<_>) = designs().flat_map(links_of).unzip();
        let own = own.into_iter().flatten().collect();
        let rtl = emit::simulated(self.system, self.design, !self.shell.parts.is_empty(), own);
        (self.shell.parts.iter().map(part).chain(tiles).chain(links).collect(), rtl)
    }

    /// The top module alone.
    pub fn flat(&self) -> (Vec<Stepped>, FileSet) {
        let path = |member: Member, router| {
            format!("u_fabric.{}{}", self.shell.scopes[member.index], scope_of(member.design, router))
        };
        let mut inside = Inside { instance: "fabric", ..Inside::default() };
        for (member, id) in self.members.links() {
            let (topology, shapes) = (&member.design.analysis.topology, &member.design.analysis.links.shapes);
            let link = path(member, topology.links[id].from.router) + &link_name(topology, id);
            let taken = if shapes[id].has_ready { format!(" & {link}_ready") } else { String::new() };
            inside.valids.push((format!("{link}_valid{taken}"), member.design.wire_out_signals()[0].width));
        }
        let mut words = 0;
        for (member, kind, router) in self.members.routers() {
            let tile = format!("{}u_r{router}", path(member, router));
            inside.probes.push(Self::probe(member.design, kind, &tile, 32 * words));
            words += wait_words(member.design, kind);
        }
        let shape = Shape {
            name: "fabric",
            links_out: inside.valids.len(),
            wait_words: words,
            ..self.shape_of(&self.shell.whole)
        };
        let whole = Stepped { role: Role::Part, part: self.shell.whole.clone(), shape, inside };
        (vec![whole], emit::simulated(self.system, self.design, true, Vec::new()))
    }

    fn shape_of(&self, part: &Part) -> Shape {
        let place = &part.places[0];
        let clocks = if self.has_domains() { place.clocks.len() } else { 1 };
        Shape {
            stepper: Stepper::PartGroup,
            name: "part",
            senders: place.outer.len(),
            receivers: place.outer.len(),
            inner_lanes: place.inner.len(),
            pin_words: place.pins.len(),
            clocks,
            settles: !part.is_registered || clocks > 1,
            ..Shape::default()
        }
    }

    fn probe(design: &Design, kind: &TileKind, path: &str, low: usize) -> Probe {
        let (waiting, vcs) = (router::kind(design).waiting(design, kind, path), design.vcs());
        Probe { waiting, input_vcs: kind.inputs() * vcs, outputs: kind.outputs(), vcs, low }
    }

    /// A link's module is stepped like a tile with one link in and one out. Between clocks, the simulator has its own.
    fn link(&self, design: &Design, kind: usize, shape: &LinkShape) -> (Stepped, Option<Module>) {
        let own = (self.has_domains() && shape.crosses_clocks).then(|| links::between_clocks(design, kind, shape));
        let mut part = Part::new(own.as_ref().map_or_else(|| links::name(design, kind), |module| module.name.clone()));
        part.tie_clock(["clk_i", "rst_ni"], 0);
        own.iter().for_each(|_| part.tie(Signal::input("far_clk_i", 1), Tie::Clock(1)));
        for (end, signals) in links::signals(design, shape).into_iter().enumerate() {
            for signal in signals {
                let tie = match signal.role() {
                    "flit" => Tie::Flit(0),
                    "retried" | "dead" => Tie::Idle,
                    _ => Tie::Handshake(end),
                };
                part.tie(signal, tie);
            }
        }
        let shape = Shape {
            stepper: if own.is_some() { Stepper::CrossingGroup } else { Stepper::TileGroup },
            name: "link",
            links_in: 1,
            links_out: 1,
            flit_words: design.widths.link.div_ceil(32),
            clocks: 1 + usize::from(own.is_some()),
            signals_between_flits: router::kind(design).signals_between_flits(),
            ..Shape::default()
        };
        (Stepped { role: Role::Link, part, shape, inside: Inside { instance: "link", ..Inside::default() } }, own)
    }

    fn tile(&self, design: &Design, kind: &TileKind) -> Stepped {
        let [inputs, outputs] = &kind.buffers.have_ready;
        let have_ready = [&inputs[kind.senders..], &outputs[kind.receivers..]].concat();
        let (mut part, mut pin_words) = (Part::new(tile_name(design, kind)), 0);
        part.tie_clock(["clk_i", "rst_ni"], 0);
        for signal in kind.pins.iter().map(|pin| pin.signal()) {
            part.tie(signal.clone(), Tie::Pin(pin_words));
            pin_words += signal.width.div_ceil(32);
        }
        let (senders, receivers) = (design.networks() * kind.senders, design.networks() * kind.receivers);
        for signal in [design.tile_signals(kind), design.added_tile_signals(kind)].concat().concat() {
            // A port's name starts with its group, such as `s0`, `cm1` or `out2`.
            let group = signal.name.split('_').next().unwrap_or_default();
            let (side, number) = group.split_at(group.find(|c: char| c.is_ascii_digit()).unwrap_or(group.len()));
            let (number, role): (usize, _) = (number.parse().unwrap_or(0), signal.role());
            let lane = |lane, role: &str| design.field(role).map_or(Tie::Idle, |field| Tie::Outer(lane, field));
            let tie = match side {
                "s" | "m" => lane(number, role),
                "cs" => lane(senders + number, &format!("coll_{role}")),
                "cm" => lane(receivers + number, &format!("coll_{role}")),
                "in" | "out" if role == "flit" => Tie::Flit(number),
                "in" | "out" => {
                    let slot = if side == "in" { number } else { kind.links_in + number };
                    if role == "ready" && have_ready[slot] { Tie::Stall(slot) } else { Tie::Handshake(slot) }
                }
                _ => Tie::Idle,
            };
            part.tie(signal, tie);
        }
        let shape = Shape {
            name: "r",
            senders: senders + design.group_lanes(kind.senders),
            receivers: receivers + design.group_lanes(kind.senders),
            links_in: kind.links_in,
            links_out: kind.links_out,
            flit_words: design.widths.link.div_ceil(32),
            stalling: [&have_ready[..kind.links_in], &have_ready[kind.links_in..]].map(mask),
            pin_words,
            wait_words: wait_words(design, kind),
            clocks: 1,
            signals_between_flits: router::kind(design).signals_between_flits(),
            settles: router::kind(design).ready_follows_links(),
            settling_edges: router::kind(design).settling_edges(design),
            ..Shape::default()
        };
        let inside =
            Inside { instance: "tile", valids: Vec::new(), probes: vec![Self::probe(design, kind, "u_tile", 0)] };
        Stepped { role: Role::Tile, part, shape, inside }
    }
}
