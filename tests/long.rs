//! Every example under its testbench in Verilator and overloaded in `sim`, and proofs of larger routers.
//! `make test-long` runs it.

#[allow(dead_code, unused, reason = "the main suite uses the rest")]
#[path = "suite/support.rs"]
mod support;

use support::{Project, Run, cases, examples};

fn every_example_drains(folder: &str) {
    let project = Project::new("");
    for path in examples(folder) {
        Run::of(project.command("--out out --config").arg(&path)).ok();
        project.make("lint").ok();
        for command in [
            "test --mode assertions",
            "sim --rate 1",
            "sim --rate 0.9 --traffic tornado --packet-flits 1,20 --sink-ready 0.7",
        ] {
            Run::of(project.command(command).arg("--config").arg(&path)).ok();
        }
    }
}

cases!(every_example_drains {
    topologies: "";
    routing: "routing";
});

fn passes(size: &str) {
    Project::new(&format!("size = [{size}]; [link]; data_width = 8; [router]; vcs = 1; buffer_depth = 2"))
        .assert_works(1);
}

cases!(passes {
    mesh_64x1: "64, 1";
    mesh_9x9: "9, 9";
});

fn is_proved(shape: &str) {
    let result = Project::new(shape).json("prove");
    assert!(
        result["properties"].as_array().unwrap().iter().all(|property| property["status"] == "proved"),
        "{result:#}"
    );
}

cases!(is_proved {
    default_mesh: "size = [4, 4]";
    one_vc_mesh: "size = [3, 3]; [router]; vcs = 1; pipeline = 'single-cycle'";
    adaptive_mesh: "size = [3, 3]; [routing]; algorithm = 'adaptive'; [router]; buffer_depth = 3";
    classic_ring: "kind = 'ring'; size = 8; [routing]; ordered = false; dateline_vcs = 'shared'; \
                   [router]; vcs = 3; pipeline = 'classic'; allocator = 'output-first'; arbiter = 'matrix'";
    crossbar: "kind = 'crossbar'; size = 3; [router]; allocator = 'wavefront'; crossbar = 'matrix'; storage = 'flip-flops'";
});
