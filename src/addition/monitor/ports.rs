//! The ports that a monitor adds to the top module and to each tile.

use crate::bits::index_width;
use crate::design::{Design, Signal, TileKind};

/// The ring's bits beside a router's id; templates/rtl/monitor/monitor.v lists them.
const RING_BITS: usize = 43;
/// A router's registers take 1 KiB, and the port's own come before the first.
const ADDRESS_BITS: usize = 11;
/// The monitor's reset, in a network that can be reset while the rest of the design runs.
pub const OWN_RESET: &str = "monitor_rst_n";

impl Design {
    /// A copy of a network is reset when it fails, and its monitor must still say why.
    pub(super) fn is_reset_alone(&self) -> bool {
        self.copies() > 1
    }

    pub fn router_id_width(&self) -> usize {
        index_width(self.analysis.topology.routers.len()) as usize
    }

    pub fn monitor_ring_width(&self) -> usize {
        self.router_id_width() + RING_BITS
    }

    /// The bits of the router core's `view_o`.
    pub fn router_view_width(&self, kind: &TileKind) -> usize {
        let (inputs, outputs) = (kind.inputs(), kind.outputs());
        (2 * inputs + outputs) * self.vcs() + outputs * self.analysis.spec.router.input_speedup * inputs
    }

    /// `{grant, send, pop, valid}`, which every kind of router shows its monitor.
    pub fn router_view(&self, kind: &TileKind) -> Option<Signal> {
        self.analysis.spec.monitor.map(|_| Signal::output("view_o", self.router_view_width(kind)))
    }

    /// What a channel's die has in place of a port.
    pub(super) fn ring_ends(&self) -> [Signal; 2] {
        let width = self.monitor_ring_width();
        [Signal::input("monitor_ring_start", width), Signal::output("monitor_ring_end", width)]
    }

    /// A die's AXI4-Lite port, and the watchdog's alarm. Empty without a monitor.
    pub fn monitor_signals(&self) -> Vec<Signal> {
        let Some(monitor) = self.analysis.spec.monitor else { return Vec::new() };
        let address = self.router_id_width() + ADDRESS_BITS;
        let input = |name, width| Signal::input(format!("s_axil_{name}"), width);
        let output = |name, width| Signal::output(format!("s_axil_{name}"), width);
        let channels = [
            vec![input("awvalid", 1), output("awready", 1), input("awaddr", address)],
            vec![input("wvalid", 1), output("wready", 1), input("wdata", 32), input("wstrb", 4)],
            vec![output("bvalid", 1), input("bready", 1), output("bresp", 2)],
            vec![input("arvalid", 1), output("arready", 1), input("araddr", address)],
            vec![output("rvalid", 1), input("rready", 1), output("rdata", 32), output("rresp", 2)],
        ];
        channels
            .into_iter()
            .flatten()
            .chain(monitor.watchdog_cycles.map(|_| Signal::output("stall_alarm", 1)))
            .chain(monitor.errors.then(|| Signal::output("error_irq", 1)))
            .chain(self.is_reset_alone().then(|| Signal::input(OWN_RESET, 1)))
            .collect()
    }

    /// The VCs of the links into a tile, if any link of the design can pass over a flit in its queue.
    pub fn watched_link_vcs(&self, kind: &TileKind) -> usize {
        let can_starve = self.analysis.links.shapes.iter().any(|shape| self.schedules(shape));
        usize::from(can_starve) * kind.links_in * self.wire_in_signals()[0].width
    }

    /// A tile's place on the monitors' ring, its stage of it, and the flits that wait in its links. Empty without a monitor.
    pub fn tile_monitor_signals(&self, kind: &TileKind) -> Vec<Signal> {
        if self.analysis.spec.monitor.is_none() {
            return Vec::new();
        }
        let ring = self.monitor_ring_width();
        let signals = [
            Signal::input("monitor_id_i", self.router_id_width()),
            Signal::input("monitor_ring_i", ring),
            Signal::output("monitor_ring_o", ring),
            Signal::input("monitor_queued_i", self.watched_link_vcs(kind)),
            Signal::input("monitor_rst_ni", self.is_reset_alone().into()),
        ];
        signals.into_iter().filter(|signal| signal.width > 0).collect()
    }
}
