//! `sim`: timing, traffic, verdicts and bad input.

use crate::support::{Project, assert_near, cases, number};

const MESH: &str = "size = [4, 4]";

/// One long packet, then single flits back to back, over two hops.
fn a_lone_stream_runs_at_full_rate(pipeline: &str, cycles_per_hop: f64, round_trip: usize) {
    let project = Project::new(&format!(
        "kind = 'ring'; size = 4; [router]; pipeline = '{pipeline}'; buffer_depth = {round_trip}"
    ));
    let head_latency = 3.0 * cycles_per_hop + 2.0;
    project.write("singles.csv", (0..200).map(|cycle| format!("{cycle},0,2,1\n")).collect::<String>());
    project.write("long.csv", "cycle,source,destination,flits\n5000000000,0,2,200\n");
    assert_near(&project.json("sim --trace long.csv"), "/latency/max", head_latency + 199.0, 0.0);
    let singles = project.json("sim --trace singles.csv");
    assert_near(&singles, "/latency/min", head_latency, 0.0);
    assert_near(&singles, "/latency/max", head_latency, 0.0);
    assert_eq!(project.nocgen("check").ok().stderr, "");

    let shallow = |trace: &str| {
        let arguments = format!("sim --trace {trace} --json --set router.buffer_depth={}", round_trip - 1);
        project.nocgen(&arguments).exits(0, &format!("router.buffer_depth = {round_trip}")).json()
    };
    assert!(number(&shallow("singles.csv"), "/latency/max") > head_latency + 20.0);
    let long = shallow("long.csv");
    assert_near(&long, "/latency/max", number(&long, "/analytic/zero_load_latency"), 0.0);
}

cases!(a_lone_stream_runs_at_full_rate {
    single_cycle: "single-cycle", 1.0, 3;
    two_cycle: "two-cycle", 2.0, 4;
    classic: "classic", 5.0, 7;
});

#[test]
fn every_pattern_matches_its_analysis_at_light_load() {
    let project = Project::new(MESH);
    let check = project.json("check");
    for (pattern, bound) in check["throughput_bound"].as_object().unwrap() {
        let run = project.json(&format!("sim --traffic {pattern} --rate 0.01 --cycles 100000"));
        assert!(run["verdict"] == "ok" && run["analytic"]["throughput_bound"] == *bound, "{pattern}");
        assert_near(&run, "/offered", 0.01, 0.0005);
        assert_near(&run, "/accepted", number(&run, "/offered"), 0.00002);
        assert_near(&run, "/latency/mean", number(&run, "/analytic/zero_load_latency") + 0.2, 0.4);
        let expected = 0.01 * number(&check["channel_load"], &format!("/{pattern}"));
        assert_near(&run, "/busiest_link/utilisation", 1.1 * expected, 0.2 * expected);
    }
}

#[test]
fn overload_is_a_result_and_ends() {
    let project = Project::new(MESH);
    let hotspot = project.json("sim --traffic hotspot --rate 1");
    assert!(hotspot["verdict"] == "saturated" && number(&hotspot, "/simulated_cycles") < 15_000.0);
    assert_near(&hotspot, "/accepted", 1.0 / 16.0, 0.001);
    assert_near(&hotspot, "/offered", 1.0, 0.02);
    assert!(number(&hotspot, "/worst_source/accepted") < 0.02);
    // Only a few flows are overloaded here; the bound is 1/3.
    assert_eq!(project.json("sim --traffic transpose --rate 0.36")["verdict"], "saturated");
    assert_eq!(project.json("sim --traffic transpose --rate 0.30")["verdict"], "ok");
}

#[test]
fn each_traffic_option_has_its_effect() {
    let project = Project::new(MESH);
    let run = |options: &str| project.json(&format!("sim --rate 0.2 {options}"));
    let (plain, mixed) = (run(""), run("--packet-flits 1:3,9:1"));
    assert!(
        number(&plain, "/latency/ci95") < 0.5
            && plain["latency"] == run("--seed 1")["latency"]
            && plain["latency"] != run("--seed 2")["latency"]
    );
    assert_near(&mixed, "/packets", 0.2 * 16.0 * 10_000.0 / 3.0, 400.0);
    assert!(number(&run("--burst 50:200"), "/latency/mean") > 1.5 * number(&plain, "/latency/mean"));
    assert_near(&run("--sink-ready 0.1"), "/accepted", 0.085, 0.015);
    assert_near(&run("--hotspot 5:0.2"), "/analytic/throughput_bound", 0.25, 1e-9);
}

#[test]
fn a_matrix_sets_who_sends_what() {
    let project = Project::new(MESH);
    project.write("m.csv", "\u{feff}Plan A;;\r\n\r\nRATE;Destination;Source\r\n0,5;1;0\r\n;;\r\n0,3;11;15\r\n");
    let run = project.json("sim --matrix m.csv --cycles 40000");
    assert!(run["busiest_link"]["from"] == 0 && run["busiest_link"]["to"] == 1);
    assert_near(&run, "/busiest_link/utilisation", 0.5, 0.02);
    assert_near(&run, "/accepted", 0.8 / 16.0, 0.002);
    assert_near(&project.json("sim --matrix m.csv --rate 0.01 --cycles 40000"), "/busiest_link/utilisation", 0.1, 0.01);
}

#[test]
fn a_hang_names_who_waits_for_whom() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    let run = |engine: &str| {
        let arguments = format!("sim --allow-deadlock --traffic tornado --rate 0.9 --json --engine {engine}");
        project.nocgen(&arguments).exits(1, "r0 east -> r1, VC 0 waits for r1 east -> r2, VC 0").json()
    };
    let tiled = run("tiled");
    assert!(tiled["verdict"] == "deadlock" && tiled["waits"].as_array().unwrap().len() == 6);
    ["flat", "sliced"].into_iter().for_each(|engine| assert_eq!(tiled["waits"], run(engine)["waits"], "{engine}"));
}

#[test]
fn bad_traffic_is_refused_with_the_reason() {
    let project = Project::new("size = [3, 2]");
    project.write("t.csv", "cycle,source,destination,flits\n0,0,1,4\n\n3,0,6,4\n");
    for (arguments, words) in [
        ("--rate 0.1 --traffic transpose", "square arrangement"),
        ("--rate 0.1 --traffic bit-reverse", "power of two"),
        ("--rate 0.1 --traffic unifrom", "did you mean \"uniform\""),
        ("--rate 0.1 --hotspot 6:0.5", "endpoint 6"),
        ("--rate 0.1 --traffic tornado --hotspot 1:0.5", "--traffic hotspot"),
        ("--rate 1.5", "to 1"),
        ("--rate nan", "to 1"),
        ("--rate 0.1 --packet-flits 0", "length of 1"),
        ("--rate 0.9 --packet-flits 1 --burst 10:90", "more than a packet a cycle"),
        ("--trace t.csv", "t.csv, line 4: the destination"),
        ("--trace t.csv --rate 0.1", "cannot be used with"),
        ("--matrix absent.csv", "absent.csv"),
    ] {
        project.nocgen(&format!("sim {arguments}")).exits(2, words);
    }
}
