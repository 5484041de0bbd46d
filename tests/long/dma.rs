//! The DMA engine over the range of its parameters, and a seeded fault for each of its promises.

use crate::axi_support::*;
use crate::dma_support::*;
use crate::support::*;

fn the_engine_does_what_its_model_does(seed: &str, parameters: [usize; 5]) {
    let names = ["ADDRESS_WIDTH", "SIZE", "LONGEST", "OUTSTANDING", "WINDOWS"];
    let pairs: Vec<_> = names.iter().zip(parameters).map(|(name, value)| format!("{name}={value}")).collect();
    let engine = Engine::new();
    engine.lint(&pairs.join(" ")).ok();
    engine.cocotb(&pairs.join(" "), &[("SEED", seed), ("ROUNDS", "12")]).exits(0, ALL_PASS);
}

cases!(the_engine_does_what_its_model_does {
    smallest: "2", [13, 2, 4, 1, 1];
    largest: "3", [64, 7, 8, 64, 64];
    longest_bursts: "4", [32, 2, 8, 2, 2];
    odd_numbers: "5", [33, 5, 5, 3, 5];
    two_requests_a_beat: "6", [20, 6, 4, 16, 8];
    two_beats_a_request: "7", [48, 4, 4, 16, 3];
});

const ERRORS: &str = "each_error_has_its_status_and_the_next_request_works";
const STALL: &str = "a_long_stall_of_the_writes_loses_no_data";
const QUEUES: &str = "a_full_completion_queue_holds_the_engine_and_a_broken_one_halts_it";
const SECURE: &str = "only_a_secure_program_makes_it_issue_secure_accesses";

cases!(a_seeded_fault_fails {
    any_key: RANDOM, "dma_windows", " && key_i[31:8] == tag", "", "a wrong status";
    any_right: RANDOM, "dma_windows", "rights[right_i]", "|rights", "a wrong status";
    one_byte_past_the_window: RANDOM, "dma_windows", "last_i <= last", "last_i <= last + 33'd1", "a wrong status";
    wrapping_addresses: ERRORS, "dma_ranges", "sum[ADDRESS_WIDTH] || ", "", "AssertionError";
    lost_high_bits: RANDOM, "dma_ranges", " || is_far_i", "", "a wrong status";
    goes_on_after_an_error: ERRORS, "dma", "stop_i            (has_failed)", "stop_i(1'b0)", "a wrong byte is written";
    early_completion: RANDOM, "dma_mover", "is_quiet_o = &is_quiet", "is_quiet_o = is_quiet[0]", "a byte has not landed";
    write_before_its_data: RANDOM, "dma_mover", "(has_ended),\n      .commits_o", "(1'b1),\n      .commits_o", "Error";
    read_without_room: STALL, "dma_mover", "has_all_i    (1'b0)", "has_all_i(1'b1)", "a wrong byte is written";
    stale_lanes: RANDOM, "dma_aligner", "!strobes_o[lane] ? 8'd0", "!strobes_o[lane] ? 8'd1", "a lane without a strobe shows data";
    overrun: QUEUES, "dma_queues", " && (unread & laps_q) == 16'd0", "", "the completion queue is overrun";
    unnoticed_loss: QUEUES, "dma_queues", "if (lost_i) is_halted_o <= 1'b1;", "", "AssertionError";
    anyone_may_be_secure: SECURE, "dma_registers", "write_is_secure_i && is_stopped", "is_stopped", "AssertionError";
    always_secure: SECURE, "dma", "!is_secure, 1'b0}", "2'b00}", "a wrong length or protection";
    inherited_windows: SECURE, "dma_registers", " || (sets_control && changes_hands)", "", "a wrong status";
});

cases!(a_long_copy_has_its_rate {
    across_a_mesh: 0.98, "size = [3, 3]", "", "", MISALIGNED;
    interleaved: 0.98, CROSSBAR, "", "interleave = 256", &format!("{MISALIGNED} STRIPE=256");
    slow_memory: 0.98, CROSSBAR, "", "", &format!("{MISALIGNED} LATENCY=20");
    far_memory: 0.90, CROSSBAR, "read_buffer = 256", "", &format!("{MISALIGNED} LATENCY=200");
});

#[test]
fn a_far_memory_needs_a_buffer_that_covers_the_way() {
    assert!(rate(CROSSBAR, "", "", &format!("{MISALIGNED} LATENCY=200")) < 0.25);
}

#[test]
fn the_example_passes_every_bench_and_cocotb_2() {
    let project = example("dma");
    project.assert_works(4);
    cocotb_in("venv-cocotb2", &project, "PACKETS=3").exits(0, "TESTS=4 PASS=4").exits(0, "dma has served");
}

/// One or two engines, among memories of other widths, clocks and rights.
fn random_config(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let (widths, clocks) = (["32", "64", "128", "512"], ["", "", "; clock = 'a'", "; clock = 'b'"]);
    let parts = [
        pick(&["size = [1, 1]", "size = [2, 1]", "kind = 'ring'; size = 3"]),
        "; [[endpoint]]; name = 'cpu'; role = 'manager'",
        pick(&["; protocol = 'axi4-lite'", "; max_burst = 16; data_width = 128", "; max_burst = 16; order = 'id'"]),
        pick(&["", "; remap = [[0x9000, 0x40000, '4KiB']]"]),
        "; [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x40000; data_width = ",
        pick(&widths),
        pick(&clocks),
        pick(&["", "", "; count = 2"]),
        pick(&["", "; outstanding = 1", "; outstanding = 3"]),
        pick(&["", "; max_burst = 32", "; read_buffer = 256"]),
        pick(&["", "; windows = 1", "; secure = true", "; priority = 2"]),
        pick(&["", "; address_width = 20", "; address_width = 64; remap = [['0xffff000000000000', 0, '16KiB']]"]),
        "; [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '8KiB'; count = 2; data_width = ",
        pick(&widths),
        pick(&clocks),
        pick(&["", "; interleave = 64", "; interleave = 512", "; max_burst = 4; id_width = 0"]),
        "; [[endpoint]]; name = 'other'; role = 'subordinate'; base = 0x10000; size = '4KiB'",
        pick(&["; protocol = 'axi4-lite'; data_width = 32", "; isolate = true", ""]),
        pick(&["", "; secure = true", "; access = 'read-only'", "; access = 'write-only'"]),
    ];
    parts.concat()
}

fn engines_work_in_a_random_system(seed: u64) {
    let config = random_config(seed);
    println!("{config}");
    let project = Project::new(&config);
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    shipped_test(&project).exits(0, "TESTS=1 PASS=1").exits(0, "has served");
}

cases!(engines_work_in_a_random_system { seed_1: 1; seed_2: 2; seed_3: 3; seed_4: 4; seed_5: 5; seed_6: 6; });
