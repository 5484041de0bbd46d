//! The sections that come from running a tool.

use serde_json::Value as Json;

use super::page::{Block, Drawing};
use super::{Contents, diagrams};
use crate::report::flows::figure;
use crate::report::latency_plot::RealUnits;
use crate::report::{Labelled, Report, grouped, latency_plot, row};
use crate::sim::{Measurement, Method, Units};

pub fn latency(contents: &Contents, analysis: &Report) -> Vec<Block> {
    let bounds =
        analysis.tables.iter().map(|rows| Block::whole_table("Bounds by analysis, for each traffic pattern", rows));
    let curves = match &contents.curves {
        Ok(curves) => curves,
        Err(why) => return [Block::Missing(why.clone())].into_iter().chain(bounds).collect(),
    };
    let Method { warmup, cycles, .. } = contents.method;
    let Units { packet, flit, load, .. } = contents.system.agent().units();
    let real = RealUnits::of(contents.system, curves);
    let units = match &real {
        Some(real) => {
            format!("Latencies are in ns, and loads in {}, with `clk` at {} MHz.", real.load, figure(1e3 / real.ns))
        }
        None => format!("Loads are in {load}."),
    };
    let method = format!(
        "Measured on the RTL, with {}-{flit} {packet}s, for {} cycles after {} of warm-up. {units} \
         Saturation is the load at which mean latency reaches three times that at zero load.",
        contents.packet_flits,
        grouped(cycles as f64),
        grouped(warmup as f64)
    );
    let time = |cycles: f64, places: usize| {
        real.as_ref().map_or(format!("{cycles:.places$}"), |real| figure(cycles * real.ns))
    };
    let rate = |curve: usize, load: f64, places: usize| {
        real.as_ref().map_or(format!("{load:.places$}"), |real| figure(load * real.mb_s[curve]))
    };
    let summary = curves.iter().enumerate().map(|(index, Labelled { label, curve, .. })| {
        let (bound, analytic) = (curve.prediction.throughput_bound, curve.prediction.zero_load_latency);
        let measured = curve.zero_load_latency.map_or("none".to_owned(), |latency| time(latency, 2));
        let [saturation, bound] =
            [curve.saturation, bound].map(|load| rate(index, load, if bound < 0.1 { 5 } else { 3 }));
        row([label, &measured, &time(analytic, 2), &saturation, &bound, &curve.prediction.bottleneck])
    });
    let point = |index: usize, (load, point): &(f64, Measurement)| {
        let [mean, p99] = point.latency.map(|l| [time(l.mean, 2), time(l.p99 as f64, 0)]).unwrap_or_default();
        let [load, accepted] = [*load, point.accepted].map(|load| rate(index, load, 4));
        row([&curves[index].label, &load, &accepted, &mean, &p99, point.verdict.name()])
    };
    let points = curves.iter().enumerate().flat_map(|(index, c)| c.curve.points.iter().map(move |it| point(index, it)));
    let failures =
        curves.iter().filter_map(|c| c.curve.points.iter().find_map(|point| crate::report::failure(&point.1)));
    let blocks = [
        Block::Text(method),
        Block::Drawing(Drawing::new(latency_plot::draw(curves, real.as_ref()), "")),
        Block::table("", &["traffic", "zero-load latency", "by analysis", "saturation", "bound", "set by"], summary),
        Block::table("Every measured load", &["traffic", "load", "accepted", "mean latency", "p99", "verdict"], points)
            .folded(),
    ];
    let failures = failures.map(|error| Block::Verdict(false, error.to_string()));
    failures.chain(blocks).chain(bounds.map(Block::folded)).collect()
}

/// The figure that stands for area, among those that `synth` gives for a design or a part.
pub fn size(figures: &Json) -> f64 {
    ["area", "luts", "cells"].into_iter().find_map(|name| figures[name].as_f64()).unwrap_or(0.0)
}

pub fn area(contents: &Contents) -> Vec<Block> {
    let report = match &contents.area {
        Ok(report) => report,
        Err(why) => return vec![Block::Missing(why.clone())],
    };
    let parts = report.json["breakdown"].as_object().into_iter().flatten();
    let parts: Vec<_> = parts.map(|(name, figures)| (&name[..], size(figures))).collect();
    let chart = diagrams::bars("Area breakdown", &parts, grouped);
    let method =
        format!("Estimated by Yosys before layout, in {}. Each kind of tile is synthesized once.", contents.area_unit);
    let blocks = [Block::Text(method), Block::Drawing(Drawing::new(chart, "")), Block::Facts(report.lines.clone())];
    // The first table is the chart's.
    blocks.into_iter().chain(report.tables.iter().skip(1).map(|rows| Block::whole_table("", rows))).collect()
}

pub fn proofs(contents: &Contents) -> Vec<Block> {
    let Some(report) = &contents.proofs else {
        return vec![Block::Missing(
            "Not run on this RTL. They appear here once nocgen prove has been run with this config.".into(),
        )];
    };
    let properties = report.json["properties"].as_array().map_or(&[][..], |properties| properties);
    let proved = properties.iter().filter(|property| property["status"] == "proved").count();
    let verdict = format!("{proved} of {} properties are proved for all time.", properties.len());
    let tables = report.tables.iter().map(|rows| Block::whole_table("", rows));
    [Block::Verdict(proved == properties.len(), verdict)]
        .into_iter()
        .chain(tables)
        .chain([Block::Facts(report.lines.clone())])
        .collect()
}
