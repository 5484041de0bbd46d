//! Has the simulator run the mapped netlists, and gives what each instance's nets did.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::circuit::{Circuit, Signal};
use super::library::Library;
use super::logic;
use crate::design::System;
use crate::error::Result;
use crate::plan::Clock;
use crate::sim::{Activity, Role, Simulation, Site, Unit, Watched};
use crate::tools::mapping::{Net, Subject, map};

/// The cycles without traffic that are let pass after the reset, and those that are then watched.
const IDLE_CYCLES: [u64; 2] = [200, 1000];

/// A mapped module, with its instances.
pub struct Mapped {
    pub module: String,
    pub circuit: Circuit,
    pub role: Role,
    pub instances: Vec<Instance>,
    /// All nets but the constants and the clocks.
    watched: Vec<Net>,
}

pub struct Instance {
    /// The tile that it counts toward.
    pub router: usize,
    /// For a tile, where each link out leads.
    pub next_routers: Vec<usize>,
    /// Of `clk_i`, and of its other clock if it has one.
    hertz: [f64; 2],
}

pub struct Observation {
    pub modules: Vec<Mapped>,
    busy: Activity,
    idle: Activity,
    hertz: f64,
    /// The share of the busy cycles that were simulated. A trace jumps over those in which the fabric is empty.
    simulated: f64,
}

/// Watches `run`, which gives what the nets did, and then a fabric without traffic. `announce` is given each module
/// that Yosys has to map.
pub fn observe<T>(
    system: &System,
    library: &Library,
    hertz: f64,
    announce: &(dyn Fn(&str) + Sync),
    run: impl FnOnce(&Simulation) -> Result<(T, Activity)>,
) -> Result<(T, Observation)> {
    let modules = Mutex::new(BTreeMap::new());
    let simulation = Simulation::watched(system, system.network(), |unit: &Unit| {
        let &Unit { index, module, rtl, role, .. } = unit;
        let parameters = unit.parameters.iter().flat_map(|all| all.iter()).collect();
        let subject = Subject { rtl, top: module, parameters, has_parts: role == Role::Tile };
        let circuit = Circuit::new(&map(&subject, library.selection, || announce(module))?, library)?;
        let watched = circuit.data_nets();
        let netlist = Watched { module: logic::as_gates(&circuit), nets: watched.clone() };
        let instances = unit.sites.iter().map(|site| Instance::at(system, unit, site, hertz)).collect();
        let mapped = Mapped { module: module.to_owned(), circuit, role, instances, watched };
        modules.lock().unwrap_or_else(PoisonError::into_inner).insert(index, mapped);
        Ok(netlist)
    })?;
    let modules: Vec<_> = modules.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect();
    let (outcome, busy) = run(&simulation)?;
    // A tile has one clock, so its edges tell the time.
    let tiles = modules.iter().enumerate().filter(|(_, mapped)| mapped.role == Role::Tile);
    let shares =
        tiles.map(|(unit, tile)| busy.edges(unit, 0) as f64 / (busy.cycles * tile.instances[0].hertz[0] / hertz));
    let simulated = shares.fold(0.0, f64::max).min(1.0);
    Ok((outcome, Observation { modules, busy, idle: idle(&simulation)?, hertz, simulated }))
}

fn idle(simulation: &Simulation) -> Result<Activity> {
    let (mut fabric, mut cycle) = (simulation.fabric()?, 0);
    let [before, after] = IDLE_CYCLES.map(|cycles| {
        let end = cycle + cycles;
        while cycle < end {
            cycle += u64::from(fabric.clock(cycle));
        }
        fabric.counts().nets
    });
    Ok(Activity::between(&before, &after, IDLE_CYCLES[1] as f64))
}

impl Instance {
    fn at(system: &System, unit: &Unit, site: &Site, hertz: f64) -> Self {
        let design = unit.members.all().nth(site.member).map_or(system.network(), |member| member.design);
        let (topology, whole) = (&design.analysis.topology, &system.network().analysis.topology);
        let (router, clocks, next_routers) = match unit.role {
            Role::Tile => {
                let next_routers = topology.routers[site.id].links_out().map(|link| topology.links[link].to.router);
                (site.id, vec![design.clock_of_router(site.id)], next_routers.collect())
            }
            Role::Link => {
                let ends = [topology.links[site.id].from.router, topology.links[site.id].to.router];
                (ends[0], ends.map(|router| design.clock_of_router(router)).into(), Vec::new())
            }
            Role::Part => {
                let place = &unit.shell.parts[unit.index].places[site.id];
                let endpoint = place.inner.first().and_then(|lane| whole.endpoint(lane % whole.endpoint_ids));
                (endpoint.unwrap_or(&whole.endpoints[0]).injects.router, place.clocks.clone(), Vec::new())
            }
        };
        let rate = |clock: &Clock| hertz * system.plan.clocks.speed(system.plan.clocks.index(clock));
        Self { router, next_routers, hertz: [&clocks[0], &clocks[clocks.len() - 1]].map(rate) }
    }
}

impl Observation {
    /// By net, under the traffic and without any.
    pub fn signals(&self, unit: usize, site: usize) -> [Vec<Signal>; 2] {
        let Mapped { circuit, instances, watched, .. } = &self.modules[unit];
        // It starts with the constants and the clocks.
        let mut fixed = vec![Signal::default(); circuit.nets];
        fixed[1].share_high = 1.0;
        for port in circuit.clock_ports() {
            fixed[port.nets[0]] = Signal::clock(instances[site].hertz[usize::from(port.name != "clk_i")]);
        }
        let add = |signals: &mut [Signal], activity: &Activity, [of_toggles, of_time]: [f64; 2]| {
            let (seconds, edges) = (activity.cycles / self.hertz, activity.edges(unit, site).max(1) as f64);
            for (&net, (toggles, highs)) in
                watched.iter().zip(activity.toggles(unit, site).into_iter().zip(activity.highs(unit, site)))
            {
                signals[net].toggles_a_second += of_toggles * toggles as f64 / seconds;
                signals[net].share_high += of_time * highs as f64 / edges;
            }
        };
        let (mut busy, mut idle) = (fixed.clone(), fixed);
        add(&mut busy, &self.busy, [1.0, self.simulated]);
        add(&mut busy, &self.idle, [1.0 - self.simulated; 2]);
        add(&mut idle, &self.idle, [1.0; 2]);
        [busy, idle]
    }
}
