//! `collective` and `workload` on ordinary fabrics.

use crate::collective_checks::assert_all_verified;
use crate::support::{Project, assert_near, number, repository};

fn mesh() -> Project {
    Project::new("size = [4, 4]")
}

#[test]
fn every_algorithm_delivers_among_all_and_in_an_odd_subgroup() {
    assert_all_verified(&mesh(), "");
    assert_all_verified(&mesh(), "--members 13,0-2,7,8,10");
}

#[test]
fn packets_that_overtake_one_another_are_put_back_in_order() {
    let project =
        Project::new("size = [2]; [routing]; ordered = false; [link]; data_width = 12; [stream]; max_packet_flits = 5");
    assert_eq!(project.json("collective --op all-reduce --bytes 100,1000")["verified"], true);
}

#[test]
fn a_ring_all_reduce_runs_near_its_bound_and_reports_nccl_bandwidths() {
    let json = mesh().json("collective --op all-reduce --algorithm ring --bytes 16KiB --type bf16");
    let cycles = number(&json, "/cycles");
    assert_eq!(json["lower_bound_cycles"], 2 * 2048 * 15 / 16);
    assert!(cycles <= 1.05 * 3840.0, "{json:#}");
    assert_near(&json, "/algorithm_bandwidth", 16384.0 / cycles, 1e-9);
    assert_near(&json, "/bus_bandwidth", 16384.0 / cycles * 30.0 / 16.0, 1e-9);
    assert_eq!(json["busiest_link"]["flits"], 3840);
}

#[test]
fn an_all_to_all_keeps_its_busiest_link_busy() {
    let json = mesh().json("collective --op all-to-all --algorithm direct --bytes 16KiB");
    // Two senders reach eight receivers over a middle link, with 128 flits each.
    assert_eq!((&json["lower_bound_cycles"], &json["busiest_link"]["flits"]), (&2048.into(), &2048.into()));
    assert!(number(&json, "/cycles") <= 1.35 * 2048.0, "{json:#}");
}

#[test]
fn the_default_is_near_the_fastest_and_a_sweep_shows_where_that_changes() {
    let project = mesh();
    let sweep = project.json("collective --op all-reduce --bytes 8,512,32KiB --out out");
    for bytes in [8, 512, 32768] {
        let points = sweep["points"].as_array().unwrap().iter().filter(|point| point["bytes"] == bytes);
        let fastest = points.map(|point| number(point, "/cycles")).fold(f64::MAX, f64::min);
        let chosen = project.json(&format!("collective --op all-reduce --bytes {bytes}"));
        assert!(number(&chosen, "/cycles") <= 1.15 * fastest, "{fastest}: {chosen:#}");
    }
    assert!(!sweep["crossings"].as_array().unwrap().is_empty(), "{sweep:#}");
    assert_eq!(project.read("out/collective.csv").lines().count(), 1 + 3 * 6);
    assert!(roxmltree::Document::parse(&project.read("out/collective.svg")).is_ok());
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let cases = [
        ("--op all-reduce", "needs a buffer"),
        ("--op all-reduce --bytes 2GiB", "at most 1GiB"),
        ("--op all-reduce --bytes 1GiB", "which is the limit"),
        ("--op all-to-all --bytes 8", "at least 16 bytes"),
        ("--op scatter --bytes 1KiB --algorithm double-tree", "does not apply"),
        ("--op reduce --bytes 6 --type fp32", "not a whole number"),
        ("--op reduce --bytes 8 --type fp32 --reducer xor", "can only be added"),
        ("--op gather --bytes 1KiB --type fp32", "combines nothing"),
        ("--op barrier --members 3", "at least 2"),
        ("--op barrier --members 1,16", "no such endpoint"),
        ("--op barrier --members 0-3,2", "twice"),
        ("--op barrier --group 1", "no group 1"),
        ("--op broadcast --bytes 8 --members 0-3 --root 5", "not a member"),
        ("--op all-reduce --bytes 8 --algorithm in-network", "collectives.reduction = true"),
    ];
    for (arguments, words) in cases {
        mesh().nocgen(&format!("collective {arguments}")).exits(2, words);
    }
}

fn step(text: &str) -> serde_json::Value {
    let project = mesh();
    project.write("step.toml", text.replace("; ", "\n"));
    project.json("workload step.toml")
}

#[test]
fn a_pipeline_has_the_textbook_bubble() {
    for schedule in ["1f1b", "gpipe"] {
        let json = step(&format!(
            "microbatches = 6; [compute]; forward = 1000; [pipeline]; size = 4; bytes = 64; schedule = '{schedule}'"
        ));
        assert_eq!((&json["compute_cycles"], &json["pipeline_bubble_cycles"]), (&18_000.into(), &9000.into()));
        assert_near(&json, "/step_cycles", 27_000.0 + number(&json, "/exposed_communication_cycles"), 0.0);
        assert_near(&json, "/exposed_communication_cycles", 200.0, 150.0);
    }
}

#[test]
fn overlap_placement_and_skew_change_what_is_exposed() {
    let exposed = |text: &str| number(&step(text), "/exposed_communication_cycles");
    let data = "layers = 4; [compute]; forward = 1000; [data]; size = 4; bytes = '16KiB'";
    assert!(exposed(data) < 0.3 * exposed(&format!("{data}; overlap = false")));
    let ring = "[sequence]; size = 4; bytes = '1KiB'";
    assert_eq!(exposed(&format!("[compute]; forward = 2000; {ring}")), 0.0);
    assert!(exposed(&format!("[compute]; forward = 2000; {ring}; style = 'all-to-all'")) > 300.0);
    let pairs = "[tensor]; size = 2; bytes = '8KiB'; [data]; size = 2; bytes = 8";
    assert!(1.5 * exposed(pairs) < exposed(&format!("endpoints = [0, 2, 1, 3]; {pairs}")));
    let experts = "[expert]; size = 8; bytes = '4KiB'";
    assert!(1.5 * exposed(experts) < exposed(&format!("{experts}; skew = 2")));
}

#[test]
fn the_example_workloads_run_and_are_drawn() {
    for name in ["data_parallel", "experts", "long_context", "transformer"] {
        let project = mesh();
        let example = repository().join(format!("configs/collectives/workloads/{name}.toml"));
        project.write("a<b.toml", std::fs::read(example).unwrap());
        assert_eq!(project.json("workload a<b.toml --out out")["verified"], true);
        let picture = project.read("out/timeline.svg");
        assert!(roxmltree::Document::parse(&picture).is_ok() && picture.contains("data wait"), "{name}");
    }
}

#[test]
fn bad_workloads_are_refused_at_their_line() {
    let cases = [
        ("", "no parallelism"),
        ("[data]; size = 4", "needs `bytes`"),
        ("[data]; size = 32; bytes = 8", "there are 16 endpoints"),
        ("[data]; size = 2.5; bytes = 8", "step.toml:2:8"),
        ("[date]; size = 2", "did you mean [data]"),
        ("[data]; size = 2; bytes = 8; layers = 2", "did you mean `layers`"),
        ("endpoints = [0, 0]; [data]; size = 2; bytes = 8", "listed twice"),
        ("[pipeline]; size = 2; bytes = 8; algorithm = 'ring'", "has no algorithm"),
        ("[expert]; size = 4; bytes = 2", "in [expert]"),
        ("layers = 1000; microbatches = 1000; [tensor]; size = 16; bytes = '1MiB'", "beyond the limit"),
    ];
    for (text, words) in cases {
        let project = mesh();
        project.write("step.toml", text.replace("; ", "\n"));
        project.nocgen("workload step.toml").exits(2, words);
    }
}
