//! The routers without VCs or buffers, in the simulator and in proofs.

use serde_json::Value as Json;

use crate::checks::{engines_agree, is_clean};
use crate::prove_checks::catches;
use crate::support::{Project, cases, number};

const DEFLECTION: &str = "kind = 'torus'; size = [4, 4]; one_way = true; [router]; kind = 'deflection'";
const CIRCUITS: &str = "size = [4, 4]; [router]; kind = 'circuit'";
const SLOTS: &str = "kind = 'torus'; size = [4, 4]; [router]; kind = 'tdm'";

fn recovering(shape: &str, scheme: &str) -> String {
    format!("{shape}; [routing]; recovery = '{scheme}'; [stream]; max_packet_flits = 4")
}

cases!(is_clean {
    deflection: DEFLECTION;
    circuits: CIRCUITS;
    slots: SLOTS;
    static_bubble: &recovering("size = [3, 3]", "static-bubble");
    drain: &recovering("size = [3, 3]", "drain");
});

cases!(engines_agree {
    circuits: "size = [2, 2]; [router]; kind = 'circuit'";
    spin: &recovering("kind = 'ring'; size = 5", "spin");
});

#[test]
fn deflection_reaches_its_throughput_in_both_engines() {
    let project = Project::new(DEFLECTION);
    let accepted = |options: &str| number(&project.json(&format!("sim --rate 1 {options}")), "/accepted");
    assert!(accepted("") >= 0.22 && accepted("--set topology.size=8x8") >= 0.10);
    assert_eq!(accepted("--sink-ready 0.5"), accepted("--sink-ready 0.5 --engine flat"));
}

/// Over three hops, measured and by analysis.
fn a_lone_packet_takes(shape: &str, flits: u32, cycles: f64) {
    let project = Project::new(shape);
    project.write("one.csv", format!("cycle,source,destination,flits\n100,0,3,{flits}\n"));
    let run = project.json("sim --trace one.csv");
    assert_eq!([number(&run, "/latency/max"), number(&run, "/analytic/zero_load_latency")], [cycles; 2]);
}

cases!(a_lone_packet_takes {
    deflection: DEFLECTION, 1, 5.0;
    circuits: CIRCUITS, 20, 35.0;
    spin: &recovering("size = [4, 4]", "spin"), 4, 15.0;
});

#[test]
fn no_flow_is_later_than_its_guarantee() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = |from: usize| {
        format!("{},{},{},{},400\n", from % 9, random.usize(..9), random.u32(20..300), 8 << random.u32(..3))
    };
    let rows: String = (0..20).map(&mut row).collect();
    let project =
        Project::new("size = [3, 3]; [router]; kind = 'tdm'; [clocks]; clk = '500MHz'; [flows]; file = 'f.csv'");
    project.write("f.csv", format!("from,to,MB/s,burst (bytes),latency (ns)\n{rows}"));
    let (check, run) = (project.json("check"), project.json("sim --flows"));
    for flow in run["flows"].as_array().unwrap() {
        let mut all = check["tdm"]["guarantees"].as_array().unwrap().iter();
        let own = all.find(|it| it["from"] == flow["from"] && it["to"] == flow["to"]).unwrap();
        assert!(flow["met"] == true && number(flow, "/latency/max") <= number(own, "/worst_latency"), "{flow}\n{own}");
    }
}

fn drains_after_overload(shape: &str) {
    for scheme in ["spin", "static-bubble", "drain"] {
        let project = Project::new(&recovering(shape, scheme));
        project.json("sim --rate 1 --packet-flits 1,2,4 --sink-ready 0.8 --cycles 40000");
        project.json("sim --rate 0.3 --burst 40:400 --cycles 40000");
    }
}

cases!(drains_after_overload {
    a_faulted_torus: "kind = 'torus'; size = [5, 4]; [faults]; links = [[0, 1], [6, 11]]; routers = [13]; [router]; buffer_depth = 8";
    a_spidergon: "kind = 'spidergon'; size = 12; concentration = 2";
});

/// Every property holds for all time, but that one may hold just for so many cycles.
fn is_proved(shape: &str, bounded: Option<(&str, f64)>) {
    let result = Project::new(shape).json("prove");
    let is_deep = |it: &Json, (name, cycles)| it["name"] == name && number(it, "/depth") >= cycles;
    let holds = |it: &Json| it["status"] == "proved" || bounded.is_some_and(|least| is_deep(it, least));
    assert!(result["properties"].as_array().unwrap().iter().all(holds), "{result:#}");
    assert!(result["covers"].as_array().unwrap().iter().all(|cover| cover["reached"] == true), "{result:#}");
}

/// Deep enough for a deadlock to form, and for the three rounds of 8 cycles that may follow.
const THREE_ROUNDS: Option<(&str, f64)> = Some(("arrival", 32.0));

cases!(is_proved {
    deflection_on_a_ring: "kind = 'ring'; size = 3; one_way = true; [router]; kind = 'deflection'", None;
    deflection_on_2x2: "kind = 'torus'; size = [2, 2]; one_way = true; [router]; kind = 'deflection'", None;
    deflection: DEFLECTION, Some(("arrival", 40.0));
    circuits: CIRCUITS, None;
    slots: SLOTS, Some(("delivery", 12.0));
    spin: &recovering("size = [2, 2]", "spin"), THREE_ROUNDS;
    static_bubble: &recovering("size = [2, 2]", "static-bubble"), THREE_ROUNDS;
    drain: &recovering("size = [2, 2]", "drain"), THREE_ROUNDS;
});

cases!(catches {
    a_flit_lost_at_a_stalled_sink: DEFLECTION, &[["buffers", "deflection_core", "(has_arrived && has_room)", "has_arrived"]];
    a_flit_that_yields_at_its_turn: DEFLECTION, &[["arrival", "deflection_core", "in_valid_i[1] && in_row", "in_valid_i[1] && !comes_in_column && in_row"]];
    a_circuit_that_never_stops: CIRCUITS, &[["buffers", "circuit_core", "goes[o] = !is_crowded", "goes[o] = 1'b1"]];
    a_stop_for_another_slot: SLOTS, &[["buffers", "tdm_sender", " && !stops_q[slot_i]", ""]];
    no_recovery: &recovering("size = [2, 2]", "spin"), &[["arrival", "recovery_round", "{rests_q, checks_q, acts_q};", "{rests_q, 2'b00};"]];
});
