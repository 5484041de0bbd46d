//! Latencies that follow from the pipeline.

use super::Design;
use crate::config::Pipeline;

impl Design {
    /// Cycles from spending a credit until it can be spent again, on the slowest hop.
    pub fn credit_round_trip(&self) -> usize {
        match self.analysis.spec.router.pipeline {
            Pipeline::SingleCycle => 3,
            Pipeline::TwoCycle => 4,
            Pipeline::Classic if self.analysis.topology.links.is_empty() => 5,
            Pipeline::Classic => 7,
        }
    }

    /// What a user should know before relying on the design.
    pub fn warnings(&self) -> Vec<String> {
        let router = &self.analysis.spec.router;
        let (depth, round_trip) = (router.buffer_depth, self.credit_round_trip());
        let mut warnings = Vec::new();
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
