//! A design against its flows: where they go, what they load, and how they fare on the RTL.

mod assessment;
mod pace;
mod trial;
mod usage;

pub use assessment::{Assessment, Kind, Resource, Route, assess};
pub use pace::Pace;
pub use trial::{Options, Outcome, Served, USUAL_CYCLES, runnable, simulate};
pub use usage::{Leg, PortUse, Trip};

use crate::config::flows::{FROM, Flow, TO};
use crate::config::{Code, Problem, StreamSpec, Talks, excerpt};
use crate::topology::Topology;
use crate::traffic::usual_flits;

/// A flow between endpoints of the network.
#[derive(Clone, Debug)]
pub struct Placed {
    pub flow: Flow,
    pub source: usize,
    /// They share the flow equally.
    pub sinks: Vec<usize>,
}

impl Placed {
    /// The bytes of a stream flow's burst, and its flits.
    pub fn burst(&self, stream: &StreamSpec) -> (f64, usize) {
        let usual = usual_flits(stream.max_packet_flits) * stream.data_width;
        let bits = self.flow.burst_bytes.map_or(usual, |bytes| 8 * bytes);
        (bits as f64 / 8.0, bits.div_ceil(stream.data_width))
    }

    /// A flow between two stream endpoints, which must be there.
    pub fn of_streams(flow: &Flow, topology: &Topology) -> Result<Self, Problem> {
        let [source, sink] = flow.ids.expect("the config numbers the ends of a stream flow");
        for (key, id, name) in [(FROM, source, &flow.from), (TO, sink, &flow.to)] {
            let fix = match topology.endpoint(id) {
                Some(_) => continue,
                None if id < topology.endpoint_ids => "its router is in faults.routers".to_owned(),
                None => format!("the ids of this {} are 0 to {}", topology.title(), topology.endpoint_ids - 1),
            };
            let named = if *name == id.to_string() { String::new() } else { format!(" for \"{}\"", excerpt(name)) };
            return Err(flow.problem(key, Code::OutOfRange, format!("there is no endpoint {id}{named}"), fix));
        }
        Ok(Self { flow: flow.clone(), source, sinks: vec![sink] })
    }
}

pub fn pairs(flows: &[Placed]) -> Talks {
    flows.iter().flat_map(|flow| flow.sinks.iter().map(|&sink| (flow.source, sink))).collect()
}

#[cfg(test)]
mod tests;
