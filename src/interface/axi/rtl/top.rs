//! The top module: a port module for each AXI endpoint, and the networks between them.

use askama::Template;

use super::port::{self, lane, lane_port, sends_on};
use crate::addition;
use crate::config::Choice;
use crate::config::axi::{Protocol, Role};
use crate::design::{Design, Direction, Signal};
use crate::emit::Module;
use crate::emit::verilog::{Connections, concatenation, declaration, range, slice};
use crate::emit::vivado::{control_buses, other_port};
use crate::interface::axi::ports::{control_signals, inner_signals, interface_signals};
use crate::interface::axi::{Fabric, Group, Network, Port, containment, dma, peripherals};

#[derive(Template)]
#[template(path = "axi/top.v")]
struct Top<'a> {
    design: &'a Design,
    ports: String,
    /// The networks' outputs, with their ranges.
    outputs: Vec<(String, String)>,
    instances: Vec<Instance>,
    /// What the additions put after the instances.
    added: String,
}

struct Instance {
    module: String,
    name: String,
    /// The wires that are declared with it, and their ranges.
    wires: Vec<(String, String)>,
    connections: Connections,
}

pub fn module(design: &Fabric) -> Module {
    let outputs = Network::ALL.iter().flat_map(|&network| {
        let signals = design.network(network).lane_signals().into_iter().filter(|it| it.direction == Direction::Out);
        signals.map(move |signal| (range(signal.width), format!("{network}_{}", signal.name)))
    });
    let ports = design.axi.all_ports().map(|(group, port)| port_instance(design, group, port));
    let additions = addition::of(design).map(|addition| addition.joining_text(design, design.networks));
    let errors = containment::gather_errors(design, |port| port_wire(port, "error"));
    let template = Top {
        design,
        ports: declarations(design),
        outputs: outputs.collect(),
        instances: ports.chain(Network::ALL.iter().map(|&network| network_instance(design, network))).collect(),
        added: additions.chain([errors, dma::instances(design)]).collect(),
    };
    Module::rendered(design.name(), &template)
}

pub fn instance_name(network: Network) -> String {
    format!("u_network_{network}")
}

fn network_instance(design: &Fabric, network: Network) -> Instance {
    let own = design.network(network);
    let mut owners = vec![None; design.analysis.topology.endpoint_ids];
    design.axi.all_ports().for_each(|(group, port)| owners[port.endpoint] = Some((group.role, port)));
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    for signal in own.signals_of_lanes(1) {
        let (side, role) = signal.name.split_once("_axis_").unwrap_or_default();
        let of_lane = |owner: &Option<(Role, &Port)>| match owner {
            Some((owner, port)) if sends_on(*owner, network) == (side == "s") => own_wire(port, network, role),
            _ => format!("{}'d0", signal.width),
        };
        // One concatenation for each input, which Icarus runs far faster than a vector with many drivers.
        let wire = match signal.direction {
            Direction::In => concatenation(owners.iter().map(of_lane)),
            Direction::Out => format!("{network}_{}", signal.name),
        };
        connections.add(&signal.name, wire);
    }
    connections.pass(own.extra_signals().into_iter().filter(Signal::is_clocking));
    let mut wires = Vec::new();
    for signal in own.side_signals() {
        wires.push((range(signal.width), own.channel_wire(&signal)));
        connections.add(&signal.name, own.channel_wire(&signal));
    }
    Instance { module: own.fabric_name(), name: instance_name(network), wires, connections }
}

/// No endpoint's name has two `_` in a row, so this is no other wire's.
fn own_wire(port: &Port, network: Network, role: &str) -> String {
    format!("{network}_{role}__{}", port.name)
}

fn port_wire(port: &Port, role: &str) -> String {
    format!("{role}__{}", port.name)
}

