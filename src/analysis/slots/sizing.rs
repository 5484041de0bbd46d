//! Chooses the period, and the number of each channel's slots.

use super::search::{self, Claim, Table};
use super::{Channel, LONGEST_PERIOD};

/// How often a period is tried again, with a further slot for each channel that misses its bound.
const RETRIES: usize = 3;
/// A period that fails is followed by one that is longer by this part of it.
const STEP: usize = 12;

#[derive(Debug)]
pub enum Shortfall {
    /// A resource, and the slots that it would need of the longest period.
    Crowded(usize, usize),
    /// A pair, with its bound and its least latency, in cycles.
    TooFar((usize, usize), f64, usize),
    NoneFound,
}

impl Shortfall {
    pub fn explain(&self, name: impl Fn(usize) -> String) -> String {
        match *self {
            Self::Crowded(resource, slots) => format!(
                "no table of slots can do: {} would need {slots} of {LONGEST_PERIOD}, for the flows' bandwidths and bounds\n\
                 help: widen `link.data_width`, raise `clocks.clk`, or use a topology with more links",
                name(resource)
            ),
            Self::TooFar((from, to), bound, least) => format!(
                "no table of slots can do: the flow from endpoint {from} to {to} has a bound of {bound:.1} cycles, and \
                 needs {least} even with every slot\nhelp: loosen the bound, shorten the bursts, or move the two closer"
            ),
            Self::NoneFound => format!(
                "no table of up to {LONGEST_PERIOD} slots was found\nhelp: widen `link.data_width`, or loosen the flows' bounds"
            ),
        }
    }
}

impl Channel {
    /// The cycles that its bound leaves for two bursts to wait, and their beats.
    fn budget(&self) -> Option<(f64, usize)> {
        let need = self.need.as_ref()?;
        Some((need.most_cycles? + 1.0 - (self.rival_flits + self.least_latency()) as f64, 2 * need.burst_flits))
    }

    fn fewest_slots(&self, period: usize) -> usize {
        let for_bound = self.budget().map_or(0.0, |(cycles, beats)| beats as f64 / cycles);
        let rate = self.need.as_ref().map_or(0.0, |need| need.flits_a_cycle).max(for_bound);
        ((rate * period as f64 - 1e-9).ceil() as usize).max(1)
    }

    fn is_late(&self, period: usize) -> bool {
        let bound = self.need.as_ref().and_then(|need| need.most_cycles);
        bound.is_some_and(|cycles| self.worst_latency(period) as f64 > cycles + 1e-9)
    }
}

/// Gives each channel its starts, in as short a period as it finds.
pub fn fill(channels: &mut [Channel], resources: usize) -> Result<usize, Shortfall> {
    for channel in &*channels {
        if let Some((cycles, beats)) = channel.budget().filter(|&(cycles, beats)| cycles + 1e-9 < beats as f64) {
            let least = channel.rival_flits + channel.least_latency() + beats - 1;
            return Err(Shortfall::TooFar(channel.pair, least as f64 + cycles - beats as f64, least));
        }
    }
    let (mut period, mut failed) = (1, 0);
    while !attempt(channels, resources, period) {
        let (slots, resource) = busiest(channels, resources, |it| channels[it].fewest_slots(period));
        if period == LONGEST_PERIOD {
            return Err(if slots > period { Shortfall::Crowded(resource, slots) } else { Shortfall::NoneFound });
        }
        // No resource needs fewer slots of a longer period.
        let next = slots.max(period + 1 + period / STEP);
        (failed, period) = (period.max(slots - 1), next.min(LONGEST_PERIOD));
    }
    let mut best = channels.to_vec();
    while period > failed + 1 {
        let middle = (failed + period) / 2;
        match attempt(channels, resources, middle) {
            true => (period, best) = (middle, channels.to_vec()),
            false => failed = middle,
        }
    }
    channels.clone_from_slice(&best);
    Ok(period)
}

/// The most slots that any resource needs, and that resource.
fn busiest(channels: &[Channel], resources: usize, count: impl Fn(usize) -> usize) -> (usize, usize) {
    let mut loads = vec![0usize; resources];
    for (index, channel) in channels.iter().enumerate() {
        let count = count(index);
        channel.resources.iter().for_each(|&resource| loads[resource] = loads[resource].saturating_add(count));
    }
    loads.into_iter().zip(0..).max().unwrap_or_default()
}

fn attempt(channels: &mut [Channel], resources: usize, period: usize) -> bool {
    let mut counts: Vec<_> = channels.iter().map(|channel| channel.fewest_slots(period)).collect();
    for _ in 0..=RETRIES {
        if busiest(channels, resources, |index| counts[index]).0 > period {
            return false;
        }
        let owners = || counts.iter().enumerate().flat_map(|(index, &count)| (0..count).map(move |nth| (index, nth)));
        let claim = |(index, nth): (usize, usize)| Claim {
            resources: &channels[index].resources,
            wish: nth * period / counts[index],
        };
        let Some((starts, mut table)) = search::place(&Vec::from_iter(owners().map(claim)), resources, period) else {
            return false;
        };
        channels.iter_mut().for_each(|channel| channel.starts.clear());
        owners().zip(starts).for_each(|((index, _), start)| channels[index].starts.push(start));
        channels.iter_mut().for_each(|channel| channel.starts.sort_unstable());
        share_out(channels, &mut table, period);
        let late: Vec<_> = (0..channels.len()).filter(|&index| channels[index].is_late(period)).collect();
        if late.is_empty() {
            return true;
        }
        late.into_iter().for_each(|index| counts[index] += 1);
    }
    false
}

/// Gives the free slots to the flows in turn, each in the middle of its longest gap. Those that are late come first.
fn share_out(channels: &mut [Channel], table: &mut Table, period: usize) {
    for only_late in [true, false] {
        let mut open: Vec<_> = channels.iter_mut().filter(|channel| channel.need.is_some()).collect();
        while !open.is_empty() {
            open.retain_mut(|channel| {
                if only_late && !channel.is_late(period) {
                    return false;
                }
                let (gap, from) = channel.gaps(period).max().unwrap_or_default();
                let start = table.add(&Claim { resources: &channel.resources, wish: (from + gap / 2) % period });
                start
                    .map(|start| channel.starts.insert(channel.starts.partition_point(|&it| it < start), start))
                    .is_some()
            });
        }
    }
}
