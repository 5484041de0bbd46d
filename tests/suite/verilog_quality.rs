//! The emitted Verilog is clean in every tool, and its templated files read as they should.

use crate::checks::is_clean;
use crate::support::{Project, cases};

cases!(is_clean {
    default_mesh: "size = [2, 2]";
    smallest: "size = [1]; [router]; vcs = 1; buffer_depth = 1; [link]; data_width = 1";
});

#[test]
fn two_designs_compile_together() {
    let project = Project::new("size = [2, 2]");
    project.nocgen("--out a --set name=first").ok();
    project.nocgen("--out b --set name=second --set topology.kind=torus --set router.vcs=3").ok();
    let list = |folder: &str, name: &str| {
        project.read(&format!("{folder}/{name}.f")).replace("rtl/", &format!("{folder}/rtl/"))
    };
    project.write("both.f", list("a", "first") + &list("b", "second"));
    project.tool("", "iverilog", ["-g2005", "-s", "first", "-s", "second", "-f", "both.f"]).ok();
    project.tool("", "verilator", ["--lint-only", "-Wall", "--top-module", "second", "-f", "both.f"]).ok();
}

#[test]
fn templated_files_match_their_snapshots() {
    let project = Project::new("size = [2, 1]; [link]; data_width = 16; [stream]; keep = true");
    project.nocgen("--out out").ok();
    project.nocgen("--out one --router-only --set topology.kind=ring --set topology.size=6").ok();
    let modules =
        ["", "_axis", "_tile_2port", "_router_2port", "_header_2port"].map(|end| format!("out/rtl/noc{end}.v"));
    let others =
        ["out/tb/noc_tb.v", "out/Makefile", "one/rtl/noc_router.v", "one/rtl/noc_route_3port.v"].map(String::from);
    for file in modules.into_iter().chain(others) {
        let text = project.read(&file).replace(env!("CARGO_PKG_VERSION"), "VERSION");
        insta::assert_snapshot!(file.rsplit('/').next().unwrap(), text);
    }
}
