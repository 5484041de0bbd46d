//! The algorithms: what is accepted, the loads that they give, and the proof's certificate.

use serde_json::Value as Json;

use crate::support::{Project, assert_near, number};

#[test]
fn exactly_the_twelve_safe_turn_models_are_accepted() {
    let project = Project::new("size = [4, 4]; [routing]; algorithm = 'turn-model'");
    let left = ["north-west", "west-south", "south-east", "east-north"];
    let reversed = ["west-north", "south-west", "east-south", "north-east"];
    for (a, b) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        let run = project.nocgen(&format!("check --json --set routing.forbid=[{},{}]", left[a], reversed[b]));
        let check = run.exits(i32::from(a == b), "").json();
        assert_eq!(check["cycle"].as_array().unwrap().is_empty(), a != b);
    }
    project.nocgen("check --set routing.forbid=[north-west]").exits(1, "can deadlock");
}

#[test]
fn bounds_match_closed_forms() {
    let mesh = |algorithm: &str| format!("size = [8, 8]; [routing]; algorithm = '{algorithm}'");
    let ring = |algorithm: &str| format!("kind = 'ring'; size = 8; [routing]; algorithm = '{algorithm}'");
    for (shape, path, value) in [
        (mesh("xy"), "/worst_case/throughput_bound", 1.0 / 7.0),
        (mesh("o1turn"), "/throughput_bound/transpose", 2.0 / 7.0),
        (mesh("o1turn"), "/worst_case/throughput_bound", 0.25),
        (mesh("valiant"), "/throughput_bound/transpose", 0.25),
        (mesh("valiant"), "/worst_case/throughput_bound", 0.25),
        (mesh("adaptive"), "/throughput_bound/transpose", 0.5),
        (mesh("adaptive"), "/throughput_bound/bit-complement", 0.25),
        (ring("xy"), "/throughput_bound/tornado", 1.0 / 3.0),
        (ring("weighted-random"), "/throughput_bound/tornado", 8.0 / 15.0),
        (ring("shortest-path"), "/vc_classes", 2.0),
        (mesh("shortest-path"), "/vc_classes", 1.0),
        ("size = [2, 2, 2, 2]".into(), "/bisection_links", 8.0),
        ("size = [9, 1]; express = 4".into(), "/diameter", 3.0),
        ("kind = 'torus'; size = [8, 5]".into(), "/link_length/max", 7.0),
        ("kind = 'torus'; size = [8, 5]; folded = true".into(), "/link_length/max", 2.0),
        ("kind = 'bus'; size = 10".into(), "/throughput_bound/uniform", 0.1),
        ("kind = 'fully-connected'; size = 6".into(), "/bisection_links", 9.0),
        ("kind = 'flattened-butterfly'; size = [4, 4]".into(), "/mean_hops", 1.5),
        ("kind = 'butterfly'; radix = 2; levels = 6".into(), "/worst_case/throughput_bound", 0.125),
        ("kind = 'omega'; radix = 2; levels = 4".into(), "/throughput_bound/tornado", 1.0),
        ("kind = 'benes'; radix = 3; levels = 3".into(), "/path_diversity/min", 9.0),
        // Were up-ports to polarise, some link of an upper level would carry more than its share.
        ("kind = 'fat-tree'; radix = 4; levels = 4".into(), "/channel_load/uniform", 1.0 - 1.0 / 64.0),
    ] {
        assert_near(&Project::new(&shape).json("check"), path, value, 1e-9);
    }
}

#[test]
fn the_worst_permutation_reaches_its_bound_as_a_matrix() {
    let project = Project::new("size = [4, 4]");
    let worst = &project.json("check")["worst_case"];
    let rows = worst["permutation"].as_array().unwrap().iter().map(|pair| format!("{},{},1\n", pair[0], pair[1]));
    project.write("worst.csv", rows.collect::<String>());
    let run = project.json("sim --matrix worst.csv --rate 0.1 --cycles 100");
    assert_near(&run, "/analytic/throughput_bound", number(worst, "/throughput_bound"), 1e-9);
}

/// The hardware's random choices spread the load as the analysis says.
#[test]
fn random_routing_loads_links_as_predicted() {
    for (algorithm, busiest) in [("weighted-random", 24.0 / 7.0 / 2.0), ("valiant", 12.0 / 7.0), ("romm", 3.0)] {
        let project = Project::new(&format!("kind = 'ring'; size = 7; [routing]; algorithm = '{algorithm}'"));
        assert_near(&project.json("check"), "/channel_load/tornado", busiest, 1e-3);
        let run = project.json("sim --traffic tornado --rate 0.05 --packet-flits 1 --cycles 200000");
        assert_near(&run, "/busiest_link/utilisation", 0.05 * busiest, 0.003);
        assert_near(&run, "/latency/mean", number(&run, "/analytic/zero_load_latency"), 0.3);
        assert!(project.nocgen("--out a").ok().stdout.contains("out of order"));
        project.nocgen("--out b --set routing.seed=2").ok();
        assert_ne!(project.read("a/rtl/noc.v"), project.read("b/rtl/noc.v"));
    }
}

