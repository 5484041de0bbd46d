//! The core of a kind of elastic router.

use crate::config::Pipeline;
use crate::design::{Design, PortBuffers, TileKind};
use crate::emit::verilog::{Connections, masks, numbers, quoted};
use crate::router::plain::Core;

/// In a tile, each injection port has one sender, whose id is a constant.
pub fn of(design: &Design, kind: &TileKind, is_in_tile: bool) -> Core {
    let mut core_parameters = Connections::default();
    ["HEADER_WIDTH", "BEAT_WIDTH"].into_iter().for_each(|name| core_parameters.add(name, name));
    // Passing it by the FIFO to a link would look to Verilator like a loop through the vectors of flits.
    if is_in_tile && kind.links_out == 0 {
        core_parameters.add("INJECTION_PORTS", kind.senders.to_string());
        core_parameters.add("ID_WIDTH", design.widths.id.to_string());
    }
    let spec = &design.analysis.spec;
    if spec.router.rank_width > 0 {
        core_parameters.add("RANK_WIDTH", spec.router.rank_width.to_string());
        core_parameters.add("RANK_LOW", (spec.stream.data_width - spec.router.rank_width).to_string());
    }
    control_parameters(design, kind, &kind.buffers).into_iter().for_each(|(name, it)| core_parameters.add(name, it));
    let weights = if kind.turn_weights().is_some() { "{1'b0, weights_i}" } else { "1'b0" };
    Core {
        title: "An elastic router",
        about: format!("A {} elastic router", spec.router.pipeline),
        module: "elastic_core",
        parameters: core_parameters,
        pins: vec![("weights_i", weights.to_owned())],
        is_routed: true,
        keeps_destination: false,
    }
}

/// The core's parameters but for its widths and ranks. A proof scales down the buffers.
pub fn control_parameters(design: &Design, kind: &TileKind, buffers: &PortBuffers) -> Vec<(&'static str, String)> {
    let (spec, flag) = (&design.analysis.spec, |is_on: bool| format!("1'b{}", u8::from(is_on)));
    let [in_credits, out_credits] = buffers.have_ready.clone().map(|ports| Vec::from_iter(ports.iter().map(|it| !it)));
    let credits = out_credits.iter().zip(&buffers.outputs).map(|(&counts, &depth)| if counts { depth } else { 0 });
    let weights = kind.turn_weights();
    let parameters = [
        ("INPUTS", Some(kind.inputs().to_string())),
        ("OUTPUTS", Some(kind.outputs().to_string())),
        ("EJECTION_PORTS", Some(kind.receivers.to_string())),
        ("TURNS", Some(masks(&kind.turns, kind.inputs()))),
        ("DEPTH", Some(buffers.inputs[0].to_string())),
        ("DEPTHS", buffers.inputs.windows(2).any(|it| it[0] != it[1]).then(|| numbers(buffers.inputs.clone(), 16))),
        ("IN_CREDITS", in_credits.contains(&true).then(|| masks(&in_credits, kind.inputs()))),
        ("OUT_CREDITS", out_credits.contains(&true).then(|| numbers(credits, 16))),
        ("SINGLE_FLITS", Some(flag(spec.stream.max_packet_flits == Some(1)))),
        ("ADAPTIVE", Some(flag(design.analysis.proof.adaptive))),
        ("REGISTERED", Some(flag(spec.router.pipeline == Pipeline::TwoCycle))),
        ("WEIGHT_WIDTH", weights.map(|weights| weights.stride().to_string())),
        ("WEIGHT_BITS", weights.map(|weights| numbers(weights.bits.clone(), 8))),
        ("CROSSBAR", Some(quoted(spec.router.crossbar))),
        ("STORAGE", Some(quoted(spec.router.storage))),
    ];
    parameters.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
