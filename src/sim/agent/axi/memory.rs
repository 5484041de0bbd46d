//! A memory that takes every request at once, and answers in order after its latency.

use std::collections::VecDeque;

use super::contents::{Contents, READ, Tally, WRITE};
use crate::interface::axi::shell::{READS, SIZE_LOW, WRITE_DATA, WRITES};
use crate::sim::{Beat, Fabric};

#[derive(Clone, Copy, Debug)]
struct Request {
    id: u32,
    address: u64,
    size: usize,
    /// That have still to move.
    beats: usize,
    /// The first cycle of `clk` in which it may be answered.
    due: u64,
}

pub struct Memory {
    contents: Contents,
    first_lane: usize,
    /// AXI's `size` of its bus.
    size: usize,
    is_lite: bool,
    /// The cycles of `clk` for which it holds an answer back. With none, it answers in its next cycle.
    delay: u64,
    reads: VecDeque<Request>,
    writes: VecDeque<Request>,
    /// Beats of data that came before their address, each with its WLAST.
    early: VecDeque<(bool, Vec<u32>)>,
    /// The IDs of the writes that it has still to answer, and when each is due.
    answers: VecDeque<(u32, u64)>,
    is_offering: [bool; 2],
}

impl Memory {
    pub fn new(contents: Contents, first_lane: usize, size: usize, is_lite: bool, delay: u64) -> Self {
        let (reads, writes, early, answers, is_offering) = Default::default();
        Self { contents, first_lane, size, is_lite, delay, reads, writes, early, answers, is_offering }
    }

    /// The address of each word of the bus, in a request's next beat.
    fn addresses(&self, request: &Request) -> impl Iterator<Item = u64> + use<> {
        let first = request.address >> self.size << self.size;
        (0..1 << (self.size - 2)).map(move |word| first + 4 * word)
    }

    pub fn drive(&mut self, cycle: u64, fabric: &mut Fabric) {
        if let Some(request) = self.reads.front().filter(|request| !self.is_offering[READS] && request.due <= cycle) {
            let payload = fabric.offer(self.first_lane + READS, 0, request.beats == 1);
            payload[0] = request.id;
            payload[1..]
                .iter_mut()
                .zip(self.addresses(request))
                .for_each(|(word, at)| *word = self.contents.word(READ, at));
            self.is_offering[READS] = true;
        }
        if let Some(&(id, _)) = self.answers.front().filter(|answer| !self.is_offering[WRITES] && answer.1 <= cycle) {
            fabric.offer(self.first_lane + WRITES, 0, false)[0] = id;
            self.is_offering[WRITES] = true;
        }
    }

    /// Moves on from a response that the fabric has taken on one of its lanes.
    pub fn advance(&mut self, lane: usize, fabric: &mut Fabric) {
        fabric.offer_nothing(self.first_lane + lane);
        self.is_offering[lane] = false;
        if lane == READS {
            step(&mut self.reads);
        } else {
            self.answers.pop_front();
        }
    }

    pub fn receive(&mut self, cycle: u64, lane: usize, beat: Beat, written: &mut Tally) -> Result<(), String> {
        let due = if self.delay > 0 { cycle + 1 + self.delay } else { 0 };
        if lane == WRITE_DATA && self.writes.is_empty() {
            self.early.push_back((beat.last, beat.payload.to_vec()));
        } else if lane == WRITE_DATA {
            self.write(beat.last, beat.payload, due, written)?;
        } else {
            let (id, address) = (beat.payload[0], u64::from(beat.payload[2]) << 32 | u64::from(beat.payload[1]));
            let size = if self.is_lite { self.size } else { beat.id >> SIZE_LOW & 7 };
            let queue = if lane == READS { &mut self.reads } else { &mut self.writes };
            queue.push_back(Request { id, address, size, beats: 1 + beat.id % (1 << SIZE_LOW), due });
            while let Some((last, payload)) = self.writes.front().and_then(|_| self.early.pop_front()) {
                self.write(last, &payload, due, written)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, last: bool, payload: &[u32], due: u64, written: &mut Tally) -> Result<(), String> {
        let (request, (data, strobes)) = (self.writes[0], payload[1..].split_at(1 << (self.size - 2)));
        if !self.is_lite && last != (request.beats == 1) {
            return Err(format!("WLAST is wrong in the write at {:#x}", request.address));
        }
        for (index, (&word, address)) in data.iter().zip(self.addresses(&request)).enumerate() {
            match strobes[index / 8] >> (index % 8 * 4) & 0xf {
                0 => {}
                0xf if word == self.contents.word(WRITE, address) => written.add(word),
                _ => return Err(format!("the word written at {address:#x} is corrupt, or belongs elsewhere")),
            }
        }
        self.answers.extend(step(&mut self.writes).map(|id| (id, due)));
        Ok(())
    }
}

/// Counts a beat of the oldest request, and gives its ID if that was its last.
fn step(requests: &mut VecDeque<Request>) -> Option<u32> {
    let request = requests.front_mut()?;
    request.beats -= 1;
    request.address = (request.address >> request.size).wrapping_add(1) << request.size;
    if request.beats == 0 { requests.pop_front().map(|request| request.id) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes one word of a 64-bit bus at 0x14, with the data before the address.
    fn write(last: bool, word: u32, strobes: u32) -> Result<(u64, Vec<u32>), String> {
        let (mut memory, mut written) = (Memory::new(Contents::new(1, 12), 0, 3, false, 0), Tally::default());
        memory.receive(0, WRITE_DATA, Beat { id: 0, last, payload: &[0, 0, word, strobes] }, &mut written)?;
        memory.receive(0, WRITES, Beat { id: 2 << SIZE_LOW, last: false, payload: &[9, 0x14, 0] }, &mut written)?;
        Ok((written.0, memory.answers.iter().map(|answer| answer.0).collect()))
    }

    #[test]
    fn a_write_must_bring_the_word_of_its_place() {
        let word = |endpoint, address| Contents::new(endpoint, 12).word(WRITE, address);
        assert_eq!(write(true, word(1, 0x14), 0xf0), Ok((1, vec![9])));
        for (last, word, strobes) in [
            (false, word(1, 0x14), 0xf0),
            (true, word(2, 0x14), 0xf0),
            (true, word(1, 0x10), 0xf0),
            (true, word(1, 0x14), 0x70),
            (true, word(1, 0x14), 0xff),
        ] {
            assert!(write(last, word, strobes).is_err());
        }
    }
}
