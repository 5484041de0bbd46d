//! Flattened butterflies: a link between every two routers that differ in one coordinate.
//! With one axis, that is a fully connected network.

use super::wiring::Wiring;
use super::{Grid, axis_name};
use crate::config::TopologySpec;

/// Ports are in order of axis, then of the coordinate that they lead to.
pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let grid = Grid::of(spec);
    let mut wiring = Wiring::direct(grid.routers(), spec.concentration);
    for router in 0..grid.routers() {
        for axis in grid.axes() {
            let (here, port) =
                (grid.coordinate(router, axis), |coordinate| format!("{}_{coordinate}", axis_name(axis)));
            for there in (0..grid.size[axis]).filter(|&there| there != here) {
                wiring.one_way((router, port(there)), (grid.moved(router, axis, there), port(here)));
            }
        }
    }
    wiring
}
