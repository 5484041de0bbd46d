//! Dateline VC classes, which break the cycle of a ring at its wrap-around link.
//!
//! A packet is in the first class until it has crossed the dateline, and in the second once it
//! has, or if it never will. The class follows from the position and the target alone.
//! A link that only one class can reach gives that class the VCs of both.

use std::ops::Range;

use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::Axis;

/// A hop around a ring.
pub struct RingHop<'a> {
    pub axis: &'a Axis,
    pub forward: bool,
    pub port: &'a str,
    /// How many routers the link passes: more than 1 for an express link.
    pub span: usize,
    /// The most routers that a packet passes in this direction. With 1, no cycle can form.
    pub reach: usize,
}

impl RingHop<'_> {
    /// `classes` must be two unless the reach is 1.
    pub fn allow(&self, draft: &mut Draft, when: &Expr, classes: Range<usize>) {
        let Self { axis, forward, port, span, reach } = *self;
        let ports = draft.port(port);
        if reach <= 1 {
            return draft.allow(when, &ports, VcSet::Classes(classes));
        }
        let (low, high) = if forward { (axis.size - reach, axis.size - span) } else { (span, reach) };
        let split = axis.here.below(low).not().and(&axis.here.below(high)).named(format!("{port}_has_both_classes"));
        let will_cross = axis.lies(!forward).named(format!("{port}_will_cross"));
        let middle = classes.start + 1;
        draft.allow(&when.and(&split.not()), &ports, VcSet::Classes(classes.clone()));
        draft.allow(&when.and(&split).and(&will_cross), &ports, VcSet::Classes(classes.start..middle));
        draft.allow(&when.and(&split).and(&will_cross.not()), &ports, VcSet::Classes(middle..classes.end));
    }
}
