//! Checks that each beat arrives once, intact, at its destination and in order.
//! With several virtual networks, its endpoints are lanes.

use crate::sim::{Beat, mix};
use crate::traffic::Packet;

/// A packet that has begun to enter the network. Its payload follows from `key`.
#[derive(Clone, Copy, Debug)]
pub struct InFlight {
    pub packet: Packet,
    pub source: usize,
    pub is_reply: bool,
    pub serial: u64,
    key: u64,
}

#[derive(Clone, Copy, Debug)]
struct Arriving {
    flight: InFlight,
    beats: u32,
}

#[derive(Debug)]
pub struct Scoreboard {
    ordered: bool,
    /// The bits of a payload's last word that exist.
    top_mask: u32,
    /// By source, oldest first, the packets of which nothing has arrived.
    travelling: Vec<Vec<InFlight>>,
    /// By receiver.
    arriving: Vec<Option<Arriving>>,
    in_flight: usize,
}

impl Scoreboard {
    pub fn new(endpoints: usize, payload_bits: usize, ordered: bool) -> Self {
        Self {
            ordered,
            top_mask: u32::MAX >> (payload_bits.next_multiple_of(32) - payload_bits),
            travelling: vec![Vec::new(); endpoints],
            arriving: vec![None; endpoints],
            in_flight: 0,
        }
    }

    /// Packets that have begun and not yet wholly arrived.
    pub fn in_flight(&self) -> usize {
        self.in_flight
    }

    /// The packet of which a receiver has had some beats.
    pub fn arriving_at(&self, receiver: usize) -> Option<InFlight> {
        self.arriving[receiver].map(|arriving| arriving.flight)
    }

    /// `serial` tells the packets of one source apart.
    pub fn begin(&mut self, source: usize, serial: u64, packet: Packet, is_reply: bool) -> InFlight {
        let flight = InFlight { packet, source, is_reply, serial, key: mix(serial << 16 ^ source as u64) };
        self.travelling[source].push(flight);
        self.in_flight += 1;
        flight
    }

    fn word(&self, key: u64, beat: u32, index: usize, words: usize) -> u32 {
        let word = mix(key.wrapping_add(u64::from(beat) << 16 | index as u64)) as u32;
        if index + 1 == words { word & self.top_mask } else { word }
    }

    #[inline]
    pub fn fill(&self, flight: &InFlight, beat: u32, payload: &mut [u32]) {
        (0..payload.len()).for_each(|index| payload[index] = self.word(flight.key, beat, index, payload.len()));
    }

    fn fits(&self, flight: &InFlight, number: u32, beat: Beat) -> bool {
        let words = beat.payload.len();
        (beat.last == (number + 1 == flight.packet.flits))
            && beat.payload.iter().enumerate().all(|(index, &word)| word == self.word(flight.key, number, index, words))
    }

    /// Takes a beat, and gives its packet if that is now whole. The error says what is wrong.
    #[inline]
    pub fn receive(&mut self, receiver: usize, beat: Beat) -> Result<Option<InFlight>, String> {
        let follows = |it: &Arriving| it.flight.source == beat.id && self.fits(&it.flight, it.beats, beat);
        if !self.arriving[receiver].as_ref().is_some_and(follows) {
            self.identify(receiver, beat)?;
        }
        if !beat.last {
            self.arriving[receiver].iter_mut().for_each(|arriving| arriving.beats += 1);
            return Ok(None);
        }
        self.in_flight -= 1;
        Ok(self.arriving[receiver].take().map(|arriving| arriving.flight))
    }