#[test]
fn tables_and_source_routes_take_the_same_paths_as_logic() {
    for shape in [
        "kind = 'torus'; size = [6, 5]; concentration = 2",
        "kind = 'spidergon'; size = 12",
        "kind = 'benes'; radix = 2; levels = 3",
    ] {
        let project = Project::new(shape);
        let loads = |form: &str| {
            let check = project.json(&format!("check --set routing.implementation={form}"));
            assert_eq!(check["implementation"], form);
            ["channel_load", "worst_case", "vc_classes"].map(|field| check[field].clone())
        };
        assert!(loads("table") == loads("logic") && loads("source") == loads("logic"), "{shape}");
    }
}

#[test]
fn shared_vcs_hang_unless_they_are_given_out_only_when_empty() {
    let project = Project::new(
        "kind = 'ring'; size = 16; [routing]; ordered = false; dateline_vcs = 'shared'; [router]; vcs = 3; buffer_depth = 3; [link]; data_width = 16",
    );
    project.nocgen("--out out").ok();
    project.make("sim PACKETS=600").ok();
    project.edit("out/rtl/noc_output_vcs.v", "(SHARED & next_empty)", "(SHARED & next_start)");
    project.make("sim PACKETS=600").exits(2, "watchdog");
}

#[test]
fn unsafe_or_senseless_choices_are_refused_with_the_reason() {
    for (shape, status, words) in [
        ("size = [4, 4]; [routing]; algorithm = 'o1turn'; [router]; vcs = 1", 1, "router.vcs = 2"),
        ("size = [4, 4]; [routing]; algorithm = 'adaptive'; [router]; vcs = 1", 1, "router.vcs = 2"),
        ("kind = 'torus'; size = [6, 6]; [routing]; algorithm = 'adaptive'; [router]; vcs = 2", 1, "router.vcs = 3"),
        ("kind = 'torus'; size = [6, 6]; [routing]; algorithm = 'valiant'; [router]; vcs = 2", 1, "router.vcs = 4"),
        ("kind = 'ring'; size = 6; [routing]; algorithm = 'shortest-path'; [router]; vcs = 1", 1, "can deadlock"),
        ("size = [4, 4]; [routing]; algorithm = 'romm'; ordered = true", 2, "overtake"),
        ("size = [4, 4]; [routing]; algorithm = 'west-first'; implementation = 'table'", 2, "several paths"),
        ("size = [4, 4]; [routing]; algorithm = 'up-down'; implementation = 'logic'", 2, "no logic form"),
        ("size = [4, 4]; [routing]; forbid = ['north-west']", 2, "no effect"),
        ("size = [2, 2, 2]; [routing]; algorithm = 'odd-even'", 2, "two dimensions"),
        ("size = [4, 4]; folded = true", 2, "takes no `topology.folded`"),
        ("size = [4, 4]; express = 4", 2, "use 2 to 3"),
        ("kind = 'fat-tree'; radix = 64; levels = 16", 2, "beyond the limit"),
        ("kind = 'crossbar'; size = 65", 2, "65 ports"),
    ] {
        Project::new(shape).nocgen("check").exits(status, words);
    }
}

fn order_holds(certificate: &Json) -> bool {
    let indices =
        |list: &Json| list.as_array().unwrap().iter().map(|index| index.as_u64().unwrap() as usize).collect::<Vec<_>>();
    let order = indices(&certificate["order"]);
    let waits: Vec<_> = certificate["dependencies"].as_array().unwrap().iter().map(indices).collect();
    let place = |channel: usize| order.iter().position(|&other| other == channel);
    assert!(waits.iter().any(|wanted| !wanted.is_empty()));
    waits
        .iter()
        .enumerate()
        .all(|(held, wanted)| place(held).is_some() && wanted.iter().all(|&next| place(held) < place(next)))
}

#[test]
fn the_certificate_can_be_checked_and_a_cycle_is_drawn() {
    let project = Project::new("kind = 'torus'; size = [5, 3]; [routing]; algorithm = 'adaptive'");
    let certificate = || serde_json::from_str::<Json>(&project.read("out/certificate.json")).unwrap();
    project.nocgen("check --out out").ok();
    let mut good = certificate();
    assert!(
        order_holds(&good)
            && good["escape_vcs_only"] == true
            && !project.read("out/topology.dot").contains("color=red")
    );
    good["order"].as_array_mut().unwrap().reverse();
    assert!(!order_holds(&good));

    let cycle =
        project.nocgen("check --out out --json --set routing.algorithm=xy --set router.vcs=1").exits(1, "").json();
    let length = cycle["cycle"].as_array().unwrap().len();
    assert!(!order_holds(&certificate()) && length == 5);
    assert_eq!(project.read("out/topology.dot").matches("color=red").count(), length);
    let picture = project.read("out/topology.svg");
    let nodes = roxmltree::Document::parse(&picture).unwrap();
    assert_eq!(
        nodes.descendants().filter(|node| node.is_text() && node.text().unwrap().ends_with("in the cycle")).count(),
        length
    );
}
