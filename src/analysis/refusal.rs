//! Words for a failed proof: what can go wrong, an example, and the fix.

use super::Analysis;
use super::proof::{Fate, Packet, Stray};
use super::walk::Goal;
use crate::config::{Algorithm, RouterKindName};

const MOST_LINES: usize = 24;

pub fn explain(analysis: &Analysis) -> String {
    let Analysis { topology, program, proof, .. } = analysis;
    let subject = format!("{} routing on this {}", program.algorithm, topology.title());
    let mut parts = Vec::new();
    if !proof.cycle.is_empty() && !proof.recovers {
        let lines = proof.cycle.iter().map(|wait| {
            let holder = wait.packet.map_or_else(
                || "by way of shared VCs".to_owned(),
                |packet| format!("held by {}", describe(analysis, packet)),
            );
            format!("{}, VC {}: {holder}", topology.link_label(wait.channel.link), wait.channel.vc)
        });
        parts.push(format!(
            "{subject} can deadlock\nEach channel of this cycle can wait for the next, and the last for the first:\n{}",
            listing(lines.collect())
        ));
    }
    if let Some(first) = proof.network_cycle.first() {
        let onward = proof.network_cycle.iter().skip(1).chain([first]);
        let lines = proof
            .network_cycle
            .iter()
            .zip(onward)
            .map(|(a, b)| format!("a sink of network {a} waits to send on network {b}"));
        parts.push(format!(
            "the endpoints' protocol can deadlock\nEach of these can hold up the one before:\n{}",
            listing(lines.collect())
        ));
    }
    if !proof.strays.is_empty() {
        let lines = proof.strays.iter().map(|&Stray { packet, router, fate }| {
            let end = match fate {
                Fate::DeadEnd => "has no way on from",
                Fate::WrongEndpoint => "is given to another endpoint at",
                Fate::Livelock => "can circle forever (livelock) through",
            };
            format!("{} {end} r{router}", describe(analysis, packet))
        });
        parts.push(format!("{subject} leaves endpoints unreachable:\n{}", listing(lines.collect())));
    }
    parts.push(format!("help: {}", fix(analysis)));
    parts.join("\n")
}

fn fix(Analysis { spec, program, proof, .. }: &Analysis) -> String {
    let pick = "remove `routing.algorithm`, and nocgen picks a safe one";
    match program.algorithm {
        _ if (proof.cycle.is_empty() || proof.recovers) && proof.strays.is_empty() => {
            "give each step of the protocol a virtual network of its own, as in virtual_networks = 2 and waits = [[0, 1]]".to_owned()
        }
        _ if proof.strays.is_empty() && program.vcs < program.needed_vcs && spec.router.kind != RouterKindName::Vc => {
            "this routing needs VCs, so set `router.kind = \"vc\"`; or set `routing.algorithm = \"up-down\"`".to_owned()
        }
        _ if proof.strays.is_empty() && program.vcs < program.needed_vcs => {
            format!("set `router.vcs = {}`, so that the VC classes stay apart", program.needed_vcs)
        }
        Algorithm::File if proof.strays.is_empty() => format!("give a hop of the cycle another `class` or route in the file; or {pick}"),
        Algorithm::File => format!("add or mend those rows of the file; or {pick}"),
        Algorithm::TurnModel if spec.topology.faults.is_empty() => {
            "forbid one left and one right turn that are not each other's reverse, such as [\"north-west\", \"south-west\"]".to_owned()
        }
        _ if spec.routing.algorithm.is_none() && !proof.strays.is_empty() => "no links join these; add some, or remove faults".to_owned(),
        _ => pick.to_owned(),
    }
}

fn describe(analysis: &Analysis, Packet { origin, goal }: Packet) -> String {
    match goal {
        Goal::Waypoint(router) => format!("a packet from endpoint {origin} to waypoint r{router}"),
        Goal::Endpoint(dest) if analysis.program.detour.is_some() => {
            format!("a packet from waypoint r{origin} to endpoint {dest}")
        }
        Goal::Endpoint(dest) => format!("a packet from endpoint {origin} to {dest}"),
    }
}

fn listing(mut lines: Vec<String>) -> String {
    if lines.len() > MOST_LINES {
        let rest = lines.len() - MOST_LINES;
        lines.truncate(MOST_LINES);
        lines.push(format!("and {rest} more"));
    }
    lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}
