//! The xc7 LUTs of routers and links, port by port. The constants were fitted to `synth --flatten --target xc7` with
//! Yosys 0.69 and 0.23, which maps control to more LUTs. `make bench-fit` compares the two.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Layout, Prices, Way};
use super::needs::Needs;
use crate::config::limits;
use crate::design::luts::{Bill, memory, mux};
use crate::design::{Design, System};

/// The control of an elastic router: of each input, of one that has a choice of outputs, of one whose FIFO is deeper
/// than two, and of each turn into an output that has a choice of inputs.
const INPUT: f64 = 10.0;
const FORK: f64 = 15.3;
const DEEP_INPUT: f64 = 24.3;
const TURN: f64 = 7.6;
/// The control of a router with VCs, for each VC: of a port, and of such a turn.
const VC_PORT: f64 = 24.7;
const VC_TURN: f64 = 22.3;
/// The search counts a link's stages too, although they are flip-flops.
const FLIP_FLOP: f64 = 0.125;
/// Its prices are whole numbers of this many LUTs.
const UNIT: f64 = 1.0 / 64.0;

/// The sizes of one physical network. A flit has `payload` bits, a sender's id and, before a link, a destination.
#[derive(Clone, Copy)]
struct Sizes {
    payload: usize,
    id: usize,
    depth: usize,
    /// `None` for elastic routers.
    vcs: Option<usize>,
}

impl Sizes {
    fn of(design: &Design) -> Self {
        let spec = &design.analysis.spec;
        Self {
            payload: design.widths.payload + usize::from(spec.stream.max_packet_flits != Some(1)),
            id: design.widths.id,
            depth: design.analysis.links.local.depth,
            vcs: (!spec.router.is_elastic()).then(|| design.vcs()),
        }
    }

    fn input(self, bits: usize, turns: usize, stages: usize) -> f64 {
        let depth = self.depth.max(2 + 2 * stages);
        match self.vcs {
            None => memory(depth, bits) + INPUT + FORK * f64::from(turns > 1) + DEEP_INPUT * f64::from(depth > 2),
            Some(vcs) => memory(vcs * depth, bits) + VC_PORT * vcs as f64,
        }
    }

    fn output(self, bits: usize, turns: usize, is_link: bool) -> f64 {
        let contended = if turns > 1 { turns as f64 } else { 0.0 };
        let control = self.vcs.map_or(TURN * contended, |vcs| {
            let ejector = if is_link { 0.0 } else { memory(self.depth, self.payload) };
            ejector + (VC_PORT + VC_TURN * contended) * vcs as f64
        });
        mux(turns, bits) + control
    }
}

/// `wire_cost` is for a millimetre of one wire.
pub fn prices(system: &System, networks: &[usize], wire_cost: f64) -> Prices {
    let sizes: Vec<_> = networks.iter().map(|&network| Sizes::of(&system.networks[network])).collect();
    let price = |luts: &dyn Fn(Sizes) -> f64| (sizes.iter().copied().map(luts).sum::<f64>() / UNIT).round() as i64;
    let list = |most: usize, luts: &dyn Fn(Sizes, usize) -> f64| (0..=most).map(|n| price(&|it| luts(it, n))).collect();
    // How many of an id's bits vary is not known until the routes are.
    let bits = |it: Sizes, is_link: bool| it.payload + it.id / 2 + if is_link { it.id } else { 0 };
    let staged = |it: Sizes, stages: usize| {
        let bits = bits(it, true);
        it.input(bits, 1, stages) - it.input(bits, 1, 0) + FLIP_FLOP * (stages * bits) as f64
    };
    Prices {
        inputs: [false, true].map(|link| list(limits::PORTS, &|it, turns| it.input(bits(it, link), turns, 0))),
        outputs: [false, true].map(|link| list(limits::PORTS, &|it, turns| it.output(bits(it, link), turns, link))),
        stages: list(limits::STAGES, &staged),
        link_wire: price(&|it| wire_cost * bits(it, true) as f64),
        endpoint_wire: price(&|it| wire_cost * it.payload as f64),
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub network_luts: f64,
    /// The ports of a memory-mapped fabric, or the converters of a stream fabric.
    pub ports: Bill,
    /// The lengths of all single wires together, in millimetres.
    pub wire: f64,
}

impl Area {
    pub fn luts(self) -> f64 {
        self.network_luts + self.ports.luts
    }

    /// What the search makes least. `wire_cost` is for a millimetre of one wire.
    pub fn cost(self, wire_cost: f64) -> f64 {
        self.luts() + self.ports.in_blocks + wire_cost * self.wire
    }
}

/// The hardware that a design has and the estimate does not know.
pub fn left_out(system: &System) -> Vec<&'static str> {
    let spec = &system.config.spec;
    let parts = [
        (spec.network.monitor.is_some(), "the monitor"),
        (spec.network.collectives.is_some(), "the hardware for collectives"),
        (spec.dual_plane.is_some(), "the adapters of the dual planes"),
    ];
    parts.into_iter().filter(|part| part.0).map(|part| part.1).collect()
}

/// What passes through a link, or into or out of an endpoint.
#[derive(Default)]
struct Channel {
    senders: BTreeSet<usize>,
    feeders: BTreeSet<Way>,
    onward: BTreeSet<Way>,
}

/// Of a layout, if it is built with the widths and routers of `system`. `length` is in millimetres.
pub fn of_networks(system: &System, needs: &Needs, layout: &Layout, length: impl Fn(Way) -> f64) -> Area {
    let mut area = Area::default();
    for design in &system.networks {
        let mut channels = BTreeMap::<Way, Channel>::new();
        let is_carried = |pair| design.analysis.spec.talks.as_ref().is_none_or(|talks| talks.contains(&pair));
        for (demand, path) in needs.demands.iter().zip(&layout.paths) {
            if !is_carried((needs.ids[demand.from], needs.ids[demand.to])) {
                continue;
            }
            let links = path.windows(2).map(|hop| Way::Link(hop[0], hop[1]));
            let ways: Vec<_> = [Way::From(demand.from)].into_iter().chain(links).chain([Way::To(demand.to)]).collect();
            for (step, &way) in ways.iter().enumerate() {
                let channel = channels.entry(way).or_default();
                channel.senders.insert(needs.ids[demand.from]);
                channel.feeders.extend(ways.get(step.wrapping_sub(1)));
                channel.onward.extend(ways.get(step + 1));
            }
        }
        let (sizes, copies) = (Sizes::of(design), design.copies() as f64);
        for (way, Channel { senders, feeders, onward }) in channels {
            let varying = senders.iter().fold(0, |bits, id| bits | id ^ senders.first().unwrap_or(id)).count_ones();
            let bits = |is_routed: bool| sizes.payload + varying as usize + if is_routed { sizes.id } else { 0 };
            let stages = if let Way::Link(from, to) = way { layout.links[&(from, to)] } else { 0 };
            if !feeders.is_empty() {
                area.network_luts += copies * sizes.output(bits(way.is_link()), feeders.len(), way.is_link());
            }
            if !onward.is_empty() {
                area.network_luts +=
                    copies * sizes.input(bits(onward.iter().any(|it| it.is_link())), onward.len(), stages);
            }
            area.wire += copies * length(way) * bits(way.is_link()) as f64;
        }
    }
    area
}
