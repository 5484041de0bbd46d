//! The top module's ports, and where each endpoint is.

use super::page::Block;
use crate::design::Design;
use crate::emit::FileSet;
use crate::report::{counted, row};

/// An interface has at least this many signals with its prefix.
const FEWEST_SIGNALS: usize = 4;

fn text_of<'a>(files: &'a FileSet, path: &str) -> &'a str {
    files.iter().find(|file| file.0 == path).unwrap_or_default().1
}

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
    let ports = declared(text_of(files, &format!("rtl/{}.v", design.name())));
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

/// The tables of the Markdown map that comes with a memory-mapped design.
fn regions(design: &Design, files: &FileSet) -> Vec<Block> {
    let lines: Vec<_> = text_of(files, &format!("integration/{}_map.md", design.name())).lines().collect();
    let cells = |line: &&str| line.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect();
    let tables = lines.split(|line| !line.starts_with('|')).filter(|table| !table.is_empty());
    let rows = tables.map(|table| table.iter().filter(|line| !line.starts_with("|-")).map(cells).collect::<Vec<_>>());
    let blocks = rows.zip(["Regions", "Interfaces"]).map(|(rows, caption)| Block::whole_table(caption, &rows));
    [Block::text("Every manager sees this map. Any other address gives DECERR.")].into_iter().chain(blocks).collect()
}

pub fn address_map(design: &Design, files: &FileSet) -> Vec<Block> {
    if design.analysis.spec.axi.is_some() {
        return regions(design, files);
    }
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
