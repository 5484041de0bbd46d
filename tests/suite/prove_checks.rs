//! Checks of what `prove` finds, which CI runs on a few designs and `make test-long` on many.

use serde_json::Value as Json;

use crate::support::Project;

pub const AXI_PROPERTIES: [&str; 5] = ["axi_handshakes", "axi_responses", "axi_order", "axi_writes", "axi_room"];
/// Those of every elastic router with endpoints.
pub const ELASTIC_PROPERTIES: [&str; 6] =
    ["grants", "buffers", "ownership", "delivery", "switch_wait", "receiver_port"];

/// A manager and a subordinate with these keys.
pub fn axi_pair(manager: &str, subordinate: &str) -> String {
    format!(
        "kind = 'crossbar'; size = 2; [[endpoint]]; name = 'cpu'; role = 'manager'; {manager}; \
         [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = 4096; {subordinate}"
    )
}

pub fn property<'a>(result: &'a Json, name: &str) -> &'a Json {
    let found = result["properties"].as_array().unwrap().iter().find(|found| found["name"] == name);
    found.unwrap_or_else(|| panic!("there is no {name} in {result:#}"))
}

pub fn assert_covered(result: &Json) {
    let covers = result["covers"].as_array().unwrap();
    assert!(covers.len() >= 5 && covers.iter().all(|cover| cover["reached"] == true), "{result:#}");
}

/// These properties and no others are proved for all time, and every cover is reached.
pub fn proves_just(shape: &str, properties: &[&[&str]]) -> Json {
    let (result, names) = (Project::new(shape).json("prove"), properties.concat());
    names.iter().for_each(|name| assert_eq!(property(&result, name)["status"], "proved", "{result:#}"));
    assert_eq!(result["properties"].as_array().unwrap().len(), names.len(), "{result:#}");
    assert_covered(&result);
    result
}

/// Each fault is the property that it breaks, a module, and an edit. Faults in modules that are
/// proved apart share a run.
pub fn catches(shape: &str, faults: &[[&str; 4]]) {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    faults.iter().for_each(|[_, module, old, new]| project.edit(&format!("out/rtl/noc_{module}.v"), old, new));
    let result = project.nocgen("prove --rtl out --out waves --json").exits(1, "a proof failed").json();
    for [name, ..] in faults {
        let found = property(&result, name);
        assert_eq!(found["status"], "failed", "{name} in {result:#}");
        let path = found["modules"].as_array().unwrap().iter().find_map(|module| module["waveform"].as_str()).unwrap();
        let waveform = project.read(path);
        let last_cycle = waveform.rsplit("\n1!\n").next().unwrap();
        let is_set = |line: &str| last_cycle.contains(&format!("b1 {}\n", line.split(' ').nth(3).unwrap()));
        assert!(waveform.lines().any(|line| line.ends_with(" failed $end") && is_set(line)), "nothing fails in {path}");
    }
}
