//! What `model` wrote.

use std::path::Path;

use serde_json::json;

use super::{Report, counted};
use crate::cosim::Library;
use crate::design::Design;

pub fn library(design: &Design, library: &Library, folder: &Path) -> Report {
    let Library { prefix, file_name, networks, .. } = library;
    let endpoints = design.analysis.topology.endpoint_ids;
    let mut report = Report::new(
        format!("{prefix}: a library of {}", design.analysis.topology.title()),
        json!({ "prefix": prefix, "library": file_name, "endpoints": endpoints, "virtual_networks": networks }),
    );
    report.line("ports", format!("{} on {}", counted(endpoints, "endpoint"), counted(*networks, "virtual network")));
    report.line("functions", format!("{prefix}_create and the others in {prefix}.h"));
    let names = [file_name.as_str()].into_iter().chain(library.sources.iter().map(|file| file.0));
    report.list_names(names.collect(), folder);
    report
}
