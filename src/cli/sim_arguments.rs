//! The options of `sim` and `sweep`, and the traffic that they describe.

use std::path::PathBuf;

use clap::Args;

use super::arguments::choice;
use crate::config::Sheet;
use crate::design::System;
use crate::error::{Error, Result};
use crate::flows;
use crate::sim::{Engine, Method, Purpose, sweep};
use crate::traffic::{Burst, Direction, Hotspot, Lengths, Pattern, Synthetic, read_matrix, usual_flits};

const USUAL_WARMUP: u64 = 3000;
const USUAL_CYCLES: u64 = 10_000;
const MOST_CYCLES: u64 = 1_000_000_000_000;

#[derive(Debug, Args)]
pub struct Sim {
    #[command(flatten)]
    pub traffic: Traffic,
    /// Offered load in flits per endpoint per cycle; without it, a matrix's own figures are the rates
    #[arg(long, value_parser = share, allow_negative_numbers = true, required_unless_present_any = ["trace", "matrix", "flows"])]
    pub rate: Option<f64>,
    /// Replay a CSV file of cycle, source, destination, flits, and optionally id, waits_for
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["traffic", "matrix", "rate", "hotspot", "packet_flits", "burst", "networks", "replies", "direction", "warmup", "cycles"])]
    pub trace: Option<PathBuf>,
    /// Run the config's flows at the clocks' rates, and compare what each gets with what it needs
    #[arg(long)]
    #[arg(conflicts_with_all = ["traffic", "matrix", "rate", "hotspot", "packet_flits", "burst", "networks", "replies", "direction", "trace"])]
    pub flows: bool,
    /// Write a VCD waveform of the whole run
    #[arg(long, value_name = "FILE")]
    pub wave: Option<PathBuf>,
    /// Write a CSV file with the times of every packet
    #[arg(long, value_name = "FILE")]
    pub packets: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct Traffic {
    /// uniform (the default), transpose, bit-complement, bit-reverse, shuffle, tornado, neighbor, hotspot or permutation
    #[arg(long, value_name = "PATTERN", value_parser = choice::<Pattern>, value_delimiter = ',')]
    pub traffic: Vec<Pattern>,
    /// A CSV traffic matrix: source, destination, rate; or a row per source and a column per destination
    #[arg(long, value_name = "FILE")]
    pub matrix: Vec<PathBuf>,
    /// The hotspot's endpoint and its share of all traffic; the rest is uniform [default: 0:1]
    #[arg(long, value_name = "ID:FRACTION")]
    pub hotspot: Option<Hotspot>,
    /// A length, a mix such as 1,8, or a weighted mix such as 1:0.7,8:0.3 [default: 4, or the design's longest]
    #[arg(long, value_name = "FLITS")]
    packet_flits: Option<Lengths>,
    /// Sources are on and off for this many cycles on average, at the same mean load
    #[arg(long, value_name = "ON:OFF")]
    pub burst: Option<Burst>,
    /// Each virtual network's part of the load, such as 3,1 [default: equal parts]
    #[arg(long, value_name = "SHARES", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub networks: Vec<u32>,
    /// Answer each packet with a reply of this many flits; a sink takes no request while it owes two
    #[arg(long, value_name = "FLITS", conflicts_with = "networks", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    pub replies: Option<u32>,
    /// For AXI: read, write, or both (the default), each at the load, in bursts of --packet-flits beats
    #[arg(long, value_parser = choice::<Direction>)]
    pub direction: Option<Direction>,
    /// The chance that a sink is ready in a cycle
    #[arg(long, default_value_t = 1.0, value_parser = share, value_name = "CHANCE")]
    pub sink_ready: f64,
    /// Cycles before the measurement [default: 3000, or what the flows need]
    #[arg(long, value_parser = clap::value_parser!(u64).range(..=MOST_CYCLES))]
    pub warmup: Option<u64>,
    /// Cycles of measurement [default: 10000, or what the flows need]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=MOST_CYCLES))]
    pub cycles: Option<u64>,
    /// The same seed gives the same figures
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// sliced steps all tiles at once, tiled one by one, and flat the top module; auto takes what will finish first
    #[arg(long, default_value = "auto", value_parser = choice::<Engine>)]
    pub engine: Engine,
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|share| (1e-6..=1.0).contains(share))
        .ok_or("write a number from 0.000001 to 1, such as 0.25")
}

/// A traffic, its name, and the load that it implies by itself.
pub struct Named {
    pub name: String,
    pub traffic: Synthetic,
    pub own_rate: Option<Result<f64>>,
}

impl Traffic {
    pub fn method(&self) -> Method {
        let (warmup, cycles) = (self.warmup.unwrap_or(USUAL_WARMUP), self.cycles.unwrap_or(USUAL_CYCLES));
        Method { warmup, cycles, seed: self.seed, sink_ready: self.sink_ready }
    }

    pub fn for_sweeps(&self, curves: usize) -> Purpose<'static> {
        Purpose::new(self.engine, curves as u64 * sweep::cycles(self.method()))
    }

    pub fn for_flows(&self) -> flows::Options {
        flows::Options { warmup: self.warmup, cycles: self.cycles, seed: self.seed, sink_ready: self.sink_ready }
    }

    pub fn lengths(&self, system: &System) -> Lengths {
        let spec = &system.network().analysis.spec;
        let longest = spec.stream.max_packet_flits.filter(|_| spec.channels.is_empty());
        self.packet_flits.clone().unwrap_or_else(|| Lengths::only(usual_flits(longest) as u32))
    }

    /// Each pattern and matrix that was asked for.
    pub fn on(&self, system: &System) -> Result<Vec<Named>> {
        let analysis = &system.network().analysis;
        let usual = if self.hotspot.is_some() { [Pattern::Hotspot] } else { [Pattern::Uniform] };
        let patterns = if self.traffic.is_empty() && self.matrix.is_empty() { &usual[..] } else { &self.traffic };
        if self.hotspot.is_some() && !patterns.contains(&Pattern::Hotspot) {
            return Err(Error::usage("--hotspot goes with --traffic hotspot"));
        }
        if !self.networks.is_empty() && self.networks.iter().all(|&share| share == 0) {
            return Err(Error::usage("--networks gives no virtual network any load"));
        }
        let named = |name: String, demand, own_rate| Named {
            name,
            traffic: Synthetic {
                network_shares: self.networks.iter().copied().map(f64::from).collect(),
                reply_flits: self.replies,
                direction: self.direction.map(|only| [only != Direction::Write, only != Direction::Read]),
                ..Synthetic::new(demand, self.lengths(system), self.burst)
            },
            own_rate,
        };
        let patterns = patterns.iter().map(|pattern| {
            let demand = (system.agent().demand(analysis, *pattern, self.hotspot, self.seed))
                .map_err(|why| Error::usage(format!("{pattern} traffic is undefined here: {why}")))?;
            Ok(named(pattern.to_string(), demand, None))
        });
        let matrices = self.matrix.iter().map(|path| {
            let sheet = Sheet::open(path)?;
            let (demand, rate) = read_matrix(&sheet, &analysis.topology, self.lengths(system).mean())?;
            super::warn(&sheet.take_warnings());
            Ok(named(path.file_name().unwrap_or_default().display().to_string(), demand, Some(rate)))
        });
        patterns.chain(matrices).collect()
    }
}
