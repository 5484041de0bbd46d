//! An estimate of the ports' xc7 LUTs, stage by stage. Memories are counted from their sizes, and the other prices were
//! fitted to what Yosys 0.69 makes of single ports.

use super::ports::{Bus, CHANNELS};
use super::stages::{Cutting, Pieces};
use super::{Fabric, Group, Network};
use crate::config::axi::{Order, Role};
use crate::design::luts::{Bill, mux};

// By direction: a manager's half, and a subordinate's.
const MANAGER: [f64; 2] = [26.0, 23.0];
const SUBORDINATE: [f64; 2] = [18.0, 24.0];
/// A manager's half that only refuses.
const REFUSER: f64 = 40.0;
// The stages that make pieces.
const CUTTER: f64 = 51.0;
const SPLITTER: f64 = 178.0;
const BEAT_SPLITTER: f64 = 33.0;
// The address map: each span, and each address bit that stripes move.
const SPAN: f64 = 2.7;
const STRIPED_BIT: f64 = 0.7;
/// Each bit of read data, which DECERR makes zero.
const READ_BIT: f64 = 1.2;
/// The control of a buffer, for each bit of its address.
const BUFFER: f64 = 6.7;
/// Keeping the order of each class of IDs.
const CLASSES: f64 = 41.0;
// A tracker that searches: each entry, and each bit of its key. One that does not search.
const ENTRY: f64 = 6.6;
const KEY_BIT: f64 = 0.9;
const QUEUE: f64 = 17.0;
// Another width: each LUT of the lanes' multiplexer, and each bit that is kept to be joined.
const LANE: f64 = 0.8;
const JOINED_BIT: f64 = 1.6;
/// Each burst that can be under way in a joiner or a merger of responses.
const OPEN_BURST: f64 = 2.0;
const EXCLUSIVE_GUARD: f64 = 31.0;
// A fence: each of its entries, and each bit of read data.
const FENCE_ENTRY: f64 = 21.0;
const FENCE_BIT: f64 = 1.6;
const DETACHER: f64 = 70.0;
const LIMITER: f64 = 88.0;
/// A manager's count of what it has on its way to one inbox.
const BUDGET: f64 = 5.4;
// Each queue of an inbox, and the choice among them.
const INBOX_QUEUE: f64 = 33.0;
const INBOX_RANKS: f64 = 70.0;
// A segment, each of its members, each that can be cut off, each bit that they answer with, and its crossing.
const SEGMENT: f64 = 110.0;
const MEMBER: f64 = 3.0;
const GUARDED_MEMBER: f64 = 10.0;
const MEMBER_BIT: f64 = 0.4;
const SEGMENT_CROSSING: f64 = 22.0;
/// Before a manager of another protocol.
const BRIDGE: f64 = 18.0;
// A DMA engine, and each of its data and address bits.
const ENGINE: f64 = 250.0;
const ENGINE_DATA_BIT: f64 = 7.0;
const ENGINE_ADDRESS_BIT: f64 = 14.0;

pub fn of_ports(design: &Fabric) -> Bill {
    let mut bill = Bill::default();
    for (group, _) in design.axi.all_ports() {
        let mut port = Estimate { design, group, bill: &mut bill };
        match group.role {
            Role::Manager => port.manager(),
            Role::Subordinate => port.subordinate(),
        }
    }
    bill
}

struct Estimate<'a> {
    design: &'a Fabric<'a>,
    group: &'a Group,
    bill: &'a mut Bill,
}

fn address_bits(words: usize) -> usize {
    words.next_power_of_two().ilog2() as usize
}

