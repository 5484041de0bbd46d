//! Segments, and the protocols beside AXI. The networks see only AXI: a segment walks each burst and drives its members,
//! and a manager of another protocol has a bridge.

mod bench;
mod bridge;
mod map;
mod proof;
mod protocols;
mod report;
mod segment;

pub(super) use bench::{MODELS, front, peripheral_model, regions_of_bench};
pub(super) use bridge::{bridge, bridged_wire};
pub(super) use map::modules as maps;
pub(super) use proof::add_proofs;
pub(super) use protocols::{own_signals, short_name, vivado_name};
pub(super) use report::{describe, warnings};
pub(super) use segment::glue;

use super::{Axi, AxiWidths, Group};
use crate::config::axi::{PAGE, Protocol, Region, Segment, Span, Table};
use crate::emit::library::sources;

pub(super) const MODULES: &[(&str, &str)] = sources!["templates/rtl/peripherals":
    "ahb_bridge",
    "ahb_driver",
    "apb_driver",
    "axi_driver",
    "segment_crossing",
    "segment_fence",
    "segment_gate",
    "segment_hold",
    "segment_lanes",
    "segment_walker",
    "single_transfer",
    "wishbone_bridge",
    "wishbone_driver",
];

/// An access takes this many cycles of each clock to cross there and back, and as many again before the next can.
const CROSSING_CYCLES: f64 = 2.0;

/// A run of a manager's addresses that belongs to one region as the config has it.
#[derive(Clone, Copy, Debug)]
pub struct Share<'a> {
    pub region: &'a Region,
    pub owner: &'a Table,
    /// Its first address at the manager, and the same in the system.
    pub from: u128,
    pub to: u128,
    pub size: u128,
}

impl Share<'_> {
    /// The first address, the bytes and the number of the largest aligned blocks that it holds.
    pub fn blocks(&self) -> (u128, u128, u128) {
        let of_size = |bits: u32| {
            let start = self.to.next_multiple_of(1 << bits);
            Some((start, 1 << bits, (self.to + self.size).checked_sub(start)? >> bits)).filter(|blocks| blocks.2 > 0)
        };
        (2..=PAGE.ilog2()).rev().find_map(of_size).expect("a region is made of words")
    }
}

/// A segment takes the networks' own beats and keys, so that its port needs no stage.
pub(super) fn fit(groups: &mut [Group], widths: &AxiWidths) {
    for table in groups.iter_mut().map(|group| &mut group.table).filter(|table| table.segment.is_some()) {
        (table.data_width, table.id_width) = (8 << widths.link_size, widths.key());
    }
}

impl Segment {
    /// The regions that lie in a run of its pages.
    pub fn shares(&self, from: u128, to: u128, size: u128) -> impl Iterator<Item = Share<'_>> {
        self.regions.iter().filter(move |region| region.overlaps(to, size)).map(move |region| {
            let (start, end) = (region.base.max(to), region.end().min(to + size));
            let owner = &self.peripherals[region.group];
            Share { region, owner, from: from + (start - to), to: start, size: end - start }
        })
    }
}

impl Axi {
    pub(super) fn segments(&self) -> impl Iterator<Item = (&Group, &Segment)> {
        self.groups.iter().filter_map(|group| Some((group, group.segment.as_ref()?)))
    }

    /// The system's regions as the config has them.
    pub(super) fn all_shares(&self) -> Vec<Share<'_>> {
        let whole = |(region, it): (usize, &Region)| Span { from: it.base, to: it.base, size: it.size, region };
        self.shares(self.regions.iter().enumerate().map(whole))
    }

    /// The regions in some spans, with the pages of each segment taken apart again.
    pub(super) fn shares(&self, spans: impl IntoIterator<Item = Span>) -> Vec<Share<'_>> {
        let mut shares: Vec<Share> = Vec::new();
        for Span { from, to, size, region } in spans {
            let (region, owner) = (&self.regions[region], &*self.groups[self.regions[region].group]);
            let Some(segment) = &owner.segment else {
                shares.push(Share { region, owner, from, to, size });
                continue;
            };
            for share in segment.shares(from, to, size) {
                let follows = |it: &Share| (it.from + it.size, it.to + it.size) == (share.from, share.to);
                match shares.last_mut() {
                    Some(last) if std::ptr::eq(last.region, share.region) && follows(last) => last.size += share.size,
                    _ => shares.push(share),
                }
            }
        }
        shares
    }

    /// log2 of the bytes of one access to a region of a segment, which never reaches beyond the region.
    pub fn register_size(&self, segment: &Segment, region: &Region) -> usize {
        let alignment = (region.base | region.size).trailing_zeros() as usize;
        segment.peripherals[region.group].size().min(self.widths.link_size).min(alignment)
    }
}

impl Table {
    /// Whether a beat must not be narrower than it, since one of its registers would then be accessed twice.
    pub(super) fn has_whole_registers(&self) -> bool {
        !matches!(self.protocol, Protocol::Axi4 | Protocol::Ahb)
    }

    /// The fewest cycles of its segment's port from the start of an access to its answer, where the peripheral's own
    /// cycle lasts `slowness` of them. `follows` says that the access comes right after another.
    pub fn access_cycles(&self, slowness: f64, follows: bool) -> f64 {
        let crossing = if self.clock.is_some() { CROSSING_CYCLES * (1.0 + slowness) } else { 0.0 };
        1.0 + (self.latency + 1) as f64 * slowness + crossing * if follows { 2.0 } else { 1.0 }
    }
}
