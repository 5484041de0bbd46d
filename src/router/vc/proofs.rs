//! The assertions that ship with a design, and the top modules on which `prove` checks them.

use askama::Template;

use super::core::control_parameters;
use super::tile;
use crate::config::{Buffers, Priority};
use crate::design::{Design, PortBuffers, TileKind};
use crate::emit::library::{self, sources};
use crate::emit::route_logic::route_width;
use crate::emit::verilog::{Connections, numbers, quoted};
use crate::emit::{FileSet, Module, specialised_tiles};
use crate::router::{ProofTop, Proofs};

/// A deeper buffer is proved at this depth, or at one less if its own is no power of two.
const MOST_DEPTH: usize = 8;
/// Two packets still fit a buffer that is scaled down.
const MOST_PACKET: usize = 3;
const MOST_PHITS: usize = 3;
const MOST_STAGES: usize = 2;
const POOL_SLOTS: usize = 4;
const AGE_WIDTH: usize = 2;

const CHECKS: &[(&str, &str)] = sources!["testbenches/formal":
    "assertion",
    "ejector_checks",
    "injector_checks",
    "input_vc_checks",
    "link_model",
    "router_checks",
    "shadow_fifo",
    "switch_wait_checks",
    "tick_bound",
    "vc_wait_checks",
];
const ENVIRONMENTS: &[(&str, &str)] = sources!["testbenches/formal":
    "adapters_proof",
    "allocator_proof",
    "any_neighbours",
    "link_proof",
    "pool_proof",
    "turn_checks",
];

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

pub fn add_checks(files: &mut FileSet, design: &Design) {
    CHECKS.iter().for_each(|source| files.add_module(design, "tb/checks", library::renamed(design, source)));
}

pub fn proofs(design: &Design) -> Proofs {
    let (name, real_depth) = (design.name(), design.deepest_buffer());
    let scale = |real: usize| if real <= MOST_DEPTH { real } else { MOST_DEPTH - usize::from(!real.is_power_of_two()) };
    let depth = scale(real_depth);
    let real_packet = design.analysis.spec.stream.max_packet_flits.unwrap_or(1);
    let packet = if depth < real_depth { real_packet.min(MOST_PACKET) } else { real_packet };
    let age_width = design.widths.age.min(AGE_WIDTH);
    let mut scaled =
        vec![format!("the {} bits of payload, source and header to 1", design.widths.beat + design.widths.header)];
    scaled.extend((depth < real_depth).then(|| format!("the buffer depth from {real_depth} to {depth}")));
    scaled.extend((packet < real_packet).then(|| format!("the longest packet from {real_packet} flits to {packet}")));
    scaled.extend((age_width > 0).then(|| format!("ages from {} bits to {age_width}", design.widths.age)));

    let (mut files, mut tops) = (FileSet::default(), Vec::new());
    add_checks(&mut files, design);
    let (_, removed) = specialised_tiles(design);
    let fitted = |module: Module| Module { text: removed.applied_to(&module.text), ..module };
    ENVIRONMENTS.iter().for_each(|source| files.add_module(design, "formal", fitted(library::renamed(design, source))));
    let mut add = |subject: String, is_router, text: &dyn Fn(&str) -> Module| {
        let module = format!("{name}_proof_{subject}");
        files.add_module(design, "formal", fitted(text(&module)));
        tops.push(ProofTop { module, subject, is_router });
    };
    let block = |module: &str, inner: &str, parameters| {
        Module::rendered(
            module,
            &BlockProof { name: module, inner_module: format!("{name}_{inner}_proof"), parameters },
        )
    };
    for kind in design.kinds.chunk_by(|a, b| a.name == b.name).map(|alike| &alike[0]) {
        let real = &kind.buffers;
        let inputs: Vec<_> = real.inputs.iter().copied().map(scale).collect();
        let buffers = PortBuffers {
            stopping: real.stopping.iter().zip(&inputs).map(|(&flits, depth)| flits.min(depth - 1)).collect(),
            outputs: real.outputs.iter().copied().map(scale).collect(),
            inputs,
            ..real.clone()
        };
        let mut all = control_parameters(design, kind, &buffers, packet);
        all.retain(|parameter| parameter.0 != "POOLED");
        all.extend([("WIDTH", 1 + age_width), ("AGE_WIDTH", age_width)].map(|(n, v)| (n, v.to_string())));
        let only = |names: &str| connections(all.iter().filter(|p| names.split(' ').any(|name| name == p.0)).cloned());
        add(format!("router_{}", kind.name), true, &|module| {
            let mut neighbours = only(
                "INPUTS OUTPUTS VCS NETWORKS DEPTH IN_DEPTHS OUT_DEPTHS FLOW INJECTION_PORTS EJECTION_PORTS TURNS CHOICES \
                 CONSTANT CONSTANT_VALUES ROUTE_VCS ADAPTIVE",
            );
            neighbours.add("STOP_DELAYS", numbers(buffers.stopping.iter().map(|flits| flits.saturating_sub(1)), 16));
            let template = RouterProof {
                design: name,
                name: module,
                kind,
                vcs: design.vcs(),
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
        let sizes = [
            ("VCS", program.vcs),
            ("EJECTION_VCS", program.ejection_vcs),
            ("DEPTH", scale(design.analysis.links.local.depth)),
        ];
        let storage = ("STORAGE", quoted(tile::ejector_storage(design)));
        block(module, "adapters", connections(sizes.map(|(n, v)| (n, v.to_string())).into_iter().chain([storage])))
    });
    for (index, (shape, _)) in design.link_kinds().into_iter().enumerate() {
        let phits = shape.cycles_per_flit.min(MOST_PHITS);
        let is_scheduled = design.schedules(&shape);
        let sizes = [
            ("PHITS", phits),
            ("STAGES", shape.stages.min(MOST_STAGES)),
            ("CROSSES", shape.crosses_clocks.into()),
            ("RANKED", (is_scheduled && design.analysis.spec.stream.priority != Priority::Equal).into()),
            // A flit has as many bits as phits, and one of them is `last`.
            ("AGE_WIDTH", if is_scheduled { age_width.min(phits - 1) } else { 0 }),
        ];
        add(format!("link{index}"), false, &|module| {
            block(module, "link", connections(sizes.map(|(n, v)| (n, v.to_string())).into_iter()))
        });
    }
    if design.analysis.spec.router.buffers == Buffers::Shared {
        let sizes = [("VCS", 2), ("DEPTH", POOL_SLOTS - 1)].map(|(n, v)| (n, v.to_string()));
        add("shared_buffer".to_owned(), false, &|module| block(module, "pool", connections(sizes.clone().into_iter())));
        scaled.push(format!("the shared buffer to 2 VCs and {POOL_SLOTS} slots, proved apart from the router"));
    }
    let links = format!("each link to one clock, {MOST_STAGES} stages, {MOST_PHITS} phits, and 2 VCs of one flit");
    scaled.extend((!design.link_kinds().is_empty()).then_some(links));
    Proofs { files, tops, scaled }
}

fn connections(parameters: impl Iterator<Item = (&'static str, String)>) -> Connections {
    let mut connections = Connections::default();
    parameters.for_each(|(name, value)| connections.add(name, value));
    connections
}
