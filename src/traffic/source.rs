//! When each endpoint creates packets. A source gives its packets one at a time, however far it
//! has fallen behind, so an overloaded source's queue takes no memory.

use super::{Demand, Lengths};
use crate::config::choice;

choice!(Direction { Both = "both", Read = "read", Write = "write" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet {
    pub created: u64,
    pub dest: usize,
    pub flits: u32,
}

/// Sources alternate between on and off, each for this many cycles on average.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Burst {
    pub on: f64,
    pub off: f64,
}

impl std::str::FromStr for Burst {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cycles = |text: &str| text.trim().parse().ok().filter(|cycles| (1.0..=1e9).contains(cycles));
        let burst = text.split_once(':').and_then(|(on, off)| Some(Self { on: cycles(on)?, off: cycles(off)? }));
        burst.ok_or("write the mean cycles on and off, each 1 or more, as in 20:80")
    }
}

/// Random packets that follow a demand.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Synthetic {
    pub demand: Demand,
    pub lengths: Lengths,
    pub burst: Option<Burst>,
    /// By virtual network, its part of the load. Empty for equal parts.
    pub network_shares: Vec<f64>,
    /// With these, each packet is a request on network 0, which its receiver answers.
    pub reply_flits: Option<u32>,
    /// For a memory-mapped fabric, whether there are reads and whether there are writes. The default is both.
    pub direction: Option<[bool; 2]>,
}

impl Synthetic {
    pub fn new(demand: Demand, lengths: Lengths, burst: Option<Burst>) -> Self {
        Self { demand, lengths, burst, network_shares: Vec::new(), reply_flits: None, direction: None }
    }

    pub fn directions(&self) -> [bool; 2] {
        self.direction.unwrap_or([true; 2])
    }

    pub fn share_of(&self, network: usize, networks: usize) -> f64 {
        match self.network_shares.get(network) {
            _ if self.reply_flits.is_some() => f64::from(network == 0),
            Some(share) => share / self.network_shares.iter().sum::<f64>(),
            None => 1.0 / networks as f64,
        }
    }

    /// The chance that a source creates a packet in a cycle in which it is on.
    fn chance(&self, source: usize, rate: f64) -> f64 {
        let duty = self.burst.map_or(1.0, |Burst { on, off }| on / (on + off));
        rate * self.demand.sent_by(source) / self.lengths.mean() / duty
    }

    /// The load at which some source creates a packet in every cycle that it can.
    pub fn highest_rate(&self) -> f64 {
        1.0 / self.demand.endpoints().iter().map(|&source| self.chance(source, 1.0)).fold(0.0, f64::max)
    }

    /// Each source has a generator of its own, so the order in which they are asked changes nothing.
    pub fn source(&self, id: usize, rate: f64, seed: u64) -> Source<'_> {
        let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ id as u64).fork();
        let (mut cycle, mut on_until) = (0, u64::MAX);
        if let Some(Burst { on, off }) = self.burst {
            cycle = if random.f64() < on / (on + off) { 0 } else { stay(&mut random, off) };
            on_until = cycle + stay(&mut random, on);
        }
        let log_miss = (-self.chance(id, rate).min(1.0)).ln_1p();
        Source::Synthetic(Generator { traffic: self, id, random, log_miss, cycle, on_until })
    }
}

/// No run gets this far.
const NEVER: u64 = 1 << 62;

/// Failures before the first success, where `log_miss` is the logarithm of the chance of failure.
fn failures(random: &mut fastrand::Rng, log_miss: f64) -> u64 {
    if log_miss == 0.0 { NEVER } else { (((1.0 - random.f64()).ln() / log_miss) as u64).min(NEVER) }
}

/// Cycles in a state that lasts `mean` on average.
fn stay(random: &mut fastrand::Rng, mean: f64) -> u64 {
    1 + failures(random, (-1.0 / mean).ln_1p())
}

#[derive(Clone, Debug)]
pub struct Generator<'a> {
    traffic: &'a Synthetic,
    id: usize,
    random: fastrand::Rng,
    log_miss: f64,
    /// The first cycle that can have the next packet, and the end of the burst.
    cycle: u64,
    on_until: u64,
}

#[derive(Clone, Debug)]
pub enum Source<'a> {
    Synthetic(Generator<'a>),
    /// It creates nothing by itself.
    Silent,
}

impl Source<'_> {
    /// The next packet, unless it would be created at `horizon` or later. After `None` the source is spent.
    pub fn next_before(&mut self, horizon: u64) -> Option<Packet> {
        let generator = match self {
            Self::Silent => return None,
            Self::Synthetic(generator) => generator,
        };
        let Generator { traffic, id, random, log_miss, cycle, on_until } = generator;
        while *cycle < horizon {
            let created = *cycle + failures(random, *log_miss);
            match traffic.burst {
                Some(Burst { on, off }) if created >= *on_until => {
                    *cycle = *on_until + stay(random, off);
                    *on_until = *cycle + stay(random, on);
                }
                _ => {
                    *cycle = created + 1;
                    let (dest, flits) = (traffic.demand.pick(*id, random), traffic.lengths.pick(random));
                    return (created < horizon).then_some(Packet { created, dest, flits });
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Flits created in each stretch of 100 cycles.
    fn flits_per_stretch(burst: Option<Burst>) -> Vec<f64> {
        let demand = Demand::new(4, vec![0, 1, 2, 3], 1.0, vec![]);
        let traffic = Synthetic::new(demand, "1:3,5:1".parse().unwrap(), burst);
        let mut source = traffic.source(2, 0.2, 7);
        let mut flits = vec![0.0; 20_000];
        while let Some(packet) = source.next_before(2_000_000) {
            flits[packet.created as usize / 100] += f64::from(packet.flits);
        }
        flits
    }

    #[test]
    fn bursts_keep_the_mean_and_raise_the_variance() {
        let moments = |flits: Vec<f64>| {
            let mean = flits.iter().sum::<f64>() / flits.len() as f64;
            (mean, flits.iter().map(|f| (f - mean).powi(2)).sum::<f64>() / flits.len() as f64)
        };
        let steady = moments(flits_per_stretch(None));
        let bursty = moments(flits_per_stretch(Some(Burst { on: 50.0, off: 150.0 })));
        assert!((steady.0 - 20.0).abs() < 0.2 && (bursty.0 - 20.0).abs() < 0.6, "{steady:?} {bursty:?}");
        // A Bernoulli process: 100 * (0.1 * E[flits^2] - 0.2^2).
        assert!((steady.1 - 66.0).abs() < 3.0 && bursty.1 > 5.0 * steady.1, "{steady:?} {bursty:?}");
    }
}
