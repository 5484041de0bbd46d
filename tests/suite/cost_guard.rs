//! Keeps features from costing anything while they are switched off.
//! The gates are counted before ABC, whose results move with every edit and every version.

use crate::support::{Project, cases};

/// Yosys's versions differ by less than this in the gates that they make of the same source.
const TOLERANCE: f64 = 0.005;

fn stays_within(keys: &str, flip_flops: f64, gates: f64, depth: f64) {
    let project = Project::new(&format!("size = [8, 8]; [link]; data_width = 4; {keys}"));
    project.nocgen("--router-only --out out").ok();
    let script = "read_verilog -defer rtl/*.v; hierarchy -top noc_router; setattr -unset keep_hierarchy; \
                  synth -flatten -noabc -top noc_router; \
                  tee -o cost select -count t:*DFF*; tee -a cost select -count t:* t:$scopeinfo %d; tee -a cost ltp -noff";
    project.tool("out", "yosys", ["-q", "-p", script]).ok();
    let report = project.read("out/cost");
    let mut counts = report.lines().filter_map(|line| line.strip_suffix(" objects.")?.parse::<f64>().ok());
    let found_depth: f64 = report.split("length=").nth(1).unwrap().split(')').next().unwrap().parse().unwrap();
    let found = (counts.next().unwrap(), counts.next().unwrap(), found_depth);
    assert!(
        found.0 <= flip_flops && found.1 <= gates * (1.0 + TOLERANCE) && found.2 <= depth,
        "it now costs {found:?}"
    );
    assert!(found.1 >= gates * (1.0 - 2.0 * TOLERANCE), "lower the limits to {found:?}");
}

cases!(stays_within {
    by_default: "", 942.0, 5113.0, 35.0;
    unordered: "[routing]; ordered = false", 858.0, 4323.0, 34.0;
    one_vc_single_cycle: "[router]; vcs = 1; pipeline = 'single-cycle'", 399.0, 1910.0, 26.0;
});

/// An output of five inputs has three select lines, and two outputs of four have two each.
#[test]
fn late_selects_stay_behind_boundaries_when_the_router_is_flattened() {
    let project = Project::new("size = [3, 3]; [link]; data_width = 4; [router]; vcs = 1; pipeline = 'single-cycle'");
    project.nocgen("--router-only --out out").ok();
    let script =
        "read_verilog -defer rtl/*.v; hierarchy -top noc_router; flatten; select -assert-count 7 t:noc_boundary";
    project.tool("out", "yosys", ["-q", "-p", script]).ok();
}
