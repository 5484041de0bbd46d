//! `report`, and the proofs that `prove` leaves for it.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{Prove, Shared, choice};
use super::jobs::{Cells, cause, rtl_hash, versions};
use super::progress::{MEASURING, during};
use super::report_power::{PowerOptions, PowerSection};
use super::sim_arguments::{Named, Traffic};
use super::sim_commands::{run_flows, simulation};
use super::{Outcome, design_commands, note, warn};
use crate::config::choice;
use crate::design::System;
use crate::emit::{self, FileSet};
use crate::error::{Error, ErrorKind, Result};
use crate::report::datasheet::{self, Contents, Measured};
use crate::report::{self, Labelled, Report};
use crate::tools::process::{CXX, OPENSTA, Tool, VERILATOR, YOSYS};
use crate::tools::{self, Scope, SynthOptions, Target, cache};
use crate::traffic::Pattern;
use crate::{flows, output, sim};

choice!(Measurement { Latency = "latency", Area = "area", Power = "power" });

#[derive(Debug, Args)]
#[command(after_help = "The curves are for uniform and transpose traffic, unless others are named. \
                        The proofs are those of the last `nocgen prove` of the same RTL.")]
pub struct Datasheet {
    /// Leave out a slow measurement: any of latency, area and power
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = choice::<Measurement>)]
    pub skip: Vec<Measurement>,
    #[command(flatten)]
    pub cells: Cells,
    #[command(flatten)]
    pub power: PowerOptions,
    /// Where to write report.html [default: rtl_out/<name>_report]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Traffic")]
    pub traffic: Traffic,
}

pub fn report(shared: &Shared, Datasheet { skip, cells, power, out, mut traffic }: Datasheet) -> Result<Outcome> {
    let config = shared.load()?;
    let system = shared.system_of(&config)?;
    let analysis = &system.network().analysis;
    let is_named = !traffic.traffic.is_empty() || !traffic.matrix.is_empty() || traffic.hotspot.is_some();
    let skips_power = skip.contains(&Measurement::Power);
    let power = cells.library().map(|liberty| PowerSection::new(&system, liberty, &power, skips_power)).transpose()?;
    let has_cells = power.as_ref().is_some_and(|it| !it.is_due) || cells.target != Target::Generic;
    let shapes_power =
        power.as_ref().is_some_and(PowerSection::runs_traffic) && traffic.traffic.len() + traffic.matrix.len() <= 1;
    for (what, is_described) in [
        (Measurement::Latency, is_named && !shapes_power),
        (Measurement::Area, has_cells),
        (Measurement::Power, power.as_ref().is_some_and(|it| it.is_asked)),
    ] {
        if is_described && skip.contains(&what) {
            return Err(Error::usage(format!("--skip {what} leaves out what another option says how to measure")));
        }
    }
    if !is_named && system.agent().demand(analysis, Pattern::Transpose, None, traffic.seed).is_ok() {
        traffic.traffic = vec![Pattern::Uniform, Pattern::Transpose];
    }
    let (traffics, area_recipe) = (traffic.on(&system)?, cells.recipe()?);
    let power_load = power.as_ref().map(|it| it.load(&traffics[0])).transpose()?;
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_report", system.name())));
    // A folder that cannot be written should not cost the measurements.
    output::write_results(&folder, &FileSet::default())?;
    warn(&system.warnings());

    let (files, mut desk) = (emit::fabric(&system), Desk { skip, tools: vec![], failure: None });
    let rtl = rtl_hash(&files);
    let curves = desk.measure(Measurement::Latency, &[VERILATOR, CXX], || curves(&system, &traffics, &traffic))?;
    let flows = match flows::runnable(&system) {
        _ if system.plan.flows.is_empty() => None,
        Ok(_) => Some(desk.measure(Measurement::Latency, &[VERILATOR, CXX], || {
            run_flows(&system, &traffic, Default::default()).map(|(outcome, _)| outcome)
        })?),
        Err(_) => Some(Err("Not measured: the config gives no rate for `clk` under [clocks].".to_owned())),
    };
    let synthesizers = if cells.liberty.is_some() { &[YOSYS, OPENSTA][..] } else { &[YOSYS] };
    let area =
        desk.measure(Measurement::Area, synthesizers, || area(&system, &cells, &format!("{rtl} {area_recipe}")))?;
    let power = power.zip(power_load).map(|(section, load)| match load {
        Ok(offered) => desk.measure(Measurement::Power, &[YOSYS], || section.measure(offered.as_ref(), &traffic)),
        Err(error) => Ok(Err(format!("Not measured: {}.", cause(&error).replace("\nhelp: ", "; ")))),
    });
    let power = power.transpose()?;
    let mut points = curves.iter().flatten().flat_map(|labelled| &labelled.curve.points);
    let failure = points.find_map(|point| report::failure(&point.1));
    let of_flows = flows.iter().flatten().find_map(|outcome| report::failure(&outcome.measurement));
    let of_power = power.iter().flatten().find_map(|(estimate, _)| report::failure(&estimate.measurement));
    let failure = failure.or(of_flows).or(of_power).or(desk.failure);
    let contents = Contents {
        system: &system,
        files: &files,
        figures: during(MEASURING, || system.plan.figures(analysis, traffic.hotspot, traffic.seed)),
        curves,
        flows: flows.map(|measured| (flows::assess(&system), measured)),
        method: traffic.method(),
        packet_flits: traffic.lengths(&system).to_string(),
        area,
        area_unit: cells.unit(),
        power,
        proofs: proofs_path(&rtl).ok().and_then(|path| cache::recall(&path)),
        config: config.text(),
        command: command_line(),
        tools: desk.tools,
    };
    let (mut report, files) = datasheet::write(&contents);
    output::write_results(&folder, &files)?;
    report.list_files(&files, &folder);
    Ok(Outcome { report, failure })
}

