//! What the summary says of segments and bridges.

use std::collections::BTreeSet;

use serde_json::json;

use super::Share;
use crate::config::axi::{Role, Table};
use crate::interface::axi::{Axi, Fabric, Group};
use crate::plan::Clock;
use crate::report::Report;

const NAMES_IN_A_LINE: usize = 8;

fn members(group: &Group) -> &[Table] {
    group.segment.as_ref().map_or(&[], |segment| &segment.peripherals)
}

pub fn describe(report: &mut Report, axi: &Axi) {
    let (mut entries, mut title) = (Vec::new(), "segments");
    for group in axi.groups.iter().filter(|group| group.segment.is_some()) {
        let names: Vec<_> = members(group).iter().map(|member| &*member.members[0].name).collect();
        entries.push(json!({ "name": group.name, "members": names }));
        for line in names.chunks(NAMES_IN_A_LINE).filter(|_| names != [&group.name]) {
            report.line(std::mem::take(&mut title), format!("{}: {}", group.name, line.join(", ")));
        }
    }
    report.json["axi"]["segments"] = entries.into();
}

pub fn warnings(design: &Fabric) -> Vec<String> {
    [short_timeouts(design), closed_to_all(design.axi)].concat()
}

fn closed_to_all(axi: &Axi) -> Vec<String> {
    let is_open = |share: &Share| {
        axi.with_role(Role::Manager).any(|(it, _)| !it.is_bridged() && !share.region.barred.contains(&it.name))
    };
    let closed = axi.all_shares().into_iter().filter(|share| share.region.secure && !is_open(share));
    let names: BTreeSet<_> = closed.map(|share| &share.owner.name).collect();
    let warning = |name| {
        format!("`{name}` is secure, but only AHB-Lite and Wishbone managers reach it, and their accesses never are")
    };
    names.into_iter().map(warning).collect()
}

/// An access can take a cycle more than the fewest in each direction of each synchroniser.
fn short_timeouts(design: &Fabric) -> Vec<String> {
    let warning = |group: &Group, member: &Table| {
        let own = group.clock.is_some().then(|| design.clocks.speed(design.clocks.index(&Clock(group.clock.clone()))));
        let slowness = own.map_or(1.0, |own| design.analysis.speed_of(group.ports[0].router) / own);
        let slack = own.map_or(0.0, |_| 2.0 * (1.0 + slowness) + 2.0);
        let (timeout, least) = (member.timeout?, (member.access_cycles(slowness, true) + slack).ceil() as usize);
        (timeout < least).then(|| {
            format!(
                "`endpoint.timeout` of `{}` is {timeout} cycles, and it needs {least} to answer at all",
                member.name
            )
        })
    };
    let all = design.axi.groups.iter().flat_map(|group| members(group).iter().filter_map(|it| warning(group, it)));
    let mut warnings: Vec<_> = all.collect();
    warnings.dedup();
    warnings
}
