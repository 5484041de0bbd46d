//! What analysis says of AXI traffic: the flits that its bursts become, and the bounds that follow.

use std::collections::BTreeMap;

use crate::analysis::{Analysis, Load, loads};
use crate::config::axi::Role;
use crate::design::Design;
use crate::interface::axi::{Axi, Group, Port};
use crate::plan::{Clock, Clocks};
use crate::traffic::{Demand, Synthetic};

/// The cycles that the two ports and a memory add to a read of one beat, and to a write.
const PORT_CYCLES: [f64; 2] = [4.0, 5.0];

pub fn demand(analysis: &Analysis, flows: BTreeMap<(usize, usize), f64>) -> Demand {
    let (topology, flows) = (&analysis.topology, flows.into_iter().map(|((from, to), weight)| (from, to, weight)));
    Demand::new(topology.endpoint_ids, topology.endpoints.iter().map(|end| end.id).collect(), 0.0, flows.collect())
}

/// The bursts from one manager to one subordinate in one direction, at a load of 1.
struct Flow<'a> {
    manager: (&'a Group, &'a Port),
    subordinate: (&'a Group, &'a Port),
    bursts: f64,
    /// Of a mean burst: its flits of data, and the requests that it is split into.
    flits: f64,
    pieces: f64,
}

fn flows<'a>(axi: &'a Axi, traffic: &Synthetic) -> Vec<Flow<'a>> {
    let mut flows = Vec::new();
    for manager @ (group, port) in axi.with_role(Role::Manager) {
        let (windows, beats) = (axi.windows(group), if group.is_lite() { 1.0 } else { traffic.lengths.mean() });
        for (dest, weight) in traffic.demand.flows_from(port.endpoint) {
            let mut reached: Vec<_> = windows.iter().filter(|window| axi.target(window).1.endpoint == dest).collect();
            // A burst that is longer than a turn goes to the region's other members too.
            let bytes = (traffic.lengths.longest().next_power_of_two() << group.size()).into();
            if let Some(spread) =
                reached.iter().find(|window| !group.is_lite() && window.region.granule.is_some_and(|turn| turn < bytes))
            {
                let base = spread.region.base;
                reached = windows.iter().filter(|window| window.region.base == base).collect();
            }
            for subordinate in reached.iter().map(|window| axi.target(window)) {
                let narrowest = axi.widths.link_size.min(subordinate.0.size());
                let flits = beats * f64::from(1 << group.size().saturating_sub(narrowest));
                let longest = axi.widths.longest_piece(group).min(subordinate.0.max_burst);
                let (bursts, pieces) = (weight / reached.len() as f64 / beats, (flits / longest as f64).max(1.0));
                flows.push(Flow { manager, subordinate, bursts, flits, pieces });
            }
        }
    }
    flows
}

/// The load on the network, with the bound lowered where an AXI port is full first.
pub fn load(axi: &Axi, clocks: &Clocks, analysis: &Analysis, traffic: &Synthetic, sink_ready: f64) -> Load {
    let [reads, writes] = traffic.directions().map(f64::from);
    let (mut flits, mut beats) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, (f64, &Group, &Port)>::new());
    for Flow { manager, subordinate, bursts, flits: data, pieces } in flows(axi, traffic) {
        let (from, to) = (manager.1.endpoint, subordinate.1.endpoint);
        *flits.entry((from, to)).or_default() += bursts * (reads * pieces + writes * (pieces + data));
        *flits.entry((to, from)).or_default() += bursts * (reads * data + writes * pieces);
        beats.entry(to).or_insert((0.0, subordinate.0, subordinate.1)).0 += bursts * data;
        let taken = traffic.demand.sent_by(from) / if reads > 0.0 { sink_ready } else { 1.0 };
        beats.insert(from, (taken, manager.0, manager.1));
    }
    let mut load = loads(analysis, &[demand(analysis, flits)]).remove(0);
    for (beats, group, port) in beats.into_values() {
        let own = group.clock.is_some().then(|| clocks.speed(clocks.index(&Clock(group.clock.clone()))));
        let bound = own.unwrap_or(analysis.speed_of(port.router)) / beats;
        if bound < load.throughput_bound + 1e-9 {
            (load.throughput_bound, load.bottleneck) = (bound, format!("the port of {}", port.name));
        }
    }
    load
}

/// It leaves out what crossing between clocks and changing widths add, so no measurement is much below it.
pub fn zero_load_latency(axi: &Axi, design: &Design, traffic: &Synthetic) -> f64 {
    let (flows, analysis) = (flows(axi, traffic), &design.analysis);
    let (mut there, mut back) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, f64>::new());
    for Flow { manager: (_, from), subordinate: (_, to), bursts, .. } in &flows {
        *there.entry((from.endpoint, to.endpoint)).or_default() += bursts;
        *back.entry((to.endpoint, from.endpoint)).or_default() += bursts;
    }
    let demands = [there, back].map(|flows| demand(analysis, flows));
    let loads = loads(analysis, &demands);
    let [there, back] = [0, 1].map(|way| design.zero_load_latency(&demands[way], &loads[way]));
    let [reads, writes] = traffic.directions().map(f64::from);
    let latency = |Flow { manager: (group, _), flits, pieces, .. }: &Flow| {
        // A buffered manager's write leaves only when its first piece is whole.
        let gathering = if group.buffered { flits / pieces } else { 0.0 };
        let read = there(1) + PORT_CYCLES[0] + back(*flits as u32);
        let write = gathering + there(1 + *flits as u32) + PORT_CYCLES[1] + back(1);
        (reads * read + writes * write) / (reads + writes)
    };
    let bursts: f64 = flows.iter().map(|flow| flow.bursts).sum();
    flows.iter().map(|flow| flow.bursts * latency(flow)).sum::<f64>() / bursts / analysis.fastest_die()
}
