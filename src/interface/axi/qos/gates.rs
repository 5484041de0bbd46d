//! A manager's side: each request gets its rank, and waits for its quota and for the limit on the rate.

use super::limit_at;
use crate::config::axi::{Priority, Role};
use crate::design::Signal;
use crate::emit::verilog::{bits, concatenation};
use crate::interface::axi::rtl::Instance;
use crate::interface::axi::{Fabric, Group, Network, Port, longest_pieces};

/// A rate has at least this many bits, so it is right to a thousandth.
const RATE_BITS: i32 = 10;

/// The limiter's DEPTH and FRACTION.
fn bucket(design: &Fabric, manager: &Group) -> Option<(usize, usize)> {
    let rates =
        manager.ports.iter().filter_map(|port| limit_at(design.axi, design.clocks, &design.analysis, (manager, port)));
    let (slowest, link_size) = (rates.reduce(f64::min)?, design.axi.widths.link_size);
    let depth = longest_pieces(manager, link_size)[1] + manager.size().min(link_size);
    Some((depth, (RATE_BITS - slowest.log2().floor() as i32).max(1) as usize))
}

/// The rate is a pin, since the members of a table may be on dies with different clocks.
pub fn limit_pin(design: &Fabric, manager: &Group, port: &Port) -> Option<(Signal, u64)> {
    let (depth, fraction) = bucket(design, manager)?;
    let rate = limit_at(design.axi, design.clocks, &design.analysis, (manager, port))? * (fraction as f64).exp2();
    let width = depth + fraction + 1;
    Some((Signal::input("rate_i", width), rate.min((width as f64).exp2() - 1.0) as u64))
}

/// Puts the stages between the halves and the networks, and gives their text.
pub fn manager_stages(design: &Fabric, manager: &Group, halves: &mut [Instance; 2]) -> Vec<String> {
    let mut texts = Vec::from_iter((design.axi.widths.rank > 0).then(|| ranks(design, manager)));
    let (limit, mut stages) = (bucket(design, manager), Vec::new());
    let mut limiter = Instance::new("axi_limiter", "u_rate");
    for (way, half) in halves.iter_mut().enumerate() {
        let (there, budgets) = (Network::of_way(way)[0], budgets(design, manager, way));
        let needs: Vec<_> =
            budgets.iter().map(|it| it.1.clone()).chain(limit.map(|_| "is_in_limit".to_owned())).collect();
        if needs.is_empty() {
            continue;
        }
        let mut gate = Instance::new("axi_gate", format!("u_{there}_gate"));
        texts.push(format!("  wire {there}_starts;"));
        gate.wire("may_start_i", needs.join(" && "));
        gate.wire("starts_o", format!("{there}_starts"));
        let valid = gate.wire_new("valid_i", format!("{there}_offered"), 1);
        let ready = gate.wire_new("ready_o", format!("{there}_passes"), 1);
        gate.wire("last_i", format!("{there}_tlast_o"));
        gate.wire("valid_o", half.connections.rewire("request_valid_o", valid));
        gate.wire("ready_i", half.connections.rewire("request_ready_i", ready));
        stages.extend(budgets.into_iter().map(|budget| budget.0).chain([gate]));
    }
    if let Some((depth, fraction)) = limit {
        let both = |field: &str| concatenation(["ar", "aw"].map(|channel| format!("{channel}_{field}")));
        limiter.set("FRACTION", fraction);
        limiter.set("DEPTH", depth);
        limiter.wire("rate_i", "rate_i");
        limiter.wire_new("may_start_o", "is_in_limit", 1);
        for (port, field) in [("starts_i", "starts"), ("lens_i", "len"), ("sizes_i", "size")] {
            limiter.wire(port, both(field));
        }
        stages.insert(0, limiter);
    }
    texts.into_iter().chain(stages.iter().map(|stage| stage.text(design.name()))).collect()
}

fn ranks(design: &Fabric, manager: &Group) -> String {
    let widths = &design.axi.widths;
    let qos_low = widths.attributes().take_while(|field| field.name != "qos").map(|field| field.width).sum();
    let rank = |channel: &str| match manager.priority {
        Priority::Fixed(_) => format!("{}'d{}", widths.rank, design.axi.ranks.highest(manager)),
        Priority::AxQos => bits(&format!("{channel}_rest"), qos_low, widths.rank),
    };
    format!("  assign {{ar_rank, aw_rank}} = {{{}, {}}};", rank("ar"), rank("aw"))
}

/// One for each inbox that the manager's own `outstanding` would not keep it within, with what a request then needs.
fn budgets(design: &Fabric, manager: &Group, way: usize) -> Vec<(Instance, String)> {
    let (axi, [there, back]) = (design.axi, Network::of_way(way));
    let budget = |(subordinate, port): (&Group, &Port)| {
        let quota = axi.subordinate_stages(subordinate).has_inbox.then(|| axi.quota(manager, subordinate, way))?;
        if quota.requests == manager.outstanding && quota.room.is_none() {
            return None;
        }
        let number = format!("{}'d{}", axi.number_width(Role::Subordinate), axi.number_of(Role::Subordinate, port));
        let (stem, last) = (format!("{there}_quota__{}", port.name), if way == 0 { " && r_last" } else { "" });
        let mut budget = Instance::new("axi_budget", format!("u_{stem}"));
        budget.set("MOST", quota.requests);
        budget.set("ROOM", quota.room.unwrap_or(0));
        budget.set("LONGEST", longest_pieces(manager, axi.widths.link_size)[way]);
        budget.wire_new("has_room_o", format!("unused_{stem}"), 1);
        let is_left = budget.wire_new("has_share_o", stem, 1);
        budget.wire("add_i", format!("{there}_starts && {there}_target == {number}"));
        budget.wire("len_i", format!("{there}_len"));
        budget
            .wire("ends_i", format!("{back}_tvalid_i && {back}_tready_o{last} && number_at({back}_tid_i) == {number}"));
        Some((budget, format!("({there}_target != {number} || {is_left})")))
    };
    axi.reached_by(manager, way).into_iter().filter_map(budget).collect()
}
