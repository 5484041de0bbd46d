//! The synthetic traffic patterns.

use super::Demand;
use crate::config::choice;
use crate::topology::Topology;

choice!(Pattern {
    Uniform = "uniform",
    Transpose = "transpose",
    BitComplement = "bit-complement",
    BitReverse = "bit-reverse",
    Shuffle = "shuffle",
    Tornado = "tornado",
    Neighbor = "neighbor",
    Hotspot = "hotspot",
    Permutation = "permutation",
});

/// A share of all traffic goes to one endpoint, and the rest is uniform.
#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub endpoint: usize,
    pub fraction: f64,
}

impl Default for Hotspot {
    fn default() -> Self {
        Self { endpoint: 0, fraction: 1.0 }
    }
}

impl std::str::FromStr for Hotspot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (endpoint, fraction) = text.split_once(':').unwrap_or((text, "1"));
        match (endpoint.trim().parse(), fraction.trim().parse()) {
            (Ok(endpoint), Ok(fraction)) if (0.0..=1.0).contains(&fraction) => Ok(Self { endpoint, fraction }),
            _ => Err("write an endpoint's id and a share from 0 to 1, as in 5:0.2"),
        }
    }
}

impl Pattern {
    /// The error says why the pattern is undefined for this shape.
    pub fn demand(self, topology: &Topology, hotspot: Hotspot, seed: u64) -> Result<Demand, String> {
        let ids = topology.endpoint_ids;
        let sources: Vec<_> = topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
        let each = |map: &dyn Fn(usize) -> usize| sources.iter().map(|&id| map(id)).collect::<Vec<_>>();
        let bits = || {
            let why = format!("it needs a power of two endpoints, and there are {ids}");
            ids.is_power_of_two().then(|| ids.ilog2()).ok_or(why)
        };
        let mut weight = 1.0;
        let dests = match self {
            Self::Uniform => return Ok(Demand::new(ids, sources, 1.0, vec![])),
            Self::Transpose => each(&transpose(topology)?),
            Self::BitComplement => bits().map(|_| each(&|id| ids - 1 - id))?,
            Self::BitReverse => {
                bits().map(|b| each(&|id| id.reverse_bits().checked_shr(usize::BITS - b).unwrap_or(0)))?
            }
            Self::Shuffle => bits().map(|_| each(&|id| 2 * id % ids + 2 * id / ids))?,
            Self::Tornado => each(&|id| shifted(topology, id, |size| size.div_ceil(2) - 1)),
            Self::Neighbor => each(&|id| shifted(topology, id, |_| 1)),
            Self::Hotspot => {
                weight = hotspot.fraction;
                each(&|_| hotspot.endpoint)
            }
            Self::Permutation => {
                let mut dests = sources.clone();
                fastrand::Rng::with_seed(seed).shuffle(&mut dests);
                dests
            }
        };
        if let Some(missing) = dests.iter().find(|dest| sources.binary_search(dest).is_err()) {
            return Err(format!("it sends to endpoint {missing}, which this network lacks"));
        }
        let flows = sources.iter().zip(dests).map(|(&source, dest)| (source, dest, weight)).collect();
        Ok(Demand::new(ids, sources, 1.0 - weight, flows))
    }
}

/// Endpoint ids as digits: the slot within a router, then each axis. Without such ids, one axis.
fn digits(topology: &Topology) -> (usize, Vec<usize>) {
    let spec = &topology.spec;
    if spec.kind.has_coordinates() && !spec.is_placed() {
        (spec.concentration, spec.size.clone())
    } else {
        (1, vec![topology.endpoint_ids])
    }
}

fn shifted(topology: &Topology, id: usize, shift: fn(usize) -> usize) -> usize {
    let (mut stride, sizes) = digits(topology);
    let mut dest = id % stride;
    for size in sizes {
        dest += (id / stride + shift(size)) % size * stride;
        stride *= size;
    }
    dest
}

/// Swaps the first half of the axes with the second. One axis is read as a square.
fn transpose(topology: &Topology) -> Result<impl Fn(usize) -> usize, String> {
    let (slots, sizes) = digits(topology);
    let places: usize = sizes.iter().product();
    let side = places.isqrt();
    let (low, high) = sizes.split_at(sizes.len() / 2);
    if side * side != places || (sizes.len() > 1 && low != high) {
        return Err(format!("it needs a square arrangement of endpoints, which a {} lacks", topology.title()));
    }
    Ok(move |id: usize| id % slots + slots * (id / slots / side + side * (id / slots % side)))
}
