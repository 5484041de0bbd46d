//! Meshes, tori and rings of any dimensions.

use super::wiring::Wiring;
use crate::config::TopologySpec;

/// Router `x + X*y + X*Y*z` is at (x, y, z).
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: Vec<usize>,
    pub wraps: bool,
    express: Option<usize>,
}

impl Grid {
    pub(super) fn of(spec: &TopologySpec) -> Self {
        Self { size: spec.size.clone(), wraps: spec.kind.wraps(), express: spec.express }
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

    /// How many routers an express link skips on this axis, if it is long enough to have any.
    pub fn express(&self, axis: usize) -> Option<usize> {
        self.express.filter(|&skip| if self.wraps { 2 * skip <= self.size[axis] } else { skip < self.size[axis] })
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

pub fn express_name(axis: usize, forward: bool) -> String {
    format!("{}_express", direction_name(axis, forward))
}

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let grid = Grid::of(spec);
    let mut wiring = Wiring::direct(grid.routers(), if spec.is_placed() { 0 } else { spec.concentration });
    spec.custom.endpoints.iter().for_each(|&router| wiring.attach(router, router));
    let ways: Vec<_> = grid.axes().into_iter().flat_map(|axis| [(axis, true), (axis, false)]).collect();
    for (router, &(axis, forward)) in (0..grid.routers()).flat_map(|router| ways.iter().map(move |way| (router, way))) {
        let mut link = |distance, name: fn(usize, bool) -> String| {
            if let Some(next) = grid.neighbour(router, axis, forward, distance) {
                wiring.one_way((router, name(axis, forward)), (next, name(axis, !forward)));
            }
        };
        link(1, direction_name);
        grid.express(axis).into_iter().for_each(|skip| link(skip, express_name));
    }
    wiring
}
