//! Minimal, fully adaptive routing on shared VCs, over escape VCs that follow dimension order.

use super::dimension_order;
use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::GridAddress;
use crate::topology::direction_name;

pub fn minimal(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    dimension_order::allow(draft, &address.axes, &Expr::truth(true), 0);
    for (axis, forward) in address.axes.iter().flat_map(|axis| [(axis, true), (axis, false)]) {
        draft.allow(&axis.shortens(forward), &draft.port(&direction_name(axis.index, forward)), VcSet::Adaptive);
    }
    address.eject_on_arrival(draft);
}
