//! The ports of the top module and of a tile. The printer, the simulator and synthesis share them.

use super::{Design, TileKind};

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
        let vcs = self.vcs();
        vec![Signal::input("valid", vcs), Signal::input("flit", self.widths.flit), Signal::output("credit", vcs)]
    }

    pub fn link_out_signals(&self) -> Vec<Signal> {
        self.link_in_signals().into_iter().map(Signal::reversed).collect()
    }

    /// A link between tiles, seen from the tile that it enters. The collective tree has its highest VC.
    pub fn wire_in_signals(&self) -> Vec<Signal> {
        let vcs = self.vcs() + usize::from(self.analysis.tree.is_some());
        vec![Signal::input("valid", vcs), Signal::input("flit", self.widths.link), Signal::output("credit", vcs)]
    }

    pub fn wire_out_signals(&self) -> Vec<Signal> {
        self.wire_in_signals().into_iter().map(Signal::reversed).collect()
    }

    /// The pulses that tell a sender of a bad packet.
    pub fn flag_signals(&self) -> Vec<Signal> {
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
        let chiplets = self.analysis.spec.link.chiplets.as_ref().filter(|chiplets| chiplets.own_clocks);
        1..chiplets.map_or(1, |chiplets| chiplets.dies.iter().product())
    }

    /// The top module's names for a die's clock and reset.
    pub fn clocking_of_die(&self, die: usize) -> [String; 2] {
        match self.clocked_dies().contains(&die) {
            true => [format!("clk_die{die}"), format!("rst_die{die}_n")],
            false => ["clk", "rst_n"].map(String::from),
        }
    }

    /// The top module's ports that belong to no lane.
    pub fn extra_signals(&self) -> Vec<Signal> {
        let clocking = self.clocked_dies().flat_map(|die| self.clocking_of_die(die)).map(|name| Signal::input(name, 1));
        clocking.chain(self.monitor_signals()).collect()
    }

    /// By plane, its ports as the top module names them: `s_axis_wide_tdata`, `bad_dest_wide`.
    pub fn plane_signals(&self) -> Vec<Vec<Signal>> {
        let named = |plane: &str, signal: Signal| match signal.name.split_once("_axis_") {
            Some((side, role)) => Signal { name: format!("{side}_axis_{plane}_{role}"), ..signal },
            None => Signal { name: format!("{}_{plane}", signal.name), ..signal },
        };
        let planes = self.analysis.spec.planes.iter().zip(&self.planes);
        planes.map(|((name, _), plane)| plane.lane_signals().into_iter().map(|s| named(name, s)).collect()).collect()
    }

    /// The top module's ports after the clock and the reset.
    pub fn top_signals(&self) -> Vec<Signal> {
        if self.planes.is_empty() {
            [self.lane_signals(), self.group_signals(self.analysis.topology.endpoint_ids), self.extra_signals()]
                .concat()
        } else {
            self.plane_signals().concat()
        }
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
