//! Warnings where a design cannot share out its links as its config asks.

use std::collections::HashMap;

use super::Design;
use crate::config::Pipeline;
use crate::topology::PortId;

impl Design {
    /// Weights decide only between packets that ask for the same thing in the same cycle.
    pub(super) fn weight_warnings(&self) -> Vec<String> {
        let (spec, program) = (&self.analysis.spec, &self.analysis.program);
        let senders_have_own_vcs = !spec.router.weights.is_empty() && program.vcs > 1;
        let mut warnings = Vec::new();
        let is_shallow = self.shallowest_hop().is_some();
        for (key, is_at_risk) in
            [("router.weights", senders_have_own_vcs), ("stream.weights", !spec.stream.weights.is_empty())]
        {
            warnings.extend((is_at_risk && is_shallow).then(|| {
                format!(
                    "`{key}` cannot hold: a VC that waits for credits leaves its share of the link to the others; \
                     set `router.buffer_depth = \"auto\"`"
                )
            }));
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
