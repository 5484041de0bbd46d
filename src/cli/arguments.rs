//! The commands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::collective_commands::{Collective, Workload};
use super::explore_arguments::Explore;
use super::fit_commands::Fit;
use super::model_commands::Model;
use super::power_commands::Power;
use super::progress::{self, PROVING};
use super::report_commands::Datasheet;
use super::sim_arguments::Sim;
use super::sweep_commands::Sweep;
use crate::config::{self, Choice, Config};
use crate::design::System;
use crate::error::{Error, Result};
use crate::tools::{BenchMode, Device, Liberty, Scope, Simulator, Target};
use crate::traffic::Hotspot;

/// Generates a network on chip as plain Verilog, after proving it free of deadlock.
///
/// Without a command, nocgen generates. Exit status: 0 success, 1 the design failed a check,
/// 2 bad usage or config, 3 a tool is missing or failed, or output could not be written.
#[derive(Debug, Parser)]
#[command(name = "nocgen", version, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
    #[command(flatten)]
    pub generate: Generate,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Prove the routing, then write the RTL, its testbench and a Makefile
    Generate(Generate),
    /// Prove the routing and print the analysis
    Check(Check),
    /// Run the self-checking testbench on the whole top module
    Test(Test),
    /// Estimate area and delay with Yosys
    Synth(Synth),
    /// Estimate power, by running traffic on the netlist in a cell library
    Power(Power),
    /// Prove properties of the routers' RTL with Yosys and ABC
    Prove(Prove),
    /// Measure latency and throughput of the RTL at one load
    Sim(Sim),
    /// Measure latency against load, and find saturation
    Sweep(Sweep),
    /// Run a collective, such as an all-reduce, on the RTL
    Collective(Collective),
    /// Run a training step on the RTL
    Workload(Workload),
    /// Write a datasheet: one HTML page with drawings, latency, area and proofs
    Report(Datasheet),
    /// Search variants of a design for the best in area, throughput and latency
    Explore(Explore),
    /// Place the endpoints on a topology, or design a network, to meet the config's flows
    Fit(Fit),
    /// Write the design as a shared library with a C header, for your own simulator
    Model(Model),
    /// Print a starter config, or write it to a new file
    Init {
        /// The file to create
        file: Option<PathBuf>,
        /// Start from an AXI4 crossbar, not from a mesh with stream ports
        #[arg(long)]
        axi: bool,
    },
    /// Print the JSON Schema of the config
    Schema,
    /// List the outside tools, their versions and what needs them
    Doctor,
    /// Print a script that completes nocgen's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Carry out one job of a `sweep` or `explore`; a launcher runs this
    #[command(hide = true)]
    Job { order: PathBuf },
}

#[derive(Debug, Args)]
pub struct Shared {
    /// The design's TOML file
    #[arg(long, short, global = true, value_name = "FILE")]
    pub config: Vec<PathBuf>,
    /// Override a config key; may be repeated
    #[arg(long, global = true, value_name = "SECTION.KEY=VALUE")]
    pub set: Vec<String>,
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Build a design whose deadlock proof fails, to watch it hang
    #[arg(long, global = true)]
    pub allow_deadlock: bool,
    /// Work on one [[plane]] of the config
    #[arg(long, global = true, value_name = "NAME")]
    pub plane: Option<String>,
}

#[derive(Debug, Args)]
pub struct Generate {
    /// Where to write [default: rtl_out/<name>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Emit only the best-connected router, with its link ports
    #[arg(long)]
    pub router_only: bool,
}

#[derive(Debug, Args)]
pub struct Check {
    /// The hotspot pattern's endpoint, and its share of all traffic [default: 0:1]
    #[arg(long, value_name = "ID:FRACTION")]
    pub hotspot: Option<Hotspot>,
    /// The seed of the permutation pattern
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Write drawings of the network, and the proof's certificate, here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Test {
    /// verilator or icarus
    #[arg(long, default_value = "verilator", value_parser = choice::<Simulator>)]
    pub simulator: Simulator,
    /// rtl; assertions, to switch on those that `prove` proves; or netlist, to run on Yosys's
    #[arg(long, default_value = "rtl", value_parser = choice::<BenchMode>)]
    pub mode: BenchMode,
    /// Varies the traffic
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    pub seed: u32,
    /// Packets from each endpoint in each of the bench's phases
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub packets: u32,
}

