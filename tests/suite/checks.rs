//! Checks that CI runs on a few designs, and `make test-long` on many.

use serde_json::Value as Json;

use crate::support::{Project, number};

pub fn figures(mut json: Json) -> Json {
    json.as_object_mut().unwrap().retain(|key, _| key != "sim_seconds" && key != "engine");
    json
}

/// At a light load, where tiles are often skipped, and in overload.
pub fn engines_agree(shape: &str) {
    let project = Project::new(shape);
    for load in ["--rate 0.06 --packet-flits 1,4 --burst 20:60 --sink-ready 0.7", "--rate 1 --packet-flits 3"] {
        let run = |engine| {
            figures(project.json(&format!("sim {load} --warmup 100 --cycles 1200 --seed 3 --engine {engine}")))
        };
        let tiled = run("tiled");
        assert!(number(&tiled, "/packets") > 10.0);
        ["flat", "sliced"].into_iter().for_each(|engine| assert_eq!(tiled, run(engine), "{engine}"));
    }
}

fn assert_clean(project: &Project, top: &str) {
    let sources = project.read("out/noc.f");
    project.make("lint").ok();
    let icarus = project.tool("out", "iverilog", ["-g2005", "-Wall", "-s", top, "-o", "a.vvp", "-f", "noc.f"]).ok();
    assert!(icarus.stderr.lines().all(|line| line.contains("sensitive to all")), "{}", icarus.stderr);
    let script = format!(
        "read_verilog -defer {}; hierarchy -check -top {top}; proc; setattr -unset keep_hierarchy; flatten; \
         check -assert; select -assert-none t:$*latch* a:init",
        sources.replace('\n', " ")
    );
    assert_eq!(project.tool("out", "yosys", ["-q", "-p", &script]).ok().stderr, "");
    for text in sources.lines().map(|path| project.read(&format!("out/{path}"))) {
        assert!(!text.contains("initial ") && !text.contains("lint_off"), "{text}");
        let before_module = text.split("\nmodule noc").next().unwrap();
        assert!(before_module.lines().last().unwrap().starts_with("//"), "a module lacks its header:\n{text}");
    }
}

pub fn is_clean(shape: &str) {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    assert_clean(&project, "noc_axis");
    project.nocgen("--out out --router-only").ok();
    assert_clean(&project, "noc_router");
}

pub fn statuses(result: &Json) -> Vec<&str> {
    result["properties"].as_array().unwrap().iter().map(|property| property["status"].as_str().unwrap()).collect()
}

pub fn proves(shape: &str) {
    let result = Project::new(shape).json("prove");
    assert_eq!(statuses(&result), ["proved"; 9], "{result:#}");
    let covers = result["covers"].as_array().unwrap();
    assert!(covers.len() >= 6 && covers.iter().all(|cover| cover["reached"] == true), "{result:#}");
    assert!(result["scaled"][0].as_str().unwrap().contains("payload"));
}

/// Over two hops of a ring, measured and by analysis. `keys` go under `[router]`.
pub fn a_lone_packet_takes(keys: &str, flits: u32, cycles: u32) {
    let project = Project::new(&format!("kind = 'ring'; size = 4; [router]; vcs = 1; buffer_depth = 'auto'; {keys}"));
    project.write("one.csv", format!("cycle,source,destination,flits\n100,0,2,{flits}\n"));
    let run = project.json("sim --trace one.csv");
    assert_eq!([number(&run, "/latency/max"), number(&run, "/analytic/zero_load_latency")], [f64::from(cycles); 2]);
}
