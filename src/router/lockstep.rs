//! What the kinds that run in lockstep have in common: their modules, and a proof of a whole small fabric.

use super::plain::{self, Core};
use super::proofs::{COMMON_CHECKS, Parameters, Proofs, sizes};
use super::{Outlet, RouterKind, Sketch};
use crate::analysis::Analysis;
use crate::config::Config;
use crate::design::{Design, Signal, System, TileKind};
use crate::emit::library::{FIFO, renamed, sources};
use crate::emit::verilog::{concatenation, masks, quoted};
use crate::emit::{FileSet, Module, top};
use crate::plan::Plan;
use crate::report::Report;

pub type Sources = &'static [(&'static str, &'static str)];

const SHARED: Sources = sources!["templates/rtl":
    "and_or_mux", "boundary", "held_output", "index_mux", "memory", "pipe", "priority", "sink_queue", "stage", "turn_mux"];
const CHECKS: [Sources; 3] = [
    COMMON_CHECKS,
    sources!["testbenches/formal": "steady_offer"],
    sources!["testbenches/formal/elastic": "elastic_injector_checks"],
];
const ENVIRONMENTS: [Sources; 2] =
    [sources!["testbenches/formal": "fabric_proof"], sources!["testbenches/formal/elastic": "elastic_injector_proof"]];

/// The part of a kind that is its own. The rest of [`RouterKind`] follows from it.
pub trait InLockstep: Sync {
    const MODULES: Sources;
    /// The lines of comment that tell a user of a lone router how its ports work.
    const PROTOCOL: &'static str;
    /// The cycles of a hop, and those of a packet's first beat that crosses no link.
    const CYCLES: [usize; 2];
    /// A vector of the core with a bit for each input and output, set if the one waits for the other.
    const WAITS: Option<&'static str> = None;
    const READY_FOLLOWS_LINKS: bool = false;
    const SIGNALS_BETWEEN_FLITS: bool;

    fn core(design: &Design, kind: &TileKind) -> Core;
    fn small(design: &Design) -> Small;
    fn sketch(design: &Design, kind: &TileKind) -> Sketch;
    fn describe(report: &mut Report, plan: &Plan, analysis: &Analysis);
    fn proved(analysis: &Analysis) -> String;
    fn longest_pause(design: &Design) -> usize;
    fn adapt(_: &Analysis, _: &mut TileKind) {}

    fn warnings(_: &Design) -> Vec<String> {
        Vec::new()
    }

    fn mean_wait(_: &Design) -> f64 {
        0.0
    }
}

impl<K: InLockstep> RouterKind for K {
    fn link_signals(&self, design: &Design) -> Vec<Signal> {
        vec![Signal::input("valid", 1), Signal::input("flit", design.widths.flit), Signal::output("ready", 1)]
    }

    fn head_latency(&self, _: &Design, hops: f64) -> f64 {
        K::CYCLES[0] as f64 * hops + K::CYCLES[1] as f64
    }

    fn tile_modules(&self, design: &Design) -> Vec<Module> {
        library(design, K::MODULES).chain(plain::tile_modules(design, |kind| K::core(design, kind))).collect()
    }

    fn lone_router(&self, design: &Design) -> Vec<Module> {
        library(design, K::MODULES).chain(plain::lone_router(design, |kind| K::core(design, kind))).collect()
    }

    fn protocol(&self, _: &Design, _: &TileKind) -> String {
        K::PROTOCOL.to_owned()
    }

    fn add_checks(&self, files: &mut FileSet, design: &Design) {
        CHECKS.into_iter().flatten().for_each(|source| files.add_module(design, "tb/checks", renamed(design, source)));
    }

    fn proofs(&self, design: &Design) -> Proofs {
        proofs(design, K::small(design))
    }

    fn settling_edges(&self, _: &Design) -> Option<usize> {
        None
    }

    fn waiting(&self, _: &Design, kind: &TileKind, path: &str) -> String {
        let bit = |vector, input| format!("{path}.u_router.u_core.{vector}[{} + o]", input * kind.outputs());
        concatenation((0..kind.inputs()).map(|input| K::WAITS.map_or("1'b0".to_owned(), |vector| bit(vector, input))))
    }

