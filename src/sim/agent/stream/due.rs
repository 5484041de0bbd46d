//! When each idle sender is next due. Looking at all of them has no branch to mispredict, so it beats a heap.

use crate::bits::set_bits;

const NEVER: u64 = u64::MAX;

pub struct Due {
    /// By lane.
    cycles: Vec<u64>,
    /// No lane is due before this.
    soonest: u64,
}

impl Due {
    pub fn new(cycles: impl Iterator<Item = Option<u64>>) -> Self {
        Self { cycles: cycles.map(|cycle| cycle.unwrap_or(NEVER)).collect(), soonest: 0 }
    }

    pub fn set(&mut self, lane: usize, cycle: Option<u64>) {
        self.cycles[lane] = cycle.unwrap_or(NEVER);
        self.soonest = self.soonest.min(self.cycles[lane]);
    }

    pub fn first(&self) -> Option<u64> {
        self.cycles.iter().copied().min().filter(|&cycle| cycle != NEVER)
    }

    /// Gives `begin` each lane that is due by this cycle, and forgets it.
    pub fn take(&mut self, cycle: u64, mut begin: impl FnMut(usize)) {
        if cycle < self.soonest {
            return;
        }
        self.soonest = NEVER;
        for (cycles, first) in self.cycles.chunks_mut(64).zip((0..).step_by(64)) {
            let due = cycles.iter().rev().fold(0, |due, &own| 2 * due + u64::from(own <= cycle));
            for lane in set_bits(due) {
                cycles[lane] = NEVER;
                begin(first + lane);
            }
            // Where one is due now, another soon will be.
            let soonest = if due == 0 { cycles.iter().copied().fold(NEVER, u64::min) } else { cycle };
            self.soonest = self.soonest.min(soonest);
        }
    }
}
