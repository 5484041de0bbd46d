//! The sections that come from running a tool.

use serde_json::Value as Json;

use super::page::{Block, Drawing, Load};
use super::{Contents, diagrams};
use crate::report::{Labelled, Report, grouped, latency_plot, network_picture, row};
use crate::sim::{Measurement, Method, Units};

pub fn latency(contents: &Contents, analysis: &Report) -> Vec<Block> {
    let bounds =
        analysis.tables.iter().map(|rows| Block::whole_table("Bounds by analysis, for each traffic pattern", rows));
    let curves = match &contents.curves {
        Ok(curves) => curves,
        Err(why) => return [Block::Missing(why.clone())].into_iter().chain(bounds).collect(),
    };
    let Method { warmup, cycles, .. } = contents.method;
    let Units { packet, flit, load } = contents.system.agent().units();
    let method = format!(
        "Measured on the RTL, with {}-{flit} {packet}s, for {} cycles after {} of warm-up. Loads are in {load}. \
         Saturation is the load at which mean latency reaches three times that at zero load.",
        contents.packet_flits,
        grouped(cycles as f64),
        grouped(warmup as f64)
    );
    let summary = curves.iter().map(|Labelled { label, curve, .. }| {
        let (bound, analytic) = (curve.prediction.throughput_bound, curve.prediction.zero_load_latency);
        let measured = curve.zero_load_latency.map_or("none".to_owned(), |latency| format!("{latency:.2}"));
        let [saturation, bound] =
            [curve.saturation, bound].map(|load| format!("{load:.*}", if bound < 0.1 { 5 } else { 3 }));
        row([label, &measured, &format!("{analytic:.2}"), &saturation, &bound, &curve.prediction.bottleneck])
    });
    let point = |label: &str, (rate, point): &(f64, Measurement)| {
        let [mean, p99] = point.latency.map(|l| [format!("{:.2}", l.mean), l.p99.to_string()]).unwrap_or_default();
        row([label, &format!("{rate:.4}"), &format!("{:.4}", point.accepted), &mean, &p99, point.verdict.name()])
    };
    let points = curves.iter().flat_map(|c| c.curve.points.iter().map(|measured| point(&c.label, measured)));
    let failures =
        curves.iter().filter_map(|c| c.curve.points.iter().find_map(|point| crate::report::failure(&point.1)));
    let blocks = [
        Block::Text(method),
        Block::Drawing(Drawing::new(latency_plot::draw(curves), "")),
        Block::table("", &["traffic", "zero-load latency", "by analysis", "saturation", "bound", "set by"], summary),
        Block::table("Every measured load", &["traffic", "load", "accepted", "mean latency", "p99", "verdict"], points)
            .folded(),
    ];
    let failures = failures.map(|error| Block::Verdict(false, error.to_string()));
    failures.chain(blocks).chain(bounds.map(Block::folded)).collect()
}

/// Starts at the first curve's saturation.
pub fn heat_map(contents: &Contents) -> Vec<Block> {
    let topology = &contents.system.network().analysis.topology;
    let curves = match &contents.curves {
        _ if topology.links.is_empty() => return vec![Block::text("This network is one router, so it has no links.")],
        Ok(curves) => curves,
        Err(why) => return vec![Block::Missing(why.clone())],
    };
    let first = &curves[0].curve;
    let chosen = &first.points.iter().rfind(|point| point.0 <= first.saturation).unwrap_or(&first.points[0]).1;
    let load = |traffic: &str, (rate, point): &(f64, Measurement)| {
        let percentage = |link: usize| format!("{:.0}", 100.0 * point.link_utilisation[link].min(1.0));
        let busiest = point.busiest_link().unwrap_or(0);
        Load {
            label: format!("{traffic}, load {}", (rate * 1e5).round() / 1e5),
            remark: format!(
                "{}; the busiest link is {}, at {}%",
                point.verdict.name(),
                topology.link_label(busiest),
                percentage(busiest)
            ),
            percentages: (0..topology.links.len()).map(percentage).collect::<Vec<_>>().join(","),
            is_chosen: std::ptr::eq(point, chosen),
        }
    };
    let loads = curves.iter().flat_map(|c| c.curve.points.iter().map(|point| load(&c.label, point)));
    let colours = (0..=100).map(|percentage| network_picture::heat(f64::from(percentage) / 100.0));
    let plane = match contents.system.network() {
        design if design.copies() > 1 => ", on the busier plane",
        design if !design.analysis.channels.is_empty() => ", in whichever network is busiest there",
        _ => "",
    };
    let picture = network_picture::bare_heat_map(topology, &chosen.link_utilisation);
    vec![
        Block::Loads(loads.collect(), colours.collect()),
        Block::Drawing(Drawing::new(picture, format!("The share of cycles in which each link carries a flit{plane}."))),
    ]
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
    let chart = diagrams::bars(&parts.map(|(name, figures)| (&name[..], size(figures))).collect::<Vec<_>>());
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
