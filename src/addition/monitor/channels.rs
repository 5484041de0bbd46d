//! One port for the monitors of several physical networks, with the registers of the graph that they were cut from.

use askama::Template;

use super::rtl::{die_suffix, port};
use crate::analysis::Analysis;
use crate::design::Design;
use crate::emit::render;
use crate::emit::verilog::{Connections, concatenation, numbers, range};
use crate::topology::Router;

#[derive(Template)]
#[template(path = "monitor/shared_port.v")]
struct SharedPort<'a> {
    design: &'a Design,
    die: usize,
    has_dies: bool,
    suffix: &'a str,
    ring_range: String,
    /// The wires from the port, and back to it.
    asked: &'a str,
    joined: &'a str,
    /// The start of each channel's ring.
    starts: Vec<String>,
    port: String,
    parameters: Connections,
    connections: Connections,
}

pub fn shared_port(outline: &Design, channels: &[Design], die: usize) -> String {
    let Analysis { spec, topology, links, .. } = &*outline.analysis;
    let Some(monitor) = spec.monitor else { return String::new() };
    let (suffix, width) = (&die_suffix(die), outline.monitor_ring_width());
    let [asked, joined] = &["asked", "joined"].map(|wire| format!("monitor_{wire}{suffix}"));
    let ends_of = |channel: &Design| {
        let [start, end] = channel.ring_ends().map(|port| channel.channel_wire(&port.of_die(die)));
        (start, end)
    };
    let (starts, mut ends): (Vec<_>, Vec<_>) =
        channels.iter().filter(|channel| channel.built_dies().contains(&die)).map(ends_of).unzip();
    if ends.is_empty() {
        // No route crosses this die, and its port must still answer.
        ends.push(asked.clone());
    }
    ends.resize(ends.len().next_power_of_two().max(2), format!("{width}'d0"));

    let counts = |ports: fn(&Router) -> usize| {
        numbers(
            topology.routers.iter().zip(&links.dies).map(|(router, &own)| if own == die { ports(router) } else { 0 }),
            7,
        )
    };
    let mut parameters = Connections::default();
    parameters.add("RINGS", ends.len().to_string());
    parameters.add("ROUTERS", topology.routers.len().to_string());
    parameters.add("ROUTER_WIDTH", outline.router_id_width().to_string());
    parameters.add("INPUTS", counts(|router| router.inputs.len()));
    parameters.add("OUTPUTS", counts(|router| router.outputs.len()));
    parameters.add("COUNTERS", format!("1'b{}", u8::from(monitor.counters)));
    parameters.add("WATCHDOG", format!("1'b{}", u8::from(monitor.watchdog_cycles.is_some())));
    let [clock, reset] = &outline.clock_of_die(die).ports();
    let mut connections = Connections::clocked(clock, reset);
    connections.add("asked_i", asked);
    connections.add("rings_i", concatenation(ends));
    connections.add("ring_o", joined);
    let text = SharedPort {
        design: outline,
        die,
        has_dies: spec.link.chiplets.is_some(),
        suffix,
        ring_range: range(width),
        asked,
        joined,
        starts,
        port: port(outline, die, [clock, reset], [asked, joined]),
        parameters,
        connections,
    };
    render(&text).trim_end().to_owned()
}
