//! The `[fit]` section, which only `nocgen fit` reads.

use super::key::keys;
use super::keys::limits;
use super::settings::Settings;
use super::{Code, Problem};

/// In millimetres.
pub const FARTHEST: f64 = 1000.0;

keys! {
    PIN = "fit.pins.*", Number(0, limits::ROUTERS - 1), None,
        "The router on which `fit` must put the stream endpoint with this name.";
    POSITION = "fit.positions.*", Point, None,
        "Where the endpoint with this name is on the die, as [x, y] in millimetres.";
    REACH = "fit.reach", Decimal(0.01, FARTHEST), None,
        "The millimetres of wire that a signal crosses in a cycle of `clk`.";
    WIRE_COST = "fit.wire_cost", Decimal(0.0, 1000.0), Some("0.25"),
        "The LUTs that a millimetre of one wire is worth. Without positions, each link counts as 1 mm.";
    MAX_PORTS = "fit.max_ports", Number(3, limits::PORTS), Some("64"),
        "The most inputs, and the most outputs, of a router that `fit` designs.";
}

#[derive(Clone, Debug, Default)]
pub struct FitSpec {
    pub pins: Vec<(String, usize)>,
    pub positions: Vec<(String, (f64, f64))>,
    /// Given if and only if there are positions.
    pub reach: Option<f64>,
    pub wire_cost: f64,
    pub max_ports: usize,
}

pub(super) fn fit(settings: &Settings, problems: &mut Vec<Problem>) -> FitSpec {
    let (positions, has_positions) = (settings.named(POSITION), settings.has_named(POSITION));
    if has_positions && settings.lacks(REACH) {
        let fix = "add, for example, reach = 2.0 under [fit]: the millimetres of wire in one cycle";
        let problem = Problem::new(REACH.path, Code::MissingKey, "positions need `fit.reach`", fix);
        problems.push(problem.at("fit.positions".to_owned()));
    } else if !has_positions && settings.has(REACH) {
        let fix = "add [fit.positions], with a line such as cpu = [1.5, 0.5] for each endpoint";
        problems.push(Problem::new(REACH.path, Code::MissingKey, "`fit.reach` has no positions to act on", fix));
    }
    FitSpec {
        pins: settings.named(PIN),
        positions,
        reach: settings.get(REACH),
        wire_cost: settings.get(WIRE_COST).unwrap_or_default(),
        max_ports: settings.get(MAX_PORTS).unwrap_or(limits::PORTS),
    }
}
