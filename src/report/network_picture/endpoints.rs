//! A heat map that also has each endpoint, with an arrow for its injection and one for its ejection.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use super::{PITCH, Picture, RADIUS, heat};
use crate::config::excerpt;
use crate::report::svg::{INK, Point, escaped, text_width};
use crate::topology::{Topology, placement};

const SIDE: f64 = 10.0;
/// From a router's centre to that of an endpoint: at least, and for each endpoint around it.
const NEAREST: f64 = 46.0;
const REACH_EACH: f64 = 5.5;
const NAME_SIZE: f64 = 11.0;
const LONGEST_NAME: usize = 14;
/// With more routers, pointing at an endpoint names it.
const MOST_ROUTERS_WITH_NAMES: usize = 100;

/// `links` is by link, and `ports` by endpoint id. The arrows of endpoint `n` are numbered after the links, from `2 n`.
pub fn bare_heat_map(topology: &Topology, links: &[f64], ports: &[[f64; 2]], name: impl Fn(usize) -> String) -> String {
    let around = |router: usize| {
        let mut ids: Vec<_> = topology.routers[router].senders().chain(topology.routers[router].receivers()).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    };
    let all: Vec<_> = (0..topology.routers.len()).map(around).collect();
    let label = |id| match name(id) {
        _ if all.len() > MOST_ROUTERS_WITH_NAMES => String::new(),
        name if name.chars().count() > LONGEST_NAME => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
        name => name,
    };
    let most = all.iter().map(Vec::len).max().unwrap_or(0);
    let widest = all.iter().flatten().map(|&id| text_width(&label(id), NAME_SIZE)).fold(0.0, f64::max);
    let reach = NEAREST.max(REACH_EACH * most as f64);
    // A lone endpoint has the space between four routers to itself.
    let pitch = if most > 1 { 2.0 * (reach + widest) + 8.0 } else { (PITCH + 8.0).max(reach + widest + 14.0) };
    let mut picture = Picture::spaced(topology, placement(topology), [pitch, reach + widest + 2.0 * SIDE], "", 0.0);
    picture.heated_links(links);
    for (router, ids) in all.iter().enumerate() {
        let (centre, here) = (picture.centres[router], &topology.routers[router]);
        for (&id, angle) in ids.iter().zip(picture.free_angles(router, ids.len())) {
            let at = |out: f64, aside: f64| {
                (centre.0 + out * angle.cos() - aside * angle.sin(), centre.1 + out * angle.sin() + aside * angle.cos())
            };
            let ([near, far], shown) = ([RADIUS + 1.0, reach - 0.75 * SIDE], escaped(&excerpt(&name(id))));
            let sides = [
                (here.senders().any(|own| own == id), "injection", at(far, -3.5), at(near, -3.5)),
                (here.receivers().any(|own| own == id), "ejection", at(near, 3.5), at(far, 3.5)),
            ];
            for (way, (_, side, from, to)) in sides.into_iter().enumerate().filter(|side| side.1.0) {
                let used = ports.get(id).map_or(0.0, |shares| shares[way]);
                picture.port(topology.links.len() + 2 * id + way, [from, to], &format!("{side} at {shown}"), used);
            }
            let ((x, y), half) = (at(reach, 0.0), SIDE / 2.0);
            picture.svg.add(format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{SIDE}" height="{SIDE}" fill="white" stroke="{INK}"><title>{shown}</title></rect>"#,
                x - half,
                y - half
            ));
            let (place, anchor) = match angle.cos() {
                across if across.abs() < 0.1 => (at(reach + SIDE + 2.0, 0.0), "middle"),
                across => (at(reach + SIDE, 0.0), if across > 0.0 { "start" } else { "end" }),
            };
            Some(label(id))
                .iter()
                .filter(|it| !it.is_empty())
                .for_each(|it| picture.svg.text(place, NAME_SIZE, anchor, it));
        }
    }
    picture.finish("")
}

impl Picture<'_> {
    /// So many directions from a router, spread over those in which no link leaves or arrives. The first is north-east.
    fn free_angles(&self, router: usize, count: usize) -> Vec<f64> {
        let (topology, (x, y)) = (self.topology, self.centres[router]);
        let ends = topology.routers[router].links_out().map(|link| topology.links[link].to.router);
        let ends = ends.chain(topology.routers[router].links_in().map(|link| topology.links[link].from.router));
        let taken: Vec<_> = ends.map(|other| (self.centres[other].1 - y).atan2(self.centres[other].0 - x)).collect();
        let evenly = |places: usize| (0..places).map(move |place| TAU * place as f64 / places as f64 - FRAC_PI_4);
        let free = |places: usize| {
            let is_clear =
                |angle: &f64| taken.iter().all(|link| ((angle - link + PI).rem_euclid(TAU) - PI).abs() > 0.4);
            Some(Vec::from_iter(evenly(places).filter(is_clear))).filter(|angles| angles.len() >= count)
        };
        let angles = (count.max(4)..4 * count.max(4)).find_map(free).unwrap_or_else(|| evenly(count).collect());
        (0..count).map(|place| angles[place * angles.len() / count]).collect()
    }

    /// A straight arrow, which a page colours as it does a link's.
    fn port(&mut self, number: usize, [from, to]: [Point; 2], title: &str, used: f64) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |back: f64, aside: f64| {
            format!("{:.1},{:.1}", to.0 - back * along.0 - aside * along.1, to.1 - back * along.1 + aside * along.0)
        };
        let [start, base, tip, left, right] =
            [(length, 0.0), (6.0, 0.0), (0.0, 0.0), (6.0, -3.6), (6.0, 3.6)].map(|(a, b)| at(a, b));
        self.svg.add(format!(
            r#"<g data-link="{number}" color="{}" stroke-width="{:.1}"><title>{title}: {:.1}%</title><path d="M{start}L{base}" stroke="currentColor"/><path d="M{tip}L{left}L{right}z" fill="currentColor"/></g>"#,
            heat(used),
            1.5 + 3.0 * used.min(1.0),
            100.0 * used
        ));
    }
}
