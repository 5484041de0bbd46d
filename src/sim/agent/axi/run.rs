//! One run: warm-up, measurement, and a drain that accounts for every word.

use std::ops::Range;

use super::bounds::speed_of;
use super::contents::{Contents, READ, Tally, WRITE};
use super::feeder::Feeder;
use super::manager::{Channel, Progress};
use super::memory::Memory;
use super::peripheral::Peripheral;
use super::single::Single;
use crate::config::axi::{Protocol, Role};
use crate::error::Result;
use crate::interface::axi::shell::{LANES, WRITE_DATA};
use crate::interface::axi::{Axi, Group, Outlet, Port};
use crate::sim::agent::{Failure, finish_output, has_lost_output, readiness};
use crate::sim::latency::Latencies;
use crate::sim::packet_log::{Logged, PacketLog};
use crate::sim::{self, Fabric, Measurement, Method, Simulation, SourceService, Verdict};
use crate::traffic::{Lengths, Packet, Synthetic};

/// A manager is saturated if its next burst has waited for this share of the measurement, and for this many bursts.
const BACKLOG_SHARE: f64 = 0.05;
const BACKLOG_BURSTS: f64 = 8.0;

enum Endpoint {
    /// The place of its reads among the channels. Its writes are next.
    Manager(usize),
    Single(Single),
    Memory(Memory),
    Peripheral(Peripheral),
    Idle,
}

struct Run<'a, 'b> {
    has_flows: bool,
    /// Until the measurement ends.
    feeder: Option<Feeder<'b>>,
    fabric: Fabric<'a>,
    log: Option<PacketLog>,
    /// In the order of their lanes.
    endpoints: Vec<(&'a str, Endpoint)>,
    channels: Vec<Channel<'a>>,
    /// Of each channel, and of all.
    latencies: Vec<Latencies>,
    all_latencies: Latencies,
    window: Range<u64>,
    method: Method,
    /// The words that the managers have offered, and that the memories have taken.
    sent: Tally,
    written: Tally,
    cycle: u64,
    last_motion: u64,
    patience: u64,
}

/// With a `feeder`, the bursts are those of the flows, and models also play the ports of DMA engines.
pub fn run(
    axi: &Axi,
    simulation: &Simulation,
    traffic: &Synthetic,
    rate: f64,
    method: Method,
    mut feeder: Option<Feeder>,
) -> Result<Measurement> {
    let ways = [READ, WRITE].map(|way| axi.one_way(&simulation.design.analysis, traffic, way));
    let for_lite = ways.clone().map(|traffic| Synthetic { lengths: Lengths::only(1), ..traffic });
    let window = method.warmup..method.warmup + method.cycles;
    let (mut endpoints, mut channels, mut longest_delay) = (Vec::new(), Vec::new(), 0);
    for (index, Outlet { name, table, group, port }) in axi.outlets().enumerate() {
        let endpoint = if !group.is_outside() && feeder.is_none() {
            Endpoint::Idle
        } else if group.role == Role::Manager {
            let ways = if group.is_lite() { &for_lite } else { &ways };
            channels.extend(
                [READ, WRITE].map(|way| channel(axi, (group, port), index, way, &ways[way], rate, method.seed)),
            );
            match group.is_bridged() {
                true => Endpoint::Single(Single::new(channels.len() - 2, group.protocol == Protocol::Ahb)),
                false => Endpoint::Manager(channels.len() - 2),
            }
        } else {
            let contents = Contents::new(port.endpoint, table.address_width);
            let speed = speed_of(&simulation.system.plan.clocks, &simulation.design.analysis, group, port);
            let delay = ((table.latency - 1) as f64 / speed).round() as u64;
            longest_delay = longest_delay.max(delay);
            let member = group.segment.as_ref().and_then(|_| group.outlets(port).position(|it| it.name == name));
            match member {
                Some(member) => {
                    Endpoint::Peripheral(Peripheral::new(Contents { member, ..contents }, LANES * index, table, delay))
                }
                None => Endpoint::Memory(Memory::new(contents, LANES * index, group.size(), group.is_lite(), delay)),
            }
        };
        endpoints.push((name, endpoint));
    }
    channels.iter_mut().for_each(|channel| channel.draw(window.end));
    feeder.iter_mut().for_each(|feeder| feeder.aim(&mut channels));
    let mut run = Run {
        has_flows: feeder.is_some(),
        feeder,
        fabric: simulation.fabric()?,
        log: simulation.packet_log()?,
        endpoints,
        latencies: channels.iter().map(|_| Latencies::new(window.clone(), 1)).collect(),
        all_latencies: Latencies::new(window.clone(), channels.len()),
        channels,
        window: window.clone(),
        method,
        sent: Tally::default(),
        written: Tally::default(),
        cycle: 0,
        last_motion: 0,
        patience: simulation.patience() + longest_delay + axi.longest_throttle(&simulation.system.plan.clocks) as u64,
    };
    let (mut marks, mut backlog) = (Vec::new(), 0);
    let mut stages = || {
        for end in [window.start, window.end] {
            run.until(|run| run.cycle >= end)?;
            marks.push(run.snapshot());
        }
        run.feeder.take().iter_mut().for_each(Feeder::close);
        backlog =
            run.channels.iter().filter_map(|it| window.end.checked_sub(it.progress.next?.created)).max().unwrap_or(0);
        run.until(|run| run.channels.iter().all(Channel::is_idle))?;
        let (sent, written) = (run.sent, run.written);
        let lost = || {
            Failure::Corrupt(format!(
                "the managers wrote {} words, and the memories took {}, or others",
                sent.0, written.0
            ))
        };
        if sent == written || run.fabric.has_lost_wave { Ok(()) } else { Err(lost()) }
    };
    let failure = stages().err();
    finish_output(&mut run.fabric, &mut run.log)?;
    marks.resize(2, run.snapshot());
    let measurement = run.measure(axi, simulation, &ways, rate, &marks);
    let usual_wait = BACKLOG_BURSTS * traffic.lengths.mean() + 5.0 * traffic.burst.map_or(0.0, |burst| burst.on);
    let verdict = match failure {
        None if backlog as f64 > usual_wait.max(BACKLOG_SHARE * method.cycles as f64) => Verdict::Saturated,
        None => Verdict::Ok,
        Some(failure) => failure.verdict(simulation, run.fabric),
    };
    Ok(Measurement { verdict, ..measurement })
}

fn channel<'a>(
    axi: &Axi,
    (group, port): (&Group, &Port),
    index: usize,
    way: usize,
    traffic: &'a Synthetic,
    rate: f64,
    seed: u64,
) -> Channel<'a> {
    let seed = seed.wrapping_add((way as u64) << 48);
    let windows = axi.windows(group);
    let is_full = rate * traffic.demand.sent_by(port.endpoint) > 1.0 - 1e-9 && traffic.burst.is_none();
    Channel {
        endpoint: port.endpoint,
        way,
        first_lane: LANES * index,
        size: group.size(),
        is_lite: group.is_lite(),
        ids: group.id_classes,
        is_bridged: group.is_bridged(),
        targets: windows.iter().flat_map(|window| axi.targets(group, window, way)).map(|it| it.0).collect(),
        source: traffic.source(port.endpoint, rate, seed),
        next_in_line: is_full.then_some(0),
        random: fastrand::Rng::with_seed(sim::mix(seed) ^ index as u64),
        progress: Progress::default(),
    }
}

