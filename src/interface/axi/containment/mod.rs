//! Keeps a bad endpoint from harming the rest: timeouts, detaching, and the log of errors.

mod detach;
mod errors;
mod fence;
mod hold_ups;

pub(super) use detach::{crossing_resets, detach_signals, fabric_side, stages_outside};
pub(super) use errors::{gather_errors, manager_errors, segment_error, signal as error_signal};
pub(super) use fence::{before_fence, subordinate_stages};
pub(super) use hold_ups::describe;

use super::ports::control_signals;
use super::{Fabric, Group};
use crate::design::Signal;
use crate::emit::library::sources;
use crate::plan::Clock;

pub(super) const MODULES: &[(&str, &str)] = sources!["templates/rtl/containment":
    "axi_debts", "axi_detacher", "axi_error_pick", "axi_fence", "axi_fence_control", "axi_manager_fence"];

/// A request and its answer each take up to this many cycles of either clock to cross.
const CROSSING_CYCLES: f64 = 4.0;

/// What a port's module has for these, beside its AXI signals and its lanes.
pub(super) fn port_signals(design: &Fabric, group: &Group) -> Vec<Signal> {
    let detach = control_signals(group, &group.ports[0]).into_iter().map(|(_, inner)| inner);
    detach.chain(errors::signal(design, group)).collect()
}

pub(super) fn warnings(design: &Fabric) -> Vec<String> {
    let warning = |group: &Group| {
        let (timeout, port) = (group.timeout?, &group.ports[0]);
        let own = group.clock.is_some().then(|| design.clocks.speed(design.clocks.index(&Clock(group.clock.clone()))));
        let slowness = own.map_or(1.0, |own| design.analysis.speed_of(port.router) / own);
        let crossing = own.map_or(0.0, |_| CROSSING_CYCLES * (1.0 + slowness));
        let least = (group.latency as f64 * slowness + crossing).ceil() as usize;
        (timeout <= least).then(|| {
            format!("`endpoint.timeout` of `{}` is {timeout} cycles, and it needs {least} to answer at all", group.name)
        })
    };
    design.axi.groups.iter().filter_map(warning).collect()
}
