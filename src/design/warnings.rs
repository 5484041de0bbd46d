//! What a user should know before relying on a design.

use super::Design;
use crate::analysis::LinkShape;
use crate::config::Spec;

impl Design {
    /// What a user should know before relying on the design.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.analysis.spec.topology.custom.warnings.clone();
        warnings.extend_from_slice(&self.analysis.program.warnings);
        warnings.extend(self.deadlock_warning());
        warnings.extend(self.shallow_buffer_warning());
        warnings.extend(self.analysis.spec.axi.iter().flat_map(|axi| axi.warnings.clone()));
        warnings.extend(self.weight_warnings());
        warnings.extend(self.parallel_link_warning());
        warnings.extend(self.analysis.idle_key_warnings());
        warnings.extend(self.partial_byte_warning());
        warnings
    }

    fn deadlock_warning(&self) -> Option<String> {
        (!self.analysis.proof.holds())
            .then(|| "this design can deadlock, and was built only because of --allow-deadlock".to_owned())
    }

    /// Of the hops whose buffer does not cover their round trip, the one that needs most: that depth, and the trip.
    pub(super) fn shallowest_hop(&self) -> Option<(usize, LinkShape, usize)> {
        let hops = self.fabrics().iter().flat_map(Self::hops);
        let needs = hops.map(|(shape, trip)| (trip.div_ceil(shape.cycles_per_flit), shape, trip));
        needs.filter(|(need, shape, _)| shape.window < *need).max()
    }

    fn shallow_buffer_warning(&self) -> Option<String> {
        let (need, shape, round_trip) = self.shallowest_hop()?;
        let (depth, pipeline) = (shape.window, self.pipeline());
        let is_usual = shape.is_plain() && self.analysis.spec.router.buffer_depth == Some(shape.depth);
        Some(match is_usual {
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

    fn partial_byte_warning(&self) -> Option<String> {
        let at_ports = |fabric: &Self| {
            let Spec { stream, stream_endpoints: converted, axi, .. } = &fabric.analysis.spec;
            let shows_link = converted.len() < fabric.analysis.topology.endpoint_ids || fabric.analysis.tree.is_some();
            let link = (shows_link && axi.is_none()).then_some(stream.data_width);
            link.into_iter().chain(converted.iter().map(|endpoint| endpoint.data_width)).find(|width| width % 8 != 0)
        };
        let width = self.fabrics().iter().find_map(at_ports)?;
        Some(format!(
            "a `tdata` of {width} bits is not the whole bytes that AXI4-Stream asks for, so Vivado and other IP may \
             refuse the interface; `data_width = {}` would fit",
            width.next_multiple_of(8)
        ))
    }
}
