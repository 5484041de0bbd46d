//! One direction of a manager. Its bursts are INCR, of aligned beats, which are full unless the region is smaller. If its IDs can overtake one another,
//! it uses another for each region, as a manager with a stream for each memory would. Otherwise all have ID 0.

use std::collections::VecDeque;

use super::contents::{READ, Tally, WRITE};
use super::targets::Target;
use crate::interface::axi::shell::{BURST_LOW, SIZE_LOW, WRITE_DATA};
use crate::sim::{Beat, Fabric};
use crate::traffic::{Packet, Source};

/// A manager begins no further burst while so many addresses wait at its port.
const MOST_WAITING: usize = 2;
const INCR: usize = 1;

#[derive(Clone, Copy, Debug)]
struct Burst {
    serial: u64,
    created: u64,
    target: usize,
    offset: u64,
    beats: u32,
    size: usize,
    /// Of a read, those that have come.
    received: u32,
}

pub struct Channel<'a> {
    pub endpoint: usize,
    /// `READ` or `WRITE`, which is also its lane's place among its port's.
    pub way: usize,
    pub first_lane: usize,
    /// AXI's `size` of a beat.
    pub size: usize,
    pub is_lite: bool,
    /// Whether a `Single` puts its bursts on a bus.
    pub is_bridged: bool,
    pub ids: usize,
    pub targets: Vec<Target>,
    pub source: Source<'a>,
    /// At a load of 1, bursts follow back to back, and this is when the next is created.
    pub next_in_line: Option<u64>,
    pub random: fastrand::Rng,
    pub progress: Progress,
}

#[derive(Default)]
pub struct Progress {
    /// The oldest burst that has not begun. It may not have been created yet.
    pub next: Option<Packet>,
    /// Its place among the targets, unless any at its destination will do.
    pub aim: Option<usize>,
    /// The bursts that have begun, which numbers them, and the number of the last that has ended.
    pub begun: u64,
    pub answered: Option<u64>,
    /// Those that have begun and are not answered, and how many of them have sent their address, and their data.
    open: VecDeque<Burst>,
    addressed: usize,
    written: usize,
    /// The beats of the write that is moving, and of all bursts.
    beat: u32,
    pub beats: u64,
    is_offering: [bool; 2],
}

