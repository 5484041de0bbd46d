//! Runs a design's own testbench, through the Makefile that its user gets.

use super::process::*;
use crate::config::choice;
use crate::emit::FileSet;
use crate::error::Result;
use crate::output::write_scratch;

choice!(Simulator { Verilator = "verilator", Icarus = "icarus" });

choice!(BenchMode { Rtl = "rtl", Assertions = "assertions", Netlist = "netlist" });

#[derive(Clone, Copy, Debug)]
pub struct BenchOptions {
    pub mode: BenchMode,
    pub simulator: Simulator,
    pub seed: u32,
    /// From each endpoint in each phase.
    pub packets: u32,
}

#[derive(Debug)]
pub enum BenchRun {
    Passed { packets: u64, beats: u64, dropped: u64, cycles: u64 },
    Failed { packets: u64, reason: String },
}

pub fn run_bench(files: &FileSet, options: BenchOptions) -> Result<BenchRun> {
    let BenchOptions { mode, simulator, seed, packets } = options;
    let needed = match simulator {
        Simulator::Verilator => [VERILATOR, CXX, MAKE],
        Simulator::Icarus => [IVERILOG, VVP, MAKE],
    };
    needed
        .into_iter()
        .chain((mode == BenchMode::Netlist).then_some(YOSYS))
        .try_for_each(|tool| tool.find().map(drop))?;
    let folder = scratch_folder()?;
    write_scratch(folder.path(), files)?;
    let arguments = format!("-s -j{} sim MODE={mode} SIMULATOR={simulator} SEED={seed} PACKETS={packets}", cores());
    let finished = MAKE.attempt(folder.path(), arguments.split(' '))?;
    verdict(&finished).ok_or_else(|| needed[0].failure(&finished.output))
}

fn verdict(finished: &Finished) -> Option<BenchRun> {
    let line = |start| finished.output.lines().find_map(|line| line.strip_prefix(start));
    if let Some(failure) = line("FAIL packets=") {
        let (packets, reason) = failure.split_once(' ')?;
        return Some(BenchRun::Failed { packets: packets.parse().ok()?, reason: reason.to_owned() });
    }
    let figures = line("PASS ").filter(|_| finished.succeeded)?;
    let figure = |name| figures.split(' ').find_map(|pair| pair.strip_prefix(name)?.parse().ok());
    Some(BenchRun::Passed {
        packets: figure("packets=")?,
        beats: figure("beats=")?,
        dropped: figure("dropped=")?,
        cycles: figure("cycles=")?,
    })
}
