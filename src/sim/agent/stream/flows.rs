//! Flows between stream endpoints: the flits that they become, and a run in which each keeps its pace.
//! They take the first virtual network. A sender's flows take turns, packet by packet.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::StreamAgent;
use super::scoreboard::{InFlight, Scoreboard};
use crate::design::System;
use crate::error::Result;
use crate::flows::{Leg, Pace, Placed, PortUse, Trip};
use crate::plan::Clock;
use crate::sim::agent::{Failure, finish_output, has_lost_output, readiness};
use crate::sim::packet_log::{Logged, PacketLog};
use crate::sim::{Fabric, Measurement, Method, Simulation, Verdict};
use crate::traffic::Packet;

/// What a FIFO between two clocks adds, in cycles of the one that reads it.
const CROSSING_CYCLES: f64 = 3.5;

/// The bytes of a flow's burst, and its flits.
pub fn burst(system: &System, placed: &Placed) -> (f64, usize) {
    placed.burst(&system.network().analysis.spec.stream)
}

/// An endpoint's converter, as far as it sets a flow's pace. All times are in cycles of `clk`.
#[derive(Clone, Copy)]
struct Converter {
    data_width: usize,
    cycle: f64,
    /// What it adds on the way in, and on the way out.
    delays: [f64; 2],
}

impl Converter {
    fn of(system: &System, id: usize) -> Option<Self> {
        let (design, clocks) = (system.network(), &system.plan.clocks);
        let (link_width, converters) = (design.analysis.spec.stream.data_width, &design.analysis.spec.converters);
        let own = &converters[converters.binary_search_by_key(&id, |own| own.id).ok()?];
        let cycle_of = |clock: &Clock| 1.0 / clocks.speed(clocks.index(clock));
        let of_router = cycle_of(&design.clock_of_endpoint(id));
        let (cycle, delays) = match own.clock.as_ref().map(|_| cycle_of(&Clock(own.clock.clone()))) {
            Some(cycle) => (cycle, [of_router, cycle].map(|reader| CROSSING_CYCLES * reader)),
            None => (
                of_router,
                [own.data_width < link_width, own.data_width > link_width].map(|it| of_router * f64::from(it)),
            ),
        };
        Some(Self { data_width: own.data_width, cycle, delays })
    }

    /// How long its port is busy with so many bytes.
    fn cycles_for(self, bytes: f64) -> f64 {
        (8.0 * bytes / self.data_width as f64).ceil() * self.cycle
    }
}

pub fn trip(agent: &StreamAgent, system: &System, placed: &Placed) -> Trip {
    let ((bytes, flits), bytes_a_second) = (burst(system, placed), placed.flow.bandwidth);
    let (from, to, bursts) = (placed.source, placed.sinks[0], bytes_a_second / bytes);
    let (mut ports, mut delay, mut slowest) = (Vec::new(), 0.0, flits as f64);
    for (way, (endpoint, side)) in [(from, "sending"), (to, "receiving")].into_iter().enumerate() {
        let Some(converter) = Converter::of(system, endpoint) else { continue };
        let (name, cycles) =
            (format!("the {side} port of {}", system.plan.name_of(endpoint)), converter.cycles_for(bytes));
        ports.push(PortUse {
            endpoint,
            name,
            cycles_a_second: bursts * cycles,
            round_trips_a_second: 0.0,
            bytes_a_second,
        });
        (delay, slowest) = (delay + converter.delays[way], slowest.max(cycles - converter.cycle));
    }
    Trip {
        legs: vec![Leg { network: 0, from, to, flits, flits_a_second: bursts * flits as f64, bytes_a_second }],
        ports,
        cycles_outside: agent.adapter_cycles + delay + slowest - flits as f64,
    }
}

struct Flow<'a> {
    pace: &'a mut Pace,
    source: usize,
    dest: usize,
    flits: usize,
    /// The burst that has begun, and its flits that have not.
    rest: Option<(u64, usize)>,
    /// For each flit, the cycles that it takes of its sender's port and of its receiver's, if they have converters.
    port_cycles: [f64; 2],
    /// What those add to its latency.
    delay: u64,
}

