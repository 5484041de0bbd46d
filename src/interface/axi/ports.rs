//! The ports of a memory-mapped fabric.

use super::{Fabric, Group, Port, containment, dma};
use crate::config::axi::{Role, Table};
use crate::design::{Direction, Signal};
use crate::plan::Clock;

pub const CHANNELS: [&str; 5] = ["aw", "w", "b", "ar", "r"];

/// The widths of an interface's signals. Zero leaves a signal out.
#[derive(Clone, Copy, Debug)]
pub struct Bus {
    pub id: usize,
    pub address: usize,
    pub data: usize,
    pub user: usize,
    pub is_lite: bool,
    /// Of the endpoint that is connected to it.
    pub role: Role,
}

impl Bus {
    pub fn of(group: &Group) -> Self {
        let Table { address_width: address, data_width: data, user_width: user, role, .. } = group.table;
        Self { id: group.id_width.max(1), address, data, user, is_lite: group.is_lite(), role }
    }

    /// A channel's signals as the fabric sees them: the payload, then valid and ready.
    pub fn channel(&self, channel: &str) -> Vec<Signal> {
        let full = |width| if self.is_lite { 0 } else { width };
        let (id, last) = (("id", full(self.id)), ("last", full(1)));
        let payload = match channel {
            "w" => vec![("data", self.data), ("strb", self.data / 8), last],
            "b" => vec![id, ("resp", 2)],
            "r" => vec![id, ("data", self.data), ("resp", 2), last],
            _ => vec![
                id,
                ("addr", self.address),
                ("len", full(8)),
                ("size", full(3)),
                ("burst", full(2)),
                ("lock", full(1)),
                ("cache", full(4)),
                ("prot", 3),
                ("qos", full(4)),
                ("region", full(4)),
            ],
        };
        let enters = ["b", "r"].contains(&channel) == (self.role == Role::Subordinate);
        let fields = payload.into_iter().chain([("user", self.user), ("valid", 1), ("ready", 1)]);
        let signal = |(field, width)| {
            let direction = if enters == (field == "ready") { Direction::Out } else { Direction::In };
            Signal { name: format!("{channel}{field}"), width, direction }
        };
        fields.filter(|field| field.1 > 0).map(signal).collect()
    }

    pub fn signals(&self) -> Vec<Signal> {
        CHANNELS.iter().flat_map(|channel| self.channel(channel)).collect()
    }
}

/// The start of an endpoint's ports in the top module, such as `s_axi_cpu0`.
pub fn interface_name(group: &Group, port: &Port) -> String {
    format!("{}_axi_{}", if group.role == Role::Manager { "s" } else { "m" }, port.name)
}

pub fn interface_signals(group: &Group, port: &Port) -> Vec<Signal> {
    let prefix = interface_name(group, port);
    Bus::of(group).signals().into_iter().map(|s| Signal { name: format!("{prefix}_{}", s.name), ..s }).collect()
}

/// An endpoint's ports in the top module beside those of its bus, each with the port of its module that it leads to.
pub fn control_signals(group: &Group, port: &Port) -> Vec<(Signal, Signal)> {
    let named = |own: Signal| (Signal { name: format!("{}_{}", port.name, own.name), ..own }, own.inner(""));
    containment::detach_signals(group).into_iter().map(named).collect()
}

impl Fabric<'_> {
    /// The clock of an endpoint's AXI signals: its own, or else that of its router.
    pub fn clock_of(&self, group: &Group, port: &Port) -> Clock {
        if group.clock.is_some() { Clock(group.clock.clone()) } else { self.clock_of_router(port.router) }
    }

    /// The top module's ports after `clk` and `rst_n`.
    pub fn outer_signals(&self) -> Vec<Signal> {
        let clocks = self.clocks.all[1..].iter().flat_map(Clock::ports).map(|name| Signal::input(name, 1));
        let outside = self.axi.all_ports().filter(|(group, _)| group.is_outside());
        let interfaces = outside.flat_map(|(group, port)| interface_signals(group, port));
        clocks.chain(interfaces).chain(self.loose_signals()).collect()
    }

    /// Those of them that belong to no endpoint's bus, and are no clock or reset. All may be left idle.
    pub fn loose_signals(&self) -> Vec<Signal> {
        let controls = self.axi.all_ports().flat_map(|(group, port)| control_signals(group, port)).map(|pair| pair.0);
        controls.chain(dma::signals(self)).chain(self.side_signals()).collect()
    }
}
