//! The ports of the top module and of a tile. The printer, the simulator and synthesis share them.

use std::collections::BTreeSet;

use super::{Design, TileKind};
use crate::addition;
use crate::plan::Clock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub name: String,
    pub width: usize,
    pub direction: Direction,
}

impl Signal {
    pub fn input(name: impl Into<String>, width: usize) -> Self {
        Self { name: name.into(), width, direction: Direction::In }
    }

    pub fn output(name: impl Into<String>, width: usize) -> Self {
        Self { name: name.into(), width, direction: Direction::Out }
    }

    /// As a port of an inner module, such as `s0_tvalid_i`.
    pub fn inner(&self, prefix: &str) -> Self {
        let suffix = if self.direction == Direction::In { "i" } else { "o" };
        Self { name: format!("{prefix}{}_{suffix}", self.name), ..*self }
    }

    /// Undoes `inner` for a port of a tile: `tvalid` for `s0_tvalid_i`.
    pub fn role(&self) -> &str {
        let (_, rest) = self.name.split_once('_').unwrap_or_default();
        rest.rsplit_once('_').unwrap_or_default().0
    }

    /// As the port of one part among several: `s_axis_wide_tdata` or `bad_dest_wide`.
    pub fn of_part(&self, part: &str) -> Self {
        let in_bus = |bus| Some(format!("{bus}{part}_{}", self.name.strip_prefix(bus)?));
        let name = ["s_axis_", "m_axis_", "s_axil_"].into_iter().find_map(in_bus);
        Self { name: name.unwrap_or_else(|| format!("{}_{part}", self.name)), ..*self }
    }

    /// As the port of a die, in a module that holds them all.
    pub fn of_die(&self, die: usize) -> Self {
        if die > 0 { self.of_part(&format!("die{die}")) } else { self.clone() }
    }

    pub fn is_clocking(&self) -> bool {
        self.name == "clk" || self.name.starts_with("clk_") || self.name.starts_with("rst_")
    }

    pub fn reversed(self) -> Self {
        Self { direction: if self.direction == Direction::In { Direction::Out } else { Direction::In }, ..self }
    }
}

impl Design {
    /// The signals that travel with a beat and are switched on, the lowest in a flit first.
    pub fn payload_signals(&self) -> Vec<Signal> {
        let stream = &self.analysis.spec.stream;
        let all = [("tdata", stream.data_width), ("tkeep", stream.keep_width), ("tuser", stream.user_width)];
        all.into_iter().filter(|signal| signal.1 > 0).map(|(name, width)| Signal::input(name, width)).collect()
    }

    fn stream_signals(&self, address: &str) -> Vec<Signal> {
        let handshake = [Signal::input("tvalid", 1), Signal::output("tready", 1), Signal::input("tlast", 1)];
        handshake.into_iter().chain(self.payload_signals()).chain([Signal::input(address, self.widths.id)]).collect()
    }

    /// One endpoint's stream into the fabric.
    pub fn sender_signals(&self) -> Vec<Signal> {
        self.stream_signals("tdest")
    }

    /// One endpoint's stream out of the fabric.
    pub fn receiver_signals(&self) -> Vec<Signal> {
        self.stream_signals("tid").into_iter().map(Signal::reversed).collect()
    }

    /// A link, seen from the router that it enters.
    pub fn link_in_signals(&self) -> Vec<Signal> {
        crate::router::kind(self).link_signals(self)
    }

    pub fn link_out_signals(&self) -> Vec<Signal> {
        self.link_in_signals().into_iter().map(Signal::reversed).collect()
    }

    /// A link between tiles, seen from the tile that it enters. The collective tree has its highest VC.
    pub fn wire_in_signals(&self) -> Vec<Signal> {
        let vcs = self.vcs() + usize::from(self.analysis.tree.is_some());
        let widened = |(signal, width)| Signal { width, ..signal };
        self.link_in_signals().into_iter().zip([vcs, self.widths.link, vcs]).map(widened).collect()
    }

    pub fn wire_out_signals(&self) -> Vec<Signal> {
        self.wire_in_signals().into_iter().map(Signal::reversed).collect()
    }

    /// Whether a tile keeps each packet's destination, drops bad packets and cuts long ones.
    pub fn checks_senders(&self) -> bool {
        self.analysis.spec.channel.is_none() || !self.analysis.spec.router.is_elastic()
    }

