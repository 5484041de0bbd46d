//! Latency statistics, in memory that does not grow with the run.

use std::ops::Range;

use hdrhistogram::Histogram;

/// Latencies of packets close in time are correlated, so the interval comes from batch means.
const BATCHES: usize = 10;
/// Student's t for 95% with 1 to 9 degrees of freedom.
const T_95: [f64; BATCHES - 1] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Latency {
    pub mean: f64,
    /// Half the width of the mean's 95% confidence interval; `None` with too few packets.
    pub ci95: Option<f64>,
    pub min: u64,
    pub p50: u64,
    pub p99: u64,
    pub max: u64,
}

impl Latency {
    /// Of latencies in the order in which they were seen.
    pub fn of(all: &[u64]) -> Option<Self> {
        let mut latencies = Latencies::new(0..all.len() as u64, 1);
        all.iter().zip(0..).for_each(|(&latency, place)| latencies.record(0, place, latency));
        latencies.summary()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Total {
    packets: u64,
    cycles: u128,
}

impl Total {
    fn add(&mut self, latency: u64) {
        self.packets += 1;
        self.cycles += u128::from(latency);
    }

    fn mean(&self) -> Option<f64> {
        (self.packets > 0).then(|| self.cycles as f64 / self.packets as f64)
    }
}

#[derive(Debug)]
pub struct Latencies {
    /// When the packets are created.
    span: Range<u64>,
    all: Total,
    max: u64,
    batches: [Total; BATCHES],
    by_source: Vec<Total>,
    /// Exact up to 32,767 cycles, and to four figures beyond.
    histogram: Histogram<u64>,
}

impl Latencies {
    pub fn new(span: Range<u64>, endpoints: usize) -> Self {
        Self {
            span,
            all: Total::default(),
            max: 0,
            batches: Default::default(),
            by_source: vec![Total::default(); endpoints],
            histogram: Histogram::new(4).expect("four figures are allowed"),
        }
    }

    pub fn record(&mut self, source: usize, created: u64, latency: u64) {
        let batch = (created - self.span.start) * BATCHES as u64 / (self.span.end - self.span.start);
        for total in [&mut self.all, &mut self.batches[batch as usize], &mut self.by_source[source]] {
            total.add(latency);
        }
        self.max = self.max.max(latency);
        self.histogram.record(latency).expect("the histogram grows as needed");
    }

    pub fn packets(&self) -> u64 {
        self.all.packets
    }

    pub fn mean_from(&self, sources: &[usize]) -> Option<f64> {
        let totals = || sources.iter().map(|&source| self.by_source[source]);
        Total { packets: totals().map(|total| total.packets).sum(), cycles: totals().map(|total| total.cycles).sum() }
            .mean()
    }

    pub fn summary(&self) -> Option<Latency> {
        let means: Vec<_> = self.batches.iter().filter_map(Total::mean).collect();
        let count = means.len() as f64;
        let centre = means.iter().sum::<f64>() / count;
        let variance = means.iter().map(|mean| (mean - centre).powi(2)).sum::<f64>() / (count - 1.0);
        let quantile = |share| self.histogram.value_at_quantile(share).min(self.max);
        Some(Latency {
            mean: self.all.mean()?,
            ci95: means.len().checked_sub(2).map(|index| T_95[index] * (variance / count).sqrt()),
            min: self.histogram.min(),
            p50: quantile(0.5),
            p99: quantile(0.99),
            max: self.max,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summarizes_known_latencies() {
        let mut latencies = Latencies::new(100..1100, 1);
        assert_eq!(latencies.summary(), None);
        (0..1000).for_each(|n| latencies.record(0, 100 + n, 1 + n));
        let Latency { mean, ci95, min, p50, p99, max } = latencies.summary().unwrap();
        assert_eq!((mean, min, p50, p99, max), (500.5, 1, 500, 990, 1000));
        // Ten batch means 100 apart have a standard deviation of 302.77.
        assert!((ci95.unwrap() - 2.262 * 302.765 / 10f64.sqrt()).abs() < 0.01);
    }
}
