//! Where a flow's bursts go, and how they are shaped.

use super::{Axi, Group, Port, Share, Window};
use crate::config::axi::{PAGE, Protocol, Role};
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
    /// AXI's `size` of each. It is less than the manager's where a region is smaller than its beat.
    pub size: usize,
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
        let leads_there = |it: &Window| match self.target(it).0.segment {
            Some(_) => self.share_of(it, target).is_some(),
            None => it.region.base == target.base && it.member == target.member,
        };
        self.all_windows(manager).into_iter().find(leads_there)
    }

    /// What a window shows of a target that is a member of a segment.
    pub fn share_of(&self, window: &Window, target: &Target) -> Option<Share<'_>> {
        let mut shares = self.target(window).0.segment.as_ref()?.shares(window.from, window.start, window.pages * PAGE);
        shares.find(|share| share.region.base == target.base)
    }

    pub(super) fn placed(&self, flow: &Flow) -> Result<Placed, Problem> {
        let (group, port) = self.manager_of(flow);
        let sink = |target: &Target| {
            let Some(window) = self.window_to(group, target) else {
                let message = format!("`{}` reaches less than one round of the turns of `{}`", flow.from, flow.to);
                return Err(flow.problem(TO, Code::Conflict, message, "make its `remap` larger"));
            };
            let is_small = self.share_of(&window, target).is_some_and(|share| share.blocks().1 < 1 << group.size());
            if is_small && group.protocol == Protocol::Lite {
                let message =
                    format!("`{}` has no whole beat of `{}`, and AXI4-Lite reads no less", target.name, flow.from);
                return Err(flow.problem(
                    TO,
                    Code::Conflict,
                    message,
                    "make the region larger, or the manager narrower",
                ));
            }
            Ok(self.target(&window).1.endpoint)
        };
        let sinks = flow.targets.iter().map(sink).collect::<Result<_, _>>()?;
        Ok(Placed { flow: flow.clone(), source: port.endpoint, sinks })
    }

    /// A flow that gives no size sends single beats where either end has no bursts.
    pub fn shape_of(&self, flow: &Flow) -> Shape {
        let (manager, _) = self.manager_of(flow);
        let window_to = |target| self.window_to(manager, target).expect("the plan has placed the flow");
        let window = window_to(&flow.targets[0]);
        let subordinate = self.target(&window).0;
        // A burst must stay in a member of a segment, and in its turn if it is for one member of an interleaved table.
        let in_segment = flow.targets.iter().filter(|_| subordinate.segment.is_some());
        let blocks = in_segment.filter_map(|it| Some(self.share_of(&window_to(it), it)?.blocks().1));
        let turn = window.region.granule.filter(|_| flow.targets.len() == 1);
        let room = blocks.chain(turn).fold(PAGE, u128::min) as usize;
        let size = manager.size().min(subordinate.segment.as_ref().map_or(usize::MAX, |_| room.ilog2() as usize));
        let is_single = manager.is_lite() || subordinate.is_lite() || subordinate.segment.is_some();
        let bytes = flow.burst_bytes.unwrap_or(if is_single { 1 } else { USUAL_BEATS } << size);
        let longest = if manager.is_lite() { 1 } else { (room >> size).clamp(1, LONGEST_BURST) };
        Shape { bytes, beats: bytes.div_ceil(1 << size), size, longest }
    }

    /// By id, the name of each endpoint of the network.
    pub(super) fn endpoint_names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.all_ports().map(|(_, port)| port.endpoint + 1).max().unwrap_or(0)];
        self.all_ports().for_each(|(_, port)| names[port.endpoint].clone_from(&port.name));
        names
    }
}
