//! Each objective against area, with the designs on the front marked and named.

use super::plot::{COLOURS, Plot, Scale};
use super::svg::{Point, Svg, escaped, text_width};
use crate::explore::{Figures, Measured, Study, label};

const PANEL: Point = (330.0, 270.0);
const MARGIN: Point = (72.0, 40.0);
const LEGEND_ROW: f64 = 18.0;
const KINDS: [(&str, &str); 3] = [
    ("misses a limit", r##"stroke="#8a949c" fill="white" stroke-dasharray="2 1.5""##),
    ("beaten by another", r##"fill="#b4bcc2""##),
    ("on the Pareto front, over all the objectives", r#"stroke="white" fill="currentColor""#),
];

type Objective<'a> = (&'a str, fn(&Figures) -> f64);

fn kind(design: &Measured) -> usize {
    usize::from(design.missed_limits.is_empty()) + usize::from(design.pareto)
}

fn marker((x, y): Point, kind: usize) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{}" {}/>"#, if kind == 2 { 5.5 } else { 4.0 }, KINDS[kind].1)
}

pub fn draw(study: &Study) -> String {
    let saturation = format!("Saturation ({})", study.load_unit);
    let mut objectives: Vec<Objective> = vec![
        (&saturation, |figures| figures.saturation),
        ("Zero-load latency (cycles)", |figures| figures.zero_load_latency),
    ];
    if study.collective.is_some() {
        objectives.insert(0, ("Collective (cycles)", |figures| figures.collective_cycles.unwrap_or(0) as f64));
    }
    let power = study.power_unit.as_ref().map(|unit| format!("Power ({unit})"));
    objectives.extend(power.as_ref().map(|name| -> Objective { (name, |figures| figures.power_mw.unwrap_or(0.0)) }));
    let mut designs: Vec<_> = study.measured.iter().collect();
    designs.sort_by_key(|design| kind(design));
    let scale = |figure: fn(&Figures) -> f64| {
        let values = || designs.iter().map(|design| figure(&design.figures));
        let (least, most) = (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(1.0));
        let room = 0.1 * (most - least).max(0.1 * most).max(0.01);
        Scale::holding((least - room).max(0.0), most + room)
    };
    let title = format!("{}: {}", study.name, study.workload());
    let front: Vec<_> = designs.iter().filter(|design| design.pareto).collect();
    let names: Vec<_> = front.iter().map(|design| label(&design.settings)).collect();
    let widest = names.iter().chain([&title]).map(|name| text_width(name, 14.0)).fold(0.0, f64::max);
    let width = (objectives.len() as f64 * (PANEL.0 + MARGIN.0)).max(widest + MARGIN.0) + 24.0;
    let legend_top = MARGIN.1 + PANEL.1 + 64.0;
    let mut svg = Svg::new((width, legend_top + LEGEND_ROW * (names.len() + 2) as f64));
    svg.text((width / 2.0, MARGIN.1 / 2.0), 14.0, "middle", &title);
    svg.add(format!(r#"<g color="{}">"#, COLOURS[0]));

    for (index, &(name, figure)) in objectives.iter().enumerate() {
        let corner = (MARGIN.0 + index as f64 * (PANEL.0 + MARGIN.0), MARGIN.1);
        let plot = Plot { corner, size: PANEL, across: scale(|figures| figures.area), up: scale(figure) };
        plot.draw(&mut svg, &format!("Area ({})", study.area_unit), name);
        let at = |design: &Measured| plot.at(design.figures.area, figure(&design.figures));
        for design in &designs {
            let tip = escaped(&format!("{}: {}", design.number, label(&design.settings)));
            svg.add(format!("<g><title>{tip}</title>{}</g>", marker(at(design), kind(design))));
        }
        let mut taken: Vec<_> = front.iter().map(|design| at(design)).collect();
        for design in &front {
            taken.push(free_place(at(design), &taken));
            svg.text(taken[taken.len() - 1], 11.0, "middle", &design.number.to_string());
        }
    }
    let mut x = MARGIN.0;
    for (kind, (meaning, _)) in
        KINDS.iter().enumerate().rev().filter(|found| designs.iter().any(|d| kind(d) == found.0))
    {
        svg.add(marker((x, legend_top), kind));
        svg.text((x + 12.0, legend_top), 12.0, "start", meaning);
        x += text_width(meaning, 12.0) + 20.0;
    }
    for (row, (design, name)) in front.iter().zip(&names).enumerate() {
        let y = legend_top + LEGEND_ROW * (row as f64 + 1.3);
        svg.text((MARGIN.0 + 4.0, y), 12.0, "end", &design.number.to_string());
        svg.text((MARGIN.0 + 12.0, y), 12.0, "start", name);
    }
    svg.add("</g>");
    svg.finish(&title)
}

/// Where a point's number is clear of what is there already, or else least crowded.
fn free_place((x, y): Point, taken: &[Point]) -> Point {
    let places = [(0.0, -13.0), (0.0, 13.0), (-14.0, 0.0), (14.0, 0.0), (0.0, -25.0), (0.0, 25.0)];
    let places = places.map(|(right, down)| (x + right, y + down));
    let crowd =
        |place: &Point| taken.iter().filter(|t| (t.0 - place.0).abs() < 13.0 && (t.1 - place.1).abs() < 11.0).count();
    places.into_iter().min_by_key(crowd).unwrap_or((x, y))
}
