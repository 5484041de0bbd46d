//! What a design must achieve, and what analysis can rule out before anything is measured.

use super::Figures;
use crate::collective::Request;
use crate::design::{Design, TileKind};
use crate::sim::Prediction;

/// A measured mean is over a sample of packets, whose paths may be a little shorter than average.
const SAMPLING_MARGIN: f64 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub max_area: Option<f64>,
    pub max_latency: Option<f64>,
    pub min_throughput: Option<f64>,
    pub max_cycles: Option<f64>,
    pub max_power: Option<f64>,
}

/// What no measurement of a design can beat.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// Zero where the unit of area allows no bound.
    pub area: f64,
    pub prediction: Prediction,
    pub collective_cycles: Option<u64>,
}

/// The data bits in the buffers behind links. In generic cells each is a flip-flop.
pub fn buffered_bits(design: &Design) -> f64 {
    let spec = &design.analysis.spec;
    let per_input = design.analysis.program.vcs
        * design.analysis.links.all().map(|shape| shape.slots / design.vcs()).min().unwrap_or(1)
        * spec.stream.data_width;
    let used_inputs = |kind: &TileKind| {
        let is_used = |input: &usize| kind.turns.iter().skip(*input).step_by(kind.inputs()).any(|&turn| turn);
        (kind.senders..kind.inputs()).filter(is_used).count() * kind.routers.len()
    };
    design.kinds.iter().map(used_inputs).sum::<usize>() as f64 * per_input as f64
}

/// Whatever the algorithm, some endpoint's port must pass all but its own share of a buffer.
pub fn fewest_cycles(design: &Design, request: &Request) -> u64 {
    let bytes = request.payload_bytes() - request.payload_bytes().div_ceil(request.ranks());
    ((8 * bytes / design.widths.payload) as f64 / design.analysis.fastest_die()) as u64
}

impl Limits {
    /// Why the design cannot meet the limits, if analysis shows that.
    pub fn rule_out(&self, bounds: &Bounds) -> Option<String> {
        let Prediction { zero_load_latency, throughput_bound, bottleneck } = &bounds.prediction;
        let cycles = bounds.collective_cycles.unwrap_or(0);
        let reasons = [
            (self.max_area.filter(|&most| bounds.area > most))
                .map(|most| format!("its buffers alone take {} cells, over the area limit of {most}", bounds.area)),
            self.max_latency.filter(|&most| zero_load_latency * (1.0 - SAMPLING_MARGIN) > most).map(|most| {
                format!("its zero-load latency is {zero_load_latency:.2} by analysis, over the limit of {most}")
            }),
            self.min_throughput.filter(|&least| *throughput_bound < least).map(|least| {
                format!("{bottleneck} bounds its throughput at {throughput_bound:.3}, under the limit of {least}")
            }),
            (self.max_cycles.filter(|&most| cycles as f64 > most))
                .map(|most| format!("the collective takes at least {cycles} cycles, over the limit of {most}")),
        ];
        reasons.into_iter().flatten().reduce(|all, next| format!("{all}; {next}"))
    }

    /// The figures that are beyond their limits.
    pub fn missed_by(&self, figures: &Figures) -> Vec<&'static str> {
        let cycles = figures.collective_cycles.unwrap_or(0) as f64;
        let checks = [
            ("area", self.max_area.is_some_and(|most| figures.area > most)),
            ("latency", self.max_latency.is_some_and(|most| figures.zero_load_latency > most)),
            ("throughput", self.min_throughput.is_some_and(|least| figures.saturation < least)),
            ("cycles", self.max_cycles.is_some_and(|most| cycles > most)),
            ("power", self.max_power.zip(figures.power_mw).is_some_and(|(most, power)| power > most)),
        ];
        checks.into_iter().filter(|check| check.1).map(|check| check.0).collect()
    }
}