impl Channel<'_> {
    pub fn is_idle(&self) -> bool {
        self.progress.open.is_empty()
    }

    /// Each burst that has begun and is not answered: its number, itself, and whether its address has been taken.
    pub fn open_bursts(&self) -> impl Iterator<Item = (u64, Packet, bool)> {
        self.progress.open.iter().enumerate().map(|(place, burst)| {
            let Target { view, member, .. } = &self.targets[burst.target];
            let packet = Packet { created: burst.created, dest: view.members[*member].endpoint, flits: burst.beats };
            (burst.serial, packet, place < self.progress.addressed)
        })
    }

    /// Takes the next burst from the source, unless it would be created at `horizon` or later.
    pub fn draw(&mut self, horizon: u64) {
        let Some(created) = &mut self.next_in_line else {
            return self.progress.next = self.source.next_before(horizon);
        };
        let packet = self.source.next_before(u64::MAX >> 2).map(|packet| Packet { created: *created, ..packet });
        *created += packet.map_or(0, |packet| packet.flits.into());
        self.progress.next = packet.filter(|packet| packet.created < horizon);
    }

    /// An address in the destination, with the burst in one block, and in one turn if it fits.
    fn place(&mut self, Packet { created, dest, flits: beats }: Packet) -> Burst {
        let aim = self.progress.aim;
        let fitting = || {
            self.targets
                .iter()
                .enumerate()
                .filter(|(at, it)| it.view.members[it.member].endpoint == dest && aim.is_none_or(|aim| aim == *at))
        };
        let (target, place @ Target { view, member, first, blocks, block }) =
            fitting().cycle().nth(self.random.usize(..fitting().count())).expect("the traffic is vetted");
        let (beats, size) = place.fit(beats, self.size);
        let span = u64::from(beats.next_power_of_two()) << size;
        let mut offset = first + self.random.u64(..*blocks) * block + self.random.u64(..block / span) * span;
        if let Some(bits) = view.turn_bits.filter(|bits| span <= 1 << bits) {
            offset = offset & !((view.members.len() as u64 - 1) << bits) | (*member as u64) << bits;
        }
        Burst { serial: self.progress.begun, created, target, offset, beats, size, received: 0 }
    }

    /// Each word of a burst's beat: its place on the bus, and its value.
    fn words(&self, burst: &Burst, beat: u32) -> impl Iterator<Item = (usize, u32)> {
        let (view, first) = (&self.targets[burst.target].view, burst.offset + (u64::from(beat) << burst.size));
        let word = move |offset: u64| ((offset as usize % (1 << self.size)) / 4, view.word(self.way, offset));
        (first..first + (1 << burst.size)).step_by(4).map(word)
    }

    /// Gives a beat its strobes, and for a write its data.
    fn fill(&self, burst: &Burst, beat: u32, (data, strobes): (&mut [u32], &mut [u32]), sent: &mut Tally) {
        strobes.fill(0);
        for (place, word) in self.words(burst, beat) {
            strobes[place / 8] |= 0xf << (place % 8 * 4);
            if self.way == WRITE {
                data[place] = word;
                sent.add(word);
            }
        }
    }

    /// The address and the size of the oldest burst, of which there must be one.
    pub fn next_request(&self) -> (u64, usize) {
        let burst = &self.progress.open[0];
        (self.targets[burst.target].view.address(burst.offset), burst.size)
    }

    /// Counts that burst, which is one beat, as sent.
    pub fn send_whole(&mut self, beat: (&mut [u32], &mut [u32]), sent: &mut Tally) {
        self.fill(&self.progress.open[0], 0, beat, sent);
        self.progress.addressed += 1;
        self.progress.written += self.way;
        self.progress.beats += self.way as u64;
    }

    /// Begins the burst that is due, unless the run has reached `horizon`, and offers what it has.
    pub fn drive(&mut self, cycle: u64, horizon: u64, fabric: &mut Fabric, sent: &mut Tally) {
        let has_room = self.progress.open.len() < self.progress.addressed + MOST_WAITING;
        if let Some(packet) = self.progress.next.filter(|packet| has_room && packet.created <= cycle && cycle < horizon)
        {
            let burst = self.place(packet);
            self.progress.open.push_back(burst);
            self.progress.begun += 1;
            self.draw(horizon);
        }
        if self.is_bridged {
            return;
        }
        let Progress { open, addressed, written, beat, is_offering, .. } = &self.progress;
        let mut is_offering = *is_offering;
        if let Some(burst) = open.get(*addressed).filter(|_| !is_offering[0]) {
            let address = self.targets[burst.target].view.address(burst.offset);
            let shape = INCR << BURST_LOW | burst.size << SIZE_LOW | (burst.beats as usize - 1);
            fabric.offer(self.first_lane + self.way, shape, false)[..3].copy_from_slice(&[
                (burst.target % self.ids) as u32,
                address as u32,
                (address >> 32) as u32,
            ]);
            is_offering[0] = true;
        }
        if let Some(burst) = open.get(*written).filter(|_| self.way == WRITE && !is_offering[1]) {
            let payload = fabric.offer(self.first_lane + WRITE_DATA, 0, *beat + 1 == burst.beats);
            self.fill(burst, *beat, payload[1..].split_at_mut(1 << (self.size - 2)), sent);
            is_offering[1] = true;
        }
        self.progress.is_offering = is_offering;
    }

    /// Moves on from an address or a beat of data that the fabric has taken.
    pub fn advance(&mut self, is_data: bool, fabric: &mut Fabric) {
        let progress = &mut self.progress;
        fabric.offer_nothing(self.first_lane + if is_data { WRITE_DATA } else { self.way });
        progress.is_offering[usize::from(is_data)] = false;
        if !is_data {
            return progress.addressed += 1;
        }
        progress.beats += 1;
        progress.beat = (progress.beat + 1) % progress.open[progress.written].beats;
        progress.written += usize::from(progress.beat == 0);
    }

    /// Takes a response, and gives the cycle in which its burst was created if that has now ended.
    pub fn receive(&mut self, response: Beat) -> Result<Option<u64>, String> {
        let progress = &self.progress;
        let due = if self.way == READ { progress.addressed } else { progress.addressed.min(progress.written) };
        let has_id = |burst: &Burst| (burst.target % self.ids) as u32 == response.payload[0];
        let Some(place) = progress.open.iter().take(due).position(has_id) else {
            return Err("a response came for no request".into());
        };
        let burst = progress.open[place];
        let view = &self.targets[burst.target].view;
        let fault = |what: &str| Err(format!("the burst at {:#x} {what}", view.address(burst.offset)));
        if response.id != 0 {
            return fault("got an error");
        }
        if self.way == READ {
            let is_last = burst.received + 1 == burst.beats;
            if !self.words(&burst, burst.received).all(|(place, word)| response.payload[1 + place] == word)
                || !self.is_lite && response.last != is_last
            {
                return fault(&format!("has a beat {} that is corrupt, missing or repeated", burst.received));
            }
            self.progress.beats += 1;
            self.progress.open[place].received += 1;
            if !is_last {
                return Ok(None);
            }
        }
        let progress = &mut self.progress;
        progress.open.remove(place);
        progress.answered = Some(burst.serial);
        progress.addressed -= 1;
        progress.written -= usize::from(self.way == WRITE);
        Ok(Some(burst.created))
    }
}

