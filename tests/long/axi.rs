//! Memory-mapped fabrics of random shapes, the large example, and a seeded fault for each cocotb test of faults.

use crate::axi_random::{self, SHORT_BURSTS};
use crate::axi_support::*;
use crate::support::*;

fn a_random_system_works(seed: u64) {
    axi_random::a_random_system_works(seed, SHORT_BURSTS);
}

cases!(a_random_system_works {
    seed_3: 3; seed_4: 4; seed_5: 5; seed_6: 6; seed_7: 7; seed_8: 8; seed_9: 9;
    seed_13: 13; seed_14: 14; seed_15: 15; seed_17: 17; seed_18: 18; seed_19: 19; seed_20: 20; seed_21: 21;
});

/// These seeds have 1,024 bits of data and of user signals, and two more clocks.
fn a_wide_random_system_moves_long_bursts(seed: u64) {
    axi_random::a_random_system_works(seed, "SIMULATOR=verilator PACKETS=16");
}

cases!(a_wide_random_system_moves_long_bursts { seed_11: 11; seed_16: 16; });

#[test]
fn cocotb_2_runs_every_test() {
    let (mixed, stream) = (example("mixed"), Project::new("size = [2, 1]; [stream]; keep = true; user_width = 3"));
    for project in [&mixed, &stream] {
        project.nocgen("--out out").ok();
    }
    let run = |project, arguments| cocotb_in("venv-cocotb2", project, arguments);
    run(&mixed, "PACKETS=3").exits(0, "TESTS=3 PASS=3").exits(0, "cocotb v2.");
    run(&stream, "").exits(0, "TESTS=1 PASS=1");
    let (faults, registers) = (faults_project(), registers_project());
    run(&faults, "COCOTB_TESTS=test_faults").exits(0, "TESTS=11 PASS=11");
    run(&registers, "COCOTB_TESTS=test_registers").exits(0, "TESTS=5 PASS=5");
    stream.edit("out/rtl/noc_injector.v", "beat_q <= beat_i", "beat_q <= beat_i | 1'b1");
    run(&stream, "").exits(2, "a wrong frame");
}

fn it_works_with(keys: &str) {
    Project::new(&format!("size = [2, 1]; {keys}; {}", PAIR.replace("'manager'", "'manager'; max_burst = 16")))
        .assert_works(6);
}

cases!(it_works_with {
    cut_through: "[router]; switching = 'cut-through'; buffer_depth = 'auto'";
    narrow_long_links: "[link]; stages = 2; phit_width = 32";
    on_off: "[link]; flow_control = 'on-off'";
});

#[test]
fn twelve_managers_and_four_memories_pass_the_bench() {
    let report = example("soc12x4").json("test --packets 100");
    assert!(report["passed"] == true && number(&report, "/unmapped") > 0.0);
}

#[test]
fn the_netlist_passes_the_bench() {
    let project = Project::new(&format!("size = [1, 1]; {}", PAIR.replace("'manager'", "'manager'; max_burst = 16")));
    assert_eq!(project.json("test --mode netlist --simulator icarus --packets 3")["passed"], true);
}

fn a_seeded_fault_fails(test: &str, module: &str, old: &str, new: &str) {
    let project = faults_project();
    project.edit(&format!("out/rtl/noc_axi_{module}.v"), old, new);
    cocotb(&project, &format!("COCOTB_TESTS=test_faults TESTCASE={test}")).exits(2, "TESTS=1 PASS=0 FAIL=1");
}

cases!(a_seeded_fault_fails {
    unmapped: "an_unmapped_address_gives_decerr_and_touches_nothing",
        "manager_writes", "ends_piece && mapped_q)", "ends_piece)";
    both_valid: "a_subordinate_may_wait_for_both_awvalid_and_wvalid",
        "subordinate_writes", "request_valid_i && in_data_q;", "request_valid_i && in_data_q && !has_address_q;";
    early_data: "data_may_come_before_its_address", "manager_writes", "w_ready_o = can_step", "w_ready_o = !busy_q || can_step";
    interleaving: "write_bursts_do_not_interleave", "manager_writes", "({ends_piece, flit})", "({busy_q, flit})";
    order: "one_id_to_a_slow_and_a_fast_subordinate_stays_in_order", "tracker", "& oldest_q & answers", "& youngest_q & answers";
    stability: "stalled_responses_do_not_change", "manager_writes", " && (!b_valid_o || b_ready_i)", "";
    last_beat: "width_conversion_keeps_a_stalled_last_beat", "manager_reads", " && (!r_valid_o || r_ready_i)", "";
    strobes: "width_conversion_puts_single_bytes_in_their_lanes", "manager_writes", "strobes & active", "strobes";
    unknowns: "unknown_payloads_stay_out_of_the_handshakes", "tracker", "response_i ? used_q & oldest_q & answers_alike : none", "used_q & oldest_q & answers_alike";
    attributes: "attributes_and_user_signals_are_carried", "splitter", "lock_q && first_q", "lock_q && !first_q";
    exclusives: "exclusive_accesses_keep_managers_apart", "subordinate_writes", "piece[LOCK_LOW] && exclusive_fails_i", "1'b0";
});

fn a_seeded_fault_fails_at_the_registers(test: &str, module: &str, old: &str, new: &str) {
    let project = registers_project();
    project.edit(&format!("out/rtl/noc_axi_{module}.v"), old, new);
    cocotb(&project, &format!("COCOTB_TESTS=test_registers TESTCASE={test}")).exits(2, "TESTS=1 PASS=0 FAIL=1");
}

cases!(a_seeded_fault_fails_at_the_registers {
    forgotten_id: "an_exclusive_write_fails_only_for_an_id_that_is_shared", "exclusive_guard", "forgot_q && others_read", "1'b0";
    lone_owner: "an_exclusive_write_fails_only_for_an_id_that_is_shared", "exclusive_guard", "forgot_q && others_read", "forgot_q";
    reset: "a_reset_in_the_middle_of_traffic_lowers_every_ready_and_valid", "subordinate_reads", "rst_ni && ar_valid_o", "ar_valid_o === 1'b1";
});
