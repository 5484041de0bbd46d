//! Circuit routers, and those that share the links by time.

use serde_json::Value as Json;

use crate::floods::{Floods, NARROW, generated, is_refused, works};
use crate::support::{Project, cases, number};

const FLOWS: &str = "[clocks]; clk = '100MHz'; \
    [[flow]]; from = '0'; to = '3'; bandwidth = '50MB/s'; [[flow]]; from = '1'; to = '3'; bandwidth = '20MB/s'; \
    latency = '200ns'; [[flow]]; from = '2'; to = '1'; bandwidth = '5MB/s'; [[flow]]; from = '3'; to = '1'; bandwidth = '25MB/s'";

cases!(works {
    circuits_with_a_monitor: "size = [2, 2]; [routing]; algorithm = 'west-first'; [router]; kind = 'circuit'; [monitor]; counters = true";
    circuits_through_stages: "kind = 'butterfly'; radix = 2; levels = 2; [router]; kind = 'circuit'";
    slots_for_all_pairs: "kind = 'ring'; size = 3; one_way = true; [router]; kind = 'tdm'; buffer_depth = 1";
    slots_for_flows: &format!("size = 2; concentration = 2; [router]; kind = 'tdm'; {FLOWS}");
});

#[test]
fn a_circuit_carries_a_beat_a_cycle_and_its_receiver_s_queue_is_no_deeper_than_it_must_be() {
    let project = generated(&format!("size = 4; [router]; kind = 'circuit'; {NARROW}"));
    let served = Floods { endpoints: 4, pairs: &[(0, 3)], packet: 100, ..Floods::default() }.on(&project);
    assert!(served[0].rate > 0.85 && served[0].longest_gap <= 16, "{served:?}");
    let stalled = Floods { endpoints: 4, pairs: &[(0, 3)], stalled: Some(3), packet: 100 };
    assert!(!stalled.printed(&project).contains("FAIL"));
    for kind in ["2port", "3port"] {
        project.edit(&format!("out/rtl/noc_router_{kind}.v"), "(9)", "(8)");
    }
    assert!(stalled.printed(&project).contains("u_ejector.u_buffers"));
}

#[test]
fn a_flow_gets_its_slots_whatever_the_others_do() {
    let project = generated(&format!("size = 4; [router]; kind = 'tdm'; {NARROW}; {FLOWS}"));
    let check = project.json("check");
    let (period, guarantees) = (number(&check, "/tdm/period"), check["tdm"]["guarantees"].as_array().unwrap());
    let all = [(0, 3), (1, 3), (2, 1), (3, 1)];
    let floods = |pairs, stalled| Floods { endpoints: 4, pairs, stalled, packet: 1 }.on(&project);
    let (together, beside_a_stall) = (floods(&all, None), floods(&all, Some(1)));
    for ((served, guarantee), needed) in together.iter().zip(guarantees).zip([50.0, 20.0, 5.0, 25.0]) {
        assert!((served.rate - number(guarantee, "/flits_per_cycle")).abs() < 0.01, "{served:?}: {guarantee}");
        assert!(number(guarantee, "/mb_s") >= needed && served.longest_gap as f64 <= period, "{guarantee}");
    }
    assert!(number(&guarantees[1], "/worst_latency_ns") <= 200.0);
    assert_eq!(beside_a_stall[..2], together[..2]);
    assert_eq!((beside_a_stall[2].rate, floods(&all[..1], None)[0]), (0.0, together[0]));
}

#[test]
fn flows_that_no_table_can_carry_are_named() {
    let project = Project::new(&format!("size = 4; [router]; kind = 'tdm'; {NARROW}; {FLOWS}"));
    project.nocgen("check --set flow.0.bandwidth=90MB/s").exits(1, "would need");
    project
        .nocgen("check --set flow.1.latency=50ns")
        .exits(1, "from endpoint 1 to 3 has a bound of 5.0 cycles, and needs 7");
    project.nocgen("check --set clocks=default").exits(2, "need the rate of the clock");
    let all_pairs: Json = Project::new("size = [2, 2]; [router]; kind = 'tdm'").json("check");
    assert_eq!(all_pairs["tdm"]["guarantees"].as_array().unwrap().len(), 16);
}

#[test]
fn circuits_that_could_wait_in_a_cycle_are_refused() {
    Project::new("kind = 'ring'; size = 6; [router]; kind = 'circuit'")
        .nocgen("check")
        .exits(1, "can deadlock")
        .exits(1, "up-down");
}

cases!(is_refused {
    circuits_with_valiant: "size = 3; [routing]; algorithm = 'valiant'; [router]; kind = 'circuit'", "has no VCs";
    circuits_on_dies: "size = 2; [router]; kind = 'circuit'; [chiplets]; dies = 2", "plain links of one cycle";
    slots_with_adaptive_routing: "size = [2, 2]; [routing]; algorithm = 'odd-even'; [router]; kind = 'tdm'", "one path";
    an_odd_queue: "size = 2; [router]; kind = 'tdm'; buffer_depth = 3", "a power of two";
    too_many_pairs: "size = [17, 16]; [router]; kind = 'tdm'", "limited to 256 endpoints";
});

#[test]
fn a_tdm_router_alone_has_its_long_table_as_a_parameter() {
    let project = Project::new("size = [4, 4]; [router]; kind = 'tdm'");
    project.nocgen("--out out --router-only").ok();
    assert!(project.read("out/rtl/noc_router.v").contains("SWITCH = {\n"));
    project.make("lint").ok();
}
