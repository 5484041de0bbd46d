//! The adapter of one endpoint, as a module with no parameters.

use askama::Template;

use super::{NETWORKS, NOTE_WIDTH, PLANES, Planes};
use crate::design::{Direction, Signal};
use crate::emit::Module;
use crate::emit::verilog::{Connections, bits, concatenation, ports, slice, wrapped};
use crate::topology::Endpoint;

/// The lanes of a `plane_` port that each virtual network has, by plane.
const DATA: [usize; PLANES] = [0, 2];
const NOTES: [usize; PLANES] = [1, 3];

#[derive(Template)]
#[template(path = "dual_plane/adapter.v")]
struct Adapter<'a> {
    name: &'a str,
    ports: String,
    endpoints: usize,
    present: String,
    id_width: usize,
    beat_width: usize,
    /// The bits of a note's flit that stay zero.
    padding: usize,
    window: usize,
    interval: usize,
    timeout: usize,
    /// Each lane's payload into its plane, and what drives it.
    payloads: Vec<(String, &'static str)>,
    unused: String,
    connections: Connections,
}

/// One lane's signals as a plane has them, each with its side.
pub fn plane_signals(design: &Planes) -> Vec<(char, Signal)> {
    let side = |side, signals: Vec<Signal>| signals.into_iter().map(move |signal| (side, signal));
    side('s', design.sender_signals()).chain(side('m', design.receiver_signals())).collect()
}

/// The endpoint's streams, its settlements, and its lanes of both planes.
pub fn stream_ports(design: &Planes) -> [Vec<Signal>; 3] {
    let own = |signal: Signal| Signal { name: signal.name.replace("axis_", ""), ..signal }.inner("");
    let settlement = |signal: Signal| Signal { width: PLANES * signal.width, ..signal }.inner("");
    let lanes = |(side, signal): (char, Signal)| {
        let direction = if signal.direction == Direction::In { Direction::Out } else { Direction::In };
        Signal { width: PLANES * NETWORKS * signal.width, direction, ..signal }.inner(&format!("plane_{side}_"))
    };
    [
        design.endpoint_signals().into_iter().map(own).collect(),
        design.settlement_signals().into_iter().map(settlement).collect(),
        plane_signals(design).into_iter().map(lanes).collect(),
    ]
}

/// One lane's `{user, keep, data}`, from ports such as `{prefix}tdata{suffix}`.
pub fn payload(design: &Planes, prefix: &str, suffix: &str, lane: usize) -> Vec<String> {
    let part = |signal: Signal| slice(&format!("{prefix}{}{suffix}", signal.name), lane, signal.width);
    design.payload_signals().into_iter().map(part).collect()
}

fn connections(design: &Planes, control: &[Signal]) -> Connections {
    let (id_width, data_width) = (design.widths.id, design.analysis.spec.stream.data_width);
    let pick = |port, lanes: [usize; PLANES], width| concatenation(lanes.map(|lane| slice(port, lane, width)));
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    connections.pass(control.to_vec());
    connections.pass(design.settlement_signals().into_iter().map(|signal| signal.inner("")));
    let plain = [
        ("s_valid_i", "s_tvalid_i"),
        ("s_ready_o", "s_tready_o"),
        ("s_last_i", "s_tlast_i"),
        ("s_dest_i", "s_tdest_i"),
        ("m_valid_o", "m_tvalid_o"),
        ("m_ready_i", "m_tready_i"),
        ("m_last_o", "m_tlast_o"),
        ("m_error_o", "m_terror_o"),
        ("m_source_o", "m_tid_o"),
        ("bad_dest_o", "bad_dest_o"),
        ("data_last_o", "last"),
        ("data_dest_o", "dest"),
        ("data_beat_o", "beat"),
        ("data_ready_o", "data_ready"),
        ("note_kind_o", "note_kind"),
        ("note_dest_o", "note_dest"),
    ];
    plain.into_iter().for_each(|(port, wire)| connections.add(port, wire));
    connections.add("s_beat_i", concatenation(payload(design, "s_", "_i", 0)));
    connections.add("m_beat_o", concatenation(payload(design, "m_", "_o", 0)));
    for (network, lanes) in [("data", DATA), ("note", NOTES)] {
        connections.add(format!("{network}_valid_o"), pick("plane_s_tvalid_o", lanes, 1));
        connections.add(format!("{network}_ready_i"), pick("plane_s_tready_i", lanes, 1));
        connections.add(format!("{network}_valid_i"), pick("plane_m_tvalid_i", lanes, 1));
        connections.add(format!("{network}_source_i"), pick("plane_m_tid_i", lanes, id_width));
    }
    connections.add("data_last_i", pick("plane_m_tlast_i", DATA, 1));
    connections.add("data_beat_i", concatenation(DATA.map(|lane| payload(design, "plane_m_", "_i", lane)).concat()));
    connections
        .add("note_kind_i", concatenation(NOTES.map(|lane| bits("plane_m_tdata_i", lane * data_width, NOTE_WIDTH))));
    connections
}

pub fn name(design: &Planes) -> String {
    format!("{}_adapter", design.name())
}

/// The ports that join an adapter to the planes' controls, and its constants.
pub fn control_ports() -> Vec<Signal> {
    let inputs = [("first_plane_i", 1), ("seed_i", 32), ("hush_i", PLANES), ("open_i", PLANES), ("down_i", PLANES)];
    let outputs = ["suspect_o", "heard_o", "idle_o"].map(|name| Signal::output(name, PLANES));
    inputs.into_iter().map(|(name, width)| Signal::input(name, width)).chain(outputs).collect()
}

/// The values of `first_plane_i` and `seed_i`.
pub fn constants(lane: usize, endpoint: &Endpoint) -> [u32; 2] {
    // Endpoints that share a router start on different planes, and so do those at the same port of neighbours.
    let first_plane = (endpoint.injects.router + endpoint.injects.port) % PLANES;
    [first_plane as u32, fastrand::Rng::with_seed(lane as u64).u64(..) as u32 | 1]
}

pub fn module(design: &Planes) -> Module {
    let control = control_ports();
    let sources = ["beat", "note0", "beat", "note1"].into_iter().enumerate();
    let note_parts = |lane| [payload(design, "plane_m_", "_i", lane), vec![slice("plane_m_tlast_i", lane, 1)]].concat();
    let template = Adapter {
        name: design.name(),
        ports: ports(&["clk_i", "rst_ni"], &[std::slice::from_ref(&control), &stream_ports(design)[..]].concat()),
        endpoints: design.analysis.topology.endpoint_ids,
        present: design.present(1),
        id_width: design.widths.id,
        beat_width: design.widths.payload,
        padding: design.widths.payload - NOTE_WIDTH,
        window: design.keys.window,
        interval: design.probe_interval(),
        timeout: design.probe_timeout(),
        payloads: sources.map(|(lane, from)| (concatenation(payload(design, "plane_s_", "_o", lane)), from)).collect(),
        unused: wrapped(&NOTES.map(note_parts).concat()),
        connections: connections(design, &control),
    };
    Module::rendered(&name(design), &template)
}