/// The cycle, each channel's beats, and what has passed each link and lane.
type Snapshot = (u64, Vec<u64>, sim::Counts);

impl Run<'_, '_> {
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), Failure> {
        while !is_done(self) && !has_lost_output(&self.fabric, &self.log) {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Failure> {
        let (cycle, Method { seed, sink_ready, .. }) = (self.cycle, self.method);
        for channel in &mut self.channels {
            channel.drive(cycle, self.window.end, &mut self.fabric, &mut self.sent);
            if sink_ready < 1.0 {
                let lane = channel.first_lane + channel.way;
                self.fabric.set_ready(lane, readiness(seed, cycle, sink_ready)(lane));
            }
        }
        for (_, endpoint) in &mut self.endpoints {
            match endpoint {
                Endpoint::Memory(memory) => memory.drive(cycle, &mut self.fabric),
                Endpoint::Peripheral(peripheral) => peripheral.drive(cycle, &mut self.fabric),
                Endpoint::Single(single) => single.drive(&mut self.channels, &mut self.fabric, &mut self.sent),
                Endpoint::Manager(_) | Endpoint::Idle => {}
            }
        }
        self.cycle += u64::from(self.fabric.clock(cycle));
        for index in 0..self.fabric.taken().len() {
            let lane = self.fabric.taken()[index] as usize;
            match &mut self.endpoints[lane / LANES].1 {
                Endpoint::Manager(first) => self.channels[*first + WRITE.min(lane % LANES)]
                    .advance(lane % LANES == WRITE_DATA, &mut self.fabric),
                Endpoint::Memory(memory) => memory.advance(lane % LANES, &mut self.fabric),
                _ => {}
            }
            self.last_motion = cycle;
        }
        self.log_requests(cycle);
        for (lane, is_ready, beat) in self.fabric.shown() {
            let (name, endpoint) = &mut self.endpoints[lane / LANES];
            let placed = |what| Failure::Corrupt(format!("at {name} in cycle {cycle}, {what}"));
            // The other protocols show something in every cycle for which they wait.
            let (mut has_moved, mut ended) = (true, None);
            match endpoint {
                Endpoint::Memory(memory) => {
                    memory.receive(cycle, lane % LANES, beat, &mut self.written).map_err(placed)?
                }
                Endpoint::Peripheral(peripheral) => {
                    has_moved = peripheral.receive(cycle, lane % LANES, beat, &mut self.written).map_err(placed)?
                }
                Endpoint::Manager(first) if is_ready => {
                    let channel = *first + lane % LANES;
                    ended = self.channels[channel].receive(beat).map_err(placed)?.map(|created| (channel, created));
                }
                Endpoint::Single(single) => {
                    ended = single.receive(lane % LANES, beat, &mut self.channels).map_err(placed)?;
                    has_moved = ended.is_some();
                }
                Endpoint::Manager(_) | Endpoint::Idle => {}
            }
            if has_moved {
                self.last_motion = cycle;
            }
            if let (Some(log), Some((channel, created))) = (&mut self.log, ended) {
                // A flow is measured by what ends in the window.
                let moment = if self.has_flows { cycle } else { created };
                let serial = self.channels[channel].progress.answered.unwrap_or_default();
                log.arrive((channel, serial), cycle, self.window.contains(&moment));
            }
            if let Some((channel, created)) = ended.filter(|(_, created)| self.window.contains(created)) {
                self.latencies[channel].record(0, created, cycle - created);
                self.all_latencies.record(channel, created, cycle - created);
            }
        }
        self.feeder.iter_mut().for_each(|feeder| feeder.step([cycle, self.cycle], &mut self.channels));
        if self.channels.iter().all(Channel::is_idle) {
            self.last_motion = cycle;
        }
        if cycle > self.last_motion + self.patience { Err(Failure::Hang) } else { Ok(()) }
    }

    /// Logs the bursts that have begun, and which of their addresses the fabric has taken.
    fn log_requests(&mut self, cycle: u64) {
        let Some(log) = &mut self.log else { return };
        for (index, channel) in self.channels.iter().enumerate() {
            for (serial, packet, is_addressed) in channel.open_bursts() {
                log.offer((index, serial), || {
                    let (flow, created) = self.feeder.as_ref().and_then(|it| it.origin(index, serial)).unzip();
                    let packet = Packet { created: created.unwrap_or(packet.created), ..packet };
                    let mut row = Logged::new(["read", "write"][channel.way], channel.endpoint, packet);
                    row.flow = flow;
                    row
                });
                if is_addressed {
                    log.enter((index, serial), cycle);
                }
            }
        }
    }

    fn snapshot(&self) -> Snapshot {
        (self.cycle, self.channels.iter().map(|channel| channel.progress.beats).collect(), self.fabric.counts())
    }

    fn measure(
        &self,
        axi: &Axi,
        simulation: &Simulation,
        traffic: &[Synthetic; 2],
        rate: f64,
        marks: &[Snapshot],
    ) -> Measurement {
        let (start, end) = (&marks[0], &marks[1]);
        let (cycles, ways) =
            ((end.0 - start.0).max(1) as f64, traffic[0].directions().into_iter().map(f64::from).sum::<f64>());
        let channel = |(index, latencies): (usize, &Latencies)| sim::Channel {
            beats_per_cycle: (end.1[index] - start.1[index]) as f64 / cycles,
            bursts: latencies.packets(),
            latency: latencies.summary(),
        };
        let channels: Vec<_> = self.latencies.iter().enumerate().map(channel).collect();
        let service = |(index, (_, port)): (usize, (_, &Port))| SourceService {
            id: port.endpoint,
            offered: rate * traffic.iter().map(|way| way.demand.sent_by(port.endpoint)).sum::<f64>() / ways,
            accepted: (channels[2 * index].beats_per_cycle + channels[2 * index + 1].beats_per_cycle) / ways,
            mean_latency: self.all_latencies.mean_from(&[2 * index, 2 * index + 1]),
        };
        let sources: Vec<_> = axi.played_managers().enumerate().map(service).collect();
        let mean = |rate: fn(&SourceService) -> f64| sources.iter().map(rate).sum::<f64>() / sources.len() as f64;
        Measurement {
            verdict: Verdict::Ok,
            offered: mean(|source| source.offered),
            accepted: mean(|source| source.accepted),
            packets: self.all_latencies.packets(),
            latency: self.all_latencies.summary(),
            sources,
            networks: Vec::new(),
            channels,
            cycles: self.cycle,
            ..simulation.usage(&start.2, &end.2, cycles)
        }
    }
}
