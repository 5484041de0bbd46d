//! The emitted Verilog is clean in every tool, and its templated files read as they should.

use crate::support::{Project, cases};

fn assert_clean(project: &Project, top: &str) {
    let sources = project.read("out/noc.f");
    project.make("lint").ok();
    let icarus = project.tool("out", "iverilog", ["-g2005", "-Wall", "-s", top, "-o", "a.vvp", "-f", "noc.f"]).ok();
    assert!(icarus.stderr.lines().all(|line| line.contains("sensitive to all")), "{}", icarus.stderr);
    let script = format!(
        "read_verilog -defer {}; hierarchy -check -top {top}; proc; flatten; check -assert; select -assert-none t:$*latch* a:init",
        sources.replace('\n', " ")
    );
    assert_eq!(project.tool("out", "yosys", ["-q", "-p", &script]).ok().stderr, "");
    for text in sources.lines().map(|path| project.read(&format!("out/{path}"))) {
        assert!(!text.contains("initial ") && !text.contains("lint_off"), "{text}");
        let before_module = text.split("\nmodule noc").next().unwrap();
        assert!(before_module.lines().last().unwrap().starts_with("//"), "a module lacks its header:\n{text}");
    }
}

fn is_clean(shape: &str) {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    assert_clean(&project, "noc_axis");
    project.nocgen("--out out --router-only").ok();
    assert_clean(&project, "noc_router");
}

cases!(is_clean {
    default_mesh: "size = [3, 3]";
    smallest: "size = [1]; [router]; vcs = 1; buffer_depth = 1; [link]; data_width = 1";
    wavefront_torus: "kind = 'torus'; size = [5, 2]; [router]; allocator = 'wavefront'; pipeline = 'classic'; vcs = 3";
    output_first_spidergon: "kind = 'spidergon'; size = 6; [router]; allocator = 'output-first'; arbiter = 'matrix'; crossbar = 'matrix'; pipeline = 'single-cycle'";
    widest: "size = [2]; [link]; data_width = 4096; [stream]; keep = true; user_width = 1024; [router]; vcs = 16; buffer_depth = 2";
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
