//! Routing that spreads load by random choices at injection: O1TURN, Valiant, ROMM and weighted-random.

use super::dateline::RingHop;
use super::dimension_order;
use super::draft::Draft;
use super::expr::Expr;
use super::grid_address::{Axis, GridAddress};
use super::program::{Detour, DetourAxis};
use crate::topology::{axis_name, direction_name};

/// Random bits beyond those of a range, which keep each chance within 1/256 of its share.
const EXTRA_BITS: u32 = 8;

/// Lowest axis first or highest first, with even chances, each in VC classes of its own.
pub fn o1turn(draft: &mut Draft) {
    let mut address = GridAddress::new(draft);
    let coin = draft.coin(&Expr::truth(true), 1);
    let is_reversed = draft.field("highest_first", &coin);
    dimension_order::allow(draft, &address.axes, &is_reversed.not(), 0);
    address.axes.reverse();
    dimension_order::allow(draft, &address.axes, &is_reversed, 1);
    address.eject_on_arrival(draft);
}

/// By way of any router.
pub fn valiant(draft: &mut Draft) {
    detour(draft, |axis| (Expr::truth(false), Expr::number(axis.size)), true);
}

/// By way of a router on a shortest path.
pub fn romm(draft: &mut Draft) {
    let range = |axis: &Axis| {
        let forward = axis.shortens(true);
        let hops = forward.select(&axis.distance(true), &axis.distance(false));
        (forward.select(&axis.here, &axis.target), hops.resize(hops.width() + 1).plus(&Expr::truth(true)))
    };
    detour(draft, range, false);
}

/// `range` gives the first coordinate that the waypoint may have, and how many follow from there.
fn detour(draft: &mut Draft, range: impl Fn(&Axis) -> (Expr, Expr), is_whole_axis: bool) {
    let address = GridAddress::new(draft);
    let is_second_leg = draft.field("second_leg", &Expr::truth(false));
    let (mut first_leg, mut axes) = (Vec::new(), Vec::new());
    for axis in GridAddress::at_injection(draft) {
        let ((low, span), width) = (range(&axis), axis.here.width());
        let waypoint = if is_whole_axis && axis.size.is_power_of_two() {
            draft.random_bits(width)
        } else {
            let offset = draft.random_bits(width + EXTRA_BITS).times(&span).slice(width + EXTRA_BITS, width);
            let sum = low.plus(&offset.resize(width + 1)).named(format!("drawn_{}", axis_name(axis.index)));
            let wraps = Expr::truth(axis.wraps && !is_whole_axis).and(&sum.below(axis.size).not());
            wraps.select(&sum.minus(&Expr::number(axis.size)), &sum).resize(width)
        };
        axes.push(DetourAxis { axis: axis.index, field: draft.header.len(), low, span });
        first_leg.push(Axis { target: draft.field(format!("via_{}", axis_name(axis.index)), &waypoint), ..axis });
    }
    let is_first_leg =
        is_second_leg.not().and(&Expr::all(first_leg.iter().map(Axis::reached)).not()).named("first_leg");
    draft.update("second_leg", &is_first_leg.not());
    for axis in &first_leg {
        // Cleared, so that all second legs to a destination look alike to the proof.
        draft.update(&format!("via_{}", axis_name(axis.index)), &is_first_leg.gate(&axis.target));
    }
    dimension_order::allow(draft, &first_leg, &is_first_leg, 0);
    dimension_order::allow(draft, &address.axes, &is_first_leg.not(), 1);
    draft.eject(&is_first_leg.not().and(&address.arrived()), &address.slot);
    draft.detour = Some(Detour { axes });
}

/// Dimension order, but round each ring of k the long way with chance d/k, where d is the short way's length.
pub fn weighted_random(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    let mut its_turn = Expr::truth(true);
    for (axis, at_injection) in address.axes.iter().zip(GridAddress::at_injection(draft)) {
        // Either way, the chance of going backward is the share of the ring that lies ahead.
        let bits = axis.here.width() + if axis.size.is_power_of_two() { 0 } else { axis.here.width() + EXTRA_BITS };
        let threshold =
            at_injection.ahead().times(&Expr::number(((1 << bits) + axis.size / 2) / axis.size)).resize(bits);
        let coin = draft.coin(&threshold, bits);
        let is_backward = draft.field(format!("backward_{}", axis_name(axis.index)), &coin);
        for (forward, chosen) in [(true, is_backward.not()), (false, is_backward)] {
            let port = direction_name(axis.index, forward);
            let go = its_turn.and(&axis.reached().not()).and(&chosen).named(format!("go_{port}"));
            let classes = if address.axes.iter().any(|axis| axis.size > 2) { 2 } else { 1 };
            RingHop { axis, forward, port: &port, span: 1, reach: axis.size - 1 }.allow(draft, &go, 0..classes);
        }
        its_turn = its_turn.and(&axis.reached());
    }
    address.eject_on_arrival(draft);
}
