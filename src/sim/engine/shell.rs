//! How an interface tells the simulator what surrounds a network.
//!
//! An agent drives the *outer* lanes, each of which has a stream in and a stream out. The network's own lanes are the
//! *inner* ones, member after member. A part stands between the two, and is stepped like a tile.

use crate::design::Signal;
use crate::emit::verilog::Connections;
use crate::plan::Clock;

/// A signal's place in a stream.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    Ready,
    /// Its lowest bit in the beat.
    At(usize),
}

impl Field {
    pub const VALID: Self = Self::At(0);
    pub const LAST: Self = Self::At(1);
    /// The 30 bits that an agent sees as a beat's `id`.
    pub const ID: Self = Self::At(2);

    pub const fn payload(bit: usize) -> Self {
        Self::At(32 + bit)
    }
}

/// What a port, or an equal slice of one, is wired to. The numbers count within the module.
#[derive(Clone, Copy, Debug)]
pub enum Tie {
    Outer(usize, Field),
    Inner(usize, Field),
    /// A word of the place's constants.
    Pin(usize),
    /// A bit of a word that all parts share. It is the OR of what they drive, which must come from registers.
    Common(usize),
    Clock(usize),
    Reset,
    /// An input of ones.
    High,
    /// An input of zeros, or an output that nothing reads.
    Idle,
    /// The valid or credit wires of a link, and its flit.
    Handshake(usize),
    Flit(usize),
    /// A link's ready wire. It is kept inverted, so that all the wires of an idle link are zero.
    Stall(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub module: String,
    pub parameters: Option<Connections>,
    pub ports: Vec<(Signal, Vec<Tie>)>,
    /// Whether no output depends on an input in the same cycle, which halves the work.
    pub is_registered: bool,
    pub places: Vec<Place>,
}

/// One instance of a part.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// Its inner lanes run on the first.
    pub clocks: Vec<Clock>,
    pub outer: Vec<usize>,
    pub inner: Vec<usize>,
    pub pins: Vec<u32>,
}

#[derive(Debug)]
pub struct Shell {
    /// By outer lane, its clock.
    pub lanes: Vec<Clock>,
    /// The most in any beat on those lanes.
    pub payload_bits: usize,
    /// For the tiled and sliced engines. If there are none, the outer lanes are the network's own.
    pub parts: Vec<Part>,
    /// For the flat engine, the top module, and the path within it to each member.
    pub whole: Part,
    pub scopes: Vec<String>,
    /// What a user should know about the measurement.
    pub caveat: Option<String>,
}

impl Part {
    pub fn new(module: String) -> Self {
        Self { module, ..Self::default() }
    }

    pub fn tie(&mut self, port: Signal, tie: Tie) {
        self.ports.push((port, vec![tie]));
    }

    pub fn tie_clock(&mut self, [clock, reset]: [impl Into<String>; 2], index: usize) {
        self.tie(Signal::input(clock, 1), Tie::Clock(index));
        self.tie(Signal::input(reset, 1), Tie::Reset);
    }

    /// A top module with these clocks, all so many outer lanes, and outputs that come from registers.
    pub fn whole(module: String, clocks: Vec<Clock>, lanes: usize) -> Self {
        let mut whole = Self { is_registered: true, ..Self::new(module) };
        clocks.iter().enumerate().for_each(|(index, clock)| whole.tie_clock(clock.ports(), index));
        whole.places.push(Place { clocks, outer: (0..lanes).collect(), ..Place::default() });
        whole
    }
}
