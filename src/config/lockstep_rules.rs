//! The kinds of router that count on each link taking exactly one cycle: what they imply, and the keys that they refuse.

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::flows::{self, Flows};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::{NetworkSpec, RouterSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lockstep {
    Deflection,
    Circuit,
    Tdm,
    Recovery(Recovery),
}

impl Lockstep {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deflection => "a deflection router",
            Self::Circuit => "a circuit router",
            Self::Tdm => "a TDM router",
            Self::Recovery(_) => "a router with recovery",
        }
    }

    /// The key that chooses it.
    pub fn key(self) -> &'static str {
        if let Self::Recovery(_) = self { ROUTING_RECOVERY.path } else { ROUTER_KIND.path }
    }

    /// Whether a flit, once it is in the network, never stays in a router.
    pub fn never_waits(self) -> bool {
        matches!(self, Self::Deflection | Self::Tdm)
    }
}

impl NetworkSpec {
    pub fn lockstep(&self) -> Option<Lockstep> {
        match self.router.kind {
            RouterKindName::Deflection => Some(Lockstep::Deflection),
            RouterKindName::Circuit => Some(Lockstep::Circuit),
            RouterKindName::Tdm => Some(Lockstep::Tdm),
            RouterKindName::Vc | RouterKindName::Elastic => self.routing.recovery.map(|it| Lockstep::Recovery(it.0)),
        }
    }
}

/// A key, whether its value asks for something, and why the kind cannot obey.
type Refused = (&'static Key, bool, &'static str);

pub fn settle(settings: &Settings, spec: &mut NetworkSpec, flows: &mut Flows, problems: &mut Vec<Problem>) {
    let Some(kind) = spec.lockstep() else { return };
    let own = match kind {
        Lockstep::Deflection => of_deflection(spec),
        Lockstep::Circuit => of_circuits(spec),
        Lockstep::Tdm => of_slots(spec, flows),
        Lockstep::Recovery(scheme) => of_recovery(spec, scheme, flows),
    };
    for (key, _, why) in of_all(spec, kind).into_iter().chain(own).filter(|it| it.1 && settings.has(it.0)) {
        let message = format!("this `{key}` cannot be obeyed: {} {why}", kind.name());
        problems.push(Problem::new(key.path, Code::Conflict, message, "remove the key"));
    }
    if !spec.link.overrides.is_empty() {
        let message = format!("no link can be overridden: {} {PLAIN_LINKS}", kind.name());
        problems.push(Problem::new("link.override", Code::Conflict, message, "remove the table").in_table(0));
    }

    let buffer_depth = spec.router.buffer_depth.filter(|_| settings.has(ROUTER_BUFFER_DEPTH));
    spec.router = RouterSpec { vcs: Some(1), if_no_vcs: None, buffer_depth, ..spec.router.clone() };
    if kind.never_waits() {
        spec.stream.max_packet_flits = Some(1);
    }
    match kind {
        Lockstep::Deflection => {
            problems.extend(unfit_shape(spec));
            spec.routing.ordered = false;
        }
        Lockstep::Circuit => {}
        Lockstep::Tdm => {
            flows.only = !flows.list.is_empty();
            spec.routing.implementation = Implementation::Table;
            spec.routing.algorithm.get_or_insert(Algorithm::ShortestPath);
        }
        Lockstep::Recovery(_) => spec.router.switching = Switching::CutThrough,
    }
}

const PLAIN_LINKS: &str = "counts on plain links of one cycle";

fn of_all(NetworkSpec { router, routing, link, stream, .. }: &NetworkSpec, kind: Lockstep) -> Vec<Refused> {
    let (no_vcs, recovers) = ("has no VCs", matches!(kind, Lockstep::Recovery(_)));
    let arbitrates = if kind.never_waits() { "has no arbiters" } else { "has round-robin arbiters" };
    vec![
        (ROUTER_VCS, router.vcs != Some(1), no_vcs),
        (ROUTER_BUFFERS, router.buffers != Buffers::Private, no_vcs),
        (ROUTER_INPUT_SPEEDUP, router.input_speedup > 1, no_vcs),
        (ROUTING_DATELINE_VCS, true, no_vcs),
        (ROUTING_DEADLOCK_AVOIDANCE, true, "has neither VCs for a dateline nor a bubble in each ring"),
        (ROUTER_ALLOCATOR, true, "needs no allocator"),
        (ROUTER_ARBITER, kind.never_waits() || router.arbiter != Arbiter::RoundRobin, arbitrates),
        (ROUTER_CROSSBAR, router.crossbar != Crossbar::Mux, "has a multiplexer for each output"),
        (ROUTER_PIPELINE, !recovers || router.pipeline != Pipeline::TwoCycle, "has a pipeline of its own"),
        (ROUTER_SWITCHING, !recovers || router.switching != Switching::CutThrough, "has a switching of its own"),
        (
            ROUTER_STORAGE,
            router.storage.is_clocked() && kind != Lockstep::Deflection,
            "reads its queues in the cycle in which a flit leaves",
        ),
        (LINK_FLOW_CONTROL, !recovers || link.flow_control != FlowControl::Credit, "has a flow control of its own"),
        (LINK_STAGES, link.stages > 0, PLAIN_LINKS),
        (LINK_PHIT_WIDTH, true, PLAIN_LINKS),
        (CHIPLETS_DIES, true, PLAIN_LINKS),
        (
            STREAM_MAX_PACKET_FLITS,
            kind.never_waits() && stream.max_packet_flits != Some(1),
            "sends each beat by itself",
        ),
        (ROUTING_RECOVERY, routing.recovery.is_some() && !recovers, "has no buffers in which packets could deadlock"),
    ]
}

