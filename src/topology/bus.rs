//! A shared bus: all its senders contend at one router for one link, and another router delivers.
//!
//! With several segments, segment `s` is routers `2s` and `2s + 1`, and the last two are the backbone, which is a bus too.
//! A packet for another segment goes up to the backbone, and comes down onto its receiver's segment.

use super::wiring::Wiring;
use crate::config::TopologySpec;

pub const BUS: &str = "bus";
pub const UP: &str = "up";

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let (segments, each) = (spec.segments(), spec.size[spec.size.len() - 1]);
    let buses = segments + usize::from(segments > 1);
    let mut wiring = Wiring::new(2 * buses);
    (0..segments * each).for_each(|id| wiring.attach(id / each * 2, id / each * 2 + 1));
    (0..buses).for_each(|bus| wiring.one_way((2 * bus, BUS.into()), (2 * bus + 1, BUS.into())));
    for segment in (0..segments).filter(|_| segments > 1) {
        wiring.one_way((2 * segment, UP.into()), (2 * segments, format!("segment{segment}")));
        wiring.one_way((2 * segments + 1, format!("segment{segment}")), (2 * segment, "down".into()));
    }
    wiring
}