impl Estimate<'_> {
    fn manager(&mut self) {
        let (axi, group, widths) = (self.design.axi, self.group, &self.design.axi.widths);
        let stages = axi.manager_stages(group, &self.design.analysis.spec.router);
        let (link_bits, key) = (8 << widths.link_size, axi.number_width(Role::Subordinate) + group.id_width);
        for (way, cutting) in stages.cutting.into_iter().enumerate() {
            let reached = axi.reached_by(group, way);
            self.crossings(way);
            self.bill.add(SPAN, if reached.is_empty() { 0 } else { group.spans.len() });
            self.bill.add_if(reached.is_empty(), REFUSER);
            if reached.is_empty() {
                continue;
            }
            self.bill.add(MANAGER[way], 1);
            self.pieces(cutting);
            let is_striped = group.reached(&axi.regions).any(|region| region.granule.is_some());
            self.bill.add(STRIPED_BIT, if is_striped { widths.local } else { 0 });
            self.bill.add(BUDGET, reached.iter().filter(|it| axi.subordinate_stages(it.0).has_inbox).count());

            let steers = group.size() != widths.link_size;
            let has_notes = cutting.pieces == Pieces::Split || (4..8).contains(&cutting.longest) || steers && way == 0;
            let note = if steers && way == 0 { 20 } else { has_notes.into() };
            if group.order == Order::Request && (way == 1 || stages.read_slots > 0) {
                self.tracker(key);
                self.bill.add_memory(group.outstanding, group.id_width + note);
                self.bill.add_memory(group.outstanding, if way == 0 { 4 * address_bits(stages.read_slots) } else { 2 });
            } else {
                self.bill.add_if(group.id_classes > 1, CLASSES);
                self.bill.add(OPEN_BURST, group.id_classes * (1 + usize::from(has_notes)));
                self.bill.add_memory(group.id_classes * group.outstanding, note);
            }
            if way == 0 {
                self.bill.add(READ_BIT, link_bits);
                self.buffer(stages.read_slots, link_bits + 3 + if stages.is_in_order { 0 } else { group.id_width });
                self.steering(widths.link_size, group.size(), Some(group.id_classes));
            } else {
                self.buffer(stages.write_beats, 9 << group.size());
                self.steering(group.size(), widths.link_size, None);
            }
        }
        self.bill.add_if(group.is_bridged(), BRIDGE);
        self.bill.add_if(group.detachable, DETACHER);
        self.bill.add_if(group.limit.is_some(), LIMITER);
        if group.engine.is_some() {
            self.bill.add(ENGINE, 1);
            self.bill.add(ENGINE_DATA_BIT, group.data_width);
            self.bill.add(ENGINE_ADDRESS_BIT, group.address_width);
        }
    }

    fn subordinate(&mut self) {
        let (axi, group, widths) = (self.design.axi, self.group, &self.design.axi.widths);
        let stages = axi.subordinate_stages(group);
        let open = if stages.id_width > 0 { group.outstanding } else { 1 };
        let ways = Vec::from_iter((0..2).filter(|&way| !axi.reaching(group, way).is_empty()));
        for &way in &ways {
            let (cutting, steers) = (stages.cutting[way], group.size() != widths.link_size);
            self.crossings(way);
            self.bill.add(SUBORDINATE[way], 1);
            self.pieces(cutting);
            if stages.tracks[way] {
                self.tracker(stages.id_width);
                let note = if steers && way == 0 { 20 + address_bits(open) } else { 2 };
                self.bill.add_memory(group.outstanding, widths.key() - stages.id_width + note);
            }
            if way == 0 {
                self.steering(group.size(), widths.link_size, Some(open));
            } else {
                self.steering(widths.link_size, group.size(), None);
                self.bill.add(OPEN_BURST, if cutting.pieces == Pieces::None { 0 } else { open });
            }
            if stages.has_fence {
                self.bill.add(FENCE_ENTRY, group.outstanding);
                self.bill.add(FENCE_BIT, if way == 0 { group.data_width } else { 0 });
                self.bill.add_memory(group.outstanding, widths.key() + cutting.longest);
            }
            if stages.has_inbox {
                self.inbox(way);
            }
        }
        if let Some(segment) = group.segment.as_ref().filter(|_| !ways.is_empty()) {
            self.bill.add(SEGMENT, 1);
            self.bill.add(LANE, mux(group.data_width / 32, 36) as usize);
            self.bill.add(MEMBER, segment.peripherals.len());
            let guarded = segment.peripherals.iter().filter(|member| member.timeout.is_some() || member.detachable);
            self.bill.add(GUARDED_MEMBER, guarded.count());
            self.bill.add(MEMBER_BIT, segment.peripherals.iter().map(|member| member.data_width).sum());
            self.bill.add_if(group.clock.is_some(), SEGMENT_CROSSING);
        }
        self.bill.add_if(stages.guards_exclusives && ways.len() == 2, EXCLUSIVE_GUARD);
    }

    fn pieces(&mut self, Cutting { pieces, longest }: Cutting) {
        match pieces {
            Pieces::None | Pieces::Skid => {}
            Pieces::Cut => self.bill.add_if((4..8).contains(&longest), CUTTER),
            Pieces::Split => self.bill.add(if longest > 0 { SPLITTER } else { BEAT_SPLITTER }, 1),
        }
    }

    fn tracker(&mut self, key_bits: usize) {
        let entries = if key_bits > 0 { self.group.outstanding } else { 0 };
        self.bill.add_if(key_bits == 0, QUEUE);
        self.bill.add(ENTRY, entries);
        self.bill.add(KEY_BIT, entries * key_bits);
    }

    fn buffer(&mut self, words: usize, bits: usize) {
        self.bill.add(BUFFER, address_bits(words));
        self.bill.add_buffer(words, bits);
    }

    /// Between two of AXI's sizes. Read data is joined for so many bursts at once.
    fn steering(&mut self, from: usize, to: usize, open: Option<usize>) {
        if from == to {
            return;
        }
        self.bill.add(LANE, mux(1 << from.saturating_sub(to), 9 << to) as usize);
        self.bill.add(OPEN_BURST, open.unwrap_or(0));
        if let Some(open) = open.filter(|_| from < to) {
            self.bill.add(JOINED_BIT, (8 << to) - (8 << from));
            (1..1 << (to - from)).for_each(|_| self.bill.add_memory(open, 8 << from));
        }
    }

    fn inbox(&mut self, way: usize) {
        let (queues, widths) = (self.design.axi.queues(self.group, way), &self.design.axi.widths);
        let request = Network::of_way(way)[0];
        let (flit, beat) = (widths.payload(request), widths.low_of(request, "addr"));
        for &[requests, beats] in &queues {
            self.bill.add(INBOX_QUEUE, 1 + way);
            self.bill.add_buffer(requests, flit - beat);
            self.bill.add_buffer(beats, beat);
        }
        self.bill.add_if(queues.len() > 1, INBOX_RANKS);
        self.bill.add(LANE, mux(queues.len(), flit) as usize);
    }

    fn crossings(&mut self, way: usize) {
        let is_its = |channel: &&&str| {
            self.group.clock.is_some() && self.group.segment.is_none() && channel.ends_with('r') == (way == 0)
        };
        for channel in CHANNELS.iter().filter(is_its) {
            let signals = Bus::of(self.group).channel(channel);
            self.bill.add_crossing(signals.iter().map(|signal| signal.width).sum::<usize>() - 2);
        }
    }
}
