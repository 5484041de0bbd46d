//! What a design with several clocks needs: the modules that cross between them, and timing constraints.

use askama::Template;

use super::library::sources;
use super::{FileSet, banner, render};
use crate::design::System;

/// The FIFO between two clocks, and its parts.
pub const CROSSING: &[(&str, &str)] =
    sources!["templates/rtl/clocks": "async_fifo", "gray_counter", "reset_synchroniser", "synchroniser"];

#[derive(Template)]
#[template(path = "scripts/constraints.tcl")]
struct Constraints<'a> {
    banner: String,
    /// Each clock's port, and its period in ns.
    clocks: &'a [(String, String)],
    has_rates: bool,
    /// Each ordered pair of different clocks.
    crossings: Vec<(&'a str, &'a str)>,
    is_for_vivado: bool,
}

/// Adds `<name>.sdc` and `<name>.xdc`, if there are several clocks or any has a rate.
pub fn add(files: &mut FileSet, system: &System) {
    let (all, hertz) = (&system.plan.clocks.all, &system.plan.clocks.hertz);
    if all.len() == 1 && hertz.is_none() {
        return;
    }
    let period = |index: usize| hertz.as_ref().map_or("10.0".to_owned(), |hertz| format!("{:.4}", 1e9 / hertz[index]));
    let clocks: Vec<_> = all.iter().enumerate().map(|(index, clock)| (clock.port(), period(index))).collect();
    let pairs = || clocks.iter().flat_map(|from| clocks.iter().map(move |to| (&*from.0, &*to.0)));
    for (extension, is_for_vivado) in [("sdc", false), ("xdc", true)] {
        let (banner, crossings) = (banner(system.network(), "#"), pairs().filter(|(from, to)| from != to).collect());
        let template = Constraints { banner, clocks: &clocks, has_rates: hertz.is_some(), crossings, is_for_vivado };
        files.add(format!("{}.{extension}", system.name()), render(&template));
    }
}
