//! What `fit` found.

mod labels;
mod picture;
mod places;

use std::path::Path;

use serde_json::{Map, Value as Json, json};

pub use picture::picture;

use super::flows::{self, label, megabytes};
use super::{Report, counted, grouped, row};
use crate::config::excerpt;
use crate::design::System;
use crate::error::Error;
use crate::fit::{Conflict, Fitted, left_out};
use crate::flows::Assessment;

const MOST_NAMED: usize = 12;

/// The endpoints that have a name or a flow, by id, each with its router.
fn seats(system: &System) -> Vec<(usize, usize)> {
    let plan = &system.plan;
    let has_flow = |id: usize| plan.flows.iter().any(|flow| flow.source == id || flow.sinks.contains(&id));
    let endpoints = system.network().analysis.topology.endpoints.iter();
    let known = endpoints.filter(|it| plan.names.get(it.id).is_some_and(|name| !name.is_empty()) || has_flow(it.id));
    known.map(|endpoint| (endpoint.id, endpoint.injects.router)).collect()
}

fn add_tries(report: &mut Report, fitted: &Fitted) {
    let tries = fitted.tries.iter().map(|it| json!({ "design": it.title, "luts": it.luts.round(), "unmet": it.unmet }));
    report.extend(json!({ "tries": tries.collect::<Vec<_>>() }));
    if fitted.tries.len() > 1 {
        let rows = fitted.tries.iter().map(|it| row([&it.title, &grouped(it.luts), &it.unmet.to_string()]));
        report.table(&Vec::from_iter([row(["tried", "LUTs", "needs unmet"])].into_iter().chain(rows)));
    }
}

fn add_conflicts(report: &mut Report, Fitted { system, conflicts, .. }: &Fitted) {
    let flow = |&index: &usize| {
        let flow = &system.plan.flows[index].flow;
        json!({ "from": flow.from, "to": flow.to, "required_mb_s": flow.bandwidth / 1e6 })
    };
    let conflict = |it: &Conflict| json!({ "reason": it.reason, "flows": Vec::from_iter(it.flows.iter().map(flow)) });
    report.extend(json!({ "conflicts": Vec::from_iter(conflicts.iter().map(conflict)) }));
}

/// For flows that no network meets.
pub fn unmet(fitted: &Fitted) -> Report {
    let name = fitted.system.name();
    let mut report = Report::new(format!("{name}: no network was found"), json!({ "name": name }));
    add_tries(&mut report, fitted);
    add_conflicts(&mut report, fitted);
    report
}

pub fn fitted(fitted: &Fitted, assessment: &Assessment, config: &Path) -> Report {
    let (system, plan) = (&fitted.system, &fitted.system.plan);
    let (topology, seats) = (&system.network().analysis.topology, seats(system));
    let hop_cost: f64 =
        plan.flows.iter().zip(&assessment.flows).map(|(it, route)| it.flow.bandwidth * route.hops).sum();
    let (routers, links) = (topology.live_routers().count(), topology.links.len());
    let title = fitted.tries.last().map_or_else(|| topology.title(), |last| last.title.clone());
    let mut report = Report::new(
        format!("{}: {} on {title}", system.name(), counted(plan.flows.len(), "flow")),
        json!({
            "name": system.name(),
            "config": config.to_string_lossy(),
            "placement": Map::from_iter(seats.iter().map(|&(id, router)| (plan.name_of(id), json!(router)))),
            "ids": Map::from_iter(seats.iter().map(|&(id, _)| (plan.name_of(id), json!(id)))),
            "hop_cost": hop_cost.round() / 1e6,
            "routers": routers,
            "links": links,
            "confirmed": fitted.outcome.is_some(),
        }),
    );
    let places: Vec<_> =
        seats.iter().map(|&(id, router)| format!("{} r{router}", excerpt(&plan.name_of(id)))).collect();
    for (line, some) in places.chunks(8).enumerate().filter(|_| routers > 1) {
        report.line(if line == 0 { "placed" } else { "" }, some.join(", "));
    }
    report.line("hop cost", format!("{} MB/s x hops", megabytes(hop_cost)));
    if let Some((busiest, share)) = assessment.resources.first().and_then(|it| Some((it, it.share?))) {
        report.line("busiest", format!("{}, at {:.1}%", busiest.name, 100.0 * share));
    }
    if let Some(area) = fitted.area {
        let ports = (area.ports.luts > 0.0).then(|| format!(", of which the ports take {}", grouped(area.ports.luts)));
        report.line("area", format!("about {} xc7 LUTs{}", grouped(area.luts()), ports.unwrap_or_default()));
        let omitted = left_out(system);
        if !omitted.is_empty() {
            report.line("", format!("not counting {}", omitted.join(" and ")));
        }
        report.extend(
            json!({ "estimated_luts": area.luts().round(), "not_estimated": omitted, "wire_mm": area.wire.round() }),
        );
    }
    if let Some((floorplan, area)) = fitted.floorplan.as_ref().zip(fitted.area) {
        let staged = system.network().analysis.links.shapes.iter().filter(|shape| shape.stages > 0).count();
        report.line("wire", format!("{} mm in all; {} with stages", grouped(area.wire), counted(staged, "link")));
        report.extend(json!({ "router_positions": Json::from_iter(floorplan.routers.iter().map(|it| json!(it))) }));
    }
    report.line("proof", "deadlock-free, and every flow has a route");
    match &fitted.outcome {
        Some(outcome) => {
            let measured = flows::simulation(system, outcome);
            report.line("on the RTL", format!("every flow is met; {}", flows::method_text(outcome)));
            report.extend(json!({ "flows": measured.json["flows"] }));
            report.table(&flows::measured_table(system, outcome));
        }
        None => report.line("on the RTL", "not run; `nocgen sim --flows` does that"),
    }
    add_tries(&mut report, fitted);
    add_conflicts(&mut report, fitted);
    report
}

pub fn failure(Fitted { system, conflicts, tries, files, widest, .. }: &Fitted) -> Option<Error> {
    let flow = |&index: &usize| {
        let placed = &system.plan.flows[index];
        format!("{} ({} MB/s)", label(placed), megabytes(placed.flow.bandwidth))
    };
    let some = |all: Vec<String>, between: &str| {
        let rest = (all.len() > MOST_NAMED).then(|| format!("and {} more", all.len() - MOST_NAMED));
        Vec::from_iter(all.into_iter().take(MOST_NAMED).chain(rest)).join(between)
    };
    let line = |it: &Conflict| format!("{}: {}", some(it.flows.iter().map(flow).collect(), ", "), it.reason);
    let (what, help) = match (files, tries.len()) {
        (Some(_), _) => {
            ("no placement that was found meets these flows".into(), "widen the links, or leave [topology] out")
        }
        (None, 0) => (
            format!("no network can meet these flows, even with {widest}-bit links"),
            "ease them, or widen or speed up their ports",
        ),
        (None, count) => (
            format!("no network met these flows in {count} {}", if count == 1 { "try" } else { "tries" }),
            "ease them, or raise --tries",
        ),
    };
    let lines = some(conflicts.iter().map(line).collect(), "\n  ");
    (!conflicts.is_empty()).then(|| Error::design(format!("{what}:\n  {lines}\nhelp: {help}")))
}
