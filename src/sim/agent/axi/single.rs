//! An AHB-Lite or Wishbone manager, which puts its reads and its writes on one bus, a transfer at a time.

use super::contents::{Tally, WRITE};
use super::manager::Channel;
use crate::interface::axi::shell::{DATA_WORD, READS, SIZE_LOW, TRANSFER_LOW};
use crate::sim::{Beat, Fabric};

const NONSEQ: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Address,
    Data,
}

pub struct Single {
    /// The place of its reads among the channels. Its writes are next.
    first_channel: usize,
    is_ahb: bool,
    phase: Phase,
    /// Of the transfer that is under way, or else of the last.
    way: usize,
}

impl Single {
    pub fn new(first_channel: usize, is_ahb: bool) -> Self {
        Self { first_channel, is_ahb, phase: Phase::Idle, way: WRITE }
    }

    pub fn drive(&mut self, channels: &mut [Channel], fabric: &mut Fabric, sent: &mut Tally) {
        let channels = &mut channels[self.first_channel..][..2];
        let (lane, words) = (channels[0].first_lane + READS, 1 << (channels[0].size - 2));
        if self.phase == Phase::Data && self.is_ahb {
            // The write data stays.
            fabric.offer(lane, 0, false);
        }
        if self.phase != Phase::Idle {
            return;
        }
        let Some(way) = [1 - self.way, self.way].into_iter().find(|&way| !channels[way].is_idle()) else {
            return fabric.offer_nothing(lane);
        };
        let (address, size) = channels[way].next_request();
        let payload = fabric.offer(lane, size << SIZE_LOW | NONSEQ << TRANSFER_LOW | way, false);
        let (start, beat) = payload.split_at_mut(DATA_WORD);
        start.copy_from_slice(&[address as u32, (address >> 32) as u32]);
        channels[way].send_whole(beat.split_at_mut(words), sent);
        (self.way, self.phase) = (way, if self.is_ahb { Phase::Address } else { Phase::Data });
    }

    /// Takes HREADY, ACK or ERR. If a transfer has ended, the result is its channel and the cycle of its creation.
    pub fn receive(
        &mut self,
        lane: usize,
        beat: Beat,
        channels: &mut [Channel],
    ) -> Result<Option<(usize, u64)>, String> {
        match self.phase {
            Phase::Idle if self.is_ahb => Ok(None),
            Phase::Idle => Err("a response came for no request".into()),
            Phase::Address => {
                self.phase = Phase::Data;
                Ok(None)
            }
            Phase::Data => {
                self.phase = Phase::Idle;
                let (channel, id) = (self.first_channel + self.way, beat.id | usize::from(lane != READS));
                Ok(channels[channel].receive(Beat { id, ..beat })?.map(|created| (channel, created)))
            }
        }
    }
}
