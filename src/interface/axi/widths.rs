//! What the four networks carry. A field that no endpoint can tell from its usual value is left out.

use super::Network;
use crate::config::axi::{AxiKeys, Priority, Protocol, Region, Role, Table};

/// The RTL needs a bit above the 4 KiB page.
const FEWEST_ADDRESS_BITS: usize = 13;

#[derive(Clone, Copy, Debug)]
pub struct AxiWidths {
    /// A manager's address, and as much of it as travels. A subordinate's port knows the bits above.
    pub address: usize,
    pub local: usize,
    /// A manager's ID, and its number. Together they are the key that names a requester.
    pub id: usize,
    pub number: usize,
    /// Zero unless a manager and a subordinate both have user signals.
    pub user: usize,
    /// AXI's `size` for the widest beat in a flit.
    pub link_size: usize,
    /// log2 of the most beats in a piece of a read, and of a write.
    pub longest: [usize; 2],
    /// The bits of a flit's rank, or zero if all managers have one priority.
    pub rank: usize,
    /// Whether any beat can be narrower than the links'.
    has_sizes: bool,
    /// Whether there are AXI4 managers, and AXI4 subordinates for them too.
    has_bursts: bool,
    has_attributes: bool,
}

/// A field of a flit, named like the port of the hand-written modules that it meets.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    /// The bits that travel, which may be none.
    pub width: usize,
}

impl AxiWidths {
    /// Unless the links' width is given, they carry the widest beat that a manager and a subordinate can exchange.
    /// Given or not, a beat fits a turn, and an AXI4-Lite register fits a beat, or it would be accessed twice.
    /// To be logged, an address must travel with the bits that its subordinate does not see.
    pub fn of(AxiKeys { tables: groups, regions, link_width, .. }: &AxiKeys, rank: usize, logs_errors: bool) -> Self {
        let with = |role| groups.iter().filter(move |group| group.role == role);
        let most = |role, field: &dyn Fn(&Table) -> usize| with(role).map(field).max().unwrap_or(0);
        let shared = |field| most(Role::Manager, field).min(most(Role::Subordinate, field));
        let turns = regions.iter().filter_map(|region| region.granule).map(|bytes| bytes.ilog2() as usize);
        let usual = shared(&Table::size);
        let registers = with(Role::Subordinate).flat_map(Table::behind).filter(|it| it.has_whole_registers());
        let register = registers.map(Table::size).max().unwrap_or(0).min(usual);
        let asked = link_width.map_or(usual, |width| (width / 8).max(4).ilog2() as usize);
        let link_size = turns.fold(asked, usize::min).max(register);
        let has_axi4 = |role| with(role).any(|group| !group.is_lite() && group.segment.is_none());
        // A remap can lead above every manager's own addresses.
        let mapped = regions.iter().map(|region| region.end().next_power_of_two().ilog2() as usize);
        let address =
            mapped.fold(most(Role::Manager, &|group| group.address_width), usize::max).max(FEWEST_ADDRESS_BITS);
        let has_qos = groups.iter().any(|group| group.priority == Priority::AxQos);
        let varying = |(index, group): (usize, &Table)| {
            let of_member = |member| seen_range(regions, index, member).map_or(0, |(low, high)| low ^ high);
            let differing = (0..group.members.len()).map(of_member).fold(0, |all, bits| all | bits);
            let bits = differing.checked_ilog2().map_or(0, |bit| bit as usize + 1);
            if logs_errors { bits } else { bits.min(group.address_width) }
        };
        Self {
            address,
            local: groups.iter().enumerate().map(varying).fold(FEWEST_ADDRESS_BITS, usize::max).min(address),
            id: most(Role::Manager, &|group| if group.is_lite() { 0 } else { group.id_width.max(1) }),
            number: with(Role::Manager).map(|group| group.members.len()).sum::<usize>().next_power_of_two().ilog2()
                as usize,
            user: shared(&|group| group.user_width),
            link_size,
            longest: [0, 1].map(|way| most(Role::Manager, &|group| longest_pieces(group, link_size)[way])),
            rank,
            has_sizes: with(Role::Manager).any(|group| group.protocol != Protocol::Lite || group.size() < link_size),
            has_bursts: has_axi4(Role::Manager),
            has_attributes: has_axi4(Role::Manager) && (has_axi4(Role::Subordinate) || has_qos),
        }
    }

    pub fn key(&self) -> usize {
        self.id + self.number
    }

    pub fn has_locks(&self) -> bool {
        self.has_attributes
    }

    /// The signals of an address channel that travel unchanged, as they lie in the field `rest` from its lowest bit.
    pub fn attributes(&self) -> impl Iterator<Item = Field> + use<> {
        let of_axi4 = if self.has_attributes { 4 } else { 0 };
        let all = [("prot", 3), ("cache", of_axi4), ("qos", of_axi4), ("region", of_axi4), ("user", self.user)];
        all.into_iter().filter(|field| field.1 > 0).map(|(name, width)| Field { name, width })
    }

    pub fn rest(&self) -> usize {
        self.attributes().map(|field| field.width).sum()
    }

    /// A flit's payload, from its lowest bit.
    pub fn fields(&self, network: Network) -> Vec<Field> {
        let data = 8 << self.link_size;
        let request = |longest| {
            vec![
                ("addr", self.local),
                ("len", longest),
                ("size", if self.has_sizes { self.link_size.ilog2() as usize + 1 } else { 0 }),
                ("burst", 2 * usize::from(self.has_bursts)),
                ("lock", usize::from(self.has_locks())),
                ("id", self.id),
                ("rest", self.rest()),
            ]
        };
        let beat = vec![("data", data), ("strb", data / 8), ("user", self.user)];
        let response = vec![("resp", 2), ("id", self.id), ("user", self.user)];
        let fields = match network {
            Network::Ar => request(self.longest[0]),
            Network::Aw => [beat, request(self.longest[1])].concat(),
            Network::R => [vec![("data", data), ("last", self.longest[0].min(1))], response].concat(),
            Network::B => response,
        };
        let rank = (self.rank > 0).then_some(("rank", self.rank));
        fields.into_iter().chain(rank).map(|(name, width)| Field { name, width }).collect()
    }

    /// The lowest bit of a field in its flit.
    pub fn low_of(&self, network: Network, name: &str) -> usize {
        self.fields(network).iter().take_while(|field| field.name != name).map(|field| field.width).sum()
    }

    pub fn payload(&self, network: Network) -> usize {
        self.fields(network).iter().map(|field| field.width).sum()
    }
}

/// log2 of the most beats in a piece of a manager's reads, and of its writes. A read must fit its buffer.
pub fn longest_pieces(manager: &Table, link_size: usize) -> [usize; 2] {
    if manager.is_lite() {
        return [manager.size().saturating_sub(link_size); 2];
    }
    [manager.max_burst.min(manager.read_buffer.unwrap_or(usize::MAX)), manager.max_burst].map(|it| it.ilog2() as usize)
}

/// The lowest and the highest address that one subordinate of a table sees.
pub fn seen_range(regions: &[Region], group: usize, member: usize) -> Option<(u128, u128)> {
    let own = || regions.iter().filter(|region| region.group == group && region.members.contains(&member));
    own().map(|region| region.base).min().zip(own().map(|region| region.base + region.member_size() - 1).max())
}
