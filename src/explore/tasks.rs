//! What a job is: a value that says all there is to do, so that any machine can carry it out.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::collective;
use crate::config::{self, Choice, Config};
use crate::design::System;
use crate::error::{Error, Result};
use crate::power::{self, Estimate, Load, Request, Wires};
use crate::sim::{self, Measurement, Method, Purpose, Simulation, Workload};
use crate::tools::{self, Liberty, Scope, SynthOptions, Target};
use crate::traffic::Synthetic;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub version: String,
    /// Its text. The files that it names are in the study's folder.
    pub config: String,
    pub plane: Option<String>,
    pub allow_deadlock: bool,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Area { target: String, liberty: Option<Liberty> },
    Curve { traffic: Synthetic, method: Method, engine: String },
    Collective { operation: String, bytes: usize, engine: String },
    Power { powering: Powering, traffic: Synthetic, method: Method },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Powering {
    pub liberty: Liberty,
    pub wires: Option<Wires>,
    /// The offered load.
    pub rate: f64,
}

/// The result of `Task::Power`.
#[derive(Serialize, Deserialize)]
pub struct Powered {
    pub total_mw: f64,
    pub gated_mw: f64,
    pub measurement: Measurement,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::usage(format!("the order is damaged: {why}"))
}

fn named<T: Choice>(name: &str) -> Result<T> {
    config::choose("", name, T::NAMES).map(|index| T::ALL[index]).map_err(|complaint| damaged(complaint.fix))
}

pub fn perform(order: &Json, folder: &Path) -> Result<Json> {
    if order["version"] != VERSION {
        return Err(Error::usage(format!("this is nocgen {VERSION}, and the order is from {}", order["version"])));
    }
    let Order { config, plane, allow_deadlock, task, .. } = Order::deserialize(order).map_err(damaged)?;
    let config = Config::parse(&config, folder.join("job.toml"), &[])?.on_plane(plane.as_deref())?;
    let system = System::of(&config, allow_deadlock)?;
    let simulation = |engine, cycles| Simulation::new(&system, system.network(), Purpose::new(engine, cycles), |_| ());
    match task {
        Task::Area { target, liberty } => {
            let target = named(&target)?;
            let options = SynthOptions { scope: Scope::Fabric, target, liberty, flatten: false, breakdown: false };
            let cost = tools::synthesize(&system, &options)?.total;
            Ok(json!(match target {
                Target::Generic if options.liberty.is_some() => (cost.area * 1e3).round() / 1e3,
                Target::Generic => cost.cells,
                _ => cost.luts,
            }))
        }
        Task::Collective { operation, bytes, engine } => Ok(json!(collective::cycles(
            &simulation(named(&engine)?, collective::USUAL_CYCLES)?,
            named(&operation)?,
            bytes
        )?)),
        Task::Curve { traffic, method, engine } => Ok(json!(sim::sweep(
            &simulation(named(&engine)?, sim::sweep::cycles(method))?,
            &traffic,
            method,
            |_, _| ()
        )?)),
        Task::Power { powering: Powering { liberty, wires, rate }, traffic, method } => {
            let load = Load::Traffic(&Workload::Synthetic(traffic), rate, method);
            let request = Request { liberty: &liberty, wires: wires.as_ref(), load };
            let Estimate { busy, measurement, .. } = power::estimate(&system, &request, &|_| ())?;
            Ok(json!(Powered { total_mw: 1e3 * busy.sum().total(), gated_mw: 1e3 * busy.sum().gated(), measurement }))
        }
    }
}
