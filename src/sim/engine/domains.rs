//! The clocks of a run. Those of one rate are in phase, and make one domain.

use super::Shell;
use crate::design::Design;
use crate::plan::{Clock, Clocks};

/// The period of `clk`. Most ratios of rates divide it, so their edges keep meeting.
const PERIOD: u64 = 720_720 * 16;
/// A cycle of `clk` in a waveform: 10 ns, which with several domains are counted in ps.
const WAVE_CYCLES: [u64; 2] = [10, 10_000];

#[derive(Clone, Debug)]
pub struct Domains {
    /// That of `clk` first.
    periods: Vec<u64>,
    of_clock: Vec<(Clock, usize)>,
}

impl Domains {
    pub fn new(clocks: &Clocks, design: &Design, shell: &Shell) -> Self {
        let dies = (0..design.clocked_dies().end).map(Clock::of_die);
        let used: std::collections::BTreeSet<_> = dies.chain(shell.lanes.iter().cloned()).collect();
        let mut periods = Vec::new();
        let place = |clock: Clock| {
            let period = (PERIOD as f64 / clocks.speed(clocks.index(&clock))).round() as u64;
            periods.extend((!periods.contains(&period)).then_some(period));
            (clock, periods.iter().position(|&other| other == period).unwrap_or_default())
        };
        let of_clock = used.into_iter().map(place).collect();
        Self { periods, of_clock }
    }

    pub fn count(&self) -> usize {
        self.periods.len()
    }

    pub fn periods(&self) -> &[u64] {
        &self.periods
    }

    pub fn of(&self, clock: &Clock) -> usize {
        self.of_clock.binary_search_by(|pair| pair.0.cmp(clock)).map_or(0, |place| self.of_clock[place].1)
    }

    /// The cycles of `clk` in one of the slowest domain, rounded up.
    pub fn slowness(&self) -> u64 {
        self.periods.iter().map(|period| period.div_ceil(PERIOD)).max().unwrap_or(1)
    }

    pub fn start(&self) -> Edges<'_> {
        Edges {
            periods: &self.periods,
            waits: self.periods.clone(),
            ticks: vec![1; self.count()],
            wave_time: 0,
            cycle: 0,
        }
    }
}

/// Goes from each instant at which some clock rises to the next.
pub struct Edges<'a> {
    periods: &'a [u64],
    /// By domain, the time until its next edge.
    waits: Vec<u64>,
    /// By domain, whether it rises at this instant.
    pub ticks: Vec<u8>,
    wave_time: u64,
    /// The cycle of the next instant, unless the caller skips some.
    cycle: u64,
}

impl Edges<'_> {
    /// Moves on within this cycle of `clk`, and gives a waveform's times before and at the edge.
    pub fn advance(&mut self, cycle: u64) -> [u64; 2] {
        if self.periods.len() == 1 {
            return [0, WAVE_CYCLES[0] / 2].map(|time| WAVE_CYCLES[0] * cycle + time);
        }
        if cycle > self.cycle {
            self.skip(cycle - self.cycle);
        }
        let step = self.waits.iter().copied().min().unwrap_or(0);
        let time = WAVE_CYCLES[1] * cycle + (PERIOD - (self.waits[0] - step)) * WAVE_CYCLES[1] / PERIOD;
        for ((wait, tick), period) in self.waits.iter_mut().zip(&mut self.ticks).zip(self.periods) {
            *tick = u8::from(*wait == step);
            *wait = if *wait == step { *period } else { *wait - step };
        }
        self.cycle = cycle + u64::from(self.ticks[0]);
        let (last, time) = (self.wave_time, time.max(self.wave_time + 2));
        self.wave_time = time;
        [last.midpoint(time), time]
    }

    /// Puts each clock in the phase that it has so many cycles of `clk` later.
    fn skip(&mut self, cycles: u64) {
        for (wait, &period) in self.waits.iter_mut().zip(self.periods) {
            let passed = (u128::from(cycles) * u128::from(PERIOD) % u128::from(period)) as u64;
            *wait = (*wait - 1 + period - passed) % period + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_domain_ticks_at_its_rate_and_time_only_rises() {
        let domains = Domains { periods: vec![PERIOD, PERIOD * 5 / 8, PERIOD * 3], of_clock: Vec::new() };
        let (mut edges, mut counts, mut last) = (domains.start(), [0; 3], 0);
        while counts[0] < 300 {
            let [before, at] = edges.advance(counts[0]);
            assert!(last < before && before < at);
            last = at;
            counts.iter_mut().zip(&edges.ticks).for_each(|(count, &tick)| *count += u64::from(tick));
        }
        assert_eq!((counts, last, domains.slowness()), ([300, 480, 100], 3_000_000, 3));
    }

    #[test]
    fn skipped_cycles_leave_the_clocks_in_phase() {
        let domains = Domains { periods: vec![PERIOD, PERIOD * 5 / 8, PERIOD * 50 / 17], of_clock: Vec::new() };
        let mut stepping = domains.start();
        while stepping.cycle < 100 {
            let (cycle, mut skipping) = (stepping.cycle, domains.start());
            while stepping.cycle == cycle {
                [&mut stepping, &mut skipping].into_iter().for_each(|edges| _ = edges.advance(cycle));
                assert_eq!((&stepping.ticks, &stepping.waits), (&skipping.ticks, &skipping.waits));
            }
        }
    }
}
