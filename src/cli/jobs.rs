//! The jobs of `sweep` and `explore`: what each depends on, and how it is carried out, here or by `nocgen job`.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::arguments::{Cli, Command, Mapping, Shared, choice, on_plane};
use super::sim_arguments::{Named, Traffic};
use super::{Outcome, note};
use crate::collective;
use crate::config::Config;
use crate::config::collectives::Operation;
use crate::design::Design;
use crate::emit::{self, FileSet};
use crate::error::{Error, Result};
use crate::explore::{self, Batch, Job, Runner, Variant, buffered_bits, copy_input};
use crate::sim::{self, Simulation};
use crate::tools::launcher::Launcher;
use crate::tools::process::{CXX, Tool, VERILATOR, YOSYS, cores};
use crate::tools::{self, Engine, Liberty, Scope, SynthOptions, Target, cache};

const VERSION: &str = env!("CARGO_PKG_VERSION");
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

#[derive(Serialize, Deserialize)]
struct Order {
    version: String,
    config: String,
    plane: Option<String>,
    allow_deadlock: bool,
    task: Task,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Area {
        target: String,
        liberty: Option<Liberty>,
    },
    /// The curve of one of the traffics that a command line describes, whose matrices have been copied.
    Curve {
        command_line: Vec<String>,
        matrices: Vec<String>,
        index: usize,
    },
    Collective {
        operation: String,
        bytes: usize,
    },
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
}

/// This program's own build counts too, since it holds the scripts and the traffic generators.
pub fn versions(tools: &[Tool]) -> String {
    let program = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    format!("{VERSION} {:?} {:?}", program.ok(), tools.iter().map(|tool| tool.version().ok()).collect::<Vec<_>>())
}

pub fn rtl_hash(files: &FileSet) -> String {
    cache::key(files.iter().filter(|file| file.0.starts_with("rtl/")).flat_map(<[_; 2]>::from).collect::<String>())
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

    pub fn design(&'a self, variant: &Variant, design: &'a Design, label: &'a str) -> Result<Planned<'a>> {
        let config = variant.settled_in(self.folder)?;
        Ok(Planned { planner: self, design, label, config, rtl_hash: rtl_hash(&emit::fabric(design)) })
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
        let liberty = cells.liberty.as_ref().and_then(|path| std::path::absolute(path).ok());
        let liberty = liberty.map(|path| cells.mapping.of(path));
        let task = Task::Area { target: cells.target.to_string(), liberty };
        self.job("area", "area", self.tile_seconds(), recipe.to_owned(), task)
    }

    fn simulator(&self) -> &str {
        self.planner.simulator.get_or_init(|| versions(&[VERILATOR, CXX]))
    }

    pub fn collective(&self, operation: Operation, bytes: usize) -> Job {
        let flits = 8.0 * bytes as f64 / self.design.widths.payload as f64;
        let seconds = 1.0 + flits * self.design.analysis.topology.routers.len() as f64 / 1e5;
        let (recipe, operation) = (format!("{} {operation} {bytes}", self.simulator()), operation.to_string());
        self.job("collective", &operation.clone(), seconds, recipe, Task::Collective { operation, bytes })
    }

    /// `named` is the traffic at `index` among those of `options`.
    pub fn curve(&self, options: &Traffic, index: usize, named: &Named) -> Result<Job> {
        let recipe = format!("{} {:?} {:?} {}", self.simulator(), named.traffic, options.method(), options.engine);
        let matrices =
            options.matrix.iter().map(|path| copy_input(path, self.planner.folder)).collect::<Result<_>>()?;
        let command_line = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
        let router_cycles =
            self.design.analysis.topology.routers.len() as f64 * (options.warmup + options.cycles) as f64;
        let seconds = 0.6 * self.tile_seconds() + router_cycles / 1e5;
        let what = format!("{} traffic", named.name);
        Ok(self.job("curve", &what, seconds, recipe, Task::Curve { command_line, matrices, index }))
    }
}

fn perform(order: &Json, folder: &Path) -> Result<Json> {
    if order["version"] != VERSION {
        return Err(Error::usage(format!("this is nocgen {VERSION}, and the order is from {}", order["version"])));
    }
    let damaged = |why: &dyn std::fmt::Display| Error::usage(format!("the order is damaged: {why}"));
    let Order { config, plane, allow_deadlock, task, .. } = Order::deserialize(order).map_err(|why| damaged(&why))?;
    let config = on_plane(Config::parse(&config, folder.join("job.toml"), &[])?, plane.as_deref())?;
    let design = Design::of(&config, allow_deadlock)?;
    match task {
        Task::Area { target, liberty } => {
            let target = choice(&target).map_err(|why| damaged(&why))?;
            let options = SynthOptions { scope: Scope::Fabric, target, liberty, flatten: false, breakdown: false };
            let cost = tools::synthesize(&design, &options)?.total;
            Ok(json!(match target {
                Target::Generic if options.liberty.is_some() => (cost.area * 1e3).round() / 1e3,
                Target::Generic => cost.cells,
                _ => cost.luts,
            }))
        }
        Task::Collective { operation, bytes } => {
            let simulation = Simulation::new(&design, Engine::Tiled, None, || ())?;
            Ok(json!(collective::cycles(&simulation, choice(&operation).map_err(|why| damaged(&why))?, bytes)?))
        }
        Task::Curve { command_line, matrices, index } => {
            let mut options = match Cli::try_parse_from(command_line).map_err(|why| damaged(&why))?.command {
                Some(Command::Sweep(sweep)) => sweep.traffic,
                Some(Command::Explore(explore)) => explore.traffic,
                _ => return Err(damaged(&"its command has no traffic")),
            };
            options.matrix = matrices.iter().map(|copy| folder.join(copy)).collect();
            let all = options.on(&design.analysis.topology)?;
            let named = all.get(index).ok_or_else(|| damaged(&"its command has too few traffics"))?;
            let simulation = Simulation::new(&design, options.engine, None, || ())?;
            Ok(json!(sim::sweep(&simulation, &named.traffic, options.method(), |_, _| ())?))
        }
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
