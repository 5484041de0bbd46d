//! Every example under its testbench in Verilator and overloaded in `sim`, and proofs of larger routers.

use rayon::prelude::*;

use crate::checks::{engines_agree, is_clean, proves};
use crate::support::{Project, Run, cases, examples};

fn every_example_drains(folder: &str) {
    examples(folder).into_par_iter().with_max_len(1).for_each(|path| {
        let project = Project::new("");
        Run::of(project.command("--out out --config").arg(&path)).ok();
        project.make("lint").ok();
        let config = std::fs::read_to_string(&path).unwrap();
        let plane = if config.contains("[[plane]]") { "--plane wide" } else { "" };
        // Tornado would send to an endpoint that is gone.
        let traffic = if config.contains("[faults]") {
            "permutation"
        } else if config.contains("[[endpoint]]") {
            "uniform"
        } else {
            "tornado"
        };
        let bounds = [("\"deflection\"", 1), ("\"tdm\"", 1), ("max_packet_flits", 4)];
        let longest = bounds.into_iter().find(|bound| config.contains(bound.0)).map_or(20, |bound| bound.1);
        for command in [
            "test --mode assertions".to_owned(),
            format!("sim --rate 1 {plane}"),
            format!("sim --rate 0.9 --traffic {traffic} --packet-flits 1,{longest} --sink-ready 0.7 {plane}"),
        ] {
            Run::of(project.command(&command).arg("--config").arg(&path)).ok();
        }
    });
}

cases!(every_example_drains {
    topologies: "";
    routing: "routing";
    links: "links";
    combined: "combined";
    kinds: "kinds";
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
                   [router]; vcs = 3; pipeline = 'classic'";
    classic_output_first_matrix_ring: "kind = 'ring'; size = 8; [routing]; ordered = false; dateline_vcs = 'shared'; \
                                       [router]; vcs = 3; pipeline = 'classic'; allocator = 'output-first'; arbiter = 'matrix'";
    output_first_ring: "kind = 'ring'; size = 8; [router]; pipeline = 'classic'; allocator = 'output-first'";
    crossbar: "kind = 'crossbar'; size = 3; [router]; allocator = 'wavefront'; crossbar = 'matrix'; storage = 'flip-flops'";
});

cases!(engines_agree {
    mesh_two_cycle: "size = [3, 2]; concentration = 2; [routing]; ordered = false";
    torus_classic: "kind = 'torus'; size = [2, 3]; [router]; pipeline = 'classic'";
    ring_single_cycle: "kind = 'ring'; size = 6; [router]; pipeline = 'single-cycle'; [link]; data_width = 3; [routing]; ordered = false";
    spidergon_wide: "kind = 'spidergon'; size = 4; [link]; data_width = 128; [stream]; keep = true; user_width = 3";
    fully_connected: "kind = 'fully-connected'; size = 3; [routing]; algorithm = 'valiant'";
    flattened_butterfly: "kind = 'flattened-butterfly'; size = [3, 2]; [routing]; implementation = 'source'";
    crossbar: "kind = 'crossbar'; size = 3";
    bus: "kind = 'bus'; size = 3";
    butterfly: "kind = 'butterfly'; radix = 2; levels = 2";
    omega: "kind = 'omega'; radix = 2; levels = 2; [router]; pipeline = 'classic'";
    benes: "kind = 'benes'; radix = 2; levels = 2; [router]; pipeline = 'single-cycle'";
    fat_tree: "kind = 'fat-tree'; radix = 2; levels = 2";
});

cases!(is_clean {
    default_mesh: "size = [3, 3]";
    wavefront_torus: "kind = 'torus'; size = [5, 2]; [router]; allocator = 'wavefront'; pipeline = 'classic'; vcs = 3";
    widest: "size = [2]; [link]; data_width = 4096; [stream]; keep = true; user_width = 1024; [router]; vcs = 16; buffer_depth = 2";
    output_first_spidergon: "kind = 'spidergon'; size = 6; [router]; allocator = 'output-first'; arbiter = 'matrix'; crossbar = 'matrix'; pipeline = 'single-cycle'";
});

cases!(proves {
    usual: "size = [2]";
    classic: "size = [2]; [routing]; ordered = false; [router]; pipeline = 'classic'; allocator = 'wavefront'; buffer_depth = 3";
});