/// Takes the measurements that it can, and notes what it used and what went wrong.
struct Desk {
    skip: Vec<Measurement>,
    tools: Vec<(&'static str, String)>,
    failure: Option<Error>,
}

impl Desk {
    /// Only bad usage ends the command: without a measurement the rest of the datasheet still stands.
    fn measure<T>(
        &mut self,
        what: Measurement,
        tools: &[Tool],
        take: impl FnOnce() -> Result<T>,
    ) -> Result<Measured<T>> {
        if self.skip.contains(&what) {
            return Ok(Err(format!("Not measured: left out by --skip {what}.")));
        }
        if let Some(Tool { program, package, .. }) = tools.iter().find(|tool| tool.find().is_err()) {
            warn(&[format!("the datasheet has no {what}, since `{program}` is not on PATH")]);
            return Ok(Err(format!(
                "Not measured: {program} is missing. Install it (Debian's package is {package}), and run this again."
            )));
        }
        let new = tools.iter().filter(|tool| self.tools.iter().all(|known| known.0 != tool.program));
        self.tools.extend(Vec::from_iter(new.filter_map(|tool| Some((tool.program, tool.version().ok()?)))));
        match take() {
            Err(error) if error.kind() == ErrorKind::Usage => Err(error),
            Err(error) => Ok(Err(format!("Not measured: {}", cause(self.failure.insert(error))))),
            Ok(measured) => Ok(Ok(measured)),
        }
    }
}

fn curves<'a>(system: &'a System, traffics: &[Named], options: &Traffic) -> Result<Vec<Labelled<'a>>> {
    let mut curves = Vec::new();
    for design in system.wholes() {
        let simulation = simulation(system, design, options.for_sweeps(traffics.len()))?;
        for Named { name, traffic, .. } in traffics {
            let label =
                if design.name() == system.name() { name.clone() } else { format!("{}, {name}", design.name()) };
            note(format_args!("sweeping {label} traffic"));
            curves.push(Labelled {
                label,
                design,
                units: system.agent().units(),
                curve: sim::sweep(&simulation, traffic, options.method(), |_, _| ())?,
            });
        }
    }
    Ok(curves)
}

fn area(system: &System, cells: &Cells, recipe: &str) -> Result<Report> {
    let path = cache::folder()?.join(cache::key(format!("breakdown {recipe} {}", cells.unit())) + ".result");
    if let Some(report) = cache::recall(&path) {
        return Ok(report);
    }
    note(format_args!("synthesizing {}", system.name()));
    let (target, liberty) = (cells.target, cells.library());
    let options = SynthOptions { scope: Scope::Fabric, target, liberty, flatten: false, breakdown: true };
    let report = report::synthesis(&tools::synthesize(system, &options)?, &options, None);
    cache::store(&path, &report).map(|()| report)
}

/// This command, without the options that change nothing in the datasheet.
fn command_line() -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut line = "nocgen".to_owned();
    while let Some(word) = given.next() {
        if word == "--out" {
            given.next();
        } else if word != "--json" && !word.starts_with("--out=") {
            line += &format!(" {}", shlex::try_quote(&word).unwrap_or_default());
        }
    }
    line
}

fn proofs_path(rtl_hash: &str) -> Result<PathBuf> {
    Ok(cache::folder()?.join(cache::key(format!("proofs {rtl_hash} {}", versions(&[]))) + ".result"))
}

/// Proofs of a folder that may have been edited say nothing about the config's own RTL, so they are not kept.
pub fn prove_and_remember(shared: &Shared, arguments: Prove) -> Result<Outcome> {
    let is_fresh = arguments.rtl.is_none();
    let outcome = design_commands::prove(shared, arguments)?;
    let remember = || {
        let system = shared.system_of(&shared.load()?)?;
        cache::store(&proofs_path(&rtl_hash(&emit::fabric(&system)))?, &outcome.report)
    };
    if is_fresh && let Err(error) = remember() {
        warn(&[format!("`nocgen report` will not show these proofs: {}", cause(&error))]);
    }
    Ok(outcome)
}
