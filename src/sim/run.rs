//! One run: warm-up, measurement, drain under load, and a flush that accounts for every flit.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use super::latency::Latencies;
use super::model::{Fabric, Model};
use super::scoreboard::{Scoreboard, mix};
use super::senders::Senders;
use super::{Measurement, SourceService, Verdict, hang};
use crate::design::Design;
use crate::error::Result;
use crate::traffic::Source;

/// Cycles after which an empty fabric is still, so that time can jump to the next packet.
const SETTLING_CYCLES: u64 = 32;
/// Source queues that grow by this share of the offered flits mean overload.
const OVERLOAD_SHARE: f64 = 0.03;

/// What to run. Packets that are created in `window` are measured.
pub struct Plan<'a> {
    pub sources: Vec<Source<'a>>,
    pub window: Range<u64>,
    /// A trace runs to its end however long that takes, and throughput is over the whole run.
    pub is_trace: bool,
    /// The chance that a sink is ready in a cycle.
    pub sink_ready: f64,
    pub seed: u64,
    pub zero_load_latency: f64,
    /// A source's usual burst: a wait of a few of these is no sign of overload.
    pub burst_cycles: f64,
    pub wave: Option<&'a Path>,
}

impl Plan<'_> {
    /// The cycle by which the measured packets must have arrived.
    pub fn deadline(window: &Range<u64>, zero_load_latency: f64) -> u64 {
        window.end + (window.end - window.start).max((20.0 * zero_load_latency) as u64)
    }
}

enum Failure {
    Hang,
    Corrupt(String),
}

struct Run<'a> {
    fabric: Fabric<'a>,
    senders: Senders<'a>,
    scoreboard: Scoreboard,
    latencies: Latencies,
    window: Range<u64>,
    sink_ready: f64,
    seed: u64,
    cycle: u64,
    /// The last cycle in which a beat was taken or shown.
    last_motion: u64,
    patience: u64,
    may_jump: bool,
    /// By source, the flits that have been delivered.
    delivered: Vec<u64>,
}

/// The counters at one moment.
#[derive(Clone)]
struct Snapshot {
    cycle: u64,
    delivered: Vec<u64>,
    link_flits: Vec<u64>,
    queued_flits: u64,
    longest_wait: u64,
}

pub fn run(design: &Design, model: &Model, plan: Plan) -> Result<Measurement> {
    let started = Instant::now();
    let Plan { sources, window, is_trace, sink_ready, seed, zero_load_latency, burst_cycles, wave } = plan;
    let (topology, deadline) = (&design.analysis.topology, Plan::deadline(&window, zero_load_latency));
    let ids = topology.endpoint_ids;
    let mut run = Run {
        fabric: model.fabric(wave)?,
        senders: Senders::new(sources, window.clone(), deadline),
        scoreboard: Scoreboard::new(ids, design.widths.payload, design.analysis.program.ordered),
        latencies: Latencies::new(window.clone(), ids),
        window: window.clone(),
        sink_ready,
        seed: mix(seed),
        cycle: 0,
        last_motion: 0,
        patience: design.longest_silence() as u64,
        may_jump: is_trace,
        delivered: vec![0; ids],
    };
    let (mut marks, mut is_overloaded) = (Vec::new(), false);
    let mut stages = || {
        run.until(|run| run.cycle >= window.start)?;
        marks.push(run.snapshot());
        if is_trace {
            return run.until(|run| run.senders.next_due().is_none() && run.scoreboard.in_flight() == 0);
        }
        run.until(|run| run.cycle >= window.end)?;
        marks.push(run.snapshot());
        let offered = run.senders.offered(window.end);
        let (packets, flits) = offered.iter().fold((0, 0), |sum, tally| (sum.0 + tally.packets, sum.1 + tally.flits));
        let usual_wait = 10.0 * zero_load_latency + 5.0 * burst_cycles;
        let grown = marks[1].queued_flits.saturating_sub(marks[0].queued_flits) as f64;
        let wait = marks[1].longest_wait as f64;
        // All the queues grow a little, or a few grow a lot.
        is_overloaded = (grown > OVERLOAD_SHARE * flits as f64 && wait > 0.3 * usual_wait)
            || (wait > usual_wait.max(OVERLOAD_SHARE * window.end as f64)
                && marks[1].longest_wait > marks[0].longest_wait);
        if !is_overloaded {
            run.until(|run| run.latencies.packets() == packets || run.cycle >= deadline)?;
            is_overloaded = run.latencies.packets() < packets;
        }
        run.senders.stop();
        run.until(|run| run.scoreboard.in_flight() == 0)
    };
    let failure = stages().err();
    marks.resize(2, run.snapshot());
    let mut measurement = run.measure(design, &marks[0], &marks[1]);
    measurement.verdict = match failure {
        None if is_overloaded => Verdict::Saturated,
        None => Verdict::Ok,
        Some(Failure::Corrupt(what)) => Verdict::Corrupt(what),
        Some(Failure::Hang) => Verdict::Deadlock(hang::explain(design, &run.fabric.into_waits())),
    };
    measurement.seconds = started.elapsed().as_secs_f64();
    Ok(measurement)
}

