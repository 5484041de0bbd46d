//! The stages of a detachable endpoint that lie in its glue: the detacher, and a manager's fence.

use crate::config::axi::{Role, Table};
use crate::design::Signal;
use crate::emit::verilog::concatenation;
use crate::interface::axi::rtl::Instance;
use crate::interface::axi::{Fabric, Group, peripherals};

/// The handshakes that a manager's fence stands in.
const FENCED: [&str; 8] = ["awvalid", "wvalid", "arvalid", "awready", "wready", "arready", "bready", "rready"];

/// In the top module they follow the endpoint's name.
pub fn detach_signals(table: &Table) -> Vec<Signal> {
    if table.detachable { vec![Signal::input("detach", 1), Signal::output("detached", 1)] } else { Vec::new() }
}

/// The resets of a clock crossing's side in the fabric, and of the endpoint's side.
pub fn crossing_resets(group: &Group) -> [&'static str; 2] {
    if group.detachable { ["attached_rst_n", "port_attached_rst_n"] } else { ["rst_ni", "port_rst_ni"] }
}

/// The wire on which the rest of the port meets one of the endpoint's signals.
pub fn fabric_side(group: &Group, signal: &Signal) -> String {
    if group.is_bridged() {
        return peripherals::bridged_wire(signal);
    }
    let is_fenced = group.detachable && group.role == Role::Manager && FENCED.contains(&&*signal.name);
    if is_fenced || hidden(group).contains(&&*signal.name) {
        format!("{}_fenced", signal.name)
    } else {
        signal.inner("").name
    }
}

/// The requests that a timeout can leave on show in a crossing. Its reset needs a clock, which may have stopped.
fn hidden(group: &Group) -> &'static [&'static str] {
    if group.detachable && group.timeout.is_some() && group.clock.is_some() { &FENCED[..3] } else { &[] }
}

/// They declare `close` and `drained`, by which a fence is told to close and says that it has.
pub fn stages_outside(design: &Fabric, group: &Group) -> Vec<String> {
    if !group.detachable {
        return Vec::new();
    }
    let (is_manager, [reset, port_reset]) = (group.role == Role::Manager, crossing_resets(group));
    let own = if group.clock.is_some() { ["port_clk_i", "port_rst_ni"] } else { ["clk_i", "rst_ni"] };
    let mut detacher = Instance::new("axi_detacher", "u_detacher");
    detacher.set_flag("CROSSES", group.clock.is_some());
    detacher.set_flag("FENCE_THERE", is_manager);
    detacher.wire("port_clk_i", own[0]);
    detacher.wire("port_rst_ni", own[1]);
    detacher.connections.pass(detach_signals(group).iter().map(|signal| signal.inner("")));
    for (port, wire) in [("close_o", "close"), ("drained_i", "drained"), ("rst_no", reset), ("port_rst_no", port_reset)]
    {
        detacher.wire_new(port, wire, 1);
    }
    detacher.unread("without_crossing", &format!("{reset}, {port_reset}"));
    for valid in hidden(group) {
        let shown = detacher.declare(format!("{valid}_fenced"), 1);
        detacher.line(format!("assign {valid}_o = {shown} && !detached_o;"));
    }
    let fence = (is_manager && !group.is_bridged()).then(|| manager_fence(group, [own[0], port_reset]));
    [detacher].into_iter().chain(fence).map(|stage| stage.text(design.name())).collect()
}

fn manager_fence(group: &Group, clocking: [&str; 2]) -> Instance {
    let mut fence = Instance::on(clocking, "axi_manager_fence", "u_fence");
    FENCED.iter().for_each(|name| drop(fence.declare(format!("{name}_fenced"), 1)));
    fence.wire("close_i", "close");
    fence.wire("drained_o", "drained");
    fence.wire("aw_len_i", if group.is_lite() { "8'd0" } else { "awlen_i" });
    fence.wire("r_last_i", if group.is_lite() { "1'b1" } else { "rlast_o" });
    let (requests, answers) = (&["aw", "w", "ar"][..], &["b", "r"][..]);
    let handshakes = [
        ("valid_i", requests, "valid_i"),
        ("ready_o", requests, "ready_o"),
        ("valid_o", requests, "valid_fenced"),
        ("ready_i", requests, "ready_fenced"),
        ("answer_valid_i", answers, "valid_o"),
        ("answer_ready_i", answers, "ready_i"),
        ("answer_ready_o", answers, "ready_fenced"),
    ];
    for (port, channels, ending) in handshakes {
        fence.wire(port, concatenation(channels.iter().map(|channel| format!("{channel}{ending}"))));
    }
    fence
}
