//! Whole fabrics under their own testbench, with the cases that have broken other NoCs.
//! The bench's phases cover single flits behind a tail under contention, and a reset in mid-traffic.

use crate::support::{Project, cases, number};

fn passes(shape: &str, packets: usize) {
    Project::new(shape).assert_works(packets);
}

cases!(passes {
    mesh_1x1: "size = [1, 1]", 32;
    mesh_1x1_classic: "size = [1, 1]; concentration = 3; [router]; pipeline = 'classic'", 16;
    mesh_1x2: "size = [1, 2]", 32;
    mesh_3d_yx: "size = [2, 2, 2]; [routing]; algorithm = 'yx'; ordered = false", 4;
    one_vc: "size = [3, 2]; [router]; vcs = 1", 8;
    depth_1: "size = [2, 2]; [router]; buffer_depth = 1; vcs = 3", 8;
    one_data_bit: "size = [3, 1]; [link]; data_width = 1; [routing]; ordered = false", 16;
    keep_and_user: "size = [2, 1]; concentration = 3; [link]; data_width = 72; [stream]; keep = true; user_width = 5", 8;
    torus_2x2: "kind = 'torus'; size = [2, 2]", 8;
    torus_1x4: "kind = 'torus'; size = [1, 4]", 8;
    constant_routes_make_no_false_loop: "size = [2, 2]; [routing]; algorithm = 'adaptive'; [link]; data_width = 8; \
        [router]; vcs = 3; buffer_depth = 3; pipeline = 'single-cycle'; arbiter = 'age'", 1;
    ring_7: "kind = 'ring'; size = 7; [router]; vcs = 3; buffer_depth = 3", 8;
    spidergon_4: "kind = 'spidergon'; size = 4", 8;
    spidergon_10: "kind = 'spidergon'; size = 10; [router]; pipeline = 'single-cycle'", 4;
});

/// These are too large for Icarus to be quick, so `make test-long` runs their testbench.
#[test]
fn meshes_whose_ids_are_wide_or_leave_gaps_drain() {
    for size in ["64, 1", "9, 9"] {
        let project = Project::new(&format!("size = [{size}]; [router]; vcs = 1; pipeline = 'single-cycle'"));
        let result = project.json("sim --rate 1 --packet-flits 1,5 --sink-ready 0.8 --warmup 0 --cycles 3000");
        assert!(result["verdict"] == "saturated" && number(&result, "/packets") > 2000.0, "{size}");
    }
}

/// Every pipeline with every allocator; arbiters, crossbars and ordering alternate.
fn combines(pipeline: &str) {
    for (index, allocator) in ["input-first", "output-first", "wavefront"].into_iter().enumerate() {
        let turn = index + pipeline.len();
        let (arbiter, crossbar) = (["round-robin", "matrix"][turn % 2], ["mux", "matrix"][turn / 2 % 2]);
        Project::new(&format!(
            "size = [3]; [routing]; ordered = {}; [router]; pipeline = '{pipeline}'; allocator = '{allocator}'; \
             arbiter = '{arbiter}'; crossbar = '{crossbar}'",
            turn.is_multiple_of(3)
        ))
        .assert_works(12);
    }
}

cases!(combines {
    single_cycle: "single-cycle";
    two_cycle: "two-cycle";
    classic: "classic";
});

#[test]
fn the_test_command_passes_the_default_mesh_in_verilator() {
    let result = Project::new("size = [4, 4]").json("test");
    assert_eq!(result["passed"], true);
    assert!(number(&result, "/packets") > 3000.0);
}

#[test]
fn the_emitted_makefile_needs_no_nocgen_and_agrees_with_icarus() {
    let project = Project::new("size = [3]");
    let icarus = project.json("test --simulator icarus --seed 5 --packets 9");
    assert!(number(&icarus, "/dropped") > 0.0);
    project.nocgen("--out out").ok();
    project
        .make("sim SEED=5 PACKETS=9")
        .exits(0, &format!("PASS packets={} beats={}", icarus["packets"], icarus["beats"]));
    project.make("synth").exits(0, "noc_tile_3port");
}

#[test]
fn a_design_that_fails_its_proof_does_hang() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    let run = project.nocgen("test --simulator icarus --allow-deadlock --json").exits(1, "watchdog");
    assert_eq!(run.json()["passed"], false);
    project.nocgen("test --simulator icarus --set router.vcs=2 --packets 8").ok();
}
