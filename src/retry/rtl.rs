//! The modules of a link with ack/nack, their parameters, and what a bench and a proof need beside them.

use super::{LEAST_STAGES, Retry, timeout};
use crate::analysis::LinkShape;
use crate::design::{Design, Signal};
use crate::emit::FileSet;
use crate::emit::library::{renamed, renamed_for, sources};
use crate::router::proofs::{Parameters, Proofs, sizes};

pub const MODULES: [&[(&str, &str)]; 2] = [
    sources!["templates/rtl/retry":
        "retry_crc", "retry_deframer", "retry_framer", "retry_position", "retry_receiver", "retry_replay", "retry_sender"],
    sources!["templates/rtl": "and_or_mux", "credit_counter", "memory", "pipe", "priority", "round_robin_arbiter"],
];
const NOISE: &[(&str, &str)] = sources!["testbenches": "tb_link_noise"];
const PROOF: &[(&str, &str)] = sources!["testbenches/formal": "retry_proof"];

/// The wires between the halves, as the sender has them.
pub fn wire_signals(shape: &LinkShape, retry: &Retry) -> Vec<Signal> {
    vec![Signal::output("wire_phit", shape.phit_width), Signal::input("wire_answer", retry.answer_wires)]
}

/// What the sending half tells a monitor.
pub fn status_signals(shape: &LinkShape) -> Vec<Signal> {
    shape.retry.iter().flat_map(|_| ["retried", "dead"]).map(|name| Signal::output(name, 1)).collect()
}

/// Those of one half, beside its widths, its stages and its schedule.
pub fn parameters(design: &Design, shape: &LinkShape, retry: &Retry, is_sender: bool) -> Parameters {
    let mut parameters = sizes([
        ("FAR_STAGES", (shape.stages + usize::from(!is_sender)) / 2),
        ("REPLAY", retry.replay),
        ("PHITS", shape.cycles_per_flit),
        ("ANSWER_WIRES", retry.answer_wires),
        ("CRC_WIDTH", retry.crc.width),
        ("ANSWER_CRC_WIDTH", retry.answer_crc.width),
        if is_sender { ("TIMEOUT", retry.timeout) } else { ("DEPTH", shape.depth) },
    ]);
    let polynomials = [("POLYNOMIAL", retry.crc), ("ANSWER_POLYNOMIAL", retry.answer_crc)];
    parameters.extend(polynomials.map(|(name, crc)| (name, format!("32'h{:x}", crc.polynomial))));
    let has_tree = design.analysis.tree.is_some() && !design.schedules(shape);
    parameters.extend(has_tree.then(|| ("TREE_VCS", "1".to_owned())));
    parameters
}

impl Design {
    pub fn has_retries(&self) -> bool {
        self.analysis.links.shapes.iter().any(|shape| shape.retry.is_some())
    }

    /// Whether its bench puts errors on the wires.
    pub fn has_checked_links(&self) -> bool {
        self.analysis.links.shapes.iter().filter_map(|shape| shape.retry).any(|retry| retry.crc.width > 0)
    }
}

pub fn add_noise(files: &mut FileSet, design: &Design) {
    for source in NOISE.iter().filter(|_| design.has_checked_links()) {
        files.add_module(design, "tb", renamed(design, source));
    }
}

pub fn add_proof(proofs: &mut Proofs, design: &Design, subject: String, shape: &LinkShape) {
    proofs.environments.extend(PROOF.iter().map(|source| renamed_for(design.name(), source)));
    let phits = shape.cycles_per_flit.min(2);
    let parameters = sizes([
        ("VCS", design.wire_in_signals()[0].width.min(2)),
        ("PHITS", phits),
        ("CHECKED", design.has_checked_links().into()),
        ("TIMEOUT", timeout(LEAST_STAGES, phits)),
        ("CROSSES", shape.crosses_clocks.into()),
    ]);
    proofs.add_block(subject, "retry", parameters);
    let scaled = "each link with ack/nack to 2 phits, 2 flits for replay, and a parity bit with one error in a frame";
    proofs.scaled.push(scaled.to_owned());
}
