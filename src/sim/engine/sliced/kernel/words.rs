//! Prints transfers as C++ loops over the instances in which they are enabled.

use std::collections::{BTreeMap, HashMap};

use super::boundary::Boundary;
use super::circuit::Circuit;
use super::graph::{Bit, Leaf, Node};
use super::quads::LANES;
use super::split::{Form, Split};
use super::transfers::{Stores, Transfer, Word, cases};

/// A bit that a chunk has this often is spread from its slot, and not moved to each position.
const LEAST_SPREAD: usize = 4;

/// The bits of a 64-bit word, by position. The others are zero.
type Chunk = BTreeMap<usize, Bit>;

/// Where several bits of a chunk come from at once.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Fixed,
    /// A chunk of a word, and how far its bits move up.
    Field(String, isize),
    /// An operation, with its select or else its operator.
    Vector(u32, Result<Bit, char>),
    Sliced(Bit),
}

/// One function's loops.
#[derive(Debug, Default)]
pub struct Loops {
    pub text: String,
    /// The sliced bits that they read, and the slot that each must be in.
    pub roots: Vec<(Bit, usize)>,
    /// The first slot of each run of bits that has some.
    slots: HashMap<Vec<Bit>, usize>,
    /// The slots that they loop over.
    pub enables: Vec<usize>,
}

pub struct Printer<'a> {
    pub circuit: &'a mut Circuit,
    pub boundary: &'a mut Boundary,
    pub split: &'a Split,
    pub stores: &'a Stores,
    /// The chunks that follow from the pins, and their places.
    pub fixed: BTreeMap<Chunk, usize>,
    pub loops: Loops,
    /// The variables of the loop being printed.
    pub named: HashMap<Chunk, String>,
}

fn mask(positions: impl IntoIterator<Item = usize>) -> u64 {
    positions.into_iter().fold(0, |mask, position| mask | 1 << position)
}

