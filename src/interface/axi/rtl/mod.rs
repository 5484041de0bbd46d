//! The AXI4 interfaces and the top module of a memory-mapped fabric.

pub mod address_map;
mod bench;
pub mod flits;
pub mod glue;
mod instance;
mod manager;
pub mod port;
mod subordinate;
pub mod top;

pub use instance::Instance;

use super::{Fabric, containment, dma, peripherals, qos};
use crate::emit::library::{FIFO, renamed, sources};
use crate::emit::{FileSet, constraints};

const MODULES: &[(&str, &str)] = sources!["templates/rtl/axi":
    "axi_beat_offset",
    "axi_beats",
    "axi_cutter",
    "axi_exceeds",
    "axi_exclusive_guard",
    "axi_flags",
    "axi_flows",
    "axi_joiner",
    "axi_lanes",
    "axi_ledger",
    "axi_manager_reads",
    "axi_manager_writes",
    "axi_merge",
    "axi_pieces",
    "axi_reorder",
    "axi_responses",
    "axi_skid",
    "axi_splitter",
    "axi_subordinate_reads",
    "axi_subordinate_writes",
    "axi_tally",
    "axi_tracker",
    "axi_write_buffer",
];
const SHARED: &[(&str, &str)] = sources!["templates/rtl": "index_mux", "rank_arbiter", "ring_search", "stage"];

pub fn add(files: &mut FileSet, design: &Fabric) {
    let library =
        [MODULES, SHARED, FIFO, constraints::CROSSING, containment::MODULES, qos::MODULES, peripherals::MODULES]
            .concat();
    let modules = (library.iter().map(|source| renamed(design, source)))
        .chain(design.axi.groups.iter().map(|group| port::module(design, group)))
        .chain(address_map::modules(design))
        .chain(peripherals::maps(design))
        .chain(dma::modules(design))
        .chain([top::module(design)]);
    modules.for_each(|module| files.add_module(design, "rtl", module));
    bench::add(files, design);
}

/// An expression of `from` bits, cut or padded to `to`. Only a plain name can be cut.
pub fn fitted(value: &str, from: usize, to: usize) -> String {
    match from.cmp(&to) {
        _ if from == 0 => format!("{to}'d0"),
        std::cmp::Ordering::Equal => value.to_owned(),
        std::cmp::Ordering::Less => format!("{{{}'d0, {value}}}", to - from),
        std::cmp::Ordering::Greater => format!("{value}[{}:0]", to - 1),
    }
}

/// What a signal that an interface lacks stands at, where the bus has `size` as its full size.
pub fn implied(signal: &str, width: usize, size: usize) -> String {
    let value = match signal {
        "awsize" | "arsize" => size,
        "awburst" | "arburst" | "wlast" | "rlast" => 1,
        _ => 0,
    };
    format!("{width}'d{value}")
}
