//! The assertions that ship with a design, and the top modules on which `prove` checks them.

use super::core::control_parameters;
use crate::design::{Design, PortBuffers, TileKind};
use crate::emit::FileSet;
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::numbers;
use crate::router::proofs::{COMMON_CHECKS, Parameters, Proofs, scaled_depth, sizes};

const MOST_DEPTH: usize = 4;
const MOST_WEIGHT_BITS: usize = 2;

const CHECKS: &[(&str, &str)] =
    sources!["testbenches/formal/elastic": "elastic_checks", "elastic_injector_checks", "elastic_output_checks"];
const HANDSHAKE: &[(&str, &str)] = sources!["testbenches/formal": "steady_offer"];
const ENVIRONMENTS: &[(&str, &str)] = sources!["testbenches/formal/elastic": "elastic_injector_proof", "elastic_proof"];

pub fn add_checks(files: &mut FileSet, design: &Design) {
    for source in [COMMON_CHECKS, HANDSHAKE, CHECKS].concat() {
        files.add_module(design, "tb/checks", renamed(design, &source));
    }
}

pub fn proofs(design: &Design) -> Proofs {
    let mut proofs = Proofs::new(design.name(), &[COMMON_CHECKS, HANDSHAKE, CHECKS], &[ENVIRONMENTS]);
    proofs.scaled.push("a flit's payload and its header to a bit each".to_owned());
    if design.deepest_buffer() > MOST_DEPTH {
        proofs.scaled.push(format!("buffers to {MOST_DEPTH} flits at most"));
    }
    if design.kinds.iter().filter_map(TileKind::turn_weights).any(|weights| weights.stride() > MOST_WEIGHT_BITS) {
        proofs.scaled.push(format!("weights to {MOST_WEIGHT_BITS} bits"));
    }
    if design.analysis.spec.router.rank_width > 0 {
        proofs.scaled.push("priorities to two, of which the lower is passed over once".to_owned());
    }
    for kind in design.kinds.chunk_by(|a, b| a.name == b.name).map(|alike| &alike[0]) {
        proofs.add_block(format!("router_{}", kind.name), "elastic", scaled_core(design, kind));
    }
    if design.checks_senders() {
        proofs.add_block("adapters".to_owned(), "elastic_injector", sizes([("HEADER_WIDTH", 1)]));
    }
    proofs.add_links(design, 0);
    proofs
}

fn scaled_core(design: &Design, kind: &TileKind) -> Parameters {
    let scaled = |depths: &[usize]| depths.iter().map(|&depth| scaled_depth(depth, MOST_DEPTH)).collect();
    let real = &kind.buffers;
    let buffers = PortBuffers { inputs: scaled(&real.inputs), outputs: scaled(&real.outputs), ..real.clone() };
    let mut parameters = control_parameters(design, kind, &buffers);
    if let Some(weights) = kind.turn_weights() {
        parameters.retain(|(name, _)| !name.starts_with("WEIGHT_"));
        parameters.extend(sizes([("WEIGHT_WIDTH", weights.stride().min(MOST_WEIGHT_BITS))]));
        parameters.push(("WEIGHT_BITS", numbers(weights.bits.iter().map(|&bits| bits.min(MOST_WEIGHT_BITS)), 8)));
    }
    if design.analysis.spec.router.rank_width > 0 {
        parameters.extend(sizes([("RANK_WIDTH", 1), ("PATIENCE", 1)]));
    }
    parameters
}
