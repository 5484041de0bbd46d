//! What matters of a netlist as Yosys's `write_json` gives it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::process::{YOSYS, read_bytes};
use crate::error::{Error, Result};

/// This file's own text, for the recipe of whatever is cached from a netlist.
pub const RECIPE: &str = include_str!("yosys_json.rs");

/// A net's number, or a constant: `0`, `1`, `x` or `z`.
#[derive(Clone, Copy, Debug, Hash, Deserialize)]
#[serde(untagged)]
pub enum Net {
    Number(usize),
    Constant(char),
}

#[derive(Debug, Default, Hash, Deserialize)]
pub struct Module {
    pub ports: BTreeMap<String, Wire>,
    pub cells: BTreeMap<String, Cell>,
    pub netnames: BTreeMap<String, Wire>,
}

#[derive(Debug, Hash, Deserialize)]
pub struct Wire {
    /// Of a port.
    pub direction: Option<String>,
    pub bits: Vec<Net>,
}

/// The numbers among its parameters and attributes are in binary.
#[derive(Debug, Default, Hash, Deserialize)]
pub struct Cell {
    #[serde(rename = "type")]
    pub kind: String,
    pub parameters: BTreeMap<String, String>,
    pub attributes: BTreeMap<String, String>,
    pub connections: BTreeMap<String, Vec<Net>>,
}

impl Module {
    /// It leaves out the cells in which newer versions note the modules that were flattened.
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Design {
            modules: BTreeMap<String, Module>,
        }
        let Design { mut modules } = serde_json::from_slice(&read_bytes(YOSYS, path)?)
            .map_err(|cause| Error::tool(format!("cannot understand Yosys's netlist: {cause}")))?;
        let mut module =
            modules.remove(name).ok_or_else(|| Error::tool(format!("Yosys's netlist has no module {name}")))?;
        module.cells.retain(|_, cell| cell.kind != "$scopeinfo");
        Ok(module)
    }
}

impl Cell {
    pub fn nets(&self, port: &str) -> &[Net] {
        self.connections.get(port).map_or(&[], Vec::as_slice)
    }

    /// An absent parameter is zero.
    pub fn number(&self, parameter: &str) -> usize {
        self.parameters.get(parameter).and_then(|digits| usize::from_str_radix(digits, 2).ok()).unwrap_or(0)
    }

    /// Whether no bit of a parameter is this digit.
    pub fn lacks(&self, parameter: &str, digit: char) -> bool {
        self.parameters.get(parameter).is_none_or(|digits| !digits.contains(digit))
    }

    /// A memory's port has an equal slice of each of these.
    pub fn slice(&self, port: &str, index: usize, width: usize) -> &[Net] {
        &self.nets(port)[index * width..][..width]
    }
}
