//! Orders a directed graph, or finds a short cycle in it.
//! The graph is given by a function, because a dependency graph can have 10^8 edges.

use std::collections::VecDeque;

/// Nodes so that every edge points forward, or else a cycle that starts at its lowest node.
pub fn order_or_cycle(nodes: usize, successors: impl Fn(usize) -> Vec<usize>) -> Result<Vec<usize>, Vec<usize>> {
    let mut waiting = vec![0usize; nodes];
    (0..nodes).flat_map(&successors).for_each(|next| waiting[next] += 1);
    let mut order: Vec<_> = (0..nodes).filter(|&node| waiting[node] == 0).collect();
    let mut done = 0;
    while let Some(&node) = order.get(done) {
        for next in successors(node) {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                order.push(next);
            }
        }
        done += 1;
    }
    if order.len() == nodes {
        return Ok(order);
    }

    // Every node that is left has a predecessor that is left, so going back must repeat.
    let mut predecessor = vec![0; nodes];
    let left = || (0..nodes).filter(|&node| waiting[node] > 0);
    left().for_each(|node| successors(node).into_iter().for_each(|next| predecessor[next] = node));
    let on_cycle = (0..nodes).fold(left().next().unwrap_or(0), |node, _| predecessor[node]);
    let mut cycle = shortest_cycle_through(on_cycle, nodes, successors);
    let lowest = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap_or(0);
    cycle.rotate_left(lowest);
    Err(cycle)
}

fn shortest_cycle_through(start: usize, nodes: usize, successors: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let mut came_from = vec![None; nodes];
    let mut queue = VecDeque::from([start]);
    while let Some(node) = queue.pop_front().filter(|_| came_from[start].is_none()) {
        for next in successors(node) {
            if came_from[next].is_none() {
                came_from[next] = Some(node);
                queue.push_back(next);
            }
        }
    }
    let back = |&node: &usize| came_from[node].filter(|_| node != start);
    let mut cycle: Vec<_> = std::iter::successors(came_from[start], back).collect();
    cycle.reverse();
    cycle
}

#[cfg(test)]
mod tests {
    use super::order_or_cycle;

    #[test]
    fn orders_an_acyclic_graph() {
        let edges = [vec![], vec![0], vec![0, 1]];
        assert_eq!(order_or_cycle(3, |node| edges[node].clone()), Ok(vec![2, 1, 0]));
    }

    #[test]
    fn finds_the_cycle_and_not_what_hangs_off_it() {
        let edges = [vec![], vec![2], vec![3], vec![4, 0], vec![2]];
        assert_eq!(order_or_cycle(5, |node| edges[node].clone()), Err(vec![2, 3, 4]));
        assert_eq!(order_or_cycle(1, |_| vec![0]), Err(vec![0]));
    }
}
