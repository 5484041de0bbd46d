//! What differs when the design has two planes: the whole top module is simulated, with one lane an endpoint.

use super::{Prediction, Workload};
use crate::design::Design;
use crate::design::dual_plane::{ADAPTER_CYCLES, PLANES};
use crate::error::{Error, Result};
use crate::tools::Engine;
use crate::traffic::Demand;

impl Design {
    /// The virtual networks that the endpoints use. Two planes keep their second for acknowledgements.
    pub fn user_networks(&self) -> usize {
        if self.analysis.spec.dual_plane.is_some() { 1 } else { self.networks() }
    }

    /// The engine that runs when this one is asked for. The adapters of two planes are in no tile.
    pub fn engine_for(&self, wanted: Engine) -> Engine {
        if self.analysis.spec.dual_plane.is_some() { Engine::Flat } else { wanted }
    }
}

pub fn check(design: &Design, workload: &Workload) -> Result<()> {
    let Workload::Synthetic(traffic) = workload else { return Ok(()) };
    if design.analysis.spec.dual_plane.is_some()
        && (traffic.reply_flits.is_some() || !traffic.network_shares.is_empty())
    {
        return Err(Error::usage("--networks and --replies need virtual networks, and dual planes carry one stream"));
    }
    Ok(())
}

/// The prediction for the whole design, from that for one plane. The bound leaves out the acknowledgements.
pub fn predict(design: &Design, demand: &Demand, sink_ready: f64, one: Prediction) -> Prediction {
    if design.analysis.spec.dual_plane.is_none() {
        return one;
    }
    let most_sent = demand.endpoints().iter().map(|&id| demand.sent_by(id)).fold(0.0, f64::max);
    let at_ports = (1.0 / most_sent).min(sink_ready / demand.received().into_iter().fold(0.0, f64::max));
    let in_planes = PLANES as f64 * one.throughput_bound;
    Prediction {
        zero_load_latency: one.zero_load_latency + ADAPTER_CYCLES,
        throughput_bound: in_planes.min(at_ports),
        bottleneck: if in_planes < at_ports {
            format!("{} of both planes", one.bottleneck)
        } else {
            "an endpoint's port".into()
        },
    }
}

/// From each link's figure, plane after plane: that of the busier plane, and those of each if there are two.
pub fn by_plane(design: &Design, all: Vec<f64>) -> (Vec<f64>, Vec<Vec<f64>>) {
    let links = design.analysis.topology.links.len();
    if all.len() == links {
        return (all, Vec::new());
    }
    ((0..links).map(|link| all[link].max(all[links + link])).collect(), all.chunks(links).map(<[_]>::to_vec).collect())
}
