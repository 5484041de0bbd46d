//! The datasheet's list of stream ports, and of where each endpoint is.

use crate::design::{Design, System};
use crate::emit::FileSet;
use crate::interface::Pages;
use crate::report::datasheet::{Block, PORT_COLUMNS, about_top, port_rows};
use crate::report::{counted, row};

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
        addresses: endpoints(system.network(), networks),
    }
}

fn endpoints(design: &Design, networks: usize) -> Vec<Block> {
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
        let lanes: Vec<_> = design.lanes_of([id].into_iter())[..networks].iter().map(usize::to_string).collect();
        row([&id.to_string(), &router, &lanes.join(" ")])
    });
    let text = "A stream fabric has no memory addresses: a packet goes to the endpoint whose id is in tdest. \
                One for any other id is dropped, and bad_dest pulses.";
    vec![
        Block::text(text),
        Block::table(counted(topology.endpoints.len(), "endpoint"), &["tdest", "router", "lanes"], rows),
    ]
}
