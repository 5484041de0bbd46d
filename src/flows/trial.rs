//! The flows on the RTL: what each one gets, and whether that is enough.

use std::ops::Range;

use super::pace::FEWEST_BURSTS;
use super::{Assessment, Pace, Placed, assess};
use crate::design::System;
use crate::error::{Error, Result};
use crate::report::flows::{megabytes, nanoseconds};
use crate::sim::{Latency, Measurement, Method, Simulation};

/// The share of its bandwidth that a flow may lack, since a run is finite.
const TOLERANCE: f64 = 0.01;
const WARMUP: f64 = 3000.0;
/// A measurement is long enough for this many bursts of the slowest flow, within these cycles.
const BURSTS: f64 = 100.0;
const CYCLES: Range<f64> = 50_000.0..200_000.0;
pub const USUAL_CYCLES: u64 = CYCLES.end as u64;
/// For a few bursts of a still slower flow it runs on, if these cycles will do.
const MOST_FOR_SLOW_FLOWS: f64 = 1e6;
/// It also lasts for this many of the longest idle latency, up to so many cycles.
const LATENCIES: f64 = 500.0;
const MOST_CYCLES: f64 = 5e6;

/// `None` leaves a length to the flows.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub warmup: Option<u64>,
    pub cycles: Option<u64>,
    pub seed: u64,
    pub sink_ready: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { warmup: None, cycles: None, seed: 1, sink_ready: 1.0 }
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// In the order of the plan's flows.
    pub served: Vec<Served>,
    pub assessment: Assessment,
    pub measurement: Measurement,
    pub method: Method,
}

#[derive(Debug)]
pub struct Served {
    /// Both in bytes a second.
    pub offered: f64,
    pub achieved: f64,
    /// In cycles of `clk`.
    pub latency: Option<Latency>,
    pub bursts: usize,
    /// Whether it was offered more than it needs, to have enough bursts.
    pub is_hurried: bool,
    pub met: bool,
    /// Why it is not.
    pub shortfall: Option<String>,
}

/// The rate of `clk`, if there are flows to run at it.
pub fn runnable(system: &System) -> Result<f64> {
    match &system.plan.clocks.hertz {
        _ if system.plan.flows.is_empty() => Err(Error::usage(
            "the config has no flows\nhelp: add [[flow]] tables, or file = \"flows.csv\" under [flows]",
        )),
        None => Err(Error::usage(
            "flows are in bytes a second, so they need the clock's rate\nhelp: add clk = \"500MHz\" under [clocks]",
        )),
        Some(hertz) => Ok(hertz[0]),
    }
}

/// `simulation` is of the system's first network.
pub fn simulate(simulation: &Simulation, options: Options) -> Result<Outcome> {
    let (system, started) = (simulation.system, std::time::Instant::now());
    let (hertz, assessment, flows) = (runnable(system)?, assess(system), &system.plan.flows);
    let bursts: Vec<_> = flows.iter().map(|flow| system.agent().bursts(system, flow)).collect();
    let periods = flows.iter().zip(&bursts).map(|(it, sizes)| sizes.iter().sum::<f64>() * hertz / it.flow.bandwidth);
    let longest = assessment.flows.iter().map(|route| route.idle_cycles).fold(0.0, f64::max);
    let needed = |period: f64| match FEWEST_BURSTS * period {
        least if least <= MOST_FOR_SLOW_FLOWS => least.ceil().max((BURSTS * period).min(CYCLES.end)),
        _ => CYCLES.end,
    };
    let cycles = periods.map(needed).fold(CYCLES.start, f64::max);
    let method = Method {
        warmup: options.warmup.unwrap_or(WARMUP.max(10.0 * longest) as u64),
        cycles: options.cycles.unwrap_or(cycles.max((LATENCIES * longest).min(MOST_CYCLES)) as u64),
        seed: options.seed,
        sink_ready: options.sink_ready,
    };
    let window = method.warmup..method.warmup + method.cycles;
    let of_flow = |(index, (placed, sizes)): (usize, (&Placed, &Vec<f64>))| {
        let rate = placed.flow.bandwidth / hertz / sizes.len() as f64;
        let key = |way: usize| crate::sim::mix(method.seed) ^ (2 * index + way) as u64;
        sizes.iter().enumerate().map(|(way, &bytes)| Pace::new(bytes, rate, window.clone(), key(way))).collect()
    };
    let mut paces: Vec<Vec<_>> = flows.iter().zip(&bursts).enumerate().map(of_flow).collect();
    let measurement = crate::sim::on_all_cores(|| system.agent().run_flows(simulation, &mut paces, method))?;

    let mut served: Vec<_> = flows.iter().zip(&paces).map(|(flow, paces)| judged(flow, paces, hertz)).collect();
    // A load just beyond a capacity hides within the tolerance.
    for resource in assessment.resources.iter().filter(|resource| resource.is_overloaded()) {
        let is_hidden = resource.flows.iter().all(|&flow| served[flow].met);
        for &flow in resource.flows.iter().filter(|_| is_hidden) {
            (served[flow].met, served[flow].shortfall) = (false, assessment.flows[flow].fault.clone());
        }
    }
    for flow in served.iter_mut().filter(|_| measurement.verdict.is_failure()) {
        (flow.met, flow.shortfall) = (false, Some(format!("the run ended as {}", measurement.verdict.name())));
    }
    let measurement = Measurement { seconds: started.elapsed().as_secs_f64(), ..measurement };
    Ok(Outcome { served, assessment, measurement, method })
}

/// Each direction must get its part.
fn judged(Placed { flow, .. }: &Placed, paces: &[Pace], hertz: f64) -> Served {
    let (latency, total) = (Pace::latency(paces), |rate: fn(&Pace) -> f64| hertz * paces.iter().map(rate).sum::<f64>());
    let (achieved, part) = (total(Pace::achieved), flow.bandwidth / paces.len() as f64);
    let is_short = paces.iter().any(|pace| hertz * pace.achieved() < (1.0 - TOLERANCE) * part);
    let short = is_short.then(|| format!("it gets {} of {} MB/s", megabytes(achieved), megabytes(flow.bandwidth)));
    let p99 = latency.map(|latency| latency.p99 as f64 / hertz);
    let late = p99.zip(flow.latency).filter(|(p99, bound)| *p99 > bound * (1.0 + 1e-9)).map(|(p99, bound)| {
        format!(
            "the 99th percentile of its latency is {} ns, and its bound is {} ns",
            nanoseconds(p99),
            nanoseconds(bound)
        )
    });
    let (shortfall, bursts) = (short.or(late), paces.iter().map(Pace::bursts).sum());
    let offered = total(Pace::offered);
    let is_hurried = offered > (1.0 + TOLERANCE) * flow.bandwidth;
    Served { offered, achieved, latency, bursts, is_hurried, met: shortfall.is_none(), shortfall }
}