    fn outlets(&self, _: &Design, kind: &TileKind) -> Vec<Outlet> {
        let waits = |n| Some(format!("m{n}_tvalid_o && !m{n}_tready_i"));
        (0..kind.receivers).map(|output| Outlet { output, vc: 0, waits: waits(output) }).collect()
    }

    fn sketch(&self, design: &Design, kind: &TileKind) -> Sketch {
        K::sketch(design, kind)
    }

    fn describe(&self, report: &mut Report, plan: &Plan, analysis: &Analysis) {
        K::describe(report, plan, analysis);
    }

    fn proved(&self, analysis: &Analysis) -> String {
        K::proved(analysis)
    }

    fn adapt(&self, analysis: &Analysis, kind: &mut TileKind) {
        K::adapt(analysis, kind);
    }

    fn warnings(&self, design: &Design) -> Vec<String> {
        K::warnings(design)
    }

    fn mean_wait(&self, design: &Design) -> f64 {
        K::mean_wait(design)
    }

    fn longest_pause(&self, design: &Design) -> usize {
        K::longest_pause(design)
    }

    fn ready_follows_links(&self) -> bool {
        K::READY_FOLLOWS_LINKS
    }

    fn signals_between_flits(&self) -> bool {
        K::SIGNALS_BETWEEN_FLITS
    }
}

fn library(design: &Design, own: Sources) -> impl Iterator<Item = Module> {
    [own, SHARED, FIFO].into_iter().chain(plain::ADAPTERS).flatten().map(|source| renamed(design, source))
}

/// Those of a core that has a crossbar, and queues at its endpoints.
pub fn switch_parameters(design: &Design, kind: &TileKind) -> Parameters {
    let counts = sizes([
        ("INPUTS", kind.inputs()),
        ("OUTPUTS", kind.outputs()),
        ("INJECTION_PORTS", kind.senders),
        ("EJECTION_PORTS", kind.receivers),
        ("HEADER_WIDTH", design.widths.header),
        ("BEAT_WIDTH", design.widths.beat),
    ]);
    let storage = quoted(design.analysis.spec.router.storage);
    [counts, vec![("TURNS", masks(&kind.turns, kind.inputs())), ("STORAGE", storage)]].concat()
}

/// A small fabric that stands in for a design in a proof.
pub struct Small {
    /// The keys below `[topology]`, which end within `[router]`.
    pub keys: String,
    /// How it differs from the design.
    pub note: String,
    /// The cycles within which a beat arrives, as `fabric_proof.v` counts them.
    pub bound: fn(&Design) -> usize,
    /// Whether that is a bound for any beat, and not for each.
    pub is_for_any_beat: bool,
}

fn proofs(design: &Design, small: Small) -> Proofs {
    let (name, storage) = (design.name(), design.analysis.spec.router.storage);
    let text = format!("link.data_width = 1\n[topology]\n{}\nstorage = '{storage}'", small.keys);
    let system = Config::parse(&text, "small.toml", &[]).and_then(|config| {
        let mut plan = Plan::of(&config)?;
        (plan.networks[0].name, plan.networks[0].module) = (name.to_owned(), format!("{name}_small"));
        let analyses = plan.analyse(&config)?;
        System::new(&config, plan, analyses, false)
    });
    let system = system.expect("the stand-in is a sound design");
    let fabric = system.network();
    let mut proofs = Proofs::new(name, &CHECKS, &ENVIRONMENTS);
    let modules = super::kind(fabric).tile_modules(fabric).into_iter().chain(top::modules(fabric));
    proofs.environments.extend(modules.filter(|module| !module.is_library));
    proofs.scaled.push(format!("a flit's payload to one bit, and the fabric to {}", small.note));
    let parameters = sizes([
        ("ENDPOINTS", fabric.analysis.topology.endpoint_ids),
        ("ID_WIDTH", fabric.widths.id),
        ("BOUND", (small.bound)(fabric)),
        ("ANY_BEAT", small.is_for_any_beat.into()),
    ]);
    proofs.add_block("fabric".to_owned(), "fabric", parameters);
    proofs.add_block("adapters".to_owned(), "elastic_injector", sizes([("HEADER_WIDTH", 1)]));
    proofs
}
