//! Networks of K^L endpoints in stages of K^(L-1) routers: butterfly, omega, Benes and fat tree.
//! A router's id is `stage * rows + row`.

use super::wiring::Wiring;
use crate::config::{TopologyKind, TopologySpec};

#[derive(Clone, Copy, Debug)]
pub struct Stages {
    kind: TopologyKind,
    pub radix: usize,
    pub levels: usize,
    pub rows: usize,
    pub count: usize,
}

impl Stages {
    /// A crossbar is one stage.
    pub fn of(spec: &TopologySpec) -> Self {
        let (radix, levels) = (spec.size[0], spec.size.len());
        let count = if spec.kind == TopologyKind::Benes { 2 * levels - 1 } else { levels };
        Self { kind: spec.kind, radix, levels, rows: radix.pow(levels as u32 - 1), count }
    }

    /// The digit of the destination, in base K, that picks the port at a stage.
    /// Each stage on the way out or up has a different one, so that flows spread afresh at each.
    pub fn steering_digit(&self, stage: usize) -> usize {
        if self.kind == TopologyKind::FatTree || stage + self.levels < self.count {
            stage
        } else {
            self.count - 1 - stage
        }
    }

    pub fn digit(&self, number: usize, position: usize) -> usize {
        number / self.radix.pow(position as u32) % self.radix
    }

    fn with_digit(&self, number: usize, position: usize, digit: usize) -> usize {
        let weight = self.radix.pow(position as u32);
        number + digit * weight - self.digit(number, position) * weight
    }

    /// The row that a port leads to in the next stage, and the input that it enters there.
    fn next(&self, stage: usize, row: usize, port: usize) -> (usize, usize) {
        if self.kind == TopologyKind::Omega {
            let line = row * self.radix + port;
            return (line % self.rows, line / self.rows);
        }
        let position = self.steering_digit(stage).min(self.steering_digit(stage + 1));
        (self.with_digit(row, position, port), self.digit(row, position))
    }
}

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let stages = Stages::of(spec);
    let Stages { radix, rows, count, .. } = stages;
    let mut wiring = Wiring::new(rows * count);
    for id in 0..rows * radix {
        match spec.kind {
            TopologyKind::FatTree => wiring.attach(id / radix, id / radix),
            TopologyKind::Omega => wiring.attach(id % rows, (count - 1) * rows + id / radix),
            _ => wiring.attach(id / radix, (count - 1) * rows + id / radix),
        }
    }
    for stage in 0..count - 1 {
        for (row, port) in (0..rows).flat_map(|row| (0..radix).map(move |port| (row, port))) {
            let (next, entry) = stages.next(stage, row, port);
            let (from, to) = (stage * rows + row, (stage + 1) * rows + next);
            if spec.kind == TopologyKind::FatTree {
                wiring.two_way((from, format!("up{port}")), (to, format!("down{entry}")));
            } else {
                wiring.one_way((from, format!("port{port}")), (to, format!("port{entry}")));
            }
        }
    }
    wiring
}
