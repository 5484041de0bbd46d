//! Latency against offered load. Curves differ in marker as well as colour, so the plot prints in grey.

use super::simulation::Labelled;
use super::svg::{INK, Point, Svg, text_width};
use crate::sim::Verdict;

/// The Okabe-Ito palette, which readers with colour blindness can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
/// Outlines around the origin: a circle, a square, a triangle, a diamond and an upturned triangle.
const MARKERS: [&str; 5] = [
    "m-3.5,0a3.5,3.5 0 1,0 7,0a3.5,3.5 0 1,0 -7,0",
    "m-3,-3h6v6h-6z",
    "m0,-4l4,7h-8z",
    "m0,-4.5l4,4.5l-4,4.5l-4,-4.5z",
    "m0,4l4,-7h-8z",
];
const CORNER: Point = (64.0, 16.0);
const PLOT: Point = (440.0, 280.0);
const LEGEND_ROW: f64 = 19.0;

/// The end of an axis that holds `most`, and the step of its ticks.
fn axis(most: f64) -> (f64, f64) {
    let magnitude = 10f64.powf((most / 7.0).log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * magnitude)
        .into_iter()
        .find(|step| most / step <= 7.0)
        .unwrap_or(most);
    ((most / step - 1e-9).ceil() * step, step)
}

fn ticks((end, step): (f64, f64)) -> impl Iterator<Item = (f64, String)> {
    let places = (-step.log10().floor()).max(0.0) as usize;
    (0..=(end / step).round() as usize).map(move |n| (n as f64 * step, format!("{:.places$}", n as f64 * step)))
}

pub fn draw(curves: &[Labelled]) -> String {
    let most = |figure: fn(&Labelled) -> f64| curves.iter().map(figure).fold(0.0, f64::max);
    let loads = axis((1.03 * most(|c| c.curve.prediction.throughput_bound.max(c.curve.saturation))).min(1.0));
    let latencies = axis(4.0 * most(|c| c.curve.zero_load_latency.unwrap_or(c.curve.prediction.zero_load_latency)));
    let at = |load: f64, latency: f64| {
        (CORNER.0 + PLOT.0 * load / loads.0, CORNER.1 + PLOT.1 * (1.0 - latency / latencies.0))
    };
    let legend_top = CORNER.1 + PLOT.1 + 62.0;
    let width = (CORNER.0 + PLOT.0 + 20.0).max(CORNER.0 + 50.0 + most(|c| text_width(&c.label, 12.0)));
    let mut svg = Svg::new((width, legend_top + LEGEND_ROW * (curves.len() + 1) as f64));

    let grid = r##"stroke="#e2e2e2""##;
    for (load, label) in ticks(loads) {
        svg.line(&[at(load, 0.0), at(load, latencies.0)], grid);
        svg.text((at(load, 0.0).0, CORNER.1 + PLOT.1 + 14.0), 12.0, "middle", &label);
    }
    for (latency, label) in ticks(latencies) {
        svg.line(&[at(0.0, latency), at(loads.0, latency)], grid);
        svg.text((CORNER.0 - 7.0, at(0.0, latency).1), 12.0, "end", &label);
    }
    svg.text(
        (CORNER.0 + PLOT.0 / 2.0, CORNER.1 + PLOT.1 + 36.0),
        13.0,
        "middle",
        "Offered load (flits per endpoint per cycle)",
    );
    svg.add(r#"<g transform="rotate(-90)">"#);
    svg.text((-CORNER.1 - PLOT.1 / 2.0, 16.0), 13.0, "middle", "Mean packet latency (cycles)");
    let frame = format!(r#"x="{}" y="{}" width="{}" height="{}""#, CORNER.0, CORNER.1, PLOT.0, PLOT.1);
    svg.add(format!(r#"</g><clipPath id="plot"><rect {frame}/></clipPath><rect {frame} fill="none" stroke="{INK}"/>"#));

    let legend_row = |svg: &mut Svg, index: usize, style: &str, label: &str| {
        let y = legend_top + LEGEND_ROW * index as f64;
        svg.line(&[(CORNER.0, y), (CORNER.0 + 30.0, y)], style);
        svg.text((CORNER.0 + 38.0, y), 12.0, "start", label);
        (CORNER.0 + 15.0, y)
    };
    let dashed = |colour: &str| format!(r#"stroke="{colour}" stroke-dasharray="4 4""#);
    for (index, Labelled { label, curve, .. }) in curves.iter().enumerate() {
        let (colour, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
        let stroke = format!(r#"stroke="{colour}" stroke-width="1.6""#);
        let stable = curve.points.iter().take_while(|point| point.1.verdict == Verdict::Ok);
        let mut points: Vec<_> = stable.filter_map(|(rate, point)| Some(at(*rate, point.latency?.mean))).collect();
        // Past saturation latency has no bound, so the line leaves by the top.
        let overloaded = curve.points.iter().find(|point| point.1.verdict == Verdict::Saturated);
        points.extend(overloaded.map(|point| at(point.0, 5.0 * latencies.0)));
        svg.line(&points, &format!(r#"{stroke} clip-path="url(#plot)""#));
        let bound = curve.prediction.throughput_bound.min(loads.0);
        svg.line(&[at(bound, 0.0), at(bound, latencies.0)], &dashed(colour));
        points.retain(|&(x, y)| y >= CORNER.1 && x <= CORNER.0 + PLOT.0);
        points.push(legend_row(&mut svg, index, &stroke, label));
        points
            .iter()
            .for_each(|(x, y)| svg.add(format!(r#"<path d="M{x:.1},{y:.1}{marker}" fill="white" {stroke}/>"#)));
    }
    legend_row(&mut svg, curves.len(), &dashed(INK), "throughput bound, by analysis");
    svg.finish("Latency against offered load")
}
