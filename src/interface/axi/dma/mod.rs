//! The built-in DMA engines. Each lies in the top module, between the port of its manager and that of its registers.

mod aids;

use askama::Template;

pub(super) use aids::add as add_aids;

use super::ports::{Bus, interface_signals};
use super::{Fabric, Group};
use crate::config::axi::{Engine, Role};
use crate::design::Signal;
use crate::emit::Module;
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, ports};

const MODULES: &[(&str, &str)] = sources!["templates/rtl/dma":
    "dma",
    "dma_aligner",
    "dma_buffer",
    "dma_bursts",
    "dma_mover",
    "dma_port",
    "dma_queues",
    "dma_ranges",
    "dma_registers",
    "dma_request",
    "dma_sequencer",
    "dma_windows",
];

#[derive(Template)]
#[template(path = "axi/engine.v")]
struct Wrapper<'a> {
    name: &'a str,
    table: &'a str,
    driver: String,
    ports: String,
    instance: String,
}

/// Each table's manager, its registers and its own keys.
fn tables<'a>(design: &Fabric<'a>) -> impl Iterator<Item = (&'a Group, &'a Group, &'a Engine)> {
    let groups = &design.axi.groups;
    groups.iter().filter(|group| group.role == Role::Manager).filter_map(|manager| {
        Some((manager, groups.iter().find(|group| group.source == manager.source)?, manager.engine.as_ref()?))
    })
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
        .flat_map(|(_, registers, _)| &registers.ports)
        .map(|it| Signal::output(format!("{}_irq", it.name), 1))
        .collect()
}

/// The engine's modules, and one for each table that gives them their parameters.
pub(super) fn modules(design: &Fabric) -> Vec<Module> {
    let module = |(manager, registers, keys): (&Group, &Group, &Engine)| {
        let [requests, accesses] = buses(manager, registers);
        let signals = [vec![Signal::output("irq_o", 1)], requests, accesses];
        let mut engine = super::rtl::Instance::new("dma", "u_engine");
        engine.set("ADDRESS_WIDTH", manager.address_width);
        engine.set("SIZE", manager.size());
        engine.set("LONGEST", manager.max_burst.ilog2());
        engine.set("OUTSTANDING", manager.outstanding);
        engine.set("WINDOWS", keys.windows);
        engine.set("BUFFER", keys.buffer.ilog2());
        engine.connections.pass(signals.concat());
        let (name, ports) = (name(design, registers), ports(&["clk_i", "rst_ni"], &signals));
        let (driver, instance) = (aids::driver_path(design), engine.text(design.name()));
        Module::rendered(&name, &Wrapper { name: &name, table: &registers.name, driver, ports, instance })
    };
    MODULES.iter().map(|source| renamed(design, source)).chain(tables(design).map(module)).collect()
}

pub(super) fn parts(design: &Fabric) -> Vec<(String, usize)> {
    tables(design).map(|(_, registers, _)| (name(design, registers), registers.ports.len())).collect()
}

/// The text in the top module.
pub(super) fn instances(design: &Fabric) -> String {
    let mut text = String::new();
    for (manager, registers, _) in tables(design) {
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
