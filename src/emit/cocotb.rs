//! The cocotb test of a design's named ports. The Python is the same for all, and a JSON file describes the design.

use askama::Template;
use serde_json::{Value as Json, json};

use super::{FileSet, banner, render};
use crate::design::{Design, Direction, Signal};

const SUPPORT: (&str, &str) = ("cocotb_support", include_str!("../../testbenches/cocotb/cocotb_support.py"));

#[derive(Template)]
#[template(path = "integration/cocotb.mk")]
struct Makefile<'a> {
    banner: String,
    module: &'a str,
}

/// `sources` are Python modules, the tests' first. `details` are further fields of the description.
pub fn add(files: &mut FileSet, design: &Design, top: &str, ports: &[Signal], sources: &[(&str, &str)], details: Json) {
    let inputs = ports.iter().filter(|port| port.direction == Direction::In).map(|port| &*port.name);
    let mut description = json!({
        "top": top,
        "deadlock_free": design.analysis.proof.holds(),
        "files": format!("{}.f", design.name()),
        "clocks": inputs.clone().filter_map(|name| name.strip_prefix("clk_")).collect::<Vec<_>>(),
        "inputs": inputs.collect::<Vec<_>>(),
    });
    details.as_object().into_iter().flatten().for_each(|(field, value)| description[field] = value.clone());
    for (module, text) in sources.iter().chain([&SUPPORT]) {
        files.add(format!("tb/{module}.py"), banner(design, "#") + text);
    }
    files.add("tb/cocotb.json", format!("{description:#}\n"));
    files.add("tb/cocotb.mk", render(&Makefile { banner: banner(design, "#"), module: sources[0].0 }));
}
