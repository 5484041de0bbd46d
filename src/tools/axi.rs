//! Runs the bench of a memory-mapped fabric, through the Makefile that its user gets.

use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use super::process::*;
use super::{BenchMode, BenchOptions, Simulator, cache};
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::output::write_scratch;

/// The bench counts rates in beats for this many cycles.
const FULL_RATE: f64 = (1 << 20) as f64;
const MODEL: &str = "build/rtl/Vtb";

/// In the order of the bench's `+target`.
#[derive(Clone, Copy, Debug)]
pub enum Targets {
    Any,
    First,
    Nearest,
}

/// One load point.
#[derive(Clone, Copy, Debug)]
pub struct AxiLoad {
    pub targets: Targets,
    /// Of reads and of writes, in beats for each manager and cycle.
    pub rates: [f64; 2],
    pub beats: u32,
    pub readiness: f64,
    pub warmup: u64,
    pub cycles: u64,
    pub seed: u32,
}

/// Pairs are for reads and writes. Cycles are those of the manager's clock.
#[derive(Clone, Debug, Default)]
pub struct ManagerFigures {
    pub cycles: u64,
    pub beats: [u64; 2],
    /// Of each burst, rising.
    pub latencies: [Vec<u64>; 2],
    pub unmapped: u64,
    /// The cycles that its next burst had waited when the measurement ended.
    pub backlog: u64,
}

#[derive(Debug, Default)]
pub struct AxiRun {
    pub failure: Option<String>,
    pub bursts: u64,
    pub beats: u64,
    pub cycles: u64,
    /// Of a measurement, without the time to compile it.
    pub seconds: f64,
    /// In the order of the config. Empty after a failure.
    pub managers: Vec<ManagerFigures>,
}

pub fn test(files: &FileSet, BenchOptions { mode, simulator, seed, packets }: BenchOptions) -> Result<AxiRun> {
    let needed = match simulator {
        Simulator::Verilator => [VERILATOR, CXX],
        Simulator::Icarus => [IVERILOG, VVP],
    };
    let mut all = needed.into_iter().chain((mode == BenchMode::Netlist).then_some(YOSYS));
    all.try_for_each(|tool| tool.find().map(drop))?;
    let folder = scratch_folder()?;
    write_scratch(folder.path(), files)?;
    let options = format!("-j{} MODE={mode} SIMULATOR={simulator} SEED={seed} PACKETS={packets}", cores());
    let finished = MAKE.attempt(folder.path(), options.split(' ').chain(["-s", "sim", "PLUSARGS=+log"]))?;
    read(&finished).ok_or_else(|| needed[0].failure(&finished.output))
}

/// Calls `compiling` unless the model is in the cache.
pub fn measure(files: &FileSet, load: AxiLoad, compiling: impl FnOnce()) -> Result<AxiRun> {
    let scratch = scratch_folder()?;
    let (folder, model) = (scratch.path(), scratch.path().join(MODEL));
    write_scratch(folder, files)?;
    let versions = [VERILATOR.version()?, CXX.version()?];
    let recipe: String = versions.iter().map(String::as_str).chain(files.iter().map(|file| file.1)).collect();
    let cached = cache::cached(&recipe, "bench", || {
        compiling();
        MAKE.run(folder, ["-s", &format!("-j{}", cores()), MODEL])?;
        std::fs::read(&model).map_err(|cause| Error::tool(format!("`verilator` left no model: {cause}")))
    })?;
    (std::fs::create_dir_all(folder.join("build/rtl")).and_then(|()| std::fs::copy(cached, &model)))
        .and_then(|_| std::fs::set_permissions(&model, PermissionsExt::from_mode(0o700)))
        .map_err(|cause| Error::cannot_write(&model, cause))?;

    let AxiLoad { targets, rates, beats, readiness, warmup, cycles, seed } = load;
    let [reads, writes] = rates.map(|rate| (rate * FULL_RATE).round());
    let plusargs = format!(
        "PLUSARGS=+log +target={} +reads={reads} +writes={writes} +beats={beats} +ready={} +warmup={warmup} +cycles={cycles}",
        targets as usize,
        (readiness * 256.0).ceil()
    );
    let started = Instant::now();
    let finished = MAKE.attempt(folder, ["-s", "--old-file", MODEL, "sim", &format!("SEED={seed}"), &plusargs])?;
    let run = read(&finished).ok_or_else(|| VERILATOR.failure(&finished.output))?;
    Ok(AxiRun { seconds: started.elapsed().as_secs_f64(), ..run })
}

fn read(finished: &Finished) -> Option<AxiRun> {
    let lines = |start| finished.output.lines().filter_map(move |line| line.strip_prefix(start));
    if let Some(failure) = lines("FAIL packets=").next() {
        let (bursts, reason) = failure.split_once(' ')?;
        return Some(AxiRun { failure: Some(reason.into()), bursts: bursts.parse().ok()?, ..AxiRun::default() });
    }
    let [bursts, beats, cycles] = numbers(lines("PASS ").next().filter(|_| finished.succeeded)?)?;
    let mut managers = vec![ManagerFigures::default(); lines("MANAGER ").count()];
    for line in lines("MANAGER ") {
        let [index, cycles, reads, writes, unmapped, backlog] = numbers(line)?;
        let figures = ManagerFigures { cycles, beats: [reads, writes], unmapped, backlog, ..Default::default() };
        *managers.get_mut(index as usize)? = figures;
    }
    for line in lines("BURST ") {
        let [index, direction, latency] = numbers(line)?;
        managers.get_mut(index as usize)?.latencies.get_mut(direction as usize)?.push(latency);
    }
    managers.iter_mut().flat_map(|manager| &mut manager.latencies).for_each(|latencies| latencies.sort_unstable());
    Some(AxiRun { failure: None, bursts, beats, cycles, seconds: 0.0, managers })
}

/// Reads `1 2` or `a=1 b=2`.
fn numbers<const N: usize>(line: &str) -> Option<[u64; N]> {
    let numbers = line.split(' ').map(|word| word.rsplit('=').next()?.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
