//! The fields of a flit, and a bar chart.

use super::channel_name;
use super::page::{Block, Drawing};
use crate::analysis::{FlitField, Holds};
use crate::design::Design;
use crate::report::plot::COLOURS;
use crate::report::svg::{INK, Svg, text_width};
use crate::report::{counted, row};

const WIDTH: f64 = 860.0;
pub const PALE_BLUE: &str = "#dcebf7";
pub const PALE_ORANGE: &str = "#fdebd0";

struct Field {
    name: String,
    width: usize,
    meaning: &'static str,
    is_payload: bool,
}

/// The highest first.
fn fields(design: &Design, data: &'static str) -> Vec<Field> {
    let describe = |FlitField { holds, name, width, .. }| {
        let (meaning, is_payload) = match holds {
            Holds::Data => (data, true),
            Holds::Keep => ("the beat's tkeep", true),
            Holds::User => ("the beat's tuser", true),
            Holds::Source => ("the sender's id", false),
            Holds::Routing => ("for the routing", false),
            Holds::Age => ("for the arbiters", false),
            Holds::Last => ("ends a packet", false),
        };
        Field { name: name.to_owned(), width, meaning, is_payload }
    };
    design.analysis.flit_fields().into_iter().rev().filter(|field| field.width > 0).map(describe).collect()
}

/// `data` says what a flit's data is.
pub fn flit_format(design: &Design, data: &'static str) -> Vec<Block> {
    let (fields, bits) = (fields(design, data), design.widths.flit);
    let least = |field: &Field| text_width(&field.name, 13.0).max(44.0) + 12.0;
    let spare = (WIDTH - fields.iter().map(least).sum::<f64>()).max(0.0);
    let box_width = |field: &Field| least(field) + spare * field.width as f64 / bits as f64;
    let mut svg = Svg::new((fields.iter().map(box_width).sum::<f64>() + 2.0, 62.0));
    let (mut x, mut above, mut rows) = (1.0, bits, Vec::new());
    for field in &fields {
        let (width, low) = (box_width(field), above.saturating_sub(field.width));
        let range = if field.width > 1 { format!("{}:{low}", above - 1) } else { low.to_string() };
        svg.rectangle((x, 22.0), (width, 36.0), if field.is_payload { PALE_BLUE } else { PALE_ORANGE }, INK);
        svg.text((x + width / 2.0, 11.0), 12.0, "middle", &range);
        svg.text((x + width / 2.0, 40.0), 13.0, "middle", &field.name);
        rows.push(row([&field.name, &format!("[{range}]"), &field.width.to_string(), field.meaning]));
        (x, above) = (x + width, low);
    }
    let channel = channel_name(design);
    let caption = format!(
        "A flit on a link of {} has {}. Every flit carries its header, so none is spent on one.",
        channel.as_deref().unwrap_or(design.name()),
        counted(bits, "bit")
    );
    let blocks = [
        Block::Drawing(Drawing::new(svg.finish("Flit format"), caption)),
        Block::table("", &["field", "bits", "width", "meaning"], rows),
    ];
    channel.map(|name| Block::Heading(format!("The {name} network"))).into_iter().chain(blocks).collect()
}

/// Each part's size, and its share of the whole.
pub fn bars(title: &str, parts: &[(&str, f64)], shown: fn(f64) -> String) -> String {
    const ROW: f64 = 28.0;
    let sizes = || parts.iter().map(|part| part.1);
    let (total, most) = (sizes().sum::<f64>().max(1e-9), sizes().fold(1e-9, f64::max));
    let left = 16.0 + parts.iter().map(|part| text_width(part.0, 13.0)).fold(0.0, f64::max);
    let mut svg = Svg::new((left + 580.0, ROW * parts.len() as f64));
    for (index, &(name, size)) in parts.iter().enumerate() {
        let (y, length) = (ROW * (index as f64 + 0.5), 420.0 * size.max(0.0) / most);
        svg.text((left - 8.0, y), 13.0, "end", name);
        svg.rectangle((left, y - 10.0), (length, 20.0), COLOURS[0], "none");
        svg.text((left + length + 8.0, y), 13.0, "start", &format!("{} ({:.0}%)", shown(size), 100.0 * size / total));
    }
    svg.finish(title)
}
