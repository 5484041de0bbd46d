//! Bits of a flit's source and header that a router need not store, because at some input they
//! always equal a bit of its own position. Under XY routing, a flit that arrives from the west
//! was sent in this row, and one that arrives from the south is going to this column.

use std::sync::Arc;

use super::{Pin, TileKind};
use crate::analysis::Analysis;
use crate::bits::index_width;
use crate::routing::Strap;
use crate::topology::PortId;

/// A bit of `{header, source}` that mirrors a bit of a position.
#[derive(Clone, Debug)]
pub struct KnownBit {
    pub place: usize,
    pub position: Arc<Strap>,
    pub position_bit: u32,
    /// By input: whether every flit there has the router's own value, in all routers of the kind.
    pub is_known_at: Vec<bool>,
}

/// Which bits can be one, and which zero.
#[derive(Clone, Copy, Default, PartialEq)]
struct Seen {
    ones: u64,
    zeros: u64,
}

impl Seen {
    fn only(value: u64) -> Self {
        Self { ones: value, zeros: !value }
    }

    fn with(self, other: Self) -> Self {
        Self { ones: self.ones | other.ones, zeros: self.zeros | other.zeros }
    }

    fn is_always(self, bit: usize, value: u64) -> bool {
        (if value & 1 == 1 { self.zeros } else { self.ones }) >> bit & 1 == 0
    }
}

/// What can be at each input, by router. It follows the proof's turns, so it misses no packet.
struct Reach {
    sources: Vec<Vec<Seen>>,
    /// The destination fields, packed in the order of the header.
    destinations: Vec<Vec<Seen>>,
}

impl Reach {
    fn of(analysis: &Analysis, positions: &[&Arc<Strap>]) -> Self {
        let topology = &analysis.topology;
        let nothing: Vec<_> = topology.routers.iter().map(|r| vec![Seen::default(); r.inputs.len()]).collect();
        let (mut sources, mut destinations, mut turns) = (nothing.clone(), nothing, Vec::new());
        for (router, ports) in topology.routers.iter().enumerate() {
            let here = positions.iter().rev().fold(0, |packed, strap| packed << strap.width | strap.values[router]);
            for (port, input) in ports.inputs.iter().enumerate() {
                let from = PortId { router, port };
                sources[router][port] = input.endpoint().map_or(Seen::default(), |id| Seen::only(id as u64));
                let outputs = ports.outputs.iter().enumerate();
                for (_, output) in outputs.filter(|(output, _)| analysis.proof.dependencies.has_turn(from, *output)) {
                    match output.link() {
                        Some(link) => turns.push((from, topology.links[link].to)),
                        None => destinations[router][port] = Seen::only(here),
                    }
                }
            }
        }
        let spread = |seen: &mut [Vec<Seen>], from: PortId, to: PortId| {
            let wider = seen[to.router][to.port].with(seen[from.router][from.port]);
            std::mem::replace(&mut seen[to.router][to.port], wider) != wider
        };
        // Sweeping both ways in turn crosses a grid in a few passes.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(from, to) in turns.iter().chain(turns.iter().rev()) {
                has_grown |= spread(&mut sources, from, to) | spread(&mut destinations, to, from);
            }
        }
        Self { sources, destinations }
    }
}

/// Fills in `known_bits` for each kind.
pub(super) fn find(analysis: &Analysis, kinds: &mut [TileKind]) {
    let pins: Vec<_> = kinds.iter().flat_map(|kind| Pin::of(&kind.hop)).collect();
    let strap_named = |name: &String| {
        pins.iter()
            .find_map(|pin| if let Pin::Strap(strap) = pin { (strap.name == *name).then_some(strap) } else { None })
    };
    let id_width = index_width(analysis.topology.endpoint_ids) as usize;
    // Each position, and where its field starts in `{header, source}`.
    let (mut fields, mut low) = (Vec::new(), id_width);
    for field in &analysis.program.header {
        fields.extend(field.destination_position.as_ref().and_then(strap_named).map(|strap| (strap, low)));
        low += field.value.width() as usize;
    }
    if fields.is_empty() {
        return;
    }
    let reach = Reach::of(analysis, &fields.iter().map(|field| field.0).collect::<Vec<_>>());
    let position_bits = fields.iter().flat_map(|&(strap, low)| (0..strap.width).map(move |bit| (strap, bit, low)));
    for (packed, (strap, bit, low)) in position_bits.enumerate() {
        let value = |router: usize| strap.values[router] >> bit & 1;
        let mirrors = |id_bit: &usize| {
            analysis.topology.endpoints.iter().all(|end| (end.id >> id_bit & 1) as u64 == value(end.injects.router))
        };
        let in_source = (0..id_width).find(mirrors).map(|id_bit| (id_bit, &reach.sources, id_bit));
        for (place, seen, seen_bit) in in_source.into_iter().chain([(low + bit as usize, &reach.destinations, packed)])
        {
            for kind in kinds.iter_mut().filter(|kind| kind.reads(strap)) {
                let is_known =
                    |input: usize| kind.routers.iter().all(|&r| seen[r][input].is_always(seen_bit, value(r)));
                let is_known_at: Vec<_> = (0..kind.inputs()).map(is_known).collect();
                if is_known_at.contains(&true) && kind.known_bits.iter().all(|known| known.place != place) {
                    kind.known_bits.push(KnownBit { place, position: strap.clone(), position_bit: bit, is_known_at });
                }
            }
        }
    }
}
