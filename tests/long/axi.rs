//! Memory-mapped fabrics of random shapes, the large example, and a seeded fault for each cocotb test of faults.

use crate::axi_support::*;
use crate::support::*;

fn pick<'a, T: ?Sized>(random: &mut fastrand::Rng, choices: &[&'a T]) -> &'a T {
    choices[random.usize(..choices.len())]
}

fn random_endpoint(random: &mut fastrand::Rng, index: usize, is_manager: bool) -> String {
    let role = if is_manager { "manager" } else { "subordinate" };
    let mut text = format!("[[endpoint]]; name = 'e{index}'; role = '{role}'; outstanding = {}", random.usize(1..10));
    text += pick(random, &["", "", "; clock = 'a'", "; clock = 'b'"]);
    text += pick(random, &["", "; address_width = 24", "; address_width = 64"]);
    if random.usize(..4) == 0 {
        text += &format!("; protocol = 'axi4-lite'; data_width = {}", 32 << random.usize(..2));
    } else {
        text += &format!("; data_width = {}; id_width = {}", 32 << random.usize(..6), random.usize(..7));
        text += &format!("; max_burst = {}", 1 << random.usize(if is_manager { 4 } else { 0 }..9));
        text += pick(random, &["", "; user_width = 5"]);
    }
    if is_manager {
        return text + pick(random, &["", "", "; buffered = false"]);
    }
    text += &format!("; base = {}; size = '24KiB'", index << 20);
    text + pick(random, &["", "; count = 2", "; count = 2; interleave = 128", "; count = 2; interleave = 4096"])
}

/// Up to three managers and four subordinates.
fn random_config(seed: u64) -> String {
    let random = &mut fastrand::Rng::with_seed(seed);
    let shapes = ["size = [2, 1]", "kind = 'ring'; size = 4", "kind = 'crossbar'; size = 7", "kind = 'bus'; size = 7"];
    let mut text = pick(random, &shapes).to_owned();
    text += pick(random, &["", "; [link]; data_width = 32", "; [link]; data_width = 128"]);
    text += pick(random, &["", "; [router]; pipeline = 'single-cycle'", "; [router]; vcs = 2; buffer_depth = 2"]);
    let managers = random.usize(1..4);
    for index in 0..managers + random.usize(1..3) {
        text += &format!("; {}", random_endpoint(random, index, index < managers));
    }
    text
}

fn a_random_system_works(seed: u64) {
    let config = random_config(seed);
    println!("{config}");
    Project::new(&config).assert_works(8);
}

cases!(a_random_system_works {
    seed_1: 1; seed_2: 2; seed_3: 3; seed_4: 4; seed_5: 5; seed_6: 6;
    seed_7: 7; seed_8: 8; seed_9: 9; seed_10: 10; seed_11: 11; seed_12: 12;
});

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
        "subordinate_writes", "request_valid_i && in_data_q;", "request_valid_i && in_data_q && !aw_valid_o;";
    early_data: "data_may_come_before_its_address", "manager_writes", "w_ready_o = can_step", "w_ready_o = !busy_q || can_step";
    interleaving: "write_bursts_do_not_interleave", "manager_writes", "({ends_piece, flit})", "({busy_q, flit})";
    order: "one_id_to_a_slow_and_a_fast_subordinate_stays_in_order", "tracker", "& oldest_q & answers", "& youngest_q & answers";
    stability: "stalled_responses_do_not_change", "manager_writes", " && (!b_valid_o || b_ready_i)", "";
    last_beat: "width_conversion_keeps_a_stalled_last_beat", "manager_reads", " && (!r_valid_o || r_ready_i)", "";
    strobes: "width_conversion_puts_single_bytes_in_their_lanes", "manager_writes", "strobes & active", "strobes";
    unknowns: "unknown_payloads_stay_out_of_the_handshakes", "tracker", "response_i ? used_q & oldest_q & answers_alike : none", "used_q & oldest_q & answers_alike";
    attributes: "attributes_and_user_signals_are_carried", "splitter", "lock_q && first_q", "lock_q && !first_q";
    exclusives: "exclusive_accesses_keep_managers_apart", "subordinate_writes", "piece[LOCK] && exclusive_fails_i", "1'b0";
});