#[cfg(test)]
mod tests {
    use super::super::contents::{Contents, View};
    use super::*;

    /// A manager that has asked for two beats of 32 bits, at the start of the second of two memories' turns.
    fn reading() -> (Channel<'static>, [u32; 2]) {
        let members = vec![Contents::new(3, 32), Contents::new(5, 32)];
        let words = [0x1000, 0x1004].map(|address| members[1].word(READ, address));
        let targets = vec![Target {
            view: View { base: 0x1000, own_base: 0x1000, turn_bits: Some(6), members },
            member: 1,
            first: 0,
            blocks: 1,
            block: 4096,
        }];
        let open =
            VecDeque::from([Burst { serial: 0, created: 7, target: 0, offset: 64, beats: 2, size: 2, received: 0 }]);
        let (source, random, progress) =
            (Source::Silent, fastrand::Rng::with_seed(1), Progress { open, addressed: 1, ..Progress::default() });
        (
            Channel {
                endpoint: 0,
                way: READ,
                first_lane: 0,
                size: 2,
                is_lite: false,
                is_bridged: false,
                ids: 1,
                targets,
                source,
                next_in_line: None,
                random,
                progress,
            },
            words,
        )
    }

    #[test]
    fn a_read_must_bring_its_own_words_once_and_in_order() {
        let (mut channel, [first, second]) = reading();
        let take = |channel: &mut Channel, id, last, word| channel.receive(Beat { id, last, payload: &[0, word] });
        assert_eq!(take(&mut channel, 0, false, first), Ok(None));
        assert_eq!(take(&mut channel, 0, true, second), Ok(Some(7)));
        assert!(take(&mut channel, 0, true, second).unwrap_err().contains("no request"));
        let elsewhere = Contents::new(3, 32).word(READ, 0x1000);
        for (id, last, word) in [(2, false, first), (0, true, first), (0, false, second), (0, false, elsewhere)] {
            assert!(take(&mut reading().0, id, last, word).is_err());
        }
    }
}
