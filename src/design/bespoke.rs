//! The tiles of a network that is built for its flows alone. Such a tile fits no other place, so its constants are
//! built in, and synthesis of the tile by itself drops the logic that they make idle.

use super::tile_kind::reach;
use super::{Design, Pin, Signal, TileKind};
use crate::emit::verilog::{literal, range};
use crate::topology::Topology;

impl TileKind {
    /// Moves the pins on which all its routers agree into the tile.
    pub(super) fn build_in(&mut self, topology: &Topology) {
        let routers = &self.routers;
        let is_constant = |pin: &mut Pin| {
            let first = pin.value(topology, routers[0]);
            routers[1..].iter().all(|&router| pin.value(topology, router) == first)
        };
        self.built_in = self.pins.extract_if(.., is_constant).collect();
    }
}

impl Design {
    /// The declarations of a tile's built-in pins, each on a new line.
    pub fn built_in_text(&self, kind: &TileKind) -> String {
        let declare = |pin: &Pin| {
            let Signal { name, width, .. } = pin.signal();
            let value = literal(width, &pin.value(&self.analysis.topology, kind.routers[0]));
            format!("\n  wire {} {name} = {value};", range(width))
        };
        kind.built_in.iter().map(declare).collect()
    }

    /// For a lane of a tile, the destination that its header is made from, and whether its packet may be sent.
    /// A sender with one destination has a constant header.
    pub fn destination_text(&self, kind: &TileKind, lane: usize) -> [String; 2] {
        let (tdest, deliverable) = (format!("s{lane}_tdest_i"), format!("s{lane}_deliverable"));
        let (spec, sender) = (&self.analysis.spec, lane % kind.senders);
        let Some(pairs) = spec.only_pairs().filter(|_| spec.channel.is_none()) else { return [tdest, deliverable] };
        let ids =
            kind.routers.iter().filter_map(|&router| self.analysis.topology.routers[router].senders().nth(sender));
        let mut dests = ids.flat_map(|id| reach(pairs, id));
        let sole = dests.next().filter(|&first| dests.all(|dest| dest == first));
        let allowed = format!("{deliverable} && s{sender}_reach_i[{tdest}]");
        [sole.map_or(tdest, |dest| format!("{}'d{dest}", self.widths.id)), allowed]
    }

    /// For a bench, the number of pairs that talk, and those pairs as one constant. None means that all do.
    pub fn pair_parameters(&self) -> Option<[(&'static str, String); 2]> {
        let pairs = self.analysis.spec.only_pairs()?;
        let words: Vec<_> = pairs.iter().map(|&(from, to)| (from << 16 | to) as u32).collect();
        Some([("PAIRS", words.len().to_string()), ("PAIR_LIST", literal(32 * words.len(), &words))])
    }
}
