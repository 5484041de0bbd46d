//! One port for the monitors of several physical networks, with the registers of the graph that they were cut from.

use askama::Template;

use super::rtl::{die_suffix, port};
use crate::analysis::Analysis;
use crate::design::Design;
use crate::emit::render;
use crate::emit::verilog::{Connections, concatenation, numbers, range};
use crate::topology::Router;

/// templates/rtl/monitor/error_log.v gives the fields.
pub const ERROR_BITS: usize = 76;

/// The wire on which the module that holds the channels gives a die's log its errors.
pub fn error_wire(die: usize) -> String {
    format!("monitor_error{}", die_suffix(die))
}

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
    /// If errors are logged, the wire that brings them, and the log's instance between the rings' end and the port.
    log: Option<(String, Connections)>,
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
    let (starts, mut ends): (Vec<_>, Vec<_>) = channels
        .iter()
        .filter(|channel| channel.analysis.spec.monitor.is_some() && channel.built_dies().contains(&die))
        .map(ends_of)
        .unzip();
    if ends.is_empty() {
        // No router is watched here, and the port must still answer.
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
    let unlogged = format!("monitor_unlogged{suffix}");
    connections.add("ring_o", if monitor.errors { &unlogged } else { joined });
    let mut log = Connections::clocked(clock, reset);
    log.add("error_i", error_wire(die));
    log.add("irq_o", format!("error_irq{suffix}"));
    [("asked_i", asked), ("ring_i", &unlogged), ("ring_o", joined)]
        .into_iter()
        .for_each(|(port, wire)| log.add(port, wire));
    let text = SharedPort {
        design: outline,
        die,
        has_dies: spec.link.chiplets.is_some(),
        suffix,
        ring_range: range(width),
        asked,
        joined,
        log: monitor.errors.then(|| (error_wire(die), log)),
        starts,
        port: port(outline, die, [clock, reset], [asked, joined]),
        parameters,
        connections,
    };
    render(&text).trim_end().to_owned()
}
