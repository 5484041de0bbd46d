//! A router's tables, as the constants that `tdm_table.v` reads.

use super::slots;
use crate::analysis::Analysis;
use crate::bits::{index_width, set_bits};
use crate::design::{Pin, TileKind};

/// The bits of a slot's number, of an input's place and of a queue's number, and the queues of a sender.
pub struct Sizes {
    pub slot: usize,
    pub index: usize,
    pub queue: usize,
    pub queues: usize,
}

impl Sizes {
    pub fn of(analysis: &Analysis, kind: &TileKind) -> Self {
        let (slots, width) = (slots(analysis), |count| index_width(count) as usize);
        let senders = kind.routers.iter().flat_map(|&router| analysis.topology.routers[router].senders());
        let queues = senders.map(|id| slots.tables.queues[id].len()).fold(2, usize::max);
        let sources = kind.turns.chunks(kind.inputs()).map(|turns| turns.iter().filter(|&&is_built| is_built).count());
        Self { slot: width(slots.period), index: width(sources.max().unwrap_or(1)), queue: width(queues), queues }
    }
}

/// The bits that are set in tables that lie end to end. Each has `2^index` entries of `width` bits, given with their indices.
fn ones<T: Iterator<Item = (usize, usize)>>(tables: impl Iterator<Item = T>, index: usize, width: usize) -> Vec<usize> {
    let of_table = |(nth, entries): (usize, T)| {
        entries
            .flat_map(move |(at, entry)| set_bits(entry as u64).map(move |plane| ((nth * width + plane) << index) + at))
    };
    tables.enumerate().flat_map(of_table).collect()
}

pub fn of(analysis: &Analysis, kind: &TileKind) -> Vec<Pin> {
    let (Sizes { slot, index, queue, .. }, tables) = (Sizes::of(analysis, kind), &slots(analysis).tables);
    let (id, senders) = (analysis.widths.id, |router: usize| analysis.topology.routers[router].senders());
    let used = |row: &[Option<usize>], width: usize, code: &dyn Fn(usize) -> usize| {
        let entries = row.iter().enumerate().filter_map(|(at, entry)| Some((at, 1 << width | code((*entry)?))));
        Vec::from_iter(entries).into_iter()
    };
    let switch = kind.given("switch", (kind.outputs() * (1 + index)) << slot, |router| {
        let outputs = tables.switches[router].iter().zip(kind.turns.chunks(kind.inputs()));
        let places =
            outputs.map(|(row, turns)| used(row, index, &|input| turns[..input].iter().filter(|&&it| it).count()));
        ones(places, slot, 1 + index)
    });
    let sending = kind.given("slots", (kind.senders * (1 + queue)) << slot, |router| {
        ones(senders(router).map(|id| used(&tables.senders[id], queue, &|queue| queue)), slot, 1 + queue)
    });
    let queues = kind.given("queues", (kind.senders * queue) << id, |router| {
        ones(senders(router).map(|id| tables.queues[id].iter().copied().zip(0..)), id, queue)
    });
    [switch, sending, queues].into_iter().filter(|pin| pin.signal().width > 0).collect()
}
