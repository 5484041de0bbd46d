//! The networks that carry a memory-mapped fabric.

use std::sync::Arc;

use super::{Axi, AxiWidths, Network, places, warnings};
use crate::config::axi::{AxiKeys, Order, Role};
use crate::config::{ChannelSpec, Choice, NetworkSpec, Problem, Switching, Talks};
use crate::interface::Needs;

pub fn needs(keys: &AxiKeys, mut network: NetworkSpec) -> Result<Needs, Vec<Problem>> {
    let groups = places::place(keys, &mut network.topology).map_err(|problem| vec![problem])?;
    let widths = AxiWidths::of(&keys.tables, &keys.regions, keys.link_width);
    let axi = Axi { groups, regions: keys.regions.clone(), widths, warnings: warnings::of(keys, &widths) };
    outline(&axi, &mut network);
    Ok(Needs { networks: vec![network], interface: Arc::new(axi) })
}

/// Sets up a network for each channel, and says what the proof may take for granted.
fn outline(axi: &Axi, spec: &mut NetworkSpec) {
    use Network::{Ar, Aw, B, R};
    let pairs = axi.with_role(Role::Manager).flat_map(|(_, manager)| {
        axi.with_role(Role::Subordinate).map(|(_, subordinate)| (manager.endpoint, subordinate.endpoint))
    });
    let there: Talks = pairs.collect();
    let back: Talks = there.iter().map(|&(manager, subordinate)| (subordinate, manager)).collect();
    let channel = |&network: &Network| ChannelSpec {
        name: Network::NAMES[network as usize],
        data_width: axi.widths.payload(network),
        max_packet_flits: if network == Aw { 1 << axi.widths.longest[1] } else { 1 },
        talks: if network.is_request() { there.clone() } else { back.clone() },
    };
    spec.channels = Network::ALL.iter().map(channel).collect();
    spec.talks = Some(&there | &back);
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
    let unbuffered = axi.groups.iter().filter(|group| group.role == Role::Manager && !group.buffered);
    spec.assumptions.extend(unbuffered.map(|group| {
        let responses = if group.order == Order::Id { "read data and write responses" } else { "read data" };
        format!(
            "{} has no buffers, so it takes {responses}, and supplies the rest of a write burst, \
             without waiting on any other transaction",
            group.name
        )
    }));
}
