//! A design as a shared library for other simulators, with its header, a Python module and examples.

use askama::Template;

use crate::design::{Design, System};
use crate::emit::library::sources;
use crate::emit::{FileSet, banner, render};
use crate::error::{Error, Result};
use crate::sim::{Wiring, standalone};
use crate::tools::process::{CXX, read_bytes};
use crate::traffic::MOST_FLITS;

const COMPILED: &[(&str, &str)] =
    sources!["templates/cosim", "": "front.cpp", "network.h", "scoreboard.h", "nocgen_model.h"];
const SHIPPED: &[(&str, &str)] =
    sources!["templates/cosim", "": "nocgen_model.h", "nocgen_model.py", "nocgen_example.cpp", "nocgen_example.py"];

#[derive(Template)]
#[template(path = "cosim/design.h")]
struct DesignHeader {
    endpoints: usize,
    networks: usize,
    flit_bits: usize,
    max_packet_flits: usize,
    payload_bits: usize,
    is_ordered: bool,
    patience: u64,
    is_present: Vec<bool>,
    pairs: Option<Vec<usize>>,
    wiring: Wiring,
}

pub struct Library {
    /// It starts the name of each function and file.
    pub prefix: String,
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// What goes beside it.
    pub sources: FileSet,
    pub networks: usize,
}

/// Builds the library, unless it is cached. `announce` is called before a build.
pub fn library(system: &System, design: &Design, announce: impl FnOnce()) -> Result<Library> {
    let networks = system.agent().packet_networks().ok_or_else(|| {
        Error::usage(
            "`model` is for stream fabrics, and this one is memory-mapped\n\
             help: `sim --packets` times each burst, and the RTL of `generate` runs in any Verilog simulator",
        )
    })?;
    let name = system.name();
    let (prefix, file_name) = (format!("{name}_model"), format!("lib{name}_model.so"));
    let named = |text: &str| {
        let pieces: Vec<_> =
            text.split("nocgen_model").map(|it| it.replace("nocgen_example", &format!("{name}_example"))).collect();
        pieces.join(&prefix)
    };
    let front = |wiring| {
        let mut files = FileSet::default();
        COMPILED.iter().for_each(|(path, text)| files.add(named(path), named(text)));
        files.add("design.h", render(&design_header(system, design, networks, wiring)));
        // All else is private, Verilator's globals included, so the libraries of several designs share nothing.
        files.add("exports.map", format!("{{ global: {prefix}_*; local: *; }};\n"));
        // Verilator keeps thread-local state with destructors, so the library must never be unloaded.
        files.add("link.args", format!("-s -Wl,--version-script=front/exports.map,-soname={file_name},-z,nodelete\n"));
        files
    };
    let path = standalone(system, design, &system.interface().shell(system, design), front, announce)?;
    let bytes = read_bytes(CXX, &path)?;
    let mut sources = FileSet::default();
    for (path, text) in SHIPPED {
        let mark = if path.ends_with(".py") { "#" } else { "//" };
        sources.add(named(path), banner(design, mark) + &named(text));
    }
    Ok(Library { prefix, file_name, bytes, sources, networks })
}

fn design_header(system: &System, design: &Design, networks: usize, wiring: Wiring) -> DesignHeader {
    let (spec, topology) = (&design.analysis.spec, &design.analysis.topology);
    let endpoints = topology.endpoint_ids;
    let mut pairs = spec.only_pairs().map(|pairs| Vec::from_iter(pairs.iter().map(|(from, to)| from * endpoints + to)));
    pairs.iter_mut().for_each(|pairs| pairs.sort_unstable());
    DesignHeader {
        endpoints,
        networks,
        flit_bits: spec.stream.data_width,
        max_packet_flits: spec.stream.max_packet_flits.unwrap_or(MOST_FLITS as usize),
        payload_bits: design.widths.payload,
        is_ordered: design.analysis.program.ordered,
        patience: system.longest_silence(design) as u64 * wiring.slowness,
        is_present: (0..endpoints).map(|id| topology.endpoint(id).is_some()).collect(),
        pairs,
        wiring,
    }
}
