//! The user's own routes, from a CSV file with a row for each router and destination.

use super::draft::VcSet;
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
    let mut routes = Routes::ejections(topology, vec![VcSet::Classes(0..1)]);
    let mut classes = 0;
    let table = sheet.table(COLUMNS, 3)?;
    table.expect_ids(0..4);
    let [router_column, dest_column, next_column, class_column] = table.places;
    let names_ports = ["port", "output"].contains(&table.headings[2].name.as_str());
    if table.headings[3].name == "vc" {
        table.top.warn("the column \"vc\" is read as a class, which is a share of the VCs");
    }
    for row in table.rows() {
        let row = row?;
        let router = row.whole(router_column, "router", 0..=topology.routers.len() as u64 - 1)? as usize;
        let dest = row.whole(dest_column, "destination", 0..=topology.endpoint_ids as u64 - 1)? as usize;
        let is_home = topology.endpoint(dest).is_some_and(|endpoint| endpoint.ejects.router == router);
        let next = row.cell(next_column).to_lowercase();
        if names_ports && row.is_number(next_column) {
            return Err(row.error(format!(
                "{next} could be a port's number or a router's; name the port, or head a column of routers \"next\""
            )));
        }
        let id = row.whole(next_column, "next router", 0..=limits::ROUTERS as u64).ok().map(|id| id as usize);
        if is_home && (next.starts_with("local") || ["", "-", "eject"].contains(&next.as_str()) || id == Some(router)) {
            continue;
        }
        let class = (!row.cell(class_column).is_empty())
            .then(|| row.whole(class_column, "class", 0..=limits::VCS as u64 - 1))
            .transpose()?;
        let port = port(&row, &next, id, [router, dest], topology)? as u8;
        let hop = Hop { port, vc_set: class.map_or(0, |class| class as u8 + 1) };
        if ![Hop::NONE, hop].contains(&std::mem::replace(&mut routes.hops[dest][router], hop)) {
            let why = if is_home {
                "is at this router, and needs no route"
            } else {
                "has another route from this router already"
            };
            return Err(row.error(format!("endpoint {dest} {why}")));
        }
        classes = classes.max(usize::from(hop.vc_set));
    }
    routes.vc_sets[0] = VcSet::Classes(0..classes.max(1));
    routes.vc_sets.extend((0..classes).map(|class| VcSet::Classes(class..class + 1)));
    Ok(routes)
}

/// The output that a row names, by the next router's id or by its own name.
/// The destinations take turns at the links that lead to one router.
fn port(row: &Row, next: &str, id: Option<usize>, [router, dest]: [usize; 2], topology: &Topology) -> Result<usize> {
    let links = || topology.routers[router].links_out().map(|link| topology.links[link]);
    let id = id.or_else(|| next.strip_prefix('r')?.parse().ok());
    let named = links().filter(|link| id == Some(link.to.router) || topology.output_name(link.from) == next);
    let ports: Vec<_> = named.map(|link| link.from.port).collect();
    ports.get(dest % ports.len().max(1)).copied().ok_or_else(|| {
        let ways: Vec<_> =
            links().map(|link| format!("{} ({})", link.to.router, topology.output_name(link.from))).collect();
        row.error(format!("router {router} has no link to \"{}\"; it has links to {}", excerpt(next), ways.join(", ")))
    })
}
