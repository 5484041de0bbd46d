//! A running fabric as an agent sees it, whichever engine clocks it.

use super::domains::{Domains, Edges};
use super::sliced::Tallies;
use crate::error::{Error, Result};

/// A beat at a stream port. `id` is its `tdest` or `tid`.
#[derive(Clone, Copy, Debug)]
pub struct Beat<'a> {
    pub id: usize,
    pub last: bool,
    pub payload: &'a [u32],
}

/// What has passed so far.
#[derive(Clone, Debug)]
pub struct Counts {
    pub link_flits: Vec<u64>,
    /// By lane, into the fabric and out of it.
    pub lane_beats: Vec<[u64; 2]>,
    /// Empty unless nets are watched.
    pub nets: Tallies,
}

/// What an agent drives, by lane.
#[derive(Debug)]
pub struct Driven {
    pub beat_words: usize,
    pub offers: Vec<u32>,
    pub ready: Vec<u8>,
    /// The lanes in which each may have changed since the last edge.
    pub new_offers: Vec<u32>,
    pub new_ready: Vec<u32>,
}

/// What happened at an edge.
#[derive(Debug, Default)]
pub struct Seen {
    /// The senders whose beats were taken.
    pub taken: Vec<u32>,
    /// For each receiver that showed a beat: its lane, and then the beat.
    pub shown: Vec<u32>,
}

/// What an engine does.
pub trait Clocked {
    /// Fabrics that share an engine's words must all do this before any of them steps.
    fn present(&mut self, _: &Driven) {}

    /// Raises the clocks of the domains that tick. `times` are the waveform's. Gives whether that could be written.
    fn step(&mut self, ticks: &[u8], times: [u64; 2], driven: &Driven, seen: &mut Seen) -> bool;

    fn flush_wave(&mut self) -> std::io::Result<()> {
        Ok(())
    }

    fn link_flits(&self) -> Vec<u64>;

    fn tallies(&self) -> Tallies {
        Tallies::default()
    }

    /// Each router's probe, kind by kind. The run cannot go on after this.
    fn waits(&mut self) -> Vec<u32>;
}

pub struct Fabric<'a> {
    engine: Box<dyn Clocked + 'a>,
    domains: &'a Domains,
    edges: Edges<'a>,
    driven: Driven,
    seen: Seen,
    /// By lane, the beats that it has sent and received.
    beats: Vec<[u64; 2]>,
    /// Whether a write of the waveform has failed, so that the run is not worth finishing.
    pub has_lost_wave: bool,
}

impl<'a> Fabric<'a> {
    pub(super) fn new(engine: Box<dyn Clocked + 'a>, domains: &'a Domains, lanes: usize, beat_words: usize) -> Self {
        let (offers, new_ready) = (vec![0; lanes * beat_words], (0..lanes as u32).collect());
        Self {
            engine,
            domains,
            edges: domains.start(),
            driven: Driven { beat_words, offers, ready: vec![1; lanes], new_offers: Vec::new(), new_ready },
            seen: Seen::default(),
            beats: vec![[0; 2]; lanes],
            has_lost_wave: false,
        }
    }

    /// Raises a sender's `tvalid`, and gives the payload's words to fill in.
    #[inline]
    pub fn offer(&mut self, sender: usize, dest: usize, last: bool) -> &mut [u32] {
        let Driven { beat_words, offers, new_offers, .. } = &mut self.driven;
        new_offers.push(sender as u32);
        let beat = &mut offers[sender * *beat_words..][..*beat_words];
        beat[0] = (dest as u32) << 2 | u32::from(last) << 1 | 1;
        &mut beat[1..]
    }

    #[inline]
    pub fn offer_nothing(&mut self, sender: usize) {
        if std::mem::take(&mut self.driven.offers[sender * self.driven.beat_words]) != 0 {
            self.driven.new_offers.push(sender as u32);
        }
    }

    #[inline]
    pub fn set_ready(&mut self, receiver: usize, ready: bool) {
        if std::mem::replace(&mut self.driven.ready[receiver], ready.into()) != u8::from(ready) {
            self.driven.new_ready.push(receiver as u32);
        }
    }

    pub fn slowness(&self) -> u64 {
        self.domains.slowness()
    }

    /// Fabrics that were made together must all do this before any of them is clocked.
    pub fn present(&mut self) {
        if !(self.driven.new_offers.is_empty() && self.driven.new_ready.is_empty()) {
            self.engine.present(&self.driven);
            self.driven.new_offers.clear();
            self.driven.new_ready.clear();
        }
    }

    /// Goes to the next edge of any clock within this cycle of `clk`. Gives whether that ended the cycle.
    #[must_use]
    pub fn clock(&mut self, cycle: u64) -> bool {
        self.present();
        let times = self.edges.advance(cycle);
        self.has_lost_wave = !self.engine.step(&self.edges.ticks, times, &self.driven, &mut self.seen);
        self.seen.taken.iter().for_each(|&lane| self.beats[lane as usize][0] += 1);
        for &lane in self.seen.shown.iter().step_by(1 + self.driven.beat_words) {
            self.beats[lane as usize][1] += u64::from(self.driven.ready[lane as usize]);
        }
        self.edges.ticks[0] != 0
    }

    /// Writes the rest of the waveform, if there is one.
    pub fn flush_wave(&mut self) -> Result<()> {
        self.engine.flush_wave().map_err(|cause| Error::tool(format!("cannot write the waveform: {cause}")))
    }

    /// The senders whose beats the last clock edge took.
    pub fn taken(&self) -> &[u32] {
        &self.seen.taken
    }

    /// Each receiver that showed a beat before the last edge, whether it was ready, and the beat.
    pub fn shown(&self) -> impl Iterator<Item = (usize, bool, Beat<'_>)> {
        self.seen.shown.chunks_exact(1 + self.driven.beat_words).map(|record| {
            let beat = Beat { id: record[1] as usize >> 2, last: record[1] & 2 != 0, payload: &record[2..] };
            (record[0] as usize, self.driven.ready[record[0] as usize] != 0, beat)
        })
    }

    /// By link, member after member, the flits that have crossed it.
    pub fn link_flits(&self) -> Vec<u64> {
        self.engine.link_flits()
    }

    pub fn counts(&self) -> Counts {
        Counts { link_flits: self.link_flits(), lane_beats: self.beats.clone(), nets: self.engine.tallies() }
    }

    /// Ends the run, and gives each router's probe, kind by kind.
    pub fn into_waits(mut self) -> Vec<u32> {
        self.engine.waits()
    }
}
