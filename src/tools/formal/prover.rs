//! The steps of one module's proof: the goals that stand alone, then the rest together, then the covers.

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::model::{Finding, Goal, Model, Trace, more_telling};
use super::subjects::Subject;
use super::{PROPERTIES, Status, Verdict};
use crate::error::Result;

/// How deep to look where induction has failed, and for a cover.
const SEARCH_CYCLES: usize = 40;
const CYCLES_AFTER_A_FAILURE: usize = 4;
/// The parts of a goal's time that shared goals get: for an invariant, and failing that for a search.
const INVARIANT_SHARE: u64 = 4;
const SEARCH_SHARE: u64 = 12;

pub struct Prover<'a> {
    pub folder: &'a Path,
    pub deadline: Instant,
    pub longest: Duration,
}

/// What an engine found about a property, and in which model.
struct Found<'a> {
    model: &'a Model,
    property: &'a str,
    finding: Finding,
}

impl Found<'_> {
    fn cycles(&self) -> Option<usize> {
        self.finding.1.as_ref().map(Trace::cycles)
    }

    fn verdict(&self, subject: &Subject, is_drawn: bool) -> Verdict {
        let traced = |trace: &Trace| {
            let waveform = if is_drawn { self.model.waveform(trace) } else { String::new() };
            (trace.instance.clone(), trace.cycles(), waveform)
        };
        let (status, trace) = (self.finding.0, self.finding.1.as_ref().map(traced));
        Verdict { name: self.property.to_owned(), subject: subject.name.clone(), status, trace }
    }
}

