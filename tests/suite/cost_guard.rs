//! Keeps features from costing anything while they are switched off, and the AXI fabrics from growing.
//! The gates are counted before ABC, whose results move with every edit and every version.

use crate::axi_speed::axi_systems::*;
use crate::axi_support::PAIR;
use crate::support::{Project, cases};

/// Yosys's versions differ by less than this in the gates that they make of the same source.
const TOLERANCE: f64 = 0.005;
/// Memories stay whole, as they do on an FPGA, with a cell for each port.
const FABRIC_TO_GATES: &str =
    "hierarchy -top noc; proc; flatten; opt_clean -purge; opt; wreduce; alumacc; techmap; opt; opt_clean -purge";
/// Fails if an output can be reached from an input without passing a register or a memory's write port.
const NO_PATH_THROUGH: &str = "splitnets -ports; select -assert-none i:* %co*:-[Q] o:* %i";

fn assert_cost(project: &Project, to_gates: &str, [flip_flops, gates, depth]: [f64; 3]) {
    let script = format!(
        "read_verilog -defer rtl/*.v; {to_gates}; \
         tee -o cost select -count t:*DFF*; tee -a cost select -count t:* t:$scopeinfo %d; tee -a cost ltp -noff"
    );
    project.tool("out", "yosys", ["-q", "-p", &script]).ok();
    let report = project.read("out/cost");
    let mut counts = report.lines().filter_map(|line| line.strip_suffix(" objects.")?.parse::<f64>().ok());
    // A module that is kept apart has a depth of its own.
    let depths = report.split("length=").skip(1).map(|rest| rest.split(')').next().unwrap().parse::<f64>().unwrap());
    let found_depth = depths.reduce(f64::max).unwrap();
    let found = (counts.next().unwrap(), counts.next().unwrap(), found_depth);
    assert!(
        found.0 <= flip_flops && found.1 <= gates * (1.0 + TOLERANCE) && found.2 <= depth,
        "it now costs {found:?}"
    );
    assert!(found.1 >= gates * (1.0 - 2.0 * TOLERANCE), "lower the limits to {found:?}");
}

fn stays_within(keys: &str, limits: [f64; 3]) {
    let project = Project::new(&format!("size = [8, 8]; [link]; data_width = 4; {keys}"));
    project.nocgen("--router-only --out out").ok();
    assert_cost(&project, "hierarchy -top noc_router; synth -flatten -noabc -top noc_router", limits);
}

cases!(stays_within {
    by_default: "", [942.0, 5113.0, 35.0];
    unordered: "[routing]; ordered = false", [858.0, 4323.0, 34.0];
    one_vc_single_cycle: "[router]; vcs = 1; pipeline = 'single-cycle'", [399.0, 1917.0, 26.0];
    elastic: "[router]; kind = 'elastic'", [267.0, 1004.0, 15.0];
});

fn an_axi_fabric_stays_within(system: System, limits: [f64; 3]) {
    let project = Project::new(&system.shape());
    project.nocgen("--out out").ok();
    assert_cost(&project, &format!("{FABRIC_TO_GATES}; {NO_PATH_THROUGH}"), limits);
}

cases!(an_axi_fabric_stays_within {
    plain: PLAIN, [2473.0, 10902.0, 25.0];
    two_cycle: TWO_CYCLE, [3833.0, 12070.0, 16.0];
    guarded: GUARDED, [2041.0, 13154.0, 22.0];
    twelve: TWELVE, [4841.0, 38050.0, 22.0];
    mesh: MESH, [2345.0, 16894.0, 22.0];
    defaults: DEFAULTS, [3773.0, 19902.0, 23.0];
});

#[test]
fn no_path_leads_through_a_fabric_of_vc_routers_either() {
    let project = Project::new(&format!("size = [2, 1]; [router]; kind = 'vc'; {PAIR}"));
    project.nocgen("--out out").ok();
    let script = format!("read_verilog -defer rtl/*.v; {FABRIC_TO_GATES}; {NO_PATH_THROUGH}");
    project.tool("out", "yosys", ["-q", "-p", &script]).ok();
}

#[test]
fn a_path_from_an_input_to_an_output_is_noticed() {
    let project = Project::new(&System { managers: 1, ..PLAIN }.shape());
    project.nocgen("--out out").ok();
    project.edit("out/rtl/noc_axi_manager_reads.v", "ar_ready_o = running_q &&", "ar_ready_o = admits && running_q &&");
    let script = format!("read_verilog -defer rtl/*.v; {FABRIC_TO_GATES}; {NO_PATH_THROUGH}");
    project.tool("out", "yosys", ["-q", "-p", &script]).exits(1, "s_axi_cpu0_arready");
}
