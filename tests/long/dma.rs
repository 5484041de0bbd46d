//! The DMA engine over the range of its parameters, and a seeded fault for each of its promises.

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
