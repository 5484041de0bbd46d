//! A manager's port: the address map, and the modules for reads and for writes.

use askama::Template;

use super::port::Shell;
use super::{Instance, address_map, flits};
use crate::config::axi::Role;
use crate::emit::Module;
use crate::emit::verilog::range;
use crate::interface::axi::ports::Bus;
use crate::interface::axi::{AxiWidths, Fabric, Network, containment, qos};

#[derive(Template)]
#[template(path = "axi/manager.v")]
struct Manager<'a> {
    shell: Shell<'a>,
    widths: &'a AxiWidths,
    target_range: String,
    /// For AR and for AW.
    maps: [String; 2],
    stages: Vec<String>,
}

pub(super) fn module(design: &Fabric, shell: Shell) -> Module {
    let (group, widths) = (shell.group, &design.axi.widths);
    let stages = design.axi.manager_stages(group, &design.analysis.spec.router);
    let target_width = design.axi.number_width(Role::Subordinate);
    let map = address_map::Map::of(design, group);
    let half = |way: usize, channels: &[&str]| {
        let ([there, back], mut half) = (Network::of_way(way), Instance::half(design, group, way, stages.cutting[way]));
        half.set("ADDRESS_WIDTH", map.address_width());
        half.set("TARGET_WIDTH", target_width);
        half.set("ID_WIDTH", Bus::of(group).id);
        half.set("USER_WIDTH", widths.user.max(1));
        half.set("CLASS_WIDTH", group.id_classes.ilog2());
        half.set_flag("IN_ORDER", stages.is_in_order);
        for &channel in channels {
            // Beats are counted by AWLEN.
            half.connect_channel(design, group, channel, |field| {
                ((channel, field) == ("w", "last")).then(Default::default)
            });
        }
        half.connections.rewire(&format!("{there}_addr_i"), map.address(there));
        for port in ["address_o", "mapped_i", "target_i", "local_i", "granule_i"] {
            half.connections.add(format!("map_{port}"), format!("{there}_map_{}", &port[..port.len() - 2]));
        }
        half.connections.add("request_target_o", format!("{there}_target"));
        flits::connect(&mut half.connections, widths, there, true, |_| true);
        half.connections.add("response_source_i", format!("number_at({back}_tid_i)"));
        flits::connect(&mut half.connections, widths, back, false, |_| true);
        half
    };
    let mut reads = half(0, &["ar", "r"]);
    reads.set_flag("REGISTERED", stages.registers_reads);
    reads.set("SLOTS", stages.read_slots);
    let mut writes = half(1, &["aw", "w", "b"]);
    writes.set("BEATS", stages.write_beats);
    writes.set_flag("GUARDS_B", group.buffered);
    let mut halves = [reads, writes];
    for (way, half) in halves.iter_mut().enumerate().filter(|(way, _)| design.axi.reached_by(group, *way).is_empty()) {
        // Its requests are all refused here, and no network is there to be ready.
        let ready = half.connections.rewire("request_ready_i", "1'b1");
        half.unread(&format!("{}_ready", Network::of_way(way)[0]), &ready);
    }
    let gates = qos::manager_stages(design, group, &mut halves);
    let halves = halves.iter().map(|half| half.text(design.name()));
    let stages = gates.into_iter().chain(halves).chain(containment::manager_errors(design, group)).collect();
    let maps = [Network::Ar, Network::Aw].map(|network| map.decoder(network));
    let manager = Manager { shell, widths, target_range: range(target_width), maps, stages };
    Module::rendered(&manager.shell.name, &manager)
}
