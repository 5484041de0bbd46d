//! Latency against load, with a search for saturation. The loads do not depend on the number of cores.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Measurement, Method, Prediction, Simulation, Verdict, Workload};
use crate::error::Result;
use crate::tools::process::cores;
use crate::traffic::Synthetic;

const STEP: f64 = 0.005;
const SATURATION_FACTOR: f64 = 3.0;
const FIRST_POINTS: usize = 10;
/// The run at zero load lasts long enough for about this many packets.
const ZERO_LOAD_PACKETS: f64 = 10_000.0;

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Curve {
    pub prediction: Prediction,
    /// Each offered rate and its measurement, in rising order.
    pub points: Vec<(f64, Measurement)>,
    pub zero_load_latency: Option<f64>,
    /// The highest load before mean latency reaches three times that at zero load.
    pub saturation: f64,
}

/// About how many cycles a sweep simulates.
pub fn cycles(method: Method) -> u64 {
    25 * method.total_cycles()
}

/// A sweep's loads are whole numbers of steps. A low bound on throughput gets finer ones.
pub fn steps_per_unit(bound: f64) -> f64 {
    (1.0 / STEP).round() * (20.0 * STEP / bound).ceil()
}

pub fn sweep(
    simulation: &Simulation,
    traffic: &Synthetic,
    method: Method,
    progress: impl Fn(f64, &Measurement) + Sync,
) -> Result<Curve> {
    let workload = Workload::Synthetic(traffic.clone());
    let prediction = workload.predict(simulation.system, simulation.design, method.sink_ready)?;
    let bound = prediction.throughput_bound;
    let steps_per_unit = steps_per_unit(bound);
    let zero = if bound < 2.0 * STEP { 1 } else { (STEP * steps_per_unit).round() as usize };
    let highest = ((traffic.highest_rate().min(1.0) * steps_per_unit + 1e-6) as usize).max(zero);
    let endpoints = simulation.design.analysis.topology.endpoints.len() as f64;
    let run = |step: usize| {
        let rate = step as f64 / steps_per_unit;
        let enough =
            (ZERO_LOAD_PACKETS * traffic.lengths.mean() / (rate * endpoints)).min(100.0 * method.cycles as f64);
        let cycles = if step == zero { method.cycles.max(enough as u64) } else { method.cycles };
        (rate, Method { cycles, ..method })
    };
    let measure = |steps: &[usize]| {
        let runs: Vec<_> = steps.iter().copied().map(run).collect();
        let measurements = simulation.run_together(&workload, &prediction, &runs)?;
        runs.iter().zip(&measurements).for_each(|((rate, _), measurement)| progress(*rate, measurement));
        Ok(Vec::from_iter(steps.iter().copied().zip(measurements)))
    };

    let mut points: BTreeMap<usize, Measurement> = BTreeMap::new();
    let share_of_bound = |tenths: usize| (bound * steps_per_unit * tenths as f64 / FIRST_POINTS as f64).ceil() as usize;
    let mut wanted: Vec<_> =
        (0..=FIRST_POINTS).rev().map(|tenths| share_of_bound(tenths).clamp(zero, highest)).collect();
    loop {
        wanted.dedup();
        // The run at zero load is far longer, so it goes alone. The others go together once every core has work.
        let (long, usual): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|&step| step == zero);
        let together = usual.len().div_ceil(cores()).clamp(1, simulation.model.most_together());
        let batches = long.chunks(1).chain(usual.chunks(together)).par_bridge();
        points.extend(batches.map(measure).collect::<Result<Vec<_>>>()?.into_iter().flatten());
        let zero_load_latency = points[&zero].latency.map(|latency| latency.mean);
        let limit = SATURATION_FACTOR * zero_load_latency.unwrap_or(prediction.zero_load_latency);
        let holds = |m: &Measurement| m.verdict == Verdict::Ok && m.latency.is_none_or(|latency| latency.mean < limit);
        let failing = points.iter().find(|point| !holds(point.1)).map(|point| *point.0);
        let good = points.range(..failing.unwrap_or(usize::MAX)).next_back().map_or(0, |point| *point.0);
        wanted = match failing {
            Some(bad) if good > 0 => [1, 2]
                .map(|third| good + ((bad - good) * third).div_ceil(3))
                .into_iter()
                .filter(|&step| step < bad)
                .collect(),
            None if good < highest => vec![(good + good.div_ceil(FIRST_POINTS)).min(highest)],
            _ => vec![],
        };
        if wanted.is_empty() || points.values().any(|point| point.verdict.is_failure()) {
            let points = points.into_iter().map(|(step, point)| (step as f64 / steps_per_unit, point)).collect();
            return Ok(Curve { prediction, points, zero_load_latency, saturation: good as f64 / steps_per_unit });
        }
    }
}
