//! A member of a segment, which answers each access after its latency.

use super::contents::{Contents, READ, Tally, WRITE};
use crate::config::axi::{Protocol, Table};
use crate::interface::axi::shell::{DATA_WORD, SIZE_LOW, WRITES};
use crate::sim::{Beat, Fabric};

#[derive(Clone, Copy, Debug)]
struct Access {
    address: u64,
    is_write: bool,
    /// HSIZE, for AHB-Lite.
    size: usize,
    /// The first cycle of `clk` in which it may be answered.
    due: u64,
    is_answered: bool,
}

pub struct Peripheral {
    contents: Contents,
    first_lane: usize,
    bytes: usize,
    is_ahb: bool,
    delay: u64,
    /// By lane.
    accesses: [Option<Access>; 2],
}

impl Peripheral {
    pub fn new(contents: Contents, first_lane: usize, table: &Table, delay: u64) -> Self {
        let (bytes, is_ahb) = (table.data_width / 8, table.protocol == Protocol::Ahb);
        Self { contents, first_lane, bytes, is_ahb, delay, accesses: [None; 2] }
    }

    /// Each byte lane of its bus with its address, and the byte that belongs there.
    fn lanes(&self, way: usize, access: &Access) -> impl Iterator<Item = (usize, u64, u32)> + use<> {
        let (contents, first) = (self.contents, access.address & !(self.bytes as u64 - 1));
        let byte = move |address: u64| contents.word(way, address & !3) >> (address % 4 * 8) & 0xff;
        (0..self.bytes).map(move |lane| (lane, first + lane as u64, byte(first + lane as u64)))
    }

    pub fn drive(&mut self, cycle: u64, fabric: &mut Fabric) {
        for lane in 0..self.accesses.len() {
            match self.accesses[lane] {
                Some(access) if access.is_answered => {}
                Some(access) if access.due <= cycle => {
                    let data = &mut fabric.offer(self.first_lane + lane, 0, false)[1..];
                    data.fill(0);
                    self.lanes(READ, &access).for_each(|(lane, _, byte)| data[lane / 4] |= byte << (lane % 4 * 8));
                    self.accesses[lane] = Some(Access { is_answered: true, ..access });
                }
                // HREADY is high between data phases.
                None if self.is_ahb => drop(fabric.offer(self.first_lane + lane, 0, false)),
                _ => fabric.offer_nothing(self.first_lane + lane),
            }
        }
    }

    /// Takes what the fabric shows at an edge. The result says whether an access ended.
    pub fn receive(&mut self, cycle: u64, lane: usize, beat: Beat, written: &mut Tally) -> Result<bool, String> {
        let Some(access) = self.accesses[lane] else {
            self.accesses[lane] = Some(Access {
                address: u64::from(beat.payload[1]) << 32 | u64::from(beat.payload[0]),
                is_write: lane == WRITES || beat.id & 1 != 0,
                size: beat.id >> SIZE_LOW & 7,
                due: if self.delay > 0 { cycle + 1 + self.delay } else { 0 },
                is_answered: false,
            });
            return Ok(false);
        };
        if access.is_answered {
            self.accesses[lane] = None;
        }
        if access.is_answered && access.is_write {
            self.write(&access, &beat.payload[DATA_WORD..], written)?;
        }
        Ok(access.is_answered)
    }

    fn write(&self, access: &Access, payload: &[u32], written: &mut Tally) -> Result<(), String> {
        let (data, strobes) = payload.split_at(self.bytes.div_ceil(4));
        for (lane, address, byte) in self.lanes(WRITE, access) {
            let is_written = match self.is_ahb {
                true => address >> access.size == access.address >> access.size,
                false => strobes[lane / 32] >> (lane % 32) & 1 != 0,
            };
            if is_written && data[lane / 4] >> (lane % 4 * 8) & 0xff != byte {
                return Err(format!("the byte written at {address:#x} is corrupt, or belongs elsewhere"));
            } else if is_written {
                written.add_byte(address, byte);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes the upper half of the word at 0x14 on a bus of 16 bits.
    fn write(data: u32, strobes: u32) -> Result<Tally, String> {
        let contents = Contents::new(1, 12);
        let peripheral = Peripheral { contents, first_lane: 0, bytes: 2, is_ahb: false, delay: 0, accesses: [None; 2] };
        let (access, mut written) =
            (Access { address: 0x16, is_write: true, size: 0, due: 0, is_answered: true }, Tally(0, 0));
        peripheral.write(&access, &[data, strobes], &mut written).map(|()| written)
    }

    #[test]
    fn a_write_must_bring_the_bytes_of_its_place() {
        let word = Contents::new(1, 12).word(WRITE, 0x14);
        assert_eq!(write(word >> 16, 3), Ok(Tally(1, u64::from(word & 0xffff_0000))));
        assert_eq!(write(word >> 16 ^ 0x100, 1), Ok(Tally(0, u64::from(word & 0x00ff_0000))));
        let other = Contents { member: 1, ..Contents::new(1, 12) }.word(WRITE, 0x14);
        assert!([word & 0xffff, word >> 16 ^ 0x100, other >> 16].iter().all(|&data| write(data, 3).is_err()));
    }
}
