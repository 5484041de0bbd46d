//! The top module's ports, and where each endpoint is.

use super::page::Block;
use crate::design::Design;
use crate::emit::FileSet;
use crate::report::{counted, row};

/// An interface has at least this many signals with its prefix.
const FEWEST_SIGNALS: usize = 4;

/// The name, direction and width of each port. They are read from the Verilog, so no feature's are missed.
fn declared(verilog: &str) -> Vec<[String; 3]> {
    let header =
        verilog.lines().skip_while(|line| !line.starts_with("module ")).take_while(|line| !line.starts_with(");"));
    let port = |line: &str| {
        let words: Vec<_> = line.split("//").next()?.rsplit("*)").next()?.split_whitespace().collect();
        let direction = words.first().filter(|word| ["input", "output"].contains(word))?;
        let highest = words.iter().find_map(|word| word.strip_prefix('[')?.strip_suffix(":0]")?.parse().ok());
        let width: usize = highest.map_or(1, |highest: usize| highest + 1);
        Some([words.last()?.trim_end_matches(',').to_owned(), direction.to_string(), width.to_string()])
    };
    header.filter_map(port).collect()
}

pub fn ports(design: &Design, files: &FileSet) -> Vec<Block> {
    const HEADER: [&str; 3] = ["port", "direction", "width"];
    let top = format!("rtl/{}.v", design.name());
    let ports = declared(files.iter().find(|file| file.0 == top).unwrap_or_default().1);
    let mut text = format!("The top module is {}. Resets are synchronous and active low.", design.name());
    if design.analysis.spec.axi.is_none() {
        text += " In each stream port, endpoint n owns bit n or slice n.";
        if design.networks() > 1 {
            text += &format!(" Its lane in virtual network k is at {} k + n.", design.analysis.topology.endpoint_ids);
        }
        return vec![Block::Text(text), Block::table("Ports", &HEADER, ports.into_iter().map(Vec::from))];
    }

    // Interfaces with the same signals share a table.
    let prefix = |port: &[String; 3]| port[0].rsplit_once('_').unwrap_or_default().0.to_owned();
    let (mut loose, mut interfaces) = (Vec::new(), Vec::<(Vec<String>, Vec<Vec<String>>)>::new());
    for group in ports.chunk_by(|a, b| prefix(a) == prefix(b)) {
        let start = prefix(&group[0]);
        if group.len() < FEWEST_SIGNALS || start.is_empty() {
            loose.extend(group.iter().cloned().map(Vec::from));
            continue;
        }
        let signals =
            group.iter().map(|[name, direction, width]| row([&name[start.len() + 1..], direction, width])).collect();
        match interfaces.iter_mut().find(|interface| interface.1 == signals) {
            Some(interface) => interface.0.push(start + "_*"),
            None => interfaces.push((vec![start + "_*"], signals)),
        }
    }
    let tables =
        interfaces.into_iter().map(|(names, signals)| Block::table(names.join(", "), &HEADER, signals).folded());
    [Block::Text(text), Block::table("", &HEADER, loose)].into_iter().chain(tables).collect()
}

pub fn address_map(design: &Design) -> Vec<Block> {
    let topology = &design.analysis.topology;
    let place = |router: usize| {
        if !topology.spec.kind.has_coordinates() {
            return router.to_string();
        }
        let grid = topology.grid();
        let coordinates: Vec<_> = (0..grid.size.len()).map(|axis| grid.coordinate(router, axis).to_string()).collect();
        format!("{router} at ({})", coordinates.join(", "))
    };
    let rows = topology.endpoints.iter().map(|endpoint| {
        let (id, sends, receives) = (endpoint.id, endpoint.injects.router, endpoint.ejects.router);
        let router = if sends == receives { place(sends) } else { format!("in at {sends}, out at {receives}") };
        let lanes: Vec<_> = design.lanes_of([id].into_iter()).iter().map(usize::to_string).collect();
        row([&id.to_string(), &router, &lanes.join(" ")])
    });
    let text = "A stream fabric has no memory addresses: a packet goes to the endpoint whose id is in tdest. \
                One for any other id is dropped, and bad_dest pulses.";
    vec![
        Block::text(text),
        Block::table(counted(topology.endpoints.len(), "endpoint"), &["tdest", "router", "lanes"], rows),
    ]
}
