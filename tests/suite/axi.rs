//! Memory-mapped fabrics: their RTL under the Verilog bench and under cocotbext-axi, and their speed in cycles.

use crate::axi_random::{self, SHORT_BURSTS};
use crate::axi_support::*;
use crate::support::*;

pub fn neighbours() -> String {
    format!("size = [2, 1]; [router]; pipeline = 'single-cycle'; {PAIR}")
}

#[test]
fn no_fault_that_other_networks_shipped_is_here() {
    let project = faults_project();
    project.make("lint").ok();
    cocotb(&project, "COCOTB_TESTS=test_faults").exits(0, "TESTS=11 PASS=11");
}

#[test]
fn registers_early_answers_exclusive_ids_and_reset_are_right_at_the_ports() {
    cocotb(&registers_project(), "COCOTB_TESTS=test_registers").exits(0, "TESTS=5 PASS=5");
}

/// A 1,024-bit manager, and two memories that take turns of 64 bytes.
fn a_beat_may_span_two_turns(memory_width: usize) {
    let project = Project::new(&format!(
        "size = [1, 1]; [[endpoint]]; name = 'dma'; role = 'manager'; data_width = 1024; max_burst = 16; outstanding = 2; \
         [[endpoint]]; name = 'ram'; role = 'subordinate'; count = 2; data_width = {memory_width}; outstanding = 2; \
         base = 0; size = 4096; interleave = 64"
    ));
    project.assert_works(3);
}

cases!(a_beat_may_span_two_turns {
    narrow_memories: 256;
    wide_memories: 1024;
});

fn a_random_system_works(seed: u64) {
    axi_random::a_random_system_works(seed, SHORT_BURSTS);
}

cases!(a_random_system_works { seed_1: 1; seed_2: 2; seed_10: 10; seed_12: 12; });

#[test]
fn mixed_protocols_widths_and_clocks_pass_both_benches() {
    let project = example("mixed");
    project.assert_works(6);
    cocotb(&project, "PACKETS=3").exits(0, "TESTS=3 PASS=3");
}

#[test]
fn interleaved_memories_and_an_unbuffered_manager_pass_both_benches() {
    let project = example("interleaved");
    project.assert_works(6);
    cocotb(&project, "PACKETS=3").exits(0, "TESTS=3 PASS=3");
    let assumptions = project.json("check")["assumptions"].to_string();
    assert!(assumptions.contains("video has no buffers") && !assumptions.contains("cpu"), "{assumptions}");
}

#[test]
fn two_dma_engines_copy_through_one_single_ported_memory_only_with_buffers() {
    let project = Project::new(&neighbours().replace("name = 'cpu'", "name = 'dma'; count = 2"));
    let report = project.json("test --simulator icarus --packets 9");
    assert_eq!(report["passed"], true);
    assert!(number(&report, "/managers/1/write/bytes_per_cycle") > 0.0);
    assert!(number(&report, "/managers/1/read/latency/mean") > 10.0);

    project.nocgen("--out out --set endpoint.0.buffered=false").ok();
    project.make("sim SIMULATOR=icarus PACKETS=1 PLUSARGS=+copy").exits(2, "deadlock in phase 2");
}

#[test]
fn a_manager_reads_and_writes_at_link_rate_and_a_neighbour_is_close() {
    let project = Project::new(&neighbours());
    let busy = project.json("sim --rate 1 --packet-flits 64 --warmup 500 --cycles 6600");
    for direction in ["read", "write"] {
        assert!(number(&busy, &format!("/managers/0/{direction}/beats_per_cycle")) >= 0.95, "{busy:#}");
    }
    // The memory itself answers in one cycle.
    let quiet = project.json("sim --rate 0.01 --packet-flits 1 --direction read");
    assert!(number(&quiet, "/latency/max") - 1.0 <= 12.0, "{quiet:#}");
    assert_eq!((&quiet["verdict"], number(&quiet, "/managers/0/write/bursts")), (&"ok".into(), 0.0));
    assert_near(&quiet, "/accepted", 0.01, 0.003);
    assert_eq!(project.json("sim --rate 0.9 --packet-flits 1")["verdict"], "saturated");
    assert_near(&quiet, "/analytic/zero_load_latency", number(&quiet, "/latency/min"), 0.01);
    let writing = project.json("sim --rate 0.01 --packet-flits 8 --direction write");
    assert_near(&writing, "/analytic/zero_load_latency", number(&writing, "/latency/min"), 0.01);
    let curve = project.json("sweep --direction read --warmup 200 --cycles 2000 --out curves");
    assert!((0.6..=1.0).contains(&number(&curve, "/saturation")), "{curve:#}");
    project.nocgen("sim --rate 0.1 --packet-flits 300").exits(2, "from 1 to 256");
}

