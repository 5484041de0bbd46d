//! The words in an instance's record, and the transfers that write them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::boundary::Boundary;
use super::circuit::Circuit;
use super::graph::{Bit, Leaf, Node};
use super::split::{Form, Split};
use crate::bits::index_width;

/// Each level of multiplexers doubles a transfer's loops.
const MOST_LEVELS: usize = 4;

/// A register, a memory's word or a beat, in so many 64-bit chunks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    pub place: usize,
    pub chunks: usize,
    /// Within a memory, lowest bit first.
    pub address: Vec<Bit>,
}

#[derive(Clone, Debug)]
pub struct Transfer {
    pub to: Word,
    pub enable: Bit,
    /// By position in the word.
    pub bits: BTreeMap<usize, Bit>,
    /// The positions that other transfers write.
    pub spared: BTreeSet<usize>,
}

impl Transfer {
    pub fn new(place: usize, enable: Bit, bits: BTreeMap<usize, Bit>) -> Self {
        let chunks = bits.last_key_value().map_or(0, |(position, _)| position / 64 + 1);
        Self { to: Word { place, chunks, address: Vec::new() }, enable, bits, spared: BTreeSet::new() }
    }
}

#[derive(Debug, Default)]
pub struct Stores {
    /// The word and the position of each register that is kept whole.
    registers: HashMap<usize, (Word, usize)>,
    /// By memory, its place and the chunks of a word.
    memories: HashMap<usize, (usize, usize)>,
    pub at_reset: Vec<Transfer>,
    pub at_edge: Vec<Transfer>,
}

/// An address without the bits that only lead outside the memory, and whether it is inside.
fn trimmed(circuit: &Circuit, memory: usize, address: &[Bit]) -> (Vec<Bit>, Vec<Bit>) {
    let (low, high) = address.split_at(address.len().min(index_width(circuit.memories[memory].words) as usize));
    (low.to_vec(), high.iter().map(|&bit| !bit).collect())
}

impl Stores {
    pub fn new(circuit: &mut Circuit, split: &Split, boundary: &mut Boundary, live: Bit) -> Self {
        let mut stores = Self::default();
        stores.add_registers(circuit, split, boundary, live);
        let mut columns: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for &(memory, column) in &split.whole_columns {
            columns.entry(memory).or_default().insert(column);
        }
        columns.iter().for_each(|(&memory, columns)| stores.add_memory(circuit, boundary, live, memory, columns));
        stores
    }

    /// The registers of a vector that change together make a word.
    fn add_registers(&mut self, circuit: &mut Circuit, split: &Split, boundary: &mut Boundary, live: Bit) {
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &index in &split.whole_registers {
            let (register, own) = (circuit.registers[index], circuit.graph.leaf(Leaf::Register(index)));
            groups.entry((register.vector, may_change(circuit, split, register.next, own))).or_default().push(index);
        }
        for ((_, enable), indices) in groups {
            let positions = || indices.iter().map(|&index| (index - indices[0], circuit.registers[index]));
            let place = boundary.add_words((indices[indices.len() - 1] - indices[0]) / 64 + 1);
            self.at_reset.push(Transfer::new(place, live, positions().map(|(at, it)| (at, it.initial)).collect()));
            let next = positions().map(|(at, it)| (at, it.next)).collect();
            let transfer = Transfer::new(place, circuit.graph.and(live, enable), next);
            self.registers.extend(indices.iter().map(|&index| (index, (transfer.to.clone(), index - indices[0]))));
            self.at_edge.push(transfer);
        }
    }

    fn add_memory(
        &mut self,
        circuit: &mut Circuit,
        boundary: &mut Boundary,
        live: Bit,
        memory: usize,
        columns: &BTreeSet<usize>,
    ) {
        let chunks = columns.last().map_or(0, |column| column / 64 + 1);
        let place = boundary.add_words(chunks << index_width(circuit.memories[memory].words));
        self.memories.insert(memory, (place, chunks));
        for write in circuit.memories[memory].writes.clone() {
            let (address, inside) = trimmed(circuit, memory, &write.address);
            for enable in columns.iter().map(|&column| write.enables[column]).collect::<BTreeSet<_>>() {
                let (own, spared): (BTreeSet<_>, _) = columns.iter().partition(|&&it| write.enables[it] == enable);
                self.at_edge.push(Transfer {
                    to: Word { place, chunks, address: address.clone() },
                    enable: circuit.graph.all(inside.iter().copied().chain([live, enable])),
                    bits: own.into_iter().map(|column| (column, write.data[column])).collect(),
                    spared,
                });
            }
        }
    }

    /// The word that has a register or a memory's bit, and its position there.
    pub fn find(&self, circuit: &Circuit, leaf: Leaf) -> Option<(Word, usize)> {
        match leaf {
            Leaf::Register(index) => self.registers.get(&index).cloned(),
            Leaf::Read(read, column) => {
                let read = &circuit.reads[read];
                let (place, chunks) = *self.memories.get(&read.memory)?;
                Some((Word { place, chunks, address: trimmed(circuit, read.memory, &read.address).0 }, column))
            }
            _ => None,
        }
    }

