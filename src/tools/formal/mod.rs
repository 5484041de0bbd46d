//! Proves a design's assertions with Yosys and ABC. `testbenches/formal` says what each kind of goal is.

mod aiger;
mod model;
mod waveform;

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::process::*;
use crate::design::Design;
use crate::emit::{self, FileSet, ProofTop};
use crate::error::{Error, Result};
use crate::output::write_scratch;
use model::{Finding, Goal, Model, Trace};

/// Each property, as its assertions name it, and what it says.
pub const PROPERTIES: [(&str, &str); 9] = [
    ("grants", "grants are one-hot, and were requested"),
    ("buffers", "no buffer overflows or underflows"),
    ("credits", "credits are conserved"),
    ("ownership", "an output VC has one owner from head to tail"),
    ("delivery", "each flit leaves once, unchanged, in order, by an allowed port and VC"),
    ("switch_wait", "a flit with a VC and a credit is served within a bound"),
    ("vc_wait", "a wait for a VC is bounded in packets"),
    ("sender_port", "each beat that is taken enters the router once, unchanged"),
    ("receiver_port", "beats leave by AXI4-Stream's rules, a packet at a time"),
];
/// How deep to look where induction has failed, and for a cover.
const SEARCH_CYCLES: usize = 40;
const CYCLES_AFTER_A_FAILURE: usize = 4;
/// No one goal gets more than this part of the time.
const LARGEST_SHARE: u32 = 10;

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Failed,
    Timeout,
    /// It holds for this many cycles after reset.
    Bounded(usize),
    Proved,
}

impl Status {
    fn clear_for(cycles: usize) -> Self {
        if cycles == 0 { Self::Timeout } else { Self::Bounded(cycles) }
    }
}

/// What was found about a property, or a cover, of one module.
#[derive(Debug)]
pub struct Verdict {
    pub name: String,
    pub subject: String,
    pub status: Status,
    /// The assertion that a trace reaches, the trace's cycles, and its waveform unless it is a cover's.
    pub trace: Option<(String, usize, String)>,
}

#[derive(Debug)]
pub struct Proofs {
    pub properties: Vec<Verdict>,
    /// A cover that can be reached counts as failed, like any goal.
    pub covers: Vec<Verdict>,
    pub scaled: Vec<String>,
}

/// `rtl` is a folder that nocgen generated for this design, whose modules may have been edited since.
pub fn prove(design: &Design, rtl: Option<&Path>, time: Duration, progress: impl Fn(&str) + Sync) -> Result<Proofs> {
    let deadline = Instant::now() + time;
    [YOSYS, ABC].into_iter().try_for_each(|tool| tool.find().map(drop))?;
    let mut proofs = Proofs { properties: Vec::new(), covers: Vec::new(), scaled: Vec::new() };
    for fabric in design.fabrics() {
        let emit::Proofs { mut files, mut tops, scaled } = emit::proofs(fabric);
        let plane = fabric.name().strip_prefix(&format!("{}_", design.name()));
        plane
            .into_iter()
            .for_each(|plane| tops.iter_mut().for_each(|top| top.subject = format!("{plane}_{}", top.subject)));
        add_modules(&mut files, fabric, rtl)?;
        let scratch = scratch_folder()?;
        write_scratch(scratch.path(), &files)?;
        let sources: Vec<_> = files.iter().map(|file| file.0.to_owned()).collect();
        let prover =
            Prover { folder: scratch.path(), design: fabric.name(), sources, deadline, longest: time / LARGEST_SHARE };
        let each = |top: &ProofTop| prover.module(top).inspect(|_| progress(&top.subject));
        for (properties, covers) in tops.par_iter().with_max_len(1).map(each).collect::<Result<Vec<_>>>()? {
            proofs.properties.extend(properties);
            proofs.covers.extend(covers);
        }
        proofs.scaled.extend(scaled);
    }
    Ok(proofs)
}

fn add_modules(files: &mut FileSet, design: &Design, rtl: Option<&Path>) -> Result<()> {
    for (path, text) in emit::tiles(design).iter() {
        let Some(file) = rtl.map(|folder| folder.join(path)) else {
            files.add(path, text);
            continue;
        };
        let unreadable = |cause| {
            Error::usage(format!(
                "cannot read {}: {cause}\nhelp: --rtl is a folder generated from this config",
                file.display()
            ))
        };
        let bytes = std::fs::read(&file).map_err(unreadable)?;
        files.add(path, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
    }
    Ok(())
}

struct Prover<'a> {
    folder: &'a Path,
    design: &'a str,
    sources: Vec<String>,
    deadline: Instant,
    longest: Duration,
}

