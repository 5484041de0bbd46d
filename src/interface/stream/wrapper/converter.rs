//! A module for each kind of endpoint that has a width or a clock of its own.

use std::collections::BTreeMap;

use askama::Template;

use super::CONVERTER_MODULES;
use super::lanes::{ERROR, PAYLOAD, Ports, SIDES, width_of};
use crate::config::Converter;
use crate::design::luts::{Bill, mux};
use crate::design::{Design, Direction, Signal};
use crate::emit::constraints::CROSSING;
use crate::emit::library::renamed;
use crate::emit::verilog::{self, Connections, concatenation, slice};
use crate::emit::{FileSet, Module};

#[derive(Template)]
#[template(path = "streams/converter.v")]
struct Text<'a> {
    design: &'a str,
    name: String,
    ports: String,
    width: usize,
    crosses: bool,
    /// Without the error mark.
    piece_width: usize,
    keep_low: usize,
    keep_width: usize,
    tag_width: usize,
    ways: Vec<Way>,
    /// The outputs and the inputs of the streams that are not built, if there are any.
    idle: Option<[String; 2]>,
}

struct Way {
    name: &'static str,
    in_pieces: usize,
    out_pieces: usize,
    /// The limit on a packet's flits, if this stream has to apply it; else 0.
    longest: usize,
    /// Whether each piece has an error mark above its payload.
    marks_errors: bool,
    connections: Connections,
}

/// One end of one stream through the converter.
struct End {
    clock: &'static str,
    /// The converter's port for each signal of the stream.
    ports: BTreeMap<String, Signal>,
    pieces: usize,
}

impl End {
    /// Its payload as pieces of `{user, keep, data}`, each below its error mark if the stream has one.
    fn payload(&self) -> String {
        let signals = || PAYLOAD.iter().filter_map(|name| self.ports.get(*name));
        // The first piece alone is marked, so a narrower endpoint gets one closing beat.
        let mark = |index| {
            self.ports.get(ERROR).map(|port| match port.direction {
                Direction::Out => slice("errors", index, 1),
                Direction::In if index == 0 => port.name.clone(),
                Direction::In => "1'b0".to_owned(),
            })
        };
        let piece =
            |index| signals().map(move |port| slice(&port.name, index, port.width / self.pieces)).chain(mark(index));
        concatenation((0..self.pieces).flat_map(piece))
    }
}

pub fn name(design: &Design, endpoint: &Converter) -> String {
    let clocked = if endpoint.clock.is_some() { "_clocked" } else { "" };
    let sides = match used_sides(design, endpoint) {
        [true, true] => "",
        [true, false] => "_sending",
        [false, true] => "_receiving",
        [false, false] => "_idle",
    };
    format!("{}_converter_{}{clocked}{sides}", design.name(), endpoint.data_width)
}

pub fn add_area(bill: &mut Bill, design: &Design) {
    /// The LUTs of a resizer's control, and of each of its pieces.
    const RESIZER: [f64; 2] = [6.0, 2.0];
    let (spec, own) = (&design.analysis.spec, design.analysis.spec.stream.data_width);
    for endpoint in &spec.converters {
        let ways =
            [(endpoint.data_width, own), (own, endpoint.data_width)].into_iter().zip(used_sides(design, endpoint));
        for ((from, to), _) in ways.filter(|way| way.1).flat_map(|way| vec![way; design.networks()]) {
            let wide = design.widths.payload * from.max(to) / own;
            if endpoint.clock.is_some() {
                bill.add_crossing(wide + design.widths.id + 1);
            }
            if from != to {
                bill.add(RESIZER[0], 1);
                bill.add(RESIZER[1], from.max(to) / from.min(to));
                bill.add(
                    1.0,
                    if from > to { mux(from / to, wide * to / from) as usize } else { wide - wide * from / to },
                );
            }
        }
    }
}

/// Whether the network has the endpoint's sender, and its receiver.
fn used_sides(design: &Design, endpoint: &Converter) -> [bool; 2] {
    let topology = &design.analysis.topology;
    [topology.sends(endpoint.id), topology.receives(endpoint.id)]
}

/// The limit on a packet's flits, if it falls within a beat of this endpoint. Its converter then makes the cut.
pub fn own_limit(design: &Design, endpoint: &Converter) -> Option<usize> {
    let stream = &design.analysis.spec.stream;
    let limit = stream.max_packet_flits.filter(|_| used_sides(design, endpoint)[0]);
    limit.filter(|flits| !flits.is_multiple_of(endpoint.data_width.div_ceil(stream.data_width)))
}