    /// Finds the packet that a beat belongs to. With narrow data and free order, a packet that has
    /// `begun` to arrive can turn out to be another with the same first beats.
    fn identify(&mut self, receiver: usize, beat: Beat) -> Result<(), String> {
        let (source, words, begun) = (beat.id, beat.payload.len(), self.arriving[receiver].as_ref());
        if let Some(other) = begun.map(|arriving| arriving.flight.source).filter(|&other| other != source) {
            return Err(format!("a beat from endpoint {source} came inside a packet from {other}"));
        }
        let beats = begun.map_or(0, |arriving| arriving.beats);
        let starts_alike = |other: &InFlight| {
            let same = |first: &InFlight, beat| {
                (0..words).all(|i| self.word(first.key, beat, i, words) == self.word(other.key, beat, i, words))
            };
            other.packet.flits > beats
                && begun.is_none_or(|arriving| (0..beats).all(|beat| same(&arriving.flight, beat)))
        };
        let travelling = self.travelling.get(source).map_or(&[][..], Vec::as_slice);
        let mut for_here =
            travelling.iter().enumerate().filter(|(_, flight)| flight.packet.dest == receiver).peekable();
        let oldest = for_here.peek().map(|(place, _)| *place);
        let place = match for_here.find(|(_, flight)| starts_alike(flight) && self.fits(flight, beats, beat)) {
            Some((place, _)) if !self.ordered || (begun.is_none() && Some(place) == oldest) => place,
            Some(_) if begun.is_none() => {
                return Err(format!("a packet from endpoint {source} overtook an earlier one"));
            }
            None if begun.is_none() && oldest.is_none() => {
                return Err(format!("a packet from endpoint {source} was not sent here, or came twice"));
            }
            _ => {
                return Err(format!("beat {beats} of a packet from endpoint {source} is corrupt, missing or repeated"));
            }
        };
        match &mut self.arriving[receiver] {
            Some(arriving) => std::mem::swap(&mut self.travelling[source][place], &mut arriving.flight),
            none => *none = Some(Arriving { flight: self.travelling[source].remove(place), beats }),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sends two-flit packets from endpoint 0 to 1, and delivers `(packet, beat)` in the given order.
    fn deliver(
        bits: usize,
        ordered: bool,
        order: &[(usize, u32)],
        spoil: impl Fn(&mut usize, &mut Beat),
    ) -> Result<usize, String> {
        let mut board = Scoreboard::new(3, bits, ordered);
        let flights: Vec<_> =
            (0..8).map(|n| board.begin(0, n, Packet { created: n, dest: 1, flits: 2 }, false)).collect();
        for &(packet, number) in order {
            let mut payload = vec![0; bits.div_ceil(32)];
            board.fill(&flights[packet], number, &mut payload);
            let (mut receiver, mut beat) = (1, Beat { id: 0, last: number == 1, payload: &payload });
            spoil(&mut receiver, &mut beat);
            board.receive(receiver, beat)?;
        }
        Ok(board.in_flight())
    }

    #[test]
    fn accepts_good_deliveries() {
        assert_eq!(deliver(64, true, &[(0, 0), (0, 1), (1, 0), (1, 1)], |_, _| ()), Ok(6));
        let backward: Vec<_> = (0..8).rev().flat_map(|packet| [(packet, 0), (packet, 1)]).collect();
        assert_eq!(deliver(64, false, &backward, |_, _| ()), Ok(0));
        assert_eq!(deliver(1, false, &backward, |_, _| ()), Ok(0));
    }

    #[test]
    fn catches_each_kind_of_fault() {
        let whole = [(0, 0), (0, 1)];
        let outcomes = [
            (deliver(64, true, &[(1, 0)], |_, _| ()), "overtook"),
            (deliver(64, false, &[(0, 0), (0, 1), (0, 0)], |_, _| ()), "beat 0"),
            (deliver(64, true, &[(0, 0), (0, 0)], |_, _| ()), "beat 1"),
            (deliver(64, true, &[(0, 1)], |_, _| ()), "beat 0"),
            (deliver(64, true, &whole, |_, beat| beat.payload = &[0, 0]), "corrupt"),
            (deliver(64, true, &whole, |_, beat| beat.last = false), "beat 1"),
            (deliver(64, true, &whole, |receiver, _| *receiver = 2), "not sent here"),
            (deliver(64, true, &whole, |_, beat| beat.id = 9), "not sent here"),
            (deliver(64, true, &whole, |_, beat| beat.id = usize::from(beat.last)), "inside"),
        ];
        for (outcome, words) in outcomes {
            assert!(outcome.as_ref().is_err_and(|error| error.contains(words)), "{outcome:?} lacks {words}");
        }
    }
}