impl Prover<'_> {
    /// The verdicts on a module's properties, and on its covers.
    pub fn module(&self, index: usize, subject: &Subject) -> Result<(Vec<Verdict>, Vec<Verdict>)> {
        let build = |cuts| Model::build(self.folder.join(format!("{index}.{cuts}")), subject, cuts);
        let (whole, cut) = rayon::join(|| build(false), || subject.is_router.then(|| build(true)).transpose());
        let (whole, cut) = (&whole?, &cut?);
        let fifos = cut.iter().flat_map(|cut| of_kinds(cut, &["fifo"]).into_iter().map(move |goal| (cut, goal)));
        let local = of_kinds(whole, &["local"]);
        let alone = local.iter().map(|&goal| (whole, goal)).chain(fifos).collect();
        let mut found = self.each(alone, |model, goal, seconds| self.alone(model, goal, seconds))?;
        self.retry_at_once(whole, &local, &mut found[..local.len()])?;
        found.extend(self.jointly(whole, &found)?);
        found.extend(self.together(whole)?);
        let worst = |&(name, _): &(&str, _)| {
            let of_property = found.iter().filter(|found| found.property == name);
            Some(of_property.min_by_key(|found| (found.finding.0, found.cycles()))?.verdict(subject, true))
        };
        let covers = of_kinds(whole, &["cover"]).into_iter().map(|goal| (whole, goal)).collect();
        let covers = self.each(covers, |model, goal, seconds| model.search(&[goal], SEARCH_CYCLES, seconds))?;
        Ok((
            PROPERTIES.iter().filter_map(worst).collect(),
            covers.iter().map(|found| found.verdict(subject, false)).collect(),
        ))
    }

    /// Runs an engine with the seconds that it may take, if any are left.
    fn timed(&self, engine: impl FnOnce(u64) -> Result<Finding>) -> Result<Finding> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Ok((Status::Timeout, None)) } else { engine(left.min(self.longest).as_secs().max(1)) }
    }

    fn each<'a>(
        &self,
        goals: Vec<(&'a Model, &'a Goal)>,
        engine: impl Fn(&Model, &Goal, u64) -> Result<Finding> + Sync,
    ) -> Result<Vec<Found<'a>>> {
        let run = |(model, goal): (&'a Model, &'a Goal)| {
            Ok(Found { model, property: &goal.property, finding: self.timed(|seconds| engine(model, goal, seconds))? })
        };
        goals.into_par_iter().with_max_len(1).map(run).collect()
    }

    /// Proves one goal. If that fails, searches for a trace, since a search gets deeper than the failed proof did.
    fn alone(&self, model: &Model, goal: &Goal, seconds: u64) -> Result<Finding> {
        let proof = model.prove(goal, seconds)?;
        if matches!(proof.0, Status::Proved | Status::Failed) {
            return Ok(proof);
        }
        Ok(more_telling(proof, self.timed(|seconds| model.search(&[goal], SEARCH_CYCLES, seconds.div_ceil(2)))?))
    }

    /// A goal that is undecided alone may be easy beside the others, as the credits of a link that resends are.
    fn retry_at_once(&self, model: &Model, goals: &[&Goal], found: &mut [Found]) -> Result<()> {
        let worst = found.iter().map(|found| found.finding.0).min();
        if goals.len() < 2 || matches!(worst, Some(Status::Proved | Status::Failed)) {
            return Ok(());
        }
        let all = self.timed(|seconds| Ok(model.prove_the_second_way(goals, seconds.div_ceil(2))))?;
        for (goal, found) in goals.iter().zip(found) {
            if all.0 == Status::Proved || all.1.as_ref().is_some_and(|trace| trace.instance == goal.instance) {
                found.finding = all.clone();
            }
        }
        Ok(())
    }

    /// Proves the shared goals at once, since each needs much the same invariant. If that fails, searches for a trace.
    fn together<'a>(&self, model: &'a Model) -> Result<Vec<Found<'a>>> {
        let shared = of_kinds(model, &["shared"]);
        if shared.is_empty() {
            return Ok(Vec::new());
        }
        let mut all = self.timed(|seconds| model.prove_together(&shared, seconds.div_ceil(INVARIANT_SHARE)))?;
        if !matches!(all.0, Status::Proved | Status::Failed) {
            let found = self.timed(|seconds| model.search(&shared, SEARCH_CYCLES, seconds.div_ceil(SEARCH_SHARE)))?;
            all = more_telling(all, found);
        }
        let of_property = |&(property, _): &(&'static str, _)| {
            let goals: Vec<_> = shared.iter().copied().filter(|goal| goal.property == property).collect();
            let finding = (!goals.is_empty()).then(|| match &all.1 {
                Some(trace) if !goals.iter().any(|goal| goal.instance == trace.instance) => self.timed(|seconds| {
                    model.search(&goals, trace.cycles() + CYCLES_AFTER_A_FAILURE, seconds.div_ceil(SEARCH_SHARE))
                }),
                _ => Ok(all.clone()),
            })?;
            Some(finding.map(|finding| Found { model, property, finding }))
        };
        PROPERTIES.par_iter().with_max_len(1).filter_map(of_property).collect()
    }

    /// Proves the joint goals by induction from those that stand alone, or else searches for a trace to each.
    fn jointly<'a>(&self, model: &'a Model, alone: &[Found]) -> Result<Vec<Found<'a>>> {
        let joint = of_kinds(model, &["joint"]);
        if joint.is_empty() {
            return Ok(Vec::new());
        }
        let lemmas_hold = alone.iter().all(|found| found.finding.0 == Status::Proved);
        let lemmas = of_kinds(model, &["local", "fifo"]);
        let by_induction = |seconds| {
            let holds = lemmas_hold && model.are_inductive(&joint, &lemmas, seconds)?;
            Ok((if holds { Status::Proved } else { Status::Timeout }, None))
        };
        let is_inductive = self.timed(by_induction)?.0 == Status::Proved;
        // Once one trace is known, only failures about as early are worth the wait.
        let mut first = alone.iter().filter_map(Found::cycles).min();
        if !is_inductive && first.is_none() {
            let goals: Vec<_> = joint.iter().copied().filter(|goal| goal.property != "state").collect();
            first = self.timed(|seconds| model.search(&goals, SEARCH_CYCLES, seconds))?.1.map(|trace| trace.cycles());
        }
        let cycles = first.map_or(SEARCH_CYCLES, |first| first + CYCLES_AFTER_A_FAILURE);
        let of_property = |&(property, _): &(&'static str, _)| {
            let goals: Vec<_> = joint.iter().copied().filter(|goal| goal.property == property).collect();
            let search = || self.timed(|seconds| model.search(&goals, cycles, seconds));
            let finding =
                (!goals.is_empty()).then(|| if is_inductive { Ok((Status::Proved, None)) } else { search() })?;
            Some(finding.map(|finding| Found { model, property, finding }))
        };
        PROPERTIES.par_iter().with_max_len(1).filter_map(of_property).collect()
    }
}

fn of_kinds<'a>(model: &'a Model, kinds: &[&str]) -> Vec<&'a Goal> {
    model.goals.iter().filter(|goal| kinds.contains(&&*goal.kind)).collect()
}
