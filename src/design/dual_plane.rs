//! The ports and timing of a fabric with two planes.

use super::{Design, Signal};
use crate::analysis::{Analysis, LinkShape};
use crate::config::Pipeline;

pub const PLANES: usize = 2;
/// A register on the way in, and one on the way out.
pub const ADAPTER_CYCLES: f64 = 2.0;
const USUAL_PATIENCE: usize = 512;
/// All endpoints may probe one at once, and all may be acknowledging to one.
const PATIENCE_PER_ENDPOINT: usize = 16;

impl Design {
    /// One endpoint's ports on the dual-plane top module, with the names that they have there.
    pub fn dual_plane_endpoint_signals(&self) -> Vec<Signal> {
        let named = |side, signal: Signal| Signal { name: format!("{side}_axis_{}", signal.name), ..signal };
        let received = self.receiver_signals().into_iter().chain([Signal::output("terror", 1)]);
        (self.sender_signals().into_iter().map(|signal| named('s', signal)))
            .chain(received.map(|signal| named('m', signal)))
            .chain([Signal::output("bad_dest", 1)])
            .collect()
    }

    /// What an endpoint learns of its packets on one plane.
    pub fn settlement_signals(&self) -> Vec<Signal> {
        vec![
            Signal::output("acknowledged", 1),
            Signal::output("lost", 1),
            Signal::output("settled_dest", self.widths.id),
        ]
    }

    /// The dual-plane top module's ports after the clock and the reset.
    pub fn dual_plane_signals(&self) -> Vec<Signal> {
        let ids = self.analysis.topology.endpoint_ids;
        let times = |count| move |signal: Signal| Signal { width: signal.width * count, ..signal };
        (self.dual_plane_endpoint_signals().into_iter().map(times(ids)))
            .chain(self.settlement_signals().into_iter().map(times(PLANES * ids)))
            .chain([Signal::input("plane_enable", PLANES)])
            .chain(["plane_failed", "plane_drained"].map(|name| Signal::output(name, PLANES)))
            .collect()
    }

    /// Cycles that a probe may go unanswered before its plane is hushed: the patience, beyond any round trip in an empty plane.
    pub fn probe_timeout(&self) -> usize {
        let (spec, topology) = (&self.analysis.spec, &self.analysis.topology);
        let usual = USUAL_PATIENCE + PATIENCE_PER_ENDPOINT * topology.endpoints.len();
        let slowest_link = self.analysis.links.all().map(|shape| shape.delay()).max().unwrap_or(0);
        let hops = topology.routers.len();
        let round_trip = 2 * (self.head_latency(hops as f64) as usize + hops * slowest_link);
        spec.dual_plane.as_ref().and_then(|planes| planes.patience_cycles).unwrap_or(usual) + round_trip
    }

    /// Cycles that a flow may go unacknowledged before it is probed. Probes and replies go before packets, so even
    /// those of all endpoints together must leave half of the slowest link free.
    pub fn probe_interval(&self) -> usize {
        let Analysis { spec, topology, links, .. } = &self.analysis;
        let pipeline = spec.router.pipeline;
        // A packet of one flit spends a further cycle of the classic pipeline on getting its VC.
        let pace = |shape: &LinkShape| {
            let by_credits = shape.round_trip(pipeline).div_ceil(shape.window);
            by_credits.max(shape.cycles_per_flit).max(1 + usize::from(pipeline == Pipeline::Classic))
        };
        let slowest = links.all().map(pace).max().unwrap_or(1);
        (self.probe_timeout() / 8).max(4 * topology.endpoints.len() * slowest)
    }

    /// Cycles without an arrival after which a hushed plane holds no probe or reply. Whatever delays one is another
    /// that moves on, a credit on its way, or the one flit of a packet that a narrow link has begun. This allows
    /// for all of that at every router, twice over, and for the ways in and out.
    pub fn proof_of_silence(&self) -> usize {
        let Analysis { spec, topology, links, .. } = &self.analysis;
        let hop = links.all().map(|shape| shape.round_trip(spec.router.pipeline) + shape.cycles_per_flit).max();
        2 * (topology.routers.len() + 1) * hop.unwrap_or(0)
    }
}
