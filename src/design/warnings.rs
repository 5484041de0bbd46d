//! What a user should know before relying on a network.

use super::Design;
use crate::analysis::LinkShape;

impl Design {
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.analysis.spec.topology.custom.warnings.clone();
        warnings.extend_from_slice(&self.analysis.program.warnings);
        warnings.extend(self.deadlock_warning());
        warnings.extend(self.shallow_buffer_warning());
        warnings.extend(crate::router::kind(self).warnings(self));
        warnings.extend(self.weight_warnings());
        warnings.extend(self.parallel_link_warning());
        warnings
    }

    fn deadlock_warning(&self) -> Option<String> {
        (!self.analysis.proof.holds())
            .then(|| "this design can deadlock, and was built only because of --allow-deadlock".to_owned())
    }

    /// Of the hops whose buffer does not cover their round trip, the one that needs most: that depth, and the trip.
    pub(super) fn shallowest_hop(&self) -> Option<(usize, LinkShape, usize)> {
        let hops = self.hops().into_iter();
        let needs = hops.map(|(shape, trip)| (trip.div_ceil(shape.cycles_per_flit), shape, trip));
        needs.filter(|(need, shape, _)| shape.window < *need).max()
    }

    fn shallow_buffer_warning(&self) -> Option<String> {
        let (need, shape, round_trip) = self.shallowest_hop()?;
        let (depth, pipeline) = (shape.window, self.pipeline());
        let is_usual = shape.is_plain() && self.analysis.spec.router.buffer_depth == Some(shape.depth);
        Some(match is_usual {
            _ if shape.has_ready => {
                "a FIFO of one flit takes a flit in every other cycle; `router.buffer_depth = 2` runs at full rate"
                    .into()
            }
            true => format!(
                "a buffer of {depth} does not cover the {pipeline} pipeline's credit round trip of {round_trip} cycles, \
                 so a lone stream runs below one flit a cycle; `router.buffer_depth = {need}` would"
            ),
            false => format!(
                "a buffer of {depth} does not cover its link's credit round trip of {round_trip} cycles, \
                 so a lone stream runs below the link's rate; `buffer_depth = \"auto\"` would"
            ),
        })
    }
}
