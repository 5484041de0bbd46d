//! In the simulator, each AXI port is a part, and its five channels are streams on three lanes.
//!
//! The first word of a beat's payload is the AXI ID. The address or the data comes next, and a write's strobes last.
//! A beat's `id` is `{burst, size, len}` in a request, and `resp` in a response.

use super::ports::{Bus, CHANNELS, interface_signals};
use super::rtl::port::{self, lane, lane_port};
use super::rtl::top::instance_name;
use super::{Fabric, Group, Network, containment};
use crate::config::Choice;
use crate::design::Signal;
use crate::sim::{Field, Part, Place, Shell, Tie};

/// A port's lanes, in the order of the config. AR and R share the first, and AW and B the second.
pub const LANES: usize = 3;
pub const READS: usize = 0;
pub const WRITES: usize = 1;
pub const WRITE_DATA: usize = 2;
pub const SIZE_LOW: usize = 8;
pub const BURST_LOW: usize = 11;

/// A port's AXI signals, each with its tie. Attributes and user signals stay at zero.
fn ties(group: &Group, first_lane: usize) -> impl Iterator<Item = (Signal, Tie)> {
    let lanes = [WRITES, WRITE_DATA, WRITES, READS, READS];
    CHANNELS.into_iter().zip(lanes).flat_map(move |(channel, lane)| {
        Bus::of(group).channel(channel).into_iter().map(move |signal| {
            let field = match &signal.name[channel.len()..] {
                "valid" => Field::VALID,
                "ready" => Field::Ready,
                "last" => Field::LAST,
                "len" | "resp" => Field::ID,
                "size" => Field::At(2 + SIZE_LOW),
                "burst" => Field::At(2 + BURST_LOW),
                "id" => Field::payload(0),
                "addr" | "data" => Field::payload(32),
                "strb" => Field::payload(32 + group.data_width),
                _ => return (signal, Tie::Idle),
            };
            (signal, Tie::Outer(first_lane + lane, field))
        })
    })
}

pub(super) fn shell(design: &Fabric) -> Shell {
    let axi = design.axi;
    let lanes: Vec<_> = axi.all_ports().flat_map(|(group, port)| vec![design.clock_of(group, port); LANES]).collect();
    let mut whole = Part::whole(design.name().to_owned(), design.clocks.all.clone(), lanes.len());
    for (index, (group, port)) in axi.all_ports().enumerate().filter(|(_, (group, _))| group.is_outside()) {
        let signals = interface_signals(group, port).into_iter().zip(ties(group, LANES * index));
        signals.for_each(|(signal, (_, tie))| whole.tie(signal, tie));
    }
    design.loose_signals().into_iter().for_each(|signal| whole.tie(signal, Tie::Idle));
    let mut ports_before = 0;
    let part = |group| {
        let part = part(design, group, ports_before);
        ports_before += part.places.len();
        part
    };
    let widest = axi.groups.iter().map(|group| group.data_width).fold(64, usize::max);
    Shell {
        lanes,
        payload_bits: 32 + widest + widest / 8,
        parts: axi.groups.iter().map(part).collect(),
        whole,
        scopes: Network::ALL.iter().map(|&network| instance_name(network) + ".").collect(),
        caveat: axi.groups.iter().any(|group| !group.is_outside()).then(|| "the DMA engines stay idle".to_owned()),
    }
}

fn part(design: &Fabric, group: &Group, ports_before: usize) -> Part {
    let mut part = Part::new(port::name(design, group));
    part.tie_clock(["clk_i", "rst_ni"], 0);
    group.clock.iter().for_each(|_| part.tie_clock(["port_clk_i", "port_rst_ni"], 1));
    ties(group, 0).for_each(|(signal, tie)| part.tie(signal.inner(""), tie));
    let words = |(_, value): (Signal, u64)| [value as u32, (value >> 32) as u32];
    for (index, (pin, _)) in port::pins(design, group, &group.ports[0]).into_iter().enumerate() {
        part.tie(pin, Tie::Pin(2 * index));
    }
    containment::port_signals(design, group).into_iter().for_each(|signal| part.tie(signal, Tie::Idle));
    for &network in Network::ALL {
        for signal in lane(design, group.role, network) {
            let tie = design
                .network(network)
                .field(&signal.name)
                .map_or(Tie::Idle, |field| Tie::Inner(network as usize, field));
            part.tie(lane_port(network, &signal), tie);
        }
    }
    for (port, index) in group.ports.iter().zip(ports_before..) {
        let own = group.clock.is_some().then(|| design.clock_of(group, port));
        part.places.push(Place {
            clocks: [design.clock_of_router(port.router)].into_iter().chain(own).collect(),
            outer: (LANES * index..LANES * (index + 1)).collect(),
            inner: (0..Network::ALL.len()).map(|network| network * design.lanes() + port.endpoint).collect(),
            pins: port::pins(design, group, port).into_iter().flat_map(words).collect(),
        });
    }
    part
}
