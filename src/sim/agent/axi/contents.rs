//! The scoreboard. Each word of each memory has a value that follows from its place, one for reads and one for writes.
//! So a word that is corrupt, or reaches the wrong memory, address or byte lanes, is seen where it arrives.

use crate::interface::axi::{Axi, Window};
use crate::sim::mix;

pub const READ: usize = 0;
pub const WRITE: usize = 1;

/// A subordinate, by its endpoint, with a mask of the address bits that it sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contents {
    pub endpoint: usize,
    /// Its place in a segment.
    pub member: usize,
    pub mask: u64,
}

impl Contents {
    pub fn new(endpoint: usize, address_width: usize) -> Self {
        Self { endpoint, member: 0, mask: u64::MAX >> (64 - address_width) }
    }

    pub fn word(&self, way: usize, address: u64) -> u32 {
        let owner = (self.member as u64) << 32 | (2 * self.endpoint + way) as u64;
        mix((address & self.mask) ^ owner.wrapping_mul(0x9e37_79b9_7f4a_7c15)) as u32
    }
}

/// A region as a manager sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// In the system, and at the manager. The second may lie below zero if only a later part is remapped.
    pub base: u64,
    pub own_base: u64,
    /// The bits of an offset within a turn, if the region is interleaved.
    pub turn_bits: Option<u32>,
    pub members: Vec<Contents>,
}

impl View {
    pub fn of(axi: &Axi, Window { region, start, from, .. }: &Window) -> Self {
        let group = &axi.groups[region.group];
        let ports = group.ports[region.members.clone()].iter();
        let members = ports.map(|port| Contents::new(port.endpoint, group.address_width)).collect();
        let own_base = from.wrapping_sub(start - region.base) as u64;
        Self { base: region.base as u64, own_base, turn_bits: region.granule.map(u128::ilog2), members }
    }

    pub fn address(&self, offset: u64) -> u64 {
        self.own_base.wrapping_add(offset)
    }

    /// The word at an offset from the region's base.
    pub fn word(&self, way: usize, offset: u64) -> u32 {
        let Some(bits) = self.turn_bits else { return self.members[0].word(way, self.base + offset) };
        let (turn, ways) = (offset >> bits, self.members.len() as u64);
        self.members[(turn % ways) as usize].word(way, self.base + ((turn / ways) << bits) + offset % (1 << bits))
    }
}

/// The number of some words and their sum, by which a write that is lost or repeated shows in the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub u64, pub u64);

impl Tally {
    pub fn add(&mut self, word: u32) {
        *self = Self(self.0 + 1, self.1.wrapping_add(word.into()));
    }

    /// The four bytes of a word add up to the same.
    pub fn add_byte(&mut self, address: u64, byte: u32) {
        *self = Self(self.0 + u64::from(address % 4 == 3), self.1.wrapping_add(u64::from(byte) << (address % 4 * 8)));
    }
}
