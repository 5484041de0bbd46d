//! `test` and `sim` on a memory-mapped fabric.

use clap::Args;

use super::arguments::{Test, choice as parse_choice};
use super::sim_arguments::{Sim, Traffic};
use super::{Outcome, note};
use crate::config::axi::{PAGE, Role};
use crate::config::choice;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::tools::BenchOptions;
use crate::tools::axi::{self, AxiLoad, AxiRun, Targets};
use crate::traffic::Pattern;
use crate::{emit, report};

/// The bench counts cycles in 32 bits, and each burst's latency is kept.
const MOST_CYCLES: u64 = 10_000_000;
const LONGEST_BURST: u128 = 256;

choice!(Direction { Both = "both", Read = "read", Write = "write" });

#[derive(Debug, Args)]
pub struct Load {
    /// For AXI: read, write, or both (the default), each at --rate, in bursts of --packet-flits beats
    #[arg(long, value_parser = parse_choice::<Direction>)]
    direction: Option<Direction>,
}

impl Load {
    /// For a stream fabric, which takes none of these options.
    pub fn refuse(&self) -> Result<()> {
        self.direction.map_or(Ok(()), |_| Err(Error::usage("--direction is for designs with [[endpoint]] tables")))
    }
}

pub fn test(design: &Design, Test { simulator, mode, seed, packets }: Test) -> Result<Outcome> {
    note(format_args!("building and running the testbench of {} in {simulator}", design.name()));
    let run = axi::test(&emit::fabric(design), BenchOptions { simulator, mode, seed, packets })?;
    Ok(Outcome { report: report::axi::test(design, simulator, &run), failure: failure(&run) })
}

pub fn sim(design: &Design, arguments: Sim) -> Result<Outcome> {
    let (pattern, load) = load(design, &arguments)?;
    let compiling = || note(format_args!("compiling {} with Verilator; later runs reuse it", design.name()));
    let run = axi::measure(&emit::fabric(design), load, compiling)?;
    Ok(Outcome { report: report::axi::simulation(design, pattern, &load, &run), failure: failure(&run) })
}

fn failure(run: &AxiRun) -> Option<Error> {
    run.failure.as_ref().map(|reason| Error::design(format!("the testbench failed at {reason}")))
}

fn load(design: &Design, Sim { traffic, rate, trace, wave, axi, .. }: &Sim) -> Result<(Pattern, AxiLoad)> {
    let Traffic { matrix, hotspot, burst, warmup, cycles, seed, sink_ready, .. } = traffic;
    let for_streams = [
        ("--trace", trace.is_some()),
        ("--wave", wave.is_some()),
        ("--matrix", !matrix.is_empty()),
        ("--hotspot", hotspot.is_some()),
        ("--burst", burst.is_some()),
    ];
    if let Some((option, _)) = for_streams.iter().find(|option| option.1) {
        return Err(Error::usage(format!("{option} is for stream fabrics, and this one is memory-mapped")));
    }
    let (pattern, targets) = match traffic.traffic[..] {
        [] | [Pattern::Uniform] => (Pattern::Uniform, Targets::Any),
        [Pattern::Hotspot] => (Pattern::Hotspot, Targets::First),
        [Pattern::Neighbor] => (Pattern::Neighbor, Targets::Nearest),
        _ => return Err(Error::usage("a memory-mapped fabric takes one --traffic: uniform, hotspot or neighbor")),
    };
    let widest = design.axi().ports(Role::Manager).map(|(group, _)| group.size()).max().unwrap_or(0);
    let longest = LONGEST_BURST.min(PAGE >> widest) as u32;
    let beats = traffic.packet_flits.to_string().parse().ok().filter(|&beats| beats <= longest).ok_or_else(|| {
        Error::usage(format!("--packet-flits is the beats of a burst here; give one number from 1 to {longest}"))
    })?;
    if warmup + cycles > MOST_CYCLES {
        return Err(Error::usage(format!("a memory-mapped fabric runs for at most {MOST_CYCLES} cycles")));
    }
    let seed = i32::try_from(*seed).map_err(|_| Error::usage(format!("--seed is at most {} here", i32::MAX)))? as u32;
    let rates = [Direction::Write, Direction::Read]
        .map(|other| if axi.direction == Some(other) { 0.0 } else { rate.unwrap_or_default() });
    Ok((pattern, AxiLoad { targets, rates, beats, readiness: *sink_ready, warmup: *warmup, cycles: *cycles, seed }))
}
