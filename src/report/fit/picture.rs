//! A drawing of a network with its endpoints, and the load on every link and port.

use std::collections::BTreeMap;

use super::super::flows::megabytes;
use super::super::network_picture::{heat, heat_scale};
use super::super::svg::{INK, Point, Svg, escaped, text_width};
use super::labels::Labels;
use super::places::{Node, Places, distance};
use crate::config::excerpt;
use crate::fit::Fitted;
use crate::flows::{Assessment, Kind};
use crate::topology::Topology;

const RADIUS: f64 = 12.0;
const MARGIN: f64 = 90.0;
const LEGEND: f64 = 70.0;

/// The MB/s of all the networks together, and the share of its time that the busiest needs.
#[derive(Clone, Copy, Default)]
struct Load {
    bytes_a_second: f64,
    share: Option<f64>,
    stages: usize,
}

/// By its two ends, and its number among parallel links.
fn loads(fitted: &Fitted, assessment: &Assessment) -> BTreeMap<(Node, Node, usize), Load> {
    let (system, mut loads) = (&fitted.system, BTreeMap::<_, Load>::new());
    let of_link = |topology: &Topology, link: usize| {
        let link = topology.links[link];
        (Node::Router(link.from.router), Node::Router(link.to.router), link.number)
    };
    for analysis in system.networks.iter().map(|design| &design.analysis) {
        for (link, shape) in analysis.links.shapes.iter().enumerate() {
            loads.entry(of_link(&analysis.topology, link)).or_default().stages = shape.stages;
        }
    }
    for resource in &assessment.resources {
        let topology = &system.networks[resource.network.unwrap_or(0)].analysis.topology;
        let arrow = match resource.kind {
            Kind::Link(link) => Some(of_link(topology, link)),
            Kind::Injection(id) => {
                topology.endpoint(id).map(|it| (Node::Endpoint(id), Node::Router(it.injects.router), 0))
            }
            Kind::Ejection(id) => {
                topology.endpoint(id).map(|it| (Node::Router(it.ejects.router), Node::Endpoint(id), 0))
            }
            Kind::Port(_) => None,
        };
        let Some(load) = arrow.map(|arrow| loads.entry(arrow).or_default()) else { continue };
        load.bytes_a_second += resource.bytes_a_second;
        load.share = resource.share.map(|share| share.max(load.share.unwrap_or(0.0)));
    }
    loads
}

