//! Routers with the same numbers of ports share one tile module. What differs goes in on pins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{KindWeights, KnownBit, Signal};
use crate::addition::tree::TreeRole;
use crate::analysis::collective_tree::CollectiveTree;
use crate::analysis::{Analysis, LinkShape};
use crate::bits::{index_width, set_bits};
use crate::config::{FlowControl, Talks, limits};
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
    /// For each value of `tdest`, whether the nth sender may send there. The ids have this width.
    SenderReach(usize, usize, Arc<Talks>),
    /// For each of so many branches of the collective tree, the groups that have a member on it.
    Groups(usize, Arc<CollectiveTree>),
    /// Each turn's weight less one.
    TurnWeights(KindWeights),
    /// Its name and width, and for each of the kind's routers the bits that are set.
    Given(&'static str, usize, Arc<BTreeMap<usize, Vec<usize>>>),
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
            Self::SenderReach(sender, width, _) => Signal::input(format!("s{sender}_reach_i"), 1 << width),
            Self::Groups(branches, tree) => Signal::input("groups_i", branches * tree.groups.len()),
            Self::TurnWeights(weights) => Signal::input("weights_i", weights.width()),
            Self::Given(name, width, _) => Signal::input(format!("{name}_i"), *width),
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
                let of_entry = |index| set_bits(table.entry(router, index)).map(move |plane| plane * entries + index);
                return with_bits(words, (0..table.rows.len().min(*entries)).flat_map(of_entry));
            }
            Self::SenderReach(sender, _, pairs) => return with_bits(words, reach(pairs, sender_id(*sender) as usize)),
            Self::TurnWeights(weights) => return with_bits(words, weights.ones(router)),
            Self::Given(_, _, ones) => return with_bits(words, ones[&router].iter().copied()),
            Self::Groups(_, tree) => {
                let branches = tree.nodes[router].branches.iter().zip((0..).step_by(tree.groups.len()));
                let bits =
                    branches.flat_map(|(&branch, low)| set_bits(tree.groups_of(branch)).map(move |bit| low + bit));
                return with_bits(words, bits);
            }
        };
        [value as u32, (value >> 32) as u32][..words].to_vec()
    }
}

/// The endpoints that one may send to.
pub fn reach(pairs: &Talks, id: usize) -> impl Iterator<Item = usize> {
    pairs.range((id, 0)..(id + 1, 0)).map(|pair| pair.1)
}

fn with_bits(count: usize, bits: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut words = vec![0; count];
    bits.for_each(|bit| words[bit / 32] |= 1 << (bit % 32));
    words
}

/// By port, the most flits in a VC: of the router's own buffers, and of those that it sends to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PortBuffers {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    /// By input, the flits for which on/off must leave room; 0 where there are credits.
    pub stopping: Vec<usize>,
    /// By input and by output, whether the port has ready and valid.
    pub have_ready: [Vec<bool>; 2],
}

impl PortBuffers {
    fn of(Analysis { spec, topology, links, .. }: &Analysis, router: usize) -> Self {
        let shape = |port: &Port| port.link().map(|link| links.shapes[link]);
        let or_local = |port: &Port| shape(port).unwrap_or(links.local);
        let stopping = |link: Option<LinkShape>| {
            link.filter(|_| spec.link.flow_control == FlowControl::OnOff)
                .map_or(0, |it| it.stopping_flits(spec.router.pipeline))
        };
        let have_ready = |ports: &[Port]| ports.iter().map(|port| or_local(port).has_ready).collect();
        let Router { inputs, outputs } = &topology.routers[router];
        Self {
            have_ready: [have_ready(inputs), have_ready(outputs)],
            inputs: inputs.iter().map(|port| or_local(port).depth).collect(),
            outputs: outputs.iter().map(|port| or_local(port).credits()).collect(),
            stopping: inputs.iter().map(shape).map(stopping).collect(),
        }
    }
}

fn port_numbers(router: &Router) -> [Vec<usize>; 2] {
    [&router.inputs, &router.outputs].map(|ports| ports.iter().map(|port| port.number).collect())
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
    /// What the routing calls its inputs, and its outputs.
    pub numbers: [Vec<usize>; 2],
    /// By output, then input: whether any of the routers uses the crosspoint.
    pub turns: Vec<bool>,
    pub injection: Circuit,
    pub hop: Circuit,
    pub pins: Vec<Pin>,
    /// Those of them that tell the router its routes.
    pub route_pins: Vec<Pin>,
    /// The pins that are tied within the tile, and so are no ports.
    pub built_in: Vec<Pin>,
    pub known_bits: Vec<KnownBit>,
    pub tree: Option<TreeRole>,
    /// Kinds that differ only in `tree` share their name and their router. This tells their tiles apart.
    pub tree_suffix: String,
}

