//! Keeps the texts of a drawing off one another, where there is room.

use super::super::svg::{Point, Svg, text_width};

/// The middle and the size of each thing that has been drawn.
#[derive(Default)]
pub struct Labels(Vec<(Point, Point)>);

impl Labels {
    pub fn keep_clear(&mut self, middle: Point, size: Point) {
        self.0.push((middle, size));
    }

    /// Writes the text at the first of the places that covers least.
    pub fn write(&mut self, svg: &mut Svg, text: &str, height: f64, places: &[Point]) {
        let size = (text_width(text, height) + 4.0, height + 2.0);
        let covered = |at: &Point| {
            let overlap = |&(middle, other): &(Point, Point)| {
                let across = (size.0 + other.0) / 2.0 - (at.0 - middle.0).abs();
                across.max(0.0) * ((size.1 + other.1) / 2.0 - (at.1 - middle.1).abs()).max(0.0)
            };
            self.0.iter().map(overlap).sum::<f64>() as u64
        };
        let clear = places.iter().copied().find(|at| covered(at) == 0);
        if let Some(at) = clear.or_else(|| places.iter().copied().min_by_key(covered)) {
            svg.text(at, height, "middle", text);
            self.keep_clear(at, size);
        }
    }
}
