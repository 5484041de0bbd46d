//! The outside tools that were found.

use std::path::PathBuf;

use serde_json::json;

use super::{Report, row};
use crate::error::Result;
use crate::tools::doctor::Examined;

pub fn doctor(tools: &[Examined], cache: Result<PathBuf>) -> Report {
    let path = |examined: &Examined| examined.tool.find().ok().map(|path| path.display().to_string());
    let entry = |examined: &Examined| {
        json!({
            "name": examined.tool.program,
            "version": examined.version.as_ref().ok(),
            "path": path(examined),
            "problem": examined.version.as_ref().err().map(ToString::to_string),
            "package": examined.tool.package,
            "needed_by": examined.needed_by,
        })
    };
    let version = env!("CARGO_PKG_VERSION");
    let cache = cache.map(|folder| folder.display().to_string());
    let mut report = Report::new(
        format!("nocgen {version}; `generate` and `check` need no other tool"),
        json!({ "nocgen": version, "cache": cache.as_ref().ok(), "tools": tools.iter().map(entry).collect::<Vec<_>>() }),
    );
    report.line("cache", cache.unwrap_or_else(|error| error.to_string()));
    let rows = tools.iter().map(|examined| {
        let lack = if path(examined).is_some() { "DOES NOT RUN" } else { "MISSING" };
        row([examined.tool.program, examined.needed_by, examined.version.as_deref().unwrap_or(lack)])
    });
    report.table(&[row(["tool", "needed by", "version"])].into_iter().chain(rows).collect::<Vec<_>>());
    let mut packages: Vec<_> =
        tools.iter().filter(|found| found.version.is_err()).map(|found| found.tool.package).collect();
    packages.dedup();
    if !packages.is_empty() {
        report.text += &format!("\nOn Debian or Ubuntu: sudo apt-get install {}\n", packages.join(" "));
    }
    report
}
