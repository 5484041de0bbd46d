//! `check`: the proof, and figures against closed forms.

use crate::support::{Project, assert_near, number};

#[test]
fn the_8x8_mesh_matches_its_closed_forms() {
    let check = Project::new("size = [8, 8]").json("check");
    for (path, value) in [
        ("/routers", 64.0),
        ("/degree", 4.0),
        ("/diameter", 14.0),
        ("/mean_hops", 5.25),
        ("/bisection_links", 8.0),
        ("/throughput_bound/uniform", 0.5),
        ("/throughput_bound/transpose", 1.0 / 7.0),
        ("/throughput_bound/bit-complement", 0.25),
        ("/throughput_bound/tornado", 1.0 / 3.0),
        ("/throughput_bound/hotspot", 1.0 / 64.0),
    ] {
        assert_near(&check, path, value, 1e-9);
    }
    assert!(check["deadlock_free"] == true && check["ordered"] == true && check["assumptions"][1].is_string());
}

#[test]
fn half_way_ties_are_split_evenly() {
    for (shape, bound) in [("kind = 'torus'; size = [8, 8]", 1.0), ("kind = 'ring'; size = 16", 0.5)] {
        assert_near(&Project::new(shape).json("check"), "/throughput_bound/uniform", bound, 1e-9);
    }
}

#[test]
fn spidergon_and_concentration_have_the_right_distances() {
    let spidergon = Project::new("kind = 'spidergon'; size = 16").json("check");
    assert_eq!([number(&spidergon, "/diameter"), number(&spidergon, "/mean_hops")], [4.0, 39.0 / 16.0]);
    let concentrated = Project::new("size = [3, 2]; concentration = 3").json("check");
    assert_eq!([number(&concentrated, "/endpoints"), number(&concentrated, "/diameter")], [18.0, 3.0]);
    assert!(
        concentrated["throughput_bound"]["transpose"].is_null()
            && concentrated["throughput_bound"]["shuffle"].is_null()
    );
}

#[test]
fn a_ring_of_6_with_one_vc_is_refused_with_the_cycle_and_the_fix() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    insta::assert_snapshot!(project.nocgen("").exits(1, "router.vcs = 2").stderr);
    assert!(!project.path("rtl_out").exists());
    let check = project.nocgen("check --json").exits(1, "").json();
    let cycle = check["cycle"].as_array().unwrap();
    assert!(check["deadlock_free"] == false && cycle.len() == 6);
    assert!((0..6).all(|place| cycle[place]["to"] == cycle[(place + 1) % 6]["from"]));
}
