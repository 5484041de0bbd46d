//! The deflection router: no buffers, on a one-way torus or ring.

use serde_json::json;

use super::Sketch;
use super::lockstep::{InLockstep, Small, Sources};
use super::plain::Core;
use super::proofs::{connections, sizes};
use crate::analysis::Analysis;
use crate::bits::index_width;
use crate::design::{Design, TileKind};
use crate::emit::library::sources;
use crate::emit::verilog::concatenation;
use crate::plan::Plan;
use crate::report::{Report, counted};
use crate::topology::axis_name;

/// A sender's patience is at least this many times the routers. In uniform overload, few then lose it.
const PATIENCE_PER_ROUTER: usize = 2;
/// The proof's fabric has at most these routers in a row, and in a column.
const SMALL: [usize; 2] = [2, 3];

pub struct DeflectionRouter;

/// The routers of a row and of a column. A ring is one column.
fn sides(analysis: &Analysis) -> [usize; 2] {
    let sizes: Vec<_> = analysis.spec.topology.size.iter().copied().filter(|&size| size > 1).collect();
    if let [row, column] = sizes[..] { [row, column] } else { [1, sizes[0]] }
}

/// The most links that a flit crosses while receivers accept. It is deflected at most once at each router of its column,
/// because it then comes back as the flit that turns.
fn most_hops(analysis: &Analysis) -> usize {
    let [row, column] = sides(analysis);
    let lap = if row > 1 { row } else { 0 };
    (row - 1) + (column - 1) * (1 + lap)
}

fn patience_bits(analysis: &Analysis) -> usize {
    index_width(PATIENCE_PER_ROUTER * analysis.topology.routers.len()) as usize
}

impl InLockstep for DeflectionRouter {
    const MODULES: Sources = sources!["templates/rtl/deflection": "deflection_core", "deflection_hold"];
    const PROTOCOL: &'static str = include_str!("../../../templates/design/deflection_protocol.v");
    const CYCLES: [usize; 2] = [1, 2];
    const READY_FOLLOWS_LINKS: bool = true;
    const SIGNALS_BETWEEN_FLITS: bool = true;

    fn core(design: &Design, kind: &TileKind) -> Core {
        let ([row, column], axes) = (sides(&design.analysis), design.analysis.topology.grid().axes());
        let place = concatenation(axes.into_iter().map(|axis| format!("{}_i", axis_name(axis))));
        let parameters = sizes([
            ("PORTS", kind.inputs()),
            ("X_WIDTH", if row > 1 { index_width(row) as usize } else { 0 }),
            ("Y_WIDTH", index_width(column) as usize),
            ("BEAT_WIDTH", design.widths.beat),
            ("PATIENCE_BITS", patience_bits(&design.analysis)),
        ]);
        Core {
            title: "A deflection router",
            about: "A deflection router".to_owned(),
            module: "deflection_core",
            parameters: connections(parameters),
            pins: vec![("place_i", place)],
            is_routed: false,
            keeps_destination: true,
        }
    }

    fn small(design: &Design) -> Small {
        let [row, column] = [0, 1].map(|axis| sides(&design.analysis)[axis].min(SMALL[axis]));
        Small {
            keys: format!("kind = 'torus'\nsize = [{row}, {column}]\none_way = true\n[router]\nkind = 'deflection'"),
            note: format!("{row}x{column} routers"),
            bound: |small| most_hops(&small.analysis) + 1,
            is_for_any_beat: false,
        }
    }

    fn sketch(_: &Design, _: &TileKind) -> Sketch {
        Sketch {
            buffers: "No buffers".to_owned(),
            control: ("Fixed priority", "the flit that turns goes first".to_owned()),
            output_state: None,
            has_output_registers: true,
        }
    }

    fn describe(report: &mut Report, _: &Plan, analysis: &Analysis) {
        let (patience, cycles) = (1usize << patience_bits(analysis), most_hops(analysis) + 1);
        report.line("routers", format!("deflection; a sender that waits {patience} cycles holds back the others"));
        report.json["deflection"] = json!({ "flight_cycles": cycles, "patience_cycles": patience });
    }

    fn proved(analysis: &Analysis) -> String {
        let cycles = counted(most_hops(analysis) + 1, "cycle");
        format!("deadlock-free, since no flit waits; while receivers accept, a flit is in flight for {cycles} at most")
    }

    fn longest_pause(design: &Design) -> usize {
        (1 << patience_bits(&design.analysis)) + most_hops(&design.analysis)
    }
}
