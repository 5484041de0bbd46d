//! A search over variants of a design: its axes, its jobs, and the Pareto front of what they measure.

mod axes;
mod jobs;
mod limits;
mod pareto;
mod progress;
mod results;
mod tasks;
mod variant;

pub use axes::{Axis, check_distinct, combinations};
pub use jobs::{Batch, Job, Runner, serve};
pub use limits::{Bounds, Limits, buffered_bits, fewest_cycles};
pub use results::write_results;
pub use tasks::{Order, Powered, Powering, Task, VERSION, perform};
pub use variant::Variant;

use crate::sim::sweep::steps_per_unit;
use pareto::Cost;

/// What stands for the config among the settings, where there are several.
pub const CONFIG_KEY: &str = "config";
/// Saturations are whole steps of the search, so one step is within this and two are not.
const SATURATION_NOISE_STEPS: f64 = 1.5;
/// As a share of the zero-load latency, which is a mean over a sample of packets.
const LATENCY_NOISE: f64 = 0.01;
/// As a share of the power, which follows a sample of packets too.
const POWER_NOISE: f64 = 0.01;

/// Each varied key, and its value as the user wrote it.
pub type Settings = Vec<(String, String)>;

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub area: f64,
    pub saturation: f64,
    pub zero_load_latency: f64,
    pub collective_cycles: Option<u64>,
    pub power_mw: Option<f64>,
}

#[derive(Debug)]
pub struct Measured {
    /// The variant's place among all, from 1.
    pub number: usize,
    pub settings: Settings,
    pub figures: Figures,
    pub bounds: Bounds,
    pub missed_limits: Vec<&'static str>,
    pub pareto: bool,
    /// The text of a config that gives this design.
    pub config: String,
}

impl Measured {
    fn costs(&self) -> Vec<Cost> {
        let Figures { area, saturation, zero_load_latency, collective_cycles, power_mw } = self.figures;
        let step = 1.0 / steps_per_unit(self.bounds.prediction.throughput_bound);
        vec![
            Cost { value: area, noise: 0.0 },
            Cost { value: -saturation, noise: SATURATION_NOISE_STEPS * step },
            Cost { value: zero_load_latency, noise: LATENCY_NOISE * zero_load_latency },
            Cost { value: collective_cycles.unwrap_or(0) as f64, noise: 0.0 },
            Cost { value: power_mw.unwrap_or(0.0), noise: POWER_NOISE * power_mw.unwrap_or(0.0) },
        ]
    }
}

/// Why a variant has no figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Invalid,
    Pruned,
    Failed,
}

#[derive(Debug)]
pub struct Dropped {
    pub number: usize,
    pub settings: Settings,
    pub fate: Fate,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Study {
    pub name: String,
    /// The keys of every variant's settings.
    pub keys: Vec<String>,
    pub traffic: String,
    pub collective: Option<String>,
    /// Such as `mW at load 0.1`, if power is an objective.
    pub power_unit: Option<String>,
    /// Such as `generic cells`.
    pub area_unit: String,
    pub load_unit: &'static str,
    pub measured: Vec<Measured>,
    pub dropped: Vec<Dropped>,
}

impl Study {
    pub fn workload(&self) -> String {
        let collective = self.collective.as_ref().map_or(String::new(), |collective| format!("{collective}, and "));
        format!("{collective}{} traffic", self.traffic)
    }

    /// Marks the front among the designs that meet the limits, and orders all by area.
    pub fn rank(&mut self) {
        self.measured.sort_by(|a, b| a.figures.area.total_cmp(&b.figures.area));
        self.dropped.sort_by_key(|dropped| dropped.number);
        let eligible: Vec<_> = self.measured.iter_mut().filter(|design| design.missed_limits.is_empty()).collect();
        let front = pareto::front(&eligible.iter().map(|design| design.costs()).collect::<Vec<_>>());
        eligible.into_iter().zip(front).for_each(|(design, is_on_front)| design.pareto = is_on_front);
    }
}

/// A key without its section, unless another of `keys` would then read the same.
pub fn short_key<'a>(key: &'a str, keys: &[impl AsRef<str>]) -> &'a str {
    let short = key.rsplit('.').next().unwrap_or_default();
    if keys.iter().filter(|other| other.as_ref().rsplit('.').next() == Some(short)).count() > 1 { key } else { short }
}

/// Such as `vcs=2, pipeline=classic`.
pub fn label(settings: &Settings) -> String {
    let keys: Vec<_> = settings.iter().map(|setting| &setting.0).collect();
    settings.iter().map(|(key, value)| format!("{}={value}", short_key(key, &keys))).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Prediction;

    /// Whether a design half as large again stays on the front beside one that saturates at 0.3 and takes 20 cycles.
    fn is_worth_its_area(saturation: f64, zero_load_latency: f64) -> bool {
        let measured = |area, saturation, zero_load_latency| Measured {
            number: 1,
            settings: vec![],
            figures: Figures { area, saturation, zero_load_latency, collective_cycles: None, power_mw: None },
            bounds: Bounds {
                area: 0.0,
                prediction: Prediction { zero_load_latency, throughput_bound: 0.5, bottleneck: String::new() },
                collective_cycles: None,
            },
            missed_limits: vec![],
            pareto: false,
            config: String::new(),
        };
        let measured = vec![measured(150.0, saturation, zero_load_latency), measured(100.0, 0.3, 20.0)];
        let mut study = Study { measured, ..Study::default() };
        study.rank();
        assert!(study.measured[0].pareto);
        study.measured[1].pareto
    }

    #[test]
    fn one_step_of_saturation_and_a_hundredth_of_the_latency_do_not_count() {
        assert!(!is_worth_its_area(0.305, 19.85));
        assert!(is_worth_its_area(0.31, 20.0) && is_worth_its_area(0.3, 19.7));
    }
}
