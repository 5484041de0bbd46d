//! `prove` on a small router: it proves the real RTL, and fails each property on a seeded fault.

use crate::checks::{proves, statuses};
use crate::prove_checks::catches;
use crate::support::{Project, cases};

const SMALL: &str = "size = [2]; [router]; buffer_depth = 2";

cases!(proves {
    one_vc: "size = [2]; [router]; vcs = 1; pipeline = 'single-cycle'; arbiter = 'matrix'";
    adaptive_by_age: "size = [2]; [routing]; algorithm = 'adaptive'; [router]; arbiter = 'age'; input_speedup = 2; \
                      storage = 'sram'; buffer_depth = 2";
});

fn fails(faults: &[[&str; 4]]) {
    catches(SMALL, faults);
}

cases!(fails {
    grants: &[["grants", "round_robin_arbiter", "request_i & ~g_distance[N-1].beaten", "request_i"]];
    credits: &[["credits", "credit_counter", "| (free_q & refund_i)", ""]];
    delivery: &[["delivery", "memory", "] <= data_i;", "] <= data_i ^ (write_address_i == 3);"]];
    buffers_and_sender_port: &[
        ["buffers", "output_offer", "held & {N{room_i[v]}}", "held"],
        ["sender_port", "injector", "(!full_q || send)", "1'b1"],
    ];
    ownership_and_switch_wait: &[
        ["ownership", "output_vcs", "~owned_d & ~claim_i", "~claim_i"],
        ["switch_wait", "arbiter", "hold_i & {N{~expired_q}}", "hold_i"],
    ];
    vc_wait_and_receiver_port: &[
        ["vc_wait", "output_vcs", "~owned_d & ~claim_i", "~owned_d"],
        ["receiver_port", "ejector", "valid_o = |shown", "valid_o = |shown && (ready_i || !locked_q)"],
    ];
});

#[test]
fn a_proof_that_runs_out_of_time_is_not_called_proved() {
    let run = Project::new("size = [2]; [router]; vcs = 3; buffer_depth = 8")
        .nocgen("prove --timeout 1 --json")
        .exits(0, "a longer --timeout");
    assert!(statuses(&run.json()).contains(&"timeout"));
    Project::new(SMALL).nocgen("prove --rtl absent").exits(2, "generated from this config");
}

#[test]
fn the_assertions_hold_in_simulation_and_catch_a_fault() {
    let project = Project::new("size = [3]; [link]; data_width = 8");
    assert_eq!(project.json("test --mode assertions")["passed"], true);
    project.nocgen("--out out").ok();
    project.make("sim SIMULATOR=icarus MODE=assertions PACKETS=6").exits(0, "PASS");
    project.edit("out/rtl/noc_credit_counter.v", "| (free_q & refund_i)", "");
    project.make("sim SIMULATOR=icarus MODE=assertions").exits(2, "u_credits__fifo");
}
