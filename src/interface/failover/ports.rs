//! The ports and timing of a fabric with two planes.

use super::{NETWORKS, PLANES, Planes};
use crate::addition::monitor::OWN_RESET;
use crate::analysis::{Analysis, LinkShape};
use crate::config::Pipeline;
use crate::design::Signal;
use crate::emit::verilog::masks;
use crate::topology::Endpoint;

const USUAL_PATIENCE: usize = 512;
/// All endpoints may probe one at once, and all may be acknowledging to one.
const PATIENCE_PER_ENDPOINT: usize = 16;

impl Planes<'_> {
    /// The virtual networks that the endpoints see.
    pub fn user_networks(&self) -> usize {
        self.networks() / NETWORKS
    }

    pub fn user_lanes(&self) -> usize {
        self.lanes() / NETWORKS
    }

    /// Each adapter's lane in the top module, and its endpoint.
    pub fn adapters(&self) -> Vec<(usize, &Endpoint)> {
        let topology = &self.design.analysis.topology;
        (0..self.user_lanes())
            .filter_map(|lane| Some((lane, topology.endpoint(lane % topology.endpoint_ids)?)))
            .collect()
    }

    /// For each of an adapter's four inner lanes, the plane, and the lane there.
    pub fn plane_lanes(&self, lane: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let notes = self.user_lanes() + lane;
        (0..PLANES).flat_map(move |plane| [(plane, lane), (plane, notes)])
    }

    /// A bit for each endpoint id of so many virtual networks, set where the endpoint is built.
    pub fn present(&self, networks: usize) -> String {
        let topology = &self.analysis.topology;
        let flags =
            Vec::from_iter((0..topology.endpoint_ids).map(|id| topology.endpoint(id).is_some())).repeat(networks);
        if flags.contains(&false) { masks(&flags, 1) } else { format!("{{{}{{1'b1}}}}", flags.len()) }
    }

    /// A plane's port that belongs to no lane, as the top module has it. A monitor's reset is the top module's own.
    pub fn side_port(plane: usize, signal: &Signal) -> Option<Signal> {
        (!signal.name.starts_with(OWN_RESET)).then(|| signal.of_part(&format!("plane{plane}")))
    }

    pub fn side_ports(&self) -> Vec<Signal> {
        let of_plane =
            |plane| self.side_signals().into_iter().filter_map(move |signal| Self::side_port(plane, &signal));
        (0..PLANES).flat_map(of_plane).collect()
    }

    /// One endpoint's ports on the dual-plane top module, with the names that they have there.
    pub fn endpoint_signals(&self) -> Vec<Signal> {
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
    pub fn outer_signals(&self) -> Vec<Signal> {
        let ids = self.user_lanes();
        let times = |count| move |signal: Signal| Signal { width: signal.width * count, ..signal };
        (self.endpoint_signals().into_iter().map(times(ids)))
            .chain(self.settlement_signals().into_iter().map(times(PLANES * ids)))
            .chain([Signal::input("plane_enable", PLANES)])
            .chain(["plane_failed", "plane_drained"].map(|name| Signal::output(name, PLANES)))
            .chain(self.side_ports())
            .collect()
    }

    /// Cycles that a probe may go unanswered before its plane is hushed: the patience, beyond any round trip in an empty plane.
    pub fn probe_timeout(&self) -> usize {
        let topology = &self.analysis.topology;
        let usual = USUAL_PATIENCE + PATIENCE_PER_ENDPOINT * self.adapters().len();
        let slowest_link = self.analysis.links.all().map(|shape| shape.delay()).max().unwrap_or(0);
        let hops = topology.routers.len();
        let round_trip = 2 * (self.head_latency(hops as f64) as usize + hops * slowest_link);
        self.keys.patience_cycles.unwrap_or(usual) + round_trip
    }

    /// Cycles that a flow may go unacknowledged before it is probed. Probes and replies go before packets, so even
    /// those of all endpoints together must leave half of the slowest link free.
    pub fn probe_interval(&self) -> usize {
        let Analysis { spec, links, .. } = &*self.analysis;
        let pipeline = spec.router.pipeline;
        // A packet of one flit spends a further cycle of the classic pipeline on getting its VC.
        let pace = |shape: &LinkShape| {
            let by_credits = shape.round_trip(pipeline).div_ceil(shape.window);
            by_credits.max(shape.cycles_per_flit).max(1 + usize::from(pipeline == Pipeline::Classic))
        };
        let slowest = links.all().map(pace).max().unwrap_or(1);
        (self.probe_timeout() / 8).max(4 * self.adapters().len() * slowest)
    }

    /// Cycles without an arrival after which a hushed plane holds no probe or reply. Whatever delays one is another
    /// that moves on, a credit on its way, or the one flit of a packet that a narrow link has begun. This allows
    /// for all of that at every router, twice over, and for the ways in and out.
    pub fn proof_of_silence(&self) -> usize {
        let Analysis { spec, topology, links, .. } = &*self.analysis;
        let hop = links.all().map(|shape| shape.round_trip(spec.router.pipeline) + shape.cycles_per_flit).max();
        2 * (topology.routers.len() + 1) * hop.unwrap_or(0)
    }
}
