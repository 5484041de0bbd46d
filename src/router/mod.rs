//! The kinds of router. Each is a folder, and the rest of nocgen reaches it only through [`RouterKind`].

mod alone;
mod elastic;
pub mod proofs;
pub mod vc;

pub use alone::{looped_router, looped_tile};
pub use proofs::Proofs;

use crate::config::RouterKindName;
use crate::design::{Design, Signal, TileKind};
use crate::emit::{FileSet, Module};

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

/// The one place where a kind is chosen.
pub fn kind(design: &Design) -> &'static dyn RouterKind {
    match design.analysis.spec.router.kind {
        RouterKindName::Vc => &vc::VcRouter,
        RouterKindName::Elastic => &elastic::ElasticRouter,
    }
}
