//! The worst path of a mapped netlist, by OpenSTA.

use std::path::Path;

use askama::Template;

use super::process::*;
use crate::emit::render;
use crate::error::Result;

#[derive(Template)]
#[template(path = "scripts/timing.tcl")]
struct Script<'a> {
    top: &'a str,
    clock: &'a str,
    sources: &'a [&'a str],
}

/// The shortest clock period in nanoseconds, and the report of its path.
pub(super) fn worst_path(folder: &Path, sources: &[&str], top: &str, clock: &str) -> Result<(f64, String)> {
    write_file(&folder.join("timing.tcl"), render(&Script { top, clock, sources }))?;
    let report = OPENSTA.run(folder, ["-no_init", "-no_splash", "-exit", "timing.tcl"])?;
    // The period is zero, so the worst slack is the delay with its sign turned.
    let slack = report.lines().find(|line| line.contains("slack (")).and_then(|line| line.split_whitespace().next());
    match slack.and_then(|slack| slack.parse::<f64>().ok()) {
        Some(slack) if !report.contains("Error") => Ok((-slack, report)),
        _ => Err(OPENSTA.failure(&report)),
    }
}
