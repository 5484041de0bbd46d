//! Routing in staged networks, where one digit of the destination picks the port at each stage.

use super::draft::{Draft, VcSet};
use super::expr::Expr;
use crate::config::TopologyKind;
use crate::topology::Stages;

/// The destination's digits as header fields, the router's stage, and the digit that steers there.
fn address(draft: &mut Draft, stages: Stages) -> (Vec<Expr>, Expr, Expr) {
    let field = |position: usize| {
        let digit = draft.tdest().digit(stages.radix.pow(position as u32), stages.radix);
        draft.field(format!("dest_digit{position}"), &digit)
    };
    let digits: Vec<_> = (0..stages.levels).map(field).collect();
    let stage = draft.property("stage", stages.count, |router| router / stages.rows);
    let steering = Expr::any((0..stages.count).map(|n| stage.is(n).gate(&digits[stages.steering_digit(n)])));
    (digits, stage, steering.named("digit"))
}

pub fn destination_tag(draft: &mut Draft) {
    let spec = &draft.topology.spec;
    if spec.kind == TopologyKind::Bus {
        return super::bus::by_segment(draft);
    }
    let stages = Stages::of(spec);
    let (_, stage, digit) = address(draft, stages);
    let is_last = stage.is(stages.count - 1);
    draft.allow(&is_last.not(), &draft.port_at(0, &digit), VcSet::Classes(0..1));
    draft.eject(&is_last, &digit);
}

/// Up to the nearest common ancestor, then down.
pub fn nearest_ancestor(draft: &mut Draft) {
    let stages = Stages::of(&draft.topology.spec);
    let (digits, level, digit) = address(draft, stages);
    // A router is an ancestor of the leaves whose rows match its own from its level's digit upward.
    let matches = (1..stages.levels).map(|position| {
        let own = draft.position(format!("row_digit{position}"), stages.radix, |router| {
            stages.digit(router % stages.rows, position - 1)
        });
        level.below(position).not().or(&own.equals(&digits[position]))
    });
    let is_ancestor = Expr::all(matches.collect::<Vec<_>>()).named("is_ancestor");
    if stages.levels > 1 {
        draft.allow(&is_ancestor.not(), &draft.port_at(stages.radix, &digit), VcSet::Classes(0..1));
    }
    draft.allow(&is_ancestor.and(&level.is(0).not()), &draft.port_at(0, &digit), VcSet::Classes(0..1));
    draft.eject(&is_ancestor.and(&level.is(0)), &digit);
}
