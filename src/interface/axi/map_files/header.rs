//! The map as C macros.

use askama::Template;

use super::{Entry, View};
use crate::config::axi::Role;
use crate::emit::{banner, render};

#[derive(Template)]
#[template(path = "integration/map.h")]
struct Header {
    banner: String,
    title: String,
    prefix: String,
    /// The start of each region's names, and their ends with their values.
    regions: Vec<(String, Vec<(String, String)>)>,
    /// By number, if the monitor reports them.
    managers: Vec<String>,
}

pub fn text(view: &View) -> String {
    let constants = |entry: &Entry| {
        // The number comes last, where it cannot make another endpoint's name.
        let ending = if entry.repeat > 0 { format!("_{}", entry.repeat) } else { String::new() };
        let figures = [("BASE", Some(entry.base)), ("SIZE", Some(entry.size)), ("LAST", Some(entry.last()))];
        let figures = figures.into_iter().chain([("INTERLEAVE", entry.region.granule)]);
        let constant = |(what, value): (&str, Option<u128>)| {
            let value = u64::try_from(value?).ok()?;
            Some((format!("{what}{ending}"), format!("{value:#010x}{}", if value >> 32 == 0 { "UL" } else { "ULL" })))
        };
        (entry.name.to_uppercase(), figures.filter_map(constant).collect())
    };
    let design = view.design;
    let managers = design.axi.with_role(Role::Manager).filter(|_| design.logs_errors() && view.manager.is_none());
    render(&Header {
        banner: banner(design, "//"),
        title: view.title(),
        prefix: view.stem().to_uppercase(),
        regions: view.entries.iter().map(constants).collect(),
        managers: managers.map(|(_, port)| port.name.to_uppercase()).collect(),
    })
}
