//! In the simulator, each adapter is a part, and so is each plane's control. Both planes are in service.

use super::{PLANES, Planes, adapter};
use crate::design::{Signal, System};
use crate::emit::verilog::Connections;
use crate::interface::stream::shell::{converter_caveat, tie_lanes};
use crate::plan::Clock;
use crate::sim::{Part, Place, Shell, Tie};

/// The wires between the adapters and the controls. Each has a bit for each plane in the common word.
const COMMON: [&str; 5] = ["hush", "open", "down", "suspect", "heard"];

fn common_bit(port: &Signal, plane: usize) -> Option<Tie> {
    let wire = COMMON.iter().position(|name| port.name.rsplit_once('_').is_some_and(|parts| parts.0 == *name))?;
    Some(Tie::Common(PLANES * wire + plane))
}

pub fn shell(system: &System, design: &Planes) -> Shell {
    let lanes = design.user_lanes();
    let mut whole = Part::whole(design.name().to_owned(), vec![Clock(None)], lanes);
    let (enable, others): (Vec<_>, _) =
        design.outer_signals().into_iter().partition(|port| port.name == "plane_enable");
    enable.into_iter().for_each(|port| whole.tie(port, Tie::High));
    tie_lanes(&mut whole, design, others, 0..lanes);
    Shell {
        lanes: vec![Clock(None); lanes],
        payload_bits: design.widths.payload,
        parts: [adapters(design)].into_iter().chain((0..PLANES).map(|plane| control(design, plane))).collect(),
        whole,
        scopes: (0..PLANES).map(|plane| format!("u_plane{plane}.")).collect(),
        caveat: converter_caveat(system, design),
    }
}

fn adapters(design: &Planes) -> Part {
    let mut part = Part::new(adapter::name(design));
    part.tie_clock(["clk_i", "rst_ni"], 0);
    for (index, port) in adapter::control_ports().into_iter().enumerate() {
        let bits: Option<_> = (0..PLANES).map(|plane| common_bit(&port, plane)).collect();
        part.ports.push((port, bits.unwrap_or(vec![if index < 2 { Tie::Pin(index) } else { Tie::Idle }])));
    }
    let [own, settlements, inner] = adapter::stream_ports(design);
    for port in [own, settlements].concat() {
        let tie = design.field(port.role()).map_or(Tie::Idle, |field| Tie::Outer(0, field));
        part.tie(port, tie);
    }
    for (port, (_, signal)) in inner.into_iter().zip(adapter::plane_signals(design)) {
        let field = design.field(&signal.name);
        part.ports.push((port, (0..2 * PLANES).filter_map(|lane| Some(Tie::Inner(lane, field?))).collect()));
    }
    let place = |(lane, endpoint)| Place {
        clocks: vec![Clock(None)],
        outer: vec![lane],
        inner: design.plane_lanes(lane).map(|(plane, at)| plane * design.lanes() + at).collect(),
        pins: adapter::constants(lane, endpoint).to_vec(),
    };
    Part { places: design.adapters().into_iter().map(place).collect(), ..part }
}

/// It hears all adapters as one. No link is cut here, so a plane that fails is kept, and the run shows why it hung.
fn control(design: &Planes, plane: usize) -> Part {
    let mut parameters = Connections::default();
    for (name, value) in [("ENDPOINTS", 1), ("SILENCE", design.proof_of_silence()), ("GRACE", design.probe_timeout())] {
        parameters.add(name, value.to_string());
    }
    let mut part = Part::new(format!("{}_plane_control", design.name()));
    part.tie_clock(["clk_i", "rst_ni"], 0);
    part.tie(Signal::input("enable_i", 1), Tie::High);
    let inputs = ["other_serves_i", "idle_i", "suspect_i", "heard_i"].map(|name| Signal::input(name, 1));
    for port in inputs.into_iter().chain(["hush_o", "open_o", "down_o"].map(|name| Signal::output(name, 1))) {
        let tie = common_bit(&port, plane).unwrap_or(Tie::Idle);
        part.tie(port, tie);
    }
    let places = vec![Place { clocks: vec![Clock(None)], ..Place::default() }];
    Part { parameters: Some(parameters), is_registered: true, places, ..part }
}
