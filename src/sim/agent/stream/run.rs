//! One run, edge by edge: what is offered, and what is made of the beats that arrive.

use std::ops::Range;

use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::senders::{Replies, Senders};
use crate::error::Result;
use crate::sim::agent::{Failure, readiness};
use crate::sim::latency::Latencies;
use crate::sim::packet_log::{Logged, PacketLog};
use crate::sim::{Beat, Counts, Fabric, Measurement, Simulation, SourceService};
use crate::traffic::{Packet, Source, Trace};

/// A sink that owes this many replies takes nothing.
const MOST_REPLIES_OWED: usize = 2;
/// Cycles, beyond a credit's round trip, after which an empty fabric is still, so that time can jump to the next packet.
const SETTLING_CYCLES: u64 = 32;

/// What to run. Packets that are created in `window` are measured.
pub struct Plan<'a> {
    /// By lane.
    pub sources: Vec<Source<'a>>,
    pub replies: Option<Replies>,
    pub window: Range<u64>,
    /// A trace runs to its end however long that takes, and throughput is over the whole run.
    pub trace: Option<&'a Trace>,
    /// The chance that a sink is ready in a cycle.
    pub sink_ready: f64,
    pub seed: u64,
    pub zero_load_latency: f64,
    /// A source's usual burst: a wait of a few of these is no sign of overload.
    pub burst_cycles: f64,
}

impl Plan<'_> {
    /// The cycle by which the measured packets must have arrived.
    pub fn deadline(window: &Range<u64>, zero_load_latency: f64) -> u64 {
        window.end + (window.end - window.start).max((20.0 * zero_load_latency) as u64)
    }
}

pub struct Run<'a> {
    pub fabric: Fabric<'a>,
    pub log: Option<PacketLog>,
    pub senders: Senders<'a>,
    schedule: Option<Schedule<'a>>,
    pub scoreboard: Scoreboard,
    pub latencies: Latencies,
    /// With waits, nobody knows when the last packet will be created, so the batches go by the order of arrival.
    batches_by_count: bool,
    pub window: Range<u64>,
    sink_ready: f64,
    seed: u64,
    pub cycle: u64,
    /// The last cycle in which a beat was taken or shown.
    last_motion: u64,
    /// The last cycle that began with no packet inside.
    last_empty: u64,
    patience: u64,
    /// The idle cycles after which time may jump.
    jumps_after: u64,
    /// A jump is a multiple of this, so that a table of slots keeps its phase.
    period: u64,
    replies: Option<Replies>,
    endpoints: usize,
    /// By source lane, the flits that have been delivered.
    delivered: Vec<u64>,
}

/// The counters at one moment.
#[derive(Clone)]
pub struct Snapshot {
    cycle: u64,
    delivered: Vec<u64>,
    counts: Counts,
    pub queued_flits: u64,
    pub longest_wait: u64,
}

impl<'a> Run<'a> {
    pub fn new(simulation: &Simulation, fabric: Fabric<'a>, plan: Plan<'a>) -> Result<Self> {
        let design = simulation.design;
        let Plan { sources, replies, window, trace, sink_ready, seed, zero_load_latency, .. } = plan;
        let (topology, deadline) = (&design.analysis.topology, Plan::deadline(&window, zero_load_latency));
        let (ids, settling) =
            (sources.len(), (SETTLING_CYCLES + design.credit_round_trip() as u64) * simulation.model.slowness());
        let waiting = trace.filter(|trace| trace.waits.is_some());
        let (window, batched) =
            waiting.map_or((window.clone(), window), |it| (0..u64::MAX, 0..it.packets.len() as u64));
        Ok(Self {
            fabric,
            log: simulation.packet_log()?,
            senders: Senders::new(sources, topology.endpoint_ids, window.clone(), deadline),
            scoreboard: Scoreboard::new(ids, design.widths.payload, design.analysis.program.ordered),
            schedule: trace.map(|trace| Schedule::new(trace, topology.endpoint_ids)),
            latencies: Latencies::new(batched, ids),
            batches_by_count: waiting.is_some(),
            window,
            sink_ready,
            seed,
            cycle: 0,
            last_motion: 0,
            last_empty: 0,
            patience: simulation.patience(),
            jumps_after: if trace.is_some() { settling } else { u64::MAX },
            period: design.analysis.scheme.period() as u64,
            replies,
            endpoints: topology.endpoint_ids,
            delivered: vec![0; ids],
        })
    }

    /// Sets the ports for the next edge.
    pub fn drive(&mut self) {
        let is_empty = self.scoreboard.in_flight() == 0;
        if is_empty && self.cycle - self.last_motion > self.jumps_after {
            self.cycle += self.next_due().unwrap_or(0).saturating_sub(self.cycle) / self.period * self.period;
        }
        let cycle = self.cycle;
        if is_empty {
            self.last_empty = cycle;
        }
        while let Some((source, packet)) = self.schedule.as_mut().and_then(|schedule| schedule.take_due(cycle)) {
            self.senders.give(source, packet);
        }
        self.senders.begin_due(cycle, &mut self.fabric, &mut self.scoreboard);
        if self.sink_ready < 1.0 || self.replies.is_some() {
            let is_ready = readiness(self.seed, cycle, self.sink_ready);
            for lane in 0..self.delivered.len() {
                self.fabric.set_ready(lane, is_ready(lane) && !self.owes_too_much(lane));
            }
        }
        self.fabric.present();
    }

