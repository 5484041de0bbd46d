//! The designs that no other beats.

/// A figure of which less is better, and by how much two measurements of it can differ by chance.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub value: f64,
    pub noise: f64,
}

fn is_better(a: Cost, b: Cost) -> bool {
    a.value < b.value - a.noise.max(b.noise)
}

/// Whether `a` is better in one figure and worse in none, by more than the noise.
fn beats(a: &[Cost], b: &[Cost]) -> bool {
    let pairs = || a.iter().zip(b);
    pairs().any(|(&a, &b)| is_better(a, b)) && !pairs().any(|(&a, &b)| is_better(b, a))
}

/// For each point, whether it is on the front. The points come in rising order of a figure that has no noise.
/// Only a point on the front can beat another, or a chain of steps within the noise would drop a clear winner.
pub fn front(points: &[Vec<Cost>]) -> Vec<bool> {
    let mut kept: Vec<usize> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        if !kept.iter().any(|&other| beats(&points[other], point)) {
            kept.retain(|&other| !beats(point, &points[other]));
            kept.push(index);
        }
    }
    (0..points.len()).map(|index| kept.contains(&index)).collect()
}

#[cfg(test)]
mod tests {
    use super::Cost;

    fn front(points: &[[f64; 2]], noise: f64) -> Vec<bool> {
        let costs = |&[exact, noisy]: &[f64; 2]| vec![Cost { value: exact, noise: 0.0 }, Cost { value: noisy, noise }];
        super::front(&points.iter().map(costs).collect::<Vec<_>>())
    }

    #[test]
    fn ties_stay_and_a_point_that_is_worse_in_one_figure_goes() {
        let points = [[1.0, 4.0], [1.0, 3.0], [1.0, 3.0], [2.0, 2.0], [3.0, 1.0], [3.0, 3.0]];
        assert_eq!(front(&points, 0.0), [false, true, true, true, true, false]);
    }

    #[test]
    fn a_gain_within_the_noise_keeps_no_point_but_such_gains_add_up() {
        assert_eq!(front(&[[1.0, 9.0], [2.0, 8.0], [3.0, 7.0], [4.0, 6.0]], 1.5), [true, false, true, false]);
    }
}
