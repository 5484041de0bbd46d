//! What a memory-mapped fabric promises in cycles, under a Verilog bench and in the simulator.

#[path = "../../benches/support/axi_systems.rs"]
pub mod axi_systems;

use std::collections::BTreeMap;

use self::axi_systems::*;
use crate::axi_support::PAIR;
use crate::support::*;

const FULL_RATE: f64 = 0.97;

fn time(system: System, parts: &[&str], lengths: &[usize]) -> BTreeMap<String, f64> {
    let project = Project::new(&system.shape());
    project.nocgen("--out out").ok();
    system.time(&project.path("out"), parts, lengths)
}

/// Only a guarded manager can stall without stopping another, and only with `order = "id"` can a read overtake.
fn it_is_quick(system: System, added: f64, is_guarded: bool, overtakes: bool) {
    let parts = ["latency", "stall", if overtakes { "lockstep" } else { "" }];
    let figures = time(system, &parts, &[1, if overtakes { 17 } else { 65 }]);
    assert_eq!(figures["added"], added);
    assert!(least(&figures, "_of_") >= FULL_RATE, "{figures:?}");
    assert_eq!(least(&figures, "_stall"), f64::from(is_guarded), "{figures:?}");
    assert_eq!(figures["behind_a_slow_read"] == figures["alone"], overtakes, "{figures:?}");
}

cases!(it_is_quick {
    plain: PLAIN, 2.0, false, true;
    guarded: GUARDED, 3.0, true, true;
    mesh: MESH, 5.0, true, true;
    defaults: DEFAULTS, 5.0, true, false;
});

#[test]
fn a_far_memory_needs_a_read_buffer_that_covers_the_way() {
    let [usual, deep] = [GUARDED, DEEP].map(|system| time(system, &["far"], &[])["far_reads"]);
    assert!(usual < 0.25 && deep >= FULL_RATE, "{usual} and {deep}");
}

#[test]
fn managers_on_a_mesh_get_equal_shares_of_a_memory() {
    let figures = time(MESH, &["shares"], &[]);
    assert!(least(&figures, "_share_") >= 0.24, "{figures:?}");
}

fn the_simulator_measures_what_analysis_predicts(keys: &str, added: f64) {
    let project = Project::new(&format!("size = [2, 1]; {}", PAIR.replace("'manager'", &format!("'manager'; {keys}"))));
    for flits in [1, 64] {
        let busy = project.json(&format!("sim --rate 1 --packet-flits {flits} --warmup 500 --cycles 6600"));
        for direction in ["read", "write"] {
            assert!(number(&busy, &format!("/managers/0/{direction}/beats_per_cycle")) >= FULL_RATE, "{busy:#}");
        }
    }
    // The memory itself answers in one cycle.
    let quiet = project.json("sim --rate 0.01 --packet-flits 1 --direction read");
    assert_eq!(number(&quiet, "/latency/max") - 1.0, added);
    assert_eq!((&quiet["verdict"], number(&quiet, "/managers/0/write/bursts")), (&"ok".into(), 0.0));
    assert_near(&quiet, "/accepted", 0.01, 0.003);
    for options in ["1 --direction read", "8 --direction write", "1 --direction write --set endpoint.1.latency=30"] {
        let idle = project.json(&format!("sim --rate 0.01 --packet-flits {options}"));
        assert_near(&idle, "/analytic/zero_load_latency", number(&idle, "/latency/min"), 0.01);
    }
    assert_eq!(project.json("sim --rate 0.9 --packet-flits 1 --set endpoint.1.latency=30")["verdict"], "saturated");
    let curve = project.json("sweep --direction read --warmup 200 --cycles 2000 --out curves");
    assert!((0.6..=1.0).contains(&number(&curve, "/saturation")), "{curve:#}");
    project.nocgen("sim --rate 0.1 --packet-flits 300").exits(2, "from 1 to 256");
}

cases!(the_simulator_measures_what_analysis_predicts {
    by_default: "", 7.0;
    plain: "order = 'id'; buffered = false", 4.0;
});
