//! Random fabrics with segments, cocotb 2, and a seeded fault for each check of the protocols beside AXI.

use crate::axi_random::{SHORT_BURSTS, assert_is_clean_and_works};
use crate::axi_random_peripherals::config;
use crate::axi_support::*;
use crate::support::*;

fn a_random_system_works(seed: u64) {
    assert_is_clean_and_works(&Project::new(&config(seed)), SHORT_BURSTS);
}

cases!(a_random_system_works {
    seed_1: 1; seed_2: 2; seed_3: 3; seed_4: 4; seed_5: 5; seed_6: 6; seed_7: 7; seed_8: 8;
    seed_9: 9; seed_10: 10; seed_11: 11; seed_12: 12; seed_13: 13; seed_14: 14; seed_15: 15;
});

#[test]
fn the_seeds_draw_every_protocol_and_every_wall() {
    let configs: String = (1..=16).map(|seed| config(seed) + ";").collect();
    let managers = ["axi4", "axi4-lite", "ahb-lite", "wishbone"].map(|it| format!("'manager'; protocol = '{it}'"));
    let narrow = ["apb", "axi4", "axi4-lite", "ahb-lite", "wishbone"].map(|it| format!("'{it}'; data_width = 8;"));
    let keys = ["reaches", "remap", "read-only", "write-only", "secure", "timeout", "detachable", "isolate", "errors"];
    let wanted = managers.into_iter().chain(narrow).chain(keys.map(String::from));
    assert_eq!(wanted.filter(|keys| !configs.contains(keys)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn cocotb_2_drives_every_protocol() {
    let directed = Directed::peripherals();
    cocotb_in("venv-cocotb2", &directed.project, &directed.arguments).exits(0, directed.all_pass);
    cocotb_in("venv-cocotb2", &directed.project, "PACKETS=3").exits(0, "TESTS=3 PASS=3");
}

fn the_bench_catches(module: &str, edit: [&str; 2], words: &str) {
    let project = example("peripherals");
    project.nocgen("--out out").ok();
    seed_fault(&project, module, &[edit]);
    project.make("sim SIMULATOR=icarus PACKETS=12 PLUSARGS=+bytes=32").exits(2, words);
}

cases!(the_bench_catches {
    no_setup_phase: "apb_driver", ["rst_ni && psel_o && !done_o", "rst_ni && (start_i || psel_o) && !done_o"], "PENABLE";
    strobes_in_a_read: "apb_driver", ["lanes_i & {1 << SIZE{write_i}}", "lanes_i"], "a read has strobes";
    a_stall_that_is_ignored: "wishbone_driver", ["stb_o && stall_i", "1'b0"], "CYC is low in a cycle";
    an_error_of_one_cycle: "ahb_bridge", ["{!has_failed, has_failed}", "{1'b1, has_failed}"], "ERROR does not take two cycles";
    a_write_without_strobes: "segment_walker", ["(!write_o || |lanes_o)", "1'b1"], "has no bytes";
});

fn cocotb_catches(test: &str, module: &str, edit: [&str; 2]) {
    Directed::peripherals().assert_catches(test, module, &[edit]);
}

const ERRORS: &str = "every_protocols_error_reaches_every_kind_of_manager";

cases!(cocotb_catches {
    a_lost_pslverr: ERRORS, "apb_driver", ["pready_i, pslverr_i,", "pready_i, 1'b0,"];
    a_lost_hresp: ERRORS, "ahb_driver", ["failed_q || hresp_i", "failed_q"];
    a_lost_err: ERRORS, "wishbone_driver", ["err_i), err_i,", "err_i), 1'b0,"];
    a_wait_state_that_is_ignored: "long_stalls_lose_nothing_while_all_managers_share_a_segment",
        "apb_driver", ["penable_o && pready_i", "penable_o"];
    a_lost_pprot: "strobes_sizes_and_prot_reach_the_members", "apb_driver", ["{write_i, prot_i, data_i}", "{write_i, 3'd0, data_i}"];
    data_from_behind_a_wall: "walls_stand_between_the_members_of_one_page", "segment_gate", ["!mapped_i || !allowed_i", "!mapped_i"];
    a_late_member_that_is_forgiven: "a_late_member_is_cut_off_alone_until_it_is_attached_again",
        "segment_gate", ["(late_q || ", "(1'b0 || "];
    a_bridge_that_stays_open: "a_detached_manager_waits_and_loses_nothing", "wishbone_bridge", ["stall_o && !close_i", "stall_o"];
});
