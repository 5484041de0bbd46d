//! The power, by part and as a heat map of the tiles.

use super::diagrams;
use super::page::{Block, Drawing};
use crate::design::System;
use crate::power::{Estimate, Power};
use crate::report::flows::figure;
use crate::report::power::{POWER_COLUMNS, power_row};
use crate::report::{Report, network_picture};

pub fn headline((estimate, _): &(Estimate, Report)) -> (String, String) {
    let [total, gated] = [Power::total, Power::gated].map(|of| figure(1e3 * of(&estimate.busy.sum())));
    (format!("{total} mW"), format!("power; {gated} mW with clock gating"))
}

pub fn section(system: &System, (estimate, report): &(Estimate, Report)) -> Vec<Block> {
    let (busy, sum) = (&estimate.busy, estimate.busy.sum());
    let subject = report.text.lines().next().and_then(|title| title.split_once(": ")).unwrap_or_default().1;
    let method = format!(
        "The load is {subject}. It ran on the mapped netlist, and every net's toggles were counted. \
         The figures leave out the clock tree, glitches and the wires within a tile."
    );
    let parts: Vec<_> = busy.parts.iter().map(|(name, power)| (*name, 1e3 * power.total())).collect();
    let chart = diagrams::bars("Power breakdown", &parts, |milliwatts| format!("{} mW", figure(milliwatts)));
    let map = |of: fn(&Power) -> f64, caption: &str| {
        let milliwatts: Vec<_> = busy.tiles.iter().map(|tile| 1e3 * of(tile)).collect();
        let picture = network_picture::tile_heat_map(&system.network().analysis.topology, &milliwatts, "mW");
        Block::Drawing(Drawing::new(picture, caption))
    };
    let tiles = busy.tiles.iter().enumerate().map(|(router, power)| power_row(router.to_string(), power, &sum));
    vec![
        Block::Text(method),
        Block::Facts(report.lines.clone()),
        Block::Drawing(Drawing::new(chart, "")),
        Block::whole_table("", &report.tables[0]),
        map(Power::total, "The power of each tile, with its endpoints' ports and the links that leave it."),
        map(Power::gated, "The same with clock gating."),
        Block::table("The mW of every tile", &[&["router"], &POWER_COLUMNS[..]].concat(), tiles).folded(),
    ]
}