#[derive(Debug, Args)]
pub struct Synth {
    /// fabric, or router: the best-connected one, without its endpoint adapters
    #[arg(long, default_value = "fabric", value_parser = choice::<Scope>)]
    pub scope: Scope,
    /// generic, xc7, ecp5 or ice40
    #[arg(long, default_value = "generic", value_parser = choice::<Target>)]
    pub target: Target,
    /// Map to this cell library, and time the result with OpenSTA
    #[arg(long, value_name = "LIB")]
    pub liberty: Option<PathBuf>,
    #[command(flatten)]
    pub mapping: Mapping,
    /// Synthesize the fabric as one module, positions folded in; slower, and a little smaller
    #[arg(long)]
    pub flatten: bool,
    /// Leave out the breakdown, which halves the work
    #[arg(long)]
    pub totals_only: bool,
    /// With --target ice40, also place and route the fabric with nextpnr: hx1k, hx8k, lp8k or up5k
    #[arg(long, value_name = "DEVICE", num_args = 0..=1, default_missing_value = "hx8k", value_parser = choice::<Device>)]
    pub place_and_route: Option<Device>,
    /// Keep netlist.v and the logs here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// How the library of `--liberty` is used.
#[derive(Debug, Args)]
pub struct Mapping {
    /// The library's buffer or inverter that drives the inputs [default: BUFX2, or else the smallest buffer]
    #[arg(long, value_name = "CELL", requires = "liberty")]
    driving_cell: Option<String>,
    /// Cells to leave out, beside those for power domains and probing; * is any text, and ? any letter
    #[arg(long, value_name = "PATTERNS", value_delimiter = ',', requires = "liberty")]
    dont_use: Vec<String>,
}

impl Mapping {
    pub fn of(&self, path: PathBuf) -> Liberty {
        Liberty { path, driving_cell: self.driving_cell.clone(), dont_use: self.dont_use.clone() }
    }
}

#[derive(Debug, Args)]
pub struct Prove {
    /// Prove the modules in this generated folder, edits included, instead of fresh ones
    #[arg(long, value_name = "DIR")]
    pub rtl: Option<PathBuf>,
    /// Start no proof after this many seconds, and give none more than a tenth of them
    #[arg(long, value_name = "SECONDS", default_value_t = 1200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub timeout: u64,
    /// Where a failure's waveform goes [default: rtl_out/<name>_prove]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// Reads a value as the config does: in any letter case, with the nearest suggested.
pub fn choice<T: Choice>(text: &str) -> Result<T, String> {
    config::choose("", text, T::NAMES).map(|index| T::ALL[index]).map_err(|complaint| complaint.fix)
}

impl Shared {
    pub fn configs(&self) -> Result<&[PathBuf]> {
        if self.config.is_empty() {
            return Err(Error::usage(
                "no --config FILE is given\nhelp: `nocgen init noc.toml` writes one to start from",
            ));
        }
        Ok(&self.config)
    }

    pub fn load(&self) -> Result<Config> {
        match self.configs()? {
            [path] => Config::load(path, &self.set)?.on_plane(self.plane.as_deref()),
            _ => Err(Error::usage("this command takes one --config")),
        }
    }

    /// The verified design of a config.
    pub fn system_of(&self, config: &Config) -> Result<System> {
        progress::during(PROVING, || System::of(config, self.allow_deadlock))
    }

    /// The verified design, its warnings shown.
    pub fn system(&self) -> Result<System> {
        let system = self.system_of(&self.load()?)?;
        super::warn(&system.warnings());
        Ok(system)
    }

    pub fn refuse_design(&self) -> Result<()> {
        if self.config.is_empty() && self.set.is_empty() && self.plane.is_none() && !self.allow_deadlock {
            return Ok(());
        }
        Err(Error::usage("this command reads no design, so it takes no --config, --set, --plane or --allow-deadlock"))
    }
}
