//! Proves a design's assertions with Yosys and ABC. `testbenches/formal` says what each kind of goal is.

mod aiger;
mod model;
mod prover;
mod subjects;
mod waveform;

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::process::*;
use crate::design::System;
use crate::error::Result;
use crate::output::write_scratch;
use prover::Prover;
use subjects::Subject;

/// Each property, as its assertions name it, and what it says.
pub const PROPERTIES: [(&str, &str); 17] = [
    ("grants", "grants are one-hot, and were requested"),
    ("buffers", "no buffer overflows or underflows"),
    ("credits", "credits are conserved"),
    ("ownership", "an output or its VC has one owner from head to tail"),
    ("delivery", "each flit leaves once, unchanged, in order, by an allowed port and VC"),
    ("switch_wait", "a flit that may go on is served within a bound"),
    ("vc_wait", "a wait for a VC is bounded in packets"),
    ("slots", "a flit finds one output set for it at each router"),
    ("arrival", "while receivers accept, beats arrive within a bound"),
    ("sender_port", "each beat that is taken enters the router once, unchanged"),
    ("receiver_port", "beats leave by AXI4-Stream's rules, a packet at a time"),
    ("axi_handshakes", "an AXI port holds what it offers until it is taken"),
    ("axi_responses", "each AXI request gets one response, of its own length"),
    ("axi_order", "AXI responses come in order within an ID, or across IDs if so asked"),
    ("axi_writes", "write data follows its address, and two writes never interleave"),
    ("axi_room", "a response never lacks its reserved room, and no limit is passed"),
    ("axi_walls", "a denied access reaches no subordinate, and gets DECERR and zeros with every beat"),
];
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
    /// Each module that was proved for others too, with those.
    pub stand_ins: Vec<(String, Vec<String>)>,
}

/// `rtl` is a folder that nocgen generated for this design, whose modules may have been edited since.
pub fn prove(system: &System, rtl: Option<&Path>, time: Duration, progress: impl Fn(&str) + Sync) -> Result<Proofs> {
    let deadline = Instant::now() + time;
    [YOSYS, ABC].into_iter().try_for_each(|tool| tool.find().map(drop))?;
    let subjects::Subjects { all, files, scaled } = subjects::of(system, rtl)?;
    let scratch = scratch_folder()?;
    write_scratch(scratch.path(), &files)?;
    let prover = Prover { folder: scratch.path(), deadline, longest: time / LARGEST_SHARE };
    let each = |(index, subject): (_, &Subject)| prover.module(index, subject).inspect(|_| progress(&subject.name));
    let found = all.par_iter().enumerate().with_max_len(1).map(each).collect::<Result<Vec<_>>>()?;
    let (properties, covers): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let flat = |lists: Vec<Vec<Verdict>>| lists.into_iter().flatten().collect();
    let stand_ins = all.into_iter().map(|it| (it.name, it.stands_for)).filter(|it| !it.1.is_empty()).collect();
    Ok(Proofs { properties: flat(properties), covers: flat(covers), scaled, stand_ins })
}
