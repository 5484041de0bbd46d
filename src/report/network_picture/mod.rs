//! Drawings of a network, with an arrow for each one-way link.

mod endpoints;
mod tiles;

pub use endpoints::bare_heat_map;
pub use tiles::tile_heat_map;

use super::svg::{INK, Point, Svg, escaped, text_width};
use crate::topology::{Topology, placement};

const PITCH: f64 = 64.0;
const RADIUS: f64 = 13.0;
const TITLE_HEIGHT: f64 = 36.0;
/// From idle to full, darkening evenly so that it reads in grey too.
const HEAT: [[f64; 3]; 5] =
    [[226.0, 226.0, 216.0], [247.0, 196.0, 92.0], [232.0, 118.0, 54.0], [170.0, 40.0, 70.0], [50.0, 12.0, 74.0]];

struct Picture<'a> {
    topology: &'a Topology,
    svg: Svg,
    centres: Vec<Point>,
    /// Where a legend can start.
    bottom: f64,
}

impl<'a> Picture<'a> {
    /// An empty title takes no room.
    fn new(topology: &'a Topology, title: &str, legend_height: f64) -> Self {
        Self::spaced(topology, placement(topology), [PITCH, 0.75 * PITCH], title, legend_height)
    }

    fn spaced(
        topology: &'a Topology,
        places: Vec<Point>,
        [pitch, margin]: [f64; 2],
        title: &str,
        legend_height: f64,
    ) -> Self {
        let extent = |axis: fn(&Point) -> f64| pitch * places.iter().map(axis).fold(0.0, f64::max);
        let (across, down) = (extent(|place| place.0), extent(|place| place.1));
        let width = (across + 2.0 * margin).max(text_width(title, 14.0) + 24.0).max(340.0);
        let bottom = if title.is_empty() { 0.0 } else { TITLE_HEIGHT } + down + 2.0 * margin;
        let centre = |&(x, y): &Point| ((width - across) / 2.0 + pitch * x, bottom - margin - pitch * y);
        let mut svg = Svg::new((width, bottom + legend_height));
        svg.text((width / 2.0, TITLE_HEIGHT / 2.0), 14.0, "middle", title);
        Self { topology, svg, centres: places.iter().map(centre).collect(), bottom }
    }

    /// A link keeps to its right, and bows out where it would run through a router or its twin.
    fn link(&mut self, link: usize, colour: &str, thickness: f64, note: &str) {
        let ends = self.topology.links[link];
        let (from, to) = (self.centres[ends.from.router], self.centres[ends.to.router]);
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
        let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |forward: f64, right: f64| {
            (from.0 + along.0 * forward - along.1 * right, from.1 + along.1 * forward + along.0 * right)
        };
        let is_in_the_way = |&(x, y): &Point| {
            let (forward, aside) =
                ((x - from.0) * along.0 + (y - from.1) * along.1, (y - from.1) * along.0 - (x - from.0) * along.1);
            aside.abs() < 1.0 && forward > RADIUS && forward < length - RADIUS
        };
        let earlier = self.topology.routers[ends.from.router].links_out().take_while(|&other| other != link);
        let twins = earlier.filter(|&other| self.topology.links[other].to.router == ends.to.router).count() as f64;
        let passes_router = length > 1.5 * PITCH && self.centres.iter().any(is_in_the_way);
        let bow = 4.5 + 9.0 * twins + if passes_router { 17.0 + (length / PITCH).min(12.0) } else { 0.0 };
        let (start, tip) = (at(RADIUS, bow.min(9.0)), at(length - RADIUS - 1.0, bow.min(9.0)));
        let ease = (length / 3.0).min(0.6 * PITCH);
        let (first, second) = (at(ease, 1.15 * bow - 0.7), at(length - ease, 1.15 * bow - 0.7));
        let slope = (tip.0 - second.0).hypot(tip.1 - second.1).max(0.1);
        let head = ((tip.0 - second.0) / slope, (tip.1 - second.1) / slope);
        let base = (tip.0 - 7.0 * head.0, tip.1 - 7.0 * head.1);
        let wing = |side: f64| {
            (base.0 - side * (thickness / 2.0 + 2.2) * head.1, base.1 + side * (thickness / 2.0 + 2.2) * head.0)
        };
        let [start, first, second, base, tip, left, right] =
            [start, first, second, base, tip, wing(-1.0), wing(1.0)].map(|(x, y)| format!("{x:.1},{y:.1}"));
        self.svg.add(format!(
            r#"<g data-link="{link}" color="{colour}" stroke-width="{thickness:.1}"><title>{}{note}</title><path d="M{start}C{first} {second} {base}" fill="none" stroke="currentColor"/><path d="M{tip}L{left}L{right}z" fill="currentColor"/></g>"#,
            escaped(&self.topology.link_label(link))
        ));
    }

