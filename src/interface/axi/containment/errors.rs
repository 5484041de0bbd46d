//! The errors that the fabric itself answers with, on their way from the ports to the monitor's log.

use super::fence::fenced_ways;
use crate::addition::monitor::{ERROR_BITS, error_wire};
use crate::config::axi::{Region, Role};
use crate::design::Signal;
use crate::emit::verilog::{bits, concatenation, range};
use crate::interface::axi::rtl::address_map::Map;
use crate::interface::axi::rtl::{Instance, fitted};
use crate::interface::axi::widths::seen_range;
use crate::interface::axi::{Fabric, Group, Network, Port};

pub const MANAGER_BITS: usize = 8;
/// Below the manager's number are the cause, and whether it is a write.
const MANAGER_LOW: usize = 4;
const ADDRESS_LOW: usize = MANAGER_LOW + MANAGER_BITS;

#[derive(Clone, Copy)]
pub enum Cause {
    Unmapped = 1,
    Denied,
    Timeout,
    Detached,
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "3'd{}", *self as u8)
    }
}

impl Fabric<'_> {
    pub fn logs_errors(&self) -> bool {
        self.analysis.spec.monitor.is_some_and(|monitor| monitor.errors)
    }
}

/// The output of a port that can raise errors.
pub fn signal(design: &Fabric, group: &Group) -> Option<Signal> {
    let may_refuse = group.role == Role::Manager || group.segment.is_some();
    let raises = design.logs_errors() && (may_refuse || !fenced_ways(design, group).is_empty());
    raises.then(|| Signal::output("error_o", ADDRESS_LOW + design.axi.widths.address))
}

pub fn event(happens: &str, cause: &str, way: usize, manager: &str, address: &str) -> String {
    format!("{{{address}, {manager}, 1'b{way}, {happens} ? ({cause}) : 3'd0}}")
}

/// The register that drives a port's `error_o`.
pub fn pick(design: &Fabric, events: impl Iterator<Item = String>) -> Instance {
    let mut pick = Instance::new("axi_error_pick", "u_error");
    connect(&mut pick, events.collect(), ADDRESS_LOW + design.axi.widths.address, "error_o");
    pick
}

/// The same for a segment, whose `cause` is zero unless it refuses an access. The key ends in the manager's number.
pub fn segment_error(design: &Fabric, address: &str, key: &str, is_write: &str, cause: &str) -> Option<Instance> {
    let width = design.axi.widths.number;
    let manager = fitted(&bits(key, 0, width.max(1)), width, MANAGER_BITS);
    design
        .logs_errors()
        .then(|| pick(design, std::iter::once(format!("{{{address}, {manager}, {is_write}, {cause}}}"))))
}

fn connect(pick: &mut Instance, events: Vec<String>, width: usize, output: &str) {
    pick.set("N", events.len());
    pick.set("WIDTH", width);
    pick.wire("errors_i", concatenation(events));
    pick.wire("error_o", output);
}

/// A burst is decoded once more as it is taken, while its whole address is at hand. The top module adds the number.
pub fn manager_errors(design: &Fabric, manager: &Group) -> Vec<String> {
    if !design.logs_errors() {
        return Vec::new();
    }
    let (map, mut texts, mut events) = (Map::of(design, manager), Vec::new(), Vec::new());
    for channel in [Network::Ar, Network::Aw] {
        let stem = format!("{channel}_log");
        let mut decoder = map.instance(channel, &stem);
        decoder.line(format!("assign {stem}_address = {};", map.address(channel)));
        decoder.unread(&stem, &format!("{stem}_target, {stem}_local, {stem}_granule"));
        texts.push(decoder.text(design.name()));
        let happens = format!("{channel}valid && {channel}ready && !{stem}_mapped");
        let cause = format!("{stem}_denied ? {} : {}", Cause::Denied, Cause::Unmapped);
        events.push(event(&happens, &cause, channel.way(), &format!("{MANAGER_BITS}'d0"), &format!("{channel}addr")));
    }
    texts.push(pick(design, events.into_iter()).text(design.name()));
    texts
}

/// The text in the top module that gives each die's log the errors of its ports. `wire` names a port's `error_o`.
pub fn gather_errors(design: &Fabric, wire: impl Fn(&Port) -> String) -> String {
    let of_die = |die: usize| {
        let clocking = design.clock_of_die(die).ports();
        let mut pick = Instance::on([&clocking[0], &clocking[1]], "axi_error_pick", format!("u_{}", error_wire(die)));
        let ports = design.axi.all_ports().filter(|(_, port)| design.analysis.links.dies[port.router] == die);
        let mut events = Vec::new();
        for (group, port) in ports.filter(|(group, _)| signal(design, group).is_some()) {
            events.push(completed(design, (group, port), &wire(port), &mut pick));
        }
        events.extend(events.is_empty().then(|| format!("{ERROR_BITS}'d0")));
        connect(&mut pick, events, ERROR_BITS, &error_wire(die));
        format!("\n\n{}", pick.text(design.name()))
    };
    design.built_dies().into_iter().filter(|_| design.logs_errors()).map(of_die).collect()
}

/// With what only the top module knows: a manager's number, or where in the system a subordinate's address lies.
fn completed(design: &Fabric, (group, port): (&Group, &Port), error: &str, pick: &mut Instance) -> String {
    let (axi, width) = (design.axi, design.axi.widths.address);
    let (address, manager) = (bits(error, ADDRESS_LOW, width), bits(error, MANAGER_LOW, MANAGER_BITS));
    let whole = |address: &str, manager: &str| {
        format!("{{{}, {manager}, {}}}", fitted(address, width, ERROR_BITS - ADDRESS_LOW), bits(error, 0, MANAGER_LOW))
    };
    if group.role == Role::Manager {
        return whole(&address, &format!("{manager} | {MANAGER_BITS}'d{}", axi.number_of(Role::Manager, port)));
    }
    let (member, seen) = (group.member(port), format!("seen_{error}"));
    let high =
        seen_range(&axi.regions, group.index, member).unwrap_or_default().0 >> axi.widths.local << axi.widths.local;
    pick.line(format!("wire {} {seen} = {address} | {width}'h{high:x};", range(width)));
    // The bits that chose this member of an interleaved table go back in.
    let spread = |system: String, region: &Region| {
        let Some(turn) = region.granule else { return system };
        let (base, within, ways) = (format!("{width}'h{:x}", region.base), turn - 1, region.members.len().ilog2());
        let own = format!(
            "{base} + ((({seen} - {base}) & ~{width}'h{within:x}) << {ways} | {width}'h{:x} | (({seen} - {base}) & {width}'h{within:x}))",
            member as u128 * turn
        );
        if system == seen { own } else { format!("{seen} >= {base} ? {own} : {system}") }
    };
    let system = axi.regions.iter().filter(|region| region.group == group.index).fold(seen.clone(), spread);
    whole(&format!("({system})"), &manager)
}
