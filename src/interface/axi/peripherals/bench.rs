//! The parts of the self-checking bench that stand at a segment's members and at bridged managers.

use super::{own_signals, short_name};
use crate::config::axi::{Protocol, Table};
use crate::design::Direction;
use crate::emit::library::sources;
use crate::emit::verilog::Connections;
use crate::interface::axi::ports::{Bus, Outlet};
use crate::interface::axi::rtl::{Instance, implied};
use crate::interface::axi::{Axi, Group};

pub const MODELS: &[(&str, &str)] = sources!["testbenches/peripherals":
    "tb_ahb_front", "tb_ahb_peripheral", "tb_apb_peripheral", "tb_axi_peripheral", "tb_registers", "tb_single_answers",
    "tb_wb_front", "tb_wb_peripheral",
];
/// What the model of an AXI member has beyond AXI4-Lite.
const SHAPE: [(&str, usize); 5] = [("awlen", 8), ("awsize", 3), ("arlen", 8), ("arsize", 3), ("wlast", 1)];

/// The module of a member's model, after `tb_`. This connects its bus, and gives the text that drives what it lacks.
pub fn peripheral_model(outlet: &Outlet, connections: &mut Connections) -> (String, Vec<String>) {
    let (table, interface) = (outlet.table, outlet.interface_name());
    let lite = Bus { is_lite: true, ..Bus::of(table) }.signals();
    let mut lines = Vec::new();
    for signal in own_signals(table) {
        let (name, wire) = (&*signal.name, format!("{interface}_{}", signal.name));
        if table.is_bridged() || lite.iter().any(|it| it.name == name) || SHAPE.iter().any(|it| it.0 == name) {
            connections.add(name, wire);
        } else if signal.direction == Direction::In {
            lines.push(format!("assign {wire} = {};", implied(name, signal.width, table.size())));
        }
    }
    for (name, width) in SHAPE.into_iter().filter(|_| table.protocol == Protocol::Lite) {
        connections.add(name, implied(name, width, table.size()));
    }
    (format!("{}_peripheral", short_name(table.protocol)), lines)
}

/// What puts the beats of an AXI manager's model on another protocol. It declares wires such as `cpu__awvalid`.
pub fn front(outlet: &Outlet, clocking: &[String; 2]) -> Instance {
    let (table, name) = (outlet.table, outlet.name);
    let mut front = Instance::new(format!("tb_{}_front", short_name(table.protocol)), format!("u_front_{name}"));
    front.connections = Connections::default();
    front.set("NAME", format!("\"{name}\""));
    front.set("SIZE", table.size());
    front.set("ADDRESS_WIDTH", table.address_width);
    if table.protocol == Protocol::Ahb {
        front.set_flag("DETACHABLE", table.detachable);
    }
    for (port, wire) in [("clk", &*clocking[0]), ("rst_n", &clocking[1]), ("packets", "packets")] {
        front.wire(port, wire);
    }
    for signal in Bus::of(table).signals() {
        front.wire_new(&signal.name, format!("{name}__{}", signal.name), signal.width);
    }
    for signal in own_signals(table) {
        front.wire(&signal.name, format!("{}_{}", outlet.interface_name(), signal.name));
    }
    front
}

/// The bits of AxPROT that reach a member.
fn carried(table: &Table) -> usize {
    match table.protocol {
        Protocol::Wishbone => 0b000,
        Protocol::Ahb => 0b101,
        _ => 0b111,
    }
}

/// The rows of tb_segment_beat.v for a manager. `model` gives the number of a member's model by its name.
pub fn regions_of_bench(axi: &Axi, manager: &Group, model: impl Fn(&str) -> usize) -> Vec<String> {
    let mut rows = Vec::new();
    for (_, segment) in axi.segments() {
        for region in &segment.regions {
            let table = &segment.peripherals[region.group];
            let may = |way| u8::from(region.access.allows(way) && !region.barred.contains(&manager.name));
            rows.push(format!(
                "64'h{:x}, 64'h{:x}, 16'd{}, 8'd{}, 8'd{}, 4'd{}, 4'b{}{}{}{}",
                region.base,
                region.end() - 1,
                model(region.name(table)),
                table.address_width,
                axi.register_size(segment, region),
                carried(table),
                u8::from(table.protocol == Protocol::Ahb),
                u8::from(!region.secure),
                may(1),
                may(0)
            ));
        }
    }
    rows
}
