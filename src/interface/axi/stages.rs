//! Which stages an endpoint's port needs. The RTL, the predictions and the summary all go by this.

use super::widths::longest_pieces;
use super::{Axi, AxiWidths};
use crate::config::axi::{Order, PAGE, Table};
use crate::config::{Pipeline, RouterSpec, choice};

// How bursts become pieces; templates/rtl/axi/axi_pieces.v has the three that do something.
choice!(Pieces { None = "none", Skid = "skid", Cut = "cut", Split = "split" });

/// log2 of the beats of the longest burst, and of the longest that may be WRAP or FIXED.
const LONGEST_BURST: usize = 8;
const LONGEST_ODD_BURST: usize = 4;
/// Slack for the next piece to start filling the write buffer while this one starts to leave.
const SPARE_WRITE_BEATS: usize = 4;

/// One direction of a port.
#[derive(Clone, Copy, Debug)]
pub struct Cutting {
    pub pieces: Pieces,
    /// log2 of the most beats in a piece.
    pub longest: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct ManagerStages {
    /// Of reads, and of writes.
    pub cutting: [Cutting; 2],
    /// The beats of the guard's buffers, or zero.
    pub read_slots: usize,
    pub write_beats: usize,
    pub is_in_order: bool,
    pub registers_reads: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SubordinateStages {
    pub cutting: [Cutting; 2],
    /// Whether each read, and each write, in flight needs an entry.
    pub tracks: [bool; 2],
    /// The bits of the key that it sees.
    pub id_width: usize,
    /// Whether requesters that may ask for exclusive access share an ID there.
    pub guards_exclusives: bool,
    /// Whether its requests wait in its own queues, and whether it can be cut off.
    pub has_inbox: bool,
    pub has_fence: bool,
}

impl Cutting {
    pub fn cycles(self) -> usize {
        match self.pieces {
            Pieces::None | Pieces::Skid => 0,
            Pieces::Cut => 1,
            Pieces::Split => 1 + usize::from(self.longest > 0),
        }
    }
}

impl ManagerStages {
    /// Until a write's first piece can be admitted. In request order, a register holds the burst behind one being cut.
    pub fn write_address_cycles(&self) -> usize {
        let cutting @ Cutting { pieces, longest } = self.cutting[1];
        let is_cut = pieces == Pieces::Cut && (LONGEST_ODD_BURST..LONGEST_BURST).contains(&longest);
        cutting.cycles() + usize::from(self.is_in_order && self.write_beats > 0 && is_cut)
    }

    /// The cycles that it adds to a read, and to a write beside the gathering of its beats.
    pub fn cycles(&self) -> [usize; 2] {
        let reorders = |is_on: bool| 2 * usize::from(is_on && self.is_in_order);
        let (read, write) = (self.cutting[0].cycles(), self.write_address_cycles());
        let holds_responses = usize::from(self.read_slots > 0 && !self.is_in_order);
        [
            read + usize::from(self.registers_reads) + reorders(self.read_slots > 0),
            1 + write + reorders(true) + holds_responses,
        ]
    }
}

impl SubordinateStages {
    /// The same for a subordinate's port, where a write also passes a register.
    pub fn cycles(&self) -> [usize; 2] {
        let optional = 2 * usize::from(self.has_inbox) + usize::from(self.has_fence);
        [self.cutting[0].cycles() + optional, self.cutting[1].cycles() + 1 + optional]
    }
}

/// Room for two pieces keeps the data flowing while the next request travels. A reorder buffer is a ring of 2^n slots.
pub fn read_slots(manager: &Table, widths: &AxiWidths) -> usize {
    let piece = 1 << longest_pieces(manager, widths.link_size)[0];
    let asked = manager.read_buffer.unwrap_or((2 * piece).max(manager.outstanding.next_power_of_two()));
    match (manager.buffered, manager.order) {
        (false, _) => 0,
        _ if piece == 1 => asked.min(manager.outstanding),
        (true, Order::Request) => asked.max(piece).next_power_of_two(),
        (true, Order::Id) => asked.max(piece),
    }
}

impl Axi {
    /// Elastic routers take a flit without a register before them, so the port follows their pipeline. With one cycle
    /// a hop, a read that needs no cutting enters in the cycle in which it comes. With two, it passes a further register.
    pub fn manager_stages(&self, manager: &Table, router: &RouterSpec) -> ManagerStages {
        let is_hurried = router.is_elastic() && router.pipeline == Pipeline::SingleCycle;
        let longest = longest_pieces(manager, self.widths.link_size);
        let is_striped = self.regions.iter().any(|region| region.granule.is_some_and(|bytes| bytes < PAGE));
        let splits = manager.size() > self.widths.link_size || is_striped && !manager.is_lite();
        let is_whole = manager.is_lite() || longest[0] == LONGEST_BURST;
        let pieces = match splits {
            true => [Pieces::Split; 2],
            false => [if is_whole && is_hurried { Pieces::Skid } else { Pieces::Cut }, Pieces::Cut],
        };
        let gathers = manager.buffered && !manager.is_lite();
        ManagerStages {
            cutting: [0, 1].map(|way| Cutting { pieces: pieces[way], longest: longest[way] }),
            read_slots: read_slots(manager, &self.widths),
            write_beats: if gathers { manager.max_burst + SPARE_WRITE_BEATS } else { 0 },
            is_in_order: manager.order == Order::Request,
            registers_reads: router.is_elastic() && !is_hurried,
        }
    }

    pub fn subordinate_stages(&self, subordinate: &Table) -> SubordinateStages {
        let (widths, own) = (&self.widths, subordinate.max_burst.ilog2() as usize);
        let cutting = widths.longest.map(|arriving| match () {
            _ if subordinate.size() < widths.link_size => Cutting { pieces: Pieces::Split, longest: own },
            _ if arriving <= own => Cutting { pieces: Pieces::None, longest: arriving },
            _ if own >= LONGEST_ODD_BURST => Cutting { pieces: Pieces::Cut, longest: own },
            _ => Cutting { pieces: Pieces::Split, longest: own },
        });
        let shares_ids = subordinate.id_width < widths.key();
        let needs = [subordinate.size() != widths.link_size, subordinate.is_lite()];
        SubordinateStages {
            cutting,
            tracks: [0, 1].map(|way| shares_ids || cutting[way].pieces != Pieces::None || needs[way]),
            id_width: subordinate.id_width.min(widths.key()),
            guards_exclusives: shares_ids && widths.has_locks() && !subordinate.is_lite(),
            has_inbox: subordinate.isolate || subordinate.backlog.is_some(),
            has_fence: subordinate.timeout.is_some() || subordinate.detachable,
        }
    }
}
