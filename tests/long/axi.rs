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

#[test]
fn the_seeds_draw_every_order_buffer_and_router() {
    let configs: String = (1..=21).map(|seed| axi_random::config(seed) + ";").collect();
    let managers = ["'id'", "'request'"].map(|order| ["true", "false"].map(|it| format!("{order}; buffered = {it}")));
    let routers =
        ["'elastic'", "'vc'"].map(|kind| ["single", "two"].map(|hop| format!("{kind}; pipeline = '{hop}-cycle'")));
    let ends = ["id_classes = 1;", "id_classes = 64;", "read_buffer = 16;", "read_buffer = 4096;", "'classic'"];
    let wanted = [managers, routers].concat().concat().into_iter().chain(ends.map(String::from));
    assert_eq!(wanted.filter(|keys| !configs.contains(keys)).collect::<Vec<_>>(), [""; 0]);
}

/// These seeds have 1,024 bits of data and of user signals, and two more clocks.
fn a_wide_random_system_moves_long_bursts(seed: u64) {
    axi_random::a_random_system_works(seed, "SIMULATOR=verilator PACKETS=16");
}

cases!(a_wide_random_system_moves_long_bursts { seed_11: 11; seed_16: 16; });

fn the_directed_tests_pass(directed: Directed) {
    directed.assert_passes();
}

cases!(the_directed_tests_pass {
    faults_in_id_order: Directed::faults("id");
    registers_in_request_order: Directed::registers("request");
});

cases!(a_beat_may_span_two_turns {
    narrow_memories: 256, "id";
    wide_memories: 1024, "request";
});

cases!(two_dma_engines_copy_through_one_single_ported_memory_only_with_buffers { id_order: "id"; });

fn an_example_passes_both_benches(name: &str, order: &str) {
    assert_passes_both_benches(&in_order(example(name), order));
}

cases!(an_example_passes_both_benches {
    mixed_in_request_order: "mixed", "request";
    interleaved_in_request_order: "interleaved", "request";
    interleaved_in_id_order: "interleaved", "id";
});

#[test]
fn cocotb_2_runs_every_test() {
    let (mixed, stream) = (example("mixed"), Project::new("size = [2, 1]; [stream]; keep = true; user_width = 3"));
    for project in [&mixed, &stream] {
        project.nocgen("--out out").ok();
    }
    let run = |project, arguments| cocotb_in("venv-cocotb2", project, arguments);
    run(&mixed, "PACKETS=3").exits(0, "TESTS=3 PASS=3").exits(0, "cocotb v2.");
    run(&stream, "").exits(0, "TESTS=1 PASS=1");
    for directed in [Directed::faults("id"), Directed::registers("request")] {
        cocotb_in("venv-cocotb2", &directed.project, &directed.arguments).exits(0, directed.all_pass);
    }
    stream.edit("out/rtl/noc_injector.v", "beat_q <= beat_i", "beat_q <= beat_i | 1'b1");
    run(&stream, "").exits(2, "a wrong frame");
}

fn it_works_with(keys: &str) {
    let shape = format!("size = [2, 1]; {keys}; {}", PAIR.replace("'manager'", "'manager'; max_burst = 16"));
    for order in ["request", "id"] {
        in_order(Project::new(&shape), order).assert_works(6);
    }
}

cases!(it_works_with {
    cut_through: "[router]; switching = 'cut-through'; buffer_depth = 'auto'";
    narrow_long_links: "[link]; stages = 2; phit_width = 32";
    on_off: "[link]; flow_control = 'on-off'";
});

fn twelve_managers_and_four_memories_pass_the_bench(order: &str) {
    let report = in_order(example("soc12x4"), order).json("test --packets 100");
    assert!(report["passed"] == true && number(&report, "/unmapped") > 0.0);
}

cases!(twelve_managers_and_four_memories_pass_the_bench { request_order: "request"; id_order: "id"; });

fn the_netlist_passes_the_bench(order: &str) {
    let project = Project::new(&format!("size = [1, 1]; {}", PAIR.replace("'manager'", "'manager'; max_burst = 16")));
    assert_eq!(in_order(project, order).json("test --mode netlist --simulator icarus --packets 3")["passed"], true);
}

