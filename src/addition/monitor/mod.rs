//! The counters and the watchdog. Each die has a ring of its routers' monitors, and an AXI4-Lite port that reads them.
//! Where the network is built once for each channel, so is the ring, and the rings share the port.

mod channels;
mod header;
mod ports;
mod rtl;

pub use channels::{ERROR_BITS, error_wire};
pub use ports::OWN_RESET;

use super::{Addition, Placed};
use crate::config::monitor::ERRORS;
use crate::config::{Code, NetworkSpec, Problem};
use crate::design::{Design, Signal, TileKind};
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, concatenation};
use crate::emit::{FileSet, Module};

const MODULES: &[(&str, &str)] = sources!["templates/rtl/monitor":
    "by_input", "error_log", "event_counters", "feeder", "link_watch", "monitor", "monitor_join", "monitor_port", "watchdog"];
const SHARED: &[(&str, &str)] = sources!["templates/rtl": "and_or_mux", "or_slices", "pipe"];

pub struct Monitor;

impl Addition for Monitor {
    fn plan(&self, network: &mut NetworkSpec, problems: &mut Vec<Problem>) {
        if network.monitor.is_some_and(|monitor| monitor.errors) && network.channels.is_empty() {
            let message = "`monitor.errors` is for memory-mapped fabrics; a stream fabric has `bad_dest`";
            problems.push(Problem::new(ERRORS.path, Code::Conflict, message, "remove the key"));
        }
    }

    fn modules(&self, design: &Design) -> Vec<Module> {
        MODULES.iter().chain(SHARED).map(|source| renamed(design, source)).collect()
    }

    fn die_ports(&self, design: &Design) -> Vec<Signal> {
        if design.analysis.spec.channel.is_some() { design.ring_ends().to_vec() } else { design.monitor_signals() }
    }

    fn die_text(&self, design: &Design, die: usize) -> String {
        rtl::die_part(design, die)
    }

    fn joining_text(&self, outline: &Design, channels: &[Design]) -> String {
        outline.built_dies().into_iter().map(|die| channels::shared_port(outline, channels, die)).collect()
    }

    fn tile_ports(&self, design: &Design, kind: &TileKind) -> Vec<Vec<Signal>> {
        vec![design.tile_monitor_signals(kind)]
    }

    fn connect_tile(&self, connections: &mut Connections, tile: &Placed) {
        rtl::connect_tile(connections, tile.design, tile.kind, tile.router);
    }

    fn tile_text(&self, design: &Design, kind: &TileKind, leaving: &[String]) -> (String, String) {
        let flits = concatenation(leaving.iter().map(|valid| format!("|{valid}")));
        (rtl::tile_part(design, kind), format!("\n  assign monitor_flit = {flits};"))
    }

    fn connect_router(&self, connections: &mut Connections) {
        connections.add("view_o", "{monitor_grant, monitor_send, monitor_pop, monitor_valid}");
    }

    fn add_files(&self, files: &mut FileSet, design: &Design) {
        header::add(files, design);
    }
}
