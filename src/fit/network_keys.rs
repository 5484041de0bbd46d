//! A layout as the keys of a config.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;

use super::Endpoints;
use super::layout::Layout;
use super::source::{Candidate, STAND_IN, Source, numbers, pairs};
use super::styles::Style;
use crate::error::Result;

pub fn candidate(source: &Source, endpoints: &dyn Endpoints, style: &Style, layout: &Layout) -> Result<Candidate> {
    let homes = if layout.spots.len() > 1 { endpoints.homes(&layout.homes) } else { Vec::new() };
    let mut keys = source.keys_of(&source.varied(&[&style.settings[..], &homes, &[STAND_IN.to_owned()]].concat())?)?;
    keys.table.remove("topology");
    if layout.spots.len() == 1 {
        keys.set("topology", "kind", "crossbar");
        keys.set("topology", "size", layout.homes.len() as i64);
        return source.candidate(keys, &notes(source, layout));
    }
    keys.set("topology", "kind", "custom");
    keys.set("topology", "routers", layout.spots.len() as i64);
    keys.set("topology", "endpoints", numbers(layout.homes.iter().copied()));
    let (both_ways, one_way): (Vec<_>, Vec<_>) =
        layout.links.keys().copied().partition(|&(from, to)| layout.links.contains_key(&(to, from)));
    for (key, links) in
        [("links", both_ways.into_iter().filter(|it| it.0 < it.1).collect()), ("one_way_links", one_way)]
    {
        if !Vec::is_empty(&links) {
            keys.set("topology", key, pairs(links));
        }
    }
    if !layout.links.is_empty() {
        keys.set("routing", "algorithm", "file");
        keys.add_file("routing", "csv", routes(style, layout));
    }
    let overrides = stages(style, layout, keys.get("router", "buffer_depth").is_some());
    if !overrides.is_empty() {
        keys.set("link", "override", overrides);
    }
    source.candidate(keys, &notes(source, layout))
}

/// An endpoint's id is its place in `topology.endpoints`.
fn routes(style: &Style, layout: &Layout) -> String {
    let mut rows = BTreeSet::new();
    for (demand, path) in style.needs.demands.iter().zip(&layout.paths) {
        rows.extend(path.windows(2).map(|hop| (hop[0], demand.to, hop[1])));
    }
    let rows = rows.into_iter().map(|(router, to, next)| format!("{router},{to},{next}\n"));
    format!("router,destination,next\n{}", rows.collect::<String>())
}

fn stages(style: &Style, layout: &Layout, has_depth: bool) -> Vec<Value> {
    let mut by_stages = BTreeMap::<_, BTreeSet<_>>::new();
    for (&(from, to), &stages) in layout.links.iter().filter(|link| *link.1 > 0) {
        by_stages.entry(stages).or_default().insert((from.min(to), from.max(to)));
    }
    let analysis = &style.sample.network().analysis;
    let table = |(stages, between): (usize, BTreeSet<_>)| {
        let mut table = toml::Table::new();
        table.insert("between".into(), pairs(between));
        table.insert("stages".into(), Value::Integer(stages as i64));
        let is_shallow = analysis.links.local.depth < analysis.spec.router.pipeline.round_trip() + 2 * stages;
        if is_shallow && (has_depth || !analysis.spec.router.is_elastic()) {
            table.insert("buffer_depth".into(), "auto".into());
        }
        Value::Table(table)
    };
    by_stages.into_iter().map(table).collect()
}

fn notes(source: &Source, layout: &Layout) -> String {
    let Some(reach) = source.config.spec.fit.reach else { return String::new() };
    let line = |(router, spot): (usize, &super::layout::Spot)| {
        let (x, y) = spot.millimetres();
        format!("#   router {router} at [{x:.3}, {y:.3}]\n")
    };
    let lines: String = layout.spots.iter().enumerate().map(line).collect();
    format!("\n# No wire is longer than {reach} mm a cycle with the routers at these positions:\n{lines}")
}
