//! The table of slots of a TDM network: which pair may send when, and what that guarantees.
//!
//! A flit that leaves its queue in slot `s` is switched by its first router in slot `s + 1`, and by each further router a
//! slot later. The last one puts it into the receiver's queue.

mod guarantee;
mod search;
mod sizing;
mod tables;

use std::collections::BTreeMap;

pub use guarantee::CYCLES_IN_QUEUES;
pub use tables::Tables;

use super::{Analysis, ways};
use crate::config::{Code, Config, Need, Problem, Talks};
use crate::error::{Error, Result};

pub const LONGEST_PERIOD: usize = 1024;
const MOST_ENDPOINTS_FOR_ALL_PAIRS: usize = 256;

/// What one sender sends to one receiver.
#[derive(Clone, Debug)]
pub struct Channel {
    pub pair: (usize, usize),
    pub links: Vec<usize>,
    /// The slots in which its queue sends, in rising order.
    pub starts: Vec<usize>,
    /// Its flows together. `None` under all-to-all.
    pub need: Option<Need>,
    /// The beats of its sender's other flows that can be before one of its bursts at the port.
    rival_flits: usize,
    /// The sender's port, the links and the receiver's port, as numbers of one kind.
    resources: Vec<usize>,
}

#[derive(Debug)]
pub struct Slots {
    pub period: usize,
    pub channels: Vec<Channel>,
    pub tables: Tables,
}

impl Slots {
    /// `config` is only for showing what is wrong.
    pub(super) fn of(config: &Config, analysis: &Analysis) -> Result<Self> {
        let Analysis { spec, topology, .. } = analysis;
        if spec.needs.is_empty() && topology.endpoints.len() > MOST_ENDPOINTS_FOR_ALL_PAIRS {
            let message =
                format!("a table of slots for all pairs is limited to {MOST_ENDPOINTS_FOR_ALL_PAIRS} endpoints");
            return Err(config.blame(Problem::new("router.kind", Code::OutOfRange, message, "give the design flows")));
        }
        let mut channels = channels(analysis);
        let resources = topology.links.len() + 2 * topology.endpoint_ids;
        let name = |resource: usize| match resource.checked_sub(topology.links.len()) {
            None => format!("link {}", topology.link_label(resource)),
            Some(port) => format!("the {} port of endpoint {}", ["sending", "receiving"][port % 2], port / 2),
        };
        let period =
            sizing::fill(&mut channels, resources).map_err(|shortfall| Error::design(shortfall.explain(name)))?;
        let tables = Tables::of(topology, &channels, period).map_err(Error::design)?;
        Ok(Self { period, channels, tables })
    }

    /// The beats that a sender holds for each destination, if the config does not say.
    pub fn usual_queue_depth(&self) -> usize {
        let bursts = self.channels.iter().filter_map(|channel| Some(channel.need.as_ref()?.burst_flits));
        (2 * bursts.max().unwrap_or(1)).next_power_of_two().min(crate::config::limits::BUFFER_DEPTH)
    }
}

/// Flows between the same two endpoints share a queue.
fn channels(analysis: &Analysis) -> Vec<Channel> {
    let Analysis { spec, topology, .. } = analysis;
    let (mut needs, mut bursts) = (BTreeMap::<_, Need>::new(), vec![0; topology.endpoint_ids]);
    for need in &spec.needs {
        let sum = needs.entry(need.pair).or_insert(Need { flits_a_cycle: 0.0, burst_flits: 0, ..*need });
        sum.flits_a_cycle += need.flits_a_cycle;
        sum.burst_flits += need.burst_flits;
        sum.most_cycles = sum.most_cycles.into_iter().chain(need.most_cycles).reduce(f64::min);
        bursts[need.pair.0] += need.burst_flits;
    }
    let ids = || topology.endpoints.iter().map(|endpoint| endpoint.id);
    let pairs: Talks = match needs.is_empty() {
        true => ids().flat_map(|from| ids().map(move |to| (from, to))).collect(),
        false => needs.keys().copied().collect(),
    };
    let channel = |(pair, way): ((usize, usize), super::Way)| {
        let (links, need) = (Vec::from_iter(way.iter().map(|link| link.0)), needs.get(&pair).cloned());
        let ports = [2 * pair.0, 2 * pair.1 + 1].map(|port| topology.links.len() + port);
        let rival_flits = need.as_ref().map_or(0, |need| 2 * (bursts[pair.0] - need.burst_flits));
        Channel {
            pair,
            resources: [&ports[..1], &links, &ports[1..]].concat(),
            links,
            starts: Vec::new(),
            need,
            rival_flits,
        }
    };
    ways(analysis, &pairs).into_iter().map(channel).collect()
}
