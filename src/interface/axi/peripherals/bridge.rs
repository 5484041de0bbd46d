//! The bridge of an AHB-Lite or Wishbone manager. It runs on the manager's clock, and is its own fence.

use super::own_signals;
use crate::config::axi::Protocol;
use crate::design::Signal;
use crate::interface::axi::ports::Bus;
use crate::interface::axi::rtl::Instance;
use crate::interface::axi::{Fabric, Group};

/// The wire on which the rest of the port meets one of the bridge's AXI signals.
pub fn bridged_wire(signal: &Signal) -> String {
    format!("{}_bridged", signal.name)
}

/// Detaching does not reset it, since it may then be keeping an answer for the manager.
pub fn bridge(design: &Fabric, group: &Group) -> String {
    let clocking = if group.clock.is_some() { ["port_clk_i", "port_rst_ni"] } else { ["clk_i", "rst_ni"] };
    let module = if group.protocol == Protocol::Ahb { "ahb_bridge" } else { "wishbone_bridge" };
    let mut bridge = Instance::on(clocking, module, "u_bridge");
    bridge.set("ADDRESS_WIDTH", group.address_width);
    bridge.set("SIZE", group.size());
    bridge.wire("close_i", if group.detachable { "close" } else { "1'b0" });
    let drained = if group.detachable { "drained".to_owned() } else { bridge.declare("unused_drained", 1) };
    bridge.wire("drained_o", drained);
    bridge.connections.pass(own_signals(group).iter().map(|signal| signal.inner("")));
    for signal in Bus::of(group).signals() {
        let wire = bridge.declare(bridged_wire(&signal), signal.width);
        match &*signal.name {
            "bready" | "rready" => bridge.line(format!("assign {wire} = 1'b1;")),
            "araddr" | "arsize" | "arprot" => bridge.line(format!("assign {wire} = aw{};", &wire[2..])),
            _ => bridge.wire(signal.reversed().inner("").name, wire),
        }
    }
    bridge.text(design.name())
}
