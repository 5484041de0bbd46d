use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// Each turn costs as much as a third of a port.
fn prices() -> Prices {
    let ports = || [0, 1].map(|_| (0..=64).map(|turns| 200 + 100 * turns).collect());
    Prices {
        inputs: ports(),
        outputs: ports(),
        stages: (0..64).map(|n| 50 * n).collect(),
        link_wire: 40,
        endpoint_wire: 30,
    }
}

/// Twelve endpoints, on a floorplan if the seed is odd. Every fourth demand may take one link at most.
fn problem(seed: u64) -> Problem {
    let mut random = Rng::with_seed(seed);
    let pairs: BTreeSet<_> = (0..20).map(|_| (random.usize(..12), random.usize(..12))).collect();
    let demand = |(index, (from, to)): (usize, (usize, usize))| Demand {
        from,
        to,
        class: index % 2,
        claims: [random.i64(0..FULL / 3), 0],
        spare_cycles: (index % 4 == 0 && seed.is_multiple_of(2)).then_some(1),
    };
    let demands = pairs.into_iter().enumerate().map(demand).collect();
    let mut spots: Vec<_> = (0..12).map(|_| Spot::at((6.0 * random.f64(), 6.0 * random.f64()))).collect();
    spots[0] = spots[1];
    let floor = (seed % 2 == 1).then_some(Floor { spots, reach: 1500 });
    Problem {
        endpoints: 12,
        demands,
        classes: vec![prices(); 2],
        twins: vec![[0, 1]],
        floor,
        most_ports: 5,
        cycles_per_hop: 1,
    }
}

fn annealed(problem: &Problem, seed: u64) -> Layout {
    let mut random = Rng::with_seed(seed);
    anneal(Mover::new(clustered(problem, 4, &mut random), random), 8000).unwrap()
}

/// Takes away the links that wait for none, until only cycles are left.
fn has_cycle(paths: &[Vec<usize>]) -> bool {
    let mut turns: Vec<_> = paths.iter().flat_map(|path| path.windows(3)).collect();
    while let Some(free) = turns.iter().position(|turn| turns.iter().all(|next| next[..2] != turn[1..])) {
        turns.swap_remove(free);
    }
    !turns.is_empty()
}

#[test]
fn a_layout_keeps_every_limit_and_cannot_deadlock() {
    assert!(has_cycle(&[vec![0, 1, 2], vec![1, 2, 0], vec![2, 0, 1]]));
    for seed in 0..6 {
        let problem = problem(seed);
        let Layout { spots, homes, paths, links, .. } = annealed(&problem, seed);
        let (mut loads, mut tables) = (BTreeMap::<_, i64>::new(), BTreeMap::new());
        for (demand, path) in problem.demands.iter().zip(&paths) {
            assert_eq!([path[0], path[path.len() - 1]], [homes[demand.from], homes[demand.to]]);
            assert!(demand.spare_cycles.is_none_or(|spare| path.len() <= spare + 1), "seed {seed}");
            for hop in path.windows(2) {
                *loads.entry((hop, demand.class)).or_default() += demand.claims[0];
                assert_eq!(*tables.entry((hop[0], demand.to)).or_insert(hop[1]), hop[1], "a table has one entry");
            }
        }
        assert!(loads.values().all(|&load| load <= FULL) && !has_cycle(&paths) && homes[0] == homes[1], "seed {seed}");
        for router in 0..spots.len() {
            let own = homes.iter().filter(|&&home| home == router).count();
            assert!(own + links.keys().filter(|link| link.0 == router).count() <= problem.most_ports);
            assert!(own + links.keys().filter(|link| link.1 == router).count() <= problem.most_ports);
        }
        let Some(floor) = &problem.floor else { continue };
        assert!(homes.iter().zip(&floor.spots).all(|(&home, spot)| spot.distance(spots[home]) <= floor.reach));
        for (&(from, to), &stages) in &links {
            assert!(spots[from].distance(spots[to]) <= floor.reach * (stages as i64 + 1));
        }
    }
}

#[test]
fn the_cost_that_is_kept_up_to_date_is_that_of_the_same_network_laid_afresh() {
    for seed in 0..2 {
        let problem = problem(seed);
        let layout = annealed(&problem, seed);
        let mut draft = Draft::new(&problem, layout.spots.len(), layout.homes.clone(), layout.spots.clone());
        layout.paths.iter().enumerate().for_each(|(demand, path)| _ = draft.lay(demand, path.clone()));
        assert_eq!((draft.cost, annealed(&problem, seed)), (layout.cost, layout));
    }
}
