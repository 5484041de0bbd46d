//! Features together, and clocks at their own rates.

use crate::axi_support::PAIR;
use crate::checks::figures;
use crate::support::{Project, assert_near, cases, number, repository};

fn example(name: &str) -> Project {
    let project = Project::new("");
    project.write("noc.toml", std::fs::read(repository().join(format!("configs/combined/{name}.toml"))).unwrap());
    project
}

fn passes_each_bench(name: &str, benches: usize) {
    let project = example(name);
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    assert_eq!(project.make("sim SIMULATOR=icarus PACKETS=3").ok().stdout.matches("PASS packets=").count(), benches);
}

cases!(passes_each_bench {
    axi_on_dies: "axi_on_dies", 1;
    dual_planes_on_dies: "dual_planes_on_dies", 1;
    dual_planes_with_converters: "dual_planes_with_converters", 2;
    planes_on_dies: "planes_on_dies", 3;
    planes_with_converters: "planes_with_converters", 2;
});

/// AW's flits are cut up for the 40 wires between the dies, and B's need fewer.
#[test]
fn each_axi_network_reports_its_own_links() {
    let check = example("axi_on_dies").json("check");
    let kinds = check["link_kinds"].as_array().unwrap();
    assert_eq!(kinds.len(), 4);
    for (kind, network) in kinds.iter().zip(check["axi"]["networks"].as_array().unwrap()) {
        let bits = number(network, "/flit_width");
        assert!(kind["network"] == network["name"] && kind["count"] == network["links"]);
        assert_eq!([number(kind, "/wires"), number(kind, "/cycles_per_flit")], [bits.min(40.0), (bits / 40.0).ceil()]);
    }
}

#[test]
fn a_fault_in_the_last_plane_fails_the_run() {
    let project = example("planes_with_converters");
    project.nocgen("--out out").ok();
    project.edit("out/rtl/noc_wide_injector.v", "beat_q <= beat_i", "beat_q <= beat_i | 1'b1");
    project.make("sim SIMULATOR=icarus PACKETS=3").exits(2, "FAIL").exits(2, "PASS");
}

/// A bench of `testbenches/combined` passes, and fails once this fault is seeded.
fn keeps_its_promise(bench: &str, module: &str, old: &str, new: &str) {
    let (project, folder) = (Project::new(""), repository().join("testbenches/combined"));
    project.write("noc.toml", std::fs::read(folder.join(format!("{bench}.toml"))).unwrap());
    project.nocgen("--out out").ok();
    project.write("out/bench.v", std::fs::read(folder.join(format!("{bench}.v"))).unwrap());
    let run = || project.tool("out", "sh", ["-c", "iverilog -g2005 -s tb -f noc.f bench.v && vvp -n a.out"]).stdout;
    assert!(run().contains("PASS"), "{}", run());
    project.edit(&format!("out/rtl/noc_{module}.v"), old, new);
    assert!(run().contains("FAIL"));
}

cases!(keeps_its_promise {
    errors_pass_through_converters: "errors_through_converters", "converter_64", "= |errors;", "= errors[0];";
    a_monitor_outlives_its_plane: "monitor_outlives_plane", "tile_2port", "(monitor_rst_ni)", "(rst_ni)";
    each_die_has_its_monitor: "monitor_on_dies", "die2", "monitor_id_i  (3'd6)", "monitor_id_i  (3'd5)";
});

fn engines_agree(name: &str, options: &str) {
    let project = example(name);
    for load in ["--rate 0.05 --sink-ready 0.7", "--rate 1 --packet-flits 1,7"] {
        let run = |engine| {
            figures(project.json(&format!("sim {load} {options} --warmup 100 --cycles 1500 --engine {engine}")))
        };
        let tiled = run("tiled");
        assert!(number(&tiled, "/packets") > 10.0);
        ["flat", "sliced"].into_iter().for_each(|engine| assert_eq!(tiled, run(engine), "{engine}"));
    }
}

cases!(engines_agree {
    axi_with_three_clocks: "axi_on_dies", "";
    dual_planes: "dual_planes_on_dies", "";
    a_plane_with_two_clocks: "planes_on_dies", "--plane narrow";
});

#[test]
fn the_netlist_of_dies_with_their_own_clocks_passes_the_bench() {
    let project =
        Project::new("size = 2; [router]; vcs = 1; [link]; data_width = 8; [chiplets]; dies = 2; own_clocks = true");
    assert_eq!(project.json("test --mode netlist --simulator icarus --packets 1")["passed"], true);
}

/// Each flit is two phits, so a die sends half a flit in each of its cycles.
#[test]
fn a_die_runs_at_its_rate() {
    let project = Project::new(
        "size = 2; [router]; vcs = 1; buffer_depth = 32; [link]; data_width = 16; \
         [chiplets]; dies = 2; own_clocks = true; [clocks]; clk = '1GHz'; die1 = '500MHz'",
    );
    for (rate, sent) in [("500MHz", 0.25), ("1.6GHz", 0.8)] {
        let run = project.json(&format!("sim --rate 1 --traffic bit-complement --set clocks.die1={rate}"));
        assert_near(&run, "/sources/1/accepted", sent, 0.01);
        assert_near(&run, "/analytic/throughput_bound", sent.min(0.5), 0.001);
    }
    project.nocgen("--out out").ok();
    assert!(project.read("out/noc.sdc").contains("set period_clk 1.0000\nset period_clk_die1 2.0000"));
}

/// Two managers share one memory, whose link out of the network is the limit.
#[test]
fn check_bounds_an_axi_fabric_by_its_roles() {
    let project = Project::new(&format!("size = 3; {}", PAIR.replace("'manager'", "'manager'; count = 2")));
    let check = project.json("check");
    // Each channel has its own network, and an address takes no cycle from the data.
    ["/throughput_bound/uniform", "/worst_case/throughput_bound"]
        .into_iter()
        .for_each(|at| assert_near(&check, at, 0.5, 1e-9));
    project.nocgen("check --hotspot 0").exits(2, "is no subordinate");
    project.write("m.csv", "source,destination,rate\n0,2,0.1\n");
    project.nocgen("sim --matrix m.csv").exits(2, "not from a manager to a subordinate");
    project.nocgen("sim --rate 0.1 --replies 2").exits(2, "--replies is for stream fabrics");
}
