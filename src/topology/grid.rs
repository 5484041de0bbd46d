//! Meshes, tori and rings of any dimensions.

use super::wiring::Wiring;
use crate::config::TopologySpec;

/// Router `x + X*y + X*Y*z` is at (x, y, z).
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: Vec<usize>,
    pub wraps: bool,
}

impl Grid {
    pub(super) fn of(spec: &TopologySpec) -> Self {
        Self { size: spec.size.clone(), wraps: spec.kind.wraps() }
    }

    pub fn routers(&self) -> usize {
        self.size.iter().product()
    }

    /// The axes with more than one router.
    pub fn axes(&self) -> Vec<usize> {
        (0..self.size.len()).filter(|&axis| self.size[axis] > 1).collect()
    }

    /// How far ids are apart between neighbours along an axis.
    pub fn stride(&self, axis: usize) -> usize {
        self.size[..axis].iter().product()
    }

    pub fn coordinate(&self, router: usize, axis: usize) -> usize {
        router / self.stride(axis) % self.size[axis]
    }

    /// The router at `coordinate` on the line through `router` along an axis.
    pub fn moved(&self, router: usize, axis: usize, coordinate: usize) -> usize {
        router + coordinate * self.stride(axis) - self.coordinate(router, axis) * self.stride(axis)
    }

    fn neighbour(&self, router: usize, axis: usize, forward: bool, distance: usize) -> Option<usize> {
        let (here, size) = (self.coordinate(router, axis), self.size[axis]);
        let inside = if forward { here + distance < size } else { here >= distance };
        let there = if forward { here + distance } else { here + size - distance } % size;
        (inside || self.wraps).then(|| self.moved(router, axis, there))
    }
}

pub fn axis_name(axis: usize) -> String {
    ["x", "y", "z"].get(axis).map_or_else(|| format!("axis{axis}"), |&name| name.to_owned())
}

/// The name of the port that faces along an axis.
pub fn direction_name(axis: usize, forward: bool) -> String {
    match [["west", "east"], ["south", "north"], ["down", "up"]].get(axis) {
        Some(names) => names[usize::from(forward)].to_owned(),
        None => format!("{}{axis}", if forward { "plus" } else { "minus" }),
    }
}

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let grid = Grid::of(spec);
    let mut wiring = Wiring::direct(grid.routers(), spec.concentration);
    for router in 0..grid.routers() {
        for axis in grid.axes() {
            for forward in [true, false] {
                if let Some(next) = grid.neighbour(router, axis, forward, 1) {
                    wiring.one_way((router, direction_name(axis, forward)), (next, direction_name(axis, !forward)));
                }
            }
        }
    }
    wiring
}
