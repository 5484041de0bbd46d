//! Packs instances into blocks, and works out how handshakes and beats get from one to another.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::kernel::{Channel, LINE_WORDS};
use super::library::Move;
use super::sites::{Joint, Site};
use super::{Kind, Sliced};

/// Instances of one kind, on the same clocks, that one call of its kernel steps.
pub struct Block<'a> {
    pub kind: &'a Kind,
    /// Its first word in the memory.
    pub base: usize,
    /// By position: the index among the kind's sites, and the copy of the fabric.
    pub instances: Vec<(usize, usize)>,
    pub domains: &'a [usize],
    pub moves: Vec<Move>,
}

impl<'a> Block<'a> {
    pub fn spot(&self, slot: usize, position: usize) -> Spot {
        Spot { word: self.base + slot * self.kind.words + position / 64, bit: position as u32 % 64 }
    }

    pub fn slots(&self, slots: Range<usize>) -> Range<usize> {
        self.spot(slots.start, 0).word..self.spot(slots.end, 0).word
    }

    pub fn record(&self, position: usize) -> usize {
        self.spot(self.kind.boundary.slots, 0).word + position * self.kind.boundary.record
    }

    /// Each position, with its site and its copy.
    pub fn sites(&self) -> impl Iterator<Item = (usize, &'a Site, usize)> + use<'a, '_> {
        self.instances.iter().enumerate().map(|(position, &(site, copy))| (position, &self.kind.sites[site], copy))
    }
}

/// One bit of the memory. The default is in a word that no block has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub word: usize,
    pub bit: u32,
}

impl Spot {
    pub fn set(self, memory: &mut [u64], level: bool) {
        memory[self.word] = memory[self.word] & !(1 << self.bit) | u64::from(level) << self.bit;
    }

    pub fn get(self, memory: &[u64]) -> bool {
        memory[self.word] >> self.bit & 1 == 1
    }
}

/// An inbox or an outbox of one instance.
#[derive(Clone, Copy)]
struct Terminal<'a> {
    block: usize,
    position: usize,
    channel: &'a Channel,
}

/// One word's worth of the ports that face the agent in one direction.
#[derive(Clone, Debug, Default)]
pub struct PortWord {
    pub domain: usize,
    /// The ports there are the bits of `used` that are set in both these words.
    pub words: [usize; 2],
    pub used: u64,
    /// By bit: the copy, the lane, and where a receiver's beat is.
    pub ports: Vec<[u32; 3]>,
}

pub struct Wiring<'a> {
    pub blocks: Vec<Block<'a>>,
    /// The words of the memory that do not start as zero.
    pub start: Vec<(usize, u64)>,
    pub size: usize,
    pub chunks: usize,
    /// By copy and lane: the agent's valid and its ready.
    pub driven: Vec<[Spot; 2]>,
    pub senders: Vec<PortWord>,
    pub receivers: Vec<PortWord>,
    /// By copy and link, the word that counts its flits.
    pub counts: Vec<usize>,
    lanes: usize,
}

impl<'a> Wiring<'a> {
    pub fn new(sliced: &'a Sliced, copies: usize) -> Self {
        let (lanes, chunks) = (sliced.lane_domains.len(), sliced.beat_words.div_ceil(2));
        let mut wiring = Self {
            blocks: Vec::new(),
            start: Vec::new(),
            size: 0,
            chunks,
            driven: vec![Default::default(); copies * lanes],
            senders: Vec::new(),
            receivers: Vec::new(),
            counts: vec![0; copies * sliced.links],
            lanes,
        };
        // The last of these beats stays zero, for an inbox that nothing feeds.
        wiring.size = wiring.offer(copies, 1);
        sliced.kinds.iter().for_each(|kind| wiring.pack(kind, copies));
        wiring.join_agents(sliced);
        wiring.join_blocks(sliced, copies);
        wiring
    }

    /// Where the agent's beat is.
    pub fn offer(&self, copy: usize, lane: usize) -> usize {
        1 + (copy * self.lanes + lane) * self.chunks
    }

    /// The copies of a site are neighbours, so that they share its moves.
    fn pack(&mut self, kind: &'a Kind, copies: usize) {
        let mut groups: BTreeMap<&[usize], Vec<_>> = BTreeMap::new();
        for (index, site) in kind.sites.iter().enumerate() {
            groups.entry(&site.domains).or_default().extend((0..copies).map(|copy| (index, copy)));
        }
        for (domains, instances) in groups {
            for instances in instances.chunks(64 * kind.words) {
                // Starting on a cache line also aligns the vectors.
                let base = self.size.next_multiple_of(LINE_WORDS);
                let block = Block { kind, base, instances: instances.to_vec(), domains, moves: Vec::new() };
                self.size = block.record(instances.len());
                self.blocks.push(block);
            }
        }
    }

