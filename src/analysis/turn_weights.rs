//! How many senders are behind each turn, so that an arbiter can give every sender the same share.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::Analysis;
use super::walk::Arrival;

#[derive(Debug)]
pub struct TurnWeights {
    /// By router, output and input. A turn that nobody takes has 1.
    pub by_router: Vec<Vec<usize>>,
    /// Whether each turn has the same weight for every receiver that it leads to.
    pub fit_every_receiver: bool,
}

impl TurnWeights {
    /// A turn weighs as much as the senders that take it on their way to one receiver, for the receiver with the most.
    /// The weights of an output have no common divisor.
    pub fn of(analysis: &Analysis) -> Self {
        let (network, routers) = (analysis.network(), &analysis.topology.routers);
        let turns = |router: usize| routers[router].inputs.len() * routers[router].outputs.len();
        let zeros = |router| std::iter::repeat_with(AtomicU32::default).take(turns(router)).collect::<Vec<_>>();
        let most: Vec<_> = (0..routers.len()).map(zeros).collect();
        let differs = AtomicBool::new(false);
        let weight_of = |sender: usize| analysis.spec.router.weights.get(sender).map_or(1.0, |&weight| weight as f64);
        network.map_walks(&network.goals(), |_, paths| {
            // By decision, the inputs that lead to it with their senders.
            let mut arriving = vec![Vec::<(usize, f64)>::new(); paths.decisions.len()];
            let add = |arriving: &mut [Vec<(usize, f64)>], at: Arrival, senders| match arriving[at.decision]
                .iter_mut()
                .find(|known| known.0 == at.input)
            {
                Some(known) => known.1 += senders,
                None => arriving[at.decision].push((at.input, senders)),
            };
            paths.starts.iter().for_each(|it| add(&mut arriving, it.arrival, it.share * weight_of(it.origin)));
            for &decision in &paths.order {
                let (router, steps) = (paths.decisions[decision].router, paths.steps(decision));
                for (input, senders) in std::mem::take(&mut arriving[decision]) {
                    let each = senders / steps.len() as f64;
                    for step in steps {
                        let turn = step.output * routers[router].inputs.len() + input;
                        let weight = (each.round() as u32).max(1);
                        if ![0, weight].contains(&most[router][turn].fetch_max(weight, Relaxed)) {
                            differs.store(true, Relaxed);
                        }
                        step.onward.iter().for_each(|&(_, next)| add(&mut arriving, next, each));
                    }
                }
            }
        });
        let reduced = |(router, turns): (usize, Vec<AtomicU32>)| {
            let turns: Vec<_> = turns.into_iter().map(|senders| senders.into_inner() as usize).collect();
            let of_output = |inputs: &[usize]| {
                let divisor = inputs.iter().copied().fold(0, greatest_common_divisor).max(1);
                inputs.iter().map(|senders| (senders / divisor).max(1)).collect::<Vec<_>>()
            };
            turns.chunks(routers[router].inputs.len().max(1)).flat_map(of_output).collect()
        };
        Self {
            by_router: most.into_iter().enumerate().map(reduced).collect(),
            fit_every_receiver: !differs.into_inner(),
        }
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
