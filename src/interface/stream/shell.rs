//! In the simulator, the agent drives a stream network's own lanes.

use std::ops::Range;

use crate::design::{Design, Signal, System};
use crate::plan::Clock;
use crate::sim::{Part, Shell, Tie};

pub fn shell(system: &System, design: &Design) -> Shell {
    let (ids, lanes) = (design.analysis.topology.endpoint_ids, design.simulated_lane_count());
    let clocks = (0..design.clocked_dies().end).map(Clock::of_die).collect();
    let mut whole = Part::whole(design.fabric_name(), clocks, lanes);
    tie_lanes(&mut whole, design, design.lane_signals(), 0..design.lanes());
    tie_lanes(&mut whole, design, design.added_lane_signals(ids), design.lanes()..lanes);
    design.side_signals().into_iter().for_each(|signal| whole.tie(signal, Tie::Idle));
    Shell {
        lanes: (0..lanes).map(|lane| design.clock_of_endpoint(lane % ids)).collect(),
        payload_bits: design.widths.payload,
        parts: Vec::new(),
        whole,
        scopes: vec![String::new()],
        caveat: converter_caveat(system, design),
    }
}

/// Ties ports that have a slice for each of these lanes.
pub fn tie_lanes(whole: &mut Part, design: &Design, ports: Vec<Signal>, lanes: Range<usize>) {
    for port in ports {
        let field = port.name.split_once("_axis_").and_then(|(_, role)| design.field(role));
        let ties = field.map_or(vec![Tie::Idle], |field| lanes.clone().map(|lane| Tie::Outer(lane, field)).collect());
        whole.ports.push((port, ties));
    }
}

pub fn converter_caveat(system: &System, design: &Design) -> Option<String> {
    let clocks = &system.plan.clocks;
    let mut own = design.analysis.spec.converters.iter().filter_map(|converter| converter.clock.as_ref());
    let name = own.find(|name| clocks.speed(clocks.index(&Clock(Some(name.to_string())))) != 1.0)?;
    Some(format!(
        "the measurement is of the network behind the converters, so the rate of clock `{name}` does not affect it"
    ))
}
