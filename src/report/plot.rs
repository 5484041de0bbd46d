//! The frame of a plot: its scales, grid and titles.

use super::grouped;
use super::svg::{INK, Point, Svg};

/// The Okabe-Ito palette, which readers with colour blindness can tell apart.
pub const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const MOST_STEPS: f64 = 7.0;

#[derive(Clone, Copy)]
pub struct Scale {
    pub start: f64,
    pub end: f64,
    step: f64,
}

impl Scale {
    /// From one round number to another.
    pub fn holding(least: f64, most: f64) -> Self {
        let span = (most - least).max(1e-9);
        let magnitude = 10f64.powf((span / MOST_STEPS).log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * magnitude);
        let step = steps.into_iter().find(|step| span / step <= MOST_STEPS).unwrap_or(span);
        Self { start: (least / step + 1e-9).floor() * step, end: ((least + span) / step - 1e-9).ceil() * step, step }
    }

    fn share(self, value: f64) -> f64 {
        (value - self.start) / (self.end - self.start)
    }

    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let label = move |value: f64| match self.step {
            ..1e3 => format!("{value:.places$}"),
            _ if value == 0.0 => "0".to_owned(),
            ..1e6 => format!("{}k", grouped(value / 1e3)),
            _ => format!("{}M", grouped(value / 1e6)),
        };
        let values = (0..=((self.end - self.start) / self.step).round() as usize)
            .map(move |n| self.start + n as f64 * self.step);
        values.map(move |value| (value, label(value)))
    }
}

pub struct Plot {
    /// The top left.
    pub corner: Point,
    pub size: Point,
    pub across: Scale,
    pub up: Scale,
}

impl Plot {
    pub fn at(&self, x: f64, y: f64) -> Point {
        (self.corner.0 + self.size.0 * self.across.share(x), self.corner.1 + self.size.1 * (1.0 - self.up.share(y)))
    }

    /// The attributes of a rectangle around the plot.
    pub fn frame(&self) -> String {
        format!(r#"x="{}" y="{}" width="{}" height="{}""#, self.corner.0, self.corner.1, self.size.0, self.size.1)
    }

    pub fn draw(&self, svg: &mut Svg, across_title: &str, up_title: &str) {
        let Self { corner, size, across, up } = *self;
        let grid = r##"stroke="#e2e2e2""##;
        for (x, label) in across.ticks() {
            svg.line(&[self.at(x, up.start), self.at(x, up.end)], grid);
            svg.text((self.at(x, 0.0).0, corner.1 + size.1 + 14.0), 12.0, "middle", &label);
        }
        for (y, label) in up.ticks() {
            svg.line(&[self.at(across.start, y), self.at(across.end, y)], grid);
            svg.text((corner.0 - 7.0, self.at(0.0, y).1), 12.0, "end", &label);
        }
        svg.text((corner.0 + size.0 / 2.0, corner.1 + size.1 + 36.0), 13.0, "middle", across_title);
        svg.add(r#"<g transform="rotate(-90)">"#);
        svg.text((-corner.1 - size.1 / 2.0, corner.0 - 50.0), 13.0, "middle", up_title);
        svg.add(format!(r#"</g><rect {} fill="none" stroke="{INK}"/>"#, self.frame()));
    }
}
