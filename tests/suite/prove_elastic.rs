//! The elastic router's assertions, in `prove` and in simulation. tests/long/proofs.rs has a fault for each property.

use crate::prove_checks::*;
use crate::support::Project;

const PAIR: &str = "size = [2]; [router]; kind = 'elastic'";

#[test]
fn a_router_with_registers_and_credits_is_proved() {
    let shape = format!("{PAIR}; pipeline = 'two-cycle'; [link]; stages = 1");
    proves_just(&shape, &[&ELASTIC_PROPERTIES, &["credits", "sender_port"]]);
}

#[test]
fn an_unfair_arbiter_and_a_changing_header_are_caught() {
    let faults = [
        ["switch_wait", "elastic_arbiter", "sent && has_weight_left && may_go_on", "sent && asks_again"],
        ["sender_port", "elastic_injector", "in_packet_q ? header_q : header_i", "header_i"],
    ];
    catches(PAIR, &faults);
}

#[test]
fn the_assertions_hold_in_simulation_and_catch_a_fault() {
    let project = Project::new("size = [3]; [router]; kind = 'elastic'; [link]; data_width = 8");
    assert_eq!(project.json("test --mode assertions")["passed"], true);
    project.nocgen("--out out").ok();
    project.make("sim SIMULATOR=icarus MODE=assertions PACKETS=6").exits(0, "PASS");
    project.edit("out/rtl/noc_elastic_arbiter.v", "sent ? !last_i : in_packet_q", "1'b0");
    project.make("sim SIMULATOR=icarus MODE=assertions").exits(2, "__shared");
}
