//! Routers with the same numbers of ports share one tile module. What differs goes in on pins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{KnownBit, Signal};
use crate::analysis::{Analysis, LinkShape};
use crate::bits::index_width;
use crate::config::{FlowControl, limits};
use crate::routing::{Circuit, Op, Strap, Table};
use crate::topology::{Port, PortId, Router, Topology};

pub const WEIGHT_WIDTH: usize = limits::WEIGHT.ilog2() as usize;

/// An input that the top module ties to a constant of each router's own.
#[derive(Clone, Debug)]
pub enum Pin {
    Strap(Arc<Strap>),
    /// One plane for each bit of an entry, lowest first, of this many entries.
    Table(Arc<Table>, usize),
    /// The id of the tile's nth sender, of this width.
    SenderId(usize, usize),
    /// The seed of the nth sender's random generator, drawn from the design's.
    SenderSeed(usize, u64),
    /// The nth sender's weight less one, from the weights of all endpoints.
    SenderWeight(usize, Arc<[usize]>),
}

impl Pin {
    /// The pins that a circuit reads.
    pub fn of(circuit: &Circuit) -> Vec<Self> {
        let pin = |op| match op {
            Op::Strap(strap) => Some(Self::Strap(circuit.straps[strap].clone())),
            Op::Lookup(table, index) => {
                Some(Self::Table(circuit.tables[table].clone(), 1 << circuit.gates[index].width))
            }
            _ => None,
        };
        Self::distinct(circuit.live_ops().filter_map(pin))
    }

    fn distinct(pins: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut seen = std::collections::HashSet::new();
        pins.filter(|pin| seen.insert(pin.signal().name)).collect()
    }

    pub fn signal(&self) -> Signal {
        match self {
            Self::Strap(strap) => Signal::input(format!("{}_i", strap.name), strap.width as usize),
            Self::Table(table, entries) => Signal::input(format!("{}_i", table.name), table.width as usize * entries),
            Self::SenderId(sender, width) => Signal::input(format!("s{sender}_id_i"), *width),
            Self::SenderSeed(sender, _) => Signal::input(format!("s{sender}_seed_i"), 32),
            Self::SenderWeight(sender, _) => Signal::input(format!("s{sender}_weight_i"), WEIGHT_WIDTH),
        }
    }

    /// The value at a router, in words of 32 bits, lowest first.
    pub fn value(&self, topology: &Topology, router: usize) -> Vec<u32> {
        let words = self.signal().width.div_ceil(32);
        let sender_id = |sender: usize| topology.routers[router].inputs[sender].endpoint().unwrap_or(0) as u64;
        let value = match self {
            Self::Strap(strap) => strap.values[router],
            Self::SenderId(sender, _) => sender_id(*sender),
            Self::SenderWeight(sender, weights) => weights[sender_id(*sender) as usize] as u64 - 1,
            // A xorshift generator must not start at zero.
            Self::SenderSeed(sender, seed) => fastrand::Rng::with_seed(seed << 32 | sender_id(*sender)).u64(..) | 1,
            Self::Table(table, entries) => {
                let mut planes = vec![0; words];
                for index in 0..table.rows.len().min(*entries) {
                    for bit in crate::bits::set_bits(table.entry(router, index)).map(|plane| plane * entries + index) {
                        planes[bit / 32] |= 1 << (bit % 32);
                    }
                }
                return planes;
            }
        };
        [value as u32, (value >> 32) as u32][..words].to_vec()
    }
}

/// By port, the most flits in a VC: of the router's own buffers, and of those that it sends to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PortBuffers {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    /// By input, the flits for which on/off must leave room; 0 where there are credits.
    pub stopping: Vec<usize>,
}

impl PortBuffers {
    fn of(Analysis { spec, topology, links, .. }: &Analysis, router: usize) -> Self {
        let shape = |port: &Port| port.link().map(|link| links.shapes[link]);
        let depths = |ports: &[Port]| ports.iter().map(|port| shape(port).unwrap_or(links.local).depth).collect();
        let stopping = |link: Option<LinkShape>| {
            link.filter(|_| spec.link.flow_control == FlowControl::OnOff)
                .map_or(0, |it| it.stopping_flits(spec.router.pipeline))
        };
        let Router { inputs, outputs } = &topology.routers[router];
        Self {
            inputs: depths(inputs),
            outputs: depths(outputs),
            stopping: inputs.iter().map(shape).map(stopping).collect(),
        }
    }
}

