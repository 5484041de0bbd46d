//! Latency against offered load. Curves differ in marker as well as colour, so the plot prints in grey.

use super::plot::{COLOURS, Plot, Scale};
use super::simulation::Labelled;
use super::svg::{INK, Point, Svg, text_width};
use crate::design::System;
use crate::sim::{Units, Verdict};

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

/// What cycles and loads are worth, once the clock has a rate.
pub struct RealUnits {
    pub ns: f64,
    /// By curve, for a load of 1.
    pub mb_s: Vec<f64>,
    pub load: &'static str,
}

impl RealUnits {
    pub fn of(system: &System, curves: &[Labelled]) -> Option<Self> {
        let hertz = system.plan.clocks.hertz.as_ref()?[0];
        // Senders may differ in width, so each counts by its part of the load.
        let of_curve = |Labelled { design, curve, .. }: &Labelled| {
            let sources = || curve.points.last().into_iter().flat_map(|point| &point.1.sources);
            let bytes: f64 = sources().map(|it| it.offered * system.agent().beat_bytes(design, it.id)).sum();
            bytes / sources().map(|it| it.offered).sum::<f64>().max(f64::MIN_POSITIVE) * hertz / 1e6
        };
        Some(Self {
            ns: 1e9 / hertz,
            mb_s: curves.iter().map(of_curve).collect(),
            load: system.agent().units().real_load,
        })
    }
}

pub fn draw(curves: &[Labelled], real: Option<&RealUnits>) -> String {
    let (across, up) = (|curve: usize| real.map_or(1.0, |real| real.mb_s[curve]), real.map_or(1.0, |real| real.ns));
    let most = |figure: fn(&Labelled) -> f64| curves.iter().map(figure).fold(0.0, f64::max);
    let highest = |c: &Labelled| (1.03 * c.curve.prediction.throughput_bound.max(c.curve.saturation)).min(1.0);
    let highest_load = curves.iter().enumerate().map(|(index, c)| across(index) * highest(c)).fold(0.0, f64::max);
    let zero_load = most(|c| c.curve.zero_load_latency.unwrap_or(c.curve.prediction.zero_load_latency));
    let (loads, latencies) = (Scale::holding(0.0, highest_load), Scale::holding(0.0, 4.0 * up * zero_load));
    let plot = Plot { corner: CORNER, size: PLOT, across: loads, up: latencies };
    let at = |load: f64, latency: f64| plot.at(load, latency);
    let legend_top = CORNER.1 + PLOT.1 + 62.0;
    let width = (CORNER.0 + PLOT.0 + 20.0).max(CORNER.0 + 50.0 + most(|c| text_width(&c.label, 12.0)));
    let mut svg = Svg::new((width, legend_top + LEGEND_ROW * (curves.len() + 1) as f64));

    let Units { packet, load, .. } = curves[0].units;
    let (load, time) = real.map_or((load, "cycles"), |real| (real.load, "ns"));
    plot.draw(&mut svg, &format!("Offered load ({load})"), &format!("Mean {packet} latency ({time})"));
    svg.add(format!(r#"<clipPath id="plot"><rect {}/></clipPath>"#, plot.frame()));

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
        let mut points: Vec<_> =
            stable.filter_map(|(rate, point)| Some(at(across(index) * rate, up * point.latency?.mean))).collect();
        // Past saturation latency has no bound, so the line leaves by the top.
        let overloaded = curve.points.iter().find(|point| point.1.verdict == Verdict::Saturated);
        points.extend(overloaded.map(|point| at(across(index) * point.0, 5.0 * latencies.end)));
        svg.line(&points, &format!(r#"{stroke} clip-path="url(#plot)""#));
        let bound = (across(index) * curve.prediction.throughput_bound).min(loads.end);
        svg.line(&[at(bound, 0.0), at(bound, latencies.end)], &dashed(colour));
        points.retain(|&(x, y)| y >= CORNER.1 && x <= CORNER.0 + PLOT.0);
        points.push(legend_row(&mut svg, index, &stroke, label));
        points
            .iter()
            .for_each(|(x, y)| svg.add(format!(r#"<path d="M{x:.1},{y:.1}{marker}" fill="white" {stroke}/>"#)));
    }
    legend_row(&mut svg, curves.len(), &dashed(INK), "throughput bound, by analysis");
    svg.finish("Latency against offered load")
}
