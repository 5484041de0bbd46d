//! Dimension order at the gates and corners of a bypass. A gate has the position of the last router of its line, so the
//! usual rules, datelines included, hold there for every packet that goes straight on.

use super::dimension_order::heads;
use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::Axis;
use crate::topology::bypass::{ENTER, TURN};
use crate::topology::{Bypass, direction_name};

/// Adds the rules for packets that do not go straight on. Gives the condition under which the usual rules hold.
pub fn allow(draft: &mut Draft, axes: &[Axis]) -> Expr {
    let topology = draft.topology;
    let Some(bypass) = Bypass::of(&topology.spec) else { return Expr::truth(true) };
    let any_class = VcSet::Classes(0..super::dimension_order::classes(draft, axes));
    let is_on_die = |axis: &Axis| {
        let span = bypass.spans[axis.index];
        axis.here.digit(span, axis.size / span).equals(&axis.target.digit(span, axis.size / span))
    };
    let mut axis_of_gate = vec![None; topology.routers.len()];
    bypass.gates().for_each(|(id, gate)| axis_of_gate[id] = Some(gate.axis));
    let ends_line = Expr::any(axes.iter().map(|axis| {
        let name = format!("is_gate_of_axis{}", axis.index);
        draft.property(&name, 2, |router| usize::from(axis_of_gate[router] == Some(axis.index))).and(&is_on_die(axis))
    }));
    let (ends_line, is_for_die) =
        (ends_line.named("ends_line"), Expr::all(axes.iter().map(is_on_die)).named("is_for_die"));
    draft.allow(&ends_line.and(&is_for_die), &draft.port(ENTER), any_class.clone());
    let ([rows, columns], true) = (axes, bypass.has_corners()) else { return ends_line.not() };
    draft.allow(&ends_line.and(&is_for_die.not()), &draft.port(TURN), any_class.clone());

    let (is_corner, span) =
        (draft.property("is_corner", 2, |router| bypass.is_corner(router).into()), bypass.spans[rows.index]);
    let first_backward = format!("{}0", direction_name(columns.index, false));
    let backward = draft.property("first_backward", 2 * span, |router| {
        topology.routers[router].output_named(&first_backward).unwrap_or(0)
    });
    let column = rows.target.digit(1, span).resize(backward.width());
    let port = heads(columns, true, axes).select(&column, &column.plus(&backward));
    draft.allow(&is_corner, &draft.port_at(0, &port), any_class);
    ends_line.or(&is_corner).not()
}
