//! The router with virtual channels.

mod core;
mod proofs;
mod tile;

pub use self::core::network_parameters;

use askama::Template;

use super::{Outlet, Proofs, RouterKind, Sketch, alone};
use crate::addition::tree;
use crate::analysis::Analysis;
use crate::config::RouterSpec;
use crate::config::{FlowControl, Priority};
use crate::design::{Design, PortBuffers, Signal, TileKind};
use crate::emit::library::{renamed, sources};
use crate::emit::{FileSet, Module, render, route_logic};
use crate::plan::Plan;
use crate::report::{Report, counted};

const ROUTER: &[(&str, &str)] = sources!["templates/rtl":
    "admission",
    "ages",
    "allocator",
    "and_or_mux",
    "arbiter",
    "boundary",
    "congestion",
    "credit_counter",
    "crossbar",
    "flit_buffer",
    "flow_control",
    "held_vcs",
    "input_buffers",
    "input_first_allocator",
    "input_vcs",
    "matching_allocator",
    "matrix_arbiter",
    "memory",
    "or_slices",
    "output_first_matcher",
    "output_offer",
    "output_vcs",
    "packet_credits",
    "pipe",
    "port_choice",
    "precedence",
    "priority",
    "request_filter",
    "round_robin_arbiter",
    "route_queue",
    "route_store",
    "router_core",
    "shared_credits",
    "sliced_mux",
    "slot_lists",
    "slot_pointers",
    "sram",
    "switch",
    "transpose",
    "tree_mux",
    "vc_choice",
    "wavefront_matcher",
];
const ADAPTERS: &[(&str, &str)] =
    sources!["templates/rtl":"ejector", "injector", "network_merge", "packet_limiter", "random"];
/// The injector's register and the ejector's buffer.
const ADAPTER_CYCLES: f64 = 2.0;

pub struct VcRouter;

#[derive(Template)]
#[template(path = "design/vc_protocol.v")]
struct Protocol<'a> {
    design: &'a Design,
    buffers: &'a PortBuffers,
}

impl RouterKind for VcRouter {
    fn link_signals(&self, design: &Design) -> Vec<Signal> {
        let vcs = design.vcs();
        vec![Signal::input("valid", vcs), Signal::input("flit", design.widths.flit), Signal::output("credit", vcs)]
    }

    fn head_latency(&self, design: &Design, hops: f64) -> f64 {
        design.analysis.spec.router.pipeline.cycles_per_hop() as f64 * (hops + 1.0) + ADAPTER_CYCLES
    }

    fn tile_modules(&self, design: &Design) -> Vec<Module> {
        let mut modules: Vec<_> = ROUTER.iter().chain(ADAPTERS).map(|source| renamed(design, source)).collect();
        for kind in &design.kinds {
            modules.extend([route_logic::hop(design, kind), core::module(design, kind), tile::module(design, kind)]);
            modules.extend((kind.senders > 0).then(|| route_logic::injection(design, kind)));
        }
        modules
    }

    fn lone_router(&self, design: &Design) -> Vec<Module> {
        let kind = design.single_router();
        let own = [route_logic::hop(design, &kind), core::module(design, &kind), alone::module(design, &kind)];
        ROUTER.iter().map(|source| renamed(design, source)).chain(own).chain(tree::modules(design, [&kind])).collect()
    }

    fn protocol(&self, design: &Design, kind: &TileKind) -> String {
        render(&Protocol { design, buffers: &kind.buffers })
    }

    fn add_checks(&self, files: &mut FileSet, design: &Design) {
        proofs::add_checks(files, design);
    }

    fn proofs(&self, design: &Design) -> Proofs {
        proofs::proofs(design)
    }

    fn settling_edges(&self, design: &Design) -> Option<usize> {
        let spec = &design.analysis.spec;
        let is_restless = spec.link.flow_control == FlowControl::OnOff
            || spec.stream.priority == Priority::Weighted
            || crate::addition::of(design).any(|addition| addition.moves_flits());
        (!is_restless).then_some(1 + usize::from(design.analysis.proof.adaptive))
    }

    fn signals_between_flits(&self) -> bool {
        false
    }

    fn waiting(&self, design: &Design, kind: &TileKind, path: &str) -> String {
        let (inputs, slice) = (format!("{path}.u_router.u_core.u_inputs"), kind.inputs() * design.vcs());
        let vc = format!("{inputs}.g_output[o].u_offer.g_vc[v]");
        format!(
            "{inputs}.valid_o & {inputs}.routed[o*{slice}+:{slice}] \
             & ({inputs}.holding_q & {vc}.held | {inputs}.seeking & {vc}.allowed)"
        )
    }

    fn outlets(&self, design: &Design, kind: &TileKind) -> Vec<Outlet> {
        tile::sink_buffers(design, kind)
    }

    fn describe(&self, report: &mut Report, _: &Plan, Analysis { spec, program, .. }: &Analysis) {
        let RouterSpec { pipeline, allocator, arbiter, crossbar, input_speedup, buffer_depth, .. } = &spec.router;
        let speedup = if *input_speedup > 1 { format!(" with {input_speedup} inputs a port") } else { String::new() };
        let (vcs, depth) =
            (counted(program.vcs, "VC"), buffer_depth.map_or("a round trip".to_owned(), |it| counted(it, "flit")));
        let parts = format!("{allocator} allocator, {arbiter} arbiters, {crossbar} crossbar{speedup}");
        report.line("routers", format!("{pipeline}, {vcs} of {depth}, {parts}"));
    }

    fn sketch(&self, design: &Design, _: &TileKind) -> Sketch {
        let spec = &design.analysis.spec.router;
        Sketch {
            buffers: format!("{} of {}", counted(design.vcs(), "VC"), counted(design.deepest_buffer(), "flit")),
            control: ("VC and switch allocators", format!("{}, {}", spec.allocator, spec.arbiter)),
            output_state: Some(("Output VCs", "and credits".to_owned())),
            has_output_registers: false,
        }
    }
}
