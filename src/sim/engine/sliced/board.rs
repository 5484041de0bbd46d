//! Steps the blocks. A *board* holds one or more copies of a fabric, and each has a *seat* for its agent.
#![allow(unsafe_code, reason = "this file calls the kernels")]

use std::cell::RefCell;
use std::rc::Rc;

use rayon::prelude::*;

use super::Sliced;
use super::activity::{Tallies, Tally};
use super::kernel::LINE_WORDS;
use super::wiring::{Block, PortWord, Wiring};
use crate::bits::{mask, set_bits};
use crate::sim::engine::fabric::{Clocked, Driven, Seen};
use crate::sim::engine::network::Role;

/// With fewer instances, a cycle is over before another core has joined in.
const LEAST_SHARED_OUT: usize = 900;

struct Board<'a> {
    sliced: &'a Sliced,
    wiring: Wiring<'a>,
    /// The memory starts at `first`, on a cache line.
    padded: Vec<u64>,
    first: usize,
    /// The blocks of the parts come first, since the tiles read what they work out.
    parts: usize,
    is_shared_out: bool,
    steps: u64,
    /// By copy.
    seen: Vec<Seen>,
    /// By block, if nets are watched.
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy)]
struct Memory(*mut u64);

// SAFETY: a kernel writes only its own block, and none of the words that other blocks read in the same phase.
unsafe impl Sync for Memory {}

impl<'a> Board<'a> {
    fn new(sliced: &'a Sliced, copies: usize) -> Self {
        let wiring = Wiring::new(sliced, copies);
        let mut padded = vec![0; wiring.size + LINE_WORDS];
        let first = padded.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS;
        let memory = &mut padded[first..];
        wiring.start.iter().for_each(|&(word, value)| memory[word] = value);
        for block in &wiring.blocks {
            for (position, site, _) in block.sites() {
                block.spot(block.kind.boundary.live, position).set(memory, true);
                for &(slot, bit) in &block.kind.boundary.pins {
                    block.spot(slot, position).set(memory, site.pins[bit / 32] >> (bit % 32) & 1 == 1);
                }
            }
        }
        let is_watched = sliced.kinds.iter().any(|kind| !kind.boundary.watched.is_empty());
        let mut board = Self {
            sliced,
            parts: wiring.blocks.iter().filter(|block| block.kind.role == Role::Part).count(),
            is_shared_out: sliced.instances() >= LEAST_SHARED_OUT,
            tallies: wiring.blocks.iter().filter(|_| is_watched).map(Tally::new).collect(),
            wiring,
            padded,
            first,
            steps: 0,
            seen: (0..copies).map(|_| Seen::default()).collect(),
        };
        // SAFETY: the wiring laid out each block as its kernel expects, here and below.
        board.call(0..board.wiring.blocks.len(), |block, slots, _| unsafe {
            (block.kind.library.reset)(slots);
            (block.kind.library.show)(slots);
        });
        board
    }

    fn memory(&self) -> &[u64] {
        &self.padded[self.first..]
    }

    /// Gives `kernel` each of these blocks, its slots and the memory.
    fn call(&mut self, blocks: std::ops::Range<usize>, kernel: impl Fn(&Block, *mut u64, *const u64) + Sync) {
        let memory = &Memory(self.padded[self.first..].as_mut_ptr());
        let call = |block: &Block| kernel(block, { memory }.0.wrapping_add(block.base), memory.0);
        let blocks = &self.wiring.blocks[blocks];
        // From outside the pool, every call would have to wake it.
        if self.is_shared_out && rayon::current_thread_index().is_some() {
            blocks.par_iter().for_each(call)
        } else {
            blocks.iter().for_each(call)
        }
    }

    fn step(&mut self, ticks: &[u8]) {
        let (parts, all) = (self.parts, self.wiring.blocks.len());
        if parts > 0 || ticks.len() > 1 {
            self.broadcast(ticks);
        }
        let is_due = |block: &Block| block.domains.iter().any(|&domain| ticks[domain] != 0);
        for stage in [0..parts, parts..all] {
            // SAFETY: as above; the moves lead only to words of the memory.
            self.call(stage, |block, slots, memory| unsafe {
                if is_due(block) {
                    (block.kind.library.edge)(slots, memory, block.moves.as_ptr());
                }
            });
        }
        self.look(ticks);
        for (tally, block) in self.tallies.iter_mut().zip(&self.wiring.blocks).filter(|(_, block)| is_due(block)) {
            tally.add(&self.padded[self.first..][block.slots(block.kind.boundary.watched.clone())]);
        }
        // SAFETY: as above.
        self.call(0..all, |block, slots, _| unsafe {
            if is_due(block) {
                (block.kind.library.show)(slots);
            }
        });
        self.steps += 1;
    }

