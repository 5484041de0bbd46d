//! The flows of a design: by analysis, and as measured.

use serde_json::{Value as Json, json};

use super::{Report, counted, grouped, latency_json, row};
use crate::config::excerpt;
use crate::design::System;
use crate::error::Error;
use crate::flows::{Assessment, Kind, Outcome, Placed, Resource, Route, Served};
use crate::sim::Latency;

const MOST_NAMED: usize = 20;

/// With three figures or more, and a comma between thousands.
pub fn figure(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize } else { 0 };
    match decimals {
        0 => grouped(value),
        _ => format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

pub fn megabytes(bytes_a_second: f64) -> String {
    figure(bytes_a_second / 1e6)
}

pub fn nanoseconds(seconds: f64) -> String {
    figure(seconds * 1e9)
}

fn hertz_of(system: &System) -> Option<f64> {
    system.plan.clocks.hertz.as_ref().map(|hertz| hertz[0])
}

/// Such as `cpu -> ram`, or `cpu -> ram (write)`.
pub fn label(Placed { flow, .. }: &Placed) -> String {
    let direction = flow.direction.map_or(String::new(), |direction| format!(" ({direction})"));
    format!("{} -> {}{direction}", excerpt(&flow.from), excerpt(&flow.to))
}

fn bound(Placed { flow, .. }: &Placed) -> String {
    flow.latency.map_or(String::new(), nanoseconds)
}

/// What is asked of a flow, and what analysis says of it.
fn flow_json(system: &System, placed: &Placed, route: &Route) -> Json {
    let flow = &placed.flow;
    json!({
        "from": flow.from,
        "to": flow.to,
        "direction": flow.direction.map(|direction| direction.to_string()),
        "required_mb_s": flow.bandwidth / 1e6,
        "required_latency_ns": flow.latency.map(|seconds| (seconds * 1e15).round() / 1e6),
        "burst_bytes": system.agent().bursts(system, placed)[0],
        "route": route.routers[0],
        "routes": route.routers,
        "hops": route.hops,
        "idle_latency": route.idle_cycles,
        "idle_latency_ns": hertz_of(system).map(|hertz| route.idle_cycles * 1e9 / hertz),
        "fits": hertz_of(system).map(|_| route.fault.is_none()),
        "reason": route.fault,
    })
}

fn resource_json(system: &System, resource: &Resource) -> Json {
    let analysis = resource.network.map(|network| &system.networks[network].analysis);
    let mut entry = Report::new(
        "",
        json!({
            "name": resource.name,
            "network": analysis.and_then(|analysis| analysis.spec.channel),
            "mb_s": resource.bytes_a_second / 1e6,
            "utilisation": resource.share,
            "flows": resource.flows,
        }),
    );
    let at = |kind, id| json!({ "kind": kind, "endpoint": system.plan.name_of(id) });
    entry.extend(match resource.kind {
        Kind::Link(link) => {
            let link = system.networks[resource.network.unwrap_or(0)].analysis.topology.links[link];
            json!({ "kind": "link", "from": link.from.router, "to": link.to.router })
        }
        Kind::Injection(id) => at("injection", id),
        Kind::Ejection(id) => at("ejection", id),
        Kind::Port(id) => at("port", id),
    });
    entry.json
}

fn route_text(route: &Route) -> String {
    let of_sink = |routers: &Vec<usize>| routers.iter().map(|id| format!("r{id}")).collect::<Vec<_>>().join(" ");
    let all = route.routers.iter().map(of_sink).collect::<Vec<_>>().join("; ");
    if route.has_one_way { all } else { format!("among {all}") }
}

/// Each table has its header first.
pub fn route_table(system: &System, assessment: &Assessment) -> Vec<Vec<String>> {
    let hertz = hertz_of(system);
    let rows = system.plan.flows.iter().zip(&assessment.flows).map(|(placed, route)| {
        let idle = hertz.map_or(figure(route.idle_cycles), |hertz| nanoseconds(route.idle_cycles / hertz));
        let verdict = hertz.map_or("", |_| if route.fault.is_some() { "CANNOT FIT" } else { "fits" });
        row([&label(placed), &megabytes(placed.flow.bandwidth), &idle, &bound(placed), verdict, &route_text(route)])
    });
    let idle = if hertz.is_some() { "idle, ns" } else { "idle, cycles" };
    [row(["flow", "MB/s", idle, "bound, ns", "verdict", "route"])].into_iter().chain(rows).collect()
}

pub fn load_table(assessment: &Assessment) -> Vec<Vec<String>> {
    let rows = assessment.resources.iter().map(|resource| {
        let busy = resource.share.map_or(String::new(), |share| format!("{:.1}%", 100.0 * share));
        row([&resource.name, &megabytes(resource.bytes_a_second), &busy, &resource.flows.len().to_string()])
    });
    [row(["link or port", "MB/s", "busy", "flows"])].into_iter().chain(rows).collect()
}

pub fn measured_table(system: &System, outcome: &Outcome) -> Vec<Vec<String>> {
    let hertz = hertz_of(system).unwrap_or(1.0);
    let rows = system.plan.flows.iter().zip(&outcome.served).map(|(placed, served)| {
        let latencies = served.latency.map(|it| [it.mean, it.p99 as f64].map(|cycles| nanoseconds(cycles / hertz)));
        let ([mean, p99], verdict) = (latencies.unwrap_or_default(), if served.met { "met" } else { "NOT MET" });
        let [required, achieved] = [placed.flow.bandwidth, served.achieved].map(megabytes);
        row([&label(placed), &required, &achieved, &mean, &p99, &bound(placed), verdict])
    });
    let header = row(["flow", "required MB/s", "achieved MB/s", "mean ns", "p99 ns", "bound ns", "verdict"]);
    [header].into_iter().chain(rows).collect()
}

/// Adds the flows to what `check` shows.
pub fn add_assessment(report: &mut Report, system: &System, assessment: &Assessment) {
    let flows = system.plan.flows.iter().zip(&assessment.flows);
    report.extend(json!({
        "flows": flows.map(|(placed, route)| flow_json(system, placed, route)).collect::<Vec<_>>(),
        "loads": assessment.resources.iter().map(|resource| resource_json(system, resource)).collect::<Vec<_>>(),
    }));
    let names = system.config.spec.flows.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
    let ids: Vec<_> = names.map(|(id, name)| format!("{} is {id}", excerpt(name))).collect();
    report.text.extend(ids.first().map(|_| format!("\n  {}\n", ids.join(", "))));
    report.table(&route_table(system, assessment));
    report.table(&load_table(assessment));
}

/// Such as `2 of 9 flows cannot fit:`, and a line for each with its reason.
fn listing<'a>(system: &System, what: &str, reasons: impl Iterator<Item = &'a Option<String>>) -> Option<String> {
    let flows = &system.plan.flows;
    let line =
        |(placed, reason): (&Placed, &Option<String>)| Some(format!("\n  {}: {}", label(placed), reason.as_ref()?));
    let mut lines: Vec<_> = flows.iter().zip(reasons).filter_map(line).collect();
    let count = lines.len();
    if count > MOST_NAMED {
        lines.splice(MOST_NAMED.., [format!("\n  and {} more", count - MOST_NAMED)]);
    }
    (count > 0).then(|| format!("{count} of {} {what}:{}", counted(flows.len(), "flow"), lines.concat()))
}

