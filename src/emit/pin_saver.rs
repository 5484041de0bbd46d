//! A wrapper that gets a fabric's many ports onto an FPGA's few pins.

use askama::Template;

use super::render;
use super::verilog::{Connections, bits};
use crate::design::{Direction, System};

#[derive(Template)]
#[template(path = "design/pin_saver.v")]
struct PinSaver<'a> {
    inner_module: &'a str,
    inputs: usize,
    outputs: usize,
    connections: Connections,
}

/// The text of `<name>_pins`.
pub fn pin_saver(system: &System) -> String {
    let (mut inputs, mut outputs, mut connections) = (0, 0, Connections::default());
    connections.add("clk", "clk");
    connections.add("rst_n", "rst_n_q");
    for signal in system.ports() {
        // The device has one clock, which serves for all.
        if signal.name.starts_with("clk_") {
            connections.add(signal.name, "clk");
            continue;
        }
        let (vector, used) =
            if signal.direction == Direction::In { ("inputs_q", &mut inputs) } else { ("outputs", &mut outputs) };
        connections.add(signal.name, bits(vector, *used, signal.width));
        *used += signal.width;
    }
    render(&PinSaver { inner_module: system.name(), inputs, outputs, connections })
}
