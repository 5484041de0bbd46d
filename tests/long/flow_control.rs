//! Each option of flow control and links in both engines and in `prove`, and what priority achieves.

use crate::checks::{a_lone_packet_takes, engines_agree, proves};
use crate::support::{Project, cases, number};

cases!(a_lone_packet_takes {
    stages: "[link]; stages = 3", 200, 213;
    classic_on_off: "pipeline = 'classic'; [link]; flow_control = 'on-off'", 200, 216;
    shared_at_full_rate: "buffers = 'shared'; [link]; stages = 2; [stream]; virtual_networks = 2", 200, 211;
    between_clocks: "[chiplets]; dies = 4; phit_width = 35; own_clocks = true", 50, 126;
});

cases!(engines_agree {
    on_off: "kind = 'ring'; size = 3; [router]; buffer_depth = 'auto'; [link]; flow_control = 'on-off'; stages = 1";
    bubble_stored: "kind = 'ring'; size = 5; [routing]; deadlock_avoidance = 'bubble'; [router]; buffer_depth = 8; \
                    switching = 'store-and-forward'; [stream]; max_packet_flits = 4";
    shared_strict: "kind = 'ring'; size = 3; [router]; vcs = 1; buffers = 'shared'; [stream]; virtual_networks = 2; priority = 'strict'";
});

cases!(proves {
    shared: "size = [2]; [router]; buffers = 'shared'; buffer_depth = 2";
    shared_deeper: "size = [2]; [router]; buffers = 'shared'; buffer_depth = 3";
    on_off: "size = [2]; [router]; vcs = 1; buffer_depth = 6; [link]; flow_control = 'on-off'; stages = 1";
    bubble_stored: "kind = 'ring'; size = 3; [routing]; deadlock_avoidance = 'bubble'; [router]; switching = 'store-and-forward'; \
                    [stream]; max_packet_flits = 2";
    classic_cut_through: "size = [2]; [router]; pipeline = 'classic'; switching = 'cut-through'; buffer_depth = 3; \
                          [stream]; max_packet_flits = 2";
    weighted_networks: "size = [2]; [routing]; ordered = false; [router]; buffer_depth = 2; \
                        [stream]; virtual_networks = 2; priority = 'weighted'; weights = [2, 1]";
    dies: "size = [2]; [router]; buffer_depth = 2; [chiplets]; dies = 2; \
           [[link.override]]; between = [[0, 1]]; buffer_depth = 3";
});

#[test]
fn only_a_clock_crossing_is_left_bounded() {
    let project = Project::new("size = [2]; [router]; buffer_depth = 2; [chiplets]; dies = 2; own_clocks = true");
    for property in project.json("prove --timeout 150")["properties"].as_array().unwrap() {
        let is_the_link_s = ["credits", "delivery"].contains(&property["name"].as_str().unwrap());
        assert!(property["status"] == "proved" || is_the_link_s && property["status"] == "bounded", "{property:#}");
    }
}

/// Both networks overload one receiver. The ratio is network 1's throughput over network 0's.
fn shares(priority: &str, ratio: std::ops::Range<f64>) {
    let project = Project::new(&format!(
        "kind = 'ring'; size = 4; [router]; vcs = 1; [stream]; virtual_networks = 2; {priority}"
    ));
    let run = project.json("sim --traffic hotspot --rate 1");
    let found = number(&run, "/networks/1/accepted") / number(&run, "/networks/0/accepted").max(1e-6);
    assert!(ratio.contains(&found) && number(&run, "/accepted") > 0.24, "{found}: {:#}", run["networks"]);
}

cases!(shares {
    strict: "priority = 'strict'", 100.0..f64::MAX;
    weighted: "priority = 'weighted'; weights = [1, 3]", 2.7..3.3;
});

/// They would not, if one blocked packet could fill all the common slots.
#[test]
fn shared_buffers_carry_more_than_private_ones_of_the_same_size() {
    let project =
        Project::new("kind = 'torus'; size = [6, 6]; [routing]; ordered = false; [router]; vcs = 4; buffer_depth = 2");
    let accepted = |kind| number(&project.json(&format!("sim --rate 1 --set router.buffers={kind}")), "/accepted");
    assert!(accepted("shared") > 1.1 * accepted("private"));
}
