//! Spidergon: a ring of even size with a link between each pair of opposite routers.

use super::wiring::Wiring;
use crate::config::TopologySpec;

/// Toward rising ids.
pub const CLOCKWISE: &str = "clockwise";
pub const COUNTERCLOCKWISE: &str = "counterclockwise";
pub const ACROSS: &str = "across";

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let size = spec.size[0];
    let mut wiring = Wiring::direct(size, spec.concentration);
    for router in 0..size {
        for (port, distance, far_port) in
            [(CLOCKWISE, 1, COUNTERCLOCKWISE), (COUNTERCLOCKWISE, size - 1, CLOCKWISE), (ACROSS, size / 2, ACROSS)]
        {
            wiring.one_way((router, port.into()), ((router + distance) % size, far_port.into()));
        }
    }
    wiring
}
