//! Hardware that a network can have in every tile, beside its router. Each addition is a folder, and the modules that
//! are assembled around the tiles reach it only through [`Addition`].

pub mod monitor;
pub mod tree;

use crate::analysis::Analysis;
use crate::config::{NetworkSpec, Problem};
use crate::design::{Design, Signal, TileKind};
use crate::emit::verilog::Connections;
use crate::emit::{FileSet, Module};
use crate::report::Report;

/// A tile within the module of its die.
pub struct Placed<'a> {
    pub design: &'a Design,
    pub kind: &'a TileKind,
    pub router: usize,
    /// An endpoint's place in that module's ports.
    pub place: &'a dyn Fn(usize) -> usize,
}

pub trait Addition: Sync {
    /// Checks that it fits the network, and adds what the proofs take for granted.
    fn plan(&self, _: &mut NetworkSpec, _: &mut Vec<Problem>) {}

    fn modules(&self, design: &Design) -> Vec<Module>;

    /// The ports that have a slice for each of so many endpoints.
    fn endpoint_ports(&self, _: &Design, _endpoints: usize) -> Vec<Signal> {
        Vec::new()
    }

    /// The ports that each die has once. A network without chiplets is one die.
    fn die_ports(&self, _: &Design) -> Vec<Signal> {
        Vec::new()
    }

    /// The Verilog that goes before the tiles of a die.
    fn die_text(&self, _: &Design, _die: usize) -> String {
        String::new()
    }

    /// The Verilog that makes an outline's [`Addition::die_ports`] from those of the channels that are built for it.
    /// It goes in the module that holds them, where [`Design::channel_wire`] names theirs.
    fn joining_text(&self, _outline: &Design, _channels: &[Design]) -> String {
        String::new()
    }

    /// In groups.
    fn tile_ports(&self, design: &Design, kind: &TileKind) -> Vec<Vec<Signal>>;

    fn connect_tile(&self, connections: &mut Connections, tile: &Placed);

    /// The Verilog that goes before a tile's router, and after it. `leaving` has a bit set as a flit leaves each output.
    fn tile_text(&self, design: &Design, kind: &TileKind, leaving: &[String]) -> (String, String);

    /// The wire that the router has in place of a link's, if this stands between the two. `side` is `in` or `out`.
    fn router_wire(&self, _side: &str, _link: usize, _: &Signal) -> Option<String> {
        None
    }

    fn connect_router(&self, _: &mut Connections) {}

    /// Whether it sends flits of its own over the links.
    fn moves_flits(&self) -> bool {
        false
    }

    /// Adds files other than RTL.
    fn add_files(&self, _: &mut FileSet, _: &Design) {}

    /// Adds to the lines that say what a design is.
    fn describe(&self, _: &mut Report, _: &Analysis) {}
}

/// The one place where additions are chosen.
pub fn all(network: &NetworkSpec) -> impl Iterator<Item = &'static dyn Addition> + use<> {
    let tree = network.collectives.is_some().then_some(&tree::Tree as &dyn Addition);
    let monitor = network.monitor.is_some().then_some(&monitor::Monitor as &dyn Addition);
    tree.into_iter().chain(monitor)
}

impl Design {
    /// The wire on one of a channel's [`Design::side_signals`], in the module that holds all the channels.
    pub fn channel_wire(&self, port: &Signal) -> String {
        port.of_part(self.analysis.spec.channel.unwrap_or_default()).name
    }
}

pub fn of(design: &Design) -> impl Iterator<Item = &'static dyn Addition> + use<> {
    all(&design.analysis.spec)
}
