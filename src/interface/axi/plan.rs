//! The network that carries a memory-mapped fabric.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Axi, AxiWidths, Network, places};
use crate::config::axi::{AxiKeys, Role, Table};
use crate::config::{Choice, NetworkSpec, Problem, Switching};
use crate::interface::Needs;

pub fn needs(keys: &AxiKeys, mut network: NetworkSpec) -> Result<Needs, Vec<Problem>> {
    let groups = places::place(keys, &mut network.topology).map_err(|problem| vec![problem])?;
    let widths = AxiWidths::of(&keys.tables, &keys.regions, keys.link_width);
    let mut warnings = keys.warnings.clone();
    warnings.extend(keys.link_width.and_then(|width| other_link_width(width, 8 << widths.link_size)));
    carry(&keys.tables, &widths, &mut network);
    let interface = Arc::new(Axi { groups, regions: keys.regions.clone(), widths, warnings });
    Ok(Needs { networks: vec![network], interface })
}

fn other_link_width(asked: usize, built: usize) -> Option<String> {
    let reason = match built.cmp(&asked) {
        Ordering::Equal => return None,
        Ordering::Less => "a beat must fit a turn of `endpoint.interleave`",
        Ordering::Greater => "half a beat would access an AXI4-Lite register twice; `link.phit_width` can narrow them",
    };
    Some(format!("the links carry beats of {built} bits, not the {asked} of `link.data_width`, since {reason}"))
}

/// Sets up the stream fabric, and says what its proof may take for granted.
fn carry(groups: &[Table], widths: &AxiWidths, spec: &mut NetworkSpec) {
    use Network::{Ar, Aw, B, R};
    spec.module = format!("{}_fabric", spec.name);
    spec.router.prefers_few_vcs = true;
    spec.stream.data_width = widths.flit;
    spec.stream.virtual_networks = Network::ALL.len();
    if spec.router.switching != Switching::Wormhole || spec.routing.uses_bubbles {
        let longest = |group: &Table| widths.longest_piece(group);
        let most = |role| groups.iter().filter(|group| group.role == role).map(longest).max().unwrap_or(1);
        spec.stream.max_packet_flits = Some(1 + most(Role::Manager).min(most(Role::Subordinate)));
    }
    // A single-ported memory takes no read in the middle of a write, and no request while a response waits.
    let waits = [(Ar, Aw), (Ar, R), (Ar, B), (Aw, R), (Aw, B)];
    spec.stream.waits = waits.map(|(sink, needed)| (sink as usize, needed as usize)).to_vec();
    spec.assumptions =
        vec!["a subordinate answers each request that it accepts, without waiting on a request of its own".into()];
    let unbuffered = groups.iter().filter(|group| group.role == Role::Manager && !group.buffered);
    spec.assumptions.extend(unbuffered.map(|Table { name, .. }| {
        format!(
            "{name} has no buffers, so it takes read data, and supplies the rest of a write burst, \
             without waiting on any other transaction"
        )
    }));
}
