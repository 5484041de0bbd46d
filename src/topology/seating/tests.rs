use fastrand::Rng;

use super::*;
use crate::test_support::topology;

fn seating(shape: &str, endpoints: usize, traffic: Vec<(usize, usize, f64)>) -> Seating {
    let places = Places::of(&topology(shape), endpoints, &[]);
    Seating { places, pins: vec![None; endpoints], traffic, spreads: Vec::new() }
}

fn cost(seating: &Seating, seats: &[usize]) -> f64 {
    seating.traffic.iter().map(|&(from, to, weight)| weight * seating.places.hops(seats[from], seats[to])).sum()
}

/// Tries every way to seat the endpoints after these.
fn least_cost(seating: &Seating, seats: &[usize]) -> f64 {
    let Some(pin) = seating.pins.get(seats.len()) else { return cost(seating, seats) };
    let free = (0..seating.places.count()).filter(|place| !seats.contains(place) && pin.is_none_or(|it| it == *place));
    free.map(|place| least_cost(seating, &[seats, &[place]].concat())).fold(f64::MAX, f64::min)
}

#[test]
fn small_graphs_get_the_least_cost_that_their_pins_allow() {
    let shapes = ["size = [3, 2]", "kind = 'ring'\nsize = 7", "size = 3\nconcentration = 2"];
    for (seed, shape) in (0..6).zip(shapes.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let traffic = (0..9).map(|_| (random.usize(..6), random.usize(..6), f64::from(random.u16(1..500)))).collect();
        let mut seating = seating(shape, 6, traffic);
        seating.pins[2] = (seed > 2).then_some(0);
        let seats = seating.search(Effort { starts: 6, moves: 2000, seed });
        assert_eq!(cost(&seating, &seats), least_cost(&seating, &[]), "seed {seed}");
        assert_eq!(std::collections::BTreeSet::from_iter(&seats).len(), 6);
        assert!(seating.pins[2].is_none_or(|pin| seats[2] == pin));
    }
}

#[test]
fn a_shuffled_grid_is_put_together_again_and_a_seed_repeats() {
    let mut labels = Vec::from_iter(0..16);
    Rng::with_seed(1).shuffle(&mut labels);
    let edges = (0..16).flat_map(|at| [(at % 4 < 3).then_some((at, at + 1)), (at < 12).then_some((at, at + 4))]);
    let seating = seating("size = [4, 4]", 16, edges.flatten().map(|(a, b)| (labels[a], labels[b], 1.0)).collect());
    let effort = Effort { starts: 4, moves: 20_000, seed: 7 };
    assert_eq!(cost(&seating, &seating.search(effort)), 24.0);
    assert_eq!(seating.search(effort), seating.search(effort));
}
