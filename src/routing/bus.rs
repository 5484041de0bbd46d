//! Routing on a bus, and on one with segments.

use super::draft::{Draft, VcSet};
use super::expr::Expr;
use crate::topology::bus::{BUS, UP};

pub fn by_segment(draft: &mut Draft) {
    let spec = &draft.topology.spec;
    let (segments, each, onward) = (spec.segments(), spec.size[spec.size.len() - 1], VcSet::Classes(0..1));
    let delivers = draft.property("delivers", 2, |router| router % 2);
    if segments == 1 {
        let dest = draft.field("dest", &draft.tdest());
        draft.allow(&delivers.not(), &draft.port(BUS), onward);
        return draft.eject(&delivers, &dest);
    }
    let (slot, segment) = (draft.slot_field(each), draft.field("dest_segment", &draft.tdest().digit(each, segments)));
    let is_backbone = draft.property("is_backbone", 2, |router| usize::from(router / 2 == segments));
    let is_here = draft.position("segment", segments, |router| router / 2 % segments).equals(&segment);
    let ports = Expr::any([is_backbone.clone(), is_here]).select(&draft.port(BUS), &draft.port(UP));
    draft.allow(&delivers.not(), &ports, onward.clone());
    draft.allow(&delivers.and(&is_backbone), &draft.port_at(0, &segment), onward);
    draft.eject(&delivers.and(&is_backbone.not()), &slot);
}