fn the_bench_catches(file: &str, old: &str, new: &str, words: &str) {
    let project = Project::new(&neighbours().replace("base = 0", "data_width = 32; base = 0"));
    project.nocgen("--out out").ok();
    project.edit(&format!("out/rtl/noc_axi_{file}.v"), old, new);
    project.make("sim SIMULATOR=icarus PACKETS=12").exits(2, words);
}

cases!(the_bench_catches {
    an_unmapped_address_that_gets_through: "map", "mapped_o = 1'b0", "target_o = 1'd1", "FAIL";
    a_response_that_changes: "manager_reads", " && (!r_valid_o || r_ready_i)", "", "a stalled response changed";
    a_lost_strobe: "subordinate_writes", "{BYTES{!failed_q}}", "4'b0111", "exactly the bytes";
    a_response_for_the_wrong_request: "tracker", "used_q & oldest_q & ", "used_q & youngest_q & ", "FAIL";
});

/// Each of these faults shows only to an endpoint with that habit.
fn a_habit_of_real_ip_catches(protocol: &str, file: &str, edits: &[[&str; 2]], words: &str) {
    let keys = format!("protocol = '{protocol}'; data_width = 32; outstanding = 4; base = 0");
    let project = Project::new(&format!("size = [1, 1]; {}", PAIR.replace("base = 0", &keys)));
    project.nocgen("--out out").ok();
    edits.iter().for_each(|[old, new]| project.edit(&format!("out/rtl/noc_axi_{file}.v"), old, new));
    project.make("sim SIMULATOR=icarus PACKETS=9").exits(2, words);
}

cases!(a_habit_of_real_ip_catches {
    rvalid_with_arready: "axi4", "subordinate_reads", &[[".AT_ONCE    (1'b1)", ".AT_ONCE    (1'b0)"]], "FAIL";
    bvalid_with_wready: "axi4-lite", "subordinate_writes", &[["(b_valid_i ||", "(b_valid_i && !(step && alone) ||"]], "FAIL";
    ignoring_wstrb: "axi4-lite", "subordinate_writes", &[["needless = LITE", "needless = 1'b0"]], "a write without strobes";
    registers_that_change_when_read: "axi4-lite", "splitter", &[["size_q > widest_i ? widest_i :", "size_q > 3'd1 ? 3'd1 :"]],
        "more than were asked for";
    arready_after_arvalid: "axi4", "subordinate_reads", &[["shows = ", "shows = ar_ready_i && "]], "deadlock in phase 1";
    bready_after_bvalid: "axi4", "manager_writes", &[["(!b_valid_o || b_ready_i);", "b_ready_i;"]], "deadlock in phase 1";
    one_burst_at_a_time: "axi4", "subordinate_reads",
        &[["r_ready_o = ", "r_ready_o = !shown_q && "], ["(r_valid_i)", "(r_valid_i && !shown_q)"]], "deadlock in phase 2";
    a_reset_checker_at_a_manager: "axi4", "splitter", &[["ready_o = running_q &&", "ready_o ="]], "cpu: a READY or VALID is not low";
    a_reset_checker_at_a_memory: "axi4", "subordinate_reads", &[["running_q && ", "!rst_ni || "]], "ram: a READY or VALID is not low";
});
