//! Every config in configs/ generates. `make test-long` runs them all; here are those whose
//! routing no other test has in a whole fabric.

use crate::support::{Project, Run, cases, examples, repository};

#[test]
fn every_example_generates() {
    let project = Project::new("");
    for path in ["", "routing", "links", "clocks", "axi", "collectives", "dual_plane", "combined", "flows", "kinds"]
        .map(examples)
        .concat()
    {
        let run = Run::of(project.command("--json --out out --config").arg(&path)).ok();
        assert!(run.json()["deadlock_free"] == true || run.json()["recovers"] == true, "{path:?}");
    }
}

fn passes(example: &str) {
    let project = Project::new("");
    Run::of(project.command("--out out --config").arg(repository().join(format!("configs/routing/{example}.toml"))))
        .ok();
    project.make("lint").ok();
    project.make("sim SIMULATOR=icarus PACKETS=2").exits(0, "PASS packets=");
}

cases!(passes {
    across_last: "across_last";
    odd_even: "odd_even";
    own_table: "own_table";
    o1turn: "o1turn";
    romm: "romm";
    weighted_random: "weighted_random";
});
