//! Throughput and fairness of the routers, on small networks. `make bench-throughput` has the large ones.

use serde_json::Value as Json;

use crate::support::{Project, number};

fn accepted_by_source(result: &Json) -> Vec<f64> {
    result["sources"].as_array().unwrap().iter().map(|source| number(source, "/accepted")).collect()
}

#[test]
fn by_age_far_sources_are_not_starved() {
    let worst_share = |arbiter: &str| {
        let project = Project::new(&format!("size = [8]; [router]; arbiter = '{arbiter}'"));
        let result = project.json("sim --traffic hotspot --rate 1");
        accepted_by_source(&result).into_iter().fold(1.0, f64::min) / number(&result, "/accepted")
    };
    let (in_turn, by_age) = (worst_share("round-robin"), worst_share("age"));
    assert!(in_turn < 0.2 && by_age > 0.7, "{in_turn} and {by_age}");
}

#[test]
fn weights_share_out_a_contended_port() {
    let project = Project::new("size = [4]; [router]; arbiter = 'weighted'; weights = [1, 4, 1, 2]");
    let accepted = accepted_by_source(&project.json("sim --traffic hotspot --rate 1"));
    for (share, weight) in accepted.iter().zip([1.0, 4.0, 1.0, 2.0]) {
        assert!((share * 8.0 / weight - 1.0).abs() < 0.25, "{accepted:?}");
    }
    project.assert_works(6);
}

#[test]
fn input_speedup_lifts_a_crossbar_s_throughput() {
    let accepted = |speedup: usize| {
        let shape = format!(
            "kind = 'crossbar'; size = 4; [routing]; ordered = false; [router]; vcs = 4; input_speedup = {speedup}"
        );
        number(&Project::new(&shape).json("sim --rate 1 --packet-flits 1"), "/accepted")
    };
    let (plain, sped_up) = (accepted(1), accepted(4));
    assert!(sped_up > plain + 0.05, "{plain} and {sped_up}");
}

#[test]
fn router_keys_that_cannot_work_together_are_refused() {
    for (keys, words) in [
        ("vcs = 3; input_speedup = 2", "use one of 1, 3"),
        ("storage = 'block-ram'; pipeline = 'single-cycle'", "takes a cycle to read"),
        ("arbiter = 'weighted'", "needs `router.weights`"),
        ("arbiter = 'weighted'; weights = [1, 2]", "2 weights for 9 endpoints"),
        ("arbiter = 'weighted'; weights = [0]", "use 1 to 16"),
        ("weights = [1]", "has no effect"),
        ("arbiter = 'age'; vcs = 16", "limited to 128 input VCs"),
    ] {
        Project::new(&format!("kind = 'crossbar'; size = 9; [router]; {keys}")).nocgen("check").exits(2, words);
    }
    assert_eq!(Project::new("size = [2]; [router]; input_speedup = 4").json("check")["vcs"], 4);
}
