//! The fabric testbench fails when the RTL is broken, and says how.

use crate::support::{Project, cases};

fn is_caught(ordered: bool, module: &str, old: &str, new: &str, verdict: &str) {
    // Only the classic pipeline ejects on several VCs.
    let pipeline = if ordered { "two-cycle" } else { "classic" };
    let project =
        Project::new(&format!("size = [3]; [routing]; ordered = {ordered}; [router]; pipeline = '{pipeline}'"));
    project.nocgen("--out out").ok();
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    project.make("sim SIMULATOR=icarus").exits(2, verdict);
}

cases!(is_caught {
    flipped_bit: true, "memory", "] <= data_i;", "] <= data_i ^ (write_address_i == 3 && &data_i[7:4]);", "corrupt";
    lost_credit: true, "ejector", "credit_q <= pop;", "credit_q <= pop & ~&beat_o[5:0];", "watchdog";
    repeated_beat: true, "ejector", "{VCS{ready_i}}", "{VCS{ready_i && !(&beat_o[5:0] && !locked_q)}}", "repeated";
    overflow: true, "output_vcs", "(send_i),", "(send_i & ~empty_o),", "FAIL";
    unstable_beat: true, "ejector", "{BEAT_WIDTH + 1{valid_o}}", "{BEAT_WIDTH + 1{valid_o && ready_i}}", "stalled beat changed";
    valid_waits_for_ready: true, "ejector", "valid_o = |shown", "valid_o = |shown && ready_i", "watchdog";
    valid_drops: true, "ejector", "valid_o = |shown", "valid_o = |shown && (ready_i || !locked_q)", "tvalid fell";
    interleaving: false, "ejector", "<= last_o && ready_i ?", "<= valid_o && ready_i ?", "interleaved";
    reordering: true, "injector", "vcs_q <= vcs_i;", "vcs_q <= {VCS{1'b1}};", "out of order";
    wrong_endpoint: true, "header_3port", "assign header_o = ", "assign header_o = 2'd2 & ", "not sent here";
    silent_drop: true, "injector", "dropped_o = dropped_q", "dropped_o = 1'b0", "watchdog";
    false_drop: true, "injector", "dropped_o = dropped_q", "dropped_o = dropped_q || (full_q && !send)", "bad_dest";
    unknown_spreads: true, "injector", "if (take) mid_packet_q", "if (ready_o) mid_packet_q", "unknown";
    reset_only_at_power_up: true, "input_vcs", "holding_q  <= {N{1'b0}};", "if (^holding_q === 1'bx) holding_q <= 0;", "phase 6";
});
