//! Finds the keys that have no effect, by leaving each out and comparing what would be built.
//! No proof is repeated, and the routes are built again only if all else is the same.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Plan;
use crate::analysis::{Analysis, sized_links};
use crate::config::{Algorithm, Chiplets, Config, FlowControl, LinkSpec, NetworkSpec, RoutingSpec, WrittenKey};
use crate::routing::{self, Circuit, Op, RouteProgram};
use crate::topology::{Topology, floorplan};

/// These are always obeyed. If leaving one out changes nothing, it names what nocgen would have chosen.
const ALWAYS_OBEYED: [&str; 5] =
    ["router.kind", "router.vcs", "router.buffer_depth", "link.override.between", "routing.file"];

/// A larger graph is not searched a second time to learn which routes nocgen would have picked.
const MOST_ROUTERS_TO_SEARCH: usize = 512;
/// Where the likely cause is not plain from the key's name.
const HINTS: &[(&str, &str)] = &[
    ("link.stages", "it is for the links within a die that no override sets"),
    ("link.phit_width", "it is for the links within a die that no override sets, and whose flit is wider"),
    ("link.override.phit_width", "a whole flit fits the wires, or the links have this width anyway"),
    ("link.check", "it is for links with `flow_control = \"ack-nack\"`"),
    ("link.data_width", "each plane has a width of its own"),
    ("stream.waits", "these dual planes have one virtual network, whose sinks must not wait on it"),
];

/// `analysis` is of any of the config's networks. All have the same graph and routes.
pub fn idle_key_warnings(config: &Config, analysis: &Analysis) -> Vec<String> {
    let omissions = config.omissions();
    let planned = |key| omissions.without(key).and_then(|config| Some((Plan::new(&config.spec).ok()?, config)));
    let Some((whole, written)) = planned(None) else { return Vec::new() };
    let is_idle = |key: &WrittenKey| match omissions.without(Some(key)) {
        Some(other) if !same(&written.spec, &other.spec) => match Plan::new(&other.spec) {
            // The key names what nocgen would have chosen, unless the plan overrules it.
            Ok(plan) if same(&whole, &plan) => whole.interface.overrules(key.path),
            Ok(plan) => {
                same(&(&whole.interface, &whole.clocks), &(&plan.interface, &plan.clocks))
                    && same(&(&whole.flows, &whole.names), &(&plan.flows, &plan.names))
                    && analysis.builds_alike(&whole, &plan, &other)
            }
            Err(_) => false,
        },
        _ => false,
    };
    let warning = |key: WrittenKey| {
        let hint = HINTS.iter().find(|hint| hint.0 == key.path);
        format!("{key} has no effect: {}", hint.map_or("the design is the same without it", |hint| hint.1))
    };
    let keys = omissions.written_keys().into_iter().filter(|key| !ALWAYS_OBEYED.contains(&key.path));
    keys.filter(is_idle).map(warning).collect()
}

impl Analysis {
    fn builds_alike(&self, whole: &Plan, other: &Plan, config: &Config) -> bool {
        let settled = |plan: &Plan| Vec::from_iter(plan.networks.iter().map(|it| it.clone().settled(&self.program)));
        let (ours, theirs) = (&settled(whole), &settled(other));
        if ours.len() != theirs.len() || !ours.iter().zip(theirs).all(|(a, b)| same(a, &levelled(b, a))) {
            return false;
        }
        let (whole, other) = (&ours[0], &theirs[0]);
        // This analysis has only what is left of the graph.
        let unpruned = whole.is_bespoke.then(|| Topology::build(&whole.topology).ok()).flatten();
        let own = unpruned.as_ref().unwrap_or(&self.topology);
        let has_same_shape = same(&whole.topology, &other.topology);
        let rebuilt = (!has_same_shape).then(|| Topology::build(&other.topology));
        let topology = match &rebuilt {
            Some(Ok(topology)) if wired_alike(topology, own) => topology,
            Some(_) => return false,
            None => own,
        };
        let links = |spec: &NetworkSpec| {
            let (_, mut plan) = sized_links(spec, topology, &self.program).ok()?;
            if whole.is_bespoke {
                plan.shapes = self.topology.links.iter().map(|link| plan.shapes[link.number]).collect();
            }
            Some((plan.shapes, plan.local, plan.dies))
        };
        if !ours.iter().map(links).eq(theirs.iter().map(links)) {
            return false;
        } else if has_same_shape && same(&whole.routing, &other.routing) {
            return true;
        }
        // These are known to count without building any table. A lone VC keeps packets in order unasked.
        let form = |routing: &RoutingSpec| (routing.implementation, routing.ordered && self.program.vcs > 1);
        if form(&whole.routing) != form(&other.routing) {
            return false;
        }
        let is_named = has_same_shape && whole.routing.algorithm != other.routing.algorithm;
        if is_named && other.routing.algorithm.is_none() && topology.routers.len() > MOST_ROUTERS_TO_SEARCH {
            return false;
        }
        routing::program(config, other, topology).is_ok_and(|program| {
            let pair = (self.program.algorithm, program.algorithm);
            let names_the_default =
                is_named && (pair.0 == pair.1 || pair == (Algorithm::Xy, Algorithm::DimensionOrder));
            !names_the_default && self.routes_alike(&program)
        })
    }

