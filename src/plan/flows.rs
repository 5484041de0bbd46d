//! Gives the flows their endpoints, and with `flows.only` tells the networks who talks to whom.

use super::{Clocks, unless};
use crate::config::diagnostic::MOST_SHOWN;
use crate::config::flows::{Flows, NAMES};
use crate::config::{Code, Lockstep, Need, NetworkSpec, Problem};
use crate::flows::Placed;
use crate::interface::Interface;
use crate::topology::Topology;

pub fn place(
    flows: &Flows,
    interface: &dyn Interface,
    networks: &mut [NetworkSpec],
) -> Result<Vec<Placed>, Vec<Problem>> {
    if flows.list.is_empty() && flows.names.is_empty() {
        return Ok(Vec::new());
    }
    let topology = Topology::build(&networks[0].topology).map_err(|problem| vec![problem])?;
    let (mut placed, mut problems) = (Vec::new(), Vec::new());
    for flow in &flows.list {
        match interface.place(flow, &topology) {
            Ok(found) => placed.push(found),
            Err(problem) if problems.len() <= MOST_SHOWN => problems.push(problem),
            Err(_) => break,
        }
    }
    if problems.is_empty() && flows.names.len() > topology.endpoint_ids {
        let message = format!("there are {} names for {} endpoints", flows.names.len(), topology.endpoint_ids);
        problems.push(Problem::new(NAMES.path, Code::OutOfRange, message, "remove some, or make the network larger"));
    }
    unless(problems)?;
    let names: Vec<_> = flows.names.iter().map(String::as_str).zip(0..).filter(|name| !name.0.is_empty()).collect();
    for network in networks.iter_mut().filter(|_| !names.is_empty()) {
        network.router.weigh_by_name(topology.endpoint_ids, &names).map_err(|problem| vec![problem])?;
    }
    for network in networks.iter_mut().filter(|_| flows.only) {
        network.is_bespoke = true;
        interface.keep_only(&placed, network);
    }
    Ok(placed)
}

/// Tells a network with a table of slots what each flow needs.
pub fn give_needs(flows: &[Placed], clocks: &Clocks, network: &mut NetworkSpec) -> Result<(), Vec<Problem>> {
    if network.lockstep() != Some(Lockstep::Tdm) || flows.is_empty() {
        return Ok(());
    }
    let hertz = clocks.hertz.as_ref().map(|hertz| hertz[0]).ok_or_else(|| {
        let (message, fix) = ("slots for flows need the rate of the clock", "add clk = \"500MHz\" under [clocks]");
        vec![Problem::new("router.kind", Code::MissingKey, message, fix)]
    })?;
    let need = |placed: &Placed| {
        let (bytes, burst_flits) = placed.burst(&network.stream);
        Need {
            pair: (placed.source, placed.sinks[0]),
            flits_a_cycle: placed.flow.bandwidth / bytes * burst_flits as f64 / hertz,
            burst_flits,
            most_cycles: placed.flow.latency.map(|seconds| seconds * hertz),
        }
    };
    network.needs = flows.iter().map(need).collect();
    Ok(())
}