impl Prover<'_> {
    /// Runs an engine with the seconds that it may take, if any are left.
    fn timed(&self, engine: impl FnOnce(u64) -> Result<Finding>) -> Result<Finding> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Ok((Status::Timeout, None)) } else { engine(left.min(self.longest).as_secs().max(1)) }
    }

    /// The verdicts on a module's properties, and on its covers.
    fn module(&self, top: &ProofTop) -> Result<(Vec<Verdict>, Vec<Verdict>)> {
        let build = |cuts_allocator| Model::build(self.folder, self.design, &self.sources, top, cuts_allocator);
        let (whole, cut) = rayon::join(|| build(false), || top.is_router.then(|| build(true)).transpose());
        let (whole, cut) = (&whole?, &cut?);
        let verdict = |model: &Model, name: &str, (status, trace): Finding, is_drawn: bool| Verdict {
            name: name.to_owned(),
            subject: top.subject.clone(),
            status,
            trace: trace.map(|trace| {
                let waveform = if is_drawn { model.waveform(&trace) } else { String::new() };
                (trace.instance.clone(), trace.cycles(), waveform)
            }),
        };

        let fifos = cut.iter().flat_map(|cut| of_kinds(cut, &["fifo"]).into_iter().map(move |goal| (cut, goal)));
        let alone: Vec<_> = of_kinds(whole, &["local"]).into_iter().map(|goal| (whole, goal)).chain(fifos).collect();
        let prove = |&(model, goal): &(&Model, &Goal)| self.timed(|seconds| model.prove(goal, seconds));
        let findings = alone.par_iter().with_max_len(1).map(prove).collect::<Result<Vec<_>>>()?;
        // A head's wait is no lemma, so a proof of it that takes too long holds up no other.
        let lemmas_hold =
            alone.iter().zip(&findings).all(|((_, goal), found)| found.0 == Status::Proved || !is_lemma(goal));
        let mut found: Vec<_> =
            alone.iter().zip(findings).map(|(&(model, goal), found)| (model, &*goal.property, found)).collect();

        let joint = of_kinds(whole, &["joint"]);
        let lemmas: Vec<_> = of_kinds(whole, &["local", "fifo"]).into_iter().filter(|goal| is_lemma(goal)).collect();
        let by_induction = |seconds| {
            let holds = lemmas_hold && !joint.is_empty() && whole.are_inductive(&joint, &lemmas, seconds)?;
            Ok((if holds { Status::Proved } else { Status::Timeout }, None))
        };
        let is_inductive = self.timed(by_induction)?.0 == Status::Proved;
        // Once one trace is known, only failures about as early are worth the wait.
        let mut traces: Vec<_> =
            found.iter().filter_map(|(_, _, finding)| finding.1.as_ref().map(Trace::cycles)).collect();
        if !is_inductive && !joint.is_empty() && traces.is_empty() {
            let properties: Vec<_> = joint.iter().copied().filter(|goal| goal.property != "state").collect();
            traces.extend(
                self.timed(|seconds| whole.search(&properties, SEARCH_CYCLES, seconds))?.1.map(|trace| trace.cycles()),
            );
        }
        let cycles = traces.into_iter().min().map_or(SEARCH_CYCLES, |first| first + CYCLES_AFTER_A_FAILURE);
        let jointly = |&(name, _): &(&'static str, _)| {
            let goals: Vec<_> = joint.iter().copied().filter(|goal| goal.property == name).collect();
            let search = |seconds| whole.search(&goals, cycles, seconds);
            let finding =
                (!goals.is_empty()).then(|| if is_inductive { Ok((Status::Proved, None)) } else { self.timed(search) });
            finding.map(|finding| Ok((whole, name, finding?)))
        };
        found.extend(PROPERTIES.par_iter().with_max_len(1).filter_map(jointly).collect::<Result<Vec<_>>>()?);

        let worst = |&(name, _): &(&str, _)| {
            let of_property = found.iter().filter(|found| found.1 == name);
            let (model, _, finding) =
                of_property.min_by_key(|(_, _, (status, trace))| (*status, trace.as_ref().map(|t| t.cycles())))?;
            Some(verdict(model, name, finding.clone(), true))
        };
        let cover = |goal: &&Goal| {
            let finding = self.timed(|seconds| whole.search(&[goal], SEARCH_CYCLES, seconds))?;
            Ok(verdict(whole, &goal.property, finding, false))
        };
        let covers = of_kinds(whole, &["cover"]).par_iter().with_max_len(1).map(cover).collect::<Result<_>>()?;
        Ok((PROPERTIES.iter().filter_map(worst).collect(), covers))
    }
}

fn of_kinds<'a>(model: &'a Model, kinds: &[&str]) -> Vec<&'a Goal> {
    model.goals.iter().filter(|goal| kinds.contains(&&*goal.kind)).collect()
}

fn is_lemma(goal: &Goal) -> bool {
    goal.property != "vc_wait"
}
