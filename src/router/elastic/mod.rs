//! The elastic router: no VCs, ready and valid, and a FIFO of two at each input.

mod core;
mod proofs;

use askama::Template;

use super::{Outlet, Proofs, RouterKind, Sketch, plain};
use crate::analysis::Analysis;
use crate::config::Pipeline;
use crate::design::{Design, PortBuffers, Signal, TileKind};
use crate::emit::library::{FIFO, renamed, sources};
use crate::emit::verilog::concatenation;
use crate::emit::{FileSet, Module, render};
use crate::plan::Plan;
use crate::report::{Report, counted};

const OWN: &[(&str, &str)] = sources!["templates/rtl/elastic":
    "elastic_arbiter", "elastic_choice", "elastic_core", "elastic_input", "elastic_output"];
const SHARED: &[(&str, &str)] = sources!["templates/rtl":
    "and_or_mux", "credit_counter", "index_mux", "memory", "pipe", "priority", "rank_arbiter",
    "ring_search", "stage"];

pub struct ElasticRouter;

#[derive(Template)]
#[template(path = "design/elastic_protocol.v")]
struct Protocol<'a> {
    buffers: &'a PortBuffers,
    has_credits: bool,
}

fn library(design: &Design) -> impl Iterator<Item = Module> {
    OWN.iter()
        .chain(SHARED)
        .chain(FIFO)
        .chain(plain::ADAPTERS.into_iter().flatten())
        .map(|source| renamed(design, source))
}

fn has_output_registers(design: &Design) -> bool {
    design.analysis.spec.router.pipeline == Pipeline::TwoCycle
}

impl RouterKind for ElasticRouter {
    fn link_signals(&self, design: &Design) -> Vec<Signal> {
        vec![Signal::input("valid", 1), Signal::input("flit", design.widths.flit), Signal::output("ready", 1)]
    }

    fn head_latency(&self, design: &Design, hops: f64) -> f64 {
        design.analysis.spec.router.pipeline.cycles_per_hop() as f64 * (hops + 1.0)
    }

    fn tile_modules(&self, design: &Design) -> Vec<Module> {
        library(design).chain(plain::tile_modules(design, |kind| core::of(design, kind, true))).collect()
    }

    fn lone_router(&self, design: &Design) -> Vec<Module> {
        library(design).chain(plain::lone_router(design, |kind| core::of(design, kind, false))).collect()
    }

    fn protocol(&self, _: &Design, TileKind { buffers, .. }: &TileKind) -> String {
        render(&Protocol { buffers, has_credits: buffers.have_ready.concat().contains(&false) })
    }

    fn add_checks(&self, files: &mut FileSet, design: &Design) {
        proofs::add_checks(files, design);
    }

    fn proofs(&self, design: &Design) -> Proofs {
        proofs::proofs(design)
    }

    fn settling_edges(&self, _: &Design) -> Option<usize> {
        Some(1)
    }

    fn signals_between_flits(&self) -> bool {
        false
    }

    fn waiting(&self, _: &Design, kind: &TileKind, path: &str) -> String {
        concatenation((0..kind.inputs()).map(|n| format!("{path}.u_router.u_core.g_input[{n}].u_input.front_q[o]")))
    }

    fn outlets(&self, design: &Design, kind: &TileKind) -> Vec<Outlet> {
        let registers = if has_output_registers(design) { kind.outputs() } else { 0 };
        (0..registers).map(|output| Outlet { output, vc: 0, waits: None }).collect()
    }

    fn describe(&self, report: &mut Report, _: &Plan, Analysis { spec, links, .. }: &Analysis) {
        let (router, depth) = (&spec.router, counted(spec.router.buffer_depth.unwrap_or(links.local.depth), "flit"));
        report.line("routers", format!("elastic, {}, FIFOs of {depth}, {} crossbar", router.pipeline, router.crossbar));
    }

    fn sketch(&self, design: &Design, kind: &TileKind) -> Sketch {
        let depths = || kind.buffers.inputs.iter().copied();
        let (least, most) = (depths().min().unwrap_or(0), depths().max().unwrap_or(0));
        let from = if least < most { format!("{least} to ") } else { String::new() };
        let turns = if kind.turn_weights().is_some() { "weighted round-robin" } else { "round-robin" };
        Sketch {
            buffers: format!("FIFOs of {from}{}", counted(most, "flit")),
            control: ("An arbiter for each output", turns.to_owned()),
            output_state: None,
            has_output_registers: has_output_registers(design),
        }
    }
}
