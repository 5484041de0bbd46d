//! What a collective must do, whichever algorithm does it.

use std::ops::Range;

use super::element::{Arithmetic, Element, Reducer};
use crate::config::collectives::Operation;
use crate::design::Design;
use crate::error::{Error, Result};

/// A rank is a place in `members`.
#[derive(Clone, Debug)]
pub struct Request {
    pub operation: Operation,
    pub members: Vec<usize>,
    /// The rank at which a rooted operation starts or ends, and the parameter server.
    pub root: usize,
    /// Each member's buffer.
    pub bytes: usize,
    pub arithmetic: Arithmetic,
    /// Makes an all-to-all uneven.
    pub skew: Option<Skew>,
}

/// Rank r's share of each buffer goes as 1 / (r + 1)^exponent.
#[derive(Clone, Copy, Debug)]
pub struct Skew {
    pub exponent: f64,
    /// The shares go back to where they came from, so the popular ranks send most.
    pub is_return: bool,
}

/// Where the right bytes of a result come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Rank(usize),
    Reduction,
}

/// A rank must end with the right bytes in a slot. A slot is a block; in an all-to-all, `sender * ranks + receiver`.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub rank: usize,
    pub slot: usize,
    pub source: Source,
}

impl Request {
    /// Adds 32-bit integers if they fill the buffer. A barrier reduces one byte.
    pub fn among_all(design: &Design, operation: Operation, bytes: usize) -> Self {
        let element = if operation.combines() && bytes.is_multiple_of(4) { Element::Int32 } else { Element::Int8 };
        Self {
            operation,
            members: design.analysis.topology.endpoints.iter().map(|endpoint| endpoint.id).collect(),
            root: 0,
            bytes: if operation == Operation::Barrier { 1 } else { bytes },
            arithmetic: Arithmetic { element, reducer: Reducer::Add },
            skew: None,
        }
    }

    /// The bytes that count toward bandwidth.
    pub fn payload_bytes(&self) -> usize {
        if self.operation == Operation::Barrier { 0 } else { self.bytes }
    }

    pub fn ranks(&self) -> usize {
        self.members.len()
    }

    pub fn validate(&self) -> Result<()> {
        let Self { operation, bytes, arithmetic: Arithmetic { element, .. }, .. } = self;
        let (ranks, size) = (self.ranks(), element.bytes());
        if ranks < 2 {
            Err(Error::usage("a collective needs at least 2 endpoints"))
        } else if !bytes.is_multiple_of(size) {
            Err(Error::usage(format!("{bytes} bytes are not a whole number of {element} elements of {size} bytes")))
        } else if operation.has_block_per_rank() && *bytes < ranks * size {
            Err(Error::usage(format!(
                "{operation} cuts the buffer into a block for each of {ranks} endpoints, so it needs at least {} bytes",
                ranks * size
            )))
        } else {
            Ok(())
        }
    }

    /// Cuts a range into nearly equal parts: of whole flits if it is long enough, and else of whole elements.
    pub fn cut(&self, whole: Range<usize>, parts: usize, flit_bytes: usize) -> Vec<Range<usize>> {
        self.cut_at(whole, parts, flit_bytes, |part, units| (part * units).div_ceil(parts))
    }

    /// The buffer's blocks.
    pub fn blocks(&self, count: usize, flit_bytes: usize) -> Vec<Range<usize>> {
        let Some(Skew { exponent, .. }) = self.skew else { return self.cut(0..self.bytes, count, flit_bytes) };
        let weight_below = |block: usize| (1..=block).map(|place| (place as f64).powf(-exponent)).sum::<f64>();
        let total = weight_below(count);
        self.cut_at(0..self.bytes, count, flit_bytes, |block, units| {
            (weight_below(block) / total * units as f64).round() as usize
        })
    }

    fn cut_at(
        &self,
        whole: Range<usize>,
        parts: usize,
        flit_bytes: usize,
        units_before: impl Fn(usize, usize) -> usize,
    ) -> Vec<Range<usize>> {
        let size = self.arithmetic.element.bytes();
        let by_flits = flit_bytes > 0 && flit_bytes.is_multiple_of(size) && whole.len() >= parts * flit_bytes;
        let unit = if by_flits { flit_bytes } else { size };
        let start = |part| match part == parts {
            true => whole.end,
            false => whole.start + unit * units_before(part, whole.len() / unit),
        };
        (0..parts).map(|part| start(part)..start(part + 1)).collect()
    }

    /// The block of the buffer that fills a slot.
    pub fn block_of(&self, slot: usize, blocks: usize) -> usize {
        if self.skew.is_some_and(|skew| skew.is_return) { slot / blocks } else { slot % blocks }
    }

    /// The operation's definition, for a buffer of this many blocks.
    pub fn goals(&self, blocks: usize) -> Vec<Goal> {
        let (ranks, root) = (self.ranks(), self.root);
        let goal = |rank: usize, block: usize| {
            let (is_wanted, slot, source) = match self.operation {
                Operation::Broadcast => (true, block, Source::Rank(root)),
                Operation::Scatter => (block == rank, block, Source::Rank(root)),
                Operation::Gather => (rank == root, block, Source::Rank(block)),
                Operation::AllGather => (true, block, Source::Rank(block)),
                Operation::Reduce => (rank == root, block, Source::Reduction),
                Operation::ReduceScatter => (block == rank, block, Source::Reduction),
                Operation::AllReduce | Operation::Barrier => (true, block, Source::Reduction),
                Operation::AllToAll => (true, block * ranks + rank, Source::Rank(block)),
            };
            is_wanted.then_some(Goal { rank, slot, source })
        };
        (0..ranks).flat_map(|rank| (0..blocks).filter_map(move |block| goal(rank, block))).collect()
    }

    /// Bus bandwidth over algorithm bandwidth, as NCCL's tests define it.
    pub fn bus_factor(&self) -> f64 {
        let others = 1.0 - 1.0 / self.ranks() as f64;
        match self.operation {
            Operation::Broadcast | Operation::Reduce | Operation::Barrier => 1.0,
            Operation::AllReduce => 2.0 * others,
            _ => others,
        }
    }
}
