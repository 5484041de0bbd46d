//! Links, dies and flow control, and the combinations of them that cannot work.

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::key::{Key, Typed};
use super::keys::*;
use super::settings::Settings;
use super::spec::{Chiplets, LinkOverride, LinkSpec, NetworkSpec};

/// An override that names no link, or sets nothing.
pub fn pointless_overrides(settings: &Settings) -> impl Iterator<Item = Problem> {
    let changes: [&Key; 4] = [OVERRIDE_STAGES, OVERRIDE_PHIT_WIDTH, OVERRIDE_BUFFER_DEPTH, OVERRIDE_FLOW_CONTROL];
    let is_pointless =
        move |table: &Settings| table.lacks(OVERRIDE_BETWEEN) || changes.iter().all(|key| table.lacks(key));
    settings.tables("link.override").iter().enumerate().filter(move |table| is_pointless(table.1)).map(|(index, _)| {
        let message = "a link override needs `between`, and `stages`, `phit_width`, `buffer_depth` or `flow_control`";
        let fix = "write, for example, between = [[1, 2]] and stages = 2";
        Problem::new("link.override", Code::MissingKey, message, fix).in_table(index)
    })
}

pub fn link(settings: &Settings, problems: &mut Vec<Problem>) -> Option<LinkSpec> {
    let mut overrides = Vec::new();
    for (index, table) in settings.tables("link.override").iter().enumerate() {
        problems.extend(beside_on_off(settings, table, OVERRIDE_FLOW_CONTROL).map(|it| it.in_table(index)));
        overrides.push(LinkOverride {
            flow_control: table.get(OVERRIDE_FLOW_CONTROL),
            between: table.get(OVERRIDE_BETWEEN).unwrap_or_default(),
            stages: table.get(OVERRIDE_STAGES),
            phit_width: table.get(OVERRIDE_PHIT_WIDTH),
            buffer_depth: table.get(OVERRIDE_BUFFER_DEPTH),
        });
    }
    problems.extend(beside_on_off(settings, settings, CHIPLETS_FLOW_CONTROL));
    Some(LinkSpec {
        check: settings.get(LINK_CHECK)?,
        chiplets: chiplets(settings, problems),
        flow_control: settings.get(LINK_FLOW_CONTROL)?,
        stages: settings.get(LINK_STAGES)?,
        phit_width: settings.get(LINK_PHIT_WIDTH),
        overrides,
    })
}

/// A router has on/off at all of its links or at none.
fn beside_on_off(settings: &Settings, table: &Settings, key: &Typed<FlowControl>) -> Option<Problem> {
    [table.get(key)?, settings.get(LINK_FLOW_CONTROL)?].contains(&FlowControl::OnOff).then(|| {
        let fix = "give on/off only as `link.flow_control`, or use credits and ack/nack";
        Problem::new(key.path, Code::Conflict, "on/off is for all links or for none", fix)
    })
}

impl LinkSpec {
    /// A key that asks for ack/nack, if any does.
    pub fn retry_key(&self) -> Option<&'static str> {
        let between_dies = self.chiplets.iter().map(|chiplets| (CHIPLETS_FLOW_CONTROL.path, chiplets.flow_control));
        let overridden = self.overrides.iter().map(|table| (OVERRIDE_FLOW_CONTROL.path, table.flow_control));
        let mut all =
            [(LINK_FLOW_CONTROL.path, Some(self.flow_control))].into_iter().chain(between_dies).chain(overridden);
        all.find(|it| it.1 == Some(FlowControl::AckNack)).map(|it| it.0)
    }
}

fn chiplets(settings: &Settings, problems: &mut Vec<Problem>) -> Option<Chiplets> {
    let others: [&Key; 5] =
        [CHIPLETS_PHIT_WIDTH, CHIPLETS_STAGES, CHIPLETS_OWN_CLOCKS, CHIPLETS_FLOW_CONTROL, CHIPLETS_BYPASS];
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
        flow_control: settings.get(CHIPLETS_FLOW_CONTROL),
        own_clocks: settings.get(CHIPLETS_OWN_CLOCKS)?,
    })
}

pub fn check_combinations(spec: &NetworkSpec, problems: &mut Vec<Problem>) {
    let NetworkSpec { topology, router, routing, link, .. } = spec;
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
    let is_in_order = routing.algorithm.is_some_and(Algorithm::is_lowest_axis_first);
    refuse(
        CHIPLETS_BYPASS.path,
        topology.bypassed_dies.is_some(),
        "a bypass",
        "remove one of the two",
        &[
            (!topology.faults.is_empty(), "faults", "it follows the grid's rows and columns"),
            (
                !is_in_order && topology.faults.is_empty(),
                "this routing",
                "it goes along the row, and then along the column",
            ),
            (topology.express.is_some(), "express links", "it has one way into a die for each row"),
            (routing.uses_bubbles, "bubble flow control", "it gives a ring two ways through a die"),
            (topology.size.iter().filter(|&&size| size > 1).count() > 2, "three dimensions", "a die is flat"),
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
