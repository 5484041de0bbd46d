//! Who waits for whom in a fabric that has stopped, from the routers' own registers.

use super::Members;
use super::network::wait_words;
use crate::analysis::order_or_cycle;
use crate::topology::Peer;

const MOST_LISTED: usize = 24;

/// Pairs of a VC and one that its oldest flit waits for.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hang {
    pub waits: Vec<(String, String)>,
    /// Otherwise no cycle of links is to blame, and these are some of the VCs that hold flits.
    pub is_cycle: bool,
}

pub fn explain(members: Members, mut probes: &[u32]) -> Hang {
    let mut by_member: Vec<_> = members.all().map(|member| (member.design, Vec::new())).collect();
    for (member, kind, id) in members.routers() {
        let (design, topology, vcs) = (member.design, &member.design.analysis.topology, member.design.vcs());
        let (probe, router) = (probes.split_off(..wait_words(design, kind)).unwrap_or_default(), &topology.routers[id]);
        let input_vcs = kind.inputs() * vcs;
        for bit in (0..32 * probe.len()).filter(|bit| probe[bit / 32] >> (bit % 32) & 1 == 1) {
            let (input, output) = (bit % input_vcs, bit / input_vcs);
            let holder = (router.inputs[input % kind.inputs()].peer, input / kind.inputs());
            by_member[member.index].1.push((holder, (router.outputs[output / vcs].peer, output % vcs)));
        }
    }
    let (design, mut waits) = by_member.into_iter().max_by_key(|member| member.1.len()).expect("there is a network");
    let (topology, vcs) = (&design.analysis.topology, design.vcs());
    let of = design.analysis.spec.channel.map_or(String::new(), |name| format!(" of {}", name.to_uppercase()));
    let mut successors = vec![Vec::new(); topology.links.len() * vcs];
    for wait in &waits {
        if let ((Peer::Link(held), held_vc), (Peer::Link(wanted), wanted_vc)) = *wait {
            successors[held * vcs + held_vc].push(wanted * vcs + wanted_vc);
        }
    }
    let cycle = order_or_cycle(successors.len(), |node| successors[node].clone()).err();
    if let Some(cycle) = &cycle {
        let channel = |place: usize| (Peer::Link(cycle[place % cycle.len()] / vcs), cycle[place % cycle.len()] % vcs);
        waits = (0..cycle.len()).map(|place| (channel(place), channel(place + 1))).collect();
    } else {
        waits.truncate(MOST_LISTED);
    }
    let spec = &design.analysis.spec;
    let in_vc =
        |vc| if spec.router.is_elastic() || spec.lockstep().is_some() { String::new() } else { format!(", VC {vc}") };
    let name = |(peer, vc)| match peer {
        Peer::Link(link) => format!("{}{of}{}", topology.link_label(link), in_vc(vc)),
        Peer::Endpoint(id) => format!("endpoint {id}{of}{}", in_vc(vc)),
    };
    Hang {
        waits: waits.into_iter().map(|(holder, wanted)| (name(holder), name(wanted))).collect(),
        is_cycle: cycle.is_some(),
    }
}
