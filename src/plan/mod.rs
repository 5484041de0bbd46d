//! What is to be built: the networks, the interface that joins the endpoints to them, and the clocks.

mod clocks;
mod flows;
mod idle_keys;
mod pairs;

use std::sync::Arc;

pub use clocks::{Clock, Clocks};
pub use idle_keys::idle_key_warnings;

use crate::addition;
use crate::analysis::{Analysis, Figures};
use crate::config::{Choice, Code, Config, NetworkSpec, Problem, Spec, Switching};
use crate::error::Result;
use crate::flows::Placed;
use crate::interface::{self, Interface, Needs};
use crate::traffic::{Hotspot, Pattern};

#[derive(Debug)]
pub struct Plan {
    /// The top module's.
    pub name: String,
    pub networks: Vec<NetworkSpec>,
    pub interface: Arc<dyn Interface>,
    pub clocks: Clocks,
    pub flows: Vec<Placed>,
    /// By id, the names of the first endpoints. One that has no name is empty.
    pub names: Vec<String>,
}

impl Plan {
    pub fn of(config: &Config) -> Result<Self> {
        Self::new(&config.spec).map_err(|problems| config.blame_all(problems))
    }

    fn new(spec: &Spec) -> Result<Self, Vec<Problem>> {
        unless(pairs::conflicts(spec))?;
        let Needs { mut networks, interface } = interface::choose(spec)?;
        let flows = flows::place(&spec.flows, &*interface, &mut networks)?;
        let mut problems = Vec::new();
        for network in &mut networks {
            addition::all(network).for_each(|addition| addition.plan(network, &mut problems));
            problems.extend(unbounded_packets(network));
            network.assumptions.extend(crate::retry::assumption(network));
            if !problems.is_empty() {
                return Err(problems);
            }
        }
        let dies = (1..networks[0].clocked_dies()).map(Clock::of_die);
        let converted = networks.iter().flat_map(|network| &network.converters).map(|it| Clock(it.clock.clone()));
        let clocks = Clocks::new(dies.chain(converted).chain(interface.clocks()), &spec.clock_rates)?;
        for network in networks.iter_mut().filter(|_| clocks.differ()) {
            let speed = |die| clocks.speed(clocks.index(&Clock::of_die(die)));
            network.die_speeds = (0..network.clocked_dies()).map(speed).collect();
        }
        networks.iter_mut().try_for_each(|network| flows::give_needs(&flows, &clocks, network))?;
        let name = if spec.only_plane.is_some() { &networks[0].name } else { &spec.network.name };
        Ok(Self { name: name.clone(), names: interface.names(spec), networks, interface, clocks, flows })
    }

    /// An endpoint's name, or else its id.
    pub fn name_of(&self, id: usize) -> String {
        self.names.get(id).filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| id.to_string())
    }

    /// What `check` shows of a network, under each pattern that is defined for it.
    pub fn figures(&self, analysis: &Analysis, hotspot: Option<Hotspot>, seed: u64) -> Figures {
        let (agent, patterns) =
            (self.interface.agent(), Pattern::ALL.iter().filter(|_| analysis.proof.strays.is_empty()));
        let demand =
            |&pattern: &Pattern| Some((pattern.to_string(), agent.demand(analysis, pattern, hotspot, seed).ok()?));
        agent.figures(&self.clocks, analysis, patterns.filter_map(demand).collect())
    }

    /// Each network with its routing and its proof.
    pub fn analyse(&self, config: &Config) -> Result<Vec<Analysis>> {
        self.networks.iter().map(|network| Analysis::of(config, network.clone())).collect()
    }
}

pub fn unless(problems: Vec<Problem>) -> Result<(), Vec<Problem>> {
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

/// An interface may have set the bound, so the config alone cannot tell.
fn unbounded_packets(NetworkSpec { router, routing, stream, .. }: &NetworkSpec) -> Option<Problem> {
    (router.switching != Switching::Wormhole && stream.max_packet_flits.is_none()).then(|| {
        let implying =
            [(routing.uses_bubbles, "routing.deadlock_avoidance"), (routing.recovery.is_some(), "routing.recovery")];
        let key = implying.into_iter().find(|it| it.0).map_or("router.switching", |it| it.1);
        let message = format!("{} switching needs `stream.max_packet_flits`", router.switching);
        Problem::new(key, Code::MissingKey, message, "add max_packet_flits = 4 under [stream]")
    })
}
