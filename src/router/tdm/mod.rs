//! The TDM router: a table says which input each output takes in each slot of a period.

mod pins;
mod report;

use super::Sketch;
use super::lockstep::{InLockstep, Small, Sources, switch_parameters};
use super::plain::Core;
use super::proofs::{connections, sizes};
use crate::analysis::slots::{CYCLES_IN_QUEUES, Slots};
use crate::analysis::{Analysis, Scheme};
use crate::design::{Design, TileKind};
use crate::emit::library::sources;
use crate::plan::Plan;
use crate::report::{Report, counted};
use pins::Sizes;

pub struct TdmRouter;

fn slots(analysis: &Analysis) -> &Slots {
    let Scheme::Slots(slots) = &analysis.scheme else { unreachable!("a design whose routes hold has its slots") };
    slots
}

fn queue_depth(analysis: &Analysis) -> usize {
    analysis.spec.router.buffer_depth.unwrap_or_else(|| slots(analysis).usual_queue_depth())
}

impl InLockstep for TdmRouter {
    const MODULES: Sources = sources!["templates/rtl/tdm": "tdm_core", "tdm_sender", "tdm_table"];
    const PROTOCOL: &'static str = include_str!("../../../templates/design/tdm_protocol.v");
    const CYCLES: [usize; 2] = [1, CYCLES_IN_QUEUES];
    const SIGNALS_BETWEEN_FLITS: bool = false;

    fn adapt(analysis: &Analysis, kind: &mut TileKind) {
        kind.route_pins = pins::of(analysis, kind);
    }

    fn core(design: &Design, kind: &TileKind) -> Core {
        let (analysis, topology) = (&design.analysis, &design.analysis.topology);
        let (own, depths) = (Sizes::of(analysis, kind), slots(analysis).sink_depths(topology.endpoint_ids));
        let receivers = kind.routers.iter().flat_map(|&router| topology.routers[router].receivers());
        let parameters = sizes([
            ("PERIOD", slots(analysis).period),
            ("SLOT_WIDTH", own.slot),
            ("INDEX_WIDTH", own.index),
            ("QUEUES", own.queues),
            ("QUEUE_WIDTH", own.queue),
            ("DEPTH_BITS", queue_depth(analysis).ilog2() as usize),
            ("SINK_DEPTH", receivers.map(|id| depths[id]).max().unwrap_or(2)),
        ]);
        let of_senders = |pin: &str| if kind.senders > 0 { format!("{{1'b0, {pin}}}") } else { "1'b0".to_owned() };
        Core {
            title: "A TDM router",
            about: "A TDM router".to_owned(),
            module: "tdm_core",
            parameters: connections([switch_parameters(design, kind), parameters].concat()),
            pins: vec![
                ("switch_i", "switch_i".to_owned()),
                ("slots_i", of_senders("slots_i")),
                ("queues_i", of_senders("queues_i")),
            ],
            is_routed: false,
            keeps_destination: false,
        }
    }

    fn small(_: &Design) -> Small {
        Small {
            keys: "size = 2\n[router]\nkind = 'tdm'\nbuffer_depth = 1".to_owned(),
            note: "2 routers with queues of one beat".to_owned(),
            // It counts from the cycle after the one in which the beat was taken.
            bound: |small| {
                let Slots { period, channels, .. } = slots(&small.analysis);
                channels.iter().map(|channel| channel.worst_latency(*period) - 1).max().unwrap_or(0)
            },
            is_for_any_beat: false,
        }
    }

    fn sketch(design: &Design, _: &TileKind) -> Sketch {
        Sketch {
            buffers: "No buffers".to_owned(),
            control: ("A table for each output", counted(slots(&design.analysis).period, "slot")),
            output_state: None,
            has_output_registers: true,
        }
    }

    fn describe(report: &mut Report, plan: &Plan, analysis: &Analysis) {
        if let Scheme::Slots(slots) = &analysis.scheme {
            report::describe(report, plan, analysis, slots);
        }
    }

    fn proved(analysis: &Analysis) -> String {
        let (claims, reach) = (slots(analysis).channels.iter().map(|it| it.starts.len()).sum(), super::reach(analysis));
        format!(
            "deadlock-free, since no flit waits; no two of the {} of a period collide, {reach}",
            counted(claims, "flit")
        )
    }

    fn warnings(design: &Design) -> Vec<String> {
        let (depth, usual) = (queue_depth(&design.analysis), slots(&design.analysis).usual_queue_depth());
        let bursts = design.analysis.spec.needs.iter().map(|need| need.burst_flits);
        let is_short = bursts.max().is_some_and(|burst| 2 * burst > depth);
        Vec::from_iter(is_short.then(|| {
            let fix = if usual > depth { format!("`router.buffer_depth = {usual}` would") } else { "shorter bursts would fit".to_owned() };
            format!("a queue of {depth} does not hold two bursts, so the flows of one sender can hold up one another beyond their guarantees; {fix}")
        }))
    }

    fn mean_wait(design: &Design) -> f64 {
        slots(&design.analysis).mean_wait()
    }

    fn longest_pause(design: &Design) -> usize {
        3 * slots(&design.analysis).period
    }
}
