//! A subordinate's side: the queues that take requests off the network, and the rank of each response.

use crate::config::axi::{Priority, Role};
use crate::emit::verilog::{bits, concatenation, masks, numbers};
use crate::interface::axi::rtl::Instance;
use crate::interface::axi::{Fabric, Group, Network};

fn has_inbox(design: &Fabric, group: &Group, network: Network) -> bool {
    network.is_request()
        && design.axi.subordinate_stages(group).has_inbox
        && !design.axi.reaching(group, network.way()).is_empty()
}

/// The wire on which a port's other stages find a signal of the flits that it receives, such as `tdata`.
pub fn arrived(design: &Fabric, group: &Group, network: Network, signal: &str) -> String {
    if has_inbox(design, group, network) {
        format!("{network}_queued_{signal}")
    } else {
        format!("{network}_{signal}_i")
    }
}

/// Puts the inboxes before the halves. The texts go before the flits are unpacked, and after the halves.
pub fn subordinate_stages(design: &Fabric, group: &Group, halves: &mut [Instance; 2]) -> (Vec<String>, Vec<String>) {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (way, half) in halves.iter_mut().enumerate() {
        let [there, back] = Network::of_way(way);
        if has_inbox(design, group, there) {
            before.push(inbox(design, group, way, half).text(design.name()));
            let last = if way == 0 { " && r_last" } else { "" };
            after.push(format!("  assign {there}_answered = {back}_tvalid_o && {back}_tready_i{last};"));
        }
        after.extend((design.axi.widths.rank > 0).then(|| response_rank(design, group, way).text(design.name())));
    }
    (before, after)
}

fn inbox(design: &Fabric, group: &Group, way: usize, half: &mut Instance) -> Instance {
    let (axi, widths, there) = (design.axi, &design.axi.widths, Network::of_way(way)[0]);
    let managers = axi.reaching(group, way);
    let queues = axi.queues(group, way);
    let is_ranked = queues.len() > 1;
    let depths = |part: usize| numbers(queues.iter().map(|queue| queue[part]), 32);
    let (id, payload, beat) = (design.widths.id, widths.payload(there), widths.low_of(there, "addr"));
    let mut inbox = Instance::new("axi_inbox", format!("u_{there}_inbox"));
    inbox.set("QUEUES", queues.len());
    inbox.set("REQUESTS", depths(0));
    inbox.set("BEATS", depths(1));
    inbox.set("REQUEST_WIDTH", id + payload - beat);
    inbox.set("BEAT_WIDTH", beat);
    if is_ranked {
        inbox.set("RANK_WIDTH", widths.rank);
        inbox.set("TOP", managers.iter().map(|it| axi.ranks.highest(it.0)).max().unwrap_or(0));
        inbox.set("LEN_LOW", id + widths.low_of(there, "len") - beat);
        inbox.set("LONGEST", widths.longest[way]);
        inbox.set("OUTSTANDING", group.outstanding);
        inbox.set("ROOM", axi.room_inside(group, way));
    }
    let is_from = managers.iter().map(|(_, port)| format!("{there}_tid_i == {id}'d{}", port.endpoint));
    // The sender goes below the request, whose rank stays on top.
    let flit = |data: &str, sender: String| {
        concatenation(
            (beat > 0).then(|| bits(data, 0, beat)).into_iter().chain([sender, bits(data, beat, payload - beat)]),
        )
    };
    let [data, sender] =
        [("tdata", payload), ("tid", id)].map(|(it, width)| inbox.declare(format!("{there}_queued_{it}"), width));
    inbox.unread(&sender, &sender);
    let valid = inbox.wire_new("valid_o", format!("{there}_queued_tvalid"), 1);
    let ready = inbox.wire_new("ready_i", format!("{there}_queued_tready"), 1);
    let last = inbox.wire_new("last_o", format!("{}{there}_queued_tlast", if way == 0 { "unused_" } else { "" }), 1);
    inbox.wire("flit_o", flit(&data, sender));
    inbox.wire("valid_i", half.connections.rewire("request_valid_i", valid));
    inbox.wire("ready_o", half.connections.rewire("request_ready_o", ready));
    inbox.wire("last_i", if way == 0 { "1'b1".to_owned() } else { half.connections.rewire("request_last_i", last) });
    inbox.wire("queue_i", if is_ranked { concatenation(is_from) } else { "1'b1".to_owned() });
    inbox.wire("flit_i", flit(&format!("{there}_tdata_i"), format!("{there}_tid_i")));
    inbox.wire_new("answered_i", format!("{there}_answered"), 1);
    inbox
}

fn response_rank(design: &Fabric, group: &Group, way: usize) -> Instance {
    let (axi, widths, [there, back]) = (design.axi, &design.axi.widths, Network::of_way(way));
    let (managers, reaching) = (|| axi.with_role(Role::Manager), axi.reaching(group, way));
    let varies =
        managers().map(|(it, _)| it.priority == Priority::AxQos && reaching.iter().any(|own| own.0.index == it.index));
    let mut rank = Instance::new("axi_response_rank", format!("u_{back}_rank"));
    rank.set("MANAGERS", managers().count());
    rank.set("NUMBER_WIDTH", widths.number);
    rank.set("RANK_WIDTH", widths.rank);
    rank.set("RANKS", numbers(managers().map(|(manager, _)| axi.ranks.highest(manager)), widths.rank));
    rank.set("VARIES", masks(&varies.collect::<Vec<_>>(), managers().count()));
    rank.wire("request_valid_i", format!("{there}_tvalid_i"));
    rank.wire("requester_i", format!("number_at({there}_tid_i)"));
    rank.wire("request_rank_i", bits(&format!("{there}_tdata_i"), widths.low_of(there, "rank"), widths.rank));
    rank.wire("manager_i", bits(&format!("{back}_key"), 0, widths.number));
    rank.wire("rank_o", format!("{back}_rank"));
    rank
}
