//! Where the routers and the endpoints of a drawing go.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::super::svg::Point;
use crate::fit::Floorplan;
use crate::topology::{Topology, placement};

/// The directions that an endpoint can have from its router.
const DIRECTIONS: usize = 720;
/// It keeps this far from a link's, as a cosine.
const NEAREST_TO_LINK: f64 = 0.88;
const SMALLEST_RING: f64 = 62.0;
/// The room that an endpoint needs for its name.
const ENDPOINT_PITCH: f64 = 84.0;
const FLOOR_SIZES: (f64, f64) = (560.0, 2400.0);

/// What an arrow joins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Router(usize),
    Endpoint(usize),
}

/// In pixels, with y pointing north.
pub struct Places {
    pub all: BTreeMap<Node, Point>,
    /// Pixels a millimetre, on a floorplan.
    pub scale: Option<f64>,
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn closest(points: &[Point]) -> f64 {
    let gaps = points.iter().enumerate().flat_map(|(at, &a)| points[..at].iter().map(move |&b| distance(a, b)));
    gaps.filter(|&gap| gap > 1e-6).fold(f64::MAX, f64::min)
}

impl Places {
    pub fn on_floor(floorplan: &Floorplan, seats: &[(usize, usize)]) -> Self {
        let ends = &floorplan.endpoints;
        let extent = ends.iter().map(|&it| distance(it, ends[0])).fold(0.01, f64::max);
        let scale = (1.4 * ENDPOINT_PITCH / closest(ends)).clamp(FLOOR_SIZES.0 / extent, FLOOR_SIZES.1 / extent);
        let routers = floorplan.routers.iter().enumerate().map(|(id, &at)| (Node::Router(id), at));
        let all = routers.chain(seats.iter().map(|seat| (Node::Endpoint(seat.0), ends[seat.0])));
        Self { all: all.map(|(node, (x, y))| (node, (scale * x, scale * y))).collect(), scale: Some(scale) }
    }

    /// Each router's endpoints stand in a ring around it.
    pub fn of_graph(topology: &Topology, seats: &[(usize, usize)]) -> Self {
        let mut by_router = vec![Vec::new(); topology.routers.len()];
        seats.iter().for_each(|&(id, router)| by_router[router].push(id));
        let mut centres = placement(topology);
        if topology.spec.size.is_empty() && closest(&centres) < 0.8 {
            // Parts that no link joins were laid out over one another.
            let count = centres.len() as f64;
            centres = (0..centres.len()).map(|id| (TAU * id as f64 / count).sin_cos()).collect();
        }
        let ways = |router: usize| match by_router[router].len() {
            0 => Vec::new(),
            _ => free_directions(topology, &centres, router),
        };
        let ways: Vec<_> = (0..centres.len()).map(ways).collect();
        let ring = |router: usize| match by_router[router].len() {
            0 | 1 => SMALLEST_RING,
            count => ((count * DIRECTIONS) as f64 / ways[router].len() as f64 * ENDPOINT_PITCH / TAU).max(90.0),
        };
        let mut rings: Vec<_> = (0..centres.len()).map(ring).collect();
        rings.sort_by(|a, b| b.total_cmp(a));
        let room = rings.iter().take(2).sum::<f64>() + if rings[0] > SMALLEST_RING { ENDPOINT_PITCH } else { 26.0 };
        let scale = room / closest(&centres).min(1e6);
        let mut all = BTreeMap::new();
        for (router, (ids, (x, y))) in by_router.iter().zip(&centres).enumerate() {
            all.insert(Node::Router(router), (scale * x, scale * y));
            for (index, &id) in ids.iter().enumerate() {
                let place = index as f64 * ways[router].len() as f64 / ids.len() as f64;
                let (across, up) = ways[router][place as usize];
                all.insert(Node::Endpoint(id), (scale * x + ring(router) * across, scale * y + ring(router) * up));
            }
        }
        Self { all, scale: None }
    }
}

/// As sine and cosine, from the south-east on, the directions from a router in which it has no link.
fn free_directions(topology: &Topology, centres: &[Point], router: usize) -> Vec<Point> {
    let (here, ends) = (centres[router], topology.links.iter().map(|link| [link.from.router, link.to.router]));
    let peers =
        Vec::from_iter(ends.filter(|ends| ends.contains(&router)).map(|ends| centres[ends[0] + ends[1] - router]));
    let all = (0..DIRECTIONS).map(|step| (TAU * (0.375 + step as f64 / DIRECTIONS as f64)).sin_cos());
    let is_free = |way: &Point| {
        let along = |peer: Point| way.0 * (peer.0 - here.0) + way.1 * (peer.1 - here.1);
        peers.iter().all(|&peer| along(peer) < NEAREST_TO_LINK * distance(peer, here))
    };
    let free: Vec<_> = all.clone().filter(is_free).collect();
    if free.len() < DIRECTIONS / 4 { all.collect() } else { free }
}