cases!(the_netlist_passes_the_bench { request_order: "request"; id_order: "id"; });

fn a_seeded_fault_fails(directed: Directed, test: &str, module: &str, edits: &[[&str; 2]]) {
    directed.assert_catches(test, module, edits);
}

cases!(a_seeded_fault_fails {
    unmapped: Directed::faults("request"), "an_unmapped_address_gives_decerr_and_touches_nothing",
        "axi_manager_writes", &[["has_data && is_mapped", "has_data"]];
    both_valid: Directed::faults("request"), "a_subordinate_may_wait_for_both_awvalid_and_wvalid", "axi_subordinate_writes",
        &[["reg failed_q;", "reg failed_q; wire has_w; assign w_valid_o = has_w && !aw_valid_o;"],
          [".valid_o(w_valid_o)", ".valid_o(has_w)"], ["(w_ready_i)", "(w_ready_i && !aw_valid_o)"]];
    early_data: Directed::faults("request"), "data_may_come_before_its_address", "axi_manager_writes",
        &[["w_ready_o = is_awaited &&", "w_ready_o ="], ["(w_valid_i && w_ready_o),", "(w_valid_i && w_ready_o && is_awaited),"]];
    early_data_in_id_order: Directed::faults("id"), "data_may_come_before_its_address", "axi_manager_writes",
        &[["(w_valid_i && w_ready_o),", "(w_valid_i && w_ready_o && (has_piece || is_sending)),"]];
    interleaving: Directed::faults("request"), "write_bursts_do_not_interleave",
        "elastic_arbiter", &[["sent ? !last_i : in_packet_q", "1'b0"]];
    order: Directed::faults("request"), "one_id_to_a_slow_and_a_fast_subordinate_stays_in_order", "axi_responses",
        &[["{target_i, id_i}", "id_i"], ["{response_source_i, response_id_i}", "response_id_i"]];
    order_of_one_id: Directed::faults("id"), "one_id_to_a_slow_and_a_fast_subordinate_stays_in_order",
        "axi_flows", &[["flow == flow_i", "1'b1"]];
    no_overtaking: Directed::faults("id"), "one_id_to_a_slow_and_a_fast_subordinate_stays_in_order",
        "axi_responses", &[["has_slots && keeps_order", "has_slots && is_idle"]];
    stability: Directed::faults("id"), "stalled_responses_do_not_change", "axi_manager_writes", &[["b_ready_i || !is_final", "1'b1"]];
    last_beat: Directed::faults("request"), "width_conversion_keeps_a_stalled_last_beat",
        "axi_manager_reads", &[["r_ready_i || !is_whole", "1'b1"]];
    strobes: Directed::faults("request"), "width_conversion_puts_single_bytes_in_their_lanes", "axi_beats", &[["strobes & active", "strobes"]];
    unknowns: Directed::faults("request"), "unknown_payloads_stay_out_of_the_handshakes",
        "axi_subordinate_reads", &[["r_ready_o = ", "r_ready_o = (r_last_i || !r_last_i) && "]];
    attributes: Directed::faults("request"), "attributes_and_user_signals_are_carried",
        "axi_cutter", &[["lock_i && len_i >> LONGEST == 8'd0", "lock_i && len_i >> LONGEST != 8'd0"]];
    exclusives: Directed::faults("request"), "exclusive_accesses_keep_managers_apart",
        "axi_subordinate_writes", &[["is_guarded && exclusive_fails_i", "1'b0"]];
    forgotten_id: Directed::registers("request"), "an_exclusive_write_fails_only_for_an_id_that_is_shared",
        "axi_exclusive_guard", &[["forgot_q && others_read", "1'b0"]];
    lone_owner: Directed::registers("id"), "an_exclusive_write_fails_only_for_an_id_that_is_shared",
        "axi_exclusive_guard", &[["forgot_q && others_read", "forgot_q"]];
    reset: Directed::registers("request"), "a_reset_in_the_middle_of_traffic_lowers_every_ready_and_valid",
        "axi_subordinate_reads", &[["rst_ni && ar_valid_o", "ar_valid_o === 1'b1"]];
});
