//! Cycles against buffer size, both on logarithmic scales, with a curve for each algorithm.

use super::{crossings, curves, size};
use crate::collective::Measured;
use crate::report::grouped;
use crate::report::plot::COLOURS;
use crate::report::svg::{INK, Point, Svg, text_width};

const ORIGIN: Point = (84.0, 340.0);
const SPAN: Point = (480.0, 300.0);
const LEGEND_WIDTH: f64 = 200.0;
const MOST_SIZE_TICKS: u32 = 7;

/// The lowest and the highest whole power of `base` that enclose the values.
fn powers(values: impl Iterator<Item = u64> + Clone, base: u64) -> (u32, u32) {
    let low = values.clone().min().unwrap_or(1).max(1).ilog(base);
    (low, ((values.max().unwrap_or(2).max(2) - 1).ilog(base) + 1).max(low + 1))
}

pub fn draw(title: &str, points: &[Measured]) -> String {
    let sizes = powers(points.iter().map(|point| point.request.bytes as u64), 2);
    let times = powers(points.iter().map(|point| point.run.cycles), 10);
    let share = |power: f64, (low, high): (u32, u32)| (power - f64::from(low)) / f64::from(high - low);
    let x = |bytes: f64| ORIGIN.0 + SPAN.0 * share(bytes.log2(), sizes);
    let y = |cycles: f64| ORIGIN.1 - SPAN.1 * share(cycles.max(1.0).log10(), times);
    let (right, top) = (ORIGIN.0 + SPAN.0, ORIGIN.1 - SPAN.1);
    let mut svg = Svg::new(((right + LEGEND_WIDTH).max(ORIGIN.0 + text_width(title, 14.0)), ORIGIN.1 + 52.0));
    svg.text((ORIGIN.0, 18.0), 14.0, "start", title);
    svg.text((ORIGIN.0 + SPAN.0 / 2.0, ORIGIN.1 + 36.0), 13.0, "middle", "Buffer at each endpoint");
    svg.add(r#"<g transform="rotate(-90)">"#);
    svg.text((SPAN.1 / 2.0 - ORIGIN.1, 14.0), 13.0, "middle", "Cycles");
    svg.add("</g>");

    let faint = r##"stroke="#e2e2e2""##;
    for bytes in (sizes.0..=sizes.1).step_by((sizes.1 - sizes.0).div_ceil(MOST_SIZE_TICKS) as usize).map(|n| 1 << n) {
        svg.line(&[(x(bytes as f64), ORIGIN.1), (x(bytes as f64), top)], faint);
        svg.text((x(bytes as f64), ORIGIN.1 + 14.0), 12.0, "middle", &size(bytes));
    }
    for cycles in (times.0..=times.1).map(|n| 10f64.powi(n as i32)) {
        svg.line(&[(ORIGIN.0, y(cycles)), (right, y(cycles))], faint);
        svg.text((ORIGIN.0 - 7.0, y(cycles)), 12.0, "end", &grouped(cycles));
    }
    svg.line(&[ORIGIN, (right, ORIGIN.1), (right, top), (ORIGIN.0, top), ORIGIN], &format!(r#"stroke="{INK}""#));

    let mut next_row = top + 8.0;
    let mut legend = |svg: &mut Svg, style: &str, label: &str| {
        svg.line(&[(right + 16.0, next_row), (right + 46.0, next_row)], style);
        svg.text((right + 54.0, next_row), 12.0, "start", label);
        next_row += 19.0;
        (right + 31.0, next_row - 19.0)
    };
    for curve in curves(points) {
        let strategy = curve[0].schedule.strategy;
        let stroke = format!(r#"stroke="{}" stroke-width="1.6""#, COLOURS[strategy as usize % COLOURS.len()]);
        let sound = curve.iter().filter(|point| point.run.failure.is_none());
        let mut places: Vec<_> = sound.map(|p| (x(p.request.bytes as f64), y(p.run.cycles as f64))).collect();
        svg.line(&places, &stroke);
        places.push(legend(&mut svg, &stroke, &strategy.to_string()));
        // Each algorithm's marker has its own number of corners or its own turn, so the plot prints in grey.
        let (corners, turn) = (3 + strategy as usize % 3, 0.5f64.powi(strategy as i32 / 3));
        for place in places {
            let angles = (0..=corners).map(|corner| (corner as f64 + turn) * std::f64::consts::TAU / corners as f64);
            let outline: Vec<_> = angles.map(|a| (place.0 + 4.0 * a.sin(), place.1 - 4.0 * a.cos())).collect();
            svg.line(&outline, &stroke);
        }
    }
    let dashed = format!(r#"stroke="{INK}" stroke-dasharray="3 4""#);
    for (index, [before, after]) in crossings(points).into_iter().enumerate() {
        let between = (x(before.request.bytes as f64) + x(after.request.bytes as f64)) / 2.0;
        svg.line(&[(between, ORIGIN.1), (between, top)], &dashed);
        if index == 0 {
            legend(&mut svg, &dashed, "the fastest changes");
        }
    }
    svg.finish(title)
}
