//! The user's own routes, from a CSV file with a row for each router and destination.

use super::draft::Lanes;
use super::tables::{Hop, Routes};
use crate::config::{Column, Row, Sheet, excerpt, limits};
use crate::error::Result;
use crate::topology::Topology;

const COLUMNS: [Column; 4] = [
    &["router", "at", "current"],
    &["destination", "dest", "dst", "endpoint"],
    &["next", "nexthop", "nextrouter", "port", "output"],
    &["class", "vcclass", "vc"],
];

pub fn read(sheet: &Sheet, topology: &Topology) -> Result<Routes> {
    // The first entry is for the hops that name no class, and may use any VC.
    let mut routes = Routes::ejections(topology, vec![Lanes::Classes(0..1)]);
    let mut classes = 0;
    for row in sheet.records(&COLUMNS, 3)? {
        let row = row?;
        let router = row.whole(0, "router", 0..=topology.routers.len() as u64 - 1)? as usize;
        let dest = row.whole(1, "destination", 0..=topology.endpoint_ids as u64 - 1)? as usize;
        let is_home = topology.endpoint(dest).is_some_and(|endpoint| endpoint.ejects.router == router);
        let next = row.cells[2].to_lowercase();
        if is_home && (next.starts_with("local") || ["", "-", "eject", &router.to_string()].contains(&next.as_str())) {
            continue;
        }
        let class =
            (!row.cells[3].is_empty()).then(|| row.whole(3, "class", 0..=limits::VCS as u64 - 1)).transpose()?;
        let hop =
            Hop { port: port(&row, &next, router, topology)? as u8, lanes: class.map_or(0, |class| class as u8 + 1) };
        if ![Hop::NONE, hop].contains(&std::mem::replace(&mut routes.hops[dest][router], hop)) {
            let why = if is_home {
                "is at this router, and needs no route"
            } else {
                "has another route from this router already"
            };
            return Err(row.error(format!("endpoint {dest} {why}")));
        }
        classes = classes.max(usize::from(hop.lanes));
    }
    routes.lanes[0] = Lanes::Classes(0..classes.max(1));
    routes.lanes.extend((0..classes).map(|class| Lanes::Classes(class..class + 1)));
    Ok(routes)
}

/// The output that a row names, by the next router's id or by its own name.
fn port(row: &Row, next: &str, router: usize, topology: &Topology) -> Result<usize> {
    let links = || topology.routers[router].links_out().map(|link| topology.links[link]);
    let id =
        row.whole(2, "next router", 0..=limits::ROUTERS as u64).ok().or_else(|| next.strip_prefix('r')?.parse().ok());
    let found = links().find(|link| id == Some(link.to.router as u64) || topology.output_name(link.from) == next);
    found.map(|link| link.from.port).ok_or_else(|| {
        let ways: Vec<_> =
            links().map(|link| format!("{} ({})", link.to.router, topology.output_name(link.from))).collect();
        row.error(format!("router {router} has no link to \"{}\"; it has links to {}", excerpt(next), ways.join(", ")))
    })
}
