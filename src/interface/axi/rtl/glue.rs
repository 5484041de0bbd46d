//! Turns an endpoint's own signals into a full AXI4 bus with the fabric's widths, on the fabric's clock.

use askama::Template;

use super::{fitted, implied};
use crate::config::axi::Role;
use crate::design::{Direction, Signal};
use crate::emit::render;
use crate::emit::verilog::{Connections, concatenation, range, wrapped};
use crate::interface::axi::ports::{Bus, CHANNELS};
use crate::interface::axi::{Fabric, Group, containment, peripherals};

#[derive(Template)]
#[template(path = "axi/glue.v")]
struct Glue<'a> {
    design: &'a str,
    /// Those next to the endpoint's own signals.
    stages: Vec<String>,
    crossings: Vec<Crossing>,
    /// Declarations and assignments.
    lines: Vec<String>,
    unused: String,
}

struct Crossing {
    channel: &'static str,
    wires: Vec<String>,
    width: usize,
    connections: Connections,
}

/// The bus whose signals the glue declares, under their plain AXI names.
pub fn inner_bus(design: &Fabric, group: &Group) -> Bus {
    let (widths, outer) = (&design.axi.widths, Bus::of(group));
    let address = if group.role == Role::Manager { widths.address } else { outer.address };
    Bus { address, user: widths.user, is_lite: false, ..outer }
}

pub fn text(design: &Fabric, group: &Group) -> String {
    if let Some(segment) = &group.segment {
        return peripherals::glue(design, group, segment);
    }
    let (outer, inner) = (Bus::of(group).signals(), inner_bus(design, group).signals());
    let near = |signal: &Signal| {
        if group.clock.is_some() { crossed(signal) } else { containment::fabric_side(group, signal) }
    };
    let (mut lines, mut unused) = (Vec::new(), Vec::new());
    // A subordinate without IDs may leave those inputs open.
    let is_ignored = |name: &str| {
        group.id_width == 0 && group.role == Role::Subordinate && name.ends_with("id") && !name.ends_with("valid")
    };
    for signal @ Signal { name, width, direction } in &inner {
        let port = outer.iter().find(|port| port.name == *name && !is_ignored(name));
        let wire = format!("wire {} {name}", range(*width));
        if *direction == Direction::In {
            let value = port.map(|port| fitted(&near(port), port.width, *width));
            lines.push(format!("{wire} = {};", value.unwrap_or_else(|| implied(name, *width, group.size()))));
            unused.extend(port.filter(|port| port.width > *width).map(near));
            let is_attribute = ["cache", "qos", "region"].iter().any(|end| name.ends_with(end));
            unused.extend((is_attribute && !design.axi.widths.has_locks()).then(|| name.clone()));
        } else {
            lines.push(format!("{wire};"));
            lines.extend(port.map(|port| format!("assign {} = {};", near(port), fitted(name, *width, port.width))));
            unused.extend(port.is_none_or(|port| port.width < signal.width).then(|| name.clone()));
        }
    }
    for port in
        outer.iter().filter(|port| is_ignored(&port.name) || inner.iter().all(|signal| signal.name != port.name))
    {
        match port.direction {
            Direction::In => unused.push(near(port)),
            Direction::Out => lines.push(format!("assign {} = {}'d0;", near(port), port.width)),
        }
    }
    let crossings = CHANNELS.into_iter().filter(|_| group.clock.is_some()).map(|channel| crossing(group, channel));
    let mut stages = containment::stages_outside(design, group);
    stages.extend(group.is_bridged().then(|| peripherals::bridge(design, group)));
    let glue = Glue { design: design.name(), stages, crossings: crossings.collect(), lines, unused: wrapped(&unused) };
    render(&glue).trim_end().to_owned()
}

fn crossed(signal: &Signal) -> String {
    format!("{}_crossed", signal.name)
}

fn crossing(group: &Group, channel: &'static str) -> Crossing {
    let signals = Bus::of(group).channel(channel);
    let (payload, handshake) = signals.split_at(signals.len() - 2);
    let [reset, port_reset] = containment::crossing_resets(group);
    let own: &dyn Fn(&Signal) -> String = &|signal| containment::fabric_side(group, signal);
    let (outside, inside) = ((["port_clk_i", port_reset], own), (["clk_i", reset], &crossed as _));
    let sides = if handshake[0].direction == Direction::In { [outside, inside] } else { [inside, outside] };
    let ports = [
        ["write_clk_i", "write_rst_ni", "valid_i", "ready_o", "data_i"],
        ["read_clk_i", "read_rst_ni", "valid_o", "ready_i", "data_o"],
    ];
    let mut connections = Connections::default();
    for (ports, ([clock, reset], name)) in ports.into_iter().zip(sides) {
        let data = concatenation(payload.iter().map(name));
        let wires = [clock.into(), reset.into(), name(&handshake[0]), name(&handshake[1]), data];
        ports.into_iter().zip(wires).for_each(|(port, wire)| connections.add(port, wire));
    }
    Crossing {
        channel,
        wires: signals.iter().map(|signal| format!("wire {} {};", range(signal.width), crossed(signal))).collect(),
        width: payload.iter().map(|signal| signal.width).sum(),
        connections,
    }
}
