//! Where routers are drawn. Neighbours are about 1 apart, and y points north.

use std::f64::consts::TAU;

use super::{Grid, Topology};
use crate::config::TopologyKind;

type Point = (f64, f64);

pub fn placement(topology: &Topology) -> Vec<Point> {
    match topology.spec.kind {
        TopologyKind::Mesh | TopologyKind::Torus => on_grid(&topology.grid()),
        TopologyKind::Ring | TopologyKind::Spidergon => on_circle(topology.routers.len()),
    }
}

/// Further axes repeat the plane, alternately across and up, a little askew so that links do not overlap.
fn on_grid(grid: &Grid) -> Vec<Point> {
    let mut places = vec![[0.0; 2]; grid.routers()];
    let mut extent = [0.0; 2];
    for (order, axis) in grid.axes().into_iter().enumerate() {
        let (main, skew) = (order % 2, if order < 2 { 0.0 } else { 0.4 });
        let pitch = extent[main] + if order < 2 { 1.0 } else { 1.5 };
        for (router, place) in places.iter_mut().enumerate() {
            place[main] += pitch * grid.coordinate(router, axis) as f64;
            place[1 - main] += skew * grid.coordinate(router, axis) as f64;
        }
        extent[main] += pitch * (grid.size[axis] - 1) as f64;
        extent[1 - main] += skew * (grid.size[axis] - 1) as f64;
    }
    places.into_iter().map(Point::from).collect()
}

/// Clockwise from the top.
fn on_circle(routers: usize) -> Vec<Point> {
    let radius = if routers > 1 { (1.2 * routers as f64 / TAU).max(1.0) } else { 0.0 };
    let place = |router: usize| (TAU * router as f64 / routers as f64).sin_cos();
    (0..routers).map(place).map(|(x, y)| (radius * (1.0 + x), radius * (1.0 + y))).collect()
}
