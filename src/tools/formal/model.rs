//! A top module as a circuit with a goal for each assertion, and ABC's engines on it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use askama::Template;

use super::aiger::{Aiger, value_of};
use super::subjects::Subject;
use super::{Status, waveform};
use crate::emit::render;
use crate::error::{Error, Result};
use crate::tools::process::*;

/// The checks compare with what was sent this many cycles before, at most.
const INDUCTION_DEPTH: usize = 4;

#[derive(Template)]
#[template(path = "scripts/prove.ys")]
struct Script<'a> {
    subject: &'a Subject,
    cuts_allocator: bool,
}

/// An assertion, whose instance is named `u_<property>__<kind>`.
#[derive(Debug)]
pub struct Goal {
    pub instance: String,
    pub property: String,
    pub kind: String,
    literal: usize,
}

#[derive(Debug)]
pub struct Model {
    pub goals: Vec<Goal>,
    circuit: Aiger,
    names: String,
    folder: PathBuf,
    runs: AtomicUsize,
}

/// How a goal can be reached.
#[derive(Clone, Debug)]
pub struct Trace {
    pub instance: String,
    stimulus: Vec<Vec<bool>>,
}

impl Trace {
    pub fn cycles(&self) -> usize {
        self.stimulus.len()
    }
}

pub type Finding = (Status, Option<Trace>);

/// Of an undecided finding and a later one about the same goals.
pub fn more_telling(undecided: Finding, later: Finding) -> Finding {
    if later.0 == Status::Failed || later.0 > undecided.0 { later } else { undecided }
}

impl Model {
    /// Works in a new folder, which lies beside those of the sources.
    pub fn build(folder: PathBuf, subject: &Subject, cuts_allocator: bool) -> Result<Self> {
        std::fs::create_dir(&folder).map_err(|cause| Error::cannot_write(&folder, cause))?;
        write_file(&folder.join("prove.ys"), render(&Script { subject, cuts_allocator }))?;
        YOSYS.run(&folder, ["-q", "-s", "prove.ys"])?;
        let names = read_result(YOSYS, &folder.join("model.map"))?;
        let circuit = std::fs::read(folder.join("model.aig")).ok().and_then(|bytes| Aiger::parse(&bytes));
        let circuit = circuit.ok_or_else(|| Error::tool("cannot understand the circuit that Yosys wrote"))?;
        let goal = |line: &str| {
            let ["output", index, _, name] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
            let instance = name.strip_suffix(".failed")?;
            let (property, kind) = instance.rsplit('.').next()?.strip_prefix("u_")?.split_once("__")?;
            let literal = *circuit.outputs.get(index.parse::<usize>().ok()?)?;
            Some(Goal { instance: instance.to_owned(), property: property.to_owned(), kind: kind.to_owned(), literal })
        };
        let goals: Vec<_> = names.lines().filter_map(goal).collect();
        if goals.len() != circuit.outputs.len() || goals.is_empty() {
            return Err(Error::tool(format!("Yosys's circuit of {} does not have its assertions", subject.name)));
        }
        Ok(Self { goals, circuit, names, folder, runs: AtomicUsize::new(0) })
    }

    /// Runs `commands` on a circuit whose outputs are the goals, and gives what ABC printed, and its trace.
    fn run(&self, goals: &[&Goal], commands: &str) -> Result<(String, Option<Trace>)> {
        let run = self.runs.fetch_add(1, Relaxed);
        let (circuit, trace) = (self.folder.join(format!("{run}.aig")), self.folder.join(format!("{run}.cex")));
        write_file(&circuit, self.circuit.with_outputs(&goals.iter().map(|goal| goal.literal).collect::<Vec<_>>()))?;
        let output =
            ABC.run(&self.folder, ["-s", "-c", &format!("read {run}.aig; {commands}; write_cex -a {run}.cex")])?;
        let _ = std::fs::remove_file(circuit);
        if !output.contains("was asserted in frame") {
            return Ok((output, None));
        }
        // The first line is the latches. Replaying the rest confirms the trace, and finds which goal it reaches.
        let bits = |line: &str| line.bytes().take_while(u8::is_ascii_digit).map(|digit| digit == b'1').collect();
        let mut stimulus: Vec<Vec<_>> = read_result(ABC, &trace)?.lines().skip(1).map(bits).collect();
        stimulus.retain(|inputs| inputs.len() == self.circuit.inputs);
        let last = self.circuit.simulate(&stimulus).pop();
        let reached = goals.iter().find(|goal| last.as_ref().is_some_and(|values| value_of(values, goal.literal)));
        let instance = reached.ok_or_else(|| ABC.failure(&output))?.instance.clone();
        Ok((output, Some(Trace { instance, stimulus })))
    }

