//! What analysis says of AXI traffic: the flits that its bursts become, and the bounds that follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::targets::Target;
use crate::analysis::{Analysis, Load, loads};
use crate::config::axi::{Region, Table};
use crate::design::System;
use crate::interface::axi::{Axi, Group, Port, Window, longest_pieces};
use crate::plan::{Clock, Clocks};
use crate::traffic::{Demand, Synthetic};

pub fn demand(analysis: &Analysis, flows: BTreeMap<(usize, usize), f64>) -> Demand {
    let (topology, flows) = (&analysis.topology, flows.into_iter().map(|((from, to), weight)| (from, to, weight)));
    Demand::new(topology.endpoint_ids, topology.endpoints.iter().map(|end| end.id).collect(), 0.0, flows.collect())
}

/// The bursts from one manager to one subordinate in one direction, at a load of 1.
struct Flow<'a> {
    manager: (&'a Group, &'a Port),
    subordinate: (&'a Group, &'a Port),
    bursts: f64,
    /// Of a mean burst: its flits of data, and its beats at the subordinate.
    flits: f64,
    beats: f64,
    /// The requests that it is cut into, as a read and as a write.
    pieces: [f64; 2],
    /// In a segment, the members that it may go to, each with what it does there.
    visits: Vec<Visit<'a>>,
}

#[derive(Clone, Copy)]
struct Visit<'a> {
    member: &'a Table,
    beats: f64,
    accesses: f64,
}

fn flows<'a>(axi: &'a Axi, analysis: &Analysis, traffic: &Synthetic, way: usize) -> Vec<Flow<'a>> {
    let (mut flows, traffic) = (Vec::new(), axi.one_way(analysis, traffic, way));
    for manager @ (group, port) in axi.played_managers() {
        let (windows, beats) =
            (axi.open_windows(group, way), if group.is_lite() { 1.0 } else { traffic.lengths.mean() });
        let longest = longest_pieces(group, axi.widths.link_size);
        for (dest, weight) in traffic.demand.flows_from(port.endpoint) {
            let leads_there = |window: &&Window| axi.target(window).1.endpoint == dest;
            let mut reached: Vec<_> = windows.iter().filter(leads_there).collect();
            // A burst that is longer than a turn goes to the region's other members too.
            let bytes = (traffic.lengths.longest().next_power_of_two() << group.size()).into();
            if let Some(spread) =
                reached.iter().find(|window| !group.is_lite() && window.region.granule.is_some_and(|turn| turn < bytes))
            {
                let base = spread.region.base;
                reached = windows.iter().filter(|window| window.region.base == base).collect();
            }
            let visits: Vec<_> = reached.iter().flat_map(|window| visits(axi, group, window, way, beats)).collect();
            for subordinate in reached.iter().map(|window| axi.target(window)) {
                let on_bus = |size: usize| beats * f64::from(1 << group.size().saturating_sub(size));
                let (link, bursts) = (axi.widths.link_size, weight / reached.len() as f64 / beats);
                let (flits, beats) = (on_bus(link), on_bus(link.min(subordinate.0.size())));
                let pieces = longest.map(|longest| (flits / f64::from(1 << longest)).max(1.0));
                flows.push(Flow { manager, subordinate, bursts, flits, beats, pieces, visits: visits.clone() });
            }
        }
    }
    flows
}

fn visits<'a>(axi: &'a Axi, manager: &Group, window: &Window<'a>, way: usize, beats: f64) -> Vec<Visit<'a>> {
    let Some(segment) = &axi.target(window).0.segment else { return Vec::new() };
    let visit = |(target, region): (Target, &Region)| {
        let (most, size) = target.fit(u32::MAX, manager.size());
        let parts = |part: usize| beats.min(most.into()) * f64::from(1 << size.saturating_sub(part));
        let (beats, accesses) = (parts(axi.widths.link_size), parts(axi.register_size(segment, region)));
        Visit { member: &segment.peripherals[region.group], beats, accesses }
    };
    axi.targets(manager, window, way).into_iter().map(visit).collect()
}

impl Flow<'_> {
    /// The cycles of `clk` that a segment spends on a mean burst. `follows` says that it is busy before.
    fn in_segment(&self, clocks: &Clocks, analysis: &Analysis, follows: bool) -> Option<f64> {
        let (group, port) = self.subordinate;
        let (speed, own) = (analysis.speed_of(port.router), speed_of(clocks, analysis, group, port));
        let cycles = |&Visit { member, beats, accesses }: &Visit| {
            let [first, others] = [follows, true].map(|follows| member.access_cycles(speed / own, follows));
            // The walker rests for a cycle after each beat, which a crossing hides if another access follows.
            let rests = if member.clock.is_some() { f64::from(!follows) } else { beats };
            first + (accesses - 1.0) * others + rests
        };
        group.segment.as_ref().map(|_| self.visits.iter().map(cycles).sum::<f64>() / self.visits.len() as f64 / speed)
    }

    /// Its sender and its receiver in each network.
    fn ends(&self) -> [(usize, usize); 4] {
        let (from, to) = (self.manager.1.endpoint, self.subordinate.1.endpoint);
        [(from, to), (from, to), (to, from), (to, from)]
    }
}

/// By network, the demand in which each flow has the weight that `weights` gives it there.
fn demands(analysis: &Analysis, flows: &[Vec<Flow>; 2], weights: impl Fn(&Flow) -> [f64; 4]) -> [Demand; 4] {
    let mut by_network: [BTreeMap<_, f64>; 4] = Default::default();
    for (network, pairs) in by_network.iter_mut().enumerate() {
        for flow in &flows[network % 2] {
            *pairs.entry(flow.ends()[network]).or_default() += flow.bursts * weights(flow)[network];
        }
    }
    by_network.map(|pairs| demand(analysis, pairs))
}

