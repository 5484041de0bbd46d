//! What endpoints see: stream ports, AXI ports, or streams that fail over between two planes. Each interface is a
//! folder, and the rest of nocgen reaches it only through [`Interface`].

pub mod axi;
mod failover;
mod stream;

use std::fmt::Debug;
use std::sync::Arc;

use crate::analysis::Analysis;
use crate::config::flows::Flow;
use crate::config::{NetworkSpec, Problem, Spec};
use crate::design::luts::Bill;
use crate::design::{Design, Signal, System};
use crate::emit::FileSet;
use crate::flows::{self, Placed};
use crate::plan::Clock;
use crate::report::Report;
use crate::report::datasheet::Block;
use crate::router::Proofs;
use crate::sim::{Agent, Measurement, Shell};
use crate::tools::{BenchRun, Simulator};
use crate::topology::Topology;

/// An interface, and the networks that it needs.
pub struct Needs {
    pub networks: Vec<NetworkSpec>,
    pub interface: Arc<dyn Interface>,
}

/// The one place where an interface is chosen.
pub fn choose(spec: &Spec) -> Result<Needs, Vec<Problem>> {
    match (&spec.axi, &spec.dual_plane) {
        (Some(keys), _) => axi::needs(keys, &spec.flows.list, spec.network.clone()),
        (_, Some(keys)) => failover::needs(keys, spec),
        _ => stream::needs(spec),
    }
}

/// The modules that tools start from.
pub struct Tops {
    /// The outermost.
    pub linted: String,
    /// The innermost that has all the logic.
    pub synthesized: String,
    pub benches: Vec<String>,
}

/// An interface's parts of the datasheet.
pub struct Pages {
    /// What the data of a network's flit is.
    pub payload: fn(&Design) -> &'static str,
    pub ports: Vec<Block>,
    pub addresses: Vec<Block>,
}

pub trait Interface: Debug + Send + Sync {
    /// Those that its ports run on, beside the networks' own.
    fn clocks(&self) -> Vec<Clock> {
        Vec::new()
    }

    /// Whether it sets what this key would.
    fn overrules(&self, _key: &str) -> bool {
        false
    }

    fn warnings(&self, system: &System) -> Vec<String>;

    /// An estimate of what it adds to the networks in an FPGA.
    fn area(&self, _: &System) -> Bill {
        Bill::default()
    }

    /// Finds the endpoints of a flow.
    fn place(&self, flow: &Flow, topology: &Topology) -> Result<Placed, Problem> {
        Placed::of_streams(flow, topology)
    }

    /// Tells a network who talks on it, if it is to carry these flows alone.
    fn keep_only(&self, flows: &[Placed], network: &mut NetworkSpec) {
        network.talks = Some(flows::pairs(flows));
    }

    /// By id, the names of the network's first endpoints. One that has no name is empty.
    fn names(&self, spec: &Spec) -> Vec<String> {
        spec.flows.names.clone()
    }

    /// The top module's ports after `clk` and `rst_n`.
    fn ports(&self, system: &System) -> Vec<Signal>;

    /// Adds the RTL around the networks, and the benches.
    fn add_modules(&self, files: &mut FileSet, system: &System);

    fn tops(&self, system: &System) -> Tops;

    /// Its modules that synthesis costs, each with how often it is used. None has parameters.
    fn parts(&self, system: &System) -> Vec<(String, usize)>;

    /// Adds files that help to use the design. `ports` are those of the outermost module.
    fn add_aids(&self, files: &mut FileSet, system: &System, ports: &[Signal]);

    /// How the simulator builds it around one of the networks.
    fn shell(&self, system: &System, design: &Design) -> Shell;

    /// What drives its ports in the simulator.
    fn agent(&self) -> &dyn Agent;

    /// Why `collective` cannot run on it, if so.
    fn bars_collectives(&self) -> Option<&'static str> {
        None
    }

    /// What `prove` must prove of its own modules, if anything.
    fn proofs(&self, _: &System) -> Option<Proofs> {
        None
    }

    /// Adds to the lines that say what a design is.
    fn describe(&self, report: &mut Report, analysis: &Analysis);

    fn report_bench(&self, system: &System, simulator: Simulator, run: &BenchRun) -> Report {
        crate::report::bench(system.name(), simulator, run)
    }

    /// Adds to the report of a simulation.
    fn report_measurement(&self, _: &mut Report, _: &Measurement) {}

    fn pages(&self, system: &System, files: &FileSet) -> Pages;
}
