//! `power`, and the options that `explore` and `report` share with it.

use std::path::PathBuf;

use clap::{Arg, Args};
use serde_json::json;

use super::arguments::{Mapping, Shared};
use super::explore_arguments::positive;
use super::offered::Offered;
use super::sim_arguments::{Sim, Traffic};
use super::{Outcome, note, progress, warn};
use crate::design::System;
use crate::error::Result;
use crate::power::{self, Estimate, Floorplan, Load, Request, Wires};
use crate::report::{self, Report};

/// The load at which `explore` and `report` work out the power, unless they are told.
pub const USUAL_LOAD: f64 = 0.1;

#[derive(Debug, Args)]
#[command(mut_args = adapt_to_power)]
pub struct Power {
    /// The cell library, with tables of power
    #[arg(long, value_name = "LIB")]
    liberty: PathBuf,
    #[command(flatten)]
    mapping: Mapping,
    #[command(flatten)]
    wiring: Wiring,
    #[command(flatten, next_help_heading = "Traffic")]
    sim: Sim,
}

/// Some options of `sim` mean nothing for a netlist. Clap cannot drop one, so it conflicts with what `power` requires.
fn adapt_to_power(option: Arg) -> Arg {
    match option.get_id().as_str() {
        "engine" | "wave" | "packets" => option.hide(true).conflicts_with("liberty"),
        "flows" => option.help("Run the config's flows at the clocks' rates"),
        _ => option,
    }
}

/// How long the links are.
#[derive(Debug, Args)]
#[group(skip)]
pub struct Wiring {
    /// Add the power of the links' wires, with the tiles of a mesh, torus or ring this far apart
    #[arg(long, value_name = "MM", value_parser = extent, group = "lengths", requires = "liberty")]
    tile_mm: Option<f64>,
    /// Add the power of the links' wires, with the routers where this output of `fit --json` has them
    #[arg(long, value_name = "FILE", group = "lengths", requires = "liberty")]
    floorplan: Option<PathBuf>,
    /// The capacitance of those wires
    #[arg(long, value_name = "FF", default_value_t = 200.0, value_parser = extent, requires = "lengths")]
    wire_ff_per_mm: f64,
}

fn extent(text: &str) -> Result<f64, &'static str> {
    positive(text).ok().filter(|&number| number <= 1e6).ok_or("write a number above 0 and up to 1e6, such as 1.5")
}

impl Wiring {
    pub fn wires(&self) -> Result<Option<Wires>> {
        let given = self.floorplan.as_deref().map(Floorplan::read).transpose()?;
        let floorplan = given.or(self.tile_mm.map(Floorplan::Pitch));
        Ok(floorplan.map(|floorplan| Wires { floorplan, femtofarads_a_millimetre: self.wire_ff_per_mm }))
    }
}

pub fn power(shared: &Shared, Power { liberty, mapping, wiring, sim }: Power) -> Result<Outcome> {
    let (system, liberty, wires) = (shared.system()?, mapping.of(liberty), wiring.wires()?);
    power::measurable(&system, wires.as_ref())?;
    let offered = (!sim.flows).then(|| Offered::by(&system, "`power`", &sim.traffic, sim.rate, sim.trace.as_deref()));
    let offered = offered.transpose()?;
    let (load, title) = load(offered.as_ref(), &sim.traffic);
    let (estimate, mut report) = measure(&system, &Request { liberty: &liberty, wires: wires.as_ref(), load }, title)?;
    let (name, rate) = offered.as_ref().map_or(("flows", None), |offered| (&offered.name, offered.rate));
    report.extend(json!({ "traffic": name, "rate": rate, "seed": sim.traffic.seed }));
    Ok(Outcome { report, failure: report::failure(&estimate.measurement) })
}

/// The offered traffic, or else the flows, and its title.
pub fn load<'a>(offered: Option<&'a Offered>, options: &Traffic) -> (Load<'a>, &'a str) {
    offered.map_or((Load::Flows(options.for_flows()), "the flows"), |Offered { title, workload, rate, .. }| {
        (Load::Traffic(workload, rate.unwrap_or_default(), options.method()), title)
    })
}

/// `title` names the load.
pub fn measure(system: &System, request: &Request, title: &str) -> Result<(Estimate, Report)> {
    let announce = |module: &str| note(format_args!("mapping {module} with Yosys; later runs reuse it"));
    let estimate = progress::during("working out the power", || power::estimate(system, request, &announce))?;
    warn(&report::power::power_warnings(&estimate));
    let report = report::power::power(system, request, title, &estimate);
    Ok((estimate, report))
}
