//! Turns collectives into tasks and values, and checks what the endpoints hold afterwards.

use std::collections::HashMap;
use std::ops::Range;

use super::algorithms::{Move, Recipe};
use super::element::{BARRIER, MULTICAST};
use super::graph::{Delivery, Graph, Message, Target, TaskId, Work};
use super::pacing;
use super::planner::{Form, Schedule};
use super::request::{Request, Source};
use super::routes::Routes;
use super::values::{Inputs, Memory, Origin, ValueId, Values};
use crate::config::collectives::{Operation, Strategy};
use crate::sim::mix;

/// A value that must equal part of a buffer.
struct Claim {
    rank: usize,
    source: Source,
    bytes: Range<usize>,
    value: ValueId,
}

struct Collective {
    request: Request,
    in_network: bool,
    claims: Vec<Claim>,
}

/// All that one run does.
pub struct Job<'a> {
    pub routes: &'a Routes<'a>,
    pub graph: Graph,
    pub values: Values,
    /// Done in cycle 0.
    pub start: TaskId,
    seed: u64,
    collectives: Vec<Collective>,
    /// By endpoint, its last packet for a group. Each keeps to the order in which the collectives were added.
    last_for_group: HashMap<usize, TaskId>,
}

impl<'a> Job<'a> {
    pub fn new(routes: &'a Routes<'a>, seed: u64) -> Self {
        let mut graph = Graph::default();
        let start = graph.add(Work::Join, []);
        Self {
            routes,
            graph,
            values: Values::default(),
            start,
            seed,
            collectives: vec![],
            last_for_group: HashMap::new(),
        }
    }

    /// A job of one collective, which all its members start at once.
    pub fn of(routes: &'a Routes<'a>, request: &Request, schedule: &Schedule, seed: u64) -> Self {
        let mut job = Self::new(routes, seed);
        job.add(request, schedule, &vec![job.start; request.ranks()]);
        job
    }

    /// Each rank joins in after its task of `entries`. Gives the task after which each has its result.
    pub fn add(&mut self, request: &Request, schedule: &Schedule, entries: &[TaskId]) -> Vec<TaskId> {
        let (index, in_network) = (self.collectives.len(), schedule.strategy == Strategy::InNetwork);
        let (seed, arithmetic) = (mix(self.seed ^ mix(index as u64)), request.arithmetic);
        self.values.inputs.push(Inputs { seed, ranks: request.ranks(), arithmetic, in_any_order: !in_network });
        let count = match &schedule.form {
            Form::Endpoints(recipe) => recipe.blocks,
            Form::Routers { .. } if request.operation.has_block_per_rank() => request.ranks(),
            Form::Routers { .. } => 1,
        };
        let flit_bytes = self.routes.flit_bytes();
        let blocks = request.blocks(count, flit_bytes).into_iter();
        let blocks: Vec<_> = blocks.map(|block| request.cut(block, schedule.chunks, flit_bytes)).collect();
        let (goals, mut claims) = (request.goals(count), Vec::new());
        let mut awaited: Vec<_> = entries.iter().map(|&entry| vec![entry]).collect();
        for chunk in 0..schedule.chunks {
            let pieces = blocks.iter().map(|block| block[chunk].clone()).collect();
            let mut chunk = Chunk { job: self, request, index, entries, pieces, held: HashMap::new() };
            match &schedule.form {
                Form::Endpoints(recipe) => chunk.follow(recipe, schedule.strategy == Strategy::Direct),
                Form::Routers { group } => chunk.hand_to_routers(*group),
            }
            for goal in &goals {
                let bytes = chunk.piece(goal.slot);
                if !bytes.is_empty() {
                    let value = chunk.value(goal.rank, goal.slot);
                    awaited[goal.rank].push(chunk.job.values.all[value].ready);
                    claims.push(Claim { rank: goal.rank, source: goal.source, bytes, value });
                }
            }
        }
        // The routers' barrier carries no data. The driver checks that it lets nobody out early.
        if in_network && request.operation == Operation::Barrier {
            claims.clear();
        }
        self.collectives.push(Collective { request: request.clone(), in_network, claims });
        awaited.into_iter().map(|tasks| self.graph.join(tasks)).collect()
    }

    /// Compares every result with the operation's definition, and describes the first that differs.
    pub fn verify(&self, memory: &mut Memory) -> Result<(), String> {
        for (collective, inputs) in self.collectives.iter().zip(&self.values.inputs) {
            let mut reduction = None;
            for Claim { rank, source, bytes, value } in &collective.claims {
                let expected = match source {
                    Source::Rank(owner) => inputs.read(*owner, bytes.clone()),
                    Source::Reduction => {
                        reduction.get_or_insert_with(|| self.reduction(collective, inputs))[bytes.clone()].to_vec()
                    }
                };
                let found = memory.read(*value);
                if let Some(place) = (0..bytes.len()).find(|&place| found[place] != expected[place]) {
                    let Request { operation, members, .. } = &collective.request;
                    return Err(format!(
                        "after the {operation}, endpoint {} has {:#04x} for {:#04x} at byte {}",
                        members[*rank],
                        found[place],
                        expected[place],
                        bytes.start + place
                    ));
                }
            }
        }
        Ok(())
    }

