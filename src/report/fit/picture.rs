//! A drawing of a network with its endpoints, and the load on every link and port.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::super::flows::megabytes;
use super::super::network_picture::{heat, heat_scale};
use super::super::svg::{INK, Point, Svg, escaped, text_width};
use crate::config::excerpt;
use crate::fit::{Fitted, Floorplan};
use crate::flows::{Assessment, Kind};
use crate::topology::{Topology, placement};

const RADIUS: f64 = 12.0;
const MARGIN: f64 = 70.0;
const LEGEND: f64 = 70.0;
/// The room that an endpoint needs for its name.
const ENDPOINT_PITCH: f64 = 84.0;
const FLOOR_SIZES: (f64, f64) = (560.0, 2400.0);

/// What an arrow joins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Router(usize),
    Endpoint(usize),
}

/// In pixels, with y pointing north.
struct Places {
    all: BTreeMap<Node, Point>,
    /// Pixels a millimetre, on a floorplan.
    scale: Option<f64>,
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn closest(points: &[Point]) -> f64 {
    let gaps = points.iter().enumerate().flat_map(|(at, &a)| points[..at].iter().map(move |&b| distance(a, b)));
    gaps.filter(|&gap| gap > 1e-6).fold(f64::MAX, f64::min)
}

impl Places {
    fn on_floor(floorplan: &Floorplan, seats: &[(usize, usize)]) -> Self {
        let ends = &floorplan.endpoints;
        let extent = ends.iter().map(|&it| distance(it, ends[0])).fold(0.01, f64::max);
        let scale = (1.4 * ENDPOINT_PITCH / closest(ends)).clamp(FLOOR_SIZES.0 / extent, FLOOR_SIZES.1 / extent);
        let routers = floorplan.routers.iter().enumerate().map(|(id, &at)| (Node::Router(id), at));
        let all = routers.chain(seats.iter().map(|seat| (Node::Endpoint(seat.0), ends[seat.0])));
        Self { all: all.map(|(node, (x, y))| (node, (scale * x, scale * y))).collect(), scale: Some(scale) }
    }

    /// Each router's endpoints stand in a ring around it.
    fn of_graph(topology: &Topology, seats: &[(usize, usize)]) -> Self {
        let mut by_router = vec![Vec::new(); topology.routers.len()];
        seats.iter().for_each(|&(id, router)| by_router[router].push(id));
        let ring = |count: usize| (count as f64 * 0.8 * ENDPOINT_PITCH / TAU).max(62.0);
        let mut rings: Vec<_> = by_router.iter().map(|ids| ring(ids.len())).collect();
        rings.sort_by(|a, b| b.total_cmp(a));
        let mut centres = placement(topology);
        if topology.spec.size.is_empty() && closest(&centres) < 0.8 {
            // Parts that no link joins were laid out over one another.
            let count = centres.len() as f64;
            centres = (0..centres.len()).map(|id| (TAU * id as f64 / count).sin_cos()).collect();
        }
        let room = rings.iter().take(2).sum::<f64>() + if rings[0] > 62.0 { 1.5 * ENDPOINT_PITCH } else { 26.0 };
        let scale = room / closest(&centres).min(1e6);
        let mut all = BTreeMap::new();
        for (router, (ids, (x, y))) in by_router.iter().zip(centres).enumerate() {
            all.insert(Node::Router(router), (scale * x, scale * y));
            for (index, &id) in ids.iter().enumerate() {
                let (across, up) = (TAU * (0.375 + index as f64 / ids.len() as f64)).sin_cos();
                all.insert(
                    Node::Endpoint(id),
                    (scale * x + ring(ids.len()) * across, scale * y + ring(ids.len()) * up),
                );
            }
        }
        Self { all, scale: None }
    }
}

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
        let size = (high.0 - low.0 + 72.0, high.1 - low.1 + 72.0);
        svg.rectangle((left - 36.0, MARGIN - 36.0), size, "#fafaf7", "#c8c8c0");
        let unit = 10f64.powf((120.0 / scale).log10().floor());
        let bar = [(width - 30.0 - unit * scale, bottom + 22.0), (width - 30.0, bottom + 22.0)];
        svg.line(&bar, &format!(r#"stroke="{INK}" stroke-width="2""#));
        svg.text((width - 30.0, bottom + 40.0), 11.0, "end", &format!("{unit} mm"));
    }

    let (loads, mut labels) = (loads(fitted, assessment), Vec::new());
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
        labels.extend(has_room.then(|| (arrow.point(along, 13.0), megabytes(load.bytes_a_second), is_link)));
    }
    for (node, (x, y)) in places.all.keys().rev().filter_map(|&node| Some((node, at(node)?))) {
        match node {
            Node::Endpoint(id) => {
                let router = seats.iter().find(|seat| seat.0 == id).and_then(|seat| at(Node::Router(seat.1)));
                let half =
                    if router.is_some_and(|router| distance(router, (x, y)) < RADIUS) { RADIUS + 3.0 } else { 7.0 };
                svg.rectangle((x - half, y - half), (2.0 * half, 2.0 * half), "#dcebf7", INK);
                let side = if router.is_some_and(|router| router.1 > y + 1.0) { -1.0 } else { 1.0 };
                svg.text((x, y + (half + 11.0) * side), 12.0, "middle", &excerpt(&system.plan.name_of(id)));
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
    labels
        .iter()
        .for_each(|(point, text, is_link)| svg.text(*point, if *is_link { 11.0 } else { 9.0 }, "middle", text));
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