    /// The pulses that tell a sender of a bad packet.
    pub fn flag_signals(&self) -> Vec<Signal> {
        if !self.checks_senders() {
            return Vec::new();
        }
        let too_long = self.analysis.spec.stream.max_packet_flits.map(|_| "too_long");
        ["bad_dest"].into_iter().chain(too_long).map(|name| Signal::output(name, 1)).collect()
    }

    /// The ports that have a slice for each of so many lanes.
    pub fn signals_of_lanes(&self, lanes: usize) -> Vec<Signal> {
        let sides =
            [("s_axis_", self.sender_signals()), ("m_axis_", self.receiver_signals()), ("", self.flag_signals())];
        let widened = |prefix, s: &Signal| Signal { name: format!("{prefix}{}", s.name), width: s.width * lanes, ..*s };
        sides.iter().flat_map(|(prefix, signals)| signals.iter().map(move |signal| widened(prefix, signal))).collect()
    }

    pub fn lane_signals(&self) -> Vec<Signal> {
        self.signals_of_lanes(self.lanes())
    }

    /// The dies that have a clock and a reset beside `clk` and `rst_n`.
    pub fn clocked_dies(&self) -> std::ops::Range<usize> {
        1..self.analysis.spec.clocked_dies()
    }

    pub fn clock_of_die(&self, die: usize) -> Clock {
        Clock::of_die(if self.clocked_dies().contains(&die) { die } else { 0 })
    }

    pub fn clock_of_router(&self, router: usize) -> Clock {
        self.clock_of_die(self.analysis.links.dies[router])
    }

    /// That of its router, or `clk` if it is not built.
    pub fn clock_of_endpoint(&self, id: usize) -> Clock {
        self.analysis
            .topology
            .endpoint(id)
            .map_or(Clock(None), |endpoint| self.clock_of_router(endpoint.injects.router))
    }

    /// The dies that have a router. A network without chiplets is die 0.
    pub fn built_dies(&self) -> BTreeSet<usize> {
        self.analysis.topology.live_routers().map(|router| self.analysis.links.dies[router]).collect()
    }

    /// The ports that the additions give a die, each with the name that it has in the network's module.
    pub fn added_die_signals(&self, die: usize) -> Vec<(Signal, Signal)> {
        addition::of(self)
            .flat_map(|addition| addition.die_ports(self))
            .map(|own| (own.clone(), own.of_die(die)))
            .collect()
    }

    /// The ports of the network's module that are no clock's and no lane's.
    pub fn side_signals(&self) -> Vec<Signal> {
        self.built_dies().into_iter().flat_map(|die| self.added_die_signals(die)).map(|pair| pair.1).collect()
    }

    /// The ports of the network's module that belong to no lane.
    pub fn extra_signals(&self) -> Vec<Signal> {
        let clocking =
            self.clocked_dies().flat_map(|die| Clock::of_die(die).ports()).map(|name| Signal::input(name, 1));
        clocking.chain(self.side_signals()).collect()
    }

    /// The ports of the network's module after the clock and the reset.
    pub fn top_signals(&self) -> Vec<Signal> {
        let of_endpoints = self.added_lane_signals(self.analysis.topology.endpoint_ids);
        [self.lane_signals(), of_endpoints, self.extra_signals()].concat()
    }

    /// The ports that the additions give a module with this many endpoints, with a slice for each.
    pub fn added_lane_signals(&self, endpoints: usize) -> Vec<Signal> {
        addition::of(self).flat_map(|addition| addition.endpoint_ports(self, endpoints)).collect()
    }

    /// The ports that the additions give a tile, in groups.
    pub fn added_tile_signals(&self, kind: &TileKind) -> Vec<Vec<Signal>> {
        addition::of(self).flat_map(|addition| addition.tile_ports(self, kind)).collect()
    }

    /// A tile's ports after the clock, the reset and its pins, in groups. Its lanes go network by network.
    pub fn tile_signals(&self, kind: &TileKind) -> Vec<Vec<Signal>> {
        let groups = [
            ("s", self.networks() * kind.senders, [self.sender_signals(), self.flag_signals()].concat()),
            ("m", self.networks() * kind.receivers, self.receiver_signals()),
            ("in", kind.links_in, self.wire_in_signals()),
            ("out", kind.links_out, self.wire_out_signals()),
        ];
        (groups.iter())
            .flat_map(|(prefix, count, signals)| {
                (0..*count).map(move |n| signals.iter().map(|s| s.inner(&format!("{prefix}{n}_"))).collect())
            })
            .collect()
    }
}
