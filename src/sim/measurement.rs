//! What a run finds, and what analysis predicts for it.

use super::{Activity, Hang, Latency};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    #[default]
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

/// How one direction of a manager fared.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Channel {
    pub beats_per_cycle: f64,
    pub bursts: u64,
    pub latency: Option<Latency>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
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
    /// For a memory-mapped fabric, each manager's reads and then its writes.
    #[serde(default)]
    pub channels: Vec<Channel>,
    /// By link, the share of cycles with a flit.
    pub link_utilisation: Vec<f64>,
    /// With two planes or with channels, those shares on each; `link_utilisation` is then of the busiest.
    #[serde(default)]
    pub plane_link_utilisation: Vec<Vec<f64>>,
    /// By endpoint id, the share of cycles with a beat into the fabric, and out of it.
    #[serde(default)]
    pub port_utilisation: Vec<[f64; 2]>,
    #[serde(skip)]
    pub activity: Activity,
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
