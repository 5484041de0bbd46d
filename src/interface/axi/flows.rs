//! Where a flow's bursts go, and how they are shaped.

use super::{Axi, Group, Port, Window};
use crate::config::axi::{PAGE, Role};
use crate::config::flows::{Flow, TO, Target};
use crate::config::{Code, Problem};
use crate::flows::Placed;

const USUAL_BEATS: usize = 16;
const LONGEST_BURST: usize = 256;

/// A flow's burst at its manager's port.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub bytes: usize,
    pub beats: usize,
    /// The most beats that the manager asks for at once. A longer burst is several requests.
    pub longest: usize,
}

impl Axi {
    pub fn manager_of(&self, flow: &Flow) -> (&Group, &Port) {
        let found = self.with_role(Role::Manager).find(|(_, port)| port.name == flow.from);
        found.expect("the config has resolved the flow's names")
    }

    /// The window through which a manager sees one of a flow's targets.
    pub fn window_to(&self, manager: &Group, target: &Target) -> Option<Window<'_>> {
        let leads_there = |it: &Window| it.region.base == target.base && it.member == target.member;
        self.all_windows(manager).into_iter().find(leads_there)
    }

    pub(super) fn placed(&self, flow: &Flow) -> Result<Placed, Problem> {
        let (group, port) = self.manager_of(flow);
        let sink = |target: &Target| {
            self.window_to(group, target).map(|window| self.target(&window).1.endpoint).ok_or_else(|| {
                let message = format!("`{}` reaches less than one round of the turns of `{}`", flow.from, flow.to);
                flow.problem(TO, Code::Conflict, message, "make its `remap` larger")
            })
        };
        let sinks = flow.targets.iter().map(sink).collect::<Result<_, _>>()?;
        Ok(Placed { flow: flow.clone(), source: port.endpoint, sinks })
    }

    /// A flow that gives no size sends single beats where either end has no bursts.
    pub fn shape_of(&self, flow: &Flow) -> Shape {
        let (manager, _) = self.manager_of(flow);
        let window = self.window_to(manager, &flow.targets[0]).expect("the plan has placed the flow");
        let is_single = manager.is_lite() || self.target(&window).0.is_lite();
        let bytes = flow.burst_bytes.unwrap_or(if is_single { 1 } else { USUAL_BEATS } << manager.size());
        // A burst for one member of an interleaved table must stay in its turn.
        let turn = window.region.granule.filter(|_| flow.targets.len() == 1).unwrap_or(PAGE).min(PAGE) as usize;
        let longest = if manager.is_lite() { 1 } else { (turn >> manager.size()).clamp(1, LONGEST_BURST) };
        Shape { bytes, beats: bytes.div_ceil(1 << manager.size()), longest }
    }

    /// By id, the name of each endpoint of the network.
    pub(super) fn endpoint_names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.all_ports().map(|(_, port)| port.endpoint + 1).max().unwrap_or(0)];
        self.all_ports().for_each(|(_, port)| names[port.endpoint].clone_from(&port.name));
        names
    }
}
