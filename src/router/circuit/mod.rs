//! The circuit router: a probe reserves the path, and the message crosses it without buffers.

use serde_json::json;

use super::Sketch;
use super::lockstep::{InLockstep, Small, Sources, switch_parameters};
use super::plain::Core;
use super::proofs::{connections, sizes};
use crate::analysis::{Analysis, Scheme};
use crate::design::{Design, TileKind};
use crate::emit::library::sources;
use crate::plan::Plan;
use crate::report::{Report, counted};

pub struct CircuitRouter;

fn longest_circuit(analysis: &Analysis) -> usize {
    if let Scheme::Circuits(links) = analysis.scheme { links } else { 0 }
}

/// A queue is crowded with two beats, and go then takes a cycle for each router back, and the last beat one for each link.
fn sink_depth(analysis: &Analysis) -> usize {
    2 * longest_circuit(analysis) + 3
}

impl InLockstep for CircuitRouter {
    const MODULES: Sources = sources!["templates/rtl/circuit": "circuit_core", "circuit_input"];
    const PROTOCOL: &'static str = include_str!("../../../templates/design/circuit_protocol.v");
    /// The probe takes two cycles a router, go one, and the beat one.
    const CYCLES: [usize; 2] = [4, 4];
    const WAITS: Option<&'static str> = Some("wants");
    const SIGNALS_BETWEEN_FLITS: bool = true;

    fn core(design: &Design, kind: &TileKind) -> Core {
        let parameters = [switch_parameters(design, kind), sizes([("SINK_DEPTH", sink_depth(&design.analysis))])];
        Core {
            title: "A circuit router",
            about: "A circuit router".to_owned(),
            module: "circuit_core",
            parameters: connections(parameters.concat()),
            pins: Vec::new(),
            is_routed: true,
            keeps_destination: false,
        }
    }

    fn small(_: &Design) -> Small {
        Small {
            keys: "size = 2\n[router]\nkind = 'circuit'".to_owned(),
            note: "2 routers".to_owned(),
            bound: |small| longest_circuit(&small.analysis) + 1,
            is_for_any_beat: false,
        }
    }

    fn sketch(_: &Design, _: &TileKind) -> Sketch {
        Sketch {
            buffers: "A register".to_owned(),
            control: ("An arbiter for each output", "held from probe to last beat".to_owned()),
            output_state: None,
            has_output_registers: false,
        }
    }

    fn describe(report: &mut Report, _: &Plan, analysis: &Analysis) {
        let (links, depth) = (longest_circuit(analysis), sink_depth(analysis));
        report.line(
            "routers",
            format!("circuits of up to {}, and {depth} beats before each receiver", counted(links, "link")),
        );
        report.json["circuit"] = json!({ "longest_links": links, "receiver_beats": depth });
    }

    fn proved(analysis: &Analysis) -> String {
        let links = counted(analysis.proof.order.len(), "link");
        format!("deadlock-free, since probes take the links in one order; {} ({links})", super::reach(analysis))
    }

    fn longest_pause(design: &Design) -> usize {
        4 * longest_circuit(&design.analysis)
    }
}
