//! The fields of the flits, which set the width of the stream fabric.

use crate::bits::index_width;
use crate::config::axi::{Region, Role, Table};

/// The splitter needs a bit above the 4 KiB page.
const FEWEST_ADDRESS_BITS: usize = 13;

#[derive(Clone, Copy, Debug)]
pub struct AxiWidths {
    pub address: usize,
    /// A manager's ID.
    pub id: usize,
    /// Zero unless a manager and a subordinate both have user signals.
    pub user: usize,
    /// AXI's `size` for the widest beat in a flit, and for the narrowest bus on the way to any subordinate.
    pub link_size: usize,
    pub narrowest_size: usize,
    /// Names the slot that a response goes to.
    pub tag: usize,
    pub flit: usize,
}

impl AxiWidths {
    /// Unless the links' width is given, they carry the widest beat that a manager and a subordinate can exchange.
    /// Given or not, a beat fits a turn, and an AXI4-Lite register fits a beat, or it would be accessed twice.
    pub fn of(groups: &[Table], regions: &[Region], link_width: Option<usize>) -> Self {
        let with = |role| groups.iter().filter(move |group| group.role == role);
        let most = |role, field: fn(&Table) -> usize| with(role).map(field).max().unwrap_or(0);
        let shared = |field| most(Role::Manager, field).min(most(Role::Subordinate, field));
        let turns = regions.iter().filter_map(|region| region.granule).map(|bytes| bytes.ilog2() as usize);
        let usual = shared(Table::size);
        let register = most(Role::Subordinate, |group| if group.is_lite() { group.size() } else { 0 }).min(usual);
        let asked = link_width.map_or(usual, |width| (width / 8).max(4).ilog2() as usize);
        let link_size = turns.fold(asked, usize::min).max(register);
        let mut widths = Self {
            address: most(Role::Manager, |group| group.address_width).max(FEWEST_ADDRESS_BITS),
            id: most(Role::Manager, |group| group.id_width).max(1),
            user: shared(|group| group.user_width),
            link_size,
            narrowest_size: with(Role::Subordinate).map(Table::size).fold(link_size, usize::min),
            tag: 0,
            flit: 0,
        };
        let tag =
            |group: &Table| index_width(if group.buffered { widths.read_slots(group) } else { group.outstanding });
        widths.tag = with(Role::Manager).map(tag).max().unwrap_or(1) as usize;
        let (data, strobes) = (8 << link_size, 1 << link_size);
        widths.flit =
            (widths.piece() + widths.tag).max(data + strobes + widths.user).max(data + widths.status() + widths.tag);
        widths
    }

    /// The signals of an address channel and their widths, as they lie in a piece from its lowest bit.
    /// The RTL is given the places that it needs. It expects the address first, and carries all from the ID on unchanged.
    pub fn piece_fields(&self) -> impl Iterator<Item = (&'static str, usize)> + use<> {
        let burst = [("addr", self.address), ("len", 8), ("size", 3), ("burst", 2), ("lock", 1)];
        let carried = [("id", self.id), ("cache", 4), ("prot", 3), ("qos", 4), ("region", 4), ("user", self.user)];
        burst.into_iter().chain(carried).filter(|field| field.1 > 0)
    }

    pub fn piece(&self) -> usize {
        self.piece_fields().map(|field| field.1).sum()
    }

    /// Where a field starts in a piece.
    pub fn low(&self, name: &str) -> usize {
        self.piece_fields().take_while(|field| field.0 != name).map(|field| field.1).sum()
    }

    /// `{user, resp}`.
    pub fn status(&self) -> usize {
        self.user + 2
    }

    /// The most beats in a piece of this manager's.
    pub fn longest_piece(&self, manager: &Table) -> usize {
        if manager.is_lite() { 1 << manager.size().saturating_sub(self.narrowest_size) } else { manager.max_burst }
    }

    /// Room for two pieces keeps the data flowing while the next request travels.
    pub fn read_slots(&self, manager: &Table) -> usize {
        (2 * self.longest_piece(manager)).max(manager.outstanding.next_power_of_two())
    }
}