impl Run<'_> {
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), Failure> {
        while !is_done(self) {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Failure> {
        let is_empty = self.scoreboard.in_flight() == 0;
        if is_empty && self.may_jump && self.cycle > self.last_motion + SETTLING_CYCLES {
            self.cycle = self.cycle.max(self.senders.next_due().unwrap_or(0));
        }
        let cycle = self.cycle;
        self.senders.begin_due(cycle, &mut self.fabric, &mut self.scoreboard);
        if self.sink_ready < 1.0 {
            let (key, threshold) = (mix(self.seed ^ cycle), (self.sink_ready * u64::MAX as f64) as u64);
            (0..self.delivered.len()).for_each(|id| self.fabric.set_ready(id, mix(key ^ id as u64) < threshold));
        }
        self.fabric.clock(cycle);
        self.cycle += 1;
        if !self.fabric.taken().is_empty() {
            self.last_motion = cycle;
        }
        self.senders.advance(&mut self.fabric, &self.scoreboard);
        for (receiver, is_ready, beat) in self.fabric.shown() {
            self.last_motion = cycle;
            if is_ready {
                let whole = (self.scoreboard.receive(receiver, beat))
                    .map_err(|what| Failure::Corrupt(format!("at endpoint {receiver} in cycle {cycle}, {what}")))?;
                self.delivered[beat.id] += 1;
                if let Some(flight) = whole.filter(|flight| self.window.contains(&flight.packet.created)) {
                    self.latencies.record(flight.source, flight.packet.created, cycle - flight.packet.created);
                }
            }
        }
        if !is_empty && cycle > self.last_motion + self.patience { Err(Failure::Hang) } else { Ok(()) }
    }

    fn snapshot(&self) -> Snapshot {
        let (queued_flits, longest_wait) = self.senders.backlog(self.cycle);
        let (cycle, delivered, link_flits) = (self.cycle, self.delivered.clone(), self.fabric.link_flits());
        Snapshot { cycle, delivered, link_flits, queued_flits, longest_wait }
    }

    fn measure(&self, design: &Design, start: &Snapshot, end: &Snapshot) -> Measurement {
        let endpoints = &design.analysis.topology.endpoints;
        let cycles = (end.cycle - start.cycle).max(1) as f64;
        let offered = self.senders.offered(end.cycle);
        let sources: Vec<_> = (endpoints.iter().map(|endpoint| endpoint.id))
            .map(|id| SourceService {
                id,
                offered: offered[id].flits as f64 / cycles,
                accepted: (end.delivered[id] - start.delivered[id]) as f64 / cycles,
                mean_latency: self.latencies.mean_from(id),
            })
            .collect();
        let mean = |rate: fn(&SourceService) -> f64| sources.iter().map(rate).sum::<f64>() / sources.len() as f64;
        Measurement {
            verdict: Verdict::Ok,
            offered: mean(|source| source.offered),
            accepted: mean(|source| source.accepted),
            packets: self.latencies.packets(),
            latency: self.latencies.summary(),
            sources,
            link_utilisation: end
                .link_flits
                .iter()
                .zip(&start.link_flits)
                .map(|(a, b)| (a - b) as f64 / cycles)
                .collect(),
            cycles: self.cycle,
            seconds: 0.0,
        }
    }
}
