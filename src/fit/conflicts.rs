//! Flows that cannot all be met.

use crate::design::System;
use crate::flows::{Assessment, Kind, Outcome, Resource};
use crate::report::flows::{megabytes, nanoseconds};

#[derive(Clone, Debug)]
pub struct Conflict {
    pub reason: String,
    /// By their places in the plan.
    pub flows: Vec<usize>,
}

fn overload(system: &System, resource: &Resource) -> Conflict {
    let (need, percent) = (megabytes(resource.bytes_a_second), 100.0 * resource.share.unwrap_or(0.0));
    let bandwidth = |flow: &usize| system.plan.flows[*flow].flow.bandwidth;
    let mut flows = resource.flows.clone();
    flows.sort_by(|a, b| bandwidth(b).total_cmp(&bandwidth(a)));
    Conflict { reason: format!("{} would be {percent:.1}% busy, with {need} MB/s", resource.name), flows }
}

/// What analysis shows. With `of_any_shape`, only what would hold on every topology, links aside.
pub fn certain(system: &System, assessment: &Assessment, of_any_shape: bool) -> Vec<Conflict> {
    let counts = |it: &&Resource| it.is_overloaded() && !(of_any_shape && matches!(it.kind, Kind::Link(_)));
    let mut conflicts: Vec<Conflict> = Vec::new();
    for conflict in assessment.resources.iter().filter(counts).map(|resource| overload(system, resource)) {
        conflicts.extend(conflicts.iter().all(|known| known.flows != conflict.flows).then_some(conflict));
    }
    let Some(hertz) = system.plan.clocks.hertz.as_ref().map(|hertz| hertz[0]) else { return conflicts };
    for (flow, (placed, route)) in system.plan.flows.iter().zip(&assessment.flows).enumerate() {
        let Some(bound) = placed.flow.latency else { continue };
        let trips = system.agent().trips(system, placed);
        let least = trips.iter().map(|trip| super::needs::cycles_without_links(system, trip)).fold(0.0, f64::max);
        let (cycles, place) =
            if of_any_shape { (least, "through one idle router") } else { (route.idle_cycles, "when idle") };
        if cycles / hertz > bound * (1.0 + 1e-9) {
            let [idle, bound] = [cycles / hertz, bound].map(nanoseconds);
            let reason = format!("a burst takes {idle} ns {place}, and its bound is {bound} ns");
            conflicts.push(Conflict { reason, flows: vec![flow] });
        }
    }
    conflicts
}

/// Each flow that fell short on the RTL, followed by those that it meets where it is most crowded.
pub fn measured(outcome: &Outcome) -> Vec<Conflict> {
    let of_flow = |(flow, shortfall): (usize, &String)| {
        let shared = outcome.assessment.resources.iter().find(|it| it.flows.len() > 1 && it.flows.contains(&flow));
        let rivals = shared.into_iter().flat_map(|it| &it.flows).copied().filter(|&other| other != flow);
        let reason = shared.map_or(format!("on the RTL, {shortfall}"), |resource| {
            format!("on the RTL, the first of these shares {} with the others, and {shortfall}", resource.name)
        });
        Conflict { reason, flows: [flow].into_iter().chain(rivals).collect() }
    };
    let shortfalls = outcome.served.iter().enumerate().filter_map(|(flow, it)| Some((flow, it.shortfall.as_ref()?)));
    shortfalls.map(of_flow).collect()
}
