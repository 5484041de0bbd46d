//! What follows from a channel's slots: its worst latency, and the room that its receiver needs.

use super::{Channel, Slots};

/// From the sender's port to the receiver's, beside the links and the wait for a slot.
pub const CYCLES_IN_QUEUES: usize = 4;
/// A receiver's queue is crowded with this many beats, which one that is always ready never has.
const CROWDED: usize = 2;

impl Channel {
    /// What a beat takes that finds its slot at once.
    pub fn least_latency(&self) -> usize {
        self.links.len() + CYCLES_IN_QUEUES
    }

    /// For each of its slots, the cycles until its next one, and that slot.
    pub(super) fn gaps(&self, period: usize) -> impl Iterator<Item = (usize, usize)> {
        let nexts = self.starts.iter().skip(1).copied().chain([self.starts[0] + period]);
        self.starts.iter().zip(nexts).map(|(&start, next)| (next - start, start))
    }

    /// The most cycles from the first of so many beats being in the queue until the last is sent.
    fn longest_wait(&self, period: usize, beats: usize) -> usize {
        let count = self.starts.len();
        let time = |index: usize| self.starts[index % count] + index / count * period;
        (0..count).map(|missed| time(missed + beats) - time(missed) - 1).max().unwrap_or(0)
    }

    /// From a burst's creation until its last beat arrives. A flow makes one burst in each of its periods, at any moment
    /// of it, so a burst can find the one before still there. Without a flow it is that of a lone beat.
    pub fn worst_latency(&self, period: usize) -> usize {
        let wait = self.need.as_ref().map_or(self.longest_wait(period, 1), |need| {
            let apart = need.burst_flits as f64 / need.flits_a_cycle;
            let wait = |bursts: usize| {
                self.longest_wait(period, bursts * need.burst_flits)
                    .saturating_sub(((bursts - 2) as f64 * apart) as usize)
            };
            (2..=2 + self.starts.len()).map(wait).max().unwrap_or(0)
        });
        self.rival_flits + wait + self.least_latency()
    }
}

impl Slots {
    /// By endpoint id, the beats that its queue must hold, so that none is lost however long it stalls.
    pub fn sink_depths(&self, endpoints: usize) -> Vec<usize> {
        let period = self.period;
        // By receiver and slot, the beats still to come if it is first crowded then.
        let mut to_come = vec![vec![0; period]; endpoints];
        for channel in &self.channels {
            let routers = channel.links.len() + 1;
            for start in &channel.starts {
                // The stop for a slot leaves in the mirror image of the slot in which its beat arrives.
                let sampled = period - (start + routers) % period;
                let lag = 2 * routers + (2 * start + period - 1) % period + 1;
                (sampled + 1..=sampled + lag).for_each(|slot| to_come[channel.pair.1][slot % period] += 1);
            }
        }
        to_come.iter().map(|counts| CROWDED + counts.iter().max().unwrap_or(&0)).collect()
    }

    /// The mean wait for a slot of a lone beat that comes at any moment, over all channels.
    pub fn mean_wait(&self) -> f64 {
        let gaps = self.channels.iter().flat_map(|channel| channel.gaps(self.period));
        gaps.map(|(gap, _)| gap * (gap - 1) / 2).sum::<usize>() as f64 / (self.period * self.channels.len()) as f64
    }
}
