//! The designs that no other beats.

/// For each point, whether no other is as low in every figure and lower in one.
pub fn front(points: &[Vec<f64>]) -> Vec<bool> {
    let beats = |a: &Vec<f64>, b: &Vec<f64>| a != b && a.iter().zip(b).all(|(a, b)| a <= b);
    points.iter().map(|point| !points.iter().any(|other| beats(other, point))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_stay_and_a_point_that_is_worse_in_one_figure_goes() {
        let points = [[1.0, 3.0], [3.0, 1.0], [1.0, 3.0], [1.0, 4.0], [2.0, 2.0], [3.0, 3.0]].map(Vec::from);
        assert_eq!(super::front(&points), [true, true, true, false, true, false]);
    }
}
