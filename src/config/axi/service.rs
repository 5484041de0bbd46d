//! Quality of service: where priorities meet, and what that asks of the bursts there.

use super::*;
use crate::config::key::NumberOr;

pub(super) const HIGHEST: usize = 15;
pub const USUAL_BACKLOG: usize = 48;
/// A backlog holds this many pieces, so that the subordinate has work while the next one is admitted.
const PIECES_IN_BACKLOG: usize = 3;
/// The least that AXI allows.
const SHORT_BURST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Fixed(usize),
    AxQos,
}

impl Priority {
    /// The highest that a request can have.
    pub fn highest(self) -> usize {
        if let Self::Fixed(level) = self { level } else { HIGHEST }
    }
}

impl From<NumberOr> for Priority {
    fn from(written: NumberOr) -> Self {
        if let NumberOr::Number(level) = written { Self::Fixed(level) } else { Self::AxQos }
    }
}

/// Gives a backlog to each subordinate at which priorities meet, and cuts the bursts of its managers to fit that.
/// The result is the warnings.
pub(super) fn settle(written: &[Settings], tables: &mut [Table], regions: &[Region]) -> Vec<String> {
    let mut priorities = vec![Vec::new(); tables.len()];
    for manager in &*tables {
        let owners: std::collections::BTreeSet<_> = manager.reached(regions).map(|region| region.group).collect();
        owners.into_iter().for_each(|owner| priorities[owner].extend(vec![manager.priority; manager.members.len()]));
    }
    let mut warnings = Vec::new();
    for (table, all) in tables.iter_mut().zip(priorities) {
        let meet = all.windows(2).any(|pair| pair[0] != pair[1] || pair[0] == Priority::AxQos);
        table.backlog = meet.then(|| written[table.source].get(BACKLOG).unwrap_or(USUAL_BACKLOG));
        warnings.extend((!meet && written[table.source].has(BACKLOG)).then(|| {
            format!("`endpoint.backlog` of `{}` has no effect: its managers all have one priority", table.name)
        }));
    }
    let backlogs: Vec<_> = tables.iter().map(|table| table.backlog).collect();
    for manager in tables {
        let Some(backlog) = manager.reached(regions).filter_map(|region| backlogs[region.group]).min() else {
            continue;
        };
        let longest = 1 << (backlog / PIECES_IN_BACKLOG).max(SHORT_BURST).ilog2();
        if manager.max_burst <= longest {
            continue;
        }
        warnings.extend(written[manager.source].has(MAX_BURST).then(|| {
            format!(
                "the bursts of `{}` are split at {longest} beats, not the {} of `endpoint.max_burst`, since a higher \
                 priority may wait for them; a larger `backlog` at its subordinates allows longer ones",
                manager.name, manager.max_burst
            )
        }));
        manager.read_buffer = manager.read_buffer.or(manager.buffered.then_some(2 * manager.max_burst));
        manager.max_burst = longest;
    }
    warnings
}

pub(super) fn unclocked_limits(tables: &[Table], settings: &Settings) -> Option<Problem> {
    let limited = tables.iter().find(|table| table.limit.is_some()).filter(|_| settings.rates().is_empty())?;
    let (message, fix) = ("a limit needs the rate of the fabric's clock", "add clk = \"500MHz\" under [clocks]");
    Some(Problem::new(LIMIT.path, Code::MissingKey, message, fix).in_table(limited.source))
}
