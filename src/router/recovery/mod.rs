//! The router for fully adaptive routing with one VC, which recovers from deadlock and does not avoid it.

use serde_json::json;

use super::Sketch;
use super::lockstep::{InLockstep, Small, Sources, switch_parameters};
use super::plain::Core;
use super::proofs::{connections, sizes};
use crate::analysis::{Analysis, Scheme};
use crate::config::Recovery;
use crate::design::{Design, TileKind};
use crate::emit::library::sources;
use crate::emit::verilog::quoted;
use crate::plan::Plan;
use crate::report::{Report, counted};

pub struct RecoveryRouter;

/// The sizes of `recovery_core.v`.
struct Round {
    scheme: Recovery,
    longest: usize,
    packets: usize,
    watch: usize,
    check: usize,
}

impl Round {
    fn of(Analysis { spec, topology, links, .. }: &Analysis) -> Self {
        let (scheme, watch) = spec.routing.recovery.expect("the key chose this router");
        let longest = spec.stream.max_packet_flits.unwrap_or(1);
        let check = if scheme == Recovery::Drain { longest + 1 } else { topology.links.len().max(1) };
        Self { scheme, longest, packets: links.local.depth / longest, watch, check }
    }

    fn cycles(&self) -> usize {
        self.longest + 2 + self.watch + self.check + 1
    }
}

fn own_width(analysis: &Analysis) -> usize {
    analysis.program.header.last().map_or(0, |field| field.value.width() as usize)
}

fn spares(analysis: &Analysis) -> Vec<usize> {
    (0..analysis.topology.routers.len()).filter(|&router| analysis.scheme.has_spare(router)).collect()
}

impl InLockstep for RecoveryRouter {
    const MODULES: Sources = sources!["templates/rtl/recovery":
        "recovery_buffer", "recovery_claims", "recovery_core", "recovery_output", "recovery_probes", "recovery_round"];
    const PROTOCOL: &'static str = include_str!("../../../templates/design/recovery_protocol.v");
    const CYCLES: [usize; 2] = [2, 3];
    const WAITS: Option<&'static str> = Some("routes");
    const SIGNALS_BETWEEN_FLITS: bool = true;

    /// A packet that has been drained can be anywhere, and so take any turn.
    fn adapt(Analysis { topology, scheme, .. }: &Analysis, kind: &mut TileKind) {
        let Scheme::Tour(next) = scheme else { return };
        let (inputs, outputs, senders) = (kind.inputs(), kind.outputs(), kind.senders);
        kind.turns.iter_mut().enumerate().for_each(|(turn, is_built)| *is_built |= turn % inputs >= senders);
        let turn = |link: usize| topology.links[link].to.port * outputs + topology.links[next[link]].from.port;
        let tour =
            kind.given("tour", inputs * outputs, |router| topology.routers[router].links_in().map(turn).collect());
        kind.route_pins.push(tour);
    }

    fn core(design: &Design, kind: &TileKind) -> Core {
        let (analysis, round) = (&design.analysis, Round::of(&design.analysis));
        let own = sizes([
            ("OWN_WIDTH", own_width(analysis)),
            ("LONGEST", round.longest),
            ("PACKETS", round.packets),
            ("SPARES", analysis.scheme.has_spare(kind.routers[0]).into()),
            ("WATCH", round.watch),
            ("CHECK", round.check),
        ]);
        let no_tour = format!("{}'d0", kind.inputs() * kind.outputs());
        Core {
            title: "A router with recovery",
            about: format!("A router that recovers by {},", round.scheme),
            module: "recovery_core",
            parameters: connections(
                [switch_parameters(design, kind), own, vec![("SCHEME", quoted(round.scheme))]].concat(),
            ),
            pins: vec![("tour_i", if round.scheme == Recovery::Drain { "tour_i".to_owned() } else { no_tour })],
            is_routed: true,
            keeps_destination: false,
        }
    }

    fn small(design: &Design) -> Small {
        let recovery = format!("[routing]\nrecovery = '{}'\nrecovery_cycles = 1", Round::of(&design.analysis).scheme);
        Small {
            keys: format!(
                "kind = 'ring'\nsize = 3\none_way = true\n{recovery}\n[stream]\nmax_packet_flits = 1\n[router]"
            ),
            note: "a one-way ring of 3, with buffers for one packet of one flit".to_owned(),
            bound: |small| 3 * Round::of(&small.analysis).cycles(),
            is_for_any_beat: true,
        }
    }

    fn sketch(design: &Design, _: &TileKind) -> Sketch {
        let round = Round::of(&design.analysis);
        Sketch {
            buffers: format!("{} of {}", counted(round.packets, "packet"), counted(round.longest, "flit")),
            control: ("An arbiter for each output", format!("round-robin, and {}", round.scheme)),
            output_state: Some(("Credits", "in packets".to_owned())),
            has_output_registers: false,
        }
    }

    fn describe(report: &mut Report, _: &Plan, analysis: &Analysis) {
        let (round, spares) = (Round::of(analysis), spares(analysis));
        let (buffers, cycles) = (counted(round.packets, "packet"), round.cycles());
        report.line("routers", format!("one VC of {buffers}; {} in rounds of {cycles} cycles", round.scheme));
        report.extend(json!({
            "recovers": analysis.proof.holds(),
            "recovery": { "scheme": round.scheme.to_string(), "round_cycles": cycles, "spare_routers": spares },
        }));
    }

    fn proved(analysis: &Analysis) -> String {
        let why = match Round::of(analysis).scheme {
            Recovery::Spin => "each spin takes a whole ring of packets a hop nearer".to_owned(),
            Recovery::StaticBubble => {
                format!("every cycle of waits passes a spare buffer ({})", counted(spares(analysis).len(), "router"))
            }
            Recovery::Drain => format!("one tour takes all {}", counted(analysis.topology.links.len(), "link")),
        };
        format!("recovers from deadlock, since {why}; {}", super::reach(analysis))
    }

    fn warnings(design: &Design) -> Vec<String> {
        let (analysis, round) = (&design.analysis, Round::of(&design.analysis));
        let is_spare = analysis.proof.cycle.is_empty();
        let cut = analysis.spec.router.buffer_depth.filter(|depth| depth % round.longest != 0);
        let warnings = [
            is_spare.then(|| "`routing.recovery` is not needed here: these routes have no cycle of waits".to_owned()),
            cut.map(|depth| {
                let built = round.packets * round.longest;
                format!(
                    "a buffer has {built} flits, not the {depth} of `router.buffer_depth`, since it holds whole packets"
                )
            }),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// Each round gains a hop. A drained packet may first use up its count, and then go along the whole tour.
    fn longest_pause(design: &Design) -> usize {
        let (analysis, round) = (&design.analysis, Round::of(&design.analysis));
        let astray = if round.scheme == Recovery::Drain { 1 << own_width(analysis) } else { 2 };
        round.cycles() * round.packets * (astray + analysis.topology.links.len())
    }
}
