//! Where routers are drawn. Neighbours are about 1 apart, and y points north.

use std::f64::consts::TAU;

use super::{Bypass, Grid, Stages, Topology, hops_from};
use crate::config::TopologyKind;

type Point = (f64, f64);

/// A larger custom graph is drawn in rows.
const MOST_ROUTERS_TO_RELAX: usize = 400;

pub fn placement(topology: &Topology) -> Vec<Point> {
    let (spec, routers) = (&topology.spec, topology.routers.len());
    match spec.kind {
        TopologyKind::Ring | TopologyKind::Spidergon | TopologyKind::FullyConnected
            if !spec.folded && spec.bypassed_dies.is_none() =>
        {
            on_circle(routers)
        }
        kind if kind.has_coordinates() => on_grid(topology),
        // The backbone runs the other way, above the segments.
        TopologyKind::Bus => {
            let place = |id: usize| match (id / 2 < spec.segments(), (id % 2) as f64) {
                (true, end) => (3.5 * (id / 2) as f64 + 2.0 * end, 0.0),
                (false, end) => (1.75 * (spec.segments() - 1) as f64 + 1.0 - 2.0 * end, 2.0),
            };
            (0..routers).map(place).collect()
        }
        TopologyKind::Custom if routers <= MOST_ROUTERS_TO_RELAX => relaxed(topology),
        TopologyKind::Custom => {
            (0..routers).map(|id| ((id % routers.isqrt()) as f64, (id / routers.isqrt()) as f64)).collect()
        }
        kind => {
            let rows = Stages::of(spec).rows;
            let place = |id: usize| ((id / rows) as f64 * (1.5 + rows as f64 / 8.0), (id % rows) as f64);
            let turned = |(stage, row)| {
                if kind == TopologyKind::FatTree { (row, stage) } else { (stage, (rows - 1) as f64 - row) }
            };
            (0..routers).map(place).map(turned).collect()
        }
    }
}

/// By router, its tile along each axis, for a mesh, torus or ring.
/// Folding interleaves the two halves of each ring.
pub fn floorplan(topology: &Topology) -> Option<Vec<Vec<usize>>> {
    matches!(topology.spec.kind, TopologyKind::Mesh | TopologyKind::Torus | TopologyKind::Ring)
        .then(|| topology.grid())
        .map(|grid| (0..topology.routers.len()).map(|router| tile_of(topology, &grid, router)).collect())
}

fn tile_of(topology: &Topology, grid: &Grid, router: usize) -> Vec<usize> {
    let along = |(axis, &size): (usize, &usize)| match grid.coordinate(router, axis) {
        place if !topology.spec.folded => place,
        place if 2 * place < size => 2 * place,
        place => 2 * (size - place) - 1,
    };
    grid.size.iter().enumerate().map(along).collect()
}

/// Moves routers from a circle toward places whose distances match their hops.
fn relaxed(topology: &Topology) -> Vec<Point> {
    let mut neighbours = topology.next_routers();
    topology.links.iter().for_each(|link| neighbours[link.to.router].push(link.from.router));
    let hops: Vec<_> = (0..neighbours.len()).map(|router| hops_from(&neighbours, router)).collect();
    let mut places = on_circle(hops.len());
    let mut pairs: Vec<_> =
        (0..hops.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| hops[a][b] != usize::MAX).collect();
    let pitch = 1.3 + (topology.links.len() / hops.len()) as f64 / 8.0;
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        random.shuffle(&mut pairs);
        for &(a, b) in &pairs {
            let (dx, dy) = (places[b].0 - places[a].0, places[b].1 - places[a].1);
            let eagerness = (100.0 * 0.8f64.powi(round) / (hops[a][b] as f64).powi(2)).min(1.0);
            let pull = eagerness * (1.0 - pitch * hops[a][b] as f64 / dx.hypot(dy).max(1e-6)) / 2.0;
            places[a] = (places[a].0 + pull * dx, places[a].1 + pull * dy);
            places[b] = (places[b].0 - pull * dx, places[b].1 - pull * dy);
        }
    }
    let corner = places.iter().fold(places[0], |low, place| (low.0.min(place.0), low.1.min(place.1)));
    places.into_iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect()
}

/// Further axes repeat the plane, alternately across and up.
fn on_grid(topology: &Topology) -> Vec<Point> {
    let grid = topology.grid();
    let mut places = vec![[0.0; 2]; topology.routers.len()];
    let mut extent = [0.0; 2];
    for (order, axis) in grid.axes().into_iter().enumerate() {
        let main = order % 2;
        let pitch = extent[main] + if order < 2 { 1.0 } else { 1.5 };
        for (router, place) in places.iter_mut().enumerate() {
            let tile = tile_of(topology, &grid, router)[axis] as f64;
            place[main] += pitch * tile;
        }
        extent[main] += pitch * (grid.size[axis] - 1) as f64;
    }
    // A gate stands just beyond its home and beside its line, and a corner between the routers.
    if let Some(bypass) = Bypass::of(&topology.spec) {
        places.iter_mut().for_each(|place| *place = place.map(|it| 3.0 * it + 1.0));
        for (id, gate) in bypass.gates() {
            let (along, sign) = (usize::from(gate.axis != grid.axes()[0]), if gate.forward { 1.0 } else { -1.0 });
            places[id][along] += sign;
            places[id][1 - along] += 0.7 * sign;
        }
        let corners = places.iter_mut().enumerate().filter(|it| bypass.is_corner(it.0));
        corners.for_each(|(_, place)| *place = [place[0] + 1.5, place[1] - 1.5]);
    }
    places.into_iter().map(Point::from).collect()
}

/// Clockwise from the top.
fn on_circle(routers: usize) -> Vec<Point> {
    let radius = if routers > 1 { (1.2 * routers as f64 / TAU).max(1.0) } else { 0.0 };
    let place = |router: usize| (TAU * router as f64 / routers as f64).sin_cos();
    (0..routers).map(place).map(|(x, y)| (radius * (1.0 + x), radius * (1.0 + y))).collect()
}
