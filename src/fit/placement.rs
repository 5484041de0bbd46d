//! Places the endpoints on the config's own topology.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::layout::{Demand, FULL};
use super::needs::Needs;
use super::source::{Candidate, Source};
use super::{Endpoints, Fitted, Request, conflicts};
use crate::analysis::{Analysis, Way, ways};
use crate::config::{Code, Config, NetworkSpec, Problem};
use crate::design::System;
use crate::error::{Error, Result};
use crate::flows::assess;
use crate::report::counted;
use crate::topology::seating::{Effort, Places, Seating, Strain};

/// With more places, the search goes by shortest paths and does not follow the routing.
const MOST_ROUTED_PLACES: usize = 256;

pub fn place(source: &Source, endpoints: &dyn Endpoints, request: &Request) -> Result<Fitted> {
    let config = &source.config;
    refuse_keys(source)?;
    let (network, mut seating, names) = endpoints.seating()?;
    (request.progress)(&format!("placing {}", counted(names.len(), "endpoint")));
    let routes = Routes::of(config, network, &seating.places);
    if routes.is_none() && config.spec.network.routing.file.is_some() && seating.places.count() <= MOST_ROUTED_PLACES {
        let message = "this table does not have a route for every pair, so the endpoints cannot be moved";
        let fix = "remove [topology] and [routing] to have the network designed afresh";
        return Err(config.blame(Problem::new("routing.file", Code::Conflict, message, fix)));
    }
    if let Some(routes) = routes.as_ref().filter(|routes| routes.analysis.program.detour.is_none()) {
        let hops = |from, to| routes.between(from, to).iter().map(|link| link.1).sum::<f64>().round() as usize;
        seating.places = seating.places.with_hops(hops);
    }
    let built = |seating: &Seating, seats: &[usize]| {
        let candidate = source.candidate(endpoints.seated(&seating.places, seats)?, "")?;
        refuse_other_flows(config, &candidate.system.config)?;
        let conflicts = conflicts::certain(&candidate.system, &assess(&candidate.system), false);
        Ok::<_, Error>((candidate, conflicts))
    };
    let effort = seating.full_effort(request.seed);
    let mut best = built(&seating, &seating.search(effort))?;

    let system = &best.0.system;
    let could_be_mended = best.1.len() > conflicts::certain(system, &assess(system), true).len();
    if let Some(routes) = routes.as_ref().filter(|_| could_be_mended) {
        (request.progress)("the fewest hops leave a flow unmet, so placing again by links' loads and latencies");
        let limits = Limits::new(routes, system, &names, &mut seating);
        let effort = Effort { starts: 8, moves: effort.moves / 2, ..effort };
        let mended = built(&seating, &seating.search_with(effort, Some(&limits)))?;
        best = if mended.1.len() < best.1.len() { mended } else { best };
    }
    let (Candidate { files, system }, conflicts) = best;
    let is_renumbered = config.spec.flows.names.is_empty() && !system.config.spec.flows.names.is_empty();
    let warning = "on this topology an id is a place, so the endpoints have new ids; `stream.names` lists the old ones";
    Ok(Fitted {
        files: Some(files),
        conflicts,
        warnings: Vec::from_iter(is_renumbered.then(|| warning.to_owned())),
        ..Fitted::of(system)
    })
}

fn refuse_keys(source: &Source) -> Result<()> {
    let Some(key) = ["fit.reach", "fit.wire_cost", "fit.max_ports"].into_iter().find(|key| source.has(key)) else {
        return Ok(());
    };
    let message = format!("`{key}` is for designing a network, and this config has a [topology]");
    Err(source.config.blame(Problem::new(key, Code::Conflict, message, "remove one of the two")))
}

/// A flow that gives the id of an endpoint would mean another once the ids have changed.
fn refuse_other_flows(old: &Config, new: &Config) -> Result<()> {
    let ends =
        |config: &Config| Vec::from_iter(config.spec.flows.list.iter().map(|it| [it.from.clone(), it.to.clone()]));
    if ends(old) == ends(new) {
        return Ok(());
    }
    Err(Error::usage("placing changes the ids on this topology, so the flows must call each endpoint by its name"))
}

