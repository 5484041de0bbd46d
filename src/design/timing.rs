//! Latencies that follow from the pipeline.

use super::Design;
use crate::config::Pipeline;

/// The injector's register and the ejector's buffer.
const ADAPTER_CYCLES: f64 = 2.0;
const CLASSIC_ROUND_TRIP: usize = 7;

impl Design {
    /// Cycles from spending a credit until it can be spent again, on the slowest hop.
    pub fn credit_round_trip(&self) -> usize {
        match self.analysis.spec.router.pipeline {
            Pipeline::SingleCycle => 3,
            Pipeline::TwoCycle => 4,
            Pipeline::Classic if self.analysis.topology.links.is_empty() => 5,
            Pipeline::Classic => CLASSIC_ROUND_TRIP,
        }
    }

    /// Cycles from a packet's creation until its first beat is taken, in an empty network.
    pub fn head_latency(&self, hops: f64) -> f64 {
        self.analysis.spec.router.pipeline.cycles_per_hop() as f64 * (hops + 1.0) + ADAPTER_CYCLES
    }

    /// Cycles from a lone packet's first beat to its last. Shallow buffers make it wait for credits.
    pub fn serialisation_cycles(&self, flits: usize) -> usize {
        let depth = self.analysis.spec.router.buffer_depth;
        // Only a head spends a cycle of the classic round trip on getting a VC.
        let round_trip = self.credit_round_trip().min(CLASSIC_ROUND_TRIP - 1);
        flits - 1 + (flits - 1) / depth * round_trip.saturating_sub(depth)
    }

    /// Cycles without a beat at any stream port after which a fabric that holds flits has hung.
    /// Even a path through every router, twice, takes less.
    pub fn longest_silence(&self) -> usize {
        1000 + 4 * self.analysis.topology.routers.len() * self.analysis.spec.router.pipeline.cycles_per_hop()
    }

    /// Clock edges after a tile's last flit has left until its registers are still.
    pub fn settling_edges(&self) -> usize {
        1 + usize::from(self.analysis.proof.adaptive)
    }

    /// What a user should know before relying on the design.
    pub fn warnings(&self) -> Vec<String> {
        let router = &self.analysis.spec.router;
        let (depth, round_trip) = (router.buffer_depth, self.credit_round_trip());
        let mut warnings = self.analysis.spec.topology.custom.warnings.clone();
        if !self.analysis.proof.holds() {
            warnings.push("this design can deadlock, and was built only because of --allow-deadlock".to_owned());
        }
        if depth < round_trip {
            warnings.push(format!(
                "a buffer of {depth} does not cover the {} pipeline's credit round trip of {round_trip} cycles, \
                 so a lone stream runs below one flit a cycle; `router.buffer_depth = {round_trip}` would",
                router.pipeline
            ));
        }
        warnings
    }
}