impl Printer<'_> {
    /// Marked transfers go through a spare word.
    pub fn print(&mut self, transfers: Vec<(Transfer, bool)>) -> Loops {
        let mut put_off = Vec::new();
        for (transfer, is_put_off) in transfers {
            let mut first = transfer.clone();
            if is_put_off {
                let spare = self.boundary.add_words(transfer.to.chunks);
                first.to = Word { place: spare, chunks: transfer.to.chunks, address: Vec::new() };
                put_off.push((transfer, spare));
            }
            for case in cases(self.circuit, self.split, first) {
                self.each(&case, |printer, chunk| {
                    let bits = case.bits.range(64 * chunk..64 * (chunk + 1));
                    printer.value(bits.map(|(position, &bit)| (position % 64, bit)).collect())
                });
            }
        }
        for (transfer, spare) in put_off {
            self.each(&transfer, |printer, chunk| {
                let own = transfer.bits.range(64 * chunk..64 * (chunk + 1)).map(|(position, _)| position % 64);
                printer.name(format!("record[{}] & {:#x}", spare + chunk, mask(own)))
            });
        }
        std::mem::take(&mut self.loops)
    }

    /// All of a word is worked out before any of it is written, since it may depend on itself.
    fn each(&mut self, transfer: &Transfer, mut value: impl FnMut(&mut Self, usize) -> String) {
        let slot = self.slot(transfer.enable);
        self.loops.enables.push(slot);
        self.loops.text += &format!("    EACH({slot}) {{\n");
        self.named.clear();
        let within = |chunk: usize| 64 * chunk..64 * (chunk + 1);
        let chunks = (0..transfer.to.chunks).filter(|&chunk| transfer.bits.range(within(chunk)).next().is_some());
        let values: Vec<_> = chunks.map(|chunk| (chunk, value(self, chunk))).collect();
        let to = self.pointer(&transfer.to);
        self.loops.text += &format!("        u64* to = {to};\n");
        for (chunk, value) in values {
            self.loops.text += &match mask(transfer.spared.range(within(chunk)).map(|position| position % 64)) {
                0 => format!("        to[{chunk}] = {value};\n"),
                spared => format!("        to[{chunk}] = to[{chunk}] & {spared:#x} | {value};\n"),
            };
        }
        self.loops.text += "    }\n";
    }

    fn slot(&mut self, bit: Bit) -> usize {
        self.slots(&[bit])
    }

    /// The first of the slots that have these bits side by side.
    fn slots(&mut self, bits: &[Bit]) -> usize {
        *self.loops.slots.entry(bits.to_vec()).or_insert_with(|| {
            let slots = self.boundary.add_slots(bits.len());
            self.loops.roots.extend(bits.iter().copied().zip(slots.clone()));
            slots.start
        })
    }

    fn pointer(&mut self, Word { place, chunks, address }: &Word) -> String {
        let digit = |(bits, shift): (&[Bit], usize)| {
            format!(" + ({chunks} * NUMBER({}, {}) << {shift})", self.slots(bits), bits.len())
        };
        format!("(record + {place}{})", address.chunks(LANES).zip((0..).step_by(LANES)).map(digit).collect::<String>())
    }

    fn name(&mut self, expression: String) -> String {
        let name = format!("w{}", self.loops.text.len());
        self.loops.text += &format!("        const u64 {name} = {expression};\n");
        name
    }

    fn source(&mut self, position: usize, bit: Bit, is_spread: bool) -> Source {
        let field = |word: String, from: usize| {
            Source::Field(format!("{word}[{}]", from / 64), position as isize - (from % 64) as isize)
        };
        match (self.split.form(self.circuit, bit), self.circuit.graph.node(bit)) {
            (Form::Fixed, _) => Source::Fixed,
            _ if is_spread => Source::Sliced(bit),
            (Form::Stored(Leaf::Beat(inbox, from)), _) => {
                field(format!("BEAT({})", self.boundary.inboxes[inbox].place), from)
            }
            (Form::Stored(leaf), _) => match self.stores.find(self.circuit, leaf) {
                Some((word, from)) => field(self.pointer(&word), from),
                None => Source::Sliced(bit),
            },
            (Form::Vector(operation), Node::Mux(select, ..)) => Source::Vector(operation, Ok(select)),
            (Form::Vector(operation), Node::And(..)) => Source::Vector(operation, Err('&')),
            (Form::Vector(operation), _) => Source::Vector(operation, Err('^')),
            _ => Source::Sliced(bit),
        }
    }

    /// The name of a variable that has this chunk.
    fn value(&mut self, chunk: Chunk) -> String {
        if let Some(name) = self.named.get(&chunk) {
            return name.clone();
        }
        let mut groups: BTreeMap<Source, Chunk> = BTreeMap::new();
        for (&position, bit) in chunk.iter().filter(|(_, bit)| !bit.is_constant()) {
            let is_spread = chunk.values().filter(|other| other.plain() == bit.plain()).count() >= LEAST_SPREAD;
            groups.entry(self.source(position, bit.plain(), is_spread)).or_default().insert(position, bit.plain());
        }
        let terms: String = groups.into_iter().map(|(source, bits)| self.term(source, bits) + " | ").collect();
        let inverted = mask(chunk.iter().filter(|(_, bit)| bit.is_inverted()).map(|(&position, _)| position));
        let name = self.name(format!("({terms}0) ^ {inverted:#x}"));
        self.named.insert(chunk, name.clone());
        name
    }

    fn term(&mut self, source: Source, bits: Chunk) -> String {
        let own = mask(bits.keys().copied());
        match source {
            Source::Fixed => {
                format!("record[{}]", self.fixed.entry(bits).or_insert_with(|| self.boundary.add_words(1)))
            }
            Source::Field(word, up) => format!("({word} {} {} & {own:#x})", if up < 0 { ">>" } else { "<<" }, up.abs()),
            Source::Sliced(bit) if bits.len() == 1 => format!("BIT({}) << {}", self.slot(bit), own.trailing_zeros()),
            Source::Sliced(bit) => format!("(-BIT({}) & {own:#x})", self.slot(bit)),
            Source::Vector(_, how) => {
                let [last, other] = [0, 1].map(|from_end| {
                    let operand = |bit| self.circuit.graph.node(bit).operands().nth_back(from_end).unwrap_or(Bit::ZERO);
                    self.value(bits.iter().map(|(&position, &bit)| (position, operand(bit))).collect())
                });
                match how {
                    Ok(select) => format!("({last} ^ ({last} ^ {other}) & -BIT({}))", self.slot(select)),
                    Err(operator) => format!("({last} {operator} {other})"),
                }
            }
        }
    }
}
