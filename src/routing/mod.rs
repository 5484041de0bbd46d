//! Third stage: each algorithm is written once, as a program over bit vectors.

mod adaptive;
mod bus;
mod bypass;
mod circuit;
mod dateline;
mod dimension_order;
mod draft;
mod expr;
mod graph_search;
mod grid_address;
mod oblivious;
mod program;
mod route_file;
mod spidergon;
mod staged;
mod tables;
mod turn_model;
mod vc_set;

pub use circuit::{Circuit, Interpreter, Op};
pub use expr::{Binary, Strap, Table};
pub use program::*;

use crate::config::{Algorithm, Code, Config, Implementation, Lockstep, NetworkSpec, Problem, Sheet, limits};
use crate::error::Result;
use crate::topology::Topology;
use draft::Draft;
use graph_search::{Found, Paths, search};
use tables::Routes;

/// `config` is only for showing what is wrong.
pub fn program(config: &Config, spec: &NetworkSpec, topology: &Topology) -> Result<RouteProgram> {
    let routing = &spec.routing;
    if routing.implementation == Implementation::Source {
        tables::check_source_size(topology).map_err(|problem| config.blame(problem))?;
    }
    let sheet = routing.file.as_deref().map(Sheet::open).transpose()?;
    let search = |paths| search(topology, paths, spec.only_pairs());
    let (algorithm, routes) = match (routing.algorithm, &sheet) {
        (None, _) => pick(search, spec.router.vcs.unwrap_or(limits::VCS / spec.classes())),
        (Some(algorithm), Some(sheet)) => (algorithm, route_file::read(sheet, topology)?),
        (Some(algorithm @ Algorithm::UpDown), _) => (algorithm, search(Paths::UpDown).routes),
        (Some(algorithm @ Algorithm::ShortestPath), _) => (algorithm, search(Paths::Shortest).routes),
        (Some(algorithm), _) => {
            let draft = as_logic(algorithm, spec, topology);
            if routing.recovery.is_some() && !adaptive::has_logic(topology) {
                let program = vc_set::finish(draft, algorithm, spec);
                return Ok(RouteProgram { implementation: Implementation::Table, ..program });
            } else if routing.implementation == Implementation::Logic {
                return Ok(vc_set::finish(draft, algorithm, spec));
            }
            (algorithm, Routes::tabulate(&draft))
        }
    };
    if routes.vc_sets.len() > limits::VCS + 1 {
        let message = format!("{algorithm} routing needs more VC classes here than the limit of {}", limits::VCS);
        return Err(config.blame(Problem::new("routing.algorithm", Code::OutOfRange, message, "use up-down")));
    }
    let draft = match routing.implementation {
        Implementation::Source => routes.as_source_routes(topology).map_err(|problem| config.blame(problem))?,
        _ => routes.as_tables(topology),
    };
    let warnings = sheet.map(|sheet| sheet.take_warnings()).unwrap_or_default();
    Ok(RouteProgram { warnings, ..vc_set::finish(draft, algorithm, spec) })
}

/// Shortest paths if the VCs allow, and otherwise up*/down*, unless one-way links defeat that.
fn pick(search: impl Fn(Paths) -> Found, vcs: usize) -> (Algorithm, Routes) {
    let shortest = search(Paths::Shortest);
    let up_down = (shortest.classes > vcs || vcs == 1).then(|| search(Paths::UpDown));
    match up_down.filter(|found| found.is_complete) {
        Some(found) => (Algorithm::UpDown, found.routes),
        None => (Algorithm::ShortestPath, shortest.routes),
    }
}

fn as_logic<'a>(algorithm: Algorithm, spec: &NetworkSpec, topology: &'a Topology) -> Draft<'a> {
    let mut draft = Draft::new(topology);
    draft.has_datelines = !spec.routing.uses_bubbles && !spec.lockstep().is_some_and(Lockstep::never_waits);
    match algorithm {
        Algorithm::DimensionOrder | Algorithm::Xy => dimension_order::lowest_first(&mut draft),
        Algorithm::Yx => dimension_order::highest_first(&mut draft),
        Algorithm::AcrossFirst => spidergon::across_first(&mut draft),
        Algorithm::AcrossLast => spidergon::across_last(&mut draft),
        Algorithm::WestFirst => turn_model::forbidding(&mut draft, &turn_model::WEST_FIRST),
        Algorithm::NorthLast => turn_model::forbidding(&mut draft, &turn_model::NORTH_LAST),
        Algorithm::TurnModel => turn_model::forbidding(&mut draft, &spec.routing.forbid),
        Algorithm::NegativeFirst => turn_model::negative_first(&mut draft),
        Algorithm::OddEven => turn_model::odd_even(&mut draft),
        Algorithm::O1turn => oblivious::o1turn(&mut draft),
        Algorithm::Valiant => oblivious::valiant(&mut draft),
        Algorithm::Romm => oblivious::romm(&mut draft),
        Algorithm::WeightedRandom => oblivious::weighted_random(&mut draft),
        Algorithm::Adaptive if spec.routing.recovery.is_some() => adaptive::without_escape(&mut draft),
        Algorithm::Adaptive => adaptive::minimal(&mut draft),
        Algorithm::DestinationTag => staged::destination_tag(&mut draft),
        Algorithm::NearestAncestor => staged::nearest_ancestor(&mut draft),
        Algorithm::UpDown | Algorithm::ShortestPath | Algorithm::File => unreachable!("{algorithm} has no logic form"),
    }
    draft
}
