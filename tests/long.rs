//! Every example under its testbench in Verilator, and overloaded in `sim`. `make test-long` runs it.

#[allow(dead_code, unused, reason = "the main suite uses the rest")]
#[path = "suite/support.rs"]
mod support;

use support::{Project, Run, cases, examples};

fn every_example_drains(folder: &str) {
    let project = Project::new("");
    for path in examples(folder) {
        for command in ["test", "sim --rate 1", "sim --rate 0.9 --traffic tornado --packet-flits 1,20 --sink-ready 0.7"]
        {
            Run::of(project.command(command).arg("--config").arg(&path)).ok();
        }
    }
}

cases!(every_example_drains {
    topologies: "";
    routing: "routing";
});
