//! Priority, weights and parallel links do what they say, on every kind of link and with every pipeline.

#[path = "../suite/share_checks.rs"]
mod checks;

use crate::support::{Project, assert_near, cases};
use checks::*;

const PIPELINES: [&str; 3] = ["single-cycle", "two-cycle", "classic"];

fn shares_hold(link: &str) {
    for pipeline in PIPELINES {
        let keys = format!("{link} router.pipeline={pipeline}");
        holds(STRICT, &keys);
        holds(NETWORKS_1_TO_7, &keys);
        if pipeline == "two-cycle" {
            // Store-and-forward gives 0.849, and the others the exact 0.875.
            let tolerance = if link.contains("store-and-forward") { 0.03 } else { 0.005 };
            let (share, _) = measure(&format!("{NETWORKS_1_TO_7} {keys} {AROUND_AN_IDLE_NETWORK}"), 4);
            assert!((share - 0.875).abs() < tolerance, "{keys}: {share}");
        }
        if pipeline != "classic" {
            holds(SENDERS_1_TO_4, &keys);
        } else if !link.contains("shared") {
            holds(SENDERS_1_TO_4, &format!("{keys} router.vcs=1"));
        } else {
            is_warned_of(SENDERS_1_TO_4, &keys, "ahead of its turn");
        }
    }
}

cases!(shares_hold {
    plain: "";
    stages: "link.stages=2";
    narrow: NARROW;
    dies: "chiplets.dies=[2,1] chiplets.phit_width=8";
    slow_die: SLOW_DIE;
    on_off: "link.flow_control=on-off";
    shared_buffers: "router.buffers=shared";
    cut_through: "router.switching=cut-through stream.max_packet_flits=4";
    store_and_forward: "router.switching=store-and-forward stream.max_packet_flits=4";
});

/// Endpoints 0 and 3 flood endpoint 2, and the die of the last two has a third of the rate.
fn senders_on_two_dies_share_by_rate_and_weight(slow_weight: usize, fast_share: f64) {
    let project = Project::new(&format!(
        "size = [2, 1]; concentration = 2; [link]; data_width = 8; \
         [router]; buffer_depth = 'auto'; arbiter = 'weighted'; weights = [1, 1, 1, {slow_weight}]; \
         [chiplets]; dies = [2, 1]; phit_width = 64; own_clocks = true; [clocks]; clk = '600MHz'; die1 = '200MHz'"
    ));
    project.write("flows.csv", "source,destination,rate\n0,2,1\n3,2,1\n");
    let run = project.json("sim --matrix flows.csv --warmup 10000 --cycles 30000");
    let [fast, slow] = [0, 3].map(|id| run["sources"][id]["accepted"].as_f64().unwrap());
    assert!((fast / (fast + slow) - fast_share).abs() < 0.05, "{fast} and {slow}");
}

cases!(senders_on_two_dies_share_by_rate_and_weight {
    as_warned: 1, 0.75;
    with_the_cure_that_the_warning_names: 3, 0.5;
});

#[test]
fn three_weighted_networks_are_proved() {
    crate::checks::proves(
        "size = [2]; [router]; vcs = 1; buffer_depth = 2; \
         [stream]; virtual_networks = 3; priority = 'weighted'; weights = [2, 1, 1]",
    );
}

/// Bit-complement traffic, at nine tenths of what two links carry.
fn parallel_links_share_the_load(pipeline: &str, link: &str, rate: f64) {
    let project = Project::new(&format!(
        "kind = 'custom'; routers = 2; concentration = 4; links = [[0, 1], [0, 1]]; \
         [router]; pipeline = '{pipeline}'; buffer_depth = 'auto'; [link]; data_width = 8; {link}"
    ));
    let run = project.json(&format!("sim --traffic bit-complement --rate {rate} --cycles 30000"));
    assert_eq!(run["verdict"], "ok");
    (0..4).for_each(|link| assert_near(&run, &format!("/links/{link}/utilisation"), 0.9, 0.04));
}

cases!(parallel_links_share_the_load {
    plain: "two-cycle", "", 0.45;
    long: "single-cycle", "stages = 2", 0.45;
    narrow: "classic", "phit_width = 8", 0.225;
});
