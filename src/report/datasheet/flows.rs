//! What each flow needs, against what it gets.

use super::Measured;
use super::page::Block;
use crate::design::System;
use crate::flows::{Assessment, Outcome};
use crate::report::counted;
use crate::report::flows::{failure, load_table, measured_table, method_text, misfits, route_table};

pub fn headline((_, measured): &(Assessment, Measured<Outcome>)) -> Option<(String, String)> {
    let served = &measured.as_ref().ok()?.served;
    Some((format!("{} of {}", served.iter().filter(|flow| flow.met).count(), served.len()), "flows met".to_owned()))
}

pub fn section(system: &System, (assessment, measured): &(Assessment, Measured<Outcome>)) -> Vec<Block> {
    // The first line is the verdict, and each of the others a flow.
    let faults = |text: String| {
        let mut lines = text.trim_start_matches("error: ").lines().map(|line| line.trim().to_owned());
        vec![Block::Verdict(false, lines.next().unwrap_or_default()), Block::List(lines.collect())]
    };
    let mut blocks = Vec::new();
    match measured {
        Ok(outcome) => {
            let all_met = || {
                vec![Block::Verdict(
                    true,
                    format!("{} on the RTL: all are met.", counted(outcome.served.len(), "flow")),
                )]
            };
            blocks.extend(failure(system, outcome).map_or_else(all_met, |error| faults(error.to_string())));
            blocks
                .push(Block::Text(format!("{}. A bound is on the 99th percentile of latency.", method_text(outcome))));
            blocks.push(Block::whole_table("Required and achieved", &measured_table(system, outcome)));
        }
        Err(why) => {
            blocks.push(Block::Missing(why.clone()));
            blocks.extend(misfits(system, assessment).map(faults).unwrap_or_default());
        }
    }
    let routes = Block::whole_table("Routes and idle latencies, by analysis", &route_table(system, assessment));
    blocks.push(if measured.is_ok() { routes.folded() } else { routes });
    blocks.push(Block::whole_table("The load on each link and port, by analysis", &load_table(assessment)).folded());
    blocks
}
