//! A training step as a job. A layer is attention, then a feed-forward half; each takes half of its compute.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::driver::Run;
use super::element::{Arithmetic, Element, Reducer};
use super::graph::{TaskId, Work};
use super::job::Job;
use super::planner::{self, MOST_BYTES, MOST_PIECES, Schedule};
use super::request::{Request, Skew};
use super::routes::Routes;
use crate::config::Choice;
use crate::config::collectives::{Operation, Strategy};
use crate::config::workload::{Parallelism, PipelineOrder, SequenceStyle, WorkloadSpec};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Forward,
    Backward,
    Optimizer,
    Waiting(Parallelism),
}

/// What a rank does from the end of one task to the end of another.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub rank: usize,
    pub activity: Activity,
    pub tasks: [TaskId; 2],
}

/// In cycles. The last three add up to the first.
#[derive(Clone, Copy, Debug)]
pub struct Breakdown {
    pub step: u64,
    pub compute: u64,
    /// Idle time that free communication would not remove.
    pub bubble: u64,
    pub exposed: u64,
}

pub struct Step<'a> {
    pub job: Job<'a>,
    pub spec: &'a WorkloadSpec,
    pub spans: Vec<Span>,
    /// The algorithms that each kind of parallelism came to use.
    pub strategies: Vec<(Parallelism, Strategy)>,
    /// By rank, the task after which it goes on.
    cursors: Vec<TaskId>,
    /// By rank, the exchanges of gradients that it has not waited for.
    gradients: Vec<Vec<TaskId>>,
    schedules: HashMap<(usize, usize, Vec<usize>, bool), Schedule>,
    moved_bytes: usize,
}

/// One microbatch through one stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pass {
    microbatch: usize,
    is_backward: bool,
}

impl<'a> Step<'a> {
    pub fn new(routes: &'a Routes<'a>, spec: &'a WorkloadSpec, seed: u64) -> Result<Self> {
        let (job, ranks) = (Job::new(routes, seed), spec.endpoints.len());
        let mut step = Self {
            cursors: vec![job.start; ranks],
            gradients: vec![Vec::new(); ranks],
            job,
            spec,
            spans: Vec::new(),
            strategies: Vec::new(),
            schedules: HashMap::new(),
            moved_bytes: 0,
        };
        step.run_pipeline()?;
        step.update_weights()?;
        Ok(step)
    }

    pub fn breakdown(&self, run: &Run) -> Breakdown {
        let only_compute = |work: &Work| if let Work::Compute(cycles) = work { *cycles } else { 0 };
        let ideal = self.job.graph.earliest(only_compute).into_iter().max().unwrap_or(0);
        let WorkloadSpec { layers, microbatches, forward, backward, optimizer, .. } = *self.spec;
        let compute = (layers * microbatches) as u64 * (forward + backward) + optimizer;
        Breakdown { step: run.cycles, compute, bubble: ideal - compute, exposed: run.cycles.saturating_sub(ideal) }
    }

    fn size(&self, kind: Parallelism) -> usize {
        self.spec.dimension(kind).size
    }

    /// How far apart the ranks of a group are.
    fn stride(&self, kind: Parallelism) -> usize {
        self.spec.placement.iter().take_while(|&&inner| inner != kind).map(|&inner| self.size(inner)).product()
    }

    pub fn coordinate(&self, rank: usize, kind: Parallelism) -> usize {
        rank / self.stride(kind) % self.size(kind)
    }

    /// The groups into which a kind of parallelism sorts these ranks. None if it is off.
    fn groups(&self, ranks: &[usize], kind: Parallelism) -> Vec<Vec<usize>> {
        let firsts = ranks.iter().filter(|&&rank| self.size(kind) > 1 && self.coordinate(rank, kind) == 0);
        firsts.map(|first| (0..self.size(kind)).map(|place| first + place * self.stride(kind)).collect()).collect()
    }

    /// A stage's passes, last first.
    fn passes(&self, stage: usize) -> Vec<Pass> {
        let count = self.spec.microbatches;
        let ahead =
            if self.spec.order == PipelineOrder::Gpipe { count } else { self.size(Parallelism::Pipeline) - stage - 1 };
        let slot = |turn: usize| {
            let forward = (turn < count).then_some(Pass { microbatch: turn, is_backward: false });
            forward.into_iter().chain(turn.checked_sub(ahead).map(|microbatch| Pass { microbatch, is_backward: true }))
        };
        (0..count + ahead).flat_map(slot).rev().collect()
    }