fn of_deflection(NetworkSpec { topology, router, routing, .. }: &NetworkSpec) -> Vec<Refused> {
    let (no_buffers, whole) = ("has no buffers", "sends a flit that loses round its ring, which must be whole");
    let is_in_order = routing.algorithm.is_some_and(Algorithm::is_lowest_axis_first);
    vec![
        (ROUTER_BUFFER_DEPTH, true, no_buffers),
        (ROUTER_STORAGE, router.storage != Storage::Auto, no_buffers),
        (ROUTING_ALGORITHM, !is_in_order, "goes along the row, and then along the column"),
        (ROUTING_IMPLEMENTATION, routing.implementation != Implementation::Logic, "compares coordinates"),
        (ROUTING_ORDERED, routing.ordered, "lets a flit pass one that it has deflected"),
        (TOPOLOGY_CONCENTRATION, topology.concentration > 1, "has one endpoint"),
        (TOPOLOGY_ENDPOINTS, true, "has one endpoint"),
        (TOPOLOGY_EXPRESS, true, "has one link along each axis"),
        (FAULTS_LINKS, !topology.faults.links.is_empty(), whole),
        (FAULTS_ROUTERS, !topology.faults.routers.is_empty(), whole),
    ]
}

fn unfit_shape(NetworkSpec { topology, .. }: &NetworkSpec) -> Option<Problem> {
    let axes = topology.size.iter().filter(|&&size| size > 1).count();
    let (key, message, fix) = if !topology.one_way {
        let fix = "write kind = \"torus\" or \"ring\", and one_way = true, under [topology]";
        (ROUTER_KIND.path, "deflection is for one-way rings and tori", fix)
    } else if !(1..=2).contains(&axes) {
        (TOPOLOGY_SIZE.path, "deflection is for one or two dimensions, of 2 routers or more", "write size = [4, 4]")
    } else {
        return None;
    };
    Some(Problem::new(key, Code::Conflict, message, fix))
}

fn of_circuits(NetworkSpec { routing, .. }: &NetworkSpec) -> Vec<Refused> {
    let needs_vcs = routing.algorithm.is_some_and(|it| it.is_random() || it == Algorithm::Adaptive);
    vec![
        (ROUTER_BUFFER_DEPTH, true, "has no buffers, and its receivers' queues follow from the longest path"),
        (ROUTING_ALGORITHM, needs_vcs, "has no VCs, which this routing needs"),
    ]
}

fn of_slots(NetworkSpec { router, routing, .. }: &NetworkSpec, flows: &Flows) -> Vec<Refused> {
    let is_odd = router.buffer_depth.is_some_and(|depth| !depth.is_power_of_two());
    vec![
        (ROUTER_BUFFER_DEPTH, is_odd, "has a power of two of beats in each queue"),
        (ROUTING_ALGORITHM, routing.algorithm.is_some_and(|it| !it.has_one_path()), "gives each pair one path"),
        (
            ROUTING_IMPLEMENTATION,
            routing.implementation != Implementation::Table,
            "has its routes in its table of slots",
        ),
        (flows::ONLY, !flows.only && !flows.list.is_empty(), "has slots for the flows alone, if there are any"),
    ]
}

fn of_recovery(NetworkSpec { router, routing, .. }: &NetworkSpec, scheme: Recovery, flows: &Flows) -> Vec<Refused> {
    vec![
        (ROUTER_KIND, router.is_elastic(), "holds whole packets, which an elastic router does not"),
        (ROUTING_ALGORITHM, routing.algorithm != Some(Algorithm::Adaptive), "takes any shortest path"),
        (flows::ONLY, flows.only && scheme == Recovery::Drain, "drains packets along every link"),
    ]
}
