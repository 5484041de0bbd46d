//! The built-in DMA engines. Each lies in the top module, between the port of its manager and that of its registers.

use super::ports::{Bus, interface_signals};
use super::{Fabric, Group};
use crate::config::axi::Role;
use crate::design::Signal;
use crate::emit::verilog::{Connections, ports};
use crate::emit::{FileSet, Module};

/// Each table's manager and its registers.
fn tables<'a>(design: &Fabric<'a>) -> impl Iterator<Item = (&'a Group, &'a Group)> {
    let groups = &design.axi.groups;
    let managers = groups.iter().filter(|group| group.engine.is_some() && group.role == Role::Manager);
    managers.filter_map(|manager| Some((manager, groups.iter().find(|group| group.source == manager.source)?)))
}

fn name(design: &Fabric, registers: &Group) -> String {
    format!("{}_engine_{}", design.name(), registers.name)
}

/// The engine's two buses, with its own names for their signals.
fn buses(manager: &Group, registers: &Group) -> [Vec<Signal>; 2] {
    [(manager, "m_"), (registers, "s_")]
        .map(|(group, prefix)| Bus::of(group).signals().into_iter().map(|it| it.reversed().inner(prefix)).collect())
}

/// What the engines add to the top module's ports.
pub(super) fn signals(design: &Fabric) -> Vec<Signal> {
    tables(design)
        .flat_map(|(_, registers)| &registers.ports)
        .map(|it| Signal::output(format!("{}_irq", it.name), 1))
        .collect()
}

/// A module for each table, which gives the engine its parameters.
pub(super) fn modules(design: &Fabric) -> Vec<Module> {
    let module = |(manager, registers): (&Group, &Group)| {
        let [requests, accesses] = buses(manager, registers);
        let signals = [vec![Signal::output("irq_o", 1)], requests, accesses];
        let mut engine = super::rtl::Instance::new("dma", "u_engine");
        engine.set("ADDRESS_WIDTH", manager.address_width);
        engine.set("SIZE", manager.size());
        engine.set("LONGEST", manager.max_burst.ilog2());
        engine.set("OUTSTANDING", manager.outstanding);
        engine.set("WINDOWS", manager.engine.as_ref().map_or(0, |engine| engine.windows));
        engine.connections.pass(signals.concat());
        let (name, ports) = (name(design, registers), ports(&["clk_i", "rst_ni"], &signals));
        let text = format!("module {name} (\n{ports}\n);\n{}\nendmodule\n", engine.text(design.name()));
        Module { name, text, is_library: false }
    };
    tables(design).map(module).collect()
}

pub(super) fn parts(design: &Fabric) -> Vec<(String, usize)> {
    tables(design).map(|(_, registers)| (name(design, registers), registers.ports.len())).collect()
}

/// The text in the top module.
pub(super) fn instances(design: &Fabric) -> String {
    let mut text = String::new();
    for (manager, registers) in tables(design) {
        for (requester, port) in manager.ports.iter().zip(&registers.ports) {
            let [clock, reset] = design.clock_of(manager, requester).ports();
            let mut connections = Connections::clocked(&clock, &reset);
            connections.add("irq_o", format!("{}_irq", port.name));
            let wires = [interface_signals(manager, requester), interface_signals(registers, port)].concat();
            buses(manager, registers)
                .concat()
                .into_iter()
                .zip(wires)
                .for_each(|(own, it)| connections.add(own.name, it.name));
            text += &format!("\n\n  {} u_engine_{} (\n{connections}\n  );", name(design, registers), port.name);
        }
    }
    text
}

pub(super) fn add_aids(_: &mut FileSet, _: &Fabric) {}
