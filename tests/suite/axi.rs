//! Memory-mapped fabrics under the Verilog bench and under cocotbext-axi. `tests/long` has the slow ones' other order.

use crate::axi_random::{self, SHORT_BURSTS, a_random_system_with_services_works};
use crate::axi_support::*;
use crate::support::*;

#[test]
fn no_fault_that_other_networks_shipped_is_here() {
    Directed::faults("request").assert_passes();
}

#[test]
fn registers_early_answers_exclusive_ids_and_reset_are_right_at_the_ports() {
    Directed::registers("id").assert_passes();
}

cases!(a_beat_may_span_two_turns {
    narrow_memories: 256, "request";
    wide_memories: 1024, "id";
});

fn a_random_system_works(seed: u64) {
    axi_random::a_random_system_works(seed, SHORT_BURSTS);
}

cases!(a_random_system_works { seed_1: 1; seed_2: 2; seed_10: 10; seed_12: 12; });
cases!(a_random_system_with_services_works { seed_2: 2; });

#[test]
fn mixed_protocols_widths_and_clocks_pass_both_benches() {
    assert_passes_both_benches(&in_order(example("mixed"), "id"));
}

#[test]
fn interleaved_memories_and_an_unbuffered_manager_pass_both_benches() {
    let project = example("interleaved");
    assert_passes_both_benches(&project);
    let assumptions = project.json("check")["assumptions"].to_string();
    assert!(assumptions.contains("video has no buffers") && !assumptions.contains("cpu"), "{assumptions}");
}

cases!(two_dma_engines_copy_through_one_single_ported_memory_only_with_buffers { request_order: "request"; });

/// `ram` is further keys of the memories' table.
fn the_bench_catches(order: &str, ram: &str, module: &str, edits: &[[&str; 2]], words: &str) {
    let project = Project::new(&neighbours().replace("base = 0", &format!("data_width = 32; {ram}; base = 0")));
    let project = in_order(project, order);
    project.nocgen("--out out").ok();
    seed_fault(&project, &format!("axi_{module}"), edits);
    project.make("sim SIMULATOR=icarus PACKETS=12").exits(2, words);
}

cases!(the_bench_catches {
    an_unmapped_read_that_gets_through: "request", "", "manager_reads", &[["{map_mapped_i,", "{1'b1,"]], "wrong ID or status";
    an_unmapped_write_that_gets_through: "request", "", "manager_writes", &[["{map_mapped_i,", "{1'b1,"]], "in the wrong place";
    a_response_that_changes: "request", "", "manager_reads", &[["r_ready_i || !is_whole", "1'b1"]], "a stalled response changed";
    a_lost_strobe: "request", "", "subordinate_writes", &[["strobes & {BYTES", "strobes & 4'b0111 & {BYTES"]], "exactly the bytes";
    a_response_for_the_wrong_request: "request", "", "tracker", &[[".from_i(next_o)", ".from_i(next_o - 1'b1)"]], "FAIL";
    one_id_at_two_memories: "id", "count = 2", "flows", &[["flow == flow_i", "1'b1"]], "FAIL";
});

#[test]
fn ids_overtake_one_another_in_id_order_and_a_check_of_request_order_sees_it() {
    let project = in_order(Project::new(&neighbours()), "id");
    project.nocgen("--out out").ok();
    project.edit("out/tb/noc_tb_axi_manager.v", "HOLE, IN_ORDER,", "HOLE, 1,");
    project.make("sim SIMULATOR=icarus PACKETS=12").exits(2, "has the wrong ID or status");
}

/// Each of these faults shows only to an endpoint with that habit. `ram` is further keys of the memory's table.
fn a_habit_of_real_ip_catches(ram: &str, module: &str, edits: &[[&str; 2]], words: &str) {
    let keys = format!("data_width = 32; outstanding = 4; {ram}");
    let project = Project::new(&format!("size = [1, 1]; {PAIR}; {keys}"));
    project.nocgen("--out out").ok();
    seed_fault(&project, &format!("axi_{module}"), edits);
    project.make("sim SIMULATOR=icarus PACKETS=9").exits(2, words);
}

const LITE: &str = "protocol = 'axi4-lite'";

cases!(a_habit_of_real_ip_catches {
    rvalid_with_arready: LITE, "subordinate_reads", &[[".AT_ONCE    (1'b1)", ".AT_ONCE    (1'b0)"]], "FAIL";
    bvalid_with_wready: LITE, "subordinate_writes", &[["(b_valid_i ||", "(b_valid_i && !(w_valid_o && w_ready_i) ||"]], "FAIL";
    ignoring_wstrb: LITE, "subordinate_writes", &[["needless = LITE", "needless = 1'b0"]], "a write without strobes";
    registers_that_change_when_read: &format!("{LITE}; [link]; data_width = 64"), "subordinate_reads",
        &[["(BUS_SIZE < LINK_SIZE ? BUS_SIZE : LINK_SIZE)", "(1)"]], "more than were asked for";
    arready_after_arvalid: "", "subordinate_reads", &[["shows = ", "shows = ar_ready_i && "]], "deadlock in phase 1";
    bready_after_bvalid: "", "manager_writes", &[["b_valid_o = ", "b_valid_o = b_ready_i && "]], "deadlock in phase 1";
    one_burst_at_a_time: "", "subordinate_reads",
        &[["r_ready_o = ", "r_ready_o = !shown_q && "], ["response_valid_o = ", "response_valid_o = !shown_q && "]], "deadlock in phase 2";
    a_reset_checker_at_a_manager: "", "manager_reads", &[["ar_ready_o = running_q &&", "ar_ready_o ="]], "cpu: a READY or VALID is not low";
    a_reset_checker_at_a_memory: "", "subordinate_reads", &[["r_ready_o = running_q &&", "r_ready_o = !rst_ni ||"]],
        "ram: a READY or VALID is not low";
});
