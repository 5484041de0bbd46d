//! Which features go together. A pair is refused only for a reason in the hardware.

use crate::config::{Code, Lockstep, Problem, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), allow(dead_code, reason = "some features go with all others, so only the table names them"))]
enum Feature {
    VirtualNetworks,
    Planes,
    Chiplets,
    OwnClocks,
    Converters,
    Monitor,
    Collectives,
    DualPlanes,
    Axi,
    Elastic,
    AckNack,
    OnlyFlows,
}
use Feature::*;

/// The first of a pair is the one that is blamed.
const REFUSED: &[(Feature, Feature, &str)] = &[
    (DualPlanes, Axi, "AXI cannot survive a lost packet, and a plane that fails loses some"),
    (DualPlanes, Collectives, "a reduction's partial results are in one plane's routers, and cannot move to the other"),
    (DualPlanes, OwnClocks, "all adapters time their probes and shut a plane in the cycles of one clock"),
    (DualPlanes, Planes, "each plane would be doubled and fail by itself, which is a design for each width"),
    (Planes, Axi, "AXI's five channels are all the traffic that there is, so a further plane would carry nothing"),
    (VirtualNetworks, Axi, "each of AXI's channels has a physical network, and there is no other traffic"),
    (Collectives, Axi, "an AXI request has one subordinate, so no port could send to a group"),
    (Converters, Axi, "it has no stream ports; set `data_width` and `clock` in its [[endpoint]] tables"),
    (VirtualNetworks, Elastic, "a virtual network is a set of VCs, and there are none; planes are physical networks"),
    (Collectives, Elastic, "the tree shares each link as a VC of its own, and there are none"),
    (DualPlanes, Elastic, "acknowledgements and probes must pass stalled data, on VCs of their own"),
    (DualPlanes, AckNack, "a plane is known to be empty after a fixed time, and resending can take any time"),
    (OnlyFlows, Collectives, "the tree and the collectives' steps take links that no flow does"),
    (OnlyFlows, DualPlanes, "every adapter probes every other, so no link would be left out"),
];

impl Feature {
    fn name(self) -> &'static str {
        match self {
            VirtualNetworks => "virtual networks",
            Planes => "planes",
            Chiplets => "chiplets",
            OwnClocks => "dies with their own clocks",
            Converters => "converters",
            Monitor => "a monitor",
            Collectives => "collectives",
            DualPlanes => "dual planes",
            Axi => "a memory-mapped fabric",
            Elastic => "elastic routers",
            AckNack => "ack/nack",
            OnlyFlows => "building only what the flows use",
        }
    }

    /// The key that switches it on, if it is on.
    fn key(self, spec: &Spec) -> Option<&'static str> {
        let network = &spec.network;
        match self {
            VirtualNetworks => (network.stream.virtual_networks > 1).then_some("stream.virtual_networks"),
            Planes => spec.planes.first().map(|_| "plane"),
            Chiplets => network.link.chiplets.as_ref().map(|_| "chiplets.dies"),
            OwnClocks => (network.clocked_dies() > 1).then_some("chiplets.own_clocks"),
            Converters => spec.stream_endpoints.first().map(|_| "stream.endpoint"),
            Monitor => network.monitor.map(|_| "monitor"),
            Collectives => network.collectives.as_ref().map(|collectives| collectives.key()),
            DualPlanes => spec.dual_plane.as_ref().map(|_| "dual_plane.enabled"),
            Axi => spec.axi.as_ref().map(|_| "endpoint"),
            Elastic => network.router.is_elastic().then_some("router.kind"),
            AckNack => network.link.retry_key(),
            OnlyFlows => spec.flows.only.then_some("flows.only"),
        }
    }
}

pub fn conflicts(spec: &Spec) -> Vec<Problem> {
    let conflict = |&(first, second, reason): &(Feature, Feature, &str)| {
        let (key, _) = first.key(spec).zip(second.key(spec))?;
        let message = format!("{} cannot go with {}: {reason}", first.name(), second.name());
        Some(Problem::new(key, Code::Conflict, message, "remove one of the two"))
    };
    let with_kind = |kind: Lockstep| {
        let conflict = move |(feature, reason): (Feature, &str)| {
            let message = format!("{} cannot go with {}: {reason}", kind.name(), feature.name());
            feature.key(spec).map(|_| Problem::new(kind.key(), Code::Conflict, message, "remove one of the two"))
        };
        refused_with(kind).into_iter().filter_map(conflict)
    };
    REFUSED.iter().filter_map(conflict).chain(spec.network.lockstep().into_iter().flat_map(with_kind)).collect()
}

