//! Small routers at the edges of dies, by which traffic passes through a die without entering the die's own routers.
//!
//! A *gate* serves one row or column of a die, in one direction. The link from the die before leads to it, and its own
//! leads on to the die after. Packets for this die enter by it, and those from this die leave by it. Where both axes
//! are cut, each die also has a *corner*, which takes packets from the gates of its rows to those of its columns.

use std::collections::BTreeMap;

use super::wiring::Wiring;
use super::{Grid, direction_name};
use crate::config::TopologySpec;

pub const ENTER: &str = "enter";
pub const TURN: &str = "turn";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    pub axis: usize,
    pub forward: bool,
    /// The last router of its line on the die.
    pub home: usize,
}

#[derive(Debug)]
pub struct Bypass {
    grid: Grid,
    /// A die's routers along each axis.
    pub spans: Vec<usize>,
    /// With their routers' ids, which follow those of the grid.
    gates: BTreeMap<Gate, usize>,
    /// The home of each, which is the first router of its die's last row. Their ids follow those of the gates.
    corners: Vec<usize>,
}

impl Bypass {
    /// `None` if no traffic passes through a die.
    pub fn of(spec: &TopologySpec) -> Option<Self> {
        let (dies, grid) = (spec.bypassed_dies.as_ref()?, Grid::plain(spec));
        let spans: Vec<_> = grid.size.iter().zip(dies).map(|(size, dies)| size / dies).collect();
        let cut: Vec<_> = grid.axes().into_iter().filter(|&axis| dies[axis] > 1).collect();
        let mut bypass = Self { grid: grid.clone(), spans, gates: BTreeMap::new(), corners: Vec::new() };
        let mut gates = Vec::new();
        for (&axis, &forward) in cut.iter().flat_map(|axis| grid.directions().iter().map(move |it| (axis, it))) {
            for gate in (0..grid.routers()).map(|home| Gate { axis, forward, home }) {
                let (has_before, has_after) = (bypass.before(gate).is_some(), bypass.after(gate).is_some());
                let turns = cut.len() == 2 && if axis == cut[0] { has_before } else { has_after };
                let is_passed = has_before && has_after && dies[axis] > 2;
                gates.extend(
                    (bypass.edge(gate.home, axis, forward) == gate.home && (turns || is_passed)).then_some(gate),
                );
            }
        }
        bypass.gates = gates.into_iter().zip(grid.routers()..).collect();
        if cut.len() == 2 {
            bypass.corners = (0..grid.routers()).filter(|&router| bypass.corner_of(router) == router).collect();
        }
        (!bypass.gates.is_empty()).then_some(bypass)
    }

    /// The last router of the die, going along an axis.
    fn edge(&self, router: usize, axis: usize, forward: bool) -> usize {
        let span = self.spans[axis];
        self.grid.moved(
            router,
            axis,
            self.grid.coordinate(router, axis) / span * span + if forward { span - 1 } else { 0 },
        )
    }

    fn corner_of(&self, router: usize) -> usize {
        let axes = self.grid.axes();
        self.edge(self.edge(router, axes[0], false), axes[1], true)
    }

    /// The last router of the line on the die before.
    fn before(&self, Gate { axis, forward, home }: Gate) -> Option<usize> {
        self.grid.neighbour(self.edge(home, axis, !forward), axis, !forward, 1)
    }

    /// The first on the die after.
    fn after(&self, Gate { axis, forward, home }: Gate) -> Option<usize> {
        self.grid.neighbour(home, axis, forward, 1)
    }

    /// By id, for each router that it adds.
    pub(super) fn homes(&self) -> Vec<usize> {
        let mut homes = vec![0; self.gates.len()];
        self.gates.iter().for_each(|(gate, id)| homes[id - self.grid.routers()] = gate.home);
        [homes, self.corners.clone()].concat()
    }

    pub fn gates(&self) -> impl Iterator<Item = (usize, Gate)> {
        self.gates.iter().map(|(&gate, &id)| (id, gate))
    }

    pub fn is_corner(&self, router: usize) -> bool {
        router >= self.grid.routers() + self.gates.len()
    }

    pub fn has_corners(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Puts the gates into the links between dies. A corner's outputs are its die's columns forward, then backward.
    pub(super) fn add_to(&self, wiring: &mut Wiring) {
        wiring.routers += self.gates.len() + self.corners.len();
        let (grid, mut added) = (&self.grid, Vec::new());
        for (from, to) in &mut wiring.links {
            let ways = grid.axes().into_iter().flat_map(|axis| [(axis, true), (axis, false)]);
            let Some((axis, forward)) = ways.into_iter().find(|&(axis, way)| direction_name(axis, way) == from.1)
            else {
                continue;
            };
            let gate_at = |router| self.gates.get(&Gate { axis, forward, home: self.edge(router, axis, forward) });
            if self.edge(from.0, axis, forward) != from.0 {
                continue;
            }
            if let Some(&gate) = gate_at(to.0) {
                added.push(((gate, ENTER.to_owned()), to.clone()));
                to.0 = gate;
            }
            if let Some(&gate) = gate_at(from.0) {
                added.push(((gate, from.1.clone()), std::mem::replace(to, (gate, "leave".to_owned()))));
            }
        }
        let mut gates: Vec<_> = self.gates().filter(|_| self.has_corners()).collect();
        gates.sort_by_key(|(_, gate)| (!gate.forward, gate.home));
        for (id, gate) in gates {
            let place = self.corners.partition_point(|&home| home < self.corner_of(gate.home));
            let (corner, rows) = (grid.routers() + self.gates.len() + place, grid.axes()[0]);
            let across = grid.axes()[usize::from(gate.axis == rows)];
            let line = grid.coordinate(gate.home, across) % self.spans[across];
            let at_corner =
                (corner, format!("{}{line}", direction_name(gate.axis, gate.forward == (gate.axis != rows))));
            match gate.axis == rows {
                true if self.before(gate).is_some() => added.push(((id, TURN.to_owned()), at_corner)),
                false if self.after(gate).is_some() => added.push((at_corner, (id, TURN.to_owned()))),
                _ => {}
            }
        }
        wiring.links.extend(added);
    }
}
