//! What the search for a network is given. Prices are whole numbers, so that a sum that is kept up to date never drifts.

/// A link's whole capacity.
pub const FULL: i64 = 1_000_000;
/// Without a floorplan, a link counts as this many micrometres.
const USUAL_LENGTH: i64 = 1000;

/// All that one endpoint sends to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    pub from: usize,
    pub to: usize,
    /// An index into [`Problem::classes`].
    pub class: usize,
    /// What it takes of a link in each physical network of its class, out of [`FULL`].
    pub claims: [i64; 2],
    /// The cycles that its links may add to a trip through one router.
    pub spare_cycles: Option<usize>,
}

/// The prices of physical networks that have the same turns, such as AXI's AR and AW.
#[derive(Clone, Debug)]
pub struct Prices {
    /// By whether the port belongs to a link, and by its number of turns.
    pub inputs: [Vec<i64>; 2],
    pub outputs: [Vec<i64>; 2],
    /// By a link's number of stages.
    pub stages: Vec<i64>,
    /// For a millimetre of a link, and of the wires to an endpoint.
    pub link_wire: i64,
    pub endpoint_wire: i64,
}

/// A point in micrometres, on axes that are turned by 45 degrees. The points within reach of one then form a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot(pub [i64; 2]);

impl Spot {
    pub fn at((x, y): (f64, f64)) -> Self {
        let [x, y] = [x, y].map(|mm| (1000.0 * mm).round() as i64);
        Self([x + y, x - y])
    }

    pub fn millimetres(self) -> (f64, f64) {
        ((self.0[0] + self.0[1]) as f64 / 2000.0, (self.0[0] - self.0[1]) as f64 / 2000.0)
    }

    /// The length of a wire that runs along the die's axes.
    pub fn distance(self, other: Self) -> i64 {
        (self.0[0] - other.0[0]).abs().max((self.0[1] - other.0[1]).abs())
    }
}

#[derive(Clone, Debug)]
pub struct Floor {
    /// By endpoint.
    pub spots: Vec<Spot>,
    /// The longest wire of one cycle. The wires to an endpoint have no stages, so its router is at most this far.
    pub reach: i64,
}

impl Floor {
    pub fn stages(&self, length: i64) -> usize {
        ((length - 1).max(0) / self.reach) as usize
    }

    /// The point nearest to `wish` that reaches all these endpoints, if there is one.
    pub fn within_reach(&self, endpoints: impl Iterator<Item = usize> + Clone, wish: Spot) -> Option<Spot> {
        let along = |axis: usize| {
            let own = endpoints.clone().map(|endpoint| self.spots[endpoint].0[axis]);
            let (low, high) =
                own.fold((i64::MIN, i64::MAX), |it, at| (it.0.max(at - self.reach), it.1.min(at + self.reach)));
            (low <= high).then(|| wish.0[axis].clamp(low, high))
        };
        Some(Spot([along(0)?, along(1)?]))
    }
}

/// The wires from an endpoint to its router, those back to it, or a link between two routers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    From(usize),
    To(usize),
    Link(usize, usize),
}

impl Way {
    pub fn is_link(self) -> bool {
        matches!(self, Self::Link(..))
    }

    /// `spots` are those of the routers, and `homes` the routers of the endpoints.
    pub fn length(self, floor: Option<&Floor>, spots: &[Spot], homes: &[usize]) -> i64 {
        match (self, floor) {
            (Self::Link(..), None) => USUAL_LENGTH,
            (_, None) => 0,
            (Self::Link(from, to), _) => spots[from].distance(spots[to]),
            (Self::From(it) | Self::To(it), Some(floor)) => floor.spots[it].distance(spots[homes[it]]),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub endpoints: usize,
    pub demands: Vec<Demand>,
    pub classes: Vec<Prices>,
    /// Endpoints that must share a router.
    pub twins: Vec<[usize; 2]>,
    pub floor: Option<Floor>,
    pub most_ports: usize,
    pub cycles_per_hop: usize,
}

impl Problem {
    pub fn twin(&self, endpoint: usize) -> Option<usize> {
        self.twins.iter().find(|pair| pair.contains(&endpoint)).map(|pair| pair[0] + pair[1] - endpoint)
    }

    /// The price of a plain link, which sets the scale of the temperature and of the penalties.
    pub fn link_price(&self) -> i64 {
        let of_class = |prices: &Prices| prices.inputs[1][1] + prices.outputs[1][1] + prices.link_wire;
        self.classes.iter().map(of_class).max().unwrap_or(1)
    }
}