#[derive(Debug)]
pub struct TileKind {
    /// Such as `5port`; the end of its modules' names.
    pub name: String,
    pub routers: Vec<usize>,
    pub senders: usize,
    pub receivers: usize,
    pub links_in: usize,
    pub links_out: usize,
    pub buffers: PortBuffers,
    /// By output, then input: whether any of the routers uses the crosspoint.
    pub turns: Vec<bool>,
    pub injection: Circuit,
    pub hop: Circuit,
    pub pins: Vec<Pin>,
    pub known_bits: Vec<KnownBit>,
}

impl TileKind {
    pub(super) fn group(analysis: &Analysis) -> Vec<Self> {
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (id, router) in analysis.topology.routers.iter().enumerate() {
            let (inputs, outputs) = (router.inputs.len(), router.outputs.len());
            if inputs > 0 && outputs > 0 {
                let links = router.links_in().count() + router.links_out().count();
                groups
                    .entry((inputs + outputs, links, inputs, router.senders().count(), PortBuffers::of(analysis, id)))
                    .or_default()
                    .push(id);
            }
        }
        let mut kinds: Vec<_> = groups.into_values().rev().map(|routers| Self::new(analysis, routers)).collect();
        let suffixes: [fn(usize, &Self) -> String; 2] =
            [|_, kind| format!("_{}s{}m", kind.senders, kind.receivers), |index, _| format!("_{index}")];
        for suffix in suffixes {
            let names: Vec<_> = kinds.iter().map(|kind| kind.name.clone()).collect();
            for (index, kind) in kinds.iter_mut().enumerate() {
                if names.iter().filter(|name| **name == kind.name).count() > 1 {
                    kind.name += &suffix(index, kind);
                }
            }
        }
        super::known_bits::find(analysis, &mut kinds);
        kinds
    }

    pub(super) fn new(analysis: &Analysis, routers: Vec<usize>) -> Self {
        let Analysis { topology, program, .. } = analysis;
        let first = &topology.routers[routers[0]];
        let (inputs, outputs) = (first.inputs.len(), first.outputs.len());
        let (senders, receivers) = (first.senders().count(), first.receivers().count());
        let (injection, hop) = (program.injection_circuit(&routers, []), program.hop_circuit(&routers, outputs));
        let id_width = index_width(topology.endpoint_ids) as usize;
        let weights: Arc<[usize]> = analysis.spec.router.weights[..].into();
        let of_sender = |sender| {
            let seed =
                (!program.random_widths.is_empty()).then_some(Pin::SenderSeed(sender, analysis.spec.routing.seed));
            let weight = (!weights.is_empty()).then(|| Pin::SenderWeight(sender, weights.clone()));
            Pin::of(&injection).into_iter().chain([Pin::SenderId(sender, id_width)]).chain(seed).chain(weight)
        };
        Self {
            name: if inputs == outputs { format!("{inputs}port") } else { format!("{inputs}in{outputs}out") },
            senders,
            receivers,
            links_in: inputs - senders,
            links_out: outputs - receivers,
            buffers: PortBuffers::of(analysis, routers[0]),
            turns: Self::turns_of(analysis, &routers),
            pins: Pin::distinct(Pin::of(&hop).into_iter().chain((0..senders).flat_map(of_sender))),
            known_bits: Vec::new(),
            injection,
            hop,
            routers,
        }
    }

    pub(super) fn turns_of(analysis: &Analysis, routers: &[usize]) -> Vec<bool> {
        let first = &analysis.topology.routers[routers[0]];
        let used = |output, port| {
            routers.iter().any(|&router| analysis.proof.dependencies.has_turn(PortId { router, port }, output))
        };
        (0..first.outputs.len())
            .flat_map(|output| (0..first.inputs.len()).map(move |port| used(output, port)))
            .collect()
    }

    /// Whether the route logic has a pin for this strap.
    pub(super) fn reads(&self, strap: &Strap) -> bool {
        Pin::of(&self.hop).iter().any(|pin| matches!(pin, Pin::Strap(own) if own.name == strap.name))
    }

    pub fn inputs(&self) -> usize {
        self.senders + self.links_in
    }

    pub fn outputs(&self) -> usize {
        self.receivers + self.links_out
    }
}
