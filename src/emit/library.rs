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
    "ages",
    "allocator",
    "and_or_mux",
    "arbiter",
    "congestion",
    "credit_counter",
    "crossbar",
    "flit_buffer",
    "input_first_allocator",
    "input_vcs",
    "lane_mux",
    "matching_allocator",
    "matrix_arbiter",
    "memory",
    "or_slices",
    "output_first_matcher",
    "output_vcs",
    "pipe",
    "priority",
    "round_robin_arbiter",
    "route_queue",
    "route_store",
    "router_core",
    "slot_pointers",
    "sram",
    "switch",
    "transpose",
    "tree_mux",
    "vc_choice",
    "wavefront_matcher",
];
const ADAPTERS: &[(&str, &str)] = sources!["templates/rtl":"ejector", "injector", "random"];

pub(super) fn renamed(design: &Design, &(part, text): &(&str, &str)) -> Module {
    let prefix = format!("{}_", design.name());
    Module { name: format!("{prefix}{part}"), text: text.replace(PREFIX, &prefix) }
}

pub(super) fn router_modules(design: &Design) -> Vec<Module> {
    ROUTER.iter().map(|source| renamed(design, source)).collect()
}

pub(super) fn fabric_modules(design: &Design) -> Vec<Module> {
    ROUTER.iter().chain(ADAPTERS).map(|source| renamed(design, source)).collect()
}
