//! Meshes, tori and rings of any dimensions.

use super::Bypass;
use super::wiring::Wiring;
use crate::config::TopologySpec;

/// Router `x + X*y + X*Y*z` is at (x, y, z).
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: Vec<usize>,
    pub wraps: bool,
    pub one_way: bool,
    express: Option<usize>,
    /// For each router beyond the grid's own, the one in whose place it stands.
    homes: Vec<usize>,
}

impl Grid {
    pub(super) fn of(spec: &TopologySpec) -> Self {
        let plain = Self::plain(spec);
        Self { homes: Bypass::of(spec).map_or(Vec::new(), |bypass| bypass.homes()), ..plain }
    }

    /// Without the routers of a bypass.
    pub(super) fn plain(spec: &TopologySpec) -> Self {
        let TopologySpec { one_way, express, .. } = *spec;
        Self { size: spec.size.clone(), wraps: spec.kind.wraps(), one_way, express, homes: Vec::new() }
    }

    /// Whether there are links this way.
    pub fn directions(&self) -> &'static [bool] {
        if self.one_way { &[true] } else { &[true, false] }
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
        let added = router.checked_sub(self.routers()).and_then(|place| self.homes.get(place));
        added.unwrap_or(&router) / self.stride(axis) % self.size[axis]
    }

    /// The router at `coordinate` on the line through `router` along an axis.
    pub fn moved(&self, router: usize, axis: usize, coordinate: usize) -> usize {
        router + coordinate * self.stride(axis) - self.coordinate(router, axis) * self.stride(axis)
    }

    /// How many routers an express link skips on this axis, if it is long enough to have any.
    pub fn express(&self, axis: usize) -> Option<usize> {
        self.express.filter(|&skip| if self.wraps { 2 * skip <= self.size[axis] } else { skip < self.size[axis] })
    }

    pub(super) fn neighbour(&self, router: usize, axis: usize, forward: bool, distance: usize) -> Option<usize> {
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
    let grid = Grid::plain(spec);
    let mut wiring = Wiring::direct(grid.routers(), if spec.is_placed() { 0 } else { spec.concentration });
    spec.custom.endpoints.iter().for_each(|&router| wiring.attach(router, router));
    let ways: Vec<_> =
        grid.axes().into_iter().flat_map(|axis| grid.directions().iter().map(move |&it| (axis, it))).collect();
    let mut all: Vec<_> = (0..grid.routers()).flat_map(|router| ways.iter().map(move |&way| (router, way))).collect();
    if spec.one_way {
        // No output has the name of an input, so the links' order is that of each router's inputs.
        all.sort_by_key(|&(_, (axis, _))| axis);
    }
    for (router, (axis, forward)) in all {
        let mut link = |distance, name: fn(usize, bool) -> String| {
            if let Some(next) = grid.neighbour(router, axis, forward, distance) {
                wiring.one_way((router, name(axis, forward)), (next, name(axis, !forward)));
            }
        };
        link(1, direction_name);
        grid.express(axis).into_iter().for_each(|skip| link(skip, express_name));
    }
    Bypass::of(spec).iter().for_each(|bypass| bypass.add_to(&mut wiring));
    wiring
}
