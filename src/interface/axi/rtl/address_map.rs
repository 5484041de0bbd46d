//! The module that says where an address goes.

use askama::Template;

use crate::config::axi::{PAGE, Region, Role};
use crate::emit::Module;
use crate::emit::verilog::{bits, range};
use crate::interface::axi::Fabric;

const PAGE_BITS: usize = PAGE.ilog2() as usize;

#[derive(Template)]
#[template(path = "axi/map.v")]
struct Map<'a> {
    name: &'a str,
    address_range: String,
    target_range: String,
    local_range: String,
    target_width: usize,
    rules: Vec<Rule>,
}

struct Rule {
    comment: String,
    condition: String,
    /// Each output that differs from that of an unmapped address.
    assignments: Vec<String>,
}

pub fn module(design: &Fabric) -> Module {
    let (name, axi) = (format!("{}_axi_map", design.name()), design.axi);
    let template = Map {
        name: &name,
        address_range: range(axi.widths.address),
        target_range: range(axi.number_width(Role::Subordinate)),
        local_range: range(axi.widths.local),
        target_width: axi.number_width(Role::Subordinate),
        rules: axi.regions.iter().map(|region| rule(design, region)).collect(),
    };
    Module::rendered(&name, &template)
}

fn rule(design: &Fabric, region: &Region) -> Rule {
    let (widths, group) = (&design.axi.widths, &design.axi.groups[region.group]);
    let members = &group.ports[region.members.clone()];
    let target = |member: usize| {
        let mut subordinates = design.axi.with_role(Role::Subordinate);
        let number = subordinates.position(|(_, port)| port.endpoint == members[member].endpoint).unwrap_or_default();
        format!("target_o = {}'d{number};", design.axi.number_width(Role::Subordinate))
    };
    let mut assignments = Vec::new();
    if let Some(granule) = region.granule {
        let (low, ways) = (granule.ilog2() as usize, members.len().ilog2() as usize);
        assignments.push(format!("granule_o = 4'd{};", low.min(PAGE_BITS)));
        assignments.push(format!("case ({})", bits("address_i", low, ways)));
        assignments.extend((0..members.len()).map(|member| format!("  {ways}'d{member}: {}", target(member))));
        assignments.push("endcase".into());
        // The bits that chose the member are squeezed out, and the region is moved back to its base.
        let above = widths.address - low - ways;
        let upper = if above > 0 { bits("address_i", low + ways, above) + ", " } else { String::new() };
        let (lower, shift) = (bits("address_i", 0, low), region.base - (region.base >> ways));
        assignments.push(format!("seen = {{{ways}'d0, {upper}{lower}}} + {}'h{shift:x};", widths.address));
    } else {
        assignments.push(target(0));
    }
    let name = if members.len() > 1 { &group.name } else { &members[0].name };
    let comment = format!("{name}: {:#x} to {:#x}", region.base, region.end() - 1);
    Rule { comment, condition: condition(region, widths.address), assignments }
}

fn condition(region: &Region, width: usize) -> String {
    let compare = |low: usize, relation, address: u128| {
        format!("{} {relation} {}'h{:x}", bits("address_i", low, width - low), width - low, address >> low)
    };
    if region.size == 1 << width {
        "1'b1".to_owned()
    } else if region.size.is_power_of_two() && region.base.is_multiple_of(region.size) {
        compare(region.size.ilog2() as usize, "==", region.base)
    } else {
        let from = (region.base > 0).then(|| compare(PAGE_BITS, ">=", region.base));
        let to = (region.end() < 1 << width).then(|| compare(PAGE_BITS, "<", region.end()));
        from.into_iter().chain(to).collect::<Vec<_>>().join(" && ")
    }
}