    /// Adds each stage's passes in an order in which every input exists before it is awaited.
    fn run_pipeline(&mut self) -> Result<()> {
        let (kind, stages) = (Parallelism::Pipeline, self.size(Parallelism::Pipeline));
        let mut passes: Vec<_> = (0..stages).map(|stage| self.passes(stage)).collect();
        let mut inputs: HashMap<(usize, Pass), Vec<TaskId>> = HashMap::new();
        while passes.iter().any(|left| !left.is_empty()) {
            for (stage, left) in passes.iter_mut().enumerate() {
                let Some(&pass) = left.last() else { continue };
                let (earlier, later) = (stage.checked_sub(1), Some(stage + 1).filter(|&next| next < stages));
                let (source, sink) = if pass.is_backward { (later, earlier) } else { (earlier, later) };
                let Some(arrivals) = inputs.remove(&(stage, pass)).or(source.is_none().then(Vec::new)) else {
                    continue;
                };
                left.pop();
                let ranks: Vec<_> = (0..self.cursors.len()).filter(|&r| self.coordinate(r, kind) == stage).collect();
                ranks.iter().zip(arrivals).for_each(|(&rank, task)| self.wait(rank, kind, [task]));
                self.run_pass(&ranks, pass)?;
                if let Some(sink) = sink {
                    let stride = self.stride(kind);
                    let sends = ranks.iter().map(|&rank| self.send(kind, rank, rank + sink * stride - stage * stride));
                    inputs.insert((sink, pass), sends.collect::<Result<_>>()?);
                }
            }
        }
        Ok(())
    }

    fn run_pass(&mut self, ranks: &[usize], pass: Pass) -> Result<()> {
        let (activity, cycles) = if pass.is_backward {
            (Activity::Backward, self.spec.backward)
        } else {
            (Activity::Forward, self.spec.forward)
        };
        for layer in 0..self.spec.layers {
            for is_attention in [!pass.is_backward, pass.is_backward] {
                if is_attention {
                    self.attention(ranks, activity, cycles / 2)?;
                } else {
                    self.between_all_to_alls(ranks, Parallelism::Expert, activity, cycles - cycles / 2)?;
                }
                self.exchange(ranks, Parallelism::Tensor, Operation::AllReduce, false)?;
            }
            let is_final = pass.is_backward && pass.microbatch + 1 == self.spec.microbatches;
            if is_final && (self.spec.overlap || layer + 1 == self.spec.layers) {
                self.start_gradients(ranks, if self.spec.overlap { self.spec.layers } else { 1 })?;
            }
        }
        Ok(())
    }

    /// On a ring, a rank passes each block of keys and values on while it works on it.
    fn attention(&mut self, ranks: &[usize], activity: Activity, cycles: u64) -> Result<()> {
        let kind = Parallelism::Sequence;
        if self.spec.style == SequenceStyle::AllToAll {
            return self.between_all_to_alls(ranks, kind, activity, cycles);
        }
        let steps = self.size(kind) as u64;
        for step in 1..=steps {
            let mut arrivals = Vec::new();
            for ring in self.groups(ranks, kind).into_iter().filter(|_| step < steps) {
                for (place, &rank) in ring.iter().enumerate() {
                    let next = ring[(place + 1) % ring.len()];
                    arrivals.push((next, self.send(kind, rank, next)?));
                }
            }
            self.compute(ranks, activity, cycles * step / steps - cycles * (step - 1) / steps)?;
            arrivals.into_iter().for_each(|(rank, task)| self.wait(rank, kind, [task]));
        }
        Ok(())
    }

    fn between_all_to_alls(
        &mut self,
        ranks: &[usize],
        kind: Parallelism,
        activity: Activity,
        cycles: u64,
    ) -> Result<()> {
        self.exchange(ranks, kind, Operation::AllToAll, false)?;
        self.compute(ranks, activity, cycles)?;
        self.exchange(ranks, kind, Operation::AllToAll, true)
    }

    /// Starts the exchange of one of `buckets` equal parts of the gradients.
    fn start_gradients(&mut self, ranks: &[usize], buckets: usize) -> Result<()> {
        let kind = Parallelism::Data;
        let operation = self.spec.operation(kind).unwrap_or(Operation::AllReduce);
        for group in self.groups(ranks, kind) {
            let request = self.request(&group, operation, self.spec.dimension(kind).bytes.div_ceil(buckets));
            let results = self.start(kind, &group, &request)?;
            group.iter().zip(results).for_each(|(&rank, task)| self.gradients[rank].push(task));
        }
        Ok(())
    }

