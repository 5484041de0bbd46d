//! A subordinate's fence, which stands between the halves of its port and its AXI signals.

use super::errors::{self, Cause};
use crate::emit::verilog::{bits, concatenation, range};
use crate::interface::axi::rtl::{Instance, fitted};
use crate::interface::axi::{Fabric, Group, Network};

pub(super) fn fenced_ways(design: &Fabric, group: &Group) -> Vec<usize> {
    let has_fence = design.axi.subordinate_stages(group).has_fence;
    (0..2).filter(|&way| has_fence && !design.axi.reaching(group, way).is_empty()).collect()
}

/// The wire that has a signal of the subordinate on the halves' side.
pub fn before_fence(design: &Fabric, group: &Group, way: usize, wire: &str) -> String {
    if fenced_ways(design, group).contains(&way) {
        format!("near_{}", wire.replace("_shown", ""))
    } else {
        wire.to_owned()
    }
}

/// Puts the fence in, and gives its text. The wires that `before_fence` names are declared in the first part.
pub fn subordinate_stages(design: &Fabric, group: &Group, halves: &mut [Instance; 2]) -> (String, Vec<String>) {
    let ways = fenced_ways(design, group);
    if ways.is_empty() {
        return Default::default();
    }
    let mut wires = Vec::new();
    let mut control = Instance::new("axi_fence_control", "u_fence_control");
    let [idle, late, expires] = ["is_idle", "is_late", "expires"].map(|name| control.declare(name, ways.len()));
    control.wire("close_i", if group.detachable { "close" } else { "1'b0" });
    control.wire("is_idle_i", format!("&{idle}"));
    control.wire("expires_i", format!("|{expires}"));
    ["is_cut", "timed_out", "holds", "clears"].iter().for_each(|it| drop(control.wire_new(&format!("{it}_o"), *it, 1)));
    control.unread("without_log", "timed_out");
    if group.detachable {
        control.line("assign drained = is_cut;".to_owned());
    }
    let mut stages = vec![control];
    for (place, &way) in ways.iter().enumerate() {
        let mut fence = fence(design, group, way, &mut halves[way], &mut wires);
        ["is_cut", "holds", "clears"].iter().for_each(|name| fence.wire(format!("{name}_i"), *name));
        [&idle, &late, &expires].iter().for_each(|name| fence.wire(format!("{name}_o"), bits(name, place, 1)));
        fence.wire("is_paused_i", format!("|{late}"));
        stages.push(fence);
    }
    stages.extend(design.logs_errors().then(|| errors::pick(design, ways.iter().map(|&way| error(design, way)))));
    (wires.concat(), stages.iter().map(|stage| stage.text(design.name())).collect())
}

