//! When a flow creates its bursts in a simulation, and what it gets.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::sim::{Latency, mix};

/// A flow that would have fewer bursts than this in the measurement runs faster than it must, so that it has a rate.
pub const FEWEST_BURSTS: f64 = 4.0;

/// Bursts of one size at a steady rate: one in each period, at a random moment of it, so that no two flows keep in step.
#[derive(Debug)]
pub struct Pace {
    pub bytes: f64,
    /// In cycles of `clk`.
    period: f64,
    key: u64,
    window: Range<u64>,
    begun: u64,
    unfinished: BTreeSet<u64>,
    /// Of the bursts that were finished in the window, in that order.
    latencies: Vec<u64>,
    /// How long the oldest burst had waited when the window closed.
    backlog: u64,
}

impl Pace {
    pub fn new(bytes: f64, bytes_a_cycle: f64, window: Range<u64>, key: u64) -> Self {
        let period = (bytes / bytes_a_cycle).min((window.end - window.start) as f64 / FEWEST_BURSTS);
        let (unfinished, latencies) = Default::default();
        Self { bytes, period, key: mix(key), window, begun: 0, unfinished, latencies, backlog: 0 }
    }

    pub fn created(&self, burst: u64) -> u64 {
        let moment = (mix(self.key ^ burst) >> 11) as f64 / (1u64 << 53) as f64;
        ((burst as f64 + moment) * self.period) as u64
    }

    /// When the next burst is created.
    pub fn due(&self) -> u64 {
        self.created(self.begun)
    }

    /// Takes the next burst, and gives its number.
    pub fn begin(&mut self) -> u64 {
        self.unfinished.insert(self.begun);
        self.begun += 1;
        self.begun - 1
    }

    /// Whether a burst that is finished in this cycle is measured.
    pub fn measures(&self, cycle: u64) -> bool {
        self.window.contains(&cycle)
    }

    pub fn finish(&mut self, burst: u64, cycle: u64) {
        self.unfinished.remove(&burst);
        if self.measures(cycle) {
            self.latencies.push(cycle - self.created(burst));
        }
    }

    /// To be called as the window closes.
    pub fn close(&mut self) {
        let oldest = self.unfinished.first().map_or(self.due(), |&burst| self.created(burst));
        self.backlog = self.window.end.saturating_sub(oldest);
    }

    /// In bytes a cycle.
    pub fn offered(&self) -> f64 {
        self.bytes / self.period
    }

    /// The bytes a cycle from the first burst that was finished to the last, with the random moments of their creation
    /// taken out: so many periods, and what the latency has grown by. A burst that is overdue counts as if it came now.
    pub fn achieved(&self) -> f64 {
        let (Some(&first), Some(&last)) = (self.latencies.first(), self.latencies.last()) else { return 0.0 };
        let rate = |bursts: usize, latency: u64| {
            let cycles = bursts as f64 * self.period + latency as f64 - first as f64;
            (bursts > 0 && cycles > 0.0).then(|| bursts as f64 * self.bytes / cycles)
        };
        let count = self.latencies.len();
        let overdue = rate(count, self.backlog).filter(|_| self.backlog > last);
        rate(count - 1, last).into_iter().chain(overdue).reduce(f64::min).unwrap_or(0.0)
    }

    pub fn bursts(&self) -> usize {
        self.latencies.len()
    }

    /// Of the worse of a flow's directions, by the 99th percentile.
    pub fn latency(paces: &[Self]) -> Option<Latency> {
        paces.iter().filter_map(|pace| Latency::of(&pace.latencies)).max_by_key(|latency| latency.p99)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flow of a byte a cycle, through a server that takes so many cycles for each burst, and stops at some cycle.
    fn served(bytes: f64, service: u64, stop: u64) -> Pace {
        let (mut pace, mut free) = (Pace::new(bytes, 1.0, 1000..51_000, 7), 0);
        while pace.due().max(free) + service < stop.min(51_000) {
            free = pace.due().max(free) + service;
            let burst = pace.begin();
            pace.finish(burst, free);
        }
        pace.close();
        pace
    }

    #[test]
    fn the_rate_is_that_of_the_server_or_of_the_flow_whichever_is_lower() {
        for (bytes, service, stop, rate) in [
            (10.0, 9, u64::MAX, 1.0),
            (10.0, 11, u64::MAX, 10.0 / 11.0),
            (10.0, 5000, u64::MAX, 0.002),
            (12_000.0, 40, u64::MAX, 1.0),
            (10.0, 5, 26_000, 0.5),
            (10.0, 5, 500, 0.0),
            // Too slow to measure, so it is offered four bursts.
            (1e6, 40, u64::MAX, 80.0),
        ] {
            let achieved = served(bytes, service, stop).achieved();
            assert!((achieved - rate).abs() <= 0.002 * rate, "{bytes} bytes in {service} cycles: {achieved}");
        }
    }
}
