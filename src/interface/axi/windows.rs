//! Who can reach whom.

use std::collections::BTreeSet;

use super::{Axi, Group, Port};
use crate::config::axi::{PAGE, Region, Role, Span};

/// One subordinate's share of a span that a model of a manager can use.
#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    pub region: &'a Region,
    /// Its place among the region's members.
    pub member: usize,
    /// Its first address in the system, and the same at the manager.
    pub start: u128,
    pub from: u128,
    /// With those of the other members.
    pub pages: u128,
}

impl Axi {
    /// Models play no part of a DMA engine, whose ports are inside the top module.
    pub fn played_managers(&self) -> impl Iterator<Item = (&Group, &Port)> {
        self.with_role(Role::Manager).filter(|(group, _)| group.is_outside())
    }

    pub fn windows(&self, manager: &Group) -> Vec<Window<'_>> {
        let is_played = |window: &Window| manager.is_outside() && self.groups[window.region.group].is_outside();
        self.all_windows(manager).into_iter().filter(is_played).collect()
    }

    /// With those of DMA engines, and those that lead to their registers.
    pub(super) fn all_windows(&self, manager: &Group) -> Vec<Window<'_>> {
        let of_span = |&Span { from, to, size, region }: &Span| {
            let region @ Region { base, granule, members, .. } = &self.regions[region];
            // Whole rounds of turns only, so that every member's window is within reach.
            let round = granule.map_or(PAGE, |turn| (turn * members.len() as u128).max(PAGE));
            let start = base + (to - base).next_multiple_of(round);
            let pages = (to + size).saturating_sub(start) / round * round / PAGE;
            let window = move |member| Window { region, member, start, from: from + (start - to), pages };
            (0..members.len()).filter(move |_| pages > 0).map(window)
        };
        manager.spans.iter().flat_map(of_span).collect()
    }

    pub fn target(&self, window: &Window) -> (&Group, &Port) {
        let group = &self.groups[window.region.group];
        (group, &group.ports[window.region.members.start + window.member])
    }

    /// The subordinates to which a manager's requests can travel, where `way` is 0 for reads and 1 for writes.
    pub fn reached_by(&self, manager: &Group, way: usize) -> Vec<(&Group, &Port)> {
        let regions = manager.reached(&self.regions).filter(|region| region.allows(manager, way));
        let places: BTreeSet<_> = regions.flat_map(|it| it.members.clone().map(|member| (it.group, member))).collect();
        places.into_iter().map(|(group, member)| (&self.groups[group], &self.groups[group].ports[member])).collect()
    }

    /// The managers whose requests can travel to any subordinate of a table.
    pub fn reaching(&self, subordinate: &Group, way: usize) -> Vec<(&Group, &Port)> {
        let is_its =
            |manager: &Group, region: &Region| region.group == subordinate.index && region.allows(manager, way);
        self.with_role(Role::Manager)
            .filter(|(manager, _)| manager.reached(&self.regions).any(|it| is_its(manager, it)))
            .collect()
    }
}
