//! An instance of a hand-written module, as a stage of a port adds it.

use crate::emit::verilog::{Connections, range, wrapped};

pub struct Instance {
    /// Without the design's name.
    module: String,
    name: String,
    /// They go before it.
    lines: Vec<String>,
    pub parameters: Connections,
    pub connections: Connections,
}

impl Instance {
    /// On the fabric's clock.
    pub fn new(module: impl Into<String>, name: impl Into<String>) -> Self {
        Self::on(["clk_i", "rst_ni"], module, name)
    }

    pub fn on([clock, reset]: [&str; 2], module: impl Into<String>, name: impl Into<String>) -> Self {
        let (parameters, connections) = (Connections::default(), Connections::clocked(clock, reset));
        Self { module: module.into(), name: name.into(), lines: Vec::new(), parameters, connections }
    }

    pub fn set(&mut self, parameter: &str, value: impl ToString) {
        self.parameters.add(parameter, value.to_string());
    }

    pub fn set_flag(&mut self, parameter: &str, is_on: bool) {
        self.set(parameter, format!("1'b{}", u8::from(is_on)));
    }

    pub fn wire(&mut self, port: impl Into<String>, wire: impl Into<String>) {
        self.connections.add(port, wire);
    }

    /// Declares a wire, and gives its name.
    pub fn declare(&mut self, wire: impl Into<String>, width: usize) -> String {
        let wire = wire.into();
        self.line(format!("wire {} {wire};", range(width)));
        wire
    }

    pub fn line(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Tells the linter that a wire is meant to have no reader.
    pub fn unread(&mut self, name: &str, wire: &str) {
        self.line(format!("wire unused_{name} = &{{1'b0, {wire}}};"));
    }

    /// Connects a port to a new wire, and gives its name.
    pub fn wire_new(&mut self, port: &str, wire: impl Into<String>, width: usize) -> String {
        let wire = self.declare(wire, width);
        self.wire(port, &wire);
        wire
    }

    pub fn text(&self, design: &str) -> String {
        let wires: String = self.lines.iter().map(|line| format!("  {line}\n")).collect();
        let parameters =
            self.parameters.iter().next().map_or(String::new(), |_| format!("#(\n{}\n  ) ", self.parameters));
        format!("{wires}  {design}_{} {parameters}{} (\n{}\n  );", self.module, self.name, self.connections)
    }

    /// What stands for it where it is not built: its outputs are zero, and its inputs are not read.
    pub fn absence(&self) -> String {
        let (outputs, inputs): (Vec<_>, Vec<_>) = self.connections.iter().partition(|(port, _)| port.ends_with("_o"));
        let zeros: String = outputs.iter().map(|(_, wire)| format!("  assign {wire} = 0;\n")).collect();
        let inputs: Vec<_> = inputs.iter().map(|(_, wire)| (*wire).to_owned()).collect();
        format!("{zeros}  wire unused_by_{} = &{{1'b0, {}}};", self.name, wrapped(&inputs))
    }
}
