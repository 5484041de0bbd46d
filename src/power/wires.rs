//! The wires between routers, where a floorplan gives their lengths.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::config::fit::FARTHEST;
use crate::config::text;
use crate::error::{Error, Result};
use crate::report::counted;
use crate::topology::{Topology, floorplan};

const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wires {
    pub floorplan: Floorplan,
    pub femtofarads_a_millimetre: f64,
}

/// In millimetres.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Floorplan {
    /// The distance between neighbouring tiles of the topology's own floorplan.
    Pitch(f64),
    /// By router.
    Positions(Vec<[f64; 2]>),
}

impl Floorplan {
    /// From what `fit --json` prints.
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Fitted {
            router_positions: Vec<[f64; 2]>,
        }
        let fitted: Fitted = serde_json::from_str(&text::read(path, LARGEST_FILE)?).map_err(|cause| {
            Error::usage(format!(
                "cannot read the floorplan {}: {cause}\n\
                 help: give what `nocgen fit --json` prints for a config with [fit.positions], \
                 or JSON such as {{\"router_positions\": [[0, 0], [1.5, 0]]}}",
                path.display()
            ))
        })?;
        if let Some(far) = fitted.router_positions.iter().position(|place| place.iter().any(|it| it.abs() > FARTHEST)) {
            let file = path.display();
            return Err(Error::usage(format!(
                "{file} puts router {far} beyond {FARTHEST} mm; positions are in millimetres"
            )));
        }
        Ok(Self::Positions(fitted.router_positions))
    }
}

impl Wires {
    /// By router, its place along each axis.
    pub fn places(&self, topology: &Topology) -> Result<Vec<Vec<f64>>> {
        match &self.floorplan {
            Floorplan::Pitch(pitch) => {
                let tiles = floorplan(topology).ok_or_else(|| {
                    Error::usage("--tile-mm needs a mesh, torus or ring\nhelp: place the routers with --floorplan")
                })?;
                Ok(tiles.iter().map(|tile| tile.iter().map(|&step| pitch * step as f64).collect()).collect())
            }
            Floorplan::Positions(all) if all.len() == topology.routers.len() => Ok(all.iter().map(Vec::from).collect()),
            Floorplan::Positions(all) => Err(Error::usage(format!(
                "the floorplan places {}, and the design has {}",
                counted(all.len(), "router"),
                topology.routers.len()
            ))),
        }
    }

    /// Of one wire between two places. It runs along the axes.
    pub fn farads(&self, from: &[f64], to: &[f64]) -> f64 {
        1e-15 * self.femtofarads_a_millimetre * from.iter().zip(to).map(|(a, b)| (a - b).abs()).sum::<f64>()
    }
}
