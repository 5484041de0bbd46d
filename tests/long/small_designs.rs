//! The tiny designs on which mutants are tried pass their own benches and assertions.

use crate::support::{Project, Run, repository};

#[test]
fn every_small_design_passes() {
    let project = Project::new("");
    let mut command = std::process::Command::new("python3");
    command.args(["-B", "-m", "scripts.mutations", "--unmutated", "designs", "--nocgen", env!("CARGO_BIN_EXE_nocgen")]);
    Run::of(command.arg("--cache").arg(project.path("cache")).current_dir(repository())).exits(0, "tests pass");
}
