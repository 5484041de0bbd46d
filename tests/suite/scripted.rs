//! Benches that run a script in Icarus, and the kinds of link and pipeline on which promises are tested.

use crate::support::{Project, repository};

pub const PIPELINES: [&str; 3] = ["single-cycle", "two-cycle", "classic"];
pub const LINKS: [&str; 5] = [
    "router.vcs=1",
    "router.vcs=1 link.stages=3 router.buffer_depth=2",
    "router.vcs=1 link.phit_width=5 router.buffer_depth=16",
    "router.vcs=1 link.flow_control=on-off router.buffer_depth=auto",
    "router.vcs=2 router.buffers=shared",
];

/// Generates into `out`, with one of [`LINKS`] and one of [`PIPELINES`].
pub fn generate(project: &Project, link: &str, pipeline: &str) {
    let overrides: String = link.split(' ').map(|key| format!(" --set {key}")).collect();
    project.nocgen(&format!("--out out --set router.pipeline={pipeline}{overrides}")).ok();
}

/// The flags that set a top module's parameters.
pub fn parameters(top: &str, values: &[(&str, usize)]) -> Vec<String> {
    values.iter().map(|(name, value)| format!("-P{top}.{name}={value}")).collect()
}

/// Runs a bench of `testbenches` on the design in `out`, and gives what it prints.
pub fn run(project: &Project, bench: &str, flags: &[String], script: &str) -> String {
    project.write("out/script.vh", script);
    let (top, folder) = (bench.rsplit('/').next().unwrap(), repository().join("testbenches"));
    let arguments =
        [format!("-s{top}"), "-otb.vvp".to_owned(), "-fnoc.f".to_owned(), format!("-I{}", folder.display())];
    let source = folder.join(format!("{bench}.v")).display().to_string();
    project.tool("out", "iverilog", [&arguments[..], flags, &[source]].concat()).ok();
    project.tool("out", "vvp", ["-N", "tb.vvp"]).ok().stdout
}
