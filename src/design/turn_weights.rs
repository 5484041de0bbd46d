//! The weights of a kind's turns. They differ from router to router, so they go in on a pin.

use std::sync::Arc;

use super::{Pin, TileKind};
use crate::analysis::TurnWeights;

#[derive(Clone, Debug)]
pub struct KindWeights {
    all: Arc<TurnWeights>,
    turns: usize,
    /// By output, the bits of its greatest weight less one.
    pub bits: Vec<usize>,
}

impl KindWeights {
    /// The bits of each turn on the pin.
    pub fn stride(&self) -> usize {
        self.bits.iter().copied().max().unwrap_or(0)
    }

    pub(super) fn width(&self) -> usize {
        self.turns * self.stride()
    }

    /// The bits of the pin that are set at a router.
    pub(super) fn ones(&self, router: usize) -> impl Iterator<Item = usize> {
        let stride = self.stride();
        let of_turn = move |(turn, weight): (usize, &usize)| {
            crate::bits::set_bits(*weight as u64 - 1).map(move |bit| turn * stride + bit)
        };
        self.all.by_router[router].iter().enumerate().flat_map(of_turn)
    }
}

impl TileKind {
    /// Adds the pin, unless all the weights are equal.
    pub(super) fn weigh(&mut self, weights: Option<&Arc<TurnWeights>>) {
        let Some(all) = weights else { return };
        let inputs = self.inputs();
        let bits = |output: usize| {
            let weights = self.routers.iter().flat_map(|&router| &all.by_router[router][output * inputs..][..inputs]);
            weights.map(|weight| weight.next_power_of_two().ilog2() as usize).max().unwrap_or(0)
        };
        let weights =
            KindWeights { all: all.clone(), turns: self.turns.len(), bits: (0..self.outputs()).map(bits).collect() };
        self.pins.extend((weights.stride() > 0).then_some(Pin::TurnWeights(weights)));
    }

    pub fn turn_weights(&self) -> Option<&KindWeights> {
        self.pins
            .iter()
            .chain(&self.built_in)
            .find_map(|pin| if let Pin::TurnWeights(weights) = pin { Some(weights) } else { None })
    }

    /// The pins of the router within the tile.
    pub fn router_pins(&self) -> Vec<Pin> {
        self.route_pins.iter().cloned().chain(self.turn_weights().cloned().map(Pin::TurnWeights)).collect()
    }
}
