//! Places and routes a fabric on an iCE40, for a clock rate that includes the wires.

use super::process::*;
use crate::config::choice;
use crate::design::System;
use crate::emit;
use crate::error::{Error, Result};
use crate::output::write_scratch;

choice!(Device { Hx1k = "hx1k", Hx8k = "hx8k", Lp8k = "lp8k", Up5k = "up5k" });

#[derive(Debug)]
pub struct Placement {
    pub device: Device,
    pub clock_mhz: f64,
    /// Used, the wrapper's included, and available.
    pub logic_cells: (u64, u64),
    pub log: String,
}

pub fn place_and_route(system: &System, device: Device) -> Result<Placement> {
    NEXTPNR.find()?;
    let (scratch, files) = (scratch_folder()?, emit::fabric(system));
    let (folder, sources) = (scratch.path(), files.rtl_paths().collect::<Vec<_>>().join(" "));
    write_scratch(folder, &files)?;
    write_file(&folder.join("pins.v"), emit::pin_saver(system))?;
    // A newer Yosys leaves markers of flattened modules, which an older nextpnr tries to place.
    let script = format!(
        "read_verilog -defer {sources} pins.v; synth_ice40 -top {}_pins; delete t:$scopeinfo; write_json pins.json",
        system.name()
    );
    YOSYS.run(folder, ["-q", "-p", &script])?;
    let package = match device {
        Device::Hx1k => "tq144",
        Device::Hx8k => "ct256",
        Device::Lp8k => "cm225",
        Device::Up5k => "sg48",
    };
    let arguments = format!("--{device} --package {package} --json pins.json --seed 1 --timing-allow-fail");
    let Finished { succeeded, output: log } = NEXTPNR.attempt(folder, arguments.split(' '))?;
    for (cell, what) in [("ICESTORM_LC:", "logic cells"), ("ICESTORM_RAM:", "block RAMs")] {
        if let Some((used, available)) = usage(&log, cell).filter(|(used, available)| used > available) {
            return Err(Error::usage(format!(
                "the fabric needs {used} {what}, and an {device} has {available}\n\
                 help: use fewer routers, VCs or data bits, or another router.storage"
            )));
        }
    }
    // The last estimate is the one after routing.
    let clock = log.lines().rfind(|line| line.contains("Max frequency for clock"));
    let clock_mhz = clock.and_then(|line| line.split(" MHz").next()?.rsplit(' ').next()?.parse().ok());
    match clock_mhz.zip(usage(&log, "ICESTORM_LC:")).filter(|_| succeeded) {
        Some((clock_mhz, logic_cells)) => Ok(Placement { device, clock_mhz, logic_cells, log }),
        None => Err(NEXTPNR.failure(&log)),
    }
}

/// Reads a line such as `ICESTORM_LC:  2345/ 7680    30%`.
fn usage(log: &str, cell: &str) -> Option<(u64, u64)> {
    let (used, rest) = log.lines().find_map(|line| line.split_once(cell)?.1.split_once('/'))?;
    Some((used.trim().parse().ok()?, rest.split_whitespace().next()?.parse().ok()?))
}
