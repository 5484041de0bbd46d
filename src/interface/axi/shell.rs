//! In the simulator, each AXI port is a part, and its five channels are streams on three lanes.
//!
//! The first word of a beat's payload is the AXI ID. The address or the data comes next, and a write's strobes last.
//! A beat's `id` is `{burst, size, len}` in a request, and `resp` in a response.

use super::ports::{Bus, CHANNELS, Outlet};
use super::rtl::port::{self, lane, lane_port};
use super::rtl::top::instance_name;
use super::{Fabric, Group, Network, containment};
use crate::config::Choice;
use crate::config::axi::Role;
use crate::design::Signal;
use crate::sim::{Field, Part, Place, Shell, Tie};

/// An endpoint's lanes, in the order of the outlets. AR and R share the first, and AW and B the second.
pub const LANES: usize = 3;
pub const READS: usize = 0;
pub const WRITES: usize = 1;
pub const WRITE_DATA: usize = 2;
pub const SIZE_LOW: usize = 8;
pub const BURST_LOW: usize = 11;

/// Where an endpoint has no AXI ports of its own, a request is shown for as long as it lasts, and an answer is offered
/// for one edge. Both are on the lane of reads, unless the protocol has other signals for a write or for an error.
/// A request's payload is the address, the data and the strobes, and its `id` is `{size, htrans, is a write}`.
/// An answer's payload has its data from the second word, and its `id` says that it failed.
pub const DATA_WORD: usize = 2;
pub const TRANSFER_LOW: usize = 1;

fn plain_ties(outlet: &Outlet, first_lane: usize) -> Vec<(Signal, Tie)> {
    let tie = |signal: Signal| {
        let (name, is_manager) = (&*signal.name, outlet.table.role == Role::Manager);
        let field = match name {
            "psel" | "pready" | "hsel" | "hready" | "cyc" | "ack" => Field::VALID,
            "rready" | "rvalid" | "bready" | "bvalid" => Field::VALID,
            "stb" | "err" if is_manager => Field::VALID,
            "pwrite" | "hwrite" | "we" | "hresp" => Field::ID,
            "htrans" => Field::At(2 + TRANSFER_LOW),
            "hsize" => Field::At(2 + SIZE_LOW),
            "paddr" | "haddr" | "adr" | "araddr" | "awaddr" => Field::payload(0),
            "pwdata" | "hwdata" | "datwr" | "wdata" => Field::payload(32 * DATA_WORD),
            "pstrb" | "sel" | "wstrb" => Field::payload(32 * DATA_WORD + outlet.table.data_width.max(32)),
            "prdata" | "hrdata" | "datrd" | "rdata" => Field::payload(32),
            "arready" | "awready" | "wready" | "rlast" => return (signal, Tie::High),
            _ => return (signal, Tie::Idle),
        };
        let is_apart = ["bready", "bvalid", "awaddr", "wdata", "wstrb", "err"].contains(&name);
        (signal, Tie::Outer(first_lane + if is_apart { WRITES } else { READS }, field))
    };
    outlet.signals().into_iter().map(tie).collect()
}

fn ties(outlet: &Outlet, first_lane: usize) -> Vec<(Signal, Tie)> {
    match outlet.group.segment.is_some() || outlet.table.is_bridged() {
        true => plain_ties(outlet, first_lane),
        false => axi_ties(outlet.group, first_lane).collect(),
    }
}

/// A port's AXI signals, each with its tie. Attributes and user signals stay at zero.
fn axi_ties(group: &Group, first_lane: usize) -> impl Iterator<Item = (Signal, Tie)> {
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
    let lanes: Vec<_> = axi.outlets().flat_map(|it| vec![design.clock_of(it.group, it.port); LANES]).collect();
    let mut whole = Part::whole(design.name().to_owned(), design.clocks.all.clone(), lanes.len());
    for (index, outlet) in axi.outlets().enumerate().filter(|(_, outlet)| outlet.group.is_outside()) {
        ties(&outlet, LANES * index).into_iter().for_each(|(signal, tie)| whole.tie(outlet.outer(&signal), tie));
    }
    design.loose_signals().into_iter().for_each(|signal| whole.tie(signal, Tie::Idle));
    let mut lanes_before = 0;
    let part = |group| {
        let part = part(design, group, lanes_before);
        lanes_before += part.places.iter().map(|place| place.outer.len()).sum::<usize>();
        part
    };
    let widest = axi.outlets().map(|outlet| outlet.table.data_width).fold(64, usize::max);
    let has_plain_ties = axi.groups.iter().any(|group| group.segment.is_some() || group.is_bridged());
    Shell {
        lanes,
        payload_bits: 32 * if has_plain_ties { DATA_WORD } else { 1 } + widest + widest / 8,
        parts: axi.groups.iter().map(part).collect(),
        whole,
        scopes: Network::ALL.iter().map(|&network| instance_name(network) + ".").collect(),
        caveat: axi.groups.iter().any(|group| !group.is_outside()).then(|| "the DMA engines stay idle".to_owned()),
    }
}

fn part(design: &Fabric, group: &Group, lanes_before: usize) -> Part {
    let mut part = Part::new(port::name(design, group));
    part.tie_clock(["clk_i", "rst_ni"], 0);
    group.clock.iter().for_each(|_| part.tie_clock(["port_clk_i", "port_rst_ni"], 1));
    for (index, outlet) in group.outlets(&group.ports[0]).enumerate() {
        ties(&outlet, LANES * index).into_iter().for_each(|(signal, tie)| part.tie(outlet.inner(&signal), tie));
    }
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
    let lanes = LANES * group.behind().len();
    for (port, first) in group.ports.iter().zip((lanes_before..).step_by(lanes)) {
        let own = group.clock.is_some().then(|| design.clock_of(group, port));
        part.places.push(Place {
            clocks: [design.clock_of_router(port.router)].into_iter().chain(own).collect(),
            outer: (first..first + lanes).collect(),
            inner: (0..Network::ALL.len()).map(|network| network * design.lanes() + port.endpoint).collect(),
            pins: port::pins(design, group, port).into_iter().flat_map(words).collect(),
        });
    }
    part
}
