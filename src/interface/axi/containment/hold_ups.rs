//! Which managers a stuck subordinate can hold up, though they send it nothing.
//!
//! Its requests fill every link on their way. Whatever needs one of those links then fills the links on its own way.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::analysis::{Analysis, Goal};
use crate::config::axi::Role;
use crate::interface::axi::{Axi, Network};
use crate::report::{Report, counted};

/// So many subordinates get a line each; `--json` has all.
const MOST_LINES: usize = 8;

/// The links of a request's route, in order, by its sender and its receiver.
type Routes = BTreeMap<(usize, usize), Vec<usize>>;

fn routes(channel: &Analysis) -> Routes {
    let network = channel.network();
    let of_goal = network.map_walks(&network.goals(), |goal, paths| {
        let Goal::Endpoint(receiver) = goal else { return Vec::new() };
        let onward = |decision: usize| paths.steps(decision).first()?.onward;
        let links = |first| {
            let hops = std::iter::successors(onward(first), |(_, next)| onward(next.decision));
            hops.take(channel.topology.links.len()).map(|(link, _)| link).collect()
        };
        paths.starts.iter().map(|start| ((start.origin, receiver), links(start.arrival.decision))).collect()
    });
    of_goal.into_iter().flatten().collect()
}

/// The senders that can be held up by the requests of others.
fn held_up(routes: &Routes, stuck: usize) -> BTreeSet<usize> {
    // By link, up to two senders whose requests to `stuck` can be the first cause of its being full.
    let mut causes = BTreeMap::<usize, BTreeSet<usize>>::new();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (&(sender, receiver), links) in routes {
            let mut ahead = BTreeSet::from_iter((receiver == stuck).then_some(sender));
            for link in links.iter().rev() {
                let known = causes.entry(*link).or_default();
                for &cause in &ahead {
                    has_grown |= known.len() < 2 && known.insert(cause);
                }
                ahead.clone_from(known);
            }
        }
    }
    let is_held = |sender: usize, link: &usize| causes[link].iter().any(|&cause| cause != sender);
    let others = routes
        .iter()
        .filter(|((sender, receiver), links)| *receiver != stuck && links.iter().any(|it| is_held(*sender, it)));
    others.map(|((sender, _), _)| *sender).collect()
}

pub fn describe(report: &mut Report, axi: &Axi, analysis: &Analysis) {
    let networks = [Network::Ar, Network::Aw].map(|network| routes(&analysis.channels[network as usize]));
    let (mut entries, mut lines) = (Vec::new(), Vec::new());
    for (group, port) in axi.with_role(Role::Subordinate) {
        let is_contained = axi.subordinate_stages(group).has_inbox || !group.is_outside();
        let held: BTreeSet<_> =
            networks.iter().filter(|_| !is_contained).flat_map(|it| held_up(it, port.endpoint)).collect();
        let managers = axi.with_role(Role::Manager).filter(|(_, manager)| held.contains(&manager.endpoint));
        let names: Vec<_> = managers.map(|(_, manager)| &*manager.name).collect();
        // A segment is stuck for as long as any member can be.
        let timeout = group.behind().iter().try_fold(0, |longest, table| Some(table.timeout?.max(longest)));
        let until = timeout.map_or(String::new(), |cycles| format!(", for about {}", counted(cycles, "cycle")));
        lines.extend((!names.is_empty()).then(|| format!("{} can hold up {}{until}", port.name, names.join(", "))));
        entries.push(json!({ "subordinate": port.name, "managers": names, "timeout": timeout }));
    }
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES - 1).len();
        lines.push(format!("so can {more} more subordinates, which --json lists"));
    }
    lines.extend((!lines.is_empty()).then(|| "`isolate = true` keeps a subordinate from holding up others".to_owned()));
    lines.iter().enumerate().for_each(|(index, line)| report.line(if index == 0 { "if stuck" } else { "" }, line));
    report.json["axi"]["hold_ups"] = entries.into();
}
