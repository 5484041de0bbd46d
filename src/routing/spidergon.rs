//! Spidergon routing: round the ring to the nearer half, with one hop across for the farther half.

use super::dateline::RingHop;
use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::{Axis, GridAddress};
use crate::topology::{ACROSS, CLOCKWISE, COUNTERCLOCKWISE};

pub fn across_first(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    let ring = &address.axes[0];
    let far = is_far(ring);
    draft.allow(&far, &draft.port(ACROSS), VcSet::Classes(0..classes(ring)));
    follow_ring(draft, ring, &far.not());
    address.eject_on_arrival(draft);
}

/// Round the ring to the router opposite a far destination, then across.
pub fn across_last(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    let ring = &address.axes[0];
    let (far, half) = (is_far(ring), Expr::number(ring.size / 2));
    let opposite = ring.target.below(ring.size / 2).select(&ring.target.plus(&half), &ring.target.minus(&half));
    let to_turn = Axis { target: far.select(&opposite, &ring.target).named("ring_target"), ..ring.clone() };
    draft.allow(&far.and(&to_turn.reached()), &draft.port(ACROSS), VcSet::Classes(0..classes(ring)));
    follow_ring(draft, &to_turn, &Expr::truth(true));
    address.eject_on_arrival(draft);
}

fn is_far(ring: &Axis) -> Expr {
    let (ahead, quarter) = (ring.ahead(), ring.size / 4);
    ahead.below(quarter + 1).not().and(&ahead.below(ring.size - quarter)).named("far")
}

fn classes(ring: &Axis) -> usize {
    (ring.size / 4).min(2)
}

fn follow_ring(draft: &mut Draft, ring: &Axis, when: &Expr) {
    for (port, forward) in [(CLOCKWISE, true), (COUNTERCLOCKWISE, false)] {
        let go = when.and(&ring.shortens(forward)).named(format!("go_{port}"));
        RingHop { axis: ring, forward, port, span: 1, reach: ring.size / 4 }.allow(draft, &go, 0..classes(ring));
    }
}
