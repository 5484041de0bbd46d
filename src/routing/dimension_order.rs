//! Dimension-order routing on any grid: finish each axis before the next.

use std::ops::Range;

use super::dateline::RingHop;
use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::{Axis, GridAddress};
use crate::topology::{direction_name, express_name};

pub fn lowest_first(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    let is_usual = super::bypass::allow(draft, &address.axes);
    allow(draft, &address.axes, &is_usual, 0);
    draft.eject(&address.arrived().and(&is_usual), &address.slot);
}

pub fn highest_first(draft: &mut Draft) {
    let mut address = GridAddress::new(draft);
    address.axes.reverse();
    allow(draft, &address.axes, &Expr::truth(true), 0);
    address.eject_on_arrival(draft);
}

/// Routes along the axes in the given order while `when` holds.
/// Each numbered `group` has VC classes of its own.
pub fn allow(draft: &mut Draft, axes: &[Axis], when: &Expr, group: usize) {
    let count = classes(draft, axes);
    let classes: Range<usize> = group * count..(group + 1) * count;
    let mut its_turn = when.clone();
    for axis in axes {
        if draft.topology.spec.kind.is_all_to_all() {
            let port = direct_port(draft, axis);
            draft.allow(&its_turn.and(&axis.reached().not()), &port, VcSet::Classes(classes.clone()));
        } else {
            for forward in [true, false].into_iter().filter(|&forward| forward || !axis.one_way) {
                step(draft, axis, forward, &its_turn.and(&heads(axis, forward, axes)), classes.clone());
            }
        }
        its_turn = its_turn.and(&axis.reached());
    }
}

pub(super) fn classes(draft: &Draft, axes: &[Axis]) -> usize {
    if axes.iter().any(|axis| reach(draft, axis) > 1) { 2 } else { 1 }
}

/// Takes express links while they do not overshoot.
fn step(draft: &mut Draft, axis: &Axis, forward: bool, when: &Expr, classes: Range<usize>) {
    let express = draft.topology.grid().express(axis.index);
    let is_far = express.map_or(Expr::truth(false), |skip| axis.distance(forward).below(skip).not());
    let local = (direction_name(axis.index, forward), 1, is_far.not());
    for (port, span, fits) in
        [local].into_iter().chain(express.map(|skip| (express_name(axis.index, forward), skip, is_far)))
    {
        let go = when.and(&fits).named(format!("go_{port}"));
        RingHop { axis, forward, port: &port, span, reach: reach(draft, axis) }.allow(draft, &go, classes.clone());
    }
}

/// The port straight to the target, where an axis has one for every coordinate but the router's own.
fn direct_port(draft: &Draft, axis: &Axis) -> Expr {
    let spec = &draft.topology.spec;
    let first = spec.concentration + spec.size[..axis.index].iter().map(|size| size - 1).sum::<usize>();
    draft.port_at(first, &axis.target.minus(&axis.lies(true)))
}

/// On a ring of 4 only every other router sends two hops each way, which closes no cycle.
fn reach(draft: &Draft, axis: &Axis) -> usize {
    match draft.has_datelines && axis.wraps {
        true if axis.one_way => axis.size - 1,
        true if axis.size > 4 => axis.size / 2,
        _ => 1,
    }
}

/// The shortest way, with half-way ties split by the router's parity.
pub(super) fn heads(axis: &Axis, forward: bool, axes: &[Axis]) -> Expr {
    if !axis.wraps || axis.one_way || axis.size % 2 == 1 {
        return axis.shortens(forward);
    }
    let mut backward_on_tie = axis.here.resize(1);
    if axis.size % 4 == 2 {
        // An odd number of routers each way loads links unevenly; the other axes even that out.
        for other in axes.iter().filter(|other| other.index != axis.index) {
            backward_on_tie = backward_on_tie.xor(&other.target.resize(1));
        }
    }
    let wins_tie = if forward { backward_on_tie.not() } else { backward_on_tie };
    axis.shortens(forward).and(&axis.shortens(!forward).not().or(&wins_tie))
}
