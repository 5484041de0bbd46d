//! The module between an endpoint's AXI signals and the four networks; one for each table of the config.

use askama::Template;

use super::{Instance, flits, glue, manager, subordinate};
use crate::config::Choice;
use crate::config::axi::Role;
use crate::design::{Direction, Signal};
use crate::emit::verilog::{concatenation, ports, quoted, range};
use crate::emit::{Module, render};
use crate::interface::axi::ports::{Bus, CHANNELS};
use crate::interface::axi::stages::Cutting;
use crate::interface::axi::{Fabric, Group, Network, Port, containment, qos};

/// What the templates of both roles use.
pub(super) struct Shell<'a> {
    pub design: &'a str,
    pub name: String,
    pub group: &'a Group,
    pub ports: String,
    pub glue: String,
    /// The wires of each network's fields.
    pub flits: String,
    /// The functions between the endpoints of the other role and their numbers.
    pub numbers: String,
}

#[derive(Template)]
#[template(path = "axi/numbers.v")]
struct Numbers {
    role: Role,
    endpoint_range: String,
    number_range: String,
    pairs: Vec<(String, String)>,
}

pub fn name(design: &Fabric, group: &Group) -> String {
    format!("{}_port_{}", design.name(), group.name)
}

pub fn sends_on(role: Role, network: Network) -> bool {
    network.is_request() == (role == Role::Manager)
}

/// The signals of an endpoint's lane in one network, as that network sees them.
pub fn lane(design: &Fabric, role: Role, network: Network) -> Vec<Signal> {
    let own = design.network(network);
    if sends_on(role, network) { own.sender_signals() } else { own.receiver_signals() }
}

/// The port that meets a signal of a network, such as `ar_tvalid_o`.
pub fn lane_port(network: Network, signal: &Signal) -> Signal {
    signal.clone().reversed().inner(&format!("{network}_"))
}

/// The constants that one port of a table is given, with their values.
pub fn pins(design: &Fabric, group: &Group, port: &Port) -> Vec<(Signal, u64)> {
    let high = high_address(design, group).map(|pin| (pin, design.axi.high_address(group, port)));
    high.into_iter().chain(qos::limit_pin(design, group, port)).collect()
}

/// The bits of a subordinate's addresses above those that travel.
pub fn high_address(design: &Fabric, group: &Group) -> Option<Signal> {
    let width = group.address_width.saturating_sub(design.axi.widths.local);
    (group.role == Role::Subordinate && width > 0).then(|| Signal::input("high_address_i", width))
}

pub fn module(design: &Fabric, group: &Group) -> Module {
    let (widths, is_manager) = (&design.axi.widths, group.role == Role::Manager);
    let network =
        |&network: &Network| lane(design, group.role, network).iter().map(|it| lane_port(network, it)).collect();
    let mut groups = vec![pins(design, group, &group.ports[0]).into_iter().map(|pin| pin.0).collect()];
    groups.push(containment::port_signals(design, group));
    groups.extend(buses(group).into_iter().chain(Network::ALL.iter().map(network)));
    let clocks = ["clk_i", "rst_ni", "port_clk_i", "port_rst_ni"];
    let id_width = if is_manager { Bus::of(group).id } else { widths.id.max(1) };
    let flit = |&network: &Network| {
        let received = (!sends_on(group.role, network)).then(|| qos::arrived(design, group, network, "tdata"));
        flits::wires(widths, network, received.as_deref(), id_width)
    };
    let shell = Shell {
        design: design.name(),
        name: name(design, group),
        group,
        ports: ports(&clocks[..if group.clock.is_some() { 4 } else { 2 }], &groups),
        glue: glue::text(design, group),
        numbers: numbers(design, if is_manager { Role::Subordinate } else { Role::Manager }),
        flits: Network::ALL.iter().map(flit).collect::<Vec<_>>().join("\n\n"),
    };
    if is_manager { manager::module(design, shell) } else { subordinate::module(design, shell) }
}

/// The endpoints' ports, by member or else by channel.
fn buses(group: &Group) -> Vec<Vec<Signal>> {
    if group.segment.is_some() || group.is_bridged() {
        let outlets = group.outlets(&group.ports[0]);
        return outlets.map(|it| it.signals().iter().map(|signal| it.inner(signal)).collect()).collect();
    }
    CHANNELS.iter().map(|channel| Bus::of(group).channel(channel).iter().map(|it| it.inner("")).collect()).collect()
}

fn numbers(design: &Fabric, role: Role) -> String {
    let (id, width) = (design.widths.id, design.axi.number_width(role));
    let ports = design.axi.with_role(role).enumerate();
    let pairs = ports.map(|(number, (_, port))| (format!("{id}'d{}", port.endpoint), format!("{width}'d{number}")));
    let template = Numbers { role, endpoint_range: range(id), number_range: range(width), pairs: pairs.collect() };
    render(&template).trim_end().to_owned()
}

impl Instance {
    /// The module for a port's reads or for its writes, with the parameters that all four have.
    pub fn half(design: &Fabric, group: &Group, way: usize, cutting: Cutting) -> Self {
        let modules =
            [["axi_manager_reads", "axi_manager_writes"], ["axi_subordinate_reads", "axi_subordinate_writes"]];
        let (widths, module) = (&design.axi.widths, modules[group.role as usize][way]);
        let mut half = Self::new(module, ["u_reads", "u_writes"][way]);
        half.set("LOCAL_WIDTH", widths.local);
        half.set("REST_WIDTH", widths.rest());
        half.set("BUS_SIZE", group.size());
        half.set("LINK_SIZE", widths.link_size);
        half.set("PIECES", quoted(cutting.pieces));
        half.set("LONGEST", cutting.longest);
        half.set("OUTSTANDING", group.outstanding);
        half
    }

    /// Wires ports such as `ar_len_i` to the glue's bus. `other` gives the wire for a signal that is not the bus's own.
    pub fn connect_channel(
        &mut self,
        design: &Fabric,
        group: &Group,
        channel: &str,
        other: impl Fn(&str) -> Option<(&'static str, String)>,
    ) {
        let (widths, bus) = (&design.axi.widths, Bus { user: 1, ..glue::inner_bus(design, group) });
        for Signal { name, direction, .. } in bus.channel(channel) {
            let (field, is_input) = (&name[channel.len()..], direction == Direction::In);
            let (port, wire) = match (other(field), field, channel.len()) {
                (Some(("", _)), ..) | (_, "cache" | "qos" | "region" | "user", 2) => continue,
                (Some(given), ..) => given,
                (_, "prot", _) => {
                    ("rest", concatenation(widths.attributes().map(|it| format!("{channel}{}", it.name))))
                }
                (_, "user", _) if widths.user == 0 => {
                    ("user", if is_input { "1'b0".into() } else { format!("unused_{name}") })
                }
                _ => (field, name.clone()),
            };
            self.connections.add(format!("{channel}_{port}_{}", if is_input { "i" } else { "o" }), wire);
        }
    }
}
