//! The map as a fragment of a device tree: a bus, with a node for each subordinate.

use askama::Template;

use super::{Entry, View};
use crate::config::axi::Access;
use crate::emit::{banner, render};

/// The most that the Devicetree Specification allows in a node's name, and in a label.
const LONGEST_NAME: usize = 31;

#[derive(Template)]
#[template(path = "integration/map.dtsi")]
struct Fragment<'a> {
    banner: String,
    title: String,
    cells: usize,
    nodes: Vec<Node<'a>>,
}

struct Node<'a> {
    label: &'a str,
    name: String,
    regs: String,
    is_read_only: bool,
    is_secure: bool,
}

pub fn text(view: &View) -> String {
    // A size of 2^64 has no form here, so such a region is given as two halves.
    let halves = |entry: &Entry| match entry.size >> 64 {
        0 => vec![[entry.base, entry.size]],
        _ => vec![[0, 1 << 63], [1 << 63, 1 << 63]],
    };
    let cells = if view.entries.iter().all(|entry| (entry.last() | entry.size) >> 32 == 0) { 1 } else { 2 };
    let in_cells = |value: u128| (0..cells).rev().map(move |cell| format!("{:#x}", (value >> (32 * cell)) as u32));
    let node = |first: &'_ Entry<'_>| {
        let own = view.entries.iter().filter(|entry| entry.name == first.name).flat_map(halves);
        let regs = own.map(|pair| format!("<{}>", pair.into_iter().flat_map(in_cells).collect::<Vec<_>>().join(" ")));
        (
            format!("{}@{:x}", &first.name[..first.name.len().min(LONGEST_NAME)], first.base),
            regs.collect::<Vec<_>>().join(", "),
        )
    };
    let nodes = view.entries.iter().filter(|entry| entry.repeat == 0).map(|entry| {
        let (name, regs) = node(entry);
        Node {
            label: entry.name,
            name,
            regs,
            is_read_only: entry.region.access == Access::ReadOnly,
            is_secure: entry.region.secure,
        }
    });
    render(&Fragment { banner: banner(view.design, "//"), title: view.title(), cells, nodes: nodes.collect() })
}