/// Beside these, such a router takes no link that is more than wires, and so no chiplets.
fn refused_with(kind: Lockstep) -> Vec<(Feature, &'static str)> {
    let need_vcs = [VirtualNetworks, Collectives, DualPlanes].map(|feature| (feature, "there are no VCs"));
    let for_axi = match kind {
        Lockstep::Deflection | Lockstep::Tdm => "the beats of a write must stay together",
        Lockstep::Circuit => "each request, and each beat that is read, would set up a circuit of its own",
        Lockstep::Recovery(_) => "its packets must keep their order",
    };
    let own = [
        kind.never_waits().then_some((Monitor, "it watches flits that wait in routers, and none does")),
        (kind == Lockstep::Deflection).then_some((OnlyFlows, "a flit that goes round again may need any link")),
    ];
    need_vcs.into_iter().chain([(Axi, for_axi)]).chain(own.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::design::System;
    use crate::test_support::config;

    const AXI: &str = "[[endpoint]]\nname = 'cpu'\nrole = 'manager'\n\
                       [[endpoint]]\nname = 'ram'\nrole = 'subordinate'\nbase = 0\nsize = 4096";
    const ALL: [(Feature, &str, &str); 12] = [
        (VirtualNetworks, "VNs", "[stream]\nvirtual_networks = 2\npriority = 'strict'"),
        (Planes, "Planes", "[[plane]]\n[[plane]]"),
        (Chiplets, "Chiplets", "[chiplets]\ndies = 2"),
        (OwnClocks, "Die clocks", "[chiplets]\ndies = 2\nown_clocks = true"),
        (Converters, "Converters", "[[stream.endpoint]]\nid = 0\nclock = 'io'"),
        (Monitor, "Monitor", "[monitor]\ncounters = true"),
        (Collectives, "Collectives", "[collectives]\nmulticast = true"),
        (DualPlanes, "Dual planes", "[dual_plane]\nenabled = true"),
        (Axi, "AXI", AXI),
        (Elastic, "Elastic", "[router]\nkind = 'elastic'"),
        (AckNack, "Ack/nack", "[link]\nflow_control = 'ack-nack'"),
        (OnlyFlows, "Only flows", "[flows]\nonly = true\n[[flow]]\nfrom = '0'\nto = '1'\nbandwidth = '1MB/s'"),
    ];

    /// Each cell says what happens when that pair is built.
    fn table() -> String {
        let mut text = format!(
            "| | {} |\n|{}\n",
            ALL[..ALL.len() - 1].iter().map(|it| it.1).collect::<Vec<_>>().join(" | "),
            "---|".repeat(ALL.len())
        );
        let mut reasons = String::new();
        for (row, &(feature, title, keys)) in ALL.iter().enumerate().skip(1) {
            text += &format!("| **{title}** |");
            for &(other, _, others) in &ALL[..row] {
                let others = match (other, feature) {
                    (Chiplets, OwnClocks) => "",
                    (VirtualNetworks, Axi) => "[stream]\nvirtual_networks = 2",
                    _ => others,
                };
                let keys =
                    if other == Axi { keys.replace("'0'", "'cpu'").replace("'1'", "'ram'") } else { keys.into() };
                let shape = format!("size = 2\n{others}\n{keys}");
                let refusal =
                    REFUSED.iter().find(|pair| [(feature, other), (other, feature)].contains(&(pair.0, pair.1)));
                match refusal {
                    None => drop(crate::emit::fabric(&System::of(&config(&shape), false).unwrap())),
                    Some((first, second, reason)) => {
                        let config = crate::Config::parse(&format!("[topology]\n{shape}"), "noc.toml", &[]);
                        let error = config.and_then(|config| System::of(&config, false)).unwrap_err();
                        assert!(error.to_string().contains(reason), "{error}");
                        reasons += &format!("| {} with {} | {reason} |\n", first.name(), second.name());
                    }
                }
                text += if refusal.is_some() { " no |" } else { " yes |" };
            }
            text += &format!("{}\n", " |".repeat(ALL.len() - 1 - row));
        }
        format!("{text}\n| Refused | Because |\n|---|---|\n{reasons}")
    }

    #[test]
    fn the_manual_has_the_table_of_pairs_that_the_code_gives() {
        let table = table();
        assert!(
            include_str!("../../docs/combinations.md").contains(&table),
            "docs/combinations.md should have\n{table}"
        );
    }
}
