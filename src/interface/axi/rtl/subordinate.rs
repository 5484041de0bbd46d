//! A subordinate's port. A requester's key is `{its ID, its manager's number}`, and the subordinate sees as many of
//! its low bits as it has. A response goes to the manager that its key names.

use askama::Template;

use super::port::{Shell, high_address};
use super::{Instance, fitted, flits};
use crate::emit::Module;
use crate::emit::verilog::{bits, concatenation, range};
use crate::interface::axi::ports::Bus;
use crate::interface::axi::{AxiWidths, Fabric, Network, containment, qos};

/// The guard of exclusive accesses remembers two to the power of this many IDs, or one for each manager.
const GUARDED_ID_BITS: usize = 4;

#[derive(Template)]
#[template(path = "axi/subordinate.v")]
struct Subordinate<'a> {
    shell: Shell<'a>,
    widths: &'a AxiWidths,
    key_range: String,
    /// Assignments that make keys from flits and IDs, and the reverse.
    lines: Vec<String>,
    guard: Option<Guard>,
    /// What stands before the flits are unpacked, and after the guard.
    inboxes: Vec<String>,
    stages: Vec<String>,
    /// The declarations of the wires between the halves and a fence.
    fenced_wires: String,
}

struct Guard {
    key_width: usize,
    id_width: usize,
    entry_width: usize,
    /// Without IDs, every key ends in a zero, which is the ID of all.
    padding: &'static str,
    read_key: String,
}

pub(super) fn module(design: &Fabric, shell: Shell) -> Module {
    let (group, widths) = (shell.group, &design.axi.widths);
    let stages = design.axi.subordinate_stages(group);
    let half = |way: usize, channels: &[&str]| {
        let ([there, back], mut half) = (Network::of_way(way), Instance::half(design, group, way, stages.cutting[way]));
        half.set("KEY_WIDTH", widths.key().max(1));
        half.set("ID_WIDTH", stages.id_width);
        half.set_flag("TRACKS", stages.tracks[way]);
        half.connections.add("request_key_i", format!("{there}_key"));
        flits::connect(&mut half.connections, widths, there, false, |field| field != "id");
        half.connections.add("response_key_o", format!("{back}_key"));
        flits::connect(&mut half.connections, widths, back, true, |field| !["id", "user"].contains(&field));
        for &channel in channels {
            half.connect_channel(design, group, channel, |field| match field {
                "id" => Some(("key", format!("{channel}_shown_key"))),
                "addr" => Some(("addr", format!("{channel}_shown_addr"))),
                "user" if channel != "w" => Some(Default::default()),
                _ => None,
            });
        }
        half
    };
    let mut reads = half(0, &["ar", "r"]);
    reads.connections.add("exclusive_may_start_i", "read_may_start");
    reads.connections.add("exclusive_starts_o", "read_starts");
    let mut writes = half(1, &["aw", "w", "b"]);
    writes.set("USER_WIDTH", widths.user.max(1));
    writes.set_flag("GUARDED", stages.guards_exclusives);
    writes.set_flag("LITE", group.is_lite());
    for port in ["key_o", "may_start_i", "fails_i", "starts_o", "ends_o"] {
        writes.connections.add(format!("exclusive_{port}"), format!("write_{}", &port[..port.len() - 2]));
    }
    let mut halves = [reads, writes];
    let (inboxes, ranks) = qos::subordinate_stages(design, group, &mut halves);
    let (fenced_wires, fence) = containment::subordinate_stages(design, group, &mut halves);
    let built = halves.iter().enumerate().map(|(way, half)| match design.axi.reaching(group, way).is_empty() {
        true => format!("  // No manager may {}.\n{}", ["read", "write"][way], half.absence()),
        false => half.text(design.name()),
    });
    let (has_no_id, id_width) = (group.id_width == 0, Bus::of(group).id);
    let subordinate = Subordinate {
        widths,
        key_range: range(widths.key().max(1)),
        lines: [requests(design, &shell), responses(design, &shell)].concat(),
        guard: stages.guards_exclusives.then(|| Guard {
            key_width: widths.key() + usize::from(has_no_id),
            id_width,
            entry_width: id_width.min(GUARDED_ID_BITS.max(widths.number)),
            padding: if has_no_id { ", 1'b0" } else { "" },
            read_key: containment::before_fence(design, group, 0, "ar_shown_key"),
        }),
        inboxes,
        fenced_wires,
        stages: fence.into_iter().chain(built).chain(ranks).collect(),
        shell,
    };
    Module::rendered(&subordinate.shell.name, &subordinate)
}

fn requests(design: &Fabric, Shell { group, .. }: &Shell) -> Vec<String> {
    let (widths, key_width) = (&design.axi.widths, design.axi.widths.key().max(1));
    let of_channel = |channel: Network| {
        let sender = qos::arrived(design, group, channel, "tid");
        let number = (widths.number > 0).then(|| format!("number_at({sender})"));
        let id = (widths.id > 0 || widths.number == 0).then(|| format!("{channel}_id"));
        let (key, address) = (format!("{channel}_shown_key"), format!("{channel}_shown_addr"));
        let seen = match high_address(design, group) {
            Some(high) => format!("{{{}, {address}}}", high.name),
            None => fitted(&address, widths.local, group.address_width),
        };
        let mut lines = vec![
            format!("assign {channel}_key = {};", concatenation(number.into_iter().chain(id))),
            format!(
                "assign {channel}id = {};",
                fitted(&key, if group.id_width > 0 { key_width } else { 0 }, Bus::of(group).id)
            ),
            format!("assign {channel}addr = {seen};"),
        ];
        let absent =
            ["cache", "qos", "region"].into_iter().filter(|name| widths.attributes().all(|it| it.name != *name));
        lines.extend(absent.map(|name| format!("assign {channel}{name} = 4'd0;")));
        lines
    };
    [Network::Ar, Network::Aw].into_iter().flat_map(of_channel).collect()
}

fn responses(design: &Fabric, Shell { group, .. }: &Shell) -> Vec<String> {
    let (widths, key_width) = (&design.axi.widths, design.axi.widths.key().max(1));
    let of_channel = |channel: Network| {
        let key = format!("{channel}_key");
        let number = if widths.number > 0 { bits(&key, 0, widths.number) } else { "1'b0".to_owned() };
        let target = format!("endpoint_of({number})");
        let id = if widths.id > 0 { bits(&key, widths.number, widths.id) } else { "1'b0".to_owned() };
        let user = containment::before_fence(design, group, channel.way(), &format!("{channel}user"));
        let user = if widths.user > 0 { user } else { "1'b0".to_owned() };
        [
            format!("assign {channel}_shown_key = {};", fitted(&format!("{channel}id"), Bus::of(group).id, key_width)),
            format!("assign {{{channel}_tdest_o, {channel}_id, {channel}_user}} = {{{target}, {id}, {user}}};"),
        ]
    };
    [Network::R, Network::B].into_iter().flat_map(of_channel).collect()
}
