//! Memory-mapped fabrics: their RTL under the Verilog bench and under cocotbext-axi, and their speed in cycles.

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
    project.nocgen("sim --rate 0.1 --traffic tornado").exits(2, "uniform, hotspot or neighbor");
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
