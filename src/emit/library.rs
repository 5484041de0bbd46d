//! The hand-written modules. They are plain Verilog, and only their names change.

use super::Module;
use crate::design::Design;

/// The start of each module's name in its source file.
const PREFIX: &str = "nocgen_";

macro_rules! sources {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name, ".v")))),+]
    };
}
pub(super) use sources;

const ROUTER: &[(&str, &str)] = sources!["templates/rtl":
    "admission",
    "ages",
    "allocator",
    "and_or_mux",
    "arbiter",
    "congestion",
    "credit_counter",
    "crossbar",
    "flit_buffer",
    "flow_control",
    "held_vcs",
    "input_buffers",
    "input_first_allocator",
    "input_vcs",
    "lane_mux",
    "matching_allocator",
    "matrix_arbiter",
    "memory",
    "or_slices",
    "output_first_matcher",
    "output_offer",
    "output_vcs",
    "packet_credits",
    "pipe",
    "port_choice",
    "precedence",
    "priority",
    "request_filter",
    "round_robin_arbiter",
    "route_queue",
    "route_store",
    "router_core",
    "shared_credits",
    "slot_lists",
    "slot_pointers",
    "sram",
    "switch",
    "transpose",
    "tree_mux",
    "vc_choice",
    "wavefront_matcher",
];
const ADAPTERS: &[(&str, &str)] =
    sources!["templates/rtl":"ejector", "injector", "network_merge", "packet_limiter", "random"];
/// For the features that queue outside the routers.
pub(super) const FIFO: &[(&str, &str)] = sources!["templates/rtl": "fifo"];

pub(super) fn renamed(design: &Design, &(part, text): &(&str, &str)) -> Module {
    let prefix = format!("{}_", design.name());
    Module { name: format!("{prefix}{part}"), text: text.replace(PREFIX, &prefix), is_library: true }
}

pub(super) fn router_modules(design: &Design) -> Vec<Module> {
    ROUTER.iter().map(|source| renamed(design, source)).collect()
}

pub(super) fn fabric_modules(design: &Design) -> Vec<Module> {
    ROUTER.iter().chain(ADAPTERS).map(|source| renamed(design, source)).collect()
}