    /// Every inbox, or else every outbox, with what it is joined to and its copy.
    fn terminals(&self, are_inboxes: bool) -> Vec<((Joint, usize), Terminal<'a>)> {
        let mut terminals = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let boundary = &block.kind.boundary;
            for (position, site, copy) in block.sites() {
                let (joints, channels) =
                    if are_inboxes { (&site.inboxes, &boundary.inboxes) } else { (&site.outboxes, &boundary.outboxes) };
                let terminal = |(&joint, channel)| ((joint, copy), Terminal { block: index, position, channel });
                terminals.extend(joints.iter().zip(channels).map(terminal));
            }
        }
        terminals
    }

    fn join_agents(&mut self, sliced: &Sliced) {
        [self.senders, self.receivers] = [true, false].map(|is_inbox| {
            let mut port_words = BTreeMap::new();
            for ((joint, copy), Terminal { block, position, channel }) in self.terminals(is_inbox) {
                let (Joint::Agent(lane), block) = (joint, &self.blocks[block]) else { continue };
                let [valid, ready] = [&channel.forward, &channel.backward]
                    .map(|wires| wires.clone().next().map(|slot| block.spot(slot, position)));
                self.driven[copy * self.lanes + lane][usize::from(!is_inbox)] =
                    if is_inbox { valid } else { ready }.unwrap_or_default();
                let (Some(valid), Some(other)) = (valid, if is_inbox { ready } else { valid }) else { continue };
                let (domain, words) = (sliced.lane_domains[lane], [valid.word, other.word]);
                let new = || PortWord { domain, words, used: 0, ports: vec![Default::default(); 64] };
                let word = port_words.entry((words, domain)).or_insert_with(new);
                word.used |= 1 << valid.bit;
                word.ports[position % 64] = [copy, lane, block.record(position) + channel.place].map(|it| it as u32);
            }
            port_words.into_values().collect()
        });
    }

    /// Gives each block its moves, and each inbox the way to the beat that feeds it.
    fn join_blocks(&mut self, sliced: &Sliced, copies: usize) {
        let [inboxes, outboxes] = [true, false].map(|are_inboxes| {
            let all = self.terminals(are_inboxes).into_iter();
            all.filter(|((joint, _), _)| !matches!(joint, Joint::Agent(_))).collect::<Terminals>()
        });
        for index in 0..self.blocks.len() {
            self.blocks[index].moves = self.moves(&self.blocks[index], &inboxes, &outboxes);
        }
        for ((joint, copy), Terminal { block, position, channel }) in self.terminals(true) {
            let record = self.blocks[block].record(position);
            let beat = match (joint, outboxes.get(&(joint, copy))) {
                (Joint::Agent(lane), _) => self.offer(copy, lane),
                (_, Some(far)) => self.blocks[far.block].record(far.position) + far.channel.place,
                (_, None) => self.offer(copies, 0),
            };
            self.start.push((record + channel.place, beat.wrapping_sub(record) as u64));
            if let Joint::Wire(link) = joint
                && link < sliced.links
            {
                self.counts[copy * sliced.links + link] = record + channel.place + 1;
            }
        }
    }

    /// In the order in which the kernel pulls them. Wires that go equally far within a word share one rotation.
    fn moves(&self, block: &Block, inboxes: &Terminals, outboxes: &Terminals) -> Vec<Move> {
        let boundary = &block.kind.boundary;
        let valids = boundary.inboxes.iter().enumerate().map(|(index, inbox)| (index, true, &inbox.forward));
        let credits = boundary.outboxes.iter().enumerate().map(|(index, outbox)| (index, false, &outbox.backward));
        let mut moves = Vec::new();
        for (index, is_inbox, wires) in valids.chain(credits).filter(|pull| !pull.2.is_empty()) {
            let mut by_word = vec![BTreeMap::<_, u64>::new(); block.kind.words];
            for (position, site, copy) in block.sites() {
                let far = if is_inbox {
                    outboxes.get(&(site.inboxes[index], copy))
                } else {
                    inboxes.get(&(site.outboxes[index], copy))
                };
                let Some(far) = far else { continue };
                let driven = if is_inbox { &far.channel.forward } else { &far.channel.backward };
                if !driven.is_empty() {
                    assert!(driven.len() >= wires.len(), "the ends of a link have the same wires");
                    let source = &self.blocks[far.block];
                    let Spot { word, bit } = source.spot(driven.start, far.position);
                    let turn = (position as u32).wrapping_sub(bit) % 64;
                    *by_word[position / 64].entry((word, source.kind.words, turn)).or_default() |= 1 << (position % 64);
                }
            }
            for word in by_word {
                moves.push(Move { from: word.len() as u32, ..Move::default() });
                let each = |((from, stride, turn), mask)| Move {
                    mask,
                    from: from as u32,
                    stride: stride as u16,
                    turn: turn as u16,
                };
                moves.extend(word.into_iter().map(each));
            }
        }
        moves
    }
}

type Terminals<'a> = HashMap<(Joint, usize), Terminal<'a>>;
