//! Every config in configs/ is clean and passes its testbench.

use crate::support::{Project, Run, cases, examples};

fn pass(folder: &str, half: usize) {
    for path in examples(folder).iter().skip(half).step_by(2) {
        let project = Project::new("");
        Run::of(project.command("--out out --config").arg(path)).ok();
        project.make("lint").ok();
        project.make("sim SIMULATOR=icarus PACKETS=2").exits(0, "PASS packets=");
    }
}

cases!(pass {
    topologies_first_half: "", 0;
    topologies_second_half: "", 1;
    routing_first_half: "routing", 0;
    routing_second_half: "routing", 1;
});
