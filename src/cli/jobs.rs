//! The jobs of `sweep` and `explore`: their options, and what each depends on.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value as Json, json};

use super::arguments::{Mapping, Shared, choice};
use super::sim_arguments::{Named, Traffic};
use super::{Outcome, note};
use crate::config::collectives::Operation;
use crate::design::{Design, System};
use crate::emit::{self, FileSet};
use crate::error::{Error, Result};
use crate::explore::{self, Batch, Job, Order, Powering, Runner, Task, VERSION, Variant, buffered_bits, perform};
use crate::sim::Engine;
use crate::tools::launcher::Launcher;
use crate::tools::process::{CXX, Tool, VERILATOR, YOSYS, cores};
use crate::tools::{Liberty, Target, cache};

const LAUNCHED_AT_ONCE: usize = 16;

#[derive(Debug, Args)]
pub struct Launch {
    /// Run each job through this command, such as "srun --ntasks=1 --exact"; its machines must share the output folder
    #[arg(long, value_name = "COMMAND")]
    pub launcher: Option<Launcher>,
    /// Jobs at a time [default: one a core, or 16 with a launcher]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Further attempts at a launched job that fails
    #[arg(long, value_name = "N", default_value_t = 2, requires = "launcher", value_parser = clap::value_parser!(u32).range(..=100))]
    pub retries: u32,
}

impl Launch {
    pub fn run(&self, folder: &Path, jobs: &[Job]) -> Result<Batch> {
        let usual = if self.launcher.is_some() { LAUNCHED_AT_ONCE } else { cores() };
        let (launcher, workers) = (self.launcher.as_ref(), self.jobs.map_or(usual, usize::from));
        Runner { folder, launcher, workers, retries: self.retries, perform, note: &|line| note(line) }.run(jobs)
    }
}

/// Makes the jobs of a study.
pub struct Planner<'a> {
    folder: &'a Path,
    shared: &'a Shared,
    simulator: OnceCell<String>,
}

/// Makes the jobs of one design.
pub struct Planned<'a> {
    planner: &'a Planner<'a>,
    design: &'a Design,
    label: &'a str,
    /// A config that gives the design from the study's folder.
    pub config: String,
    rtl_hash: String,
    /// The clocks' rates change a simulation, and not the RTL.
    rates: String,
}

/// This program's own build counts too, since it holds the scripts and the traffic generators.
pub fn versions(tools: &[Tool]) -> String {
    let program = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    format!("{VERSION} {:?} {:?}", program.ok(), tools.iter().map(|tool| tool.version().ok()).collect::<Vec<_>>())
}

pub fn rtl_hash(files: &FileSet) -> String {
    cache::key(files.rtl_files().flat_map(<[_; 2]>::from).collect::<String>())
}

/// What area is measured in.
#[derive(Debug, Args)]
pub struct Cells {
    /// Area is in cells for generic, and in LUTs for xc7, ecp5 or ice40
    #[arg(long, default_value = "generic", value_parser = choice::<Target>)]
    pub target: Target,
    /// Measure area in this cell library
    #[arg(long, value_name = "LIB", conflicts_with = "target")]
    pub liberty: Option<PathBuf>,
    #[command(flatten)]
    mapping: Mapping,
}

impl Cells {
    pub fn library(&self) -> Option<Liberty> {
        self.liberty.clone().map(|path| self.mapping.of(path))
    }

    pub fn unit(&self) -> String {
        match &self.liberty {
            Some(path) => format!("the units of {}", path.file_name().unwrap_or_default().display()),
            None if self.target == Target::Generic => "generic cells".to_owned(),
            None => format!("{} LUTs", self.target),
        }
    }

    /// What an area depends on, beside the RTL.
    pub fn recipe(&self) -> Result<String> {
        let selection = self.library().map(|library| library.select()).transpose()?;
        Ok(format!("{} {} {}", versions(&[YOSYS]), self.target, cache::key(format!("{selection:?}"))))
    }
}

impl<'a> Planner<'a> {
    pub fn new(folder: &'a Path, shared: &'a Shared) -> Self {
        Self { folder, shared, simulator: OnceCell::new() }
    }