impl<'a> Flow<'a> {
    fn new(system: &System, placed: &Placed, pace: &'a mut Pace) -> Self {
        let ((bytes, flits), source, dest) = (burst(system, placed), placed.source, placed.sinks[0]);
        let converters = [source, dest].map(|id| Converter::of(system, id));
        let port_cycles = converters.map(|it| it.map_or(0.0, |it| it.cycles_for(bytes) / flits as f64));
        // The last flit is timed as it enters the slower port, and has yet to pass it.
        let passing =
            (converters.iter().zip(port_cycles)).filter_map(|(it, cycles)| Some(cycles - it.as_ref()?.cycle.max(1.0)));
        let delays = (0..2).filter_map(|way| Some(converters[way]?.delays[way]));
        let delay = (passing.fold(0.0, f64::max) + delays.sum::<f64>()).round() as u64;
        Self { pace, source, dest, flits, rest: None, port_cycles, delay }
    }
}

#[derive(Default)]
struct Sender {
    /// Its flows that have a burst.
    waiting: VecDeque<usize>,
    /// The packet at the port with its flow, and the next beat.
    sending: Option<(InFlight, usize, u32)>,
    is_offering: bool,
    begun: u64,
}

struct Run<'a> {
    fabric: Fabric<'a>,
    log: Option<PacketLog>,
    scoreboard: Scoreboard,
    flows: Vec<Flow<'a>>,
    /// The flows that have no burst, by when they next create one.
    due: BinaryHeap<Reverse<(u64, usize)>>,
    senders: Vec<Sender>,
    /// By sender and serial number, each travelling packet's flow and burst.
    packets: HashMap<(usize, u64), (usize, u64)>,
    /// By flow and burst, the flits that have yet to arrive.
    missing: HashMap<(usize, u64), usize>,
    /// By endpoint, when its converter can pass the next flit: into the network, and out of it.
    free_at: Vec<[f64; 2]>,
    longest_packet: usize,
    method: Method,
    is_stopped: bool,
    cycle: u64,
    last_motion: u64,
    patience: u64,
}

pub fn run(simulation: &Simulation, paces: &mut [Vec<Pace>], method: Method) -> Result<Measurement> {
    let (system, design) = (simulation.system, simulation.design);
    let flows = system.plan.flows.iter().zip(paces.iter_mut().flatten());
    let flows: Vec<_> = flows.map(|(placed, pace)| Flow::new(system, placed, pace)).collect();
    let (ids, slowest) =
        (design.analysis.topology.endpoint_ids, flows.iter().flat_map(|it| it.port_cycles).fold(0.0, f64::max));
    let mut run = Run {
        fabric: simulation.fabric()?,
        log: simulation.packet_log()?,
        scoreboard: Scoreboard::new(ids, design.widths.payload, design.analysis.program.ordered),
        due: flows.iter().enumerate().map(|(index, flow)| Reverse((flow.pace.due(), index))).collect(),
        flows,
        senders: (0..ids).map(|_| Sender::default()).collect(),
        packets: HashMap::new(),
        missing: HashMap::new(),
        free_at: vec![[0.0; 2]; ids],
        longest_packet: design.analysis.spec.stream.max_packet_flits.unwrap_or(usize::MAX),
        method,
        is_stopped: false,
        cycle: 0,
        last_motion: 0,
        patience: simulation.patience() + slowest as u64,
    };
    let mut marks = Vec::new();
    let mut stages = || {
        for end in [method.warmup, method.warmup + method.cycles] {
            run.until(|run| run.cycle >= end)?;
            marks.push((run.cycle, run.fabric.counts()));
        }
        run.flows.iter_mut().for_each(|flow| flow.pace.close());
        run.is_stopped = true;
        run.until(|run| run.scoreboard.in_flight() == 0)
    };
    let failure = stages().err();
    finish_output(&mut run.fabric, &mut run.log)?;
    marks.resize(2, (run.cycle, run.fabric.counts()));
    let usage = simulation.usage(&marks[0].1, &marks[1].1, (marks[1].0 - marks[0].0).max(1) as f64);
    let verdict = failure.map_or(Verdict::Ok, |failure| failure.verdict(simulation, run.fabric));
    Ok(Measurement { verdict, cycles: run.cycle, ..usage })
}

