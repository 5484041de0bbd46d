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

    fn reversed(self) -> Self {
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
        let vcs = self.analysis.program.vcs;
        vec![Signal::input("valid", vcs), Signal::input("flit", self.widths.flit), Signal::output("credit", vcs)]
    }

    pub fn link_out_signals(&self) -> Vec<Signal> {
        self.link_in_signals().into_iter().map(Signal::reversed).collect()
    }

    /// The top module's ports after the clock and the reset.
    pub fn top_signals(&self) -> Vec<Signal> {
        let count = self.analysis.topology.endpoint_ids;
        let all = |prefix: &'static str, signals: Vec<Signal>| {
            signals.into_iter().map(move |s| Signal {
                name: format!("{prefix}{}", s.name),
                width: s.width * count,
                ..s
            })
        };
        (all("s_axis_", self.sender_signals()).chain(all("m_axis_", self.receiver_signals())))
            .chain([Signal::output("bad_dest", count)])
            .collect()
    }

    /// A tile's ports after the clock, the reset and its pins, in groups.
    pub fn tile_signals(&self, kind: &TileKind) -> Vec<Vec<Signal>> {
        let mut sender = self.sender_signals();
        sender.push(Signal::output("bad_dest", 1));
        let groups = [
            ("s", kind.senders, sender),
            ("m", kind.receivers, self.receiver_signals()),
            ("in", kind.links_in, self.link_in_signals()),
            ("out", kind.links_out, self.link_out_signals()),
        ];
        (groups.iter())
            .flat_map(|(prefix, count, signals)| {
                (0..*count).map(move |n| signals.iter().map(|s| s.inner(&format!("{prefix}{n}_"))).collect())
            })
            .collect()
    }
}
