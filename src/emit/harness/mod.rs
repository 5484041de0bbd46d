//! What the simulator compiles around the RTL: a wrapper for each kind of tile, or for the whole
//! top module, whose ports are whole words.

mod dual_plane;
mod fabric;
mod packer;
mod tiles;

pub use dual_plane::both_planes;
pub use fabric::whole_fabric;
pub use tiles::parts;

use crate::analysis::OPERATION_WIDTH;
use crate::design::{Design, TileKind};

/// Enough for any group's number.
const GROUP_BITS: usize = 6;

/// The numbers that the C++ side needs to know about a wrapper.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub senders: usize,
    pub receivers: usize,
    pub links_in: usize,
    pub links_out: usize,
    pub flit_words: usize,
    pub pin_words: usize,
    pub wait_words: usize,
    pub is_whole_fabric: bool,
    /// Clock edges after a tile's last flit has left until its registers are still; `None` if it is always clocked.
    pub settling_edges: Option<usize>,
}

impl Shape {
    /// Slots of 16 bits for the valids and credits, padded to 64 bits.
    pub fn handshake_slots(&self) -> usize {
        (self.links_in + self.links_out).next_multiple_of(4)
    }
}

#[derive(Debug)]
pub struct Harness {
    pub module: String,
    pub text: String,
    pub shape: Shape,
}

/// Words of a beat: `{id, last, valid}`, then the payload.
pub fn beat_words(design: &Design) -> usize {
    1 + design.widths.payload.div_ceil(32)
}

/// Words of a router's probe: a bit for each input VC and output VC.
pub fn wait_words(design: &Design, kind: &TileKind) -> usize {
    (kind.inputs() * kind.outputs() * design.vcs().pow(2)).div_ceil(32)
}

/// The `id` of a beat on a collective lane.
pub fn group_address(group: usize, operation: usize, sender: usize) -> usize {
    (sender << OPERATION_WIDTH | operation) << GROUP_BITS | group
}