    /// The busiest are drawn last, on top.
    fn heated_links(&mut self, utilisation: &[f64]) {
        let mut links: Vec<_> = utilisation.iter().copied().enumerate().collect();
        links.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (link, used) in links {
            self.link(link, &heat(used), 1.5 + 3.0 * used.min(1.0), &format!(": {:.1}%", 100.0 * used));
        }
    }

    /// Routers with endpoints are filled, and removed ones dashed.
    fn finish(mut self, title: &str) -> String {
        for (id, (router, &(x, y))) in self.topology.routers.iter().zip(&self.centres).enumerate() {
            let fill = if router.senders().chain(router.receivers()).next().is_some() { "#dcebf7" } else { "white" };
            let dashes = if router.inputs.is_empty() { r#" stroke-dasharray="2 3""# } else { "" };
            self.svg.add(format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{fill}" stroke="{INK}"{dashes}><title>router {id}</title></circle>"#
            ));
            self.svg.text((x, y), if id < 1000 { 11.0 } else { 9.0 }, "middle", &id.to_string());
        }
        self.svg.finish(&if title.is_empty() { self.topology.title() } else { title.to_owned() })
    }
}

pub fn heat(utilisation: f64) -> String {
    let place = utilisation.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64;
    let low = (place as usize).min(HEAT.len() - 2);
    let channel = |c: usize| (HEAT[low][c] + (HEAT[low + 1][c] - HEAT[low][c]) * (place - low as f64)).round() as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2))
}

pub fn heat_map(topology: &Topology, title: &str, utilisation: &[f64]) -> String {
    let mut picture = Picture::new(topology, title, 62.0);
    picture.heated_links(utilisation);
    let (svg, top) = (&mut picture.svg, picture.bottom);
    svg.text((30.0, top + 4.0), 12.0, "start", "Link utilisation");
    heat_scale(svg, top);
    picture.finish(title)
}

pub fn heat_scale(svg: &mut Svg, top: f64) {
    labelled_scale(svg, top, |share| format!("{}%", 100.0 * share));
}

fn labelled_scale(svg: &mut Svg, top: f64, label: impl Fn(f64) -> String) {
    for step in 0..50 {
        let fill = heat((f64::from(step) + 0.5) / 50.0);
        svg.add(format!(r#"<rect x="{}" y="{}" width="5.5" height="12" fill="{fill}"/>"#, 30 + 5 * step, top + 16.0));
    }
    (0..=4)
        .for_each(|n| svg.text((30.0 + 62.5 * f64::from(n), top + 40.0), 11.0, "middle", &label(f64::from(n) / 4.0)));
}

/// `marked` links are drawn in red.
pub fn topology(topology: &Topology, title: &str, marked: &[usize]) -> String {
    let mut picture = Picture::new(topology, title, 0.0);
    (0..topology.links.len())
        .filter(|link| !marked.contains(link))
        .for_each(|link| picture.link(link, "#8a949c", 1.1, ""));
    marked.iter().for_each(|&link| picture.link(link, "#d62718", 3.2, ": in the cycle"));
    picture.finish(title)
}
