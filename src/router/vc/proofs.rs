//! The assertions that ship with a design, and the top modules on which `prove` checks them.

use askama::Template;

use super::core::control_parameters;
use super::tile;
use crate::config::Buffers;
use crate::design::{Design, PortBuffers, TileKind};
use crate::emit::library::{self, sources};
use crate::emit::route_logic::route_width;
use crate::emit::verilog::{Connections, numbers, quoted};
use crate::emit::{FileSet, Module};
use crate::router::proofs::{COMMON_CHECKS, Parameters, ProofTop, Proofs, connections, scaled_depth, sizes};

const MOST_DEPTH: usize = 8;
/// Two packets still fit a buffer that is scaled down.
const MOST_PACKET: usize = 3;
const POOL_SLOTS: usize = 4;
const AGE_WIDTH: usize = 2;

const CHECKS: &[(&str, &str)] = sources!["testbenches/formal":
    "ejector_checks",
    "injector_checks",
    "input_vc_checks",
    "link_model",
    "router_checks",
    "switch_wait_checks",
    "tick_bound",
    "vc_wait_checks",
];
const ENVIRONMENTS: &[(&str, &str)] = sources!["testbenches/formal":
    "adapters_proof",
    "allocator_proof",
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

pub fn add_checks(files: &mut FileSet, design: &Design) {
    for source in [COMMON_CHECKS, CHECKS].concat() {
        files.add_module(design, "tb/checks", library::renamed(design, &source));
    }
}

pub fn proofs(design: &Design) -> Proofs {
    let (name, real_depth) = (design.name(), design.deepest_buffer());
    let scale = |real| scaled_depth(real, MOST_DEPTH);
    let depth = scale(real_depth);
    let real_packet = design.analysis.spec.stream.max_packet_flits.unwrap_or(1);
    let packet = if depth < real_depth { real_packet.min(MOST_PACKET) } else { real_packet };
    let age_width = design.widths.age.min(AGE_WIDTH);
    let mut scaled =
        vec![format!("the {} bits of payload, source and header to 1", design.widths.beat + design.widths.header)];
    scaled.extend((depth < real_depth).then(|| format!("the buffer depth from {real_depth} to {depth}")));
    scaled.extend((packet < real_packet).then(|| format!("the longest packet from {real_packet} flits to {packet}")));
    scaled.extend((age_width > 0).then(|| format!("ages from {} bits to {age_width}", design.widths.age)));

    let mut proofs = Proofs { scaled, ..Proofs::new(name, &[COMMON_CHECKS, CHECKS], &[ENVIRONMENTS]) };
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
        let only = |names: &str| -> Parameters {
            all.iter().filter(|parameter| names.split(' ').any(|name| name == parameter.0)).cloned().collect()
        };
        let mut neighbours = connections(only(
            "INPUTS OUTPUTS VCS NETWORKS DEPTH IN_DEPTHS OUT_DEPTHS FLOW INJECTION_PORTS EJECTION_PORTS TURNS CHOICES \
             CONSTANT CONSTANT_VALUES ROUTE_VCS ADAPTIVE",
        ));
        neighbours.add("STOP_DELAYS", numbers(buffers.stopping.iter().map(|flits| flits.saturating_sub(1)), 16));
        let template = RouterProof {
            design: name,
            name: &proofs.top_name(),
            kind,
            vcs: design.vcs(),
            width: 1 + age_width,
            route_width: route_width(design, kind),
            neighbours,
            core: connections(all.clone()),
        };
        let module = Module::rendered(template.name, &template);
        proofs.tops.push(ProofTop { module, subject: format!("router_{}", kind.name), is_router: true });
        let allocator = only("INPUTS OUTPUTS VCS SPEEDUP TURNS ALLOCATOR ARBITER");
        proofs.add_block(format!("allocator_{}", kind.name), "allocator", allocator);
    }
    let program = &design.analysis.program;
    let mut adapters = sizes([
        ("VCS", program.vcs),
        ("EJECTION_VCS", program.ejection_vcs),
        ("DEPTH", scale(design.analysis.links.local.depth)),
    ]);
    adapters.push(("STORAGE", quoted(tile::ejector_storage(design))));
    proofs.add_block("adapters".to_owned(), "adapters", adapters);
    proofs.add_links(design, age_width);
    if design.analysis.spec.router.buffers == Buffers::Shared {
        proofs.add_block("shared_buffer".to_owned(), "pool", sizes([("VCS", 2), ("DEPTH", POOL_SLOTS - 1)]));
        proofs.scaled.push(format!("the shared buffer to 2 VCs and {POOL_SLOTS} slots, proved apart from the router"));
    }
    proofs
}
