//! The modules that say where an address goes, and whether it may. Managers without walls of their own share one.

use askama::Template;

use super::Instance;
use crate::config::axi::{PAGE, Region, Remap, Role};
use crate::emit::Module;
use crate::emit::verilog::{Connections, bits, range};
use crate::interface::axi::{Fabric, Group, Network};

const PAGE_BITS: usize = PAGE.ilog2() as usize;

/// A manager's map.
pub struct Map<'a> {
    design: &'a Fabric<'a>,
    manager: &'a Group,
    is_own: bool,
    /// Whether any region that it may reach depends on AxPROT[1], and on the direction.
    checks_security: bool,
    has_ways: bool,
}

#[derive(Template)]
#[template(path = "axi/map.v")]
struct Text<'a> {
    name: &'a str,
    users: String,
    checks_security: bool,
    has_ways: bool,
    tells_cause: bool,
    input_range: String,
    address_range: String,
    target_range: String,
    local_range: String,
    target_width: usize,
    /// The wire with the system's address, and its value unless that is the input.
    address: &'a str,
    system_address: Option<String>,
    rules: Vec<Rule>,
}

struct Rule {
    comment: String,
    condition: String,
    /// Each output that differs from that of an unmapped address.
    assignments: Vec<String>,
}

pub fn modules(design: &Fabric) -> Vec<Module> {
    let managers = design.axi.groups.iter().filter(|group| group.role == Role::Manager);
    let (own, shared): (Vec<_>, Vec<_>) = managers.map(|group| Map::of(design, group)).partition(|map| map.is_own);
    shared.first().into_iter().chain(&own).map(Map::module).collect()
}

impl<'a> Map<'a> {
    pub fn of(design: &'a Fabric, manager: &'a Group) -> Self {
        let open = || design.axi.regions.iter().filter(|region| !region.barred.contains(&manager.name));
        Self {
            design,
            manager,
            is_own: !manager.remaps.is_empty()
                || open().count() < design.axi.regions.len()
                || open().any(|it| it.barred_ways.iter().any(|way| way.0 == manager.name)),
            checks_security: open().any(|region| region.secure),
            has_ways: open().any(|region| !region.allows(manager, 0) || !region.allows(manager, 1)),
        }
    }

    pub fn name(&self) -> String {
        let own = if self.is_own { format!("_{}", self.manager.name) } else { String::new() };
        format!("{}_axi_map{own}", self.design.name())
    }

    /// AxPROT[1] goes above the address, where a port's stages carry it along to the map.
    pub fn address_width(&self) -> usize {
        self.design.axi.widths.address + usize::from(self.checks_security)
    }

    /// What the map takes from an address channel.
    pub fn address(&self, channel: Network) -> String {
        if self.checks_security { format!("{{{channel}prot[1], {channel}addr}}") } else { format!("{channel}addr") }
    }

    /// An instance for an address channel, with wires such as `ar_map_target` on all its ports.
    pub fn decoder(&self, channel: Network) -> String {
        let mut map = self.instance(channel, &format!("{channel}_map"));
        if self.design.logs_errors() {
            map.unread(&format!("{channel}_cause"), &format!("{channel}_map_denied"));
        }
        map.text(self.design.name())
    }

    pub fn instance(&self, channel: Network, stem: &str) -> Instance {
        let (axi, module) = (self.design.axi, self.name()[self.design.name().len() + 1..].to_owned());
        let mut map = Instance::new(module, format!("u_{stem}"));
        map.connections = Connections::default();
        if self.has_ways {
            map.set_flag("WRITES", channel == Network::Aw);
        }
        let ports = [
            ("address_i", self.address_width()),
            ("mapped_o", 1),
            ("denied_o", self.design.logs_errors().into()),
            ("target_o", axi.number_width(Role::Subordinate)),
            ("local_o", axi.widths.local),
            ("granule_o", 4),
        ];
        for (port, width) in ports.into_iter().filter(|port| port.1 > 0) {
            map.wire_new(port, format!("{stem}_{}", &port[..port.len() - 2]), width);
        }
        map
    }

