//! What the defaults cost a design that may not need them.

use super::Axi;
use crate::analysis::Analysis;
use crate::config::RouterSpec;
use crate::config::axi::{Order, Role, Table};
use crate::report::{counted, grouped};

/// The least that AXI allows.
const SHORT_BURST: usize = 16;

pub fn of(axi: &Axi, analysis: &Analysis) -> Vec<String> {
    let of_group = |table: &Table| match table.role {
        Role::Manager => of_manager(axi, table, &analysis.spec.router),
        Role::Subordinate => of_subordinate(axi, table),
    };
    axi.groups.iter().filter(|group| group.is_outside()).filter_map(|group| of_group(group)).collect()
}

fn of_manager(axi: &Axi, manager: &Table, router: &RouterSpec) -> Option<String> {
    let lean = Table { order: Order::Id, max_burst: manager.max_burst.min(SHORT_BURST), ..manager.clone() };
    let cost = |table: &Table| {
        let stages = axi.manager_stages(table, router);
        (stages.read_slots * (8 << axi.widths.link_size) + stages.write_beats * table.data_width, stages.cycles()[0])
    };
    let ((bits, cycles), (lean_bits, lean_cycles)) = (cost(manager), cost(&lean));
    let buffers = (lean_bits < bits).then(|| {
        let [bits, lean_bits] = [bits, lean_bits].map(|count| grouped(count as f64));
        format!("; with `max_burst = {SHORT_BURST}` its buffers would hold {lean_bits} bits, not {bits}")
    });
    (manager.order == Order::Request && manager.buffered).then(|| {
        format!(
            "{}: `order = \"id\"` would need no reorder buffers, and take {} off each read{}",
            manager.name,
            counted(cycles.saturating_sub(lean_cycles), "cycle"),
            buffers.unwrap_or_default()
        )
    })
}

fn of_subordinate(axi: &Axi, subordinate: &Table) -> Option<String> {
    let wide = Table { id_width: axi.widths.key(), ..subordinate.clone() };
    let [now, then] = [subordinate, &wide].map(|table| axi.subordinate_stages(table).tracks);
    (!subordinate.is_lite() && now != then).then(|| {
        format!("{}: with `id_width = {}` its port need not keep track of requests", subordinate.name, wide.id_width)
    })
}
