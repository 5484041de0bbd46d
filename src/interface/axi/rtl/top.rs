//! The top module: the stream fabric, with a port module for each AXI endpoint.

use askama::Template;

use super::port::{self, lane, lane_port, sends_on};
use crate::config::Choice;
use crate::config::axi::Role;
use crate::design::{Design, Direction, Signal};
use crate::emit::Module;
use crate::emit::verilog::{Connections, concatenation, declaration, range, slice};
use crate::emit::vivado::{control_buses, other_port};
use crate::interface::axi::ports::{Bus, interface_name, interface_signals};
use crate::interface::axi::{Fabric, Group, Network, Port};

#[derive(Template)]
#[template(path = "axi/top.v")]
struct Top<'a> {
    design: &'a Design,
    ports: String,
    /// The stream fabric's outputs, with their ranges.
    outputs: Vec<(String, String)>,
    instances: Vec<Instance<'a>>,
    fabric: Connections,
}

struct Instance<'a> {
    module: String,
    name: &'a str,
    /// What it gives the stream fabric, with the ranges.
    wires: Vec<(String, String)>,
    connections: Connections,
}

pub fn module(design: &Fabric) -> Module {
    let mut owners = vec![None; design.analysis.topology.endpoint_ids];
    design.axi.all_ports().for_each(|(group, port)| owners[port.endpoint] = Some((group.role, port)));
    let mut fabric = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| fabric.add(name, name));
    // One concatenation for each input, which Icarus runs far faster than a vector with many drivers.
    for sends in [true, false] {
        for signal in lane(design, sends).iter().filter(|signal| signal.direction == Direction::In) {
            let of_lane = |network, owner: &Option<(Role, &Port)>| match owner {
                Some((role, port)) if sends_on(*role, network) == sends => own_wire(port, network, signal),
                _ => format!("{}'d0", signal.width),
            };
            let lanes = Network::ALL.iter().flat_map(|&network| owners.iter().map(move |owner| (network, owner)));
            fabric.add(fabric_port(sends, signal), concatenation(lanes.map(|lane| of_lane(lane.0, lane.1))));
        }
    }
    let outputs: Vec<_> =
        design.lane_signals().into_iter().filter(|signal| signal.direction == Direction::Out).collect();
    fabric.pass(outputs.iter().cloned().chain(design.extra_signals()));
    let template = Top {
        design,
        ports: ports(design),
        outputs: outputs.into_iter().map(|signal| (range(signal.width), signal.name)).collect(),
        instances: design.axi.all_ports().map(|(group, port)| instance(design, group, port)).collect(),
        fabric,
    };
    Module::rendered(design.name(), &template)
}

fn fabric_port(sends: bool, signal: &Signal) -> String {
    format!("{}_axis_{}", if sends { "s" } else { "m" }, signal.name)
}

fn own_wire(port: &Port, network: Network, signal: &Signal) -> String {
    format!("{}_{network}_{}", port.name, signal.name)
}

fn instance<'a>(design: &Fabric, group: &Group, port: &'a Port) -> Instance<'a> {
    let [clock, reset] = design.clock_of_router(port.router).ports();
    let mut connections = Connections::clocked(&clock, &reset);
    if group.clock.is_some() {
        let [clock, reset] = design.clock_of(group, port).ports();
        connections.add("port_clk_i", clock);
        connections.add("port_rst_ni", reset);
    }
    for (inner, outer) in Bus::of(group).signals().iter().zip(interface_signals(group, port)) {
        connections.add(inner.inner("").name, outer.name);
    }
    let mut wires = Vec::new();
    for &network in Network::ALL {
        let sends = sends_on(group.role, network);
        let index = network as usize * design.analysis.topology.endpoint_ids + port.endpoint;
        for signal in lane(design, sends) {
            let wire = if signal.direction == Direction::In {
                wires.push((range(signal.width), own_wire(port, network, &signal)));
                own_wire(port, network, &signal)
            } else {
                slice(&fabric_port(sends, &signal), index, signal.width)
            };
            connections.add(lane_port(network, &signal).name, wire);
        }
    }
    Instance { module: port::name(design, group), name: &port.name, wires, connections }
}

/// With the attributes by which Vivado groups ports into interfaces.
fn ports(design: &Fabric) -> String {
    let axi = design.axi;
    let port = |signal: &Signal, info: String, parameter: Option<String>| {
        let parameter = parameter.map(|text| format!("    (* X_INTERFACE_PARAMETER = \"{text}\" *)\n"));
        let is_vector = signal.width > 1 || ["wid", "bid", "rid", "user"].iter().any(|end| signal.name.ends_with(end));
        let text = if is_vector { declaration(signal, 0) } else { declaration(signal, 0).replace("[0:0] ", "") };
        format!("    (* X_INTERFACE_INFO = \"xilinx.com:{info}\" *)\n{}    {text}", parameter.unwrap_or_default())
    };
    let mut blocks = Vec::new();
    let side_signals = design.side_signals();
    for domain in &design.clocks.all {
        let [clock, reset] = domain.ports();
        let members = axi.all_ports().filter(|(group, port)| design.clock_of(group, port) == *domain);
        let others = control_buses(design, &side_signals, domain).into_iter().map(String::from);
        let names: Vec<_> = members.map(|(group, port)| interface_name(group, port)).chain(others).collect();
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
    blocks.push(side_signals.iter().map(|signal| format!("    {}", other_port(signal))).collect());
    blocks.iter().filter(|block| !block.is_empty()).map(|block| block.join(",\n")).collect::<Vec<_>>().join(",\n\n")
}
