//! The networks that carry a memory-mapped fabric.

use std::sync::Arc;

use super::qos::Ranks;
use super::{Axi, AxiWidths, Network, peripherals, places, warnings};
use crate::config::axi::{AxiKeys, Order, Role};
use crate::config::flows::Flow;
use crate::config::{ChannelSpec, Choice, NetworkSpec, Problem, Switching, Talks};
use crate::interface::Needs;
use crate::topology::Topology;

pub fn needs(keys: &AxiKeys, flows: &[Flow], mut network: NetworkSpec) -> Result<Needs, Vec<Problem>> {
    let mut groups = places::place(keys, flows, &mut network.topology).map_err(|problem| vec![problem])?;
    let (ranks, logs_errors) = (Ranks::of(&keys.tables), network.monitor.is_some_and(|monitor| monitor.errors));
    let widths = AxiWidths::of(keys, ranks.width(), logs_errors);
    peripherals::fit(&mut groups, &widths);
    let mut axi = Axi { groups, regions: keys.regions.clone(), widths, ranks, warnings: warnings::of(keys, &widths) };
    outline(&axi, &mut network);
    weigh(&axi, &mut network).map_err(|problem| vec![problem])?;
    axi.warnings.extend(idle_weights(&axi, &network.router.weights));
    Ok(Needs { networks: vec![network], interface: Arc::new(axi) })
}

/// An endpoint's own name overrules that of its table. A DMA engine's names stand for its manager too.
fn weigh(axi: &Axi, spec: &mut NetworkSpec) -> Result<(), Problem> {
    if spec.router.named_weights.is_empty() {
        return Ok(());
    }
    let (mut of_tables, mut own) = (Vec::new(), Vec::new());
    for (group, port) in axi.all_ports() {
        if let Some(segment) = &group.segment {
            of_tables.extend(segment.peripherals.iter().chain([&**group]).map(|it| (&*it.name, port.endpoint)));
            own.extend(segment.peripherals.iter().map(|it| (&*it.members[0].name, port.endpoint)));
            continue;
        }
        let registers = axi.groups.iter().find(|other| other.source == group.source && other.engine.is_some());
        let written = registers.unwrap_or(group);
        of_tables.push((&**written.parted_from.as_ref().unwrap_or(&written.name), port.endpoint));
        own.push((&*written.members[group.member(port)].name, port.endpoint));
    }
    spec.router.weigh_by_name(Topology::build(&spec.topology)?.endpoint_ids, &[of_tables, own].concat())
}

/// Managers compete for requests, and subordinates for responses.
fn idle_weights(axi: &Axi, weights: &[usize]) -> Vec<String> {
    let lone = [Role::Manager, Role::Subordinate].into_iter().filter(|&role| axi.with_role(role).count() == 1);
    let weighted = lone.flat_map(|role| axi.with_role(role)).filter(|it| weights.get(it.1.endpoint) > Some(&1));
    weighted
        .map(|(it, port)| format!("the weight of `{}` has no effect: it is the only {}", port.name, it.role))
        .collect()
}

/// Sets up a network for each channel, and says what the proof may take for granted.
fn outline(axi: &Axi, spec: &mut NetworkSpec) {
    use Network::{Ar, Aw, B, R};
    let talks = |network: Network| -> Talks {
        let pairs = axi.with_role(Role::Manager).flat_map(|(group, manager)| {
            axi.reached_by(group, network.way()).into_iter().map(|(_, it)| (manager.endpoint, it.endpoint))
        });
        pairs.map(|(from, to)| if network.is_request() { (from, to) } else { (to, from) }).collect()
    };
    let channel = |&network: &Network| ChannelSpec {
        name: Network::NAMES[network as usize],
        data_width: axi.widths.payload(network),
        max_packet_flits: if network == Aw { 1 << axi.widths.longest[1] } else { 1 },
        talks: talks(network),
    };
    spec.channels = Network::ALL.iter().map(channel).collect();
    spec.talks = Some(spec.channels.iter().flat_map(|channel| &channel.talks).copied().collect());
    spec.router.rank_width = axi.widths.rank;
    spec.router.if_no_vcs.iter_mut().for_each(|elastic| elastic.rank_width = axi.widths.rank);
    spec.router.prefers_few_vcs = true;
    spec.stream.data_width = axi.widths.payload(Aw);
    if spec.router.switching != Switching::Wormhole {
        spec.stream.max_packet_flits = Some(spec.channels[Aw as usize].max_packet_flits);
    }
    // A single-ported memory takes no read in the middle of a write, and no request while a response waits.
    let waits = [(Ar, Aw), (Ar, R), (Ar, B), (Aw, R), (Aw, B)];
    spec.stream.waits = waits.map(|(sink, needed)| (sink as usize, needed as usize)).to_vec();
    spec.assumptions =
        vec!["a subordinate answers each request that it accepts, without waiting on a request of its own".into()];
    let unbuffered =
        axi.groups.iter().filter(|group| group.role == Role::Manager && !group.buffered && group.is_outside());
    let unbuffered = unbuffered.filter(|group| !group.is_bridged());
    spec.assumptions.extend(unbuffered.map(|group| {
        let responses = if group.order == Order::Id { "read data and write responses" } else { "read data" };
        format!(
            "{} has no buffers, so it takes {responses}, and supplies the rest of a write burst, \
             without waiting on any other transaction",
            group.name
        )
    }));
}
