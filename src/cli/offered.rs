//! The one traffic of a single run, at its load.

use std::path::Path;

use super::sim_arguments::{Named, Traffic};
use super::warn;
use crate::config::Sheet;
use crate::design::System;
use crate::error::{Error, Result};
use crate::sim::{Units, Workload};
use crate::traffic::Trace;

pub struct Offered {
    pub name: String,
    /// The name, with the load and the lengths.
    pub title: String,
    pub workload: Workload,
    /// A trace has none.
    pub rate: Option<f64>,
}

impl Offered {
    /// What the options of `command` describe.
    pub fn by(
        system: &System,
        command: &str,
        options: &Traffic,
        rate: Option<f64>,
        trace: Option<&Path>,
    ) -> Result<Self> {
        let topology = &system.sole_network(command)?.analysis.topology;
        if let Some(path) = trace {
            let name = path.file_name().unwrap_or_default().display().to_string();
            let sheet = Sheet::open(path)?;
            let trace = Trace::read(&sheet, topology)?;
            warn(&sheet.take_warnings());
            return Ok(Self { title: name.clone(), name, workload: Workload::Trace(trace), rate: None });
        }
        let Ok([named]) = <[_; 1]>::try_from(options.on(system)?) else {
            return Err(Error::usage(format!("{command} takes one --traffic or --matrix; `sweep` takes several")));
        };
        Self::at(system, &named, rate.map(Ok).or_else(|| named.own_rate.clone()).unwrap_or(Ok(0.0))?, "--rate")
    }

    /// `option` is the one that gives the load.
    pub fn at(system: &System, Named { name, traffic, .. }: &Named, rate: f64, option: &str) -> Result<Self> {
        let highest = traffic.highest_rate();
        if rate > highest * (1.0 + 1e-9) {
            return Err(Error::usage(format!(
                "at a load of {rate}, a source would have to create more than a packet a cycle\n\
                 help: give a {option} of at most {highest:.4}, longer packets, or shorter pauses between bursts"
            )));
        }
        let Units { packet, flit, .. } = system.agent().units();
        let title = format!("{name} at {rate:.4}, {}-{flit} {packet}s", traffic.lengths);
        Ok(Self { name: name.clone(), title, workload: Workload::Synthetic(traffic.clone()), rate: Some(rate) })
    }
}