fn port_instance(design: &Fabric, group: &Group, port: &Port) -> Instance {
    let [clock, reset] = design.clock_of_router(port.router).ports();
    let mut connections = Connections::clocked(&clock, &reset);
    if group.clock.is_some() {
        let [clock, reset] = design.clock_of(group, port).ports();
        connections.add("port_clk_i", clock);
        connections.add("port_rst_ni", reset);
    }
    for (pin, value) in port::pins(design, group, port) {
        connections.add(&pin.name, format!("{}'h{value:x}", pin.width));
    }
    let mut wires = Vec::new();
    control_signals(group, port).into_iter().for_each(|(outer, inner)| connections.add(inner.name, outer.name));
    if let Some(error) = containment::error_signal(design, group) {
        wires.push((range(error.width), port_wire(port, "error")));
        connections.add(error.name, port_wire(port, "error"));
    }
    for (inner, outer) in inner_signals(group).into_iter().zip(interface_signals(group, port)) {
        wires.extend((!group.is_outside()).then(|| (range(outer.width), outer.name.clone())));
        connections.add(inner.name, outer.name);
    }
    for &network in Network::ALL {
        let side = if sends_on(group.role, network) { "s" } else { "m" };
        for signal in lane(design, group.role, network) {
            let wire = if signal.direction == Direction::In {
                wires.push((range(signal.width), own_wire(port, network, &signal.name)));
                own_wire(port, network, &signal.name)
            } else {
                slice(&format!("{network}_{side}_axis_{}", signal.name), port.endpoint, signal.width)
            };
            connections.add(lane_port(network, &signal).name, wire);
        }
    }
    Instance { module: port::name(design, group), name: format!("u_port_{}", port.name), wires, connections }
}

/// With the attributes by which Vivado groups ports into interfaces.
fn declarations(design: &Fabric) -> String {
    let axi = design.axi;
    let port = |signal: &Signal, info: String, parameter: Option<String>| {
        let parameter = parameter.map(|text| format!("    (* X_INTERFACE_PARAMETER = \"{text}\" *)\n"));
        let is_vector = signal.width > 1 || ["wid", "bid", "rid", "user"].iter().any(|end| signal.name.ends_with(end));
        let text = if is_vector { declaration(signal, 0) } else { declaration(signal, 0).replace("[0:0] ", "") };
        format!("    (* X_INTERFACE_INFO = \"xilinx.com:{info}\" *)\n{}    {text}", parameter.unwrap_or_default())
    };
    let mut blocks = Vec::new();
    let side_signals = design.loose_signals();
    let outside = || axi.outlets().filter(|outlet| outlet.group.is_outside());
    for domain in &design.clocks.all {
        let [clock, reset] = domain.ports();
        let members = outside()
            .filter(|it| it.table.protocol != Protocol::Wishbone && design.clock_of(it.group, it.port) == *domain);
        let others = control_buses(design, &side_signals, domain).into_iter().map(String::from);
        let names: Vec<_> = members.map(|outlet| outlet.interface_name()).chain(others).collect();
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
    for outlet in outside() {
        let (name, protocol) = (outlet.interface_name(), outlet.table.protocol);
        let mut parameter = (!outlet.table.is_bridged())
            .then(|| format!("PROTOCOL {}", protocol.title().replace('-', "").to_uppercase()));
        let declare = |signal: &Signal| match peripherals::vivado_name(protocol, &signal.name) {
            Some((kind, own)) => {
                port(&outlet.outer(signal), format!("interface:{kind} {name} {own}"), parameter.take())
            }
            None => format!("    {}", declaration(&outlet.outer(signal), 0).replace("[0:0] ", "")),
        };
        blocks.push(outlet.signals().iter().map(declare).collect());
    }
    blocks.push(side_signals.iter().map(|signal| format!("    {}", other_port(signal))).collect());
    blocks.iter().filter(|block| !block.is_empty()).map(|block| block.join(",\n")).collect::<Vec<_>>().join(",\n\n")
}
