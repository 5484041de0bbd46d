//! Dual planes in Verilator: many cut links, other routers and links, and `sim`.

use crate::patience_checks;
use crate::scripted::{LINKS, PIPELINES};
use crate::support::{Project, assert_near, cases, number};

const PLANES: &str = "[dual_plane]; enabled = true; patience_cycles = 100";

fn survives(shape: &str) {
    let project = Project::new(&format!("{shape}; {PLANES}"));
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    let run = project.make("sim PACKETS=640").exits(0, "PASS packets=");
    assert!(!run.stdout.contains(" cut=0 "), "{run:?}");
}

cases!(survives {
    a_ring_with_two_data_bits: "kind = 'ring'; size = 5; [link]; data_width = 2";
    narrow_deep_links: "size = [2, 1]; [router]; vcs = 1; buffer_depth = 32; [link]; data_width = 16; phit_width = 2";
    slow_links_and_shared_routers: "size = [2, 1]; concentration = 3; [router]; vcs = 1; [link]; data_width = 16; stages = 3";
});

#[test]
fn patience_holds_on_every_link_and_pipeline() {
    LINKS
        .into_iter()
        .for_each(|link| PIPELINES.into_iter().for_each(|pipeline| patience_checks::holds(link, pipeline, 32)));
}

#[test]
fn the_bench_catches_a_plane_that_load_can_fail() {
    let project = Project::new(
        "kind = 'bus'; size = 4; [router]; vcs = 1; buffer_depth = 1; pipeline = 'single-cycle'; [link]; data_width = 8; \
         [dual_plane]; enabled = true; patience_cycles = 48",
    );
    project.assert_works(4);
    project.edit("out/rtl/noc_plane_control.v", " && silence_q == IS_SILENT[SILENCE_WIDTH-1:0]", "");
    project.make("sim SIMULATOR=icarus").exits(2, "a sound plane was declared failed");
}

#[test]
fn two_planes_carry_what_one_link_cannot_and_match_the_predicted_latency() {
    let project = Project::new(&format!(
        "size = [2, 1]; concentration = 2; [router]; vcs = 1; [link]; data_width = 16; {PLANES}"
    ));
    // Both endpoints of each router send across the one link.
    let loaded = project.json("sim --traffic bit-complement --rate 0.8 --packet-flits 16");
    assert_eq!(loaded["verdict"], "ok");
    assert_near(&loaded, "/planes/0/mean_utilisation", number(&loaded, "/planes/1/mean_utilisation"), 0.1);
    let idle = project.json("sim --traffic bit-complement --rate 0.005");
    assert_near(&idle, "/latency/min", number(&idle, "/analytic/zero_load_latency"), 0.01);
    project.nocgen("sim --rate 0.1 --replies 2").exits(2, "dual planes carry one stream");
}
