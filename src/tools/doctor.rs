//! Which outside programs are installed, and what each is for.

use rayon::prelude::*;

use super::process::*;
use crate::error::Result;

/// Each tool, and the commands that need it.
const NEEDS: [(Tool, &str); 8] = [
    (VERILATOR, "test, sim, sweep, collective, model, explore, report"),
    (CXX, "whatever needs verilator; power"),
    (MAKE, "test"),
    (YOSYS, "synth, power, prove, explore, report, --engine sliced"),
    (ABC, "synth, power, prove"),
    (IVERILOG, "test --simulator icarus"),
    (OPENSTA, "synth --liberty"),
    (NEXTPNR, "synth --place-and-route"),
];

pub struct Examined {
    pub tool: Tool,
    pub needed_by: &'static str,
    /// The error says that it is missing, or does not run.
    pub version: Result<String>,
}

pub fn examine() -> Vec<Examined> {
    NEEDS.par_iter().map(|&(tool, needed_by)| Examined { tool, needed_by, version: tool.version() }).collect()
}