/// The load on the busiest network, with the bound lowered where an AXI port is full first.
pub fn load(axi: &Axi, clocks: &Clocks, analysis: &Analysis, traffic: &Synthetic, sink_ready: f64) -> Load {
    let (flows, [reads, writes]) = ([0, 1].map(|way| flows(axi, analysis, traffic, way)), traffic.directions());
    let demands = demands(analysis, &flows, |flow| [flow.pieces[0], flow.flits, flow.flits, flow.pieces[1]]);
    let networks = analysis.channels.iter().zip(demands).zip([reads, writes, reads, writes]).filter(|it| it.1);
    let of_network = |((channel, demand), _): ((&Arc<Analysis>, _), _)| {
        let (load, name) = (loads(channel, &[demand]).remove(0), channel.spec.channel.unwrap_or_default());
        Load { bottleneck: format!("{} of {}", load.bottleneck, name.to_uppercase()), ..load }
    };
    let all: Vec<_> = networks.map(of_network).collect();
    let channel_load = all.iter().map(|load| load.channel_load).fold(0.0, f64::max);
    let busiest = all.into_iter().min_by(|a, b| a.throughput_bound.total_cmp(&b.throughput_bound));
    let mut load = Load { channel_load, ..busiest.expect("traffic has a direction") };

    // By port and direction, the beats at a load of 1. A limit counts as a third direction, which has both.
    let mut at_ports = BTreeMap::<_, (f64, &Group, &Port)>::new();
    for (way, flows) in flows.iter().enumerate() {
        for flow @ &Flow { manager, subordinate, bursts, beats, .. } in flows {
            // A segment does one burst at a time, whichever its direction.
            let speed = speed_of(clocks, analysis, subordinate.0, subordinate.1);
            let (side, beats) =
                flow.in_segment(clocks, analysis, true).map_or((way, beats), |cycles| (0, cycles * speed));
            at_ports.entry((subordinate.1.endpoint, side)).or_insert((0.0, subordinate.0, subordinate.1)).0 +=
                bursts * beats;
            let own = bursts * if manager.0.is_lite() { 1.0 } else { traffic.lengths.mean() };
            let mut add = |way, beats| {
                at_ports.entry((manager.1.endpoint, way)).or_insert((0.0, manager.0, manager.1)).0 += beats
            };
            add(way, own / if way == 0 { sink_ready } else { 1.0 });
            manager.0.limit.into_iter().for_each(|_| add(2, own));
        }
    }
    for ((_, way), (beats, group, port)) in at_ports {
        let limit = axi.limit(clocks, group).filter(|_| way == 2).map(|bytes| bytes / f64::from(1 << group.size()));
        let bound = limit.unwrap_or(speed_of(clocks, analysis, group, port)) / beats;
        if bound < load.throughput_bound + 1e-9 {
            let what = if limit.is_some() { "limit" } else { "port" };
            (load.throughput_bound, load.bottleneck) = (bound, format!("the {what} of {}", port.name));
        }
    }
    load
}

/// A port's cycles in one of `clk`.
pub fn speed_of(clocks: &Clocks, analysis: &Analysis, group: &Group, port: &Port) -> f64 {
    let own = group.clock.is_some().then(|| clocks.speed(clocks.index(&Clock(group.clock.clone()))));
    own.unwrap_or(analysis.speed_of(port.router))
}

/// It leaves out what crossing between clocks adds, so no measurement is much below it.
pub fn zero_load_latency(axi: &Axi, system: &System, traffic: &Synthetic) -> f64 {
    let analysis = &*system.network().analysis;
    let flows = [0, 1].map(|way| flows(axi, analysis, traffic, way));
    let demands = demands(analysis, &flows, |_| [1.0; 4]);
    let loads = [0, 1, 2, 3].map(|n| loads(&system.networks[n].analysis, &demands[n..=n]).remove(0));
    let [ar, aw, r, b] = [0, 1, 2, 3].map(|n| system.networks[n].zero_load_latency(&demands[n], &loads[n]));
    let latency = |way: usize, flow: &Flow| {
        let Flow { manager: (group, _), subordinate, flits, beats, pieces, .. } = *flow;
        let (own, far) = (axi.manager_stages(group, &analysis.spec.router), axi.subordinate_stages(subordinate.0));
        let [to_read, to_write] = [0, 1].map(|way| (own.cycles()[way] + far.cycles()[way]) as f64 + beats - flits);
        // A buffered manager's write leaves only when its first piece is whole, and its address waits meanwhile.
        let first_piece = flits / pieces[1] / f64::from(1 << group.size().saturating_sub(axi.widths.link_size));
        let waiting = (own.write_address_cycles() + usize::from(!own.is_in_order)) as f64;
        let gathering = if own.write_beats > 0 { (first_piece - waiting).max(0.0) } else { 0.0 };
        let cycles =
            if way == 0 { to_read + ar(1) + r(flits as u32) } else { to_write + gathering + aw(flits as u32) + b(1) };
        let answering =
            subordinate.0.latency as f64 / speed_of(&system.plan.clocks, analysis, subordinate.0, subordinate.1);
        // A segment answers a write in the cycle after its last beat. The networks move the beats meanwhile.
        let in_segment =
            flow.in_segment(&system.plan.clocks, analysis, false).map(|cycles| cycles + way as f64 - (flits - 1.0));
        cycles / analysis.fastest_die() + in_segment.unwrap_or(answering)
    };
    let all = || flows.iter().enumerate().flat_map(|(way, flows)| flows.iter().map(move |flow| (way, flow)));
    all().map(|(way, flow)| flow.bursts * latency(way, flow)).sum::<f64>()
        / all().map(|(_, flow)| flow.bursts).sum::<f64>()
}
