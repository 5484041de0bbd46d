//! The kinds of router. Each is a folder, and the rest of nocgen reaches it only through [`RouterKind`].

mod alone;
mod circuit;
mod deflection;
mod elastic;
mod lockstep;
mod plain;
pub mod proofs;
mod recovery;
mod tdm;
pub mod vc;

pub use alone::{looped_router, looped_tile};
pub use proofs::Proofs;

use crate::analysis::Analysis;
use crate::config::{NetworkSpec, RouterKindName};
use crate::design::{Design, Signal, TileKind};
use crate::emit::{FileSet, Module};
use crate::plan::Plan;
use crate::report::{Report, counted};

pub trait RouterKind: Sync {
    /// A link, seen from the router that it enters: the wires that say a flit is there, the flit, and those that go back.
    fn link_signals(&self, design: &Design) -> Vec<Signal>;

    /// Cycles from a packet's creation until its first beat is taken, in an empty network of plain links.
    fn head_latency(&self, design: &Design, hops: f64) -> f64;

    /// Each kind of tile, and the modules within.
    fn tile_modules(&self, design: &Design) -> Vec<Module>;

    /// The best-connected router as a top module, and the modules within.
    fn lone_router(&self, design: &Design) -> Vec<Module>;

    /// The lines of comment that tell a user of a lone router how its ports work.
    fn protocol(&self, design: &Design, kind: &TileKind) -> String;

    /// Adds the assertions that ship with a design.
    fn add_checks(&self, files: &mut FileSet, design: &Design);

    /// What `prove` must prove.
    fn proofs(&self, design: &Design) -> Proofs;

    /// Clock edges after a tile's last flit has left until its registers are still.
    /// `None` if they can change without a flit or a credit.
    fn settling_edges(&self, design: &Design) -> Option<usize>;

    /// A Verilog expression with a bit for each input VC of the tile at `path`, set if it waits for VC `v` of output `o`.
    fn waiting(&self, design: &Design, kind: &TileKind, path: &str) -> String;

    /// For a monitor, each place of a tile where a flit can wait after it has crossed the switch.
    fn outlets(&self, design: &Design, kind: &TileKind) -> Vec<Outlet>;

    /// What a block diagram says of a router.
    fn sketch(&self, design: &Design, kind: &TileKind) -> Sketch;

    /// Adds the line that says what the routers are, and any others of its own.
    fn describe(&self, report: &mut Report, plan: &Plan, analysis: &Analysis);

    /// What the proof has shown, by the kind's own rule.
    fn proved(&self, analysis: &Analysis) -> String {
        format!("deadlock-free, {} ({})", reach(analysis), counted(analysis.proof.order.len(), "channel"))
    }

    /// Gives a kind of tile what it needs beside the route logic: other pins, or more turns.
    fn adapt(&self, _: &Analysis, _: &mut TileKind) {}

    fn warnings(&self, _: &Design) -> Vec<String> {
        Vec::new()
    }

    /// The mean cycles for which a packet waits before it may enter an empty network.
    fn mean_wait(&self, _: &Design) -> f64 {
        0.0
    }

    /// The most cycles that the kind's own control adds to a time in which no beat arrives.
    fn longest_pause(&self, _: &Design) -> usize {
        0
    }

    /// Whether a sender's `tready` also depends on the links that enter its tile.
    fn ready_follows_links(&self) -> bool {
        false
    }

    /// Whether some bits of a link's flit count even while its valid wire is low. If none does, the sliced engine moves
    /// only the valid flits.
    fn signals_between_flits(&self) -> bool;
}

fn reach(analysis: &Analysis) -> &'static str {
    if analysis.spec.is_bespoke { "every flow arrives" } else { "every endpoint reachable" }
}

pub struct Sketch {
    /// What each input holds.
    pub buffers: String,
    /// The title and the detail of what sets the crossbar, and of any state of the outputs that it reads.
    pub control: (&'static str, String),
    pub output_state: Option<(&'static str, String)>,
    pub has_output_registers: bool,
}

/// A place for the flits of one VC of an output.
pub struct Outlet {
    pub output: usize,
    pub vc: usize,
    /// The tile's wire that says that a flit waits there. `None` for a register that every flit of the output passes.
    pub waits: Option<String>,
}

pub fn kind(design: &Design) -> &'static dyn RouterKind {
    kind_for(&design.analysis.spec)
}

/// The one place where a kind is chosen.
pub fn kind_for(spec: &NetworkSpec) -> &'static dyn RouterKind {
    match spec.router.kind {
        RouterKindName::Vc if spec.routing.recovery.is_some() => &recovery::RecoveryRouter,
        RouterKindName::Vc => &vc::VcRouter,
        RouterKindName::Elastic => &elastic::ElasticRouter,
        RouterKindName::Deflection => &deflection::DeflectionRouter,
        RouterKindName::Circuit => &circuit::CircuitRouter,
        RouterKindName::Tdm => &tdm::TdmRouter,
    }
}
