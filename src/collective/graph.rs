//! Tasks that wait for one another. Collectives and whole training steps both become one of these.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::values::ValueId;

pub type TaskId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Endpoint(usize),
    /// Through the collective lane, with this operation. Of the packets that the routers combine, one `leads`.
    Group {
        group: usize,
        code: usize,
        leads: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Message {
    pub from: usize,
    pub to: Target,
    pub parts: Vec<ValueId>,
    pub bytes: usize,
}

/// A packet that must come out of a collective lane.
#[derive(Clone, Copy, Debug)]
pub struct Delivery {
    pub at: usize,
    pub group: usize,
    pub code: usize,
    /// Zero, unless it is a multicast.
    pub sender: usize,
    pub bytes: usize,
}

#[derive(Clone, Debug)]
pub enum Work {
    Join,
    Compute(u64),
    /// A sender's wait for its turn, which counts as communication.
    Pause(u64),
    /// Done when it has arrived at an endpoint, or has left for a group.
    Send(Message),
    Receive(Delivery),
}

#[derive(Debug)]
pub struct Task {
    pub work: Work,
    pub after: Vec<TaskId>,
}

/// Each task comes after all that it waits for.
#[derive(Debug, Default)]
pub struct Graph {
    pub tasks: Vec<Task>,
}

impl Graph {
    pub fn add(&mut self, work: Work, after: impl IntoIterator<Item = TaskId>) -> TaskId {
        self.tasks.push(Task { work, after: distinct(after) });
        self.tasks.len() - 1
    }

    /// A task that is done when all of these are.
    pub fn join(&mut self, tasks: impl IntoIterator<Item = TaskId>) -> TaskId {
        match distinct(tasks)[..] {
            [only] => only,
            ref several => self.add(Work::Join, several.iter().copied()),
        }
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.tasks.iter().filter_map(|task| if let Work::Send(message) = &task.work { Some(message) } else { None })
    }

    /// When each task is done, if `duration` is all that holds it up.
    pub fn earliest(&self, duration: impl Fn(&Work) -> u64) -> Vec<u64> {
        let mut done: Vec<u64> = Vec::with_capacity(self.tasks.len());
        for task in &self.tasks {
            done.push(task.after.iter().map(|&before| done[before]).max().unwrap_or(0) + duration(&task.work));
        }
        done
    }
}

fn distinct(tasks: impl IntoIterator<Item = TaskId>) -> Vec<TaskId> {
    let mut tasks: Vec<_> = tasks.into_iter().collect();
    tasks.sort_unstable();
    tasks.dedup();
    tasks
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Done,
    Ready,
}

/// A graph under way. It times the tasks that need no network, and hands out the others.
pub struct Progress<'a> {
    graph: &'a Graph,
    followers: Vec<Vec<TaskId>>,
    awaited: Vec<usize>,
    events: BinaryHeap<Reverse<(u64, Event, TaskId)>>,
    unfinished: usize,
    /// By task, the cycle in which it was done.
    pub done: Vec<u64>,
}

impl<'a> Progress<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let count = graph.tasks.len();
        let mut followers = vec![Vec::new(); count];
        for (id, task) in graph.tasks.iter().enumerate() {
            task.after.iter().for_each(|&before| followers[before].push(id));
        }
        let awaited: Vec<_> = graph.tasks.iter().map(|task| task.after.len()).collect();
        let events = (0..count).filter(|&id| awaited[id] == 0).map(|id| Reverse((0, Event::Ready, id))).collect();
        Self { graph, followers, awaited, events, unfinished: count, done: vec![0; count] }
    }

    pub fn finish_at(&mut self, task: TaskId, cycle: u64) {
        self.events.push(Reverse((cycle, Event::Done, task)));
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished == 0
    }

    pub fn next_event(&self) -> Option<u64> {
        self.events.peek().map(|Reverse(event)| event.0)
    }

    /// The next send or receive that is ready by `now`. The caller finishes it.
    pub fn next_transfer(&mut self, now: u64) -> Option<TaskId> {
        while self.next_event()? <= now {
            let Reverse((cycle, event, task)) = self.events.pop()?;
            match (event, &self.graph.tasks[task].work) {
                (Event::Done, _) => self.release_followers(task, cycle),
                (_, Work::Join) => self.finish_at(task, cycle),
                (_, Work::Compute(cycles) | Work::Pause(cycles)) => self.finish_at(task, cycle + cycles),
                (_, Work::Send(_) | Work::Receive(_)) => return Some(task),
            }
        }
        None
    }

    fn release_followers(&mut self, task: TaskId, cycle: u64) {
        self.done[task] = cycle;
        self.unfinished -= 1;
        for &follower in &self.followers[task] {
            self.awaited[follower] -= 1;
            if self.awaited[follower] == 0 {
                self.events.push(Reverse((cycle, Event::Ready, follower)));
            }
        }
    }
}
