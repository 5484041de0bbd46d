//! The datasheet's list of stream ports, and of where each endpoint is.

use crate::design::System;
use crate::emit::FileSet;
use crate::interface::Pages;
use crate::report::counted;
use crate::report::datasheet::{Block, PORT_COLUMNS, about_top, port_rows};

/// Each endpoint has so many virtual networks.
pub fn pages(system: &System, files: &FileSet, networks: usize) -> Pages {
    let mut text = about_top(system) + " In each stream port, endpoint n owns bit n or slice n.";
    if networks > 1 {
        text +=
            &format!(" Its lane in virtual network k is at {} k + n.", system.network().analysis.topology.endpoint_ids);
    }
    Pages {
        payload: |_| "the beat's tdata",
        ports: vec![Block::Text(text), Block::table("Ports", &PORT_COLUMNS, port_rows(system, files))],
        addresses: endpoints(system, networks),
    }
}

fn endpoints(system: &System, networks: usize) -> Vec<Block> {
    let (design, names) = (system.network(), &system.plan.names);
    let (topology, pairs) = (&design.analysis.topology, design.analysis.spec.only_pairs());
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
        let lanes: Vec<_> = design.lanes_of([id].into_iter())[..networks].iter().map(usize::to_string).collect();
        let name = (!names.is_empty()).then(|| names.get(id).cloned().unwrap_or_default());
        let dests = pairs.map(|pairs| pairs.range((id, 0)..(id + 1, 0)).map(|pair| system.plan.name_of(pair.1)));
        let dests = dests.map(|dests| dests.collect::<Vec<_>>().join(", "));
        [Some(id.to_string()), name, Some(router), Some(lanes.join(" ")), dests].into_iter().flatten().collect()
    });
    let text = "A stream fabric has no memory addresses: a packet goes to the endpoint whose id is in tdest. \
                One for any other id is dropped, and bad_dest pulses.";
    let only = pairs.map_or("", |_| " So is one for an endpoint that its sender has no flow to.");
    let header =
        [Some("tdest"), names.first().map(|_| "name"), Some("router"), Some("lanes"), pairs.map(|_| "sends to")];
    vec![
        Block::text(format!("{text}{only}")),
        Block::table(
            counted(topology.endpoints.len(), "endpoint"),
            &Vec::from_iter(header.into_iter().flatten()),
            rows,
        ),
    ]
}
