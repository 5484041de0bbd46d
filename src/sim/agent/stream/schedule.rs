//! When the packets of a trace are created: in their cycles, but not until those that they wait for have arrived.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::traffic::{Packet, Trace, Traced};

pub struct Schedule<'a> {
    trace: &'a Trace,
    /// The packets that wait for nothing, by cycle and then by row, the first last.
    free: Vec<(u64, usize)>,
    /// Those that have stopped waiting.
    freed: BinaryHeap<Reverse<(u64, usize)>>,
    /// By packet, the arrivals that it still waits for.
    missing: Vec<usize>,
    /// By source, the packets that it has been given, so that a serial number leads to a row.
    given: Vec<Vec<usize>>,
}

impl<'a> Schedule<'a> {
    pub fn new(trace: &'a Trace, endpoints: usize) -> Self {
        let missing = trace.waits.as_ref().map_or(Vec::new(), |waits| waits.counts.clone());
        let is_free = |place: &usize| missing.get(*place).is_none_or(|&count| count == 0);
        let timed = |place: usize| (trace.packets[place].packet.created, place);
        let mut free: Vec<_> = (0..trace.packets.len()).filter(is_free).map(timed).collect();
        free.sort_unstable_by_key(|&due| Reverse(due));
        Self { trace, free, freed: BinaryHeap::new(), missing, given: vec![Vec::new(); endpoints] }
    }

    fn first(&self) -> Option<(u64, usize)> {
        self.free.last().copied().into_iter().chain(self.freed.peek().map(|due| due.0)).min()
    }

    /// When the next packet is created, as far as the arrivals so far tell.
    pub fn next_due(&self) -> Option<u64> {
        self.first().map(|(cycle, _)| cycle)
    }

    /// A packet that has been created by this cycle, and its source.
    pub fn take_due(&mut self, cycle: u64) -> Option<(usize, Packet)> {
        let (created, place) = self.first().filter(|due| due.0 <= cycle)?;
        if self.free.pop_if(|due| due.1 == place).is_none() {
            self.freed.pop();
        }
        let Traced { source, packet, .. } = self.trace.packets[place];
        self.given[source].push(place);
        Some((source, Packet { created, ..packet }))
    }

    pub fn note_arrival(&mut self, source: usize, serial: u64, cycle: u64) {
        let Some(waits) = &self.trace.waits else { return };
        for &follower in &waits.followers[self.given[source][serial as usize]] {
            self.missing[follower] -= 1;
            if self.missing[follower] == 0 {
                self.freed.push(Reverse((self.trace.packets[follower].packet.created.max(cycle + 1), follower)));
            }
        }
    }

    /// A packet's line in the trace, and its id if it has one.
    pub fn origin(&self, source: usize, serial: u64) -> (u64, Option<String>) {
        let place = self.given[source][serial as usize];
        (self.trace.packets[place].line, self.trace.waits.as_ref().map(|waits| waits.ids[place].clone()))
    }
}