    fn update_weights(&mut self) -> Result<()> {
        let ranks: Vec<_> = (0..self.cursors.len()).collect();
        for (rank, gradients) in std::mem::take(&mut self.gradients).into_iter().enumerate() {
            self.wait(rank, Parallelism::Data, gradients);
        }
        self.compute(&ranks, Activity::Optimizer, self.spec.optimizer)?;
        if self.spec.sharded { self.exchange(&ranks, Parallelism::Data, Operation::AllGather, false) } else { Ok(()) }
    }

    fn request(&self, ranks: &[usize], operation: Operation, bytes: usize) -> Request {
        let element = if operation.combines() && bytes.is_multiple_of(2) { Element::Bf16 } else { Element::Uint8 };
        let members = ranks.iter().map(|&rank| self.spec.endpoints[rank]).collect();
        Request {
            operation,
            members,
            root: 0,
            bytes,
            arithmetic: Arithmetic { element, reducer: Reducer::Add },
            skew: None,
        }
    }

    /// A collective in each group, for which its ranks wait.
    fn exchange(&mut self, ranks: &[usize], kind: Parallelism, operation: Operation, is_return: bool) -> Result<()> {
        for group in self.groups(ranks, kind) {
            let skew = (kind == Parallelism::Expert).then_some(Skew { exponent: self.spec.skew, is_return });
            let request = Request { skew, ..self.request(&group, operation, self.spec.dimension(kind).bytes) };
            let results = self.start(kind, &group, &request)?;
            group.iter().zip(results).for_each(|(&rank, task)| self.wait(rank, kind, [task]));
        }
        Ok(())
    }

    /// A message is a broadcast between two. Gives its arrival.
    fn send(&mut self, kind: Parallelism, from: usize, to: usize) -> Result<TaskId> {
        let request = self.request(&[from, to], Operation::Broadcast, self.spec.dimension(kind).bytes);
        Ok(self.start(kind, &[from, from], &request)?[1])
    }

    /// Each member joins in when its rank of `after` gets here.
    fn start(&mut self, kind: Parallelism, after: &[usize], request: &Request) -> Result<Vec<TaskId>> {
        let (routes, is_message) = (self.job.routes, request.operation == Operation::Broadcast);
        let key = (
            kind as usize,
            request.operation as usize,
            request.members.clone(),
            request.skew.is_some_and(|s| s.is_return),
        );
        let schedule = match self.schedules.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let planned = match is_message {
                    true => planner::plan(routes, request, Strategy::ParameterServer, Some(1)),
                    false => planner::choose(routes, request, self.spec.dimension(kind).strategy),
                };
                let placed = |error: Error| {
                    Error::usage(format!("in [{kind}], {}", error.to_string().trim_start_matches("error: ")))
                };
                place.insert(planned.map_err(placed)?)
            }
        };
        if !is_message && !self.strategies.contains(&(kind, schedule.strategy)) {
            self.strategies.push((kind, schedule.strategy));
        }
        self.moved_bytes += planner::moved_bytes(request, &schedule.form);
        let entries: Vec<_> = after.iter().map(|&rank| self.cursors[rank]).collect();
        let results = self.job.add(request, schedule, &entries);
        self.check_size().map(|()| results)
    }

    fn check_size(&self) -> Result<()> {
        let pieces = self.job.values.all.len().max(self.job.graph.tasks.len());
        if self.moved_bytes <= MOST_BYTES && pieces <= MOST_PIECES {
            return Ok(());
        }
        Err(Error::usage(format!(
            "this step is beyond the limit of {} GiB moved, or of {MOST_PIECES} pieces\n\
             help: scale the bytes and the compute down together, or use fewer layers or microbatches",
            MOST_BYTES >> 30
        )))
    }

    fn compute(&mut self, ranks: &[usize], activity: Activity, cycles: u64) -> Result<()> {
        for &rank in ranks {
            let task = self.job.graph.add(Work::Compute(cycles), [self.cursors[rank]]);
            self.advance(rank, activity, task);
        }
        self.check_size()
    }

    fn wait(&mut self, rank: usize, kind: Parallelism, tasks: impl IntoIterator<Item = TaskId>) {
        let task = self.job.graph.join(tasks.into_iter().chain([self.cursors[rank]]));
        self.advance(rank, Activity::Waiting(kind), task);
    }

    fn advance(&mut self, rank: usize, activity: Activity, task: TaskId) {
        self.spans.push(Span { rank, activity, tasks: [std::mem::replace(&mut self.cursors[rank], task), task] });
    }

    /// The kinds of parallelism that are on.
    pub fn kinds(&self) -> impl Iterator<Item = Parallelism> {
        Parallelism::ALL.iter().copied().filter(|&kind| self.size(kind) > 1)
    }
}