/// Names the flows that analysis shows to be beyond the design.
pub fn misfits(system: &System, assessment: &Assessment) -> Option<String> {
    listing(system, "cannot fit", assessment.flows.iter().map(|route| &route.fault))
}

/// The error that a run of the flows ends a command with.
pub fn failure(system: &System, outcome: &Outcome) -> Option<Error> {
    let unmet = || listing(system, "fell short", outcome.served.iter().map(|served| &served.shortfall));
    super::failure(&outcome.measurement).or_else(|| unmet().map(Error::design))
}

pub fn simulation(system: &System, outcome: &Outcome) -> Report {
    let Outcome { served, assessment, measurement, method } = outcome;
    let (hertz, met) = (hertz_of(system).unwrap_or(1.0), served.iter().filter(|flow| flow.met).count());
    let in_ns = |latency: Option<Latency>| {
        let scaled =
            |(name, cycles): (&String, &Json)| (name.clone(), json!(cycles.as_f64().map(|it| it * 1e9 / hertz)));
        Json::from_iter(latency_json(latency).as_object().into_iter().flatten().map(scaled))
    };
    let flow = |((placed, route), served): ((&Placed, &Route), &Served)| {
        let mut entry = Report::new("", flow_json(system, placed, route));
        entry.extend(json!({
            "offered_mb_s": served.offered / 1e6,
            "achieved_mb_s": served.achieved / 1e6,
            "latency": latency_json(served.latency),
            "latency_ns": in_ns(served.latency),
            "bursts": served.bursts,
            "met": served.met,
            "reason": served.shortfall,
        }));
        entry.json
    };
    let (design, is_met) = (system.network(), met == served.len());
    let verdict = if measurement.verdict.is_failure() {
        measurement.verdict.name()
    } else if is_met {
        "met"
    } else {
        "not met"
    };
    let mut report = Report::new(
        format!("{}, {} at {} MHz: {verdict}", design.name(), counted(served.len(), "flow"), figure(hertz / 1e6)),
        json!({
            "name": design.name(),
            "verdict": verdict,
            "met": is_met,
            "flows": system.plan.flows.iter().zip(&assessment.flows).zip(served).map(flow).collect::<Vec<_>>(),
            "seed": method.seed,
            "simulated_cycles": measurement.cycles,
            "sim_seconds": measurement.seconds,
        }),
    );
    super::simulation::add_links(&mut report, &design.analysis.topology, measurement);
    report.line("run", method_text(outcome));
    report.table(&measured_table(system, outcome));
    super::simulation::add_failure(&mut report, measurement);
    report
}

pub fn method_text(Outcome { served, method, .. }: &Outcome) -> String {
    let bursts = counted(served.iter().map(|flow| flow.bursts).sum(), "burst");
    let [cycles, warmup] = [method.cycles, method.warmup].map(|cycles| grouped(cycles as f64));
    let hurried = match served.iter().filter(|flow| flow.is_hurried).count() {
        0 => String::new(),
        count => format!("; {} ran faster than required, to have enough bursts", counted(count, "flow")),
    };
    format!("{bursts} measured and checked in {cycles} cycles, after {warmup} of warm-up{hurried}")
}
