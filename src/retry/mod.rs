//! Links with ack/nack, which resend what the far end had no room for, or got damaged.
//!
//! Such a link keeps each VC's flits apart and in order, so to the deadlock proof it is one more FIFO in that channel.

mod crc;
pub mod rtl;

use crate::bits::index_width;
use crate::config::{Check, Code, NetworkSpec, Problem};
use crate::routing::RouteProgram;
use crc::Crc;

/// The framer and the deframer each have a register.
pub const LEAST_STAGES: usize = 2;
/// Beside the stages and the phits, a flit is stored for replay, and is shown to the far router from a register.
pub const CYCLES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Retry {
    /// The flits that the sender keeps of each VC, for which its router has credits.
    pub replay: usize,
    /// In slots.
    pub timeout: usize,
    pub crc: Crc,
    pub answer_crc: Crc,
    pub answer_wires: usize,
}

/// What a link must carry.
pub struct Demands {
    pub vcs: usize,
    pub flit_width: usize,
    pub stages: usize,
    /// `None` for as many as a frame has bits.
    pub wires: Option<usize>,
    /// Flits that the router needs room for, beyond those in flight.
    pub spare_flits: usize,
}

impl Retry {
    /// Also gives the link's wires for frames, and the cycles of a slot.
    pub fn sized(spec: &NetworkSpec, link: &Demands) -> (Self, usize, usize) {
        let turnaround = spec.router.pipeline.round_trip() - 1;
        let replay = |phits| (answer_cycles(link.stages, phits) + turnaround).div_ceil(phits) + link.spare_flits;
        let phits_of = |bits: usize| link.wires.map_or(1, |wires| bits.div_ceil(wires));
        let label = |replay: usize| (2 + index_width(replay) + index_width(link.vcs + 1)) as usize;
        let crc_of = |bits| if spec.link.check == Check::Crc { Crc::for_word(bits) } else { Crc::default() };
        let frame = |replay| link.flit_width + label(replay) + crc_of(link.flit_width + label(replay)).width;
        // A longer slot needs fewer flits in flight, and so no longer a label.
        let phits = phits_of(frame(replay(phits_of(link.flit_width))));
        let (replay, timeout) = (replay(phits), timeout(link.stages, phits));
        let answer = link.vcs + 1 + label(replay);
        let (crc, answer_crc) = (crc_of(link.flit_width + label(replay)), crc_of(answer));
        let retry =
            Self { replay, timeout, crc, answer_crc, answer_wires: (answer + answer_crc.width).div_ceil(phits) };
        (retry, link.wires.unwrap_or(usize::MAX).min(frame(replay)), phits)
    }

    /// For `check`.
    pub fn describe(&self) -> String {
        let check = match self.crc.width {
            0 => "no check".to_owned(),
            width => format!("a CRC of {width} bits"),
        };
        format!("ack/nack with {check}, {} wires back, {} flits a VC kept for replay", self.answer_wires, self.replay)
    }
}

/// From choosing a flit until its credit is due. Its answer may have to wait for a slot.
fn answer_cycles(stages: usize, phits: usize) -> usize {
    2 * stages + 3 * phits
}

fn timeout(stages: usize, phits: usize) -> usize {
    answer_cycles(stages, phits).div_ceil(phits)
}

/// What the proof takes for granted.
pub fn assumption(spec: &NetworkSpec) -> Option<String> {
    let errors = match spec.link.check {
        Check::Crc => format!("no frame has more than {} wrong bits, and none fails for ever", crc::DISTANCE - 1),
        Check::None => "their wires make no errors".to_owned(),
    };
    spec.link.retry_key().map(|_| format!("links with ack/nack are one more FIFO for each VC: {errors}"))
}

/// Its credits are for the replay buffer, so they tell a router nothing about the next router's.
pub fn fits(spec: &NetworkSpec, program: &RouteProgram) -> Result<(), Problem> {
    let Some(key) = spec.link.retry_key() else { return Ok(()) };
    let conflicts = [
        (program.shared_vcs != 0, "adaptive or shared VCs", "it cannot tell when a VC is empty"),
        (spec.routing.uses_bubbles, "bubble flow control", "a bubble could be split between two buffers"),
        (spec.router.buffers == crate::config::Buffers::Shared, "shared buffers", "it keeps each VC's flits apart"),
    ];
    conflicts.into_iter().find(|conflict| conflict.0).map_or(Ok(()), |(_, other, why)| {
        Err(Problem::new(key, Code::Conflict, format!("ack/nack cannot go with {other}: {why}"), "use credits"))
    })
}
