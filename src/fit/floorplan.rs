//! The endpoints' positions, from `[fit.positions]`.

use super::Endpoints;
use super::layout::{Floor, Spot};
use crate::config::fit::{POSITION, REACH};
use crate::config::{Code, Config, Problem, excerpt, limits};
use crate::error::Result;

/// `talks` tells which endpoints need a position. An endpoint's own name overrules that of its table.
pub fn floor(config: &Config, endpoints: &dyn Endpoints, talks: impl Fn(usize) -> bool) -> Result<Option<Floor>> {
    let (fit, names) = (&config.spec.fit, endpoints.names());
    let Some(reach) = fit.reach else { return Ok(None) };
    let mut spots = super::by_endpoint(config, POSITION, endpoints, &fit.positions)?;
    endpoints.twins().into_iter().for_each(|[first, second]| spots[first] = spots[second]);
    if let Some(lacking) = (0..names.len()).find(|&endpoint| spots[endpoint].is_none() && talks(endpoint)) {
        let name = excerpt(&names[lacking]);
        let (message, fix) =
            (format!("`{name}` has no position"), format!("add, for example, \"{name}\" = [1.5, 0.5]"));
        return Err(
            config.blame(Problem::new(POSITION.path, Code::MissingKey, message, fix).at("fit.positions".into()))
        );
    }
    let any = spots.iter().flatten().copied().next().unwrap_or_default();
    let floor = Floor {
        spots: spots.iter().map(|it| Spot::at(it.unwrap_or(any))).collect(),
        reach: (1000.0 * reach).round() as i64,
    };
    let farthest = floor.spots.iter().flat_map(|a| floor.spots.iter().map(|&b| a.distance(b))).max().unwrap_or(0);
    if floor.stages(farthest) > limits::STAGES {
        let (stages, most) = (floor.stages(farthest), limits::STAGES);
        let message = format!("the farthest endpoints are {stages} stages apart, and a link may have {most}");
        return Err(config.blame(Problem::new(REACH.path, Code::OutOfRange, message, "both keys are in millimetres")));
    }
    Ok(Some(floor))
}