/// The links between each two places.
struct Routes {
    analysis: Analysis,
    ids: Vec<usize>,
    ways: BTreeMap<(usize, usize), Way>,
}

impl Routes {
    /// `None` if there are too many places, or the routing does not join them all.
    fn of(config: &Config, network: NetworkSpec, places: &Places) -> Option<Self> {
        let mut whole = NetworkSpec { talks: None, is_bespoke: false, channels: Vec::new(), ..network };
        whole.topology.unused_endpoints.clear();
        let analysis = (places.count() <= MOST_ROUTED_PLACES).then(|| Analysis::of(config, whole))?.ok()?;
        let pairs = places.ids.iter().flat_map(|&from| places.ids.iter().map(move |&to| (from, to))).collect();
        let ways = analysis.proof.strays.is_empty().then(|| ways(&analysis, &pairs))?;
        Some(Self { analysis, ids: places.ids.clone(), ways })
    }

    fn between(&self, from: usize, to: usize) -> &Way {
        &self.ways[&(self.ids[from], self.ids[to])]
    }
}

/// The penalties of links that are overloaded, and of flows that are late.
#[derive(Clone)]
struct Limits<'a> {
    routes: &'a Routes,
    /// By entry of the seating's traffic.
    demands: Arc<[Option<Demand>]>,
    /// By class and link, the loads in its networks.
    loads: Vec<Vec<[i64; 2]>>,
    cycles_per_hop: usize,
    /// Of a link that is twice full, and of ten cycles too late.
    penalty: f64,
}

impl<'a> Limits<'a> {
    /// Adds an entry without weight to the traffic for each demand.
    fn new(routes: &'a Routes, system: &System, names: &[String], seating: &mut Seating) -> Self {
        let needs = Needs::of(system, system.plan.clocks.hertz.as_ref().map_or(1.0, |hertz| hertz[0]));
        let mut demands = vec![None; seating.traffic.len()];
        let index = |endpoint: usize| names.iter().position(|name| *name == needs.names[endpoint]);
        for demand in needs.demands.iter().filter(|demand| demand.claims != [0; 2]) {
            let Some((from, to)) = index(demand.from).zip(index(demand.to)) else { continue };
            seating.traffic.push((from, to, 0.0));
            demands.push(Some(demand.clone()));
        }
        Self {
            routes,
            demands: demands.into(),
            loads: vec![vec![[0; 2]; routes.analysis.topology.links.len()]; needs.classes.len()],
            cycles_per_hop: system.network().analysis.spec.router.pipeline.cycles_per_hop(),
            penalty: 10.0 * seating.traffic.iter().map(|entry| entry.2).fold(0.0, f64::max),
        }
    }
}

impl Strain for Limits<'_> {
    fn carry(&mut self, traffic: usize, (from, to): (usize, usize), sign: f64) -> f64 {
        let Some(demand) = &self.demands[traffic] else { return 0.0 };
        let (analysis, mut change, mut cycles) = (&self.routes.analysis, 0.0, 0.0);
        let penalty = |excess: f64| if excess > 1e-5 { self.penalty * (0.3 + excess) } else { 0.0 };
        for &(link, share) in self.routes.between(from, to) {
            for (load, claim) in self.loads[demand.class][link].iter_mut().zip(demand.claims) {
                change -= penalty(*load as f64 / FULL as f64 - 1.0);
                *load += (sign * share * claim as f64 * analysis.cycles_per_flit(link)) as i64;
                change += penalty(*load as f64 / FULL as f64 - 1.0);
            }
            cycles += share * (self.cycles_per_hop + analysis.links.shapes[link].delay()) as f64;
        }
        change + sign * demand.spare_cycles.map_or(0.0, |spare| penalty((cycles - spare as f64) / 10.0))
    }
}
