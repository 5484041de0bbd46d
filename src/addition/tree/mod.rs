//! The tree of multicast and reduction.

mod ports;
mod rtl;

pub use ports::{TreePort, TreeRole};
pub use rtl::{add_checker, instance, modules, pins, places, router_wire};

use super::{Addition, Placed};
use crate::analysis::Analysis;
use crate::config::{Code, FlowControl, NetworkSpec, Problem};
use crate::design::{Design, Signal, TileKind};
use crate::emit::Module;
use crate::emit::verilog::{Connections, slice};
use crate::report::Report;

const ASSUMPTIONS: [&str; 2] = [
    "the collective lanes count as one more virtual network",
    "every member of a group contributes to each of its reductions, and all take their groups in one common order",
];

pub struct Tree;

impl Addition for Tree {
    fn plan(&self, network: &mut NetworkSpec, problems: &mut Vec<Problem>) {
        let Some(collectives) = &network.collectives else { return };
        let conflicts = [
            (
                network.link.flow_control == FlowControl::OnOff,
                "the collective tree wins its turn on a busy link by holding back credits, and on/off has none",
                "set link.flow_control = \"credit\"",
            ),
            (
                collectives.reduction && !network.stream.data_width.is_multiple_of(32),
                "reduction needs flits of whole 32-bit words",
                if network.has_siblings {
                    "make each plane.data_width a multiple of 32"
                } else {
                    "set link.data_width to a multiple of 32"
                },
            ),
        ];
        for (_, message, fix) in conflicts.into_iter().filter(|conflict| conflict.0) {
            problems.push(Problem::new(collectives.key(), Code::Conflict, message, fix));
        }
        network
            .assumptions
            .extend(ASSUMPTIONS.into_iter().take(1 + usize::from(collectives.reduction)).map(String::from));
    }

    fn modules(&self, design: &Design) -> Vec<Module> {
        modules(design, &design.kinds)
    }

    fn endpoint_ports(&self, design: &Design, endpoints: usize) -> Vec<Signal> {
        design.group_signals(endpoints)
    }

    fn tile_ports(&self, design: &Design, kind: &TileKind) -> Vec<Vec<Signal>> {
        design.tile_group_signals(kind)
    }

    fn connect_tile(&self, connections: &mut Connections, &Placed { design, kind, router, place }: &Placed) {
        let ports = &design.analysis.topology.routers[router];
        let endpoints =
            ports.senders().map(|id| ("s_axis_coll_", id)).chain(ports.receivers().map(|id| ("m_axis_coll_", id)));
        for ((prefix, id), group) in endpoints.zip(design.tile_group_signals(kind)) {
            for signal in group {
                let prefix = if signal.role().starts_with("bad_") { "" } else { prefix };
                connections.add(&signal.name, slice(&format!("{prefix}{}", signal.role()), place(id), signal.width));
            }
        }
    }

    fn tile_text(&self, design: &Design, kind: &TileKind, _: &[String]) -> (String, String) {
        (instance(design, kind, true, |signal| signal.name.clone()), String::new())
    }

    fn router_wire(&self, side: &str, link: usize, signal: &Signal) -> Option<String> {
        Some(router_wire(side, link, signal))
    }

    fn moves_flits(&self) -> bool {
        true
    }

    fn describe(&self, report: &mut Report, analysis: &Analysis) {
        crate::report::collective::describe(report, analysis);
    }
}