fn fence(design: &Fabric, group: &Group, way: usize, half: &mut Instance, wires: &mut Vec<String>) -> Instance {
    let (widths, [there, back]) = (&design.axi.widths, Network::of_way(way));
    let (key, data, stages) = (widths.key().max(1), group.data_width, design.axi.subordinate_stages(group));
    let mut declare = |wire: &str, width: usize| wires.push(format!("\n  wire {} {wire};", range(width)));
    let mut user = Vec::new();
    if widths.user > 0 {
        user.push((format!("near_{back}user"), format!("{back}user"), widths.user));
        declare(&user[0].0, widths.user);
    }
    // Takes ports of the half off the bus. The result has each one's new wire, its old one, and their width.
    let mut cut = |ports: &[(String, usize)]| -> Vec<_> {
        let of_port = |(port, width): &(String, usize)| {
            let near = format!("near_{}", &port[..port.len() - 2]);
            declare(&near, *width);
            (near.clone(), half.connections.rewire(port, near), *width)
        };
        ports.iter().map(of_port).collect()
    };
    let (request, answer) = (|field: &str| format!("{there}_{field}"), |field: &str| format!("{back}_{field}"));
    let mut fence = Instance::new("axi_fence", format!("u_{there}_fence"));
    // A port of the fence on the half's side, and the same with the other ending on the subordinate's.
    let mut pass = |port: &str, signals: Vec<(String, String, usize)>| {
        let far = format!("{}{}", &port[..port.len() - 1], if port.ends_with('i') { 'o' } else { 'i' });
        fence.wire(port, concatenation(signals.iter().map(|signal| signal.0.clone())));
        fence.wire(far, concatenation(signals.iter().map(|signal| signal.1.clone())));
        signals.iter().map(|signal| signal.2).sum::<usize>()
    };
    for (field, width) in [("valid", 1), ("key", key), ("addr", widths.local), ("len", 8)] {
        pass(&format!("request_{field}_i"), cut(&[(request(&format!("{field}_o")), width)]));
    }
    pass("request_ready_o", cut(&[(request("ready_i"), 1)]));
    let rest = [("size_o", 3), ("burst_o", 2), ("lock_o", 1), ("rest_o", widths.rest())];
    let rest_width = pass("request_rest_i", cut(&rest.map(|(field, width)| (request(field), width))));
    pass("answer_valid_o", cut(&[(answer("valid_i"), 1)]));
    pass("answer_ready_i", cut(&[(answer("ready_o"), 1)]));
    pass("answer_key_o", cut(&[(answer("key_i"), key)]));
    let mut beat = cut(&[(answer("resp_i"), 2)]);
    let mut data_width = 1;
    if way == 0 {
        beat.extend(cut(&[(answer("data_i"), data)]));
    } else {
        pass("data_valid_i", cut(&[("w_valid_o".into(), 1)]));
        pass("data_last_i", cut(&[("w_last_o".into(), 1)]));
        pass("data_ready_o", cut(&[("w_ready_i".into(), 1)]));
        let fields = [("w_data_o", data), ("w_strb_o", data / 8), ("w_user_o", widths.user.max(1))];
        data_width = pass("data_i", cut(&fields.map(|(port, width)| (port.to_owned(), width))));
    }
    let answer_width = pass("answer_o", [beat, user].concat());
    if way == 0 {
        // The fence counts the beats itself.
        let (near, far, _) = cut(&[(answer("last_i"), 1)]).remove(0);
        fence.wire("answer_last_o", near);
        fence.unread("rlast", &far);
        ["valid_i", "last_i", "ready_i", "i"].iter().for_each(|port| fence.wire(format!("data_{port}"), "1'b1"));
        for port in ["data_valid_o", "data_last_o", "data_ready_o", "data_o"] {
            fence.wire_new(port, format!("unused_ar_{port}"), 1);
        }
    } else {
        fence.wire_new("answer_last_o", "unused_b_last", 1);
    }
    let address = fence.wire_new("owed_addr_o", format!("{there}_owed_addr"), widths.local);
    fence.unread(&address, &address);
    fence.set_flag("WRITES", way == 1);
    let parameters = [
        ("OUTSTANDING", group.outstanding),
        ("KEY_WIDTH", key),
        ("ID_WIDTH", stages.id_width),
        ("LONGEST", stages.cutting[way].longest),
        ("ADDRESS_WIDTH", widths.local),
        ("REST_WIDTH", rest_width),
        ("DATA_WIDTH", data_width),
        ("ANSWER_WIDTH", answer_width),
        ("TIMEOUT", group.timeout.unwrap_or(0)),
    ];
    parameters.into_iter().for_each(|(name, value)| fence.set(name, value));
    fence
}

/// Its address is the one that travels, which the top module turns into the system's.
fn error(design: &Fabric, way: usize) -> String {
    let (widths, [there, back]) = (&design.axi.widths, Network::of_way(way));
    let cause = format!("timed_out ? {} : {}", Cause::Timeout, Cause::Detached);
    let number =
        fitted(&bits(&format!("near_{back}_key"), 0, widths.number.max(1)), widths.number, errors::MANAGER_BITS);
    let address = fitted(&format!("{there}_owed_addr"), widths.local, widths.address);
    errors::event(&format!("is_cut && near_{back}_valid"), &cause, way, &number, &address)
}