    /// The places of the words that a transfer reads.
    fn sources(&self, circuit: &Circuit, split: &Split, transfer: &Transfer) -> HashSet<usize> {
        let (mut pending, mut seen) = (Vec::from_iter(transfer.bits.values().copied()), HashSet::new());
        let mut places = HashSet::new();
        while let Some(bit) = pending.pop() {
            match split.form(circuit, bit) {
                Form::Vector(_) if seen.insert(bit.node()) => pending.extend(circuit.graph.node(bit).operands()),
                Form::Stored(leaf) => places.extend(self.find(circuit, leaf).map(|(word, _)| word.place)),
                _ => (),
            }
        }
        places
    }

    /// The edge's transfers, with each word read before it is written. Where words feed each other in a ring, some
    /// must first go to a spare word and be finished last; those are marked.
    pub fn in_order(&self, circuit: &Circuit, split: &Split) -> Vec<(Transfer, bool)> {
        let mut waiting: Vec<_> = self.at_edge.iter().map(|it| (it, self.sources(circuit, split, it))).collect();
        let mut order = Vec::new();
        while let Some(first) = waiting.first().map(|it| it.0.to.place) {
            let may_go = |&index: &usize| {
                let place = waiting[index].0.to.place;
                let is_clear = |(other, (it, reads)): (usize, &(&Transfer, HashSet<_>))| {
                    other == index || !(reads.contains(&place) || other < index && it.to.place == place)
                };
                waiting.iter().enumerate().all(is_clear)
            };
            match (0..waiting.len()).find(may_go) {
                Some(index) => order.push((waiting.remove(index).0.clone(), false)),
                None => {
                    order.extend(waiting.extract_if(.., |it| it.0.to.place == first).map(|it| (it.0.clone(), true)))
                }
            }
        }
        order
    }
}

/// Whether the multiplexers before a register choose anything but its own value.
fn may_change(circuit: &mut Circuit, split: &Split, next: Bit, own: Bit) -> Bit {
    match (split.form(circuit, next), circuit.graph.node(next)) {
        _ if next == own => Bit::ZERO,
        (Form::Vector(_), Node::Mux(select, one, zero)) if !next.is_inverted() => {
            let [one, zero] = [one, zero].map(|input| may_change(circuit, split, input, own));
            circuit.graph.mux(select, one, zero)
        }
        _ => Bit::ONE,
    }
}

/// The same transfer, as one for each input of the multiplexers that it passes. Each then reads only what it needs.
pub fn cases(circuit: &mut Circuit, split: &Split, transfer: Transfer) -> Vec<Transfer> {
    (0..MOST_LEVELS).fold(vec![transfer], |cases, _| {
        let halves = cases.into_iter().flat_map(|case| match usual_select(circuit, split, &case) {
            Some(select) => vec![assuming(circuit, split, &case, select), assuming(circuit, split, &case, !select)],
            None => vec![case],
        });
        halves.filter(|case| case.enable != Bit::ZERO).collect()
    })
}

/// The sliced bit, if any, that gates most of a transfer's bits.
fn usual_select(circuit: &Circuit, split: &Split, transfer: &Transfer) -> Option<Bit> {
    let mut counts: BTreeMap<Bit, usize> = BTreeMap::new();
    for &bit in transfer.bits.values().filter(|&&bit| matches!(split.form(circuit, bit), Form::Vector(_))) {
        let selects = match circuit.graph.node(bit) {
            Node::Mux(select, ..) => vec![select],
            Node::And(a, b) => [a, b].into_iter().filter(|&it| split.form(circuit, it) == Form::Sliced).collect(),
            _ => Vec::new(),
        };
        selects.into_iter().for_each(|select| *counts.entry(select.plain()).or_default() += 1);
    }
    let variable = transfer.bits.values().filter(|&&bit| !circuit.graph.is_fixed(bit)).count();
    counts.into_iter().max_by_key(|count| count.1).filter(|count| 2 * count.1 > variable).map(|count| count.0)
}

fn assuming(circuit: &mut Circuit, split: &Split, transfer: &Transfer, fact: Bit) -> Transfer {
    let simplified = |bit: Bit| match (split.form(circuit, bit), circuit.graph.node(bit)) {
        (Form::Vector(_), Node::Mux(select, one, zero)) if select == fact.plain() => {
            if fact.is_inverted() { zero } else { one }.inverted_if(bit.is_inverted())
        }
        (Form::Vector(_), Node::And(a, b)) if [a, b].contains(&fact) => {
            if a == fact { b } else { a }.inverted_if(bit.is_inverted())
        }
        (Form::Vector(_), Node::And(a, b)) if [a, b].contains(&!fact) => Bit::ZERO.inverted_if(bit.is_inverted()),
        _ => bit,
    };
    let bits = transfer.bits.iter().map(|(&position, &bit)| (position, simplified(bit))).collect();
    Transfer { bits, enable: circuit.graph.and(transfer.enable, fact), ..transfer.clone() }
}
