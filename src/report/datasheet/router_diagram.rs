//! The block diagram of the best-connected router, with the crosspoints that it has.

use super::diagrams::{PALE_BLUE, PALE_ORANGE};
use super::page::{Block, Drawing};
use super::{channel_name, lines_of};
use crate::design::{Design, System, TileKind};
use crate::report::svg::{INK, Point, Svg, text_width};
use crate::report::{Report, counted, row};
use crate::router::{self, Sketch};
use crate::topology::Port;

const MOST_PORTS: usize = 10;
const MOST_VCS: usize = 4;
const MOST_SLOTS: usize = 8;
const ROW: f64 = 46.0;
const COLUMN: f64 = 30.0;
const TOP: f64 = 104.0;
const BUFFER_WIDTH: f64 = 128.0;
const WIRE: &str = r##"stroke="#222222" stroke-width="1.3""##;
const CONTROL: &str = r##"stroke="#a85a00" stroke-dasharray="4 3""##;

pub fn section(system: &System, analysis: &Report) -> Vec<Block> {
    let design = system.widest_network();
    // The crosspoints are those of its kind of tile, which is what is built.
    let kind = TileKind { turns: design.kinds[0].turns.clone(), ..design.single_router() };
    let hidden = if kind.inputs().max(kind.outputs()) > MOST_PORTS {
        format!(" The first {MOST_PORTS} ports are shown.")
    } else {
        String::new()
    };
    let network = channel_name(design).map_or(String::new(), |name| format!(" of the widest network, {name}"));
    let caption = format!(
        "Router {}{network}, with {} and {}. A dot is a crosspoint; those that the routing never uses are not built.{hidden}",
        kind.routers[0],
        counted(kind.inputs(), "input"),
        counted(kind.outputs(), "output")
    );
    let mut facts = lines_of(analysis, |label| ["routers", "flow control"].contains(&label));
    facts.push((
        "a hop".into(),
        format!("{}, the link included", counted(design.analysis.spec.router.pipeline.cycles_per_hop(), "cycle")),
    ));
    let kinds = system.built_for(system.network()).iter().flat_map(|network| &network.kinds).map(|kind| {
        let [routers, inputs, outputs] = [kind.routers.len(), kind.inputs(), kind.outputs()].map(|n| n.to_string());
        row([
            &format!("{}{}", kind.name, kind.tree_suffix),
            &routers,
            &inputs,
            &outputs,
            &kind.turns.iter().filter(|&&turn| turn).count().to_string(),
        ])
    });
    vec![
        Block::Drawing(Drawing::new(draw(design, &kind), caption)),
        Block::Facts(facts),
        Block::table("Kinds of tile", &["tile", "count", "inputs", "outputs", "crosspoints"], kinds),
    ]
}

