//! `synth`, for each scope and target.

use crate::support::{LIBERTY, Project, assert_near, cases, number};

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

fn maps_to(target: &str) {
    let router =
        Project::new("size = 2; [link]; data_width = 8").json(&format!("synth --scope router --target {target}"));
    assert!(
        number(&router, "/luts") > 50.0 && number(&router, "/flip_flops") > 30.0 && router["latches"] == 0,
        "{router:#}"
    );
}

cases!(maps_to {
    xc7: "xc7";
    ecp5: "ecp5";
    ice40: "ice40";
});
