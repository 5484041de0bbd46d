//! Whether the datasheet has a section on power, and under what load.

use clap::Args;

use super::offered::Offered;
use super::power_commands::{self, USUAL_LOAD, Wiring};
use super::sim_arguments::{Named, Traffic, share};
use crate::design::System;
use crate::error::Result;
use crate::power::{self, Estimate, Request, Wires};
use crate::report::Report;
use crate::tools::Liberty;

#[derive(Debug, Args)]
#[group(skip)]
pub struct PowerOptions {
    /// With --liberty, the load at which the first traffic's power is worked out [default: the flows, or else 0.1]
    #[arg(long, value_name = "LOAD", requires = "liberty", value_parser = share)]
    power_at: Option<f64>,
    #[command(flatten)]
    wiring: Wiring,
}

/// Only a datasheet with a cell library has one.
pub struct PowerSection<'a> {
    system: &'a System,
    liberty: Liberty,
    wires: Option<Wires>,
    /// Of the first traffic. Without one, the flows are the load.
    rate: Option<f64>,
    /// Whether an option names power, beside the library.
    pub is_asked: bool,
    /// Whether the design allows it, and it is not skipped.
    pub is_due: bool,
}

impl<'a> PowerSection<'a> {
    pub fn new(system: &'a System, liberty: Liberty, options: &PowerOptions, is_skipped: bool) -> Result<Self> {
        let wires = options.wiring.wires()?;
        Ok(Self {
            system,
            liberty,
            rate: options.power_at.or(system.plan.flows.is_empty().then_some(USUAL_LOAD)),
            is_asked: options.power_at.is_some() || wires.is_some(),
            is_due: !is_skipped && power::measurable(system, wires.as_ref()).is_ok(),
            wires,
        })
    }

    pub fn runs_traffic(&self) -> bool {
        self.is_due && self.rate.is_some()
    }

    /// The inner error says why there is no figure. That ends the command only if power was asked for, since a library
    /// that is given for its areas alone need not have power.
    pub fn load(&self, first: &Named) -> Result<Result<Option<Offered>>> {
        let possible =
            power::measurable(self.system, self.wires.as_ref()).and_then(|_| power::check_library(&self.liberty));
        if self.is_asked {
            possible.clone()?;
        }
        let rate = self.rate.filter(|_| self.is_due);
        let offered = rate.map(|rate| Offered::at(self.system, first, rate, "--power-at")).transpose()?;
        Ok(possible.map(|()| offered))
    }

    pub fn measure(&self, offered: Option<&Offered>, options: &Traffic) -> Result<(Estimate, Report)> {
        let (load, title) = power_commands::load(offered, options);
        power_commands::measure(
            self.system,
            &Request { liberty: &self.liberty, wires: self.wires.as_ref(), load },
            title,
        )
    }
}