    pub fn design(&'a self, variant: &Variant, system: &'a System, label: &'a str) -> Result<Planned<'a>> {
        let config = variant.settled_in(self.folder)?;
        let rates = format!("{:?}", system.plan.clocks.hertz);
        Ok(Planned {
            planner: self,
            design: system.network(),
            label,
            config,
            rtl_hash: rtl_hash(&emit::fabric(system)),
            rates,
        })
    }
}

impl Planned<'_> {
    fn job(&self, kind: &'static str, what: &str, guessed_seconds: f64, recipe: String, task: Task) -> Job {
        let Shared { plane, allow_deadlock, .. } = self.planner.shared;
        let (config, plane, allow_deadlock) = (self.config.clone(), plane.clone(), *allow_deadlock);
        Job {
            label: format!("{}: {what}", self.label),
            kind,
            guessed_seconds,
            key: cache::key(format!("{kind} {} {recipe}", self.rtl_hash)),
            order: json!(Order { version: VERSION.into(), config, plane, allow_deadlock, task }),
        }
    }

    /// The tools take about as long as there are VCs and buffered bits in one tile of each kind.
    fn tile_seconds(&self) -> f64 {
        let (design, links) = (self.design, self.design.analysis.topology.links.len().max(1));
        let inputs: usize = design.kinds.iter().map(|kind| kind.inputs()).sum();
        inputs as f64 * (0.7 * design.analysis.program.vcs as f64 + buffered_bits(design) / links as f64 / 500.0)
    }

    /// `recipe` is that of the cells.
    pub fn area(&self, cells: &Cells, recipe: &str) -> Job {
        let task = Task::Area { target: cells.target.to_string(), liberty: cells.library().map(Liberty::absolute) };
        self.job("area", "area", self.tile_seconds(), recipe.to_owned(), task)
    }

    /// `recipe` is that of the cells.
    pub fn power(&self, powering: &Powering, recipe: &str, options: &Traffic, named: &Named) -> Job {
        let (Powering { wires, rate, .. }, traffic, method) = (powering, named.traffic.clone(), options.method());
        let recipe = format!("{recipe} {} {wires:?} {rate} {traffic:?} {method:?}", self.rates);
        let task = Task::Power { powering: powering.clone(), traffic, method };
        self.job("power", "power", 1.5 * self.tile_seconds(), recipe, task)
    }

    fn simulator(&self) -> String {
        format!("{} {}", self.planner.simulator.get_or_init(|| versions(&[VERILATOR, CXX])), self.rates)
    }

    pub fn collective(&self, operation: Operation, bytes: usize, engine: Engine) -> Job {
        let flits = 8.0 * bytes as f64 / self.design.widths.payload as f64;
        let seconds = 1.0 + flits * self.design.analysis.topology.routers.len() as f64 / 1e5;
        let recipe = format!("{} {operation} {bytes} {engine}", self.simulator());
        let task = Task::Collective { operation: operation.to_string(), bytes, engine: engine.to_string() };
        self.job("collective", &operation.to_string(), seconds, recipe, task)
    }

    pub fn curve(&self, options: &Traffic, named: &Named) -> Job {
        let recipe = format!("{} {:?} {:?} {}", self.simulator(), named.traffic, options.method(), options.engine);
        let router_cycles = self.design.analysis.topology.routers.len() as f64
            * (options.method().warmup + options.method().cycles) as f64;
        let seconds = 0.6 * self.tile_seconds() + router_cycles / 1e5;
        let what = format!("{} traffic", named.name);
        let task = Task::Curve {
            traffic: named.traffic.clone(),
            method: options.method(),
            engine: options.engine.to_string(),
        };
        self.job("curve", &what, seconds, recipe, task)
    }
}

pub fn serve(order: &Path) -> Result<Outcome> {
    explore::serve(order, perform).map(|()| Outcome::default())
}

pub fn read<T: serde::de::DeserializeOwned>(result: Result<Json>) -> Result<T> {
    serde_json::from_value(result?).map_err(|why| Error::tool(format!("a job's result cannot be read: {why}")))
}

/// An error's text, to go within another message.
pub fn cause(error: &Error) -> String {
    error.to_string().replacen("error: ", "", 1)
}

/// What a study ends with if some of its jobs failed.
pub fn failed_jobs(failed: &[(String, Error)]) -> Option<Error> {
    let (label, first) = failed.iter().min_by_key(|failure| failure.1.kind().exit_status())?;
    let others: String =
        failed.iter().filter(|other| other.0 != *label).map(|other| format!("\n{} failed too", other.0)).collect();
    let text = format!(
        "error: {label} failed: {}{others}\nnote: every finished result is kept, so running this again does only the rest",
        cause(first)
    );
    Some(Error::rendered(first.kind(), text))
}