pub fn picture(fitted: &Fitted, assessment: &Assessment) -> String {
    let (system, seats) = (&fitted.system, super::seats(&fitted.system));
    let topology = &system.network().analysis.topology;
    let places =
        fitted.floorplan.as_ref().map_or_else(|| Places::of_graph(topology, &seats), |it| Places::on_floor(it, &seats));
    let corner = |pick: fn(f64, f64) -> f64| {
        places.all.values().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    let (low, high, title) =
        (corner(f64::min), corner(f64::max), format!("{}: MB/s on each link and port", system.name()));
    let width = (high.0 - low.0 + 2.0 * MARGIN).max(text_width(&title, 14.0) + 24.0).max(440.0);
    let (left, bottom) = ((width - high.0 + low.0) / 2.0, high.1 - low.1 + 2.0 * MARGIN);
    let at = |node: Node| places.all.get(&node).map(|(x, y)| (left + x - low.0, MARGIN + high.1 - y));
    let mut svg = Svg::new((width, bottom + LEGEND));
    svg.text((width / 2.0, 18.0), 14.0, "middle", &title);
    if let Some(scale) = places.scale {
        let size = (high.0 - low.0 + 120.0, high.1 - low.1 + 120.0);
        svg.rectangle((left - 60.0, MARGIN - 60.0), size, "#fafaf7", "#c8c8c0");
        let unit = 10f64.powf((120.0 / scale).log10().floor());
        let bar = [(width - 30.0 - unit * scale, bottom + 22.0), (width - 30.0, bottom + 22.0)];
        svg.line(&bar, &format!(r#"stroke="{INK}" stroke-width="2""#));
        svg.text((width - 30.0, bottom + 40.0), 11.0, "end", &format!("{unit} mm"));
    }

    let (loads, mut labels) = (loads(fitted, assessment), Labels::default());
    let mut figures = Vec::new();
    // These stand for what is off the page.
    [-width / 2.0, 1.5 * width].into_iter().for_each(|x| labels.keep_clear((x, 0.0), (width, 4.0 * bottom)));
    places.all.keys().filter_map(|&node| at(node)).for_each(|it| labels.keep_clear(it, (1.6 * RADIUS, 1.6 * RADIUS)));
    let most = loads.values().map(|load| load.bytes_a_second).fold(1.0, f64::max);
    let mut twins = BTreeMap::new();
    for (&(from, to, _), load) in &loads {
        let Some((start, end)) = at(from).zip(at(to)) else { continue };
        let name = |node| match node {
            Node::Router(id) => format!("r{id}"),
            Node::Endpoint(id) => excerpt(&system.plan.name_of(id)),
        };
        let busy = load.share.map_or(String::new(), |share| format!(", {:.1}% busy", 100.0 * share));
        let note = format!("{} -> {}: {} MB/s{busy}", name(from), name(to), megabytes(load.bytes_a_second));
        let is_link = matches!((from, to), (Node::Router(_), Node::Router(_)));
        let twin = *twins.entry((from, to)).and_modify(|count| *count += 1.0).or_insert(0.0);
        let arrow = Arrow { start, end, bow: if is_link { 0.07 * distance(start, end) + 14.0 * twin } else { 0.0 } };
        arrow.draw(&mut svg, load.share.unwrap_or(load.bytes_a_second / most), is_link, load.stages, &note);
        let near_endpoint = (32.0 / distance(start, end)).min(0.34);
        let along = if is_link {
            0.42
        } else if matches!(from, Node::Router(_)) {
            1.0 - near_endpoint
        } else {
            near_endpoint
        };
        let has_room = load.bytes_a_second > 0.0 && distance(start, end) > 3.5 * RADIUS;
        let places = [along, 0.5, 0.35, 0.65, 0.25, 0.75]
            .map(|along| [0.0, 6.0].map(|aside| arrow.point(along, aside + if is_link { 19.0 } else { 13.0 })));
        figures.extend(has_room.then(|| (places, megabytes(load.bytes_a_second), if is_link { 11.0 } else { 9.0 })));
    }
    for (node, (x, y)) in places.all.keys().rev().filter_map(|&node| Some((node, at(node)?))) {
        match node {
            Node::Endpoint(id) => {
                let router = seats.iter().find(|seat| seat.0 == id).and_then(|seat| at(Node::Router(seat.1)));
                let half =
                    if router.is_some_and(|router| distance(router, (x, y)) < RADIUS) { RADIUS + 3.0 } else { 7.0 };
                svg.rectangle((x - half, y - half), (2.0 * half, 2.0 * half), "#dcebf7", INK);
                let (name, from) = (excerpt(&system.plan.name_of(id)), router.unwrap_or((x, y)));
                let (aside, above) = (half + 5.0 + text_width(&name, 12.0) / 2.0, half + 11.0);
                let mut places = [(0.0, above), (0.0, -above), (aside, 0.0), (-aside, 0.0)];
                // The name goes away from the router.
                places
                    .sort_by_key(|it| ((it.0 * (from.0 - x) + it.1 * (from.1 - y)) / it.0.hypot(it.1)).round() as i64);
                labels.write(&mut svg, &name, 12.0, &places.map(|it| (x + it.0, y + it.1)));
            }
            Node::Router(id) => {
                let router = &topology.routers[id];
                let dashes = if router.inputs.is_empty() { r#" stroke-dasharray="2 3""# } else { "" };
                svg.add(format!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="white" stroke="{INK}"{dashes}/>"#
                ));
                svg.text((x, y), 10.0, "middle", &format!("r{id}"));
            }
        }
    }
    figures.iter().for_each(|(places, text, height)| labels.write(&mut svg, text, *height, places.as_flattened()));
    legend(&mut svg, bottom, system.plan.clocks.hertz.is_some());
    svg.finish(&title)
}

fn legend(svg: &mut Svg, top: f64, has_clock: bool) {
    let what = if has_clock { "Share of its time that it is busy" } else { "Load, against the greatest" };
    svg.text((30.0, top + 4.0), 12.0, "start", what);
    heat_scale(svg, top);
}

/// It keeps to its right.
struct Arrow {
    start: Point,
    end: Point,
    bow: f64,
}

impl Arrow {
    /// A share of the way along it, and some pixels to its right.
    fn point(&self, along: f64, aside: f64) -> Point {
        let (length, (dx, dy)) =
            (distance(self.start, self.end), (self.end.0 - self.start.0, self.end.1 - self.start.1));
        let right = (aside + 3.5 + 4.0 * self.bow * along * (1.0 - along)) / length;
        (self.start.0 + along * dx - right * dy, self.start.1 + along * dy + right * dx)
    }

    /// Each stage is a dot.
    fn draw(&self, svg: &mut Svg, share: f64, is_link: bool, stages: usize, note: &str) {
        let length = distance(self.start, self.end).max(1e-3);
        let (first, last) = (RADIUS / length, 1.0 - (RADIUS + 8.0) / length);
        let thickness = if is_link { 2.0 + 3.0 * share.min(1.0) } else { 1.2 + 1.5 * share.min(1.0) };
        // An edge keeps a pale arrow from fading into the page.
        let (colour, edge) = (heat(share), if share > 0.0 { "#77776f" } else { "none" });
        svg.add(format!("<g><title>{}</title>", escaped(note)));
        if first < last {
            let line: Vec<_> =
                (0..=12).map(|step| self.point(first + (last - first) * f64::from(step) / 12.0, 0.0)).collect();
            svg.line(&line, &format!(r#"stroke="{edge}" stroke-width="{:.1}""#, thickness + 0.8));
            svg.line(&line, &format!(r#"stroke="{colour}" stroke-width="{thickness:.1}""#));
            let wing = thickness / 2.0 + 2.2;
            let head = [self.point(last, -wing), self.point(last + 8.0 / length, 0.0), self.point(last, wing)];
            let head = head.map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
            svg.add(format!(r#"<polygon points="{head}" fill="{colour}" stroke="{edge}" stroke-width="0.4"/>"#));
        }
        for (x, y) in (1..=stages).map(|stage| self.point(stage as f64 / (stages + 1) as f64, 0.0)) {
            svg.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{INK}" stroke="white"/>"#));
        }
        svg.add("</g>");
    }
}
