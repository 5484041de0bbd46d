//! The assertions that ship with a design, and the top modules on which `prove` checks them.

use askama::Template;

use super::library::sources;
use super::route_logic::route_width;
use super::router::{constant_route_bits, control_parameters, quoted};
use super::verilog::Connections;
use super::{FileSet, Module, library, tile};
use crate::design::{Design, TileKind};

/// A deeper buffer is proved at this depth, or at one less if its own is no power of two.
const MOST_DEPTH: usize = 8;
const AGE_WIDTH: usize = 2;

const CHECKS: &[(&str, &str)] = sources!["testbenches/formal":
    "assertion",
    "ejector_checks",
    "injector_checks",
    "input_vc_checks",
    "router_checks",
    "shadow_fifo",
    "switch_wait_checks",
    "vc_wait_checks",
];
const ENVIRONMENTS: &[(&str, &str)] =
    sources!["testbenches/formal":"adapters_proof", "allocator_proof", "any_neighbours"];

/// A top module with assertions in it.
#[derive(Clone, Debug)]
pub struct ProofTop {
    pub module: String,
    /// What it stands for, such as `router_5port`.
    pub subject: String,
    pub is_router: bool,
}

#[derive(Debug)]
pub struct Proofs {
    /// All that is needed beside the design's own modules.
    pub files: FileSet,
    pub tops: Vec<ProofTop>,
    /// How the proved modules differ from the design's.
    pub scaled: Vec<String>,
}

#[derive(Template)]
#[template(path = "design/router_proof.v")]
struct RouterProof<'a> {
    design: &'a str,
    name: &'a str,
    kind: &'a TileKind,
    vcs: usize,
    width: usize,
    route_width: usize,
    neighbours: Connections,
    core: Connections,
}

#[derive(Template)]
#[template(path = "design/block_proof.v")]
struct BlockProof<'a> {
    name: &'a str,
    inner_module: String,
    parameters: Connections,
}

pub(super) fn add_checks(files: &mut FileSet, design: &Design) {
    CHECKS.iter().for_each(|source| files.add_module(design, "tb/checks", library::renamed(design, source)));
}

pub fn proofs(design: &Design) -> Proofs {
    let (name, real_depth) = (design.name(), design.analysis.spec.router.buffer_depth);
    let depth =
        if real_depth <= MOST_DEPTH { real_depth } else { MOST_DEPTH - usize::from(!real_depth.is_power_of_two()) };
    let age_width = design.widths.age.min(AGE_WIDTH);
    let mut scaled =
        vec![format!("the {} bits of payload, source and header to 1", design.widths.beat + design.widths.header)];
    scaled.extend((depth < real_depth).then(|| format!("the buffer depth from {real_depth} to {depth}")));
    scaled.extend((age_width > 0).then(|| format!("ages from {} bits to {age_width}", design.widths.age)));

    let (mut files, mut tops) = (FileSet::default(), Vec::new());
    add_checks(&mut files, design);
    ENVIRONMENTS.iter().for_each(|source| files.add_module(design, "formal", library::renamed(design, source)));
    let mut add = |subject: String, is_router, text: &dyn Fn(&str) -> Module| {
        let module = format!("{name}_proof_{subject}");
        files.add_module(design, "formal", text(&module));
        tops.push(ProofTop { module, subject, is_router });
    };
    let block = |module: &str, inner: &str, parameters| {
        Module::rendered(
            module,
            &BlockProof { name: module, inner_module: format!("{name}_{inner}_proof"), parameters },
        )
    };
    for kind in &design.kinds {
        let mut all = control_parameters(design, kind);
        all.extend(
            [("DEPTH", depth), ("WIDTH", 1 + age_width), ("AGE_WIDTH", age_width)].map(|(n, v)| (n, v.to_string())),
        );
        let only = |names: &str| connections(all.iter().filter(|p| names.split(' ').any(|name| name == p.0)).cloned());
        add(format!("router_{}", kind.name), true, &|module| {
            let mut neighbours = only("INPUTS OUTPUTS VCS DEPTH TURNS CHOICES CONSTANT ROUTE_VCS ADAPTIVE");
            let [_, values] = constant_route_bits(design, kind);
            neighbours.add("CONSTANT_VALUES", values);
            let template = RouterProof {
                design: name,
                name: module,
                kind,
                vcs: design.analysis.program.vcs,
                width: 1 + age_width,
                route_width: route_width(design, kind),
                neighbours,
                core: connections(all.iter().cloned()),
            };
            Module::rendered(module, &template)
        });
        let allocator = "INPUTS OUTPUTS VCS SPEEDUP TURNS ALLOCATOR ARBITER";
        add(format!("allocator_{}", kind.name), false, &|module| block(module, "allocator", only(allocator)));
    }
    add("adapters".to_owned(), false, &|module| {
        let program = &design.analysis.program;
        let sizes = [("VCS", program.vcs), ("EJECTION_VCS", program.ejection_vcs), ("DEPTH", depth)];
        let storage = ("STORAGE", quoted(tile::ejector_storage(design)));
        block(module, "adapters", connections(sizes.map(|(n, v)| (n, v.to_string())).into_iter().chain([storage])))
    });
    Proofs { files, tops, scaled }
}

fn connections(parameters: impl Iterator<Item = (&'static str, String)>) -> Connections {
    let mut connections = Connections::default();
    parameters.for_each(|(name, value)| connections.add(name, value));
    connections
}
