//! Maps one module to a library's cells with `synth`'s steps, and reads the netlist with each cell's part.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use serde::{Deserialize, Serialize};

use super::cache;
use super::liberty::Selection;
use super::process::*;
use super::synth::{OTHER_PART, PARTS};
use super::yosys_json::{self, Cell, Module, Wire};
use crate::emit::{FileSet, render};
use crate::error::{Error, Result};
use crate::output::write_scratch;

/// A net's number, as in Yosys. Nets 0 and 1 are those constants.
pub type Net = usize;

#[derive(Debug, Serialize, Deserialize)]
pub struct Netlist {
    pub ports: Vec<Port>,
    pub cells: Vec<Instance>,
    /// One more than the highest.
    pub nets: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Port {
    pub name: String,
    pub is_input: bool,
    pub nets: Vec<Net>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Instance {
    /// The library's cell.
    pub kind: String,
    /// Its place among `part_names`.
    pub part: usize,
    pub pins: BTreeMap<String, Net>,
    /// A register with an enable changes only while one of these nets has its level. Other cells have none.
    pub enables: Vec<(Net, bool)>,
}

pub struct Subject<'a> {
    pub rtl: &'a FileSet,
    pub top: &'a str,
    pub parameters: Vec<(&'a str, &'a str)>,
    /// Whether to tell the parts of `synth`'s breakdown apart.
    pub has_parts: bool,
}

pub fn part_names() -> impl Iterator<Item = &'static str> {
    PARTS.iter().map(|part| part.0).chain([OTHER_PART])
}

#[derive(Template)]
#[template(path = "scripts/map.ys")]
struct Script<'a> {
    top: &'a str,
    sources: Vec<&'a str>,
    parameters: &'a [(&'a str, &'a str)],
    parts: &'a [(&'a str, &'a [&'a str])],
}

/// `announce` is called before Yosys runs, and not when the cache has the netlist.
pub fn map(subject: &Subject, selection: &Selection, announce: impl FnOnce()) -> Result<Netlist> {
    let Subject { rtl, top, ref parameters, has_parts } = *subject;
    let parts = if has_parts { PARTS } else { &[] };
    let script = render(&Script { top, sources: rtl.rtl_paths().collect(), parameters, parts });
    let sources: String = rtl.rtl_files().map(|file| file.1).collect();
    // This file's own text stands for the form of the result.
    let recipe =
        [&YOSYS.version()?, &selection.key(), &script, &sources, include_str!("mapping.rs"), yosys_json::RECIPE]
            .concat();
    let path = cache::cached(&recipe, "netlist", || {
        announce();
        let scratch = scratch_folder()?;
        let folder = scratch.path().join("mapping");
        write_scratch(scratch.path(), rtl)?;
        selection.write(scratch.path())?;
        std::fs::create_dir(&folder).map_err(|cause| Error::cannot_write(&folder, cause))?;
        write_file(&folder.join("map.ys"), &script)?;
        YOSYS.run(&folder, ["-q", "-s", "map.ys"])?;
        let [unmapped, mapped] = ["unmapped.json", "mapped.json"].map(|name| Module::read(&folder.join(name), top));
        serde_json::to_vec(&netlist(&unmapped?, &mapped?)).map_err(Error::tool)
    })?;
    serde_json::from_slice(&read_bytes(YOSYS, &path)?)
        .map_err(|cause| Error::tool(format!("cannot load {}: {cause}", path.display())))
}

/// A constant that is undefined may as well be 0.
fn net(bit: &yosys_json::Net) -> Net {
    match *bit {
        yosys_json::Net::Number(number) => number,
        yosys_json::Net::Constant(digit) => Net::from(digit == '1'),
    }
}

/// By net of one module, its number in the other, if some wire has the same name there.
fn renumbering(from: &Module, to: &Module) -> HashMap<Net, Net> {
    let pairs =
        from.netnames.iter().filter_map(|(name, wire)| Some(wire.bits.iter().zip(&to.netnames.get(name)?.bits)));
    pairs.flatten().map(|(own, its)| (net(own), net(its))).chain([(0, 0), (1, 1)]).collect()
}

/// Of one of Yosys's registers. A type such as `$_SDFFE_PN0P_` gives the levels of the clock, of the reset, the value
/// after a reset, and the level of the enable.
fn enables(cell: &Cell) -> Vec<(Net, bool)> {
    let pin = |name: &str, level: u8| Some((net(cell.nets(name).first()?), level == b'P'));
    let (family, levels) = cell.kind.trim_matches(['$', '_']).split_once('_').unwrap_or_default();
    match (family, levels.as_bytes()) {
        ("DFFE" | "SDFFCE", &[.., enable]) => Vec::from_iter(pin("E", enable)),
        // Its reset acts without the enable.
        ("SDFFE", &[_, reset, _, enable]) => pin("E", enable).into_iter().chain(pin("R", reset)).collect(),
        _ => Vec::new(),
    }
}

/// A register keeps its name when it is mapped, and so does each wire that enables one.
fn netlist(unmapped: &Module, mapped: &Module) -> Netlist {
    let renumbered = renumbering(unmapped, mapped);
    let instance = |(name, cell): (&String, &Cell)| {
        let enables = unmapped.cells.get(name).map(enables).unwrap_or_default().into_iter();
        let enables: Option<_> = enables.map(|(net, level)| Some((*renumbered.get(&net)?, level))).collect();
        let labelled = cell.attributes.get("part").and_then(|label| usize::from_str_radix(label, 2).ok());
        let named = || PARTS.iter().position(|part| part.1.iter().any(|word| name.contains(word)));
        Instance {
            kind: cell.kind.clone(),
            part: labelled.or_else(named).unwrap_or(PARTS.len()),
            pins: cell.connections.iter().filter_map(|(pin, bits)| Some((pin.clone(), net(bits.first()?)))).collect(),
            enables: enables.unwrap_or_default(),
        }
    };
    let port = |(name, wire): (&String, &Wire)| Port {
        name: name.clone(),
        is_input: wire.direction.as_deref() == Some("input"),
        nets: wire.bits.iter().map(net).collect(),
    };
    Netlist {
        ports: mapped.ports.iter().map(port).collect(),
        cells: mapped.cells.iter().map(instance).collect(),
        nets: 1 + mapped.netnames.values().flat_map(|wire| &wire.bits).map(net).fold(1, Net::max),
    }
}
