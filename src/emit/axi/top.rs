//! The top module: the stream fabric, with a port module for each AXI endpoint.

use askama::Template;

use super::port::{self, lane, lane_port, sends_on};
use crate::config::Choice;
use crate::config::axi::{Group, Network, Port};
use crate::design::axi::{Bus, clock_ports, interface_name, interface_signals};
use crate::design::{Design, Direction, Signal};
use crate::emit::Module;
use crate::emit::verilog::{Connections, declaration, range, slice, wrapped};

#[derive(Template)]
#[template(path = "axi/top.v")]
struct Top<'a> {
    design: &'a Design,
    ports: String,
    wires: Vec<(String, String)>,
    fabric: Connections,
    /// The module, the endpoint's name and the connections.
    instances: Vec<(String, &'a str, Connections)>,
    /// The lanes that nothing uses: inputs of the fabric with their values, and outputs.
    idle_inputs: Vec<(String, String)>,
    idle_outputs: String,
}

pub(super) fn module(design: &Design) -> Module {
    let axi = design.axi();
    let mut fabric = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| fabric.add(name, name));
    fabric.pass(design.top_signals());

    let mut roles = vec![None; design.analysis.topology.endpoint_ids];
    axi.all_ports().for_each(|(group, port)| roles[port.endpoint] = Some(group.role));
    let mut idle_inputs = Vec::new();
    let mut idle_outputs: Vec<_> = design.flag_signals().into_iter().map(|flag| flag.name).collect();
    for (&network, (endpoint, role)) in Network::ALL.iter().flat_map(|n| roles.iter().enumerate().map(move |r| (n, r)))
    {
        for sends in [true, false].into_iter().filter(|&sends| role.is_none_or(|role| sends_on(role, network) != sends))
        {
            for signal in lane(design, sends) {
                let wire = lane_wire(design, sends, network, endpoint, &signal);
                match signal.direction {
                    Direction::In => idle_inputs.push((wire, format!("{}'d0", signal.width))),
                    Direction::Out => idle_outputs.push(wire),
                }
            }
        }
    }
    let instances =
        axi.all_ports().map(|(group, port)| (port::name(design, group), &*port.name, connections(design, group, port)));
    let template = Top {
        design,
        ports: ports(design),
        wires: design.lane_signals().into_iter().map(|signal| (range(signal.width), signal.name)).collect(),
        fabric,
        instances: instances.collect(),
        idle_inputs,
        idle_outputs: wrapped(&idle_outputs),
    };
    Module::rendered(design.name(), &template)
}

fn lane_wire(design: &Design, sends: bool, network: Network, endpoint: usize, signal: &Signal) -> String {
    let lane = network as usize * design.analysis.topology.endpoint_ids + endpoint;
    slice(&format!("{}_axis_{}", if sends { "s" } else { "m" }, signal.name), lane, signal.width)
}

fn connections(design: &Design, group: &Group, port: &Port) -> Connections {
    let mut connections = Connections::clocked("clk", "rst_n");
    if group.clock.is_some() {
        let [clock, reset] = clock_ports(group.clock.as_deref());
        connections.add("port_clk_i", clock);
        connections.add("port_rst_ni", reset);
    }
    for (inner, outer) in Bus::of(group).signals().iter().zip(interface_signals(group, port)) {
        connections.add(inner.inner("").name, outer.name);
    }
    for &network in Network::ALL {
        let sends = sends_on(group.role, network);
        for signal in lane(design, sends) {
            connections
                .add(lane_port(network, &signal).name, lane_wire(design, sends, network, port.endpoint, &signal));
        }
    }
    connections
}

/// With the attributes by which Vivado groups ports into interfaces.
fn ports(design: &Design) -> String {
    let axi = design.axi();
    let port = |signal: &Signal, info: String, parameter: Option<String>| {
        let parameter = parameter.map(|text| format!("    (* X_INTERFACE_PARAMETER = \"{text}\" *)\n"));
        let is_vector = signal.width > 1 || ["wid", "bid", "rid", "user"].iter().any(|end| signal.name.ends_with(end));
        let text = if is_vector { declaration(signal, 0) } else { declaration(signal, 0).replace("[0:0] ", "") };
        format!("    (* X_INTERFACE_INFO = \"xilinx.com:{info}\" *)\n{}    {text}", parameter.unwrap_or_default())
    };
    let mut blocks = Vec::new();
    for domain in [None].into_iter().chain(axi.clocks().into_iter().map(Some)) {
        let [clock, reset] = clock_ports(domain);
        let members = axi.all_ports().filter(|(group, _)| group.clock.as_deref() == domain);
        let names: Vec<_> = members.map(|(group, port)| interface_name(group, port)).collect();
        let buses = if names.is_empty() { String::new() } else { format!("ASSOCIATED_BUSIF {}, ", names.join(":")) };
        blocks.push(vec![
            port(
                &Signal::input(&clock, 1),
                format!("signal:clock:1.0 {clock} CLK"),
                Some(format!("{buses}ASSOCIATED_RESET {reset}")),
            ),
            port(
                &Signal::input(&reset, 1),
                format!("signal:reset:1.0 {reset} RST"),
                Some("POLARITY ACTIVE_LOW".into()),
            ),
        ]);
    }
    for (group, endpoint) in axi.all_ports() {
        let name = interface_name(group, endpoint);
        let mut protocol = Some(format!("PROTOCOL {}", if group.is_lite() { "AXI4LITE" } else { "AXI4" }));
        let declare = |signal: &Signal| {
            let logical = signal.name[name.len() + 1..].to_uppercase();
            port(signal, format!("interface:aximm:1.0 {name} {logical}"), protocol.take())
        };
        blocks.push(interface_signals(group, endpoint).iter().map(declare).collect());
    }
    blocks.push(design.extra_signals().iter().map(|signal| format!("    {}", declaration(signal, 0))).collect());
    blocks.iter().filter(|block| !block.is_empty()).map(|block| block.join(",\n")).collect::<Vec<_>>().join(",\n\n")
}