    /// Sets the slots that are alike in all instances: the ticks, and the word that the parts share.
    fn broadcast(&mut self, ticks: &[u8]) {
        let (memory, blocks) = (&mut self.padded[self.first..], &self.wiring.blocks);
        let mut common = 0;
        for block in &blocks[..self.parts] {
            for &(slot, bit) in &block.kind.boundary.common[1] {
                let words = [slot, block.kind.boundary.live].map(|slot| &memory[block.slots(slot..slot + 1)]);
                common |= u64::from(words[0].iter().zip(words[1]).any(|(wire, live)| wire & live != 0)) << bit;
            }
        }
        for block in blocks {
            let boundary = &block.kind.boundary;
            let ticks =
                boundary.ticks.clone().zip(block.domains).map(|(slot, &domain)| (slot, u64::from(ticks[domain])));
            for (slot, level) in ticks.chain(boundary.common[0].iter().map(|&(slot, bit)| (slot, common >> bit & 1))) {
                memory[block.slots(slot..slot + 1)].fill(level.wrapping_neg());
            }
        }
    }

    /// Notes what happened at the agents' ports.
    fn look(&mut self, ticks: &[u8]) {
        let (memory, Wiring { senders, receivers, .. }) = (&self.padded[self.first..], &self.wiring);
        for Seen { taken, shown } in &mut self.seen {
            taken.clear();
            shown.clear();
        }
        let active = |word: &PortWord| {
            let [valid, other] = word.words.map(|word| memory[word]);
            set_bits(if ticks[word.domain] == 0 { 0 } else { valid & other & word.used })
        };
        for word in senders {
            for [copy, lane, _] in active(word).map(|bit| word.ports[bit]) {
                self.seen[copy as usize].taken.push(lane);
            }
        }
        for word in receivers {
            for [copy, lane, beat] in active(word).map(|bit| word.ports[bit]) {
                let shown = &mut self.seen[copy as usize].shown;
                shown.push(lane);
                shown.extend(
                    (0..self.sliced.beat_words).map(|n| (memory[beat as usize + n / 2] >> (n % 2 * 32)) as u32),
                );
            }
        }
    }
}

pub struct Seat<'a> {
    board: Rc<RefCell<Board<'a>>>,
    copy: usize,
    steps: u64,
}

pub fn seats(sliced: &Sliced, copies: usize) -> Vec<Seat<'_>> {
    let board = Rc::new(RefCell::new(Board::new(sliced, copies)));
    (0..copies).map(|copy| Seat { board: board.clone(), copy, steps: 0 }).collect()
}

impl Clocked for Seat<'_> {
    fn present(&mut self, Driven { beat_words, offers, ready, new_offers, new_ready }: &Driven) {
        let Board { wiring, padded, first, .. } = &mut *self.board.borrow_mut();
        let (memory, spots) = (&mut padded[*first..], &wiring.driven[self.copy * ready.len()..]);
        new_ready.iter().for_each(|&lane| spots[lane as usize][1].set(memory, ready[lane as usize] != 0));
        for lane in new_offers.iter().map(|&lane| lane as usize) {
            let (beat, to) = (&offers[lane * beat_words..][..*beat_words], wiring.offer(self.copy, lane));
            spots[lane][0].set(memory, beat[0] & 1 == 1);
            let word = |index: usize| beat.get(index).map_or(0, |&word| u64::from(word));
            (0..wiring.chunks).for_each(|chunk| memory[to + chunk] = word(2 * chunk) | word(2 * chunk + 1) << 32);
        }
    }

    /// The first seat to come to an edge steps the board.
    fn step(&mut self, ticks: &[u8], _: [u64; 2], _: &Driven, seen: &mut Seen) -> bool {
        let mut board = self.board.borrow_mut();
        if board.steps == self.steps {
            board.step(ticks);
        }
        self.steps += 1;
        std::mem::swap(seen, &mut board.seen[self.copy]);
        true
    }

    fn link_flits(&self) -> Vec<u64> {
        let board = self.board.borrow();
        let counts = &board.wiring.counts[self.copy * board.sliced.links..][..board.sliced.links];
        counts.iter().map(|&word| if word == 0 { 0 } else { board.memory()[word] }).collect()
    }

    fn tallies(&self) -> Tallies {
        Tallies(self.board.borrow().tallies.clone())
    }

    fn waits(&mut self) -> Vec<u32> {
        let mut board = self.board.borrow_mut();
        let all = 0..board.wiring.blocks.len();
        // SAFETY: as above.
        board.call(all, |block, slots, _| unsafe { (block.kind.library.probe)(slots) });
        let mut probes = std::collections::BTreeMap::new();
        for block in &board.wiring.blocks {
            for (position, &(site, _)) in block.instances.iter().enumerate().filter(|(_, it)| it.1 == self.copy) {
                let bits = Vec::from_iter(
                    block.kind.boundary.probe.clone().map(|slot| block.spot(slot, position).get(board.memory())),
                );
                probes.insert((block.kind.index, site), Vec::from_iter(bits.chunks(32).map(|bits| mask(bits) as u32)));
            }
        }
        probes.into_values().flatten().collect()
    }
}

/// A fabric whose run is over costs the others nothing more.
impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let Board { wiring, padded, first, .. } = &mut *self.board.borrow_mut();
        for block in &wiring.blocks {
            for (position, ..) in block.sites().filter(|site| site.2 == self.copy) {
                block.spot(block.kind.boundary.live, position).set(&mut padded[*first..], false);
            }
        }
    }
}
