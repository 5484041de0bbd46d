//! Drives the compiled RTL through its stream ports, and measures it.

pub mod hang;
mod latency;
mod layout;
pub mod model;
mod planes;
mod run;
mod scoreboard;
mod senders;
pub mod sweep;

use std::path::Path;

pub use hang::Hang;
pub use latency::Latency;
pub use model::{Beat, Fabric};
pub use scoreboard::mix;
pub use sweep::{Curve, sweep};

use crate::analysis::loads;
use crate::config::StreamSpec;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::tools::{Engine, build_model};
use crate::traffic::{Source, Synthetic, Trace};
use model::Model;
use run::Plan;
use senders::Replies;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    Ok,
    Saturated,
    Deadlock(Hang),
    Corrupt(String),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Saturated => "saturated",
            Self::Deadlock(_) => "deadlock",
            Self::Corrupt(_) => "corrupt",
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Deadlock(_) | Self::Corrupt(_))
    }
}

/// How one source fared. Rates are flits a cycle.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SourceService {
    pub id: usize,
    pub offered: f64,
    pub accepted: f64,
    pub mean_latency: Option<f64>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Measurement {
    pub verdict: Verdict,
    pub offered: f64,
    pub accepted: f64,
    /// The measured packets that arrived.
    pub packets: u64,
    pub latency: Option<Latency>,
    pub sources: Vec<SourceService>,
    /// By virtual network, per endpoint.
    pub networks: Vec<SourceService>,
    /// By link, the share of cycles with a flit.
    pub link_utilisation: Vec<f64>,
    /// With two planes, those shares on each; `link_utilisation` is then of the busier.
    #[serde(default)]
    pub plane_link_utilisation: Vec<Vec<f64>>,
    pub cycles: u64,
    pub seconds: f64,
}

impl Measurement {
    /// In overload, the source with the least of its load accepted; otherwise the one that waits longest.
    pub fn worst_source(&self) -> Option<&SourceService> {
        let badness = |source: &SourceService| match self.verdict {
            Verdict::Ok => source.mean_latency.unwrap_or(0.0),
            _ => -source.accepted / source.offered,
        };
        self.sources.iter().filter(|source| source.offered > 0.0).rev().max_by(|a, b| badness(a).total_cmp(&badness(b)))
    }

    pub fn busiest_link(&self) -> Option<usize> {
        (0..self.link_utilisation.len())
            .rev()
            .max_by(|&a, &b| self.link_utilisation[a].total_cmp(&self.link_utilisation[b]))
    }
}

/// What analysis predicts for a traffic.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Prediction {
    pub zero_load_latency: f64,
    pub throughput_bound: f64,
    pub bottleneck: String,
}

/// How a run is conducted, whatever its traffic.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub warmup: u64,
    pub cycles: u64,
    pub seed: u64,
    /// The chance that a sink is ready in a cycle.
    pub sink_ready: f64,
}

#[derive(Clone, Debug)]
pub enum Workload {
    Synthetic(Synthetic),
    Trace(Trace),
}

impl Workload {
    fn check(&self, stream: &StreamSpec) -> Result<()> {
        let (longest, shares) = match self {
            Self::Synthetic(traffic) => {
                (traffic.lengths.longest().max(traffic.reply_flits.unwrap_or(0)), traffic.network_shares.len())
            }
            Self::Trace(trace) => (trace.by_source.iter().flatten().map(|packet| packet.flits).max().unwrap_or(0), 0),
        };
        if let Some(limit) = stream.max_packet_flits.filter(|&limit| longest as usize > limit) {
            return Err(Error::usage(format!(
                "the traffic has packets of {longest} flits, and `stream.max_packet_flits` is {limit}\nhelp: give --packet-flits {limit}"
            )));
        } else if shares > 0 && shares != stream.virtual_networks {
            return Err(Error::usage(format!(
                "--networks has {shares} shares for {} virtual networks",
                stream.virtual_networks
            )));
        }
        Ok(())
    }

