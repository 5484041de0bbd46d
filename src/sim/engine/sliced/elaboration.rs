//! Has Yosys flatten one module of the emitted Verilog into its own cells.

use std::collections::BTreeSet;

use askama::Template;
use regex_lite::{Captures, Regex};

use super::kernel::{PROBE_PORT, UNDERSTOOD};
use crate::design::Signal;
use crate::emit::verilog::{Connections, bits, ports};
use crate::emit::{FileSet, render};
use crate::error::Result;
use crate::output::write_scratch;
use crate::sim::Part;
use crate::sim::engine::network::Stepped;
use crate::tools::process::*;
use crate::tools::yosys_json::Module;

const TOP: &str = "nocgen_unit";

#[derive(Template)]
#[template(path = "sim/unit.v")]
struct Wrapper<'a> {
    part: &'a Part,
    instance: &'a str,
    ports: String,
    connections: Connections,
    inner_wires: BTreeSet<String>,
    /// No such wire is wider.
    inner_width: usize,
    /// Slices of the probe, and their values.
    waits: Vec<(String, String)>,
}

/// The top module for Yosys. It reads no hierarchical names, so a probe's paths become escaped ones.
fn wrapper(Stepped { part, inside, .. }: &Stepped) -> String {
    let [index, path] = [r"\b[ov]\b", r"u_tile(\.\w+(\[\d+\])?)*\.\w+"].map(|it| Regex::new(it).expect("it is valid"));
    let (mut inner_wires, mut waits, mut width) = (BTreeSet::new(), Vec::new(), 0);
    for probe in &inside.probes {
        for (o, v) in (0..probe.outputs).flat_map(|o| (0..probe.vcs).map(move |v| (o, v))) {
            let own = index.replace_all(&probe.waiting, |it: &Captures| if &it[0] == "o" { o } else { v }.to_string());
            inner_wires.extend(path.find_iter(&own).map(|it| it.as_str().to_owned()));
            waits.push((bits(PROBE_PORT, width, probe.input_vcs), path.replace_all(&own, r"\$0 ").into_owned()));
            width += probe.input_vcs;
        }
    }
    let (mut signals, mut connections) =
        (Vec::from_iter(part.ports.iter().map(|it| it.0.clone())), Connections::default());
    connections.pass(signals.clone());
    signals.extend((width > 0).then(|| Signal::output(PROBE_PORT, width)));
    let ports = ports(&[], &[signals]);
    render(&Wrapper { part, instance: inside.instance, ports, connections, inner_wires, inner_width: width, waits })
}

pub fn elaborate(rtl: &FileSet, module: &Stepped) -> Result<Module> {
    let scratch = scratch_folder()?;
    let folder = scratch.path();
    write_scratch(folder, rtl)?;
    write_file(&folder.join("unit.v"), wrapper(module))?;
    let files = Vec::from_iter(rtl.rtl_paths()).join(" ");
    let others: String = UNDERSTOOD.split_whitespace().map(|cell| format!(" t:${cell} %d")).collect();
    let script = format!(
        "read_verilog -defer {files} unit.v; hierarchy -check -top {TOP}; proc -norom -noopt
         setattr -unset keep_hierarchy; setattr -mod -unset keep_hierarchy; flatten; memory_collect
         async2sync; techmap t:*{others}; opt_clean -purge; write_json unit.json"
    );
    write_file(&folder.join("unit.ys"), script)?;
    YOSYS.run(folder, ["-q", "-s", "unit.ys"])?;
    Module::read(&folder.join("unit.json"), TOP)
}
