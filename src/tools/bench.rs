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

/// The totals of a design's benches.
#[derive(Debug, Default)]
pub struct BenchRun {
    pub failure: Option<String>,
    pub packets: u64,
    pub beats: u64,
    pub dropped: u64,
    pub cycles: u64,
    log: String,
}

impl BenchRun {
    /// The numbers on each line of the log that starts so.
    pub fn records<const N: usize>(&self, start: &str) -> impl Iterator<Item = [u64; N]> {
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok();
        self.log.lines().filter_map(move |line| numbers(line.strip_prefix(start)?))
    }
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
    let arguments =
        format!("-s -j{} sim MODE={mode} SIMULATOR={simulator} SEED={seed} PACKETS={packets} PLUSARGS=+log", cores());
    let finished = MAKE.attempt(folder.path(), arguments.split(' '))?;
    verdict(&finished).ok_or_else(|| needed[0].failure(&finished.output))
}

fn verdict(finished: &Finished) -> Option<BenchRun> {
    let lines = |start| finished.output.lines().filter_map(move |line| line.strip_prefix(start));
    if let Some(failure) = lines("FAIL packets=").next() {
        let (packets, reason) = failure.split_once(' ')?;
        return Some(BenchRun {
            failure: Some(reason.to_owned()),
            packets: packets.parse().ok()?,
            ..BenchRun::default()
        });
    }
    lines("PASS ").next().filter(|_| finished.succeeded)?;
    let pairs = || lines("PASS ").flat_map(|line| line.split(' '));
    let total = |name: &str| pairs().filter_map(|pair| pair.strip_prefix(name)?.parse::<u64>().ok()).sum();
    let [packets, beats, dropped, cycles] = ["packets=", "beats=", "dropped=", "cycles="].map(total);
    Some(BenchRun { failure: None, packets, beats, dropped, cycles, log: finished.output.clone() })
}
