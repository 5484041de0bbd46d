//! The data of a run. A value is never overwritten, so tasks may run in any order that their graph allows.

use std::ops::Range;
use std::rc::Rc;

use super::element::{Arithmetic, Reducer};
use super::graph::TaskId;
use crate::sim::mix;

pub type ValueId = usize;

/// Whole numbers up to 4 from this many ranks add up exactly even in BF16.
const EXACT_TERMS: usize = 64;

/// The buffers with which the ranks of one collective start.
#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    pub seed: u64,
    pub ranks: usize,
    pub arithmetic: Arithmetic,
    /// Floating-point sums must then be exact, since the order of the additions is open.
    pub in_any_order: bool,
}

impl Inputs {
    /// `bytes` holds whole elements.
    pub fn read(&self, rank: usize, bytes: Range<usize>) -> Vec<u8> {
        let (size, key) = (self.arithmetic.element.bytes(), mix(self.seed ^ mix(rank as u64)));
        let mut buffer = Vec::with_capacity(bytes.len());
        for index in bytes.start / size..bytes.end / size {
            buffer.extend_from_slice(&self.element(rank, index, mix(key ^ index as u64)).to_le_bytes()[..size]);
        }
        buffer
    }

    /// Chosen so that every rank leaves a mark on the result.
    fn element(&self, rank: usize, index: usize, random: u64) -> u64 {
        let Arithmetic { element, reducer } = self.arithmetic;
        let has_turn = |turns: usize| (rank + index).is_multiple_of(turns);
        match reducer {
            _ if element.is_float() && self.in_any_order => {
                element.encode(if has_turn(self.ranks.div_ceil(EXACT_TERMS)) { (1 + random % 4) as f32 } else { 0.0 })
            }
            _ if element.is_float() => element.encode(random as i32 as f32 / (1u64 << (20 + (random >> 60))) as f32),
            Reducer::And if !has_turn(self.ranks.div_ceil(2)) => u64::MAX,
            Reducer::Or if !has_turn(self.ranks.div_ceil(2)) => 0,
            _ => random,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// Part of a rank's first buffer, in the nth collective of the run.
    Input {
        collective: usize,
        rank: usize,
        start: usize,
    },
    /// Part of what a task brought.
    Arrival {
        task: TaskId,
        start: usize,
    },
    Combination {
        collective: usize,
        of: [ValueId; 2],
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub origin: Origin,
    pub bytes: usize,
    /// The task after which its endpoint has it.
    pub ready: TaskId,
}

#[derive(Debug, Default)]
pub struct Values {
    pub inputs: Vec<Inputs>,
    pub all: Vec<Value>,
}

impl Values {
    pub fn add(&mut self, origin: Origin, bytes: usize, ready: TaskId) -> ValueId {
        self.all.push(Value { origin, bytes, ready });
        self.all.len() - 1
    }
}

/// What the endpoints hold during a run.
pub struct Memory<'a> {
    values: &'a Values,
    /// By task, the bytes that came out of the network.
    pub arrived: Vec<Vec<u8>>,
    combined: Vec<Option<Rc<[u8]>>>,
}

impl<'a> Memory<'a> {
    pub fn new(values: &'a Values, tasks: usize) -> Self {
        Self { values, arrived: vec![Vec::new(); tasks], combined: vec![None; values.all.len()] }
    }

    /// The value must be ready.
    pub fn read(&mut self, id: ValueId) -> Rc<[u8]> {
        let Value { origin, bytes, .. } = self.values.all[id];
        match (origin, &self.combined[id]) {
            (_, Some(known)) => known.clone(),
            (Origin::Input { collective, rank, start }, _) => {
                self.values.inputs[collective].read(rank, start..start + bytes).into()
            }
            (Origin::Arrival { task, start }, _) => self.arrived[task][start..start + bytes].into(),
            (Origin::Combination { collective, of: [a, b] }, _) => {
                let sum = self.values.inputs[collective].arithmetic.combine(&self.read(a), &self.read(b));
                self.combined[id].insert(sum.into()).clone()
            }
        }
    }

    pub fn gather(&mut self, parts: &[ValueId]) -> Vec<u8> {
        let mut bytes = Vec::new();
        parts.iter().for_each(|&part| bytes.extend_from_slice(&self.read(part)));
        bytes
    }
}