    fn reduction(&self, Collective { request, in_network, .. }: &Collective, inputs: &Inputs) -> Vec<u8> {
        let buffer = |rank: usize| inputs.read(rank, 0..request.bytes);
        let combine = |a: Vec<u8>, b: Vec<u8>| request.arithmetic.combine(&a, &b);
        let of_endpoint = |id: usize| request.members.iter().position(|&member| member == id).map(buffer);
        match self.routes.tree().filter(|_| *in_network && request.arithmetic.element.is_float()) {
            Some(tree) => tree.fold(&of_endpoint, &combine),
            None => (0..request.ranks()).map(buffer).reduce(combine),
        }
        .unwrap_or_default()
    }
}

/// One piece of every block. Chunks do not wait for one another, which pipelines them.
struct Chunk<'j, 'a> {
    job: &'j mut Job<'a>,
    request: &'j Request,
    index: usize,
    entries: &'j [TaskId],
    /// By block.
    pieces: Vec<Range<usize>>,
    /// By rank and slot.
    held: HashMap<(usize, usize), ValueId>,
}

impl Chunk<'_, '_> {
    fn piece(&self, slot: usize) -> Range<usize> {
        self.pieces[self.request.block_of(slot, self.pieces.len())].clone()
    }

    fn bytes(&self, slots: &[usize]) -> usize {
        slots.iter().map(|&slot| self.piece(slot).len()).sum()
    }

    fn value(&mut self, rank: usize, slot: usize) -> ValueId {
        let (piece, values) = (self.piece(slot), &mut self.job.values);
        let origin = Origin::Input { collective: self.index, rank, start: piece.start };
        *self.held.entry((rank, slot)).or_insert_with(|| values.add(origin, piece.len(), self.entries[rank]))
    }

    fn send(&mut self, rank: usize, to: Target, slots: &[usize], delay: u64, also_after: Option<TaskId>) -> TaskId {
        let parts: Vec<_> = slots.iter().map(|&slot| self.value(rank, slot)).collect();
        let ready = parts.iter().map(|&part| self.job.values.all[part].ready);
        let mut after: Vec<_> = ready.chain([self.entries[rank]]).chain(also_after).collect();
        if delay > 0 {
            after = vec![self.job.graph.add(Work::Pause(delay), after)];
        }
        let message = Message { from: self.request.members[rank], to, parts, bytes: self.bytes(slots) };
        self.job.graph.add(Work::Send(message), after)
    }

    /// Puts what `task` brings into a rank's slots.
    fn store(&mut self, task: TaskId, rank: usize, slots: &[usize], merges: bool) {
        let (mut start, mut joins) = (0, HashMap::new());
        for &slot in slots {
            let bytes = self.piece(slot).len();
            let mut value = self.job.values.add(Origin::Arrival { task, start }, bytes, task);
            if merges {
                let own = self.value(rank, slot);
                let own_ready = self.job.values.all[own].ready;
                let ready = *joins.entry(own_ready).or_insert_with(|| self.job.graph.join([own_ready, task]));
                value =
                    self.job.values.add(Origin::Combination { collective: self.index, of: [own, value] }, bytes, ready);
            }
            self.held.insert((rank, slot), value);
            start += bytes;
        }
    }

    fn follow(&mut self, recipe: &Recipe, takes_turns: bool) {
        let members = &self.request.members;
        for round in &recipe.rounds {
            let moves: Vec<&Move> = round.iter().filter(|step| self.bytes(&step.slots) > 0).collect();
            let mut delays = vec![0; moves.len()];
            if takes_turns && self.job.routes.are_fixed() {
                let ends = |step: &&Move| (members[step.from], members[step.to], self.bytes(&step.slots));
                delays = pacing::delays(self.job.routes, &moves.iter().map(ends).collect::<Vec<_>>());
            }
            let send = |(step, delay): (&&Move, u64)| {
                self.send(step.from, Target::Endpoint(members[step.to]), &step.slots, delay, None)
            };
            let tasks: Vec<_> = moves.iter().zip(delays).map(send).collect();
            moves.iter().zip(tasks).for_each(|(step, task)| self.store(task, step.to, &step.slots, step.merges));
        }
    }

    fn hand_to_routers(&mut self, group: usize) {
        let ranks: Vec<_> = (0..self.request.ranks()).collect();
        let all: Vec<_> = (0..self.pieces.len()).collect();
        match self.request.operation {
            Operation::Broadcast => self.through_tree(group, MULTICAST, &[self.request.root], &all),
            Operation::AllGather => {
                ranks.iter().for_each(|&rank| self.through_tree(group, MULTICAST, &[rank], &[rank]))
            }
            Operation::Barrier => self.through_tree(group, BARRIER, &ranks, &all),
            _ => self.through_tree(group, self.request.arithmetic.code(), &ranks, &all),
        }
    }

    /// One packet from each sender, and one to every member.
    fn through_tree(&mut self, group: usize, code: usize, senders: &[usize], slots: &[usize]) {
        let (members, bytes) = (&self.request.members, self.bytes(slots));
        if bytes == 0 {
            return;
        }
        let mut sends = Vec::new();
        for &rank in senders {
            let (target, before) =
                (Target::Group { group, code, leads: sends.is_empty() }, self.job.last_for_group.get(&members[rank]));
            let task = self.send(rank, target, slots, 0, before.copied());
            self.job.last_for_group.insert(members[rank], task);
            sends.push(task);
        }
        let (sent, sender) = (self.job.graph.join(sends), if code == MULTICAST { members[senders[0]] } else { 0 });
        for (rank, &at) in members.iter().enumerate() {
            let task = self.job.graph.add(Work::Receive(Delivery { at, group, code, sender, bytes }), [sent]);
            self.store(task, rank, slots, false);
        }
    }
}
