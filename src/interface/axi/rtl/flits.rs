//! The wires between a port's stages and the networks: one for each field of a flit, such as `ar_len`.

use super::fitted;
use crate::emit::verilog::{Connections, bits, concatenation, range};
use crate::interface::axi::{AxiWidths, Network};

/// The bits that a field has at the hand-written modules, where an ID has `id_width`.
fn wire_width(widths: &AxiWidths, name: &str, carried: usize, id_width: usize) -> usize {
    match name {
        "len" => 8,
        "size" => 3,
        "burst" => 2,
        "id" => id_width,
        "user" => widths.user.max(1),
        _ => carried.max(1),
    }
}

/// Declares the wires, and packs them into the flit that is sent, or unpacks them from the wire `received`.
pub fn wires(widths: &AxiWidths, network: Network, received: Option<&str>, id_width: usize) -> String {
    let (sends, flit) = (received.is_none(), received.unwrap_or_default());
    let (mut lines, mut packed, mut dropped, mut low) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for field in widths.fields(network) {
        let (wire, width) =
            (format!("{network}_{}", field.name), wire_width(widths, field.name, field.width, id_width));
        let declared = format!("wire {} {wire}", range(width));
        if sends {
            lines.push(format!("{declared};"));
            packed.extend((field.width > 0).then(|| fitted(&wire, width, field.width)));
            dropped.extend((field.width < width).then_some(wire));
        } else {
            let kept = field.width.min(width);
            let value = match (field.name, field.width) {
                ("size", 0) => format!("3'd{}", widths.link_size),
                ("burst" | "last", 0) => format!("{width}'d1"),
                (_, 0) => format!("{width}'d0"),
                _ => fitted(&bits(flit, low, kept), kept, width),
            };
            lines.push(format!("{declared} = {value};"));
            dropped.extend((field.name == "rank").then_some(wire));
            dropped.extend((kept < field.width).then(|| bits(flit, low + kept, field.width - kept)));
        }
        low += field.width;
    }
    lines.extend(sends.then(|| format!("assign {network}_tdata_o = {};", concatenation(packed))));
    lines.extend((!dropped.is_empty()).then(|| format!("wire unused_{network} = &{{1'b0, {}}};", dropped.join(", "))));
    lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// Wires a module's ports such as `request_len_o` to a network's handshake, and to the fields that `is_wanted`.
pub fn connect(
    connections: &mut Connections,
    widths: &AxiWidths,
    network: Network,
    sends: bool,
    is_wanted: impl Fn(&str) -> bool,
) {
    let (prefix, [forth, back]) =
        (if network.is_request() { "request" } else { "response" }, if sends { ["o", "i"] } else { ["i", "o"] });
    connections.add(format!("{prefix}_valid_{forth}"), format!("{network}_tvalid_{forth}"));
    connections.add(format!("{prefix}_ready_{back}"), format!("{network}_tready_{back}"));
    for field in widths.fields(network).into_iter().filter(|field| field.name != "rank" && is_wanted(field.name)) {
        connections.add(format!("{prefix}_{}_{forth}", field.name), format!("{network}_{}", field.name));
    }
    if network == Network::Aw {
        connections.add(format!("request_last_{forth}"), format!("aw_tlast_{forth}"));
    }
}
