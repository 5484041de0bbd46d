//! Feeds each source's packets into the fabric, a beat at a time.

use std::collections::VecDeque;
use std::ops::Range;

use super::due::Due;
use super::scoreboard::{InFlight, Scoreboard};
use crate::sim::Fabric;
use crate::traffic::{Packet, Source};

struct Sender<'a> {
    source: Source<'a>,
    /// The oldest packet that has not begun. It may not have been created yet.
    next: Option<Packet>,
    /// The packet at the port, and the beat on offer.
    sending: Option<(InFlight, u32)>,
    begun: u64,
    /// The first lane of its virtual network.
    base: usize,
    /// Each has the time at which its request was created. They go before new packets.
    replies: VecDeque<Packet>,
    /// The packets of a trace that have been created, and come after `next`.
    given: VecDeque<Packet>,
}

/// How receivers answer requests.
#[derive(Clone, Copy, Debug)]
pub struct Replies {
    pub flits: u32,
    /// That of endpoint 0 on the replies' virtual network.
    pub first_lane: usize,
}

/// Packets and their flits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub packets: u64,
    pub flits: u64,
}

pub struct Senders<'a> {
    /// By lane.
    senders: Vec<Sender<'a>>,
    due: Due,
    horizon: u64,
    window: Range<u64>,
    /// By endpoint id, what was created in the window and has begun.
    measured: Vec<Tally>,
    is_stopped: bool,
}

impl<'a> Senders<'a> {
    pub fn new(sources: Vec<Source<'a>>, endpoints: usize, window: Range<u64>, horizon: u64) -> Self {
        let sender = |(lane, mut source): (usize, Source<'a>)| Sender {
            next: source.next_before(horizon),
            source,
            sending: None,
            begun: 0,
            base: lane - lane % endpoints,
            replies: VecDeque::new(),
            given: VecDeque::new(),
        };
        let senders: Vec<_> = sources.into_iter().enumerate().map(sender).collect();
        Self {
            due: Due::new(senders.iter().map(|sender| sender.next.map(|next| next.created))),
            measured: vec![Tally::default(); senders.len()],
            senders,
            horizon,
            window,
            is_stopped: false,
        }
    }

    /// When the first of the idle senders has a packet.
    pub fn next_due(&self) -> Option<u64> {
        self.due.first()
    }

    /// Lets the packets that have begun finish, and begins no more.
    pub fn stop(&mut self) {
        self.is_stopped = true;
        (0..self.senders.len())
            .filter(|&lane| self.senders[lane].replies.is_empty())
            .for_each(|lane| self.due.set(lane, None));
    }

    /// The first lane of a lane's virtual network.
    pub fn base(&self, lane: usize) -> usize {
        self.senders[lane].base
    }

    /// Queues a packet at a sender whose source is silent.
    pub fn give(&mut self, lane: usize, packet: Packet) {
        let sender = &mut self.senders[lane];
        if sender.next.is_some() {
            return sender.given.push_back(packet);
        }
        sender.next = Some(packet);
        self.due.set(lane, sender.sending.is_none().then_some(packet.created));
    }

    /// The packet at a lane's port.
    pub fn sending(&self, lane: usize) -> Option<InFlight> {
        self.senders[lane].sending.map(|(flight, _)| flight)
    }

    pub fn add_reply(&mut self, lane: usize, reply: Packet) {
        let sender = &mut self.senders[lane];
        sender.replies.push_back(reply);
        if sender.sending.is_none() {
            self.due.set(lane, Some(0));
        }
    }

    /// The replies of a lane that have not yet been sent whole.
    pub fn replies_owed(&self, lane: usize) -> usize {
        let sender = &self.senders[lane];
        sender.replies.len() + usize::from(sender.sending.is_some_and(|(flight, _)| flight.is_reply))
    }

    /// Offers the first beat of each packet that is due.
    pub fn begin_due(&mut self, cycle: u64, fabric: &mut Fabric, scoreboard: &mut Scoreboard) {
        self.due.take(cycle, |id| {
            let sender = &mut self.senders[id];
            let reply = sender.replies.pop_front();
            let mut following = || sender.source.next_before(self.horizon).or_else(|| sender.given.pop_front());
            let Some(packet) = reply.or_else(|| std::mem::replace(&mut sender.next, following())) else {
                return;
            };
            if reply.is_none() && self.window.contains(&packet.created) {
                self.measured[id].packets += 1;
                self.measured[id].flits += u64::from(packet.flits);
            }
            let flight = scoreboard.begin(
                id,
                sender.begun,
                Packet { dest: sender.base + packet.dest, ..packet },
                reply.is_some(),
            );
            sender.begun += 1;
            sender.sending = Some((flight, 0));
            scoreboard.fill(&flight, 0, fabric.offer(id, packet.dest, packet.flits == 1));
        });
    }

    /// Moves on from each beat that the last clock edge took.
    pub fn advance(&mut self, fabric: &mut Fabric, scoreboard: &Scoreboard) {
        for index in 0..fabric.taken().len() {
            let id = fabric.taken()[index] as usize;
            let sender = &mut self.senders[id];
            match &mut sender.sending {
                Some((flight, beat)) if *beat + 1 < flight.packet.flits => {
                    *beat += 1;
                    scoreboard.fill(
                        flight,
                        *beat,
                        fabric.offer(id, flight.packet.dest - sender.base, *beat + 1 == flight.packet.flits),
                    );
                }
                _ => {
                    sender.sending = None;
                    fabric.offer_nothing(id);
                    let own = sender.next.filter(|_| !self.is_stopped).map(|next| next.created);
                    self.due.set(id, if sender.replies.is_empty() { own } else { Some(0) });
                }
            }
        }
    }

    /// The packets of a sender that were created before `cycle` and have not begun.
    fn queued(&self, id: usize, cycle: u64) -> impl Iterator<Item = Packet> {
        let mut source = self.senders[id].source.clone();
        let later = std::iter::from_fn(move || source.next_before(self.horizon));
        let later = later.chain(self.senders[id].given.iter().copied());
        self.senders[id].next.into_iter().chain(later).take_while(move |packet| packet.created < cycle)
    }

    /// The flits that wait at all sources, and the longest that any packet has waited.
    pub fn backlog(&self, cycle: u64) -> (u64, u64) {
        let flits = (0..self.senders.len()).flat_map(|id| self.queued(id, cycle)).map(|packet| u64::from(packet.flits));
        let waits = self.senders.iter().filter_map(|sender| cycle.checked_sub(sender.next?.created));
        (flits.sum(), waits.max().unwrap_or(0))
    }

    /// By endpoint id, all that was created in the window before `cycle`.
    pub fn offered(&self, cycle: u64) -> Vec<Tally> {
        let total = |id: usize| {
            let queued =
                self.queued(id, cycle.min(self.window.end)).filter(|packet| self.window.contains(&packet.created));
            queued.fold(self.measured[id], |sum, packet| Tally {
                packets: sum.packets + 1,
                flits: sum.flits + u64::from(packet.flits),
            })
        };
        (0..self.senders.len()).map(total).collect()
    }
}