    fn routes_alike(&self, other: &RouteProgram) -> bool {
        let (routers, outputs): (Vec<_>, _) = (self.topology.live_routers().collect(), self.topology.most_outputs());
        let outline = |it: &RouteProgram| (it.vcs, it.shared_vcs, it.ejection_vcs);
        let logic = |it: &RouteProgram| {
            [it.injection_circuit(&routers, []), it.hop_circuit(&routers, outputs)].map(|circuit| hashes(&circuit))
        };
        outline(&self.program) == outline(other) && logic(&self.program) == logic(other)
    }
}

/// For each output, a hash of the gates that it depends on.
fn hashes(circuit: &Circuit) -> Vec<u64> {
    let mut of_gates: Vec<u64> = Vec::new();
    for (op, width) in circuit.gates.iter().map(|gate| (&gate.op, gate.width)) {
        let mut hasher = DefaultHasher::new();
        (std::mem::discriminant(op), width).hash(&mut hasher);
        op.operands().into_iter().for_each(|operand| of_gates[operand].hash(&mut hasher));
        match *op {
            Op::Constant(_) | Op::Input(_) => op.hash(&mut hasher),
            Op::Strap(strap) => circuit.straps[strap].values.hash(&mut hasher),
            Op::Lookup(table, _) => circuit.tables[table].rows.hash(&mut hasher),
            Op::Binary(operator, ..) => operator.hash(&mut hasher),
            Op::Slice(_, low) => low.hash(&mut hasher),
            Op::Not(_) | Op::Select(..) => {}
        }
        of_gates.push(hasher.finish());
    }
    circuit.outputs.iter().map(|&gate| of_gates[gate]).collect()
}

/// By their text, so that a field that is added to a spec counts without further ado.
fn same<T: Debug>(a: &T, b: &T) -> bool {
    format!("{a:?}") == format!("{b:?}")
}

/// `spec` with all that acts by way of the graph, the routes or the links' shapes taken from `model`.
/// What is left reaches the RTL directly.
fn levelled(spec: &NetworkSpec, model: &NetworkSpec) -> NetworkSpec {
    let RoutingSpec { seed, uses_bubbles, recovery, .. } = spec.routing.clone();
    let has_on_off = [spec, model].iter().any(|it| it.link.flow_control == FlowControl::OnOff);
    let flow_control = if has_on_off { spec } else { model }.link.flow_control;
    let own_clocks = spec.link.chiplets.as_ref().map(|chiplets| chiplets.own_clocks);
    let chiplets = model.link.chiplets.clone().zip(own_clocks).map(|(all, own_clocks)| Chiplets { own_clocks, ..all });
    NetworkSpec {
        topology: model.topology.clone(),
        routing: RoutingSpec { seed, uses_bubbles, recovery, ..model.routing.clone() },
        link: LinkSpec { flow_control, chiplets, ..model.link.clone() },
        ..spec.clone()
    }
}

fn wired_alike(a: &Topology, b: &Topology) -> bool {
    let counts = |it: &Topology| (it.routers.len(), it.links.len(), it.endpoint_ids);
    let is_folded_alike = || a.spec.folded == b.spec.folded || floorplan(a) == floorplan(b);
    counts(a) == counts(b) && is_folded_alike() && a.routers.iter().zip(&b.routers).all(|(a, b)| same(a, b))
}
