//! Proves a design's assertions with Yosys and ABC. `testbenches/formal` says what each kind of goal is.

mod aiger;
mod model;
mod prover;
mod waveform;

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::process::*;
use crate::design::{Design, System};
use crate::emit::{self, FileSet};
use crate::error::{Error, ErrorKind, Result};
use crate::output::write_scratch;
use crate::router::{self, ProofTop};
use prover::Prover;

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
/// No one goal gets more than this part of the time.
const LARGEST_SHARE: u32 = 10;
const MAX_MODULE_BYTES: u64 = 1 << 30;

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
pub fn prove(system: &System, rtl: Option<&Path>, time: Duration, progress: impl Fn(&str) + Sync) -> Result<Proofs> {
    let deadline = Instant::now() + time;
    [YOSYS, ABC].into_iter().try_for_each(|tool| tool.find().map(drop))?;
    let mut proofs = Proofs { properties: Vec::new(), covers: Vec::new(), scaled: Vec::new() };
    for fabric in &system.networks {
        let router::Proofs { mut files, mut tops, scaled } = router::kind(fabric).proofs(fabric);
        let plane = fabric.name().strip_prefix(&format!("{}_", system.name()));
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
        let with_help = |error| {
            Error::rendered(ErrorKind::Usage, format!("{error}\nhelp: --rtl is a folder generated from this config"))
        };
        files.add(path, crate::config::text::read(&file, MAX_MODULE_BYTES).map_err(with_help)?);
    }
    Ok(())
}
