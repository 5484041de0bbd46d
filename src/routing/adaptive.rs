//! Minimal, fully adaptive routing: on shared VCs over escape VCs that follow dimension order, or with no escape.

use super::dimension_order;
use super::draft::{Draft, VcSet};
use super::expr::{Expr, Table};
use super::grid_address::GridAddress;
use crate::config::TopologyKind;
use crate::topology::{Topology, direction_name, hops_from};

pub fn minimal(draft: &mut Draft) {
    let address = GridAddress::new(draft);
    dimension_order::allow(draft, &address.axes, &Expr::truth(true), 0);
    for (axis, forward) in address.axes.iter().flat_map(|axis| [(axis, true), (axis, false)]) {
        draft.allow(&axis.shortens(forward), &draft.port(&direction_name(axis.index, forward)), VcSet::Adaptive);
    }
    address.eject_on_arrival(draft);
}

/// Whether the shortest ways follow from the coordinates.
pub fn has_logic(topology: &Topology) -> bool {
    let spec = &topology.spec;
    matches!(spec.kind, TopologyKind::Mesh | TopologyKind::Torus | TopologyKind::Ring)
        && spec.faults.is_empty()
        && spec.express.is_none()
}

/// Every output that shortens the way, on any graph.
pub fn without_escape(draft: &mut Draft) {
    if !has_logic(draft.topology) {
        return from_tables(draft);
    }
    let address = GridAddress::new(draft);
    for (axis, forward) in address.axes.iter().flat_map(|axis| [(axis, true), (axis, false)]) {
        draft.allow(&axis.shortens(forward), &draft.port(&direction_name(axis.index, forward)), VcSet::Classes(0..1));
    }
    address.eject_on_arrival(draft);
}

fn from_tables(draft: &mut Draft) {
    let topology = draft.topology;
    let mut earlier = vec![Vec::new(); topology.routers.len()];
    topology.links.iter().for_each(|link| earlier[link.to.router].push(link.from.router));
    let masks_toward = |id: usize| {
        let mut masks = vec![0u64; earlier.len()];
        let Some(end) = topology.endpoint(id).map(|endpoint| endpoint.ejects) else { return masks };
        let hops = hops_from(&earlier, end.router);
        let shortening = topology.links.iter().filter(|link| hops[link.to.router] < hops[link.from.router]);
        shortening.map(|link| link.from).chain([end]).for_each(|at| masks[at.router] |= 1 << at.port);
        masks
    };
    let masks: Vec<_> = (0..topology.endpoint_ids).map(masks_toward).collect();
    let (dest, width) = (draft.field("dest", &draft.tdest()), draft.port_width());
    // An entry of a table has 16 bits.
    for low in (0..width).step_by(16) {
        let rows = masks.iter().map(|row| row.iter().map(|mask| (mask >> low) as u16).collect()).collect();
        let entry =
            Expr::lookup(Table { name: format!("ways{}", low / 16), width: (width - low).min(16), rows }, &dest);
        let ports = entry.times(&Expr::number(1 << low)).resize(width);
        draft.allow(&Expr::truth(true), if low == 0 { &entry } else { &ports }, VcSet::Classes(0..1));
    }
}
