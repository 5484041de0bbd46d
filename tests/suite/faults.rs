//! Custom graphs and faults: the algorithm that is picked, splits, and weak points.

use serde_json::json;

use crate::support::Project;

const RING: &str = "kind = 'custom'; routers = 6; links = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0]]";

#[test]
fn the_algorithm_is_picked_to_suit_the_vcs_and_is_named() {
    let project = Project::new(RING);
    project.nocgen("--set router.vcs=1").exits(0, "up-down (picked by nocgen)");
    project.nocgen("").exits(0, "shortest-path (picked by nocgen)");
    let one_way = Project::new(&RING.replace("links", "one_way_links"));
    assert_eq!(one_way.json("check")["diameter"], 5);
    one_way.nocgen("check --set router.vcs=1").exits(1, "router.vcs = 2");
}

#[test]
fn routing_goes_round_faults_and_ports_keep_their_widths() {
    let project = Project::new("size = [4, 4]; [faults]; routers = [5, 15]; links = [[2, 3]]");
    let check = project.json("check");
    assert!(check["routers"] == 14 && check["endpoints"] == 14 && check["deadlock_free"] == true);
    project.nocgen("--out out").ok();
    let top = project.read("out/rtl/noc.v");
    assert!(
        top.contains("[1023:0] s_axis_tdata")
            && top.contains("assign s_axis_tready[5] = 1'd0")
            && !top.contains("r2_east")
    );
    project.nocgen("check --set routing.algorithm=xy").exits(1, "unreachable");
    project.nocgen("check --set routing.algorithm=xy --allow-deadlock").exits(1, "unreachable");
    project.nocgen("sim --rate 0.1 --traffic bit-complement").exits(2, "which this network lacks");
}

#[test]
fn a_split_network_is_refused_with_the_endpoints_cut_off() {
    for (shape, status, words) in [
        ("size = [4, 4]; [faults]; routers = [1, 5, 8]; links = [[4, 0]]", 1, "endpoints 0, 4 are cut off"),
        ("kind = 'custom'; routers = 3; links = [[0, 1]]; one_way_links = [[1, 2]]", 1, "endpoint 2 is cut off"),
        ("kind = 'butterfly'; radix = 2; levels = 3; [faults]; routers = [5]", 1, "cut off"),
        ("size = [4, 4]; [faults]; links = [[0, 5]]", 2, "no link joins routers 0 and 5"),
        ("size = [4, 4]; [faults]; routers = [16]", 2, "no router 16"),
        ("size = [1]; [faults]; routers = [0]", 2, "no endpoint is left"),
        ("kind = 'custom'; routers = 2; links = [[0, 2]]", 2, "no router 2"),
        ("kind = 'custom'; routers = 2; links = [[0, 1, 1]]", 2, "pairs of numbers"),
    ] {
        Project::new(shape).nocgen("").exits(status, words);
    }
    Project::new("kind = 'benes'; radix = 2; levels = 3; [faults]; routers = [9]").nocgen("check").ok();
}

#[test]
fn single_points_of_failure_are_listed() {
    let weak = |shape: &str| Project::new(shape).json("check")["single_points_of_failure"].clone();
    assert_eq!(weak(RING), json!({ "routers": [], "links": [] }));
    assert_eq!(weak("size = [3]"), json!({ "routers": [1], "links": [[0, 1], [1, 2]] }));
    // Two triangles that share router 0, and a router with no endpoint hanging off them.
    let bow_tie = "kind = 'custom'; routers = 6; endpoints = [0, 1, 2, 3, 4]; links = [[0, 1], [1, 2], [2, 0], [0, 3], [3, 4], [4, 0], [4, 5]]";
    assert_eq!(weak(bow_tie), json!({ "routers": [0], "links": [] }));
}