    /// Goes through that edge.
    pub fn step(&mut self) -> Result<(), Failure> {
        let cycle = self.cycle;
        self.cycle += u64::from(self.fabric.clock(cycle));
        if !self.fabric.taken().is_empty() {
            self.last_motion = cycle;
        }
        self.log_offers(cycle);
        self.senders.advance(&mut self.fabric, &self.scoreboard);
        for (receiver, is_ready, beat) in self.fabric.shown() {
            if is_ready || !self.owes_too_much(receiver) {
                self.last_motion = cycle;
            }
            if !is_ready {
                continue;
            }
            let beat = Beat { id: self.senders.base(receiver) + beat.id, ..beat };
            let whole = (self.scoreboard.receive(receiver, beat))
                .map_err(|what| Failure::Corrupt(format!("at endpoint {receiver} in cycle {cycle}, {what}")))?;
            self.delivered[beat.id] += u64::from(self.replies.is_none());
            let Some(flight) = whole else { continue };
            let Packet { created, dest, flits } = flight.packet;
            let answer = self.replies.filter(|_| !flight.is_reply);
            if let Some(log) = &mut self.log {
                log.arrive((flight.source, flight.serial), cycle, answer.is_none() && self.window.contains(&created));
            }
            self.schedule.iter_mut().for_each(|schedule| schedule.note_arrival(flight.source, flight.serial, cycle));
            if let Some(replies) = answer {
                self.delivered[flight.source] += u64::from(flits);
                self.senders.add_reply(
                    replies.first_lane + dest,
                    Packet { created, dest: flight.source, flits: replies.flits },
                );
            } else if self.window.contains(&created) {
                let asker = if flight.is_reply { dest % self.endpoints } else { flight.source };
                let moment = if self.batches_by_count { self.latencies.packets() } else { created };
                self.latencies.record(asker, moment, cycle - created);
            }
        }
        if cycle > self.last_motion.max(self.last_empty) + self.patience { Err(Failure::Hang) } else { Ok(()) }
    }

    pub fn next_due(&self) -> Option<u64> {
        self.senders.next_due().into_iter().chain(self.schedule.as_ref().and_then(Schedule::next_due)).min()
    }

    /// Logs the packets at the ports, and which of them the last edge took a beat of.
    fn log_offers(&mut self, cycle: u64) {
        let Some(log) = &mut self.log else { return };
        for flight in (0..self.delivered.len()).filter_map(|lane| self.senders.sending(lane)) {
            log.offer((flight.source, flight.serial), || {
                let own = if self.replies.is_some() { "request" } else { "packet" };
                let packet = Packet { dest: flight.packet.dest % self.endpoints, ..flight.packet };
                let kind = if flight.is_reply { "reply" } else { own };
                let mut row = Logged::new(kind, flight.source % self.endpoints, packet);
                let (line, id) = self.schedule.as_ref().map(|it| it.origin(flight.source, flight.serial)).unzip();
                (row.network, row.line, row.id) = (Some(flight.source / self.endpoints), line, id.flatten());
                row
            });
        }
        for flight in self.fabric.taken().iter().filter_map(|&lane| self.senders.sending(lane as usize)) {
            log.enter((flight.source, flight.serial), cycle);
        }
    }

    fn owes_too_much(&self, lane: usize) -> bool {
        let owed = |replies: Replies| self.senders.replies_owed(replies.first_lane + lane);
        self.replies.is_some_and(|replies| lane < self.endpoints && owed(replies) >= MOST_REPLIES_OWED)
    }

    pub fn snapshot(&self) -> Snapshot {
        let (queued_flits, longest_wait) = self.senders.backlog(self.cycle);
        let (cycle, delivered, counts) = (self.cycle, self.delivered.clone(), self.fabric.counts());
        Snapshot { cycle, delivered, counts, queued_flits, longest_wait }
    }

    pub fn measure(&self, simulation: &Simulation, start: &Snapshot, end: &Snapshot) -> Measurement {
        let (endpoints, lanes) = (&simulation.design.analysis.topology.endpoints, self.delivered.len());
        let cycles = (end.cycle - start.cycle).max(1) as f64;
        let offered = self.senders.offered(end.cycle);
        let service = |id: usize, lanes: Vec<usize>, among: usize| SourceService {
            id,
            offered: lanes.iter().map(|&lane| offered[lane].flits).sum::<u64>() as f64 / cycles / among as f64,
            accepted: lanes.iter().map(|&lane| end.delivered[lane] - start.delivered[lane]).sum::<u64>() as f64
                / cycles
                / among as f64,
            mean_latency: self.latencies.mean_from(&lanes),
        };
        let sources: Vec<_> =
            endpoints.iter().map(|end| service(end.id, (end.id..lanes).step_by(self.endpoints).collect(), 1)).collect();
        let of_network =
            |k: usize| service(k, (k * self.endpoints..(k + 1) * self.endpoints).collect(), endpoints.len());
        let mean = |rate: fn(&SourceService) -> f64| sources.iter().map(rate).sum::<f64>() / sources.len() as f64;
        Measurement {
            offered: mean(|source| source.offered),
            accepted: mean(|source| source.accepted),
            packets: self.latencies.packets(),
            latency: self.latencies.summary(),
            sources,
            networks: (0..lanes / self.endpoints).map(of_network).collect(),
            cycles: self.cycle,
            ..simulation.usage(&start.counts, &end.counts, cycles)
        }
    }
}
