//! What a job's graph says of its time before it runs: a prediction, and a bound that no run can beat.

use super::element::{BARRIER, MULTICAST};
use super::graph::{Message, Progress, Target, Work};
use super::job::Job;

#[derive(Clone, Debug)]
pub struct Bound {
    pub cycles: u64,
    pub reason: String,
}

/// Each link and port serves its messages in turn, and a message is as late as the slowest of them makes it.
pub fn predict(job: &Job) -> u64 {
    let routes = job.routes;
    let crossing = routes.tree_crossing_cycles();
    let (mut free_at, mut root_free_at) = (vec![0; routes.resource_count()], 0);
    let mut progress = Progress::new(&job.graph);
    while let Some((task, ready)) = progress.next_transfer(u64::MAX) {
        let occupy = |free_at: &mut u64, cycles: u64| {
            *free_at = ready.max(*free_at) + cycles;
            *free_at
        };
        let done = match job.graph.tasks[task].work {
            Work::Send(Message { from, to: Target::Endpoint(to), bytes, .. }) => {
                let busy = routes.busy_cycles(bytes);
                let served = routes.resources(from, to).map(|resource| occupy(&mut free_at[resource], busy));
                served.max().unwrap_or(ready) + routes.head_latency(from, to)
            }
            Work::Send(Message { to: Target::Group { code, leads: true, .. }, bytes, .. }) => {
                // A reduction first asks the root for its turn.
                let asking = if matches!(code, MULTICAST | BARRIER) { 0 } else { crossing };
                occupy(&mut root_free_at, asking + routes.data_flits(bytes) as u64)
            }
            Work::Receive(_) => ready + crossing,
            _ => ready,
        };
        progress.finish_at(task, done);
    }
    progress.done.into_iter().max().unwrap_or(0)
}

/// The most that one port or link must carry, or the longest chain of tasks in an empty network.
pub fn lower_bound(job: &Job) -> Bound {
    let routes = job.routes;
    let (mut loads, mut through_root) = (vec![0; routes.resource_count()], 0);
    for &Message { from, to, bytes, .. } in job.graph.messages() {
        match to {
            Target::Endpoint(to) => (routes.resources(from, to))
                .filter(|&resource| routes.are_fixed() || !routes.is_link(resource))
                .for_each(|resource| loads[resource] += routes.flits(bytes) as u64),
            Target::Group { leads, .. } => through_root += u64::from(leads) * routes.data_flits(bytes) as u64,
        }
    }
    let unhindered = |work: &Work| match *work {
        Work::Compute(cycles) => cycles,
        Work::Send(Message { from, to: Target::Endpoint(to), bytes, .. }) => {
            routes.head_latency(from, to) + routes.flits(bytes) as u64 - 1
        }
        Work::Receive(_) => routes.tree().map_or(0, |tree| tree.height as u64),
        _ => 0,
    };
    let chain = job.graph.earliest(unhindered).into_iter().max().unwrap_or(0);
    // Of equal loads a port's is named, since no routing can lower it.
    let ports_first = |&resource: &usize| (loads[resource], !routes.is_link(resource));
    let busiest = (0..loads.len()).rev().max_by_key(ports_first).unwrap_or(0);
    let bounds = [
        (chain, "the longest chain of steps that wait for one another, in an empty network".to_owned()),
        (through_root, format!("{through_root} flits pass the root of the tree, one a cycle")),
        (loads[busiest], format!("{} {} flits, one a cycle", routes.resource_phrase(busiest), loads[busiest])),
    ];
    let (cycles, reason) = bounds.into_iter().max_by_key(|bound| bound.0).unwrap_or_default();
    Bound { cycles, reason }
}
