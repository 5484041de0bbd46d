//! What the monitor says of links with ack/nack: a count of retries at each output, and whether any link is dead.

use crate::analysis::Analysis;
use crate::design::{Design, Signal, TileKind};
use crate::emit::top::link_name;
use crate::emit::verilog::concatenation;

impl Design {
    pub fn counts_retries(&self) -> bool {
        self.analysis.spec.monitor.is_some_and(|monitor| monitor.counters) && self.has_retries()
    }

    /// A die's output.
    pub(super) fn dead_link_signal(&self) -> Option<Signal> {
        let watches = self.analysis.spec.monitor.is_some_and(|monitor| monitor.watches_routers());
        (watches && self.has_retries()).then(|| Signal::output("link_dead", 1))
    }

    /// With a bit for each output.
    pub(super) fn tile_retry_signals(&self, kind: &TileKind) -> [Signal; 2] {
        let width = if self.counts_retries() { kind.outputs() } else { 0 };
        ["monitor_retried_i", "monitor_dead_i"].map(|name| Signal::input(name, width))
    }
}

/// The wire with a link's `retried` or `dead`, if it has ack/nack.
fn status(design: &Design, link: usize, role: &str) -> Option<String> {
    design.analysis.links.shapes[link].retry.map(|_| format!("{}_{role}", link_name(&design.analysis.topology, link)))
}

pub fn of_outputs(design: &Design, router: usize, role: &str) -> String {
    let outputs = design.analysis.topology.routers[router].outputs.iter();
    concatenation(outputs.map(|port| port.link().and_then(|link| status(design, link, role)).unwrap_or("1'b0".into())))
}

/// Drives `output` from a register, since the links may be far apart.
pub fn any_of(output: &str, [clock, reset]: [&str; 2], wires: impl Iterator<Item = String>) -> String {
    let any = concatenation(wires.chain(["1'b0".to_owned()]));
    format!(
        "\n\n  reg {output}_q;\n  assign {output} = {output}_q;\n  always @(posedge {clock}) {output}_q <= {reset} && |{any};"
    )
}

pub fn die_text(design: &Design, die: usize) -> String {
    let Analysis { topology, links, .. } = &*design.analysis;
    let here = (0..topology.links.len()).filter(|&link| links.dies[topology.links[link].from.router] == die);
    let dead = here.filter_map(|link| status(design, link, "dead"));
    design.dead_link_signal().map_or(String::new(), |output| any_of(&output.name, ["clk", "rst_n"], dead))
}

/// For the module that holds the channels.
pub fn joining_text(outline: &Design, channels: &[Design], die: usize) -> String {
    let built = channels.iter().filter(|channel| channel.built_dies().contains(&die));
    let dead = built.filter_map(|channel| Some(channel.channel_wire(&channel.dead_link_signal()?.of_die(die))));
    let [clock, reset] = &outline.clock_of_die(die).ports();
    outline.dead_link_signal().map_or(String::new(), |output| any_of(&output.of_die(die).name, [clock, reset], dead))
}