    fn module(&self) -> Module {
        let (name, axi) = (self.name(), self.design.axi);
        let is_moved = self.checks_security || !self.manager.remaps.is_empty();
        let address = if is_moved { "address" } else { "address_i" };
        let template = Text {
            name: &name,
            users: if self.is_own { format!("`{}`", self.manager.name) } else { "a manager".to_owned() },
            checks_security: self.checks_security,
            has_ways: self.has_ways,
            tells_cause: self.design.logs_errors(),
            input_range: range(self.address_width()),
            address_range: range(axi.widths.address),
            target_range: range(axi.number_width(Role::Subordinate)),
            local_range: range(axi.widths.local),
            target_width: axi.number_width(Role::Subordinate),
            address,
            system_address: is_moved.then(|| self.remapped()),
            rules: axi.regions.iter().filter_map(|region| self.rule(region, address)).collect(),
        };
        Module::rendered(&name, &template)
    }

    fn remapped(&self) -> String {
        let width = self.design.axi.widths.address;
        let own = bits("address_i", 0, width);
        let case = |&Remap { from, to, size }: &Remap| {
            // Between aligned blocks only the high bits change.
            let (operator, operand) = match size.is_power_of_two() && (from | to) % size == 0 {
                true => ('^', from ^ to),
                false => ('+', to.wrapping_sub(from)),
            };
            let (test, operand) = (condition("address_i", from, size, width), operand % (1 << width));
            format!("{test} ? {own} {operator} {width}'h{operand:x}\n      : ")
        };
        self.manager.remaps.iter().map(case).chain([own.clone()]).collect()
    }

    /// A barred region is left out, unless the log must tell it from a hole.
    fn rule(&self, region: &Region, address: &str) -> Option<Rule> {
        let (widths, group) = (&self.design.axi.widths, &self.design.axi.groups[region.group]);
        let is_barred = region.barred.contains(&self.manager.name);
        let needs = [
            (!region.allows(self.manager, 1), "!WRITES".to_owned()),
            (!region.allows(self.manager, 0), "WRITES".to_owned()),
            (region.secure, format!("!address_i[{}]", widths.address)),
        ];
        let needs: Vec<_> = needs.into_iter().filter(|need| need.0).map(|need| need.1).collect();
        let assignments = match is_barred {
            true => vec!["mapped_o = 1'b0;".to_owned()],
            false => (!needs.is_empty())
                .then(|| format!("mapped_o = {};", needs.join(" && ")))
                .into_iter()
                .chain(self.destination(region, address))
                .collect(),
        };
        (!is_barred || self.design.logs_errors()).then(|| Rule {
            comment: format!("{}: {:#x} to {:#x}", region.name(group), region.base, region.end() - 1),
            condition: condition(address, region.base, region.size, widths.address),
            assignments,
        })
    }

    fn destination(&self, region: &Region, address: &str) -> Vec<String> {
        let (axi, width) = (self.design.axi, self.design.axi.widths.address);
        let members = &axi.groups[region.group].ports[region.members.clone()];
        let target = |member: usize| {
            let number = axi.number_of(Role::Subordinate, &members[member]);
            format!("target_o = {}'d{number};", axi.number_width(Role::Subordinate))
        };
        let Some(granule) = region.granule else { return vec![target(0)] };
        let (low, ways) = (granule.ilog2() as usize, members.len().ilog2() as usize);
        let mut assignments = vec![format!("granule_o = 4'd{};", low.min(PAGE_BITS))];
        assignments.push(format!("case ({})", bits(address, low, ways)));
        assignments.extend((0..members.len()).map(|member| format!("  {ways}'d{member}: {}", target(member))));
        assignments.push("endcase".into());
        // The bits that chose the member are squeezed out, and the region is moved back to its base.
        let above = width - low - ways;
        let upper = if above > 0 { bits(address, low + ways, above) + ", " } else { String::new() };
        let (lower, shift) = (bits(address, 0, low), region.base - (region.base >> ways));
        assignments.push(format!("seen = {{{ways}'d0, {upper}{lower}}} + {width}'h{shift:x};"));
        assignments
    }
}

/// Whether the low `width` bits of `address` lie in the bytes from `base`.
pub fn condition(address: &str, base: u128, size: u128, width: usize) -> String {
    let compare = |low: usize, relation, bound: u128| {
        format!("{} {relation} {}'h{:x}", bits(address, low, width - low), width - low, bound >> low)
    };
    if size == 1 << width {
        "1'b1".to_owned()
    } else if size.is_power_of_two() && base.is_multiple_of(size) {
        compare(size.ilog2() as usize, "==", base)
    } else {
        let low = PAGE_BITS.min((base | size).trailing_zeros() as usize);
        let from = (base > 0).then(|| compare(low, ">=", base));
        let to = (base + size < 1 << width).then(|| compare(low, "<", base + size));
        from.into_iter().chain(to).collect::<Vec<_>>().join(" && ")
    }
}
