//! What a design with several clocks needs: the modules that cross between them, and timing constraints.

use askama::Template;

use super::library::sources;
use super::{FileSet, banner, render};
use crate::design::Design;

/// The FIFO between two clocks, and its parts.
pub(super) const CROSSING: &[(&str, &str)] =
    sources!["templates/rtl/clocks": "async_fifo", "gray_counter", "reset_synchroniser", "synchroniser"];

#[derive(Template)]
#[template(path = "scripts/constraints.tcl")]
struct Constraints<'a> {
    banner: String,
    ports: &'a [String],
    /// Each ordered pair of different clocks.
    crossings: Vec<(&'a str, &'a str)>,
    is_for_vivado: bool,
}

/// Adds `<name>.sdc` and `<name>.xdc`, unless `clocks` is empty. It names the clocks beside `clk`: `c` for `clk_c`.
pub(super) fn add(files: &mut FileSet, design: &Design, clocks: &[impl AsRef<str>]) {
    let mut ports: Vec<_> = clocks.iter().map(|clock| format!("clk_{}", clock.as_ref())).collect();
    if ports.is_empty() {
        return;
    }
    ports.push("clk".to_owned());
    ports.sort();
    ports.dedup();
    let pairs = || ports.iter().flat_map(|from| ports.iter().map(move |to| (from.as_str(), to.as_str())));
    for (extension, is_for_vivado) in [("sdc", false), ("xdc", true)] {
        let crossings = pairs().filter(|(from, to)| from != to).collect();
        let template = Constraints { banner: banner(design, "#"), ports: &ports, crossings, is_for_vivado };
        files.add(format!("{}.{extension}", design.name()), render(&template));
    }
}
