//! The `[collectives]` section, and the names of operations and algorithms.

use super::key::keys;
use super::settings::Settings;
use super::{Code, Problem, choice, limits};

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

/// Group 0 included.
const MOST_GROUPS: usize = 64;

keys! {
    MULTICAST = "collectives.multicast", Flag, Some("false"),
        "Adds lanes whose packets fork in the routers to every member of a group.";
    REDUCTION = "collectives.reduction", Flag, Some("false"),
        "Adds lanes on which the routers combine a packet from each member of a group, and send all the result.";
    MEMBERS = "collectives.group.members", Numbers(0, limits::ENDPOINTS - 1), None,
        "The endpoints of one group. The tables are groups 1 and up; group 0 is everyone.";
}

#[derive(Clone, Debug)]
pub struct CollectivesSpec {
    pub multicast: bool,
    pub reduction: bool,
    /// The members of groups 1 and up, in rising order.
    pub groups: Vec<Vec<usize>>,
}

impl CollectivesSpec {
    /// The key to blame for a conflict.
    pub fn key(&self) -> &'static str {
        if self.reduction { REDUCTION.path } else { MULTICAST.path }
    }
}

pub(super) fn collectives(settings: &Settings, problems: &mut Vec<Problem>) -> Option<CollectivesSpec> {
    let tables = settings.tables("collectives.group");
    let groups = tables.iter().enumerate().filter_map(|(index, table)| {
        members(table, index).map_err(|problem| problems.push(problem.in_table(index))).ok()
    });
    let groups = groups.take(MOST_GROUPS).collect();
    let (multicast, reduction) = settings.get(MULTICAST).zip(settings.get(REDUCTION))?;
    if !multicast && !reduction {
        let (message, fix) =
            ("groups need multicast or reduction", "set multicast = true under [collectives], or remove them");
        problems.extend((!tables.is_empty()).then(|| Problem::new("collectives.group", Code::Conflict, message, fix)));
        return None;
    }
    Some(CollectivesSpec { multicast, reduction, groups })
}

fn members(table: &Settings, index: usize) -> Result<Vec<usize>, Problem> {
    if index + 1 >= MOST_GROUPS {
        let fix = format!("use at most {} groups, beside group 0", MOST_GROUPS - 1);
        return Err(Problem::new("collectives.group", Code::OutOfRange, "this group is beyond the limit", fix));
    }
    let given = table.get(MEMBERS);
    if table.lacks(MEMBERS) || given.as_ref().is_some_and(Vec::is_empty) {
        return Err(Problem::new(
            MEMBERS.path,
            Code::MissingKey,
            "a group needs members",
            "write members = [0, 1, 2, 3]",
        ));
    }
    let mut members = given.unwrap_or_default();
    members.sort_unstable();
    match members.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Problem::new(
            MEMBERS.path,
            Code::Conflict,
            format!("endpoint {} is listed twice", pair[0]),
            "list it once",
        )),
        None => Ok(members),
    }
}
