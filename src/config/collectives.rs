//! The `[collectives]` section, and the names of operations and algorithms.

use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::config::{Problem, Spec, choice};

choice!(Operation {
    Broadcast = "broadcast",
    Scatter = "scatter",
    Gather = "gather",
    Reduce = "reduce",
    AllGather = "all-gather",
    ReduceScatter = "reduce-scatter",
    AllReduce = "all-reduce",
    AllToAll = "all-to-all",
    Barrier = "barrier",
});

choice!(Strategy {
    Ring = "ring",
    RecursiveDoubling = "recursive-doubling",
    DoubleTree = "double-tree",
    RowColumn = "row-column",
    ParameterServer = "parameter-server",
    Direct = "direct",
    InNetwork = "in-network",
});

impl Operation {
    pub fn has_block_per_rank(self) -> bool {
        matches!(self, Self::Scatter | Self::Gather | Self::AllGather | Self::ReduceScatter | Self::AllToAll)
    }

    pub fn has_root(self) -> bool {
        matches!(self, Self::Broadcast | Self::Scatter | Self::Gather | Self::Reduce)
    }

    pub fn combines(self) -> bool {
        matches!(self, Self::Reduce | Self::ReduceScatter | Self::AllReduce)
    }
}

impl Strategy {
    pub fn applies_to(self, operation: Operation) -> bool {
        match self {
            Self::DoubleTree => !operation.has_block_per_rank(),
            Self::Direct => !operation.has_root(),
            Self::InNetwork => !matches!(operation, Operation::Scatter | Operation::Gather | Operation::AllToAll),
            _ => true,
        }
    }
}

pub(super) const KEYS: &[Key] = &[];

#[derive(Clone, Debug)]
pub struct CollectivesSpec {
    pub multicast: bool,
    pub reduction: bool,
    /// The members of groups 1 and up, in rising order.
    pub groups: Vec<Vec<usize>>,
}

pub(super) fn apply(_settings: &Settings, _spec: &mut Spec, _problems: &mut Vec<Problem>) {}
