//! Walls, containment and quality of service in random fabrics and in proofs, and a seeded fault for each promise.

use crate::axi_random::{self, a_random_system_with_services_works};
use crate::axi_random_services::add_services;
use crate::axi_support::*;
use crate::prove_checks::*;
use crate::support::*;

cases!(a_random_system_with_services_works {
    seed_30: 30; seed_31: 31; seed_32: 32; seed_33: 33; seed_34: 34; seed_35: 35; seed_36: 36; seed_37: 37;
    seed_38: 38; seed_39: 39; seed_40: 40; seed_41: 41; seed_42: 42; seed_43: 43; seed_44: 44; seed_45: 45;
    seed_46: 46; seed_47: 47; seed_48: 48; seed_49: 49; seed_50: 50; seed_51: 51; seed_52: 52; seed_53: 53;
});

#[test]
fn the_seeds_draw_every_key() {
    let config = |seed| {
        let project = Project::new(&axi_random::config(seed));
        add_services(&project, seed);
        project.read("noc.toml")
    };
    let configs: String = (30..54).map(config).collect();
    let keys =
        "reaches remap read-only write-only secure timeout detachable isolate backlog axqos limit weights errors dma";
    assert_eq!(keys.split(' ').filter(|key| !configs.contains(key)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_bad_endpoint_is_contained_in_request_order() {
    Directed::containment("request").assert_passes();
}

fn a_seeded_fault_fails(test: &str, module: &str, edit: [&str; 2]) {
    Directed::containment("id").assert_catches(test, module, &[edit]);
}

cases!(a_seeded_fault_fails {
    no_timeout: "a_subordinate_that_is_never_ready_times_out_and_then_fails_at_once",
        "axi_fence", ["waited_q + 1'b1", "waited_q"];
    a_late_answer: "the_rest_of_an_answer_is_made_up_and_a_late_one_is_swallowed",
        "axi_fence", ["is_cut_i ? {owed_key, SLVERR}", "is_cut_i ? {owed_key, answer_i | SLVERR}"];
    a_managers_stall: "time_that_a_manager_takes_is_not_the_subordinates",
        "axi_fence", ["(answer_valid_o && !answer_ready_i) ||", ""];
    a_stale_crossing: "a_subordinate_that_hung_behind_a_crossing_is_reset_alone_and_comes_back",
        "axi_detacher", ["rst_ni && may_run_q;", "rst_ni;"];
    a_stale_request: "a_subordinate_that_hung_behind_a_crossing_is_reset_alone_and_comes_back",
        "port_island", [" && !detached_o", ""];
    a_half_written_burst: "a_manager_finishes_what_it_began_and_is_then_ignored",
        "axi_manager_fence", ["!lacks_address && !is_even", "1'b0"];
    a_later_error: "the_log_keeps_the_first_error_with_its_cause",
        "error_log", ["if (is_free) error_q", "if (error_i[2:0] != 3'd0) error_q"];
});

/// `manager` is further keys of a manager that a wall keeps from writing.
fn walled(manager: &str) -> String {
    axi_pair(manager, "outstanding = 2; secure = true; access = 'read-only'")
}

fn the_walls_are_proved_for_all_time(manager: &str) {
    let result = Project::new(&walled(manager)).json("prove");
    assert_eq!(property(&result, "axi_walls")["status"], "proved", "{result:#}");
    assert_covered(&result);
}

cases!(the_walls_are_proved_for_all_time {
    in_request_order: "outstanding = 2";
    wide_and_unbuffered: "order = 'id'; buffered = false; data_width = 128";
});

const LITE: &str = "protocol = 'axi4-lite'; outstanding = 1";

cases!(catches {
    a_leaky_map: &walled(LITE), &[["axi_walls", "axi_map", " && !address_i[32]", ""]];
    data_in_a_refusal: &walled(LITE), &[["axi_walls", "axi_responses", "DECERR = 3", "DECERR = 3 | 64"]];
    a_denied_write_that_goes_on: &walled(LITE), &[["axi_walls", "axi_manager_writes", "has_data && is_mapped", "has_data"]];
});