    /// Looks for an invariant that excludes the goal. The second way is slower on most goals, but finishes some others.
    pub fn prove(&self, goal: &Goal, seconds: u64) -> Result<Finding> {
        let first = self.prove_by("pdr", &[goal], seconds.div_ceil(2))?;
        if matches!(first.0, Status::Proved | Status::Failed) || seconds < 2 {
            return Ok(first);
        }
        Ok(more_telling(first, self.prove_the_second_way(&[goal], seconds / 2)))
    }

    pub fn prove_the_second_way(&self, goals: &[&Goal], seconds: u64) -> Finding {
        // With these options ABC may abort when its time is up.
        self.prove_by("dc2; pdr -nc", goals, seconds).unwrap_or((Status::Timeout, None))
    }

    /// Looks for one invariant that excludes all the goals.
    pub fn prove_together(&self, goals: &[&Goal], seconds: u64) -> Result<Finding> {
        self.prove_by("dc2; pdr", goals, seconds)
    }

    fn prove_by(&self, engine: &str, goals: &[&Goal], seconds: u64) -> Result<Finding> {
        if goals.iter().all(|goal| goal.literal == 0) {
            return Ok((Status::Proved, None));
        }
        let simpler = format!("simpler{}.aig", self.runs.fetch_add(1, Relaxed));
        let (output, trace) =
            self.run(goals, &format!("orpos; {SIMPLIFY}; write_aiger {simpler}; {engine} -T {seconds}"))?;
        // Newer versions of ABC call a goal undecided if simplifying has already made it zero.
        let simpler = std::fs::read(self.folder.join(simpler)).ok().and_then(|bytes| Aiger::parse(&bytes));
        let is_zero = simpler.is_some_and(|circuit| circuit.outputs == [0]);
        match (trace, is_zero || output.contains("Property proved")) {
            (Some(trace), _) => Ok((Status::Failed, Some(trace))),
            (None, true) => Ok((Status::Proved, None)),
            (None, false) if output.contains("UNDECIDED") => {
                Ok((Status::clear_for(number_after(&output, "in frame ")), None))
            }
            _ => Err(ABC.failure(&output)),
        }
    }

    /// Looks for a trace to any of the goals, of up to this many cycles.
    pub fn search(&self, goals: &[&Goal], cycles: usize, seconds: u64) -> Result<Finding> {
        let (output, trace) = self.run(goals, &format!("orpos; {SIMPLIFY}; bmc3 -F {cycles} -T {seconds}"))?;
        Ok(match trace {
            Some(trace) => (Status::Failed, Some(trace)),
            None if output.contains("Explored all reachable states") => (Status::Bounded(cycles), None),
            None => (Status::clear_for(number_after(&output, "No output asserted in ")), None),
        })
    }

    /// Whether induction shows that no goal is ever reached, given that no lemma's is.
    pub fn are_inductive(&self, goals: &[&Goal], lemmas: &[&Goal], seconds: u64) -> Result<bool> {
        let assume = format!("constr -N {}; fold; orpos; scleanup", lemmas.len());
        let (step, _) =
            self.run(&[goals, lemmas].concat(), &format!("{assume}; ind -F {INDUCTION_DEPTH} -T {seconds}"))?;
        Ok(step.contains("Networks are equivalent")
            && self.search(goals, INDUCTION_DEPTH, seconds)?.0 == Status::Bounded(INDUCTION_DEPTH))
    }

    pub fn waveform(&self, trace: &Trace) -> String {
        waveform::vcd(&self.names, &self.circuit.simulate(&trace.stimulus))
    }
}

/// These keep the inputs as they are, so a trace still fits the whole circuit.
const SIMPLIFY: &str = "scleanup; scorr";

fn number_after(text: &str, words: &str) -> usize {
    let digits = text.rsplit_once(words).map_or("", |parts| parts.1);
    digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|number| number.parse().ok()).unwrap_or(0)
}