impl TileKind {
    pub(super) fn group(analysis: &Analysis) -> Vec<Self> {
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (id, router) in analysis.topology.routers.iter().enumerate() {
            let (inputs, outputs) = (router.inputs.len(), router.outputs.len());
            if inputs > 0 && outputs > 0 {
                let links = router.links_in().count() + router.links_out().count();
                let counts = (inputs + outputs, links, inputs, router.senders().count());
                // A pruned router has no turn that only some other router takes.
                let turns = analysis.spec.talks.as_ref().map(|_| Self::turns_of(analysis, &[id]));
                groups
                    .entry((
                        counts,
                        PortBuffers::of(analysis, id),
                        port_numbers(router),
                        turns,
                        analysis.scheme.has_spare(id),
                    ))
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
        if analysis.tree.is_some() { kinds.iter().flat_map(|kind| kind.split(analysis)).collect() } else { kinds }
    }

    /// A kind for each place that these routers have in the collective tree, the commonest first.
    fn split(&self, analysis: &Analysis) -> Vec<Self> {
        let mut roles: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        self.routers.iter().for_each(|&router| roles.entry(TreeRole::of(analysis, router)).or_default().push(router));
        let mut groups: Vec<_> = roles.into_values().collect();
        groups.sort_by_key(|routers| std::cmp::Reverse(routers.len()));
        let part = |(index, routers): (usize, Vec<usize>)| {
            // The router is built for the whole kind, and the tree for the first router.
            let all = routers[..1].iter().chain(self.routers.iter().filter(|&&router| router != routers[0])).copied();
            let built = Self::new(analysis, all.collect());
            let (name, known_bits) = (self.name.clone(), self.known_bits.clone());
            Self { name, known_bits, tree_suffix: format!("_t{index}"), routers, ..built }
        };
        groups.into_iter().enumerate().map(part).collect()
    }

    pub(super) fn new(analysis: &Analysis, routers: Vec<usize>) -> Self {
        let Analysis { topology, program, .. } = analysis;
        let first = &topology.routers[routers[0]];
        let (inputs, outputs) = (first.inputs.len(), first.outputs.len());
        let (senders, receivers) = (first.senders().count(), first.receivers().count());
        let numbers = port_numbers(first);
        let (injection, hop) =
            (program.injection_circuit(&routers, []), program.pruned_hop_circuit(&routers, &numbers[1]));
        let id_width = index_width(topology.endpoint_ids) as usize;
        let weights: Arc<[usize]> = analysis.spec.router.weights[..].into();
        let checks_reach = analysis.spec.channel.is_none();
        let pairs = analysis.spec.only_pairs().filter(|_| checks_reach && senders > 0).cloned().map(Arc::new);
        let of_sender = |sender| {
            let reach = pairs.clone().map(|pairs| Pin::SenderReach(sender, id_width, pairs));
            let seed =
                (!program.random_widths.is_empty()).then_some(Pin::SenderSeed(sender, analysis.spec.routing.seed));
            let weight =
                (!weights.is_empty() && analysis.widths.age > 0).then(|| Pin::SenderWeight(sender, weights.clone()));
            Pin::of(&injection)
                .into_iter()
                .chain([Pin::SenderId(sender, id_width)])
                .chain(seed)
                .chain(weight)
                .chain(reach)
        };
        let tree = TreeRole::of(analysis, routers[0]);
        let branches = tree.as_ref().map_or(0, |role| senders + role.children.len());
        let groups = analysis.tree.clone().filter(|_| branches > 0).map(|tree| Pin::Groups(branches, tree));
        let size = if inputs == outputs { format!("{inputs}port") } else { format!("{inputs}in{outputs}out") };
        let mut kind = Self {
            name: analysis.spec.channel.map_or(size.clone(), |channel| format!("{channel}_{size}")),
            numbers,
            senders,
            receivers,
            links_in: inputs - senders,
            links_out: outputs - receivers,
            buffers: PortBuffers::of(analysis, routers[0]),
            turns: Self::turns_of(analysis, &routers),
            pins: (0..senders).flat_map(of_sender).chain(groups).collect(),
            route_pins: Pin::of(&hop),
            built_in: Vec::new(),
            known_bits: Vec::new(),
            tree,
            tree_suffix: String::new(),
            injection,
            hop,
            routers,
        };
        crate::router::kind_for(&analysis.spec).adapt(analysis, &mut kind);
        Self { pins: Pin::distinct(kind.route_pins.iter().chain(&kind.pins).cloned()), ..kind }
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

    /// A pin with these bits set at each router.
    pub fn given(&self, name: &'static str, width: usize, ones: impl Fn(usize) -> Vec<usize>) -> Pin {
        Pin::Given(name, width, Arc::new(self.routers.iter().map(|&router| (router, ones(router))).collect()))
    }

    pub fn inputs(&self) -> usize {
        self.senders + self.links_in
    }

    pub fn outputs(&self) -> usize {
        self.receivers + self.links_out
    }
}
