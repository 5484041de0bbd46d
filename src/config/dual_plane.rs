//! The `[dual_plane]` section: two copies of the fabric, and an adapter that joins each endpoint to both.

use crate::config::keys::{Key, Type, key};
use crate::config::settings::Settings;
use crate::config::{Code, Priority, Problem, Spec};

const ENABLED: &str = "dual_plane.enabled";
const WINDOW: &str = "dual_plane.window";
const PATIENCE: &str = "dual_plane.patience_cycles";
/// Each plane's virtual networks: one for packets, and one for acknowledgements, probes and replies.
pub const NETWORKS: usize = 2;
/// The data bits that tell those three apart.
pub const NOTE_WIDTH: usize = 2;

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key(ENABLED, Type::Flag, Some("false"),
        "Builds the topology twice, and joins each endpoint to both planes."),
    key(WINDOW, Type::Number(1, 4095), Some("31"),
        "The packets from one endpoint to another that may be unacknowledged."),
    key(PATIENCE, Type::Number(32, 1 << 24), None,
        "How late a probe's reply may be before its plane is checked for a dead link. Default: 512, plus 16 for each endpoint."),
];

#[derive(Clone, Debug)]
pub struct DualPlaneSpec {
    pub window: usize,
    pub patience_cycles: Option<usize>,
}

pub(super) fn apply(settings: &Settings, spec: &mut Spec, problems: &mut Vec<Problem>) {
    match settings.flag(ENABLED) {
        Some(true) => {}
        Some(false) => {
            let unused = |key| {
                let message = format!("`{key}` has no effect on a single plane");
                Problem::new(key, Code::Conflict, message, "add enabled = true under [dual_plane], or remove the key")
            };
            return problems.extend([WINDOW, PATIENCE].into_iter().filter(|key| settings.has(key)).map(unused));
        }
        None => return,
    }
    let stream = &spec.stream;
    let has_collectives =
        ["collectives.multicast", "collectives.reduction"].map(|key| settings.flag(key) == Some(true));
    let conflicts = [
        (
            spec.axi.is_some(),
            "a memory-mapped fabric, since AXI cannot survive a lost packet",
            "remove the [[endpoint]] tables",
        ),
        (
            !spec.routing.ordered,
            "routing that reorders packets, since flows must keep their order",
            "use an algorithm with one path per pair, and leave routing.ordered true",
        ),
        (
            stream.virtual_networks > 1,
            "virtual networks of your own, since the adapters carry one stream",
            "remove stream.virtual_networks",
        ),
        (
            stream.max_packet_flits.is_some(),
            "a bound on packets, since one that is cut would not be acknowledged as sent",
            "remove stream.max_packet_flits, and use wormhole switching",
        ),
        (
            stream.data_width < NOTE_WIDTH,
            "one data bit, since acknowledgements and probes need two",
            "raise link.data_width",
        ),
        (spec.monitor.is_some(), "a monitor, since a failed plane's reset would wipe it", "remove [monitor]"),
        (has_collectives.contains(&true), "multicast or reduction, which cannot change plane", "remove [collectives]"),
    ];
    for (_, what, fix) in conflicts.into_iter().filter(|conflict| conflict.0) {
        problems.push(Problem::new(ENABLED, Code::Conflict, format!("dual planes cannot be used with {what}"), fix));
    }
    spec.stream.virtual_networks = NETWORKS;
    // A packet's last beat waits until its acknowledgement can be sent.
    spec.stream.waits = vec![(0, 1)];
    // No queue of packets delays a probe, so load cannot look like a dead link.
    spec.stream.priority = Priority::Strict;
    spec.dual_plane =
        (settings.number(WINDOW)).map(|window| DualPlaneSpec { window, patience_cycles: settings.number(PATIENCE) });
}
