//! The module that says which member of a segment has an address, and whether the access may go there.

use askama::Template;

use crate::bits::index_width;
use crate::config::axi::{Access, Region, Role, Segment};
use crate::emit::Module;
use crate::emit::verilog::{Connections, bits, range};
use crate::interface::axi::rtl::Instance;
use crate::interface::axi::rtl::address_map::condition;
use crate::interface::axi::{Axi, Fabric, Group};

#[derive(Template)]
#[template(path = "axi/segment_map.v")]
struct Text<'a> {
    name: &'a str,
    segment: &'a str,
    address_range: String,
    manager_range: String,
    member_range: String,
    member_width: usize,
    rules: Vec<Rule>,
    has_holes: bool,
}

struct Rule {
    comment: String,
    /// `None` for the last region, if there are no holes.
    condition: Option<String>,
    member: usize,
    register_size: usize,
    /// What an access needs, beyond what the managers' maps have asked of it.
    needs: Vec<String>,
}

pub fn member_width(segment: &Segment) -> usize {
    index_width(segment.peripherals.len()) as usize
}

pub fn manager_width(axi: &Axi) -> usize {
    axi.widths.number.max(1)
}

pub fn modules(design: &Fabric) -> Vec<Module> {
    design.axi.segments().map(|(group, segment)| module(design, group, segment)).collect()
}

fn module(design: &Fabric, group: &Group, segment: &Segment) -> Module {
    let axi = design.axi;
    let pages = || axi.regions.iter().filter(|region| region.group == group.index);
    let bytes = |regions: &mut dyn Iterator<Item = &Region>| regions.map(|region| region.size).sum::<u128>();
    let (has_holes, width) = (bytes(&mut segment.regions.iter()) < bytes(&mut pages()), group.address_width);
    let rule = |(index, region): (usize, &Region)| {
        let has_own_walls = pages().any(|it| it.overlaps(region.base, region.size) && !it.has_walls_of(region));
        let name = region.name(&segment.peripherals[region.group]);
        Rule {
            comment: format!("{name}: {:#x} to {:#x}", region.base, region.end() - 1),
            condition: (has_holes || index + 1 < segment.regions.len())
                .then(|| condition("address_i", region.base % (1 << width), region.size, width)),
            member: region.group,
            register_size: axi.register_size(segment, region),
            needs: if has_own_walls { needs(axi, region) } else { Vec::new() },
        }
    };
    let name = format!("{}_segment_map_{}", design.name(), group.name);
    let text = Text {
        name: &name,
        segment: &group.name,
        address_range: range(width),
        manager_range: range(manager_width(axi)),
        member_range: range(member_width(segment)),
        member_width: member_width(segment),
        rules: segment.regions.iter().enumerate().map(rule).collect(),
        has_holes,
    };
    Module::rendered(&name, &text)
}

fn needs(axi: &Axi, region: &Region) -> Vec<String> {
    let barred = axi.with_role(Role::Manager).enumerate().filter(|(_, (it, _))| region.barred.contains(&it.name));
    let barred = barred.map(|(number, _)| format!("manager_i != {}'d{number}", manager_width(axi)));
    let needs = [
        (region.access == Access::ReadOnly, "!write_i"),
        (region.access == Access::WriteOnly, "write_i"),
        (region.secure, "!prot_i[1]"),
    ];
    needs.into_iter().filter(|need| need.0).map(|need| need.1.to_owned()).chain(barred).collect()
}

/// It reads the walker's wires, where the low bits of a key are its manager's number. It declares `mapped`, `allowed`,
/// `member` and `register_size`.
pub fn instance(axi: &Axi, group: &Group, segment: &Segment) -> Instance {
    let mut map = Instance::new(format!("segment_map_{}", group.name), "u_map");
    map.connections = Connections::default();
    ["address", "write", "prot"].iter().for_each(|field| map.wire(format!("{field}_i"), format!("walk_{field}")));
    map.wire("manager_i", if axi.widths.number > 0 { bits("walk_key", 0, axi.widths.number) } else { "1'b0".into() });
    for (wire, width) in [("mapped", 1), ("allowed", 1), ("member", member_width(segment)), ("register_size", 3)] {
        map.wire_new(&format!("{wire}_o"), wire, width);
    }
    map
}
