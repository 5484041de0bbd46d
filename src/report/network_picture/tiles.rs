//! A heat map of the routers themselves.

use super::{Picture, RADIUS, heat, labelled_scale};
use crate::report::flows::figure;
use crate::topology::Topology;

/// Half the side of the square behind a router.
const REACH: f64 = RADIUS + 11.0;

/// `values` is by router, and zero where there is none. The colours span the others, from the least to the most.
pub fn tile_heat_map(topology: &Topology, values: &[f64], unit: &str) -> String {
    let mut picture = Picture::new(topology, "", 62.0);
    let tiles = || values.iter().copied().enumerate().filter(|tile| tile.1 > 0.0);
    let most = tiles().map(|tile| tile.1).fold(0.0, f64::max);
    // A narrower range would show noise as a pattern.
    let least = tiles().map(|tile| tile.1).fold(0.9 * most, f64::min);
    for (router, value) in tiles() {
        let ((x, y), fill) = (picture.centres[router], heat((value - least) / (most - least)));
        picture.svg.add(format!("<g><title>router {router}: {} {unit}</title>", figure(value)));
        picture.svg.rectangle((x - REACH, y - REACH), (2.0 * REACH, 2.0 * REACH), &fill, "none");
        picture.svg.add("</g>");
    }
    (0..topology.links.len()).for_each(|link| picture.link(link, "#8a949c", 1.1, ""));
    picture.svg.text((30.0, picture.bottom + 4.0), 12.0, "start", &format!("{unit} a tile"));
    labelled_scale(&mut picture.svg, picture.bottom, |share| figure(least + share * (most - least)));
    picture.finish("")
}
