//! Where a manager's bursts can go without an error.

use super::contents::{Contents, View};
use crate::config::axi::{PAGE, Protocol, Region};
use crate::interface::axi::{Axi, Group, Share, Window};

/// A subordinate's share of a region, as blocks that a burst must stay in.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub view: View,
    pub member: usize,
    /// Its offset in the region.
    pub first: u64,
    pub blocks: u64,
    /// The bytes of each: a page, or a power of two below that.
    pub block: u64,
}

impl Target {
    /// The beats and AXI's `size` of a burst that has been cut down to fit a block.
    pub fn fit(&self, beats: u32, size: usize) -> (u32, usize) {
        let size = size.min(self.block.ilog2() as usize);
        (beats.min((self.block >> size) as u32), size)
    }
}

impl Axi {
    /// Each comes with its region as the config has it. AXI4-Lite cannot keep a read to a part of its beat.
    pub(super) fn targets<'a>(&'a self, manager: &Group, window: &Window<'a>, way: usize) -> Vec<(Target, &'a Region)> {
        let is_open = |region: &Region| {
            let is_refused = region.secure && manager.is_bridged() || region.barred.contains(&manager.name);
            region.allows(manager, way) && !is_refused
        };
        let (group, port) = self.target(window);
        let (view, member) = (View::of(self, window), window.member);
        let target = |view, (start, block, blocks): (u128, u128, u128)| {
            let first = (start - window.region.base) as u64;
            Target { view, member, first, blocks: blocks as u64, block: block as u64 }
        };
        let of_share = |share: Share<'a>| {
            let contents =
                Contents { member: share.region.group, ..Contents::new(port.endpoint, share.owner.address_width) };
            (target(View { members: vec![contents], ..view.clone() }, share.blocks()), share.region)
        };
        let mut all = match &group.segment {
            Some(segment) => segment.shares(window.from, window.start, window.pages * PAGE).map(of_share).collect(),
            None => vec![(target(view.clone(), (window.start, PAGE, window.pages)), window.region)],
        };
        let is_too_small = |target: &Target| manager.protocol == Protocol::Lite && target.block < 1 << manager.size();
        all.retain(|(target, region)| is_open(region) && !is_too_small(target));
        all
    }

    /// The windows that have a target.
    pub(super) fn open_windows(&self, manager: &Group, way: usize) -> Vec<Window<'_>> {
        self.windows(manager).into_iter().filter(|window| !self.targets(manager, window, way).is_empty()).collect()
    }
}