impl Run<'_> {
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), Failure> {
        while !is_done(self) && !has_lost_output(&self.fabric, &self.log) {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Failure> {
        let (cycle, is_empty) = (self.cycle, self.scoreboard.in_flight() == 0);
        while let Some(&Reverse((_, flow))) = self.due.peek().filter(|Reverse((due, _))| *due <= cycle) {
            self.due.pop();
            self.senders[self.flows[flow].source].waiting.push_back(flow);
        }
        let (is_ready, next) = (readiness(self.method.seed, cycle, self.method.sink_ready), (cycle + 1) as f64);
        for id in 0..self.senders.len() {
            if !self.senders[id].is_offering && self.free_at[id][0] < next {
                self.offer(id);
            }
            self.fabric.set_ready(id, self.free_at[id][1] < next && (self.method.sink_ready == 1.0 || is_ready(id)));
        }
        self.cycle += u64::from(self.fabric.clock(cycle));
        for index in 0..self.fabric.taken().len() {
            self.advance(self.fabric.taken()[index] as usize, cycle);
        }
        for (receiver, is_ready, beat) in self.fabric.shown() {
            self.last_motion = cycle;
            if !is_ready {
                continue;
            }
            let whole = (self.scoreboard.receive(receiver, beat))
                .map_err(|what| Failure::Corrupt(format!("at endpoint {receiver} in cycle {cycle}, {what}")))?;
            let Some(flight) = whole.or(self.scoreboard.arriving_at(receiver)) else { continue };
            let (index, burst) = self.packets[&(flight.source, flight.serial)];
            let flow = &mut self.flows[index];
            self.free_at[receiver][1] = self.free_at[receiver][1].max(cycle as f64) + flow.port_cycles[1];
            if whole.is_some() {
                self.packets.remove(&(flight.source, flight.serial));
                if let Some(log) = &mut self.log {
                    log.arrive((flight.source, flight.serial), cycle, flow.pace.measures(cycle + flow.delay));
                }
                let missing = self.missing.entry((index, burst)).or_insert(flow.flits);
                *missing -= flight.packet.flits as usize;
                if *missing == 0 {
                    self.missing.remove(&(index, burst));
                    flow.pace.finish(burst, cycle + flow.delay);
                }
            }
        }
        if is_empty {
            self.last_motion = cycle;
        }
        if cycle > self.last_motion + self.patience { Err(Failure::Hang) } else { Ok(()) }
    }

    /// Offers a sender's next beat, if it has one.
    fn offer(&mut self, id: usize) {
        let sender = &mut self.senders[id];
        if sender.sending.is_none()
            && !self.is_stopped
            && let Some(index) = sender.waiting.pop_front()
        {
            let flow = &mut self.flows[index];
            let (burst, left) = flow.rest.unwrap_or_else(|| (flow.pace.begin(), flow.flits));
            let flits = left.min(self.longest_packet);
            flow.rest = (flits < left).then_some((burst, left - flits));
            let packet = Packet { created: self.cycle, dest: flow.dest, flits: flits as u32 };
            sender.sending = Some((self.scoreboard.begin(id, sender.begun, packet, false), index, 0));
            self.packets.insert((id, sender.begun), (index, burst));
            if let Some(log) = &mut self.log {
                let mut row = Logged::new("packet", id, Packet { created: flow.pace.created(burst), ..packet });
                (row.network, row.flow) = (Some(0), Some(index));
                log.offer((id, sender.begun), || row);
            }
            sender.begun += 1;
        }
        if let Some((flight, _, beat)) = &sender.sending {
            sender.is_offering = true;
            let is_last = beat + 1 == flight.packet.flits;
            self.scoreboard.fill(flight, *beat, self.fabric.offer(id, flight.packet.dest, is_last));
        }
    }

    /// Moves on from the beat that the last clock edge took.
    fn advance(&mut self, id: usize, cycle: u64) {
        let sender = &mut self.senders[id];
        let Some((flight, index, beat)) = &mut sender.sending else { return };
        let flow = &self.flows[*index];
        self.log.iter_mut().for_each(|log| log.enter((id, flight.serial), cycle));
        self.free_at[id][0] = self.free_at[id][0].max(cycle as f64) + flow.port_cycles[0];
        (self.last_motion, sender.is_offering, *beat) = (cycle, false, *beat + 1);
        self.fabric.offer_nothing(id);
        if *beat == flight.packet.flits {
            self.due.push(Reverse((if flow.rest.is_some() { cycle } else { flow.pace.due().max(cycle) }, *index)));
            sender.sending = None;
        }
    }
}
