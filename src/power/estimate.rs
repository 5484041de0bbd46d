//! Runs a load on the mapped design, and notes what it delivers for the power that it takes.

use super::circuit::Circuit;
use super::library::Library;
use super::pricing::Pricing;
use super::watch::observe;
use super::{Estimate, Wires};
use crate::analysis::loads;
use crate::design::System;
use crate::error::{Error, Result};
use crate::flows;
use crate::sim::{Measurement, Method, Simulation, Workload};
use crate::tools::Liberty;

#[derive(Debug)]
pub struct Request<'a> {
    pub liberty: &'a Liberty,
    pub wires: Option<&'a Wires>,
    pub load: Load<'a>,
}

#[derive(Debug)]
pub enum Load<'a> {
    /// The rate is the offered load of synthetic traffic.
    Traffic(&'a Workload, f64, Method),
    Flows(flows::Options),
}

/// The rate of `clk`, if the power of this design can be worked out.
pub fn measurable(system: &System, wires: Option<&Wires>) -> Result<f64> {
    let design = system.sole_network("`power`")?;
    wires.map(|wires| wires.places(&design.analysis.topology)).transpose()?;
    let no_rate = || Error::usage("power needs the clock's rate\nhelp: add clk = \"500MHz\" under [clocks]");
    system.plan.clocks.hertz.as_ref().map(|hertz| hertz[0]).ok_or_else(no_rate)
}

/// `announce` is given each module that is not yet mapped in the cache.
pub fn estimate(system: &System, request: &Request, announce: &(dyn Fn(&str) + Sync)) -> Result<Estimate> {
    let (hertz, topology) = (measurable(system, request.wires)?, &system.network().analysis.topology);
    let selection = request.liberty.select()?;
    let library = Library::read(&selection, request.liberty)?;
    let run = request.load.prepare(system)?;
    let places = request.wires.map(|wires| wires.places(topology)).transpose()?;
    let (Delivery { measurement, bytes_a_cycle, mean_hops, unmet_flows }, observation) =
        observe(system, &library, hertz, announce, |simulation| {
            let mut delivery = run(simulation)?;
            let activity = std::mem::take(&mut delivery.measurement.activity);
            Ok((delivery, activity))
        })?;
    let pricing = Pricing { observation: &observation, wires: request.wires.zip(places), volts: library.volts };
    let [busy, idle] = pricing.breakdowns(topology.routers.len());

    let mapped = || observation.modules.iter();
    let count = |of: fn(&Circuit) -> usize| mapped().map(|it| it.instances.len() * of(&it.circuit)).sum();
    let is_simulated = |module: &String| mapped().any(|it| it.module == *module);
    let modules = system.interface().parts(system).into_iter().map(|part| part.0);
    Ok(Estimate {
        busy,
        idle: idle.sum(),
        hertz,
        volts: library.volts,
        cells: count(|circuit| circuit.gates.len()),
        flip_flops: count(|circuit| circuit.registers().count()),
        gated_flip_flops: count(|circuit| circuit.registers().filter(|gate| gate.is_gated()).count()),
        bytes_a_second: bytes_a_cycle * hertz,
        mean_hops,
        unmet_flows,
        left_out: modules.filter(|module| !is_simulated(module)).collect(),
        measurement,
    })
}

struct Delivery {
    measurement: Measurement,
    bytes_a_cycle: f64,
    mean_hops: f64,
    unmet_flows: usize,
}

type Run<'a> = Box<dyn FnOnce(&Simulation) -> Result<Delivery> + 'a>;

impl Load<'_> {
    /// Refuses a load that cannot run, before anything is mapped.
    fn prepare<'a>(&'a self, system: &'a System) -> Result<Run<'a>> {
        Ok(match *self {
            Self::Traffic(workload, rate, method) => {
                let prediction = workload.predict(system, system.network(), method.sink_ready)?;
                Box::new(move |it| Ok(of_traffic(system, workload, it.run(workload, &prediction, rate, method)?)))
            }
            Self::Flows(options) => {
                let hertz = flows::runnable(system)?;
                Box::new(move |simulation| Ok(of_flows(flows::simulate(simulation, options)?, hertz)))
            }
        })
    }
}

fn of_traffic(system: &System, workload: &Workload, measurement: Measurement) -> Delivery {
    // A source's figure is the mean of its reads and its writes, and it leaves out replies.
    let beats = match workload {
        Workload::Synthetic(traffic) if measurement.channels.is_empty() => {
            1.0 + traffic.reply_flits.map_or(0.0, f64::from) / traffic.lengths.mean()
        }
        Workload::Synthetic(traffic) => traffic.directions().into_iter().map(f64::from).sum(),
        Workload::Trace(_) => 1.0,
    };
    let (design, sources) = (system.network(), measurement.sources.iter());
    Delivery {
        bytes_a_cycle: sources.map(|it| beats * it.accepted * system.agent().beat_bytes(design, it.id)).sum(),
        mean_hops: loads(&design.analysis, std::slice::from_ref(workload.demand()))[0].mean_hops,
        unmet_flows: 0,
        measurement,
    }
}

fn of_flows(flows::Outcome { served, assessment, measurement, .. }: flows::Outcome, hertz: f64) -> Delivery {
    let bytes: f64 = served.iter().map(|flow| flow.achieved).sum();
    let byte_hops: f64 = served.iter().zip(&assessment.flows).map(|(flow, route)| flow.achieved * route.hops).sum();
    Delivery {
        measurement,
        bytes_a_cycle: bytes / hertz,
        mean_hops: if bytes > 0.0 { byte_hops / bytes } else { 0.0 },
        unmet_flows: served.iter().filter(|flow| !flow.met).count(),
    }
}
