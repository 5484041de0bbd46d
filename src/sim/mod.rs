//! Drives the compiled RTL through its stream ports, and measures it.

pub mod hang;
mod latency;
mod layout;
pub mod model;
mod run;
mod scoreboard;
mod senders;
pub mod sweep;

use std::path::Path;

pub use hang::Hang;
pub use latency::Latency;
pub use sweep::{Curve, sweep};

use crate::analysis::loads;
use crate::design::Design;
use crate::error::Result;
use crate::tools::{Engine, build_model};
use crate::traffic::{Source, Synthetic, Trace};
use model::Model;
use run::Plan;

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
    /// By link, the share of cycles with a flit.
    pub link_utilisation: Vec<f64>,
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
    pub fn predict(&self, design: &Design, sink_ready: f64) -> Prediction {
        let tail = |flits: u32| design.serialisation_cycles(flits as usize) as f64;
        let (demand, mean_tail) = match self {
            Self::Synthetic(traffic) => (&traffic.demand, traffic.lengths.mean_of(tail)),
            Self::Trace(trace) => (&trace.demand, trace.mean_of(tail)),
        };
        let load = loads(&design.analysis, std::slice::from_ref(demand)).remove(0);
        let sink_bound = sink_ready / demand.received().into_iter().fold(0.0, f64::max);
        let sinks_limit = sink_bound < load.throughput_bound - 1e-9;
        Prediction {
            zero_load_latency: design.head_latency(load.mean_hops) + mean_tail,
            throughput_bound: if sinks_limit { sink_bound } else { load.throughput_bound },
            bottleneck: if sinks_limit { "stalling sinks".to_owned() } else { load.bottleneck },
        }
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
        let built = build_model(design, engine, wave.is_some(), announce)?;
        Ok(Self { design, model: Model::load(design, &built)?, wave })
    }

    /// `rate` is the offered load of synthetic traffic.
    pub fn run(&self, workload: &Workload, prediction: &Prediction, rate: f64, method: Method) -> Result<Measurement> {
        let topology = &self.design.analysis.topology;
        let source = |id: usize| match workload {
            Workload::Synthetic(traffic) if topology.endpoint(id).is_some() => traffic.source(id, rate, method.seed),
            Workload::Synthetic(_) => Source::Recorded([].iter()),
            Workload::Trace(trace) => Source::Recorded(trace.by_source[id].iter()),
        };
        let (window, burst) = match workload {
            Workload::Synthetic(traffic) => (method.warmup..method.warmup + method.cycles, traffic.burst),
            Workload::Trace(trace) => (0..trace.last_cycle + 1, None),
        };
        let plan = Plan {
            sources: (0..topology.endpoint_ids).map(source).collect(),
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
