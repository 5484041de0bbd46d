//! What priorities, limits, isolation and weights promise, under a Verilog bench.

#[path = "../../benches/support/axi_service.rs"]
mod bench;

use self::bench::*;
use crate::axi_speed::axi_systems::{self, Figures};
use crate::support::*;

fn built(topology: &str, keys: [&str; 3]) -> (Project, impl Fn(&[&str]) -> Figures + use<>) {
    let project = Project::new(&shape(topology, keys));
    project.nocgen("--out out").ok();
    let run = bench(&project.path("out"));
    (project, run)
}

fn others(figures: &Figures) -> [f64; 3] {
    ["rate1", "rate2", "rate3"].map(|name| figures[name])
}

fn video_gets_all_it_asks_for_beside_three_floods(topology: &str, keys: [&str; 3], options: &str) {
    let (_project, run) = built(topology, keys);
    for way in WAYS {
        let (idle, busy) = (run(&[VIDEO, way, options]), run(&[VIDEO, FLOODS, way, options]));
        assert!(busy["rate0"] >= 0.245 && busy["worst0"] < idle["worst0"] + 80.0, "{way} {idle:?} {busy:?}");
        assert!(others(&busy).iter().all(|&rate| rate > 0.2), "{way} {busy:?}");
    }
}

cases!(video_gets_all_it_asks_for_beside_three_floods {
    on_a_crossbar: CROSSBAR, ["priority = 1", "", ""], "";
    on_a_mesh: MESH, ["priority = 1", "", ""], "";
    by_axqos_at_a_far_memory: CROSSBAR, [BY_AXQOS, BY_AXQOS, "latency = 100"], "+qos0=8 +latency=100";
});

#[test]
fn the_higher_axqos_of_two_floods_gets_the_more() {
    let figures = built(CROSSBAR, [BY_AXQOS, BY_AXQOS, ""]).1(&[FLOODS, "+qos2=7"]);
    assert!(figures["rate2"] > 5.0 * figures["rate1"].max(figures["rate3"]), "{figures:?}");
}

#[test]
fn without_a_priority_video_falls_behind() {
    let busy = built(CROSSBAR, [""; 3]).1(&[VIDEO, FLOODS]);
    assert!(busy["rate0"] < 0.125 && busy["worst0"] > 1000.0, "{busy:?}");
}

#[test]
fn a_flood_of_the_highest_priority_starves_nobody() {
    let (_project, run) = built(MESH, ["priority = 1", "", ""]);
    for way in WAYS {
        let busy = run(&["+len0=16", FLOODS, way]);
        assert!(busy["rate0"] > 0.8 && others(&busy).iter().all(|&rate| rate >= 0.015), "{way} {busy:?}");
    }
}

/// Two memories answer at once, and share the links back.
#[test]
fn responses_have_the_priority_too() {
    let (_project, run) = built("size = [3, 3]\n[routing]\nalgorithm = 'yx'", ["priority = 1", "", ""]);
    let busy = run(&["+len0=16 +len1=16 +ram1=1"]);
    assert!(busy["rate0"] > 0.85 && busy["rate1"] < 0.15, "{busy:?}");
}

fn beside_a_stuck_memory_a_bystander_keeps(keys: &str, share: std::ops::RangeInclusive<f64>) {
    let (_project, run) = built(MESH, ["", "", keys]);
    for way in WAYS {
        let figures = run(&[BYSTANDER, way]);
        assert!(share.contains(&figures["rate0"]), "{way} {figures:?}");
    }
}

cases!(beside_a_stuck_memory_a_bystander_keeps {
    nothing: "", 0.0..=0.0;
    its_rate_with_isolation: "isolate = true", 0.95..=1.0;
});

#[test]
fn a_limit_holds_its_manager_and_no_other() {
    let (_project, run) = built(CROSSBAR, ["limit = '1.2GB/s'", "", ""]);
    for way in WAYS {
        let figures = run(&["+len0=4 +len1=16", way]);
        assert!((figures["rate0"] - 0.15).abs() < 0.01 && figures["rate1"] > 0.8, "{way} {figures:?}");
    }
}

#[test]
fn weights_go_by_name() {
    let weighted = format!("{CROSSBAR}\n[router]\narbiter = 'weighted'\nweights = {{ cpu0 = 5 }}");
    let figures = built(&weighted, [""; 3]).1(&["+len0=4 +len1=4 +len2=4 +len3=4 +writes"]);
    assert!((figures["rate0"] - 0.625).abs() < 0.02, "{figures:?}");
}
