//! Links, dies and flow control, and the combinations of them that cannot work.

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::{Chiplets, LinkOverride, LinkSpec, NetworkSpec};

/// An override that names no link, or sets nothing.
pub fn pointless_overrides(settings: &Settings) -> impl Iterator<Item = Problem> {
    let changes: [&Key; 3] = [OVERRIDE_STAGES, OVERRIDE_PHIT_WIDTH, OVERRIDE_BUFFER_DEPTH];
    let is_pointless =
        move |table: &Settings| table.lacks(OVERRIDE_BETWEEN) || changes.iter().all(|key| table.lacks(key));
    settings.tables("link.override").iter().enumerate().filter(move |table| is_pointless(table.1)).map(|(index, _)| {
        let message = "a link override needs `between`, and `stages`, `phit_width` or `buffer_depth`";
        let fix = "write, for example, between = [[1, 2]] and stages = 2";
        Problem::new("link.override", Code::MissingKey, message, fix).in_table(index)
    })
}

pub fn link(settings: &Settings, problems: &mut Vec<Problem>) -> Option<LinkSpec> {
    let mut overrides = Vec::new();
    for table in settings.tables("link.override") {
        overrides.push(LinkOverride {
            between: table.get(OVERRIDE_BETWEEN).unwrap_or_default(),
            stages: table.get(OVERRIDE_STAGES),
            phit_width: table.get(OVERRIDE_PHIT_WIDTH),
            buffer_depth: table.get(OVERRIDE_BUFFER_DEPTH),
        });
    }
    Some(LinkSpec {
        chiplets: chiplets(settings, problems),
        flow_control: settings.get(LINK_FLOW_CONTROL)?,
        stages: settings.get(LINK_STAGES)?,
        phit_width: settings.get(LINK_PHIT_WIDTH),
        overrides,
    })
}

fn chiplets(settings: &Settings, problems: &mut Vec<Problem>) -> Option<Chiplets> {
    let others: [&Key; 3] = [CHIPLETS_PHIT_WIDTH, CHIPLETS_STAGES, CHIPLETS_OWN_CLOCKS];
    if let Some(key) = others.into_iter().find(|key| settings.has(key) && settings.lacks(CHIPLETS_DIES)) {
        problems.push(Problem::new(key.path, Code::MissingKey, "chiplets need `chiplets.dies`", "add dies = [2, 1]"));
    }
    let (mut dies, kind) = (settings.get(CHIPLETS_DIES)?, settings.get(TOPOLOGY_KIND)?);
    let size = settings.get(TOPOLOGY_SIZE).unwrap_or_default();
    dies.resize(dies.len().max(size.len()), 1);
    let mut refuse = |message: String, fix: &str| {
        problems.push(Problem::new(CHIPLETS_DIES.path, Code::Conflict, message, fix));
        None
    };
    if !matches!(kind, TopologyKind::Mesh | TopologyKind::Torus | TopologyKind::Ring) {
        return refuse(format!("a {kind} cannot be cut into dies"), "use a mesh, torus or ring, or [[link.override]]");
    } else if dies.len() > size.len() || size.iter().zip(&dies).any(|(routers, dies)| routers % dies != 0) {
        return refuse(format!("{size:?} routers do not divide into {dies:?} dies"), "use a divisor for each axis");
    } else if dies.iter().all(|&count| count == 1) {
        return refuse("one die has no effect".into(), "remove [chiplets]");
    }
    Some(Chiplets {
        dies,
        stages: settings.get(CHIPLETS_STAGES)?,
        phit_width: settings.get(CHIPLETS_PHIT_WIDTH)?,
        own_clocks: settings.get(CHIPLETS_OWN_CLOCKS)?,
    })
}

pub fn check_combinations(spec: &NetworkSpec, problems: &mut Vec<Problem>) {
    let NetworkSpec { router, routing, link, .. } = spec;
    let (whole_packets, is_shared) = (router.switching != Switching::Wormhole, router.buffers == Buffers::Shared);
    let is_adaptive = routing.algorithm.is_some_and(|it| it.is_turn_model() || it == Algorithm::Adaptive);
    let is_serial = link.phit_width.is_some() || link.overrides.iter().any(|table| table.phit_width.is_some());
    let switching = format!("{} switching", router.switching);
    let mut refuse = |key, is_on: bool, what: &str, fix: &str, reasons: &[(bool, &str, &str)]| {
        for (_, other, why) in reasons.iter().filter(|reason| is_on && reason.0) {
            problems.push(Problem::new(key, Code::Conflict, format!("{what} cannot go with {other}: {why}"), fix));
        }
    };
    let queues = "the sender would overrun the link's queue";
    refuse(
        LINK_FLOW_CONTROL.path,
        link.flow_control == FlowControl::OnOff,
        "on/off",
        "use credits",
        &[
            (whole_packets, &switching, "it cannot tell whether a whole packet fits"),
            (is_adaptive, "adaptive routing", "it cannot tell when a VC is empty, or how full a port is"),
            (routing.shares_dateline_vcs, "shared VCs", "it cannot tell when a VC is empty"),
            (is_shared, "shared buffers", "it cannot tell when a VC's own slot is empty"),
            (is_serial, "narrow links", queues),
            (link.chiplets.is_some(), "chiplets", queues),
        ],
    );
    refuse(
        ROUTER_BUFFERS.path,
        is_shared,
        "shared buffers",
        "use private buffers",
        &[
            (whole_packets, &switching, "other VCs could take the room that a packet was promised"),
            (router.input_speedup > 1, "input speed-up", "the VCs share one memory, which has one read port"),
            (router.buffer_depth == Some(1), "a depth of 1", "each VC keeps one slot, which leaves none to share"),
        ],
    );
    let changes_vc = !routing.ordered || routing.implementation == Implementation::Source;
    refuse(
        ROUTING_DEADLOCK_AVOIDANCE.path,
        routing.uses_bubbles,
        "bubble flow control",
        "use the dateline",
        &[
            (!whole_packets, "wormhole switching", "a bubble is room for a whole packet"),
            (
                changes_vc && router.vcs.unwrap_or(router.input_speedup) > 1,
                "a choice of VCs",
                "each VC's ring needs its own bubble",
            ),
        ],
    );
}
