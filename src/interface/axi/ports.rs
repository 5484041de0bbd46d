//! The ports of a memory-mapped fabric.

use super::{Axi, Fabric, Group, Port, containment, dma, peripherals};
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
    /// Whether it has AxSIZE even so, as a bridge's bus does.
    pub has_sizes: bool,
    /// Of the endpoint that is connected to it.
    pub role: Role,
}

impl Bus {
    pub fn of(table: &Table) -> Self {
        let Table { address_width: address, data_width: data, user_width: user, role, .. } = *table;
        Self {
            id: table.id_width.max(1),
            address,
            data,
            user,
            is_lite: table.is_lite(),
            has_sizes: table.is_bridged(),
            role,
        }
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
                ("size", if self.has_sizes { 3 } else { full(3) }),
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

/// An endpoint as the config has it, with the port of the networks that serves it.
#[derive(Clone, Copy, Debug)]
pub struct Outlet<'a> {
    pub name: &'a str,
    pub table: &'a Table,
    pub group: &'a Group,
    pub port: &'a Port,
}

impl Group {
    /// The members of a segment, or else the port's own endpoint.
    pub fn outlets<'a>(&'a self, port: &'a Port) -> impl Iterator<Item = Outlet<'a>> {
        self.behind().iter().map(move |table| {
            let name = if self.segment.is_some() { &table.members[0].name } else { &port.name };
            Outlet { name, table, group: self, port }
        })
    }
}

impl Axi {
    /// In the order of their ports.
    pub fn outlets(&self) -> impl Iterator<Item = Outlet<'_>> {
        self.all_ports().flat_map(|(group, port)| group.outlets(port))
    }
}

/// The start of a member's ports and wires in its segment's module. No endpoint's name has two `_` in a row.
pub fn member_prefix(member: &Table) -> String {
    format!("{}__", member.members[0].name)
}

impl Outlet<'_> {
    /// The start of its ports in the top module, such as `s_axi_cpu0`.
    pub fn interface_name(&self) -> String {
        let side = if self.table.role == Role::Manager { "s" } else { "m" };
        format!("{side}_{}_{}", peripherals::short_name(self.table.protocol), self.name)
    }

    /// One of its signals as a port of its port's module.
    pub fn inner(&self, signal: &Signal) -> Signal {
        signal.inner(&if self.group.segment.is_some() { member_prefix(self.table) } else { String::new() })
    }

    /// The same in the top module.
    pub fn outer(&self, signal: &Signal) -> Signal {
        Signal { name: format!("{}_{}", self.interface_name(), signal.name), ..*signal }
    }

    /// Those of its bus, under their plain names.
    pub fn signals(&self) -> Vec<Signal> {
        peripherals::own_signals(self.table)
    }
}

/// The buses of a port in the top module.
pub fn interface_signals(group: &Group, port: &Port) -> Vec<Signal> {
    group.outlets(port).flat_map(|it| it.signals().into_iter().map(move |signal| it.outer(&signal))).collect()
}

/// The same as ports of its module.
pub fn inner_signals(group: &Group) -> Vec<Signal> {
    group
        .outlets(&group.ports[0])
        .flat_map(|it| it.signals().into_iter().map(move |signal| it.inner(&signal)))
        .collect()
}

/// A port's signals in the top module beside those of its buses, each with the port of its module that it leads to.
pub fn control_signals(group: &Group, port: &Port) -> Vec<(Signal, Signal)> {
    let of_outlet = |outlet: Outlet| {
        let named = |own: Signal| (Signal { name: format!("{}_{}", outlet.name, own.name), ..own }, outlet.inner(&own));
        containment::detach_signals(outlet.table).into_iter().map(named).collect::<Vec<_>>()
    };
    group.outlets(port).flat_map(of_outlet).collect()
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