/// A line that ends in an arrowhead.
fn arrow(svg: &mut Svg, points: &[Point], style: &str) {
    svg.line(points, style);
    let (from, (x, y)) = (points[points.len() - 2], points[points.len() - 1]);
    let degrees = (y - from.1).atan2(x - from.0).to_degrees();
    svg.add(format!(r#"<path d="M0,0l-8,-3.5v7z" transform="translate({x:.1} {y:.1}) rotate({degrees:.0})"/>"#));
}

/// A row of slots for each VC, as far as they fit.
fn buffers(svg: &mut Svg, (x, middle): Point, vcs: usize, depth: usize) {
    let (vcs, slots) = (vcs.min(MOST_VCS), depth.min(MOST_SLOTS));
    let size = (BUFFER_WIDTH / slots as f64, (36.0 / vcs as f64).min(14.0));
    for (vc, slot) in (0..vcs).flat_map(|vc| (0..slots).map(move |slot| (vc as f64, slot as f64))) {
        svg.rectangle((x + slot * size.0, middle + (vc - vcs as f64 / 2.0) * size.1), size, PALE_BLUE, "#5b7083");
    }
}

fn draw(design: &Design, kind: &TileKind) -> String {
    let (router, spec) = (&design.analysis.topology.routers[kind.routers[0]], &design.analysis.spec.router);
    let names = |ports: &[Port]| ports.iter().take(MOST_PORTS).map(|port| port.name.clone()).collect::<Vec<_>>();
    let (inputs, outputs) = (names(&router.inputs), names(&router.outputs));
    let label_width = inputs.iter().chain(&outputs).map(|name| text_width(name, 13.0)).fold(40.0, f64::max) + 14.0;
    let (buffers_x, crossbar_x) = (label_width + 44.0, label_width + 250.0);
    let crossbar = ((COLUMN * (outputs.len() + 1) as f64).max(180.0), ROW * inputs.len() as f64);
    let (right, below) = (crossbar_x + crossbar.0 + 150.0, TOP + crossbar.1);
    let bottom = below + 22.0 * outputs.len() as f64 + 22.0;
    let mut svg = Svg::new((right + label_width + 20.0, bottom + 2.0));
    svg.rectangle((label_width + 18.0, 1.0), (right - label_width - 38.0, bottom), "#fafafa", "#b4bcc2");

    let Sketch { buffers: held, control, output_state, has_output_registers } =
        router::kind(design).sketch(design, kind);
    let routing = ("Route logic", design.analysis.program.algorithm.to_string());
    let places = [(buffers_x - 10.0, BUFFER_WIDTH + 20.0), (crossbar_x, crossbar.0), (right - 118.0, 86.0)];
    for ((x, width), (title, detail)) in places.into_iter().zip([&routing, &control].into_iter().chain(&output_state)) {
        svg.rectangle((x, 14.0), (width, 46.0), PALE_ORANGE, INK);
        svg.text((x + width / 2.0, 29.0), 13.0, "middle", title);
        svg.text((x + width / 2.0, 46.0), 12.0, "middle", detail);
    }
    arrow(&mut svg, &[(buffers_x + BUFFER_WIDTH + 10.0, 37.0), (crossbar_x, 37.0)], CONTROL);
    if output_state.is_some() {
        arrow(&mut svg, &[(right - 118.0, 37.0), (crossbar_x + crossbar.0, 37.0)], CONTROL);
    }
    arrow(&mut svg, &[(buffers_x + 4.0, TOP + 4.0), (buffers_x + 4.0, 60.0)], CONTROL);
    arrow(&mut svg, &[(crossbar_x + 14.0, 60.0), (crossbar_x + 14.0, TOP)], CONTROL);
    svg.text((buffers_x + 12.0, TOP - 10.0), 12.0, "start", &held);
    svg.text((crossbar_x + 24.0, TOP - 10.0), 12.0, "start", &format!("{} crossbar", spec.crossbar));
    svg.rectangle((crossbar_x, TOP), crossbar, "white", INK);

    let row_y = |input: usize| TOP + ROW * (input as f64 + 0.5);
    let column_x = |output: usize| crossbar_x + crossbar.0 * (1.0 - (output + 1) as f64 / (outputs.len() + 1) as f64);
    for (input, name) in inputs.iter().enumerate() {
        let y = row_y(input);
        svg.text((label_width - 6.0, y), 13.0, "end", name);
        arrow(&mut svg, &[(label_width, y), (buffers_x, y)], WIRE);
        svg.line(&[(buffers_x + BUFFER_WIDTH, y), (column_x(0) + 12.0, y)], WIRE);
        buffers(&mut svg, (buffers_x, y), design.vcs(), kind.buffers.inputs[input]);
    }
    for (output, name) in outputs.iter().enumerate() {
        let (x, y) = (column_x(output), below + 22.0 * (output + 1) as f64);
        arrow(&mut svg, &[(x, TOP + 10.0), (x, y), (right, y)], WIRE);
        svg.text((right + 6.0, y), 13.0, "start", name);
        if has_output_registers {
            svg.rectangle((right - 88.0, y - 7.0), (26.0, 14.0), PALE_BLUE, "#5b7083");
        }
        for input in (0..inputs.len()).filter(|input| kind.turns[output * kind.inputs() + input]) {
            svg.add(format!(r#"<circle cx="{x:.1}" cy="{:.1}" r="4.5"/>"#, row_y(input)));
        }
    }
    if has_output_registers {
        svg.text((right - 75.0, below + 2.0), 12.0, "middle", "registers");
    }
    svg.finish("Router block diagram")
}