/// The port towards the endpoint, such as `s_tvalid_i`.
pub fn outer_port(side: &str, signal: &Signal) -> Signal {
    signal.inner(&side[..2])
}

/// The port towards the fabric, such as `link_s_tvalid_o`.
pub fn inner_port(side: &str, signal: &Signal) -> Signal {
    let direction = if signal.direction == Direction::In { Direction::Out } else { Direction::In };
    Signal { direction, ..signal.clone() }.inner(&format!("link_{}", &side[..2]))
}

pub fn add(files: &mut FileSet, design: &Design, ports: &Ports) {
    CONVERTER_MODULES
        .iter()
        .chain(CROSSING)
        .for_each(|source| files.add_module(design, "rtl", renamed(design, source)));
    let kinds: BTreeMap<_, _> = design.analysis.spec.converters.iter().map(|e| (name(design, e), e)).collect();
    kinds.into_values().for_each(|endpoint| files.add_module(design, "rtl", module(design, ports, endpoint)));
}

fn module(design: &Design, ports: &Ports, endpoint: &Converter) -> Module {
    let (width, link_width) = (endpoint.data_width, design.analysis.spec.stream.data_width);
    let (crosses, narrow) = (endpoint.clock.is_some(), width.min(link_width));
    let mut groups = Vec::new();
    let mut end = |side, clock, width, port: fn(&str, &Signal) -> Signal| {
        let named: Vec<_> = ports.resized(side, width).into_iter().map(|s| (s.name.clone(), port(side, &s))).collect();
        groups.push(named.iter().map(|pair| pair.1.clone()).collect());
        End { clock, ports: named.into_iter().collect(), pieces: width / narrow }
    };
    let own_clock = if crosses { "endpoint_" } else { "" };
    let [sender, receiver] = SIDES;
    let limit = own_limit(design, endpoint);
    let ways = [
        way(
            "inward",
            "tdest",
            limit,
            end(sender, own_clock, width, outer_port),
            end(sender, "", link_width, inner_port),
        ),
        way(
            "outward",
            "tid",
            None,
            end(receiver, "", link_width, inner_port),
            end(receiver, own_clock, width, outer_port),
        ),
    ];
    groups.extend(limit.map(|_| vec![Signal::output("too_long_o", 1)]));
    let clocking = ["clk_i", "rst_ni", "endpoint_clk_i", "endpoint_rst_ni"];
    let used = used_sides(design, endpoint);
    let clocking = &clocking[..if crosses { 4 } else { 2 }];
    let idle = |direction| {
        let streams = groups.chunks(2).zip(used).filter(|side| !side.1).flat_map(|side| side.0.concat());
        streams.filter(move |port: &Signal| port.direction == direction).map(|port| port.name)
    };
    let ignored = idle(Direction::In).chain(clocking.iter().map(|name| name.to_string()));
    let idle = used.contains(&false).then(|| [concatenation(idle(Direction::Out)), concatenation(ignored)]);
    let piece = ports.resized(sender, narrow);
    let template = Text {
        design: design.name(),
        name: name(design, endpoint),
        ports: verilog::ports(clocking, &groups),
        width,
        crosses,
        piece_width: PAYLOAD.iter().map(|name| width_of(&piece, name)).sum(),
        keep_low: narrow,
        keep_width: width_of(&piece, "tkeep"),
        tag_width: design.widths.id,
        ways: ways.into_iter().zip(used).filter_map(|(way, is_used)| is_used.then_some(way)).collect(),
        idle,
    };
    Module::rendered(&template.name, &template)
}

fn way(name: &'static str, tag: &str, limit: Option<usize>, from: End, to: End) -> Way {
    let mut connections = Connections::default();
    for (end, side, [along, against]) in [(&from, "in", ["i", "o"]), (&to, "out", ["o", "i"])] {
        connections.add(format!("{side}_clk_i"), format!("{}clk_i", end.clock));
        connections.add(format!("{side}_rst_ni"), format!("{}rst_ni", end.clock));
        connections.add(format!("valid_{along}"), &end.ports["tvalid"].name);
        connections.add(format!("ready_{against}"), &end.ports["tready"].name);
        connections.add(format!("last_{along}"), &end.ports["tlast"].name);
        connections.add(format!("tag_{along}"), &end.ports[tag].name);
        connections.add(format!("pieces_{along}"), end.payload());
    }
    connections.add("too_long_o", limit.map_or(format!("unused_{name}_too_long"), |_| "too_long_o".to_owned()));
    Way {
        name,
        in_pieces: from.pieces,
        out_pieces: to.pieces,
        longest: limit.unwrap_or(0),
        marks_errors: from.ports.contains_key(ERROR),
        connections,
    }
}
