//! The C header of the monitor's registers.

use askama::Template;

use crate::config::MonitorSpec;
use crate::design::Design;
use crate::emit::{FileSet, banner, render};
use crate::topology::{Port, Router};

#[derive(Template)]
#[template(path = "monitor/registers.h")]
struct Header<'a> {
    banner: String,
    name: &'a str,
    prefix: String,
    monitor: MonitorSpec,
    counts_retries: bool,
    routers: &'a [Router],
    most_ports: usize,
    /// For inputs and for outputs, each router's list of names.
    sides: [(&'static str, Vec<String>); 2],
}

pub fn add(files: &mut FileSet, design: &Design) {
    let Some(monitor) = design.analysis.spec.monitor else { return };
    let (name, routers) = (design.name(), &design.analysis.topology.routers);
    let names = |ports: &[Port]| {
        let quoted: Vec<_> = ports.iter().map(|port| format!("\"{}\"", port.name)).collect();
        if quoted.is_empty() { "0".to_owned() } else { quoted.join(", ") }
    };
    let header = Header {
        banner: banner(design, "//"),
        name,
        prefix: format!("{}_MONITOR", name.to_uppercase()),
        monitor,
        counts_retries: design.counts_retries(),
        routers,
        most_ports: routers.iter().map(|router| router.inputs.len().max(router.outputs.len())).max().unwrap_or(1),
        sides: [
            ("input", routers.iter().map(|router| names(&router.inputs)).collect()),
            ("output", routers.iter().map(|router| names(&router.outputs)).collect()),
        ],
    };
    files.add(format!("{name}_monitor.h"), render(&header));
}
