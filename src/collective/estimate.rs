//! What a job's graph says of its time before it runs: a prediction, and a bound that no run can beat.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::element::{BARRIER, MULTICAST};
use super::graph::{Message, Progress, Target, TaskId, Work};
use super::job::Job;
use super::routes::Routes;

#[derive(Clone, Debug)]
pub struct Bound {
    pub cycles: u64,
    pub reason: String,
}

/// A coarse model of wormhole switching: a sender's oldest message starts when its whole path is free, and holds it.
struct Circuits<'a> {
    routes: &'a Routes<'a>,
    /// By link or port.
    free_at: Vec<u64>,
    /// By sender, the task, the receiver and the bytes of each message that is ready.
    queues: Vec<VecDeque<(TaskId, usize, usize)>>,
    /// When each sender with a message tries next.
    tries: BinaryHeap<Reverse<(u64, TaskId, usize)>>,
}

impl Circuits<'_> {
    fn enqueue(&mut self, now: u64, from: usize, message: (TaskId, usize, usize)) {
        self.tries.extend(self.queues[from].is_empty().then_some(Reverse((now, message.0, from))));
        self.queues[from].push_back(message);
    }

    fn try_sending(&mut self, now: u64, from: usize, progress: &mut Progress) {
        let (routes, (task, to, bytes)) = (self.routes, self.queues[from][0]);
        let start = routes.resources(from, to).map(|resource| self.free_at[resource]).fold(now, u64::max);
        // One that waits for its receiver books its turn at once, which keeps a crowd there from trying again and again.
        let next_try =
            if start == now || routes.resources(from, to).last().is_some_and(|port| self.free_at[port] == start) {
                let end = start + routes.busy_cycles(from, to, bytes);
                routes.resources(from, to).for_each(|resource| self.free_at[resource] = end);
                progress.finish_at(task, end + routes.head_latency(from, to));
                self.queues[from].pop_front();
                end
            } else {
                start
            };
        self.tries.extend(self.queues[from].front().map(|next| Reverse((next_try, next.0, from))));
    }
}

pub fn predict(job: &Job) -> u64 {
    let (routes, mut progress) = (job.routes, Progress::new(&job.graph));
    let (crossing, mut root_free_at) = (routes.tree_crossing_cycles(), 0);
    let queues = vec![VecDeque::new(); routes.design.analysis.topology.endpoint_ids];
    let mut circuits = Circuits { routes, free_at: vec![0; routes.resource_count()], queues, tries: BinaryHeap::new() };
    while let Some(now) = progress.next_event().into_iter().chain(circuits.tries.peek().map(|next| next.0.0)).min() {
        while let Some(task) = progress.next_transfer(now) {
            match job.graph.tasks[task].work {
                Work::Send(Message { from, to: Target::Endpoint(to), bytes, .. }) => {
                    circuits.enqueue(now, from, (task, to, bytes));
                }
                Work::Send(Message { to: Target::Group { code, leads: true, .. }, bytes, .. }) => {
                    // A reduction first asks the root for its turn.
                    let asking = if matches!(code, MULTICAST | BARRIER) { 0 } else { crossing };
                    root_free_at = now.max(root_free_at) + asking + routes.data_flits(bytes) as u64;
                    progress.finish_at(task, root_free_at);
                }
                Work::Receive(_) => progress.finish_at(task, now + crossing),
                _ => progress.finish_at(task, now),
            }
        }
        if let Some(&Reverse((_, _, from))) = circuits.tries.peek().filter(|next| next.0.0 == now) {
            circuits.tries.pop();
            circuits.try_sending(now, from, &mut progress);
        }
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
        // Packets on the way to the root overlap, so the climb is left out.
        Work::Send(Message { bytes, .. }) => routes.data_flits(bytes) as u64,
        Work::Receive(delivery) => {
            1 + routes.tree().map_or(0, |tree| tree.nodes[routes.router_of(delivery.at)].depth as u64)
        }
        _ => 0,
    };
    let chain = job.graph.earliest(unhindered).into_iter().max().unwrap_or(0);
    let cycles_of = |resource: usize| loads[resource] * routes.cycles_per_flit(resource) as u64;
    // Of equal loads a port's is named, since no routing can lower it.
    let ports_first = |&resource: &usize| (cycles_of(resource), !routes.is_link(resource));
    let busiest = (0..loads.len()).rev().max_by_key(ports_first).unwrap_or(0);
    let pace = match routes.cycles_per_flit(busiest) {
        1 => "one a cycle".to_owned(),
        cycles => format!("one in {cycles} cycles"),
    };
    let bounds = [
        (chain, "the longest chain of steps that wait for one another, in an empty network".to_owned()),
        (through_root, format!("{through_root} flits pass the root of the tree, one a cycle")),
        (cycles_of(busiest), format!("{} {} flits, {pace}", routes.resource_phrase(busiest), loads[busiest])),
    ];
    let (cycles, reason) = bounds.into_iter().max_by_key(|bound| bound.0).unwrap_or_default();
    match routes.design.analysis.fastest_die() {
        1.0 => Bound { cycles, reason },
        speed => {
            Bound { cycles: (cycles as f64 / speed) as u64, reason: format!("{reason}, at the fastest die's clock") }
        }
    }
}
