//! The datasheet's AXI interfaces and address map.

use super::Network;
use crate::config::Choice;
use crate::design::{Design, System};
use crate::emit::FileSet;
use crate::interface::Pages;
use crate::report::datasheet::{Block, PORT_COLUMNS, about_top, port_rows};
use crate::report::row;

/// An interface has at least this many signals with its prefix.
const FEWEST_SIGNALS: usize = 4;

pub fn pages(system: &System, files: &FileSet) -> Pages {
    Pages { payload, ports: ports(system, files), addresses: regions(system, files) }
}

fn payload(design: &Design) -> &'static str {
    match Network::ALL.iter().find(|&&network| design.analysis.spec.channel == Some(Network::NAMES[network as usize])) {
        Some(Network::Ar) => "a read request",
        Some(Network::Aw) => "a beat of write data, and beside it the write request",
        Some(Network::R) => "a beat of read data",
        Some(Network::B) | None => "a write response",
    }
}

fn ports(system: &System, files: &FileSet) -> Vec<Block> {
    let ports = port_rows(system, files);
    // Interfaces with the same signals share a table.
    let prefix = |port: &Vec<String>| port[0].rsplit_once('_').unwrap_or_default().0.to_owned();
    let (mut loose, mut interfaces) = (Vec::new(), Vec::<(Vec<String>, Vec<Vec<String>>)>::new());
    for group in ports.chunk_by(|a, b| prefix(a) == prefix(b)) {
        let start = prefix(&group[0]);
        if group.len() < FEWEST_SIGNALS || start.is_empty() {
            loose.extend(group.iter().cloned());
            continue;
        }
        let signals = group.iter().map(|port| row([&port[0][start.len() + 1..], &port[1], &port[2]])).collect();
        match interfaces.iter_mut().find(|interface| interface.1 == signals) {
            Some(interface) => interface.0.push(start + "_*"),
            None => interfaces.push((vec![start + "_*"], signals)),
        }
    }
    let tables =
        interfaces.into_iter().map(|(names, signals)| Block::table(names.join(", "), &PORT_COLUMNS, signals).folded());
    [Block::Text(about_top(system)), Block::table("", &PORT_COLUMNS, loose)].into_iter().chain(tables).collect()
}

/// The tables of the Markdown map that comes with a memory-mapped design.
fn regions(system: &System, files: &FileSet) -> Vec<Block> {
    let lines: Vec<_> =
        files.text(&format!("integration/{}_map.md", system.name())).unwrap_or_default().lines().collect();
    let cells = |line: &&str| line.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect();
    let tables = lines.split(|line| !line.starts_with('|')).filter(|table| !table.is_empty());
    let rows = tables.map(|table| table.iter().filter(|line| !line.starts_with("|-")).map(cells).collect::<Vec<_>>());
    let blocks = rows.zip(["Regions", "Interfaces"]).map(|(rows, caption)| Block::whole_table(caption, &rows));
    [Block::text("This is the system's map, of which a manager may see less. Any other address gives DECERR.")]
        .into_iter()
        .chain(blocks)
        .collect()
}
