//! Warnings where a design cannot share out its links as its config asks.

use std::collections::HashMap;

use super::{Design, System};
use crate::analysis::LinkShape;
use crate::config::{NetworkSpec, Pipeline, Switching};
use crate::topology::PortId;

impl System {
    /// A sender's age grows by its weight in each cycle of its own die.
    pub(super) fn die_rate_warning(&self) -> Option<String> {
        let (design, clocks) = (self.network(), &self.plan.clocks);
        let speed = |die| clocks.speed(clocks.index(&design.clock_of_die(die)));
        let rates_differ = design.clocked_dies().any(|die| speed(die) != speed(0));
        (rates_differ && !design.analysis.spec.router.weights.is_empty()).then(|| {
            "`router.weights` cannot hold between senders on different dies: ages count each die's own cycles, so a \
             faster die's senders get more; raise the weights on the slower dies by the ratio of the rates"
                .to_owned()
        })
    }
}

impl Design {
    /// Weights decide only between packets that ask for the same thing in the same cycle.
    pub(super) fn weight_warnings(&self) -> Vec<String> {
        let (spec, program) = (&self.analysis.spec, &self.analysis.program);
        let senders_have_own_vcs = !spec.router.weights.is_empty() && program.vcs > 1;
        let mut warnings = Vec::new();
        let networks_have_weights = !spec.stream.weights.is_empty();
        let starved = self.why_a_vc_lacks_credits();
        for (key, is_at_risk) in [("router.weights", senders_have_own_vcs), ("stream.weights", networks_have_weights)] {
            warnings.extend(starved.iter().filter(|_| is_at_risk).map(|why| format!("`{key}` cannot hold: {why}")));
        }
        let has_queues = self.analysis.links.shapes.iter().any(LinkShape::queues);
        if networks_have_weights && program.shared_vcs != 0 && has_queues {
            warnings.push(
                "`stream.weights` cannot hold: a shared VC is given out only when empty, so one network does not keep a \
                 narrow link or a clock crossing busy; use a routing without adaptive or shared dateline VCs"
                    .to_owned(),
            );
        }
        if !spec.router.weights.is_empty() && self.turn_weights.as_ref().is_some_and(|it| !it.fit_every_receiver) {
            warnings.push(
                "`router.weights` cannot hold for every receiver: an elastic router has one weight for each turn, and on \
                 these routes the senders behind a turn differ by receiver; use `router.kind = \"vc\"`"
                    .to_owned(),
            );
        }
        let outputs_have_vcs = !self.analysis.topology.links.is_empty() || program.ejection_vcs > 1;
        if senders_have_own_vcs && outputs_have_vcs && spec.router.pipeline == Pipeline::Classic {
            warnings.push(
                "`router.weights` cannot hold: the classic pipeline gives each packet a VC ahead of its turn, and packets \
                 that have VCs share an output equally; use one VC, or a shorter pipeline"
                    .to_owned(),
            );
        }
        warnings
    }

    /// What keeps a lone VC from filling some hop, with the cure.
    fn why_a_vc_lacks_credits(&self) -> Option<String> {
        let NetworkSpec { router, routing, stream, .. } = &self.analysis.spec;
        let packet = stream.max_packet_flits.unwrap_or(1);
        let hops = self.hops();
        let in_flight = |&(shape, round_trip): &(LinkShape, usize)| round_trip.div_ceil(shape.cycles_per_flit);
        let (local, links) = hops.split_first()?;
        // A head waits for room for a whole packet on a link, and for its tail wherever it is stored.
        let for_room = if router.switching == Switching::Wormhole { 0 } else { packet - 1 };
        let for_tail = if router.switching == Switching::StoreAndForward { packet - 1 } else { 0 };
        let is_short = |hop: &(LinkShape, usize), extra: usize| hop.0.window < in_flight(hop) + extra;

        // A packet enters a ring only if it leaves a place free.
        let packets_in_flight = |flits: usize| flits.max((flits + for_room + for_tail).div_ceil(packet));
        let for_places = |hop: &(LinkShape, usize)| (packets_in_flight(in_flight(hop)) + 1) * packet;
        if routing.uses_bubbles && links.iter().any(|hop| hop.0.window < for_places(hop)) {
            let depth = links.iter().map(for_places).max()?;
            return Some(format!(
                "with bubbles every packet takes the room of the longest, so short ones cannot fill a link and leave \
                 their share to the others; that needs buffers of {depth} flits, or the dateline"
            ));
        }
        (is_short(local, for_tail) || links.iter().any(|hop| is_short(hop, for_room + for_tail))).then(|| {
            "a VC that waits for credits leaves its share of the link to the others; set `router.buffer_depth = \"auto\"`"
                .to_owned()
        })
    }

    /// A link beside another adds bandwidth only if some route takes it.
    pub(super) fn parallel_link_warning(&self) -> Option<String> {
        let (topology, dependencies) = (&self.analysis.topology, &self.analysis.proof.dependencies);
        let mut bundles = HashMap::<_, Vec<_>>::new();
        topology
            .links
            .iter()
            .for_each(|link| bundles.entry((link.from.router, link.to.router)).or_default().push(link.from));
        let is_used = |output: &&PortId| {
            let mut inputs = 0..topology.routers[output.router].inputs.len();
            inputs.any(|port| dependencies.has_turn(PortId { port, ..**output }, output.port))
        };
        let counted = bundles.iter().filter(|bundle| bundle.1.len() > 1);
        let counted = counted.map(|(&ends, outputs)| (ends, outputs.iter().filter(is_used).count(), outputs.len()));
        let ((from, to), used, all) = counted.filter(|&(_, used, all)| used < all).min()?;
        Some(format!(
            "routes take only {used} of the {all} links from router {from} to router {to}, \
             because a router sends all the packets for one endpoint by one link"
        ))
    }
}