    pub fn predict(&self, design: &Design, sink_ready: f64) -> Prediction {
        let demand = match self {
            Self::Synthetic(traffic) => &traffic.demand,
            Self::Trace(trace) => &trace.demand,
        };
        let load = loads(&design.analysis, std::slice::from_ref(demand)).remove(0);
        let latency = design.zero_load_latency(demand, &load);
        let zero_load_latency = match self {
            // A reply starts a cycle after its request has arrived, and is taken to have as far to go.
            Self::Synthetic(traffic) => {
                traffic.lengths.mean_of(&latency) + traffic.reply_flits.map_or(0.0, |flits| 1.0 + latency(flits))
            }
            Self::Trace(trace) => trace.mean_of(&latency),
        };
        let sink_bound = sink_ready / demand.received().into_iter().fold(0.0, f64::max);
        let sinks_limit = sink_bound < load.throughput_bound - 1e-9;
        let prediction = Prediction {
            zero_load_latency,
            throughput_bound: if sinks_limit { sink_bound } else { load.throughput_bound },
            bottleneck: if sinks_limit { "stalling sinks".to_owned() } else { load.bottleneck.clone() },
        };
        planes::predict(design, demand, sink_ready, prediction)
    }
}

/// A design with its compiled model.
pub struct Simulation<'a> {
    pub design: &'a Design,
    pub model: Model,
    wave: Option<&'a Path>,
}

impl<'a> Simulation<'a> {
    /// Builds the model, unless it is cached. `announce` is called before a build.
    pub fn new(design: &'a Design, engine: Engine, wave: Option<&'a Path>, announce: impl FnOnce()) -> Result<Self> {
        if let Some((plane, _)) = design.analysis.spec.planes.first() {
            return Err(Error::usage(format!("the planes are separate networks; choose one, as in --plane {plane}")));
        }
        let built = build_model(design, design.engine_for(engine), wave.is_some(), announce)?;
        Ok(Self { design, model: Model::load(design, &built)?, wave })
    }

    /// A fabric just out of reset.
    pub fn fabric(&self) -> Result<Fabric<'_>> {
        self.model.fabric(self.wave)
    }

    /// `rate` is the offered load of synthetic traffic.
    pub fn run(&self, workload: &Workload, prediction: &Prediction, rate: f64, method: Method) -> Result<Measurement> {
        let topology = &self.design.analysis.topology;
        let (ids, stream) = (topology.endpoint_ids, &self.design.analysis.spec.stream);
        planes::check(self.design, workload)?;
        workload.check(stream)?;
        let networks = self.design.user_networks();
        let source = |lane: usize| match (workload, lane / ids, lane % ids) {
            (Workload::Synthetic(traffic), network, id) if network < networks && topology.endpoint(id).is_some() => {
                let rate = rate * traffic.share_of(network, networks);
                traffic.source(id, rate, method.seed.wrapping_add((network as u64) << 48))
            }
            (Workload::Trace(trace), 0, id) => Source::Recorded(trace.by_source[id].iter()),
            _ => Source::Recorded([].iter()),
        };
        let declared = stream.waits.iter().find(|wait| wait.0 == 0).map(|wait| wait.1);
        let network = declared.unwrap_or(usize::from(stream.virtual_networks > 1));
        let replies = match workload {
            Workload::Synthetic(traffic) => {
                traffic.reply_flits.map(|flits| Replies { flits, first_lane: network * ids })
            }
            Workload::Trace(_) => None,
        };
        let (window, burst) = match workload {
            Workload::Synthetic(traffic) => (method.warmup..method.warmup + method.cycles, traffic.burst),
            Workload::Trace(trace) => (0..trace.last_cycle + 1, None),
        };
        let plan = Plan {
            sources: (0..self.design.lanes()).map(source).collect(),
            replies,
            window,
            is_trace: matches!(workload, Workload::Trace(_)),
            sink_ready: method.sink_ready,
            seed: method.seed,
            zero_load_latency: prediction.zero_load_latency / method.sink_ready,
            burst_cycles: burst.map_or(0.0, |burst| burst.on),
            wave: self.wave,
        };
        run::run(self.design, &self.model, plan)
    }
}
