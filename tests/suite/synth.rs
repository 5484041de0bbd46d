//! `synth`, for each scope and target.

use crate::support::{LIBERTY, Project, assert_near, number};

const SMALL: &str = "kind = 'ring'; size = 3; [link]; data_width = 16";

#[test]
fn a_fabric_is_its_tiles_and_its_netlist_compiles() {
    let project = Project::new(SMALL);
    let fabric = project.json("synth --out out");
    assert!(fabric["top"] == "noc" && fabric["latches"] == 0 && fabric["modules"][0]["count"] == 3);
    assert_near(&fabric, "/cells", 3.0 * number(&fabric, "/modules/0/each/cells"), 0.0);
    // Each tile stores at least 3 inputs x 2 VCs x 4 flits x 16 bits.
    assert!(number(&fabric, "/flip_flops") > 3.0 * 384.0);
    let parts = ["buffers", "allocators", "crossbar", "adapters", "control"]
        .map(|part| number(&fabric, &format!("/breakdown/{part}/cells")));
    assert!(parts.iter().all(|&cells| cells > 0.0 && cells <= parts[0]), "{parts:?}");
    assert_near(&fabric, "/cells", parts.iter().sum(), 3.0);
    project.tool("out", "iverilog", ["-s", "noc", "netlist.v"]).ok();
    assert_near(
        &project.json("synth --flatten"),
        "/cells",
        0.95 * number(&fabric, "/cells"),
        0.1 * number(&fabric, "/cells"),
    );
}

#[test]
fn a_library_gives_area_and_delay() {
    let project = Project::new(SMALL);
    project.write("my cells; $x.lib", std::fs::read(LIBERTY).expect("qflow-tech-osu018 is installed"));
    let run = |scope: &str| {
        crate::support::Run::of(
            project.command(&format!("synth -c noc.toml --json --scope {scope} --liberty")).arg("my cells; $x.lib"),
        )
        .ok()
        .json()
    };
    let (router, fabric) = (run("router"), run("fabric"));
    for result in [&router, &fabric] {
        // A flip-flop of this library takes 96 square micrometres.
        assert!(
            number(result, "/area") > 96.0 * number(result, "/flip_flops") && number(result, "/flip_flops") > 384.0
        );
        assert_near(result, "/delay_ns", 3.0, 2.0);
    }
    assert!(
        router["breakdown"]["adapters"]["area"] == 0.0 && number(&fabric, "/area") > 3.0 * number(&router, "/area")
    );
    project.nocgen("synth --liberty noc.toml").exits(2, "not an uncompressed Liberty file");
    project.nocgen("synth --liberty absent.lib").exits(2, "absent.lib");
    project.nocgen("synth --liberty noc.toml --target xc7").exits(2, "give one");
}

#[test]
fn a_router_maps_to_xc7() {
    let router = Project::new("size = 2; [link]; data_width = 8").json("synth --scope router --target xc7");
    assert!(
        number(&router, "/luts") > 50.0 && number(&router, "/flip_flops") > 30.0 && router["latches"] == 0,
        "{router:#}"
    );
}

#[test]
fn buffers_map_to_what_the_config_names() {
    let synth = |storage: &str| {
        let project = Project::new(&format!("size = 2; [router]; storage = '{storage}'; [link]; data_width = 16"));
        let router = project.json("synth --scope router --target ecp5 --out out");
        (
            project.read("out/netlist.v").contains("DPR16X4"),
            number(&router, "/block_rams"),
            number(&router, "/flip_flops") > 256.0,
        )
    };
    assert_eq!(synth("lut-ram"), (true, 0.0, false));
    assert_eq!(synth("block-ram"), (false, 2.0, false));
    assert_eq!(synth("flip-flops"), (false, 0.0, true));
}

#[test]
fn a_user_s_sram_takes_the_model_s_place() {
    let project = Project::new("size = 2; [router]; storage = 'sram'; [link]; data_width = 8");
    project.nocgen("--out out").ok();
    // It gives no more than the port promises.
    let own = project.read("out/rtl/noc_sram.v").replace("module noc_sram", "module my_sram");
    let clash = "write_i && write_address_i == read_address_i";
    project.write(
        "out/rtl/noc_sram.v",
        own.replace("if (read_i) data_q <=", &format!("data_q <= !read_i || {clash} ? 'bx :")),
    );
    project.make("sim SIMULATOR=icarus").exits(2, "noc_sram");
    project.make("sim SIMULATOR=icarus DEFINES=-Dnoc_SRAM=my_sram").exits(0, "PASS");
}

#[test]
fn the_synthesized_netlist_passes_the_testbench() {
    let project = Project::new("size = 2; [router]; buffer_depth = 2; [link]; data_width = 8");
    assert!(number(&project.json("test --mode netlist"), "/packets") > 300.0);
}

#[test]
fn a_small_fabric_is_placed_and_routed() {
    let project = Project::new("size = 2; [router]; vcs = 1; buffer_depth = 2; [link]; data_width = 8");
    let result = project.json("synth --target ice40 --place-and-route --out out");
    assert!(
        number(&result, "/clock_mhz") > 30.0 && number(&result, "/logic_cells") > number(&result, "/luts"),
        "{result:#}"
    );
    assert!(project.read("out/nextpnr.log").contains("Critical path report"));
    project.nocgen("synth --target ice40 --place-and-route hx1k --set link.data_width=64").exits(2, "an hx1k has 1280");
    project.nocgen("synth --place-and-route").exits(2, "--target ice40");
}
