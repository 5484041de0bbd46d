//! The attributes by which Vivado groups the ports of a control bus.

use super::verilog::declaration;
use crate::design::{Design, Signal};
use crate::plan::Clock;

/// The AXI4-Lite bus that a port belongs to, and its name there.
fn in_bus(signal: &Signal) -> Option<(&str, &str)> {
    signal.name.rsplit_once('_').filter(|parts| parts.0.starts_with("s_axil"))
}

/// The control buses among these ports that run on a clock.
pub fn control_buses<'a>(design: &Design, signals: &'a [Signal], clock: &Clock) -> Vec<&'a str> {
    let die = |bus: &str| bus.rsplit_once("_die").and_then(|parts| parts.1.parse().ok()).unwrap_or(0);
    let buses = signals.iter().filter_map(in_bus).filter(|port| port.1 == "awvalid").map(|port| port.0);
    buses.filter(|bus| design.clock_of_die(die(bus)) == *clock).collect()
}

/// The declaration of a port that is no endpoint's.
pub fn other_port(signal: &Signal) -> String {
    let text = declaration(signal, 0);
    let Some((bus, name)) = in_bus(signal) else { return text };
    let info = format!("xilinx.com:interface:aximm:1.0 {bus} {}", name.to_uppercase());
    let protocol = if name == "awvalid" { "(* X_INTERFACE_PARAMETER = \"PROTOCOL AXI4LITE\" *)\n    " } else { "" };
    format!("(* X_INTERFACE_INFO = \"{info}\" *)\n    {protocol}{}", text.replace("[0:0] ", ""))
}
