//! Which member of a segment has an address, and whether the access may go there.

use askama::Template;

use crate::bits::index_width;
use crate::config::axi::{Access, Region, Role, Segment};
use crate::emit::render;
use crate::emit::verilog::{bits, range};
use crate::interface::axi::rtl::address_map::condition;
use crate::interface::axi::{Axi, Group};

#[derive(Template)]
#[template(path = "axi/segment_decoder.v")]
struct Decoder {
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

/// It declares `mapped`, `allowed`, `member` and `register_size`.
pub fn text(axi: &Axi, group: &Group, segment: &Segment) -> String {
    let pages = || axi.regions.iter().filter(|region| region.group == group.index);
    let bytes = |regions: &mut dyn Iterator<Item = &Region>| regions.map(|region| region.size).sum::<u128>();
    let (has_holes, width) = (bytes(&mut segment.regions.iter()) < bytes(&mut pages()), group.address_width);
    let rule = |(index, region): (usize, &Region)| {
        let has_own_walls = pages().any(|it| it.overlaps(region.base, region.size) && !it.has_walls_of(region));
        let name = region.name(&segment.peripherals[region.group]);
        Rule {
            comment: format!("{name}: {:#x} to {:#x}", region.base, region.end() - 1),
            condition: (has_holes || index + 1 < segment.regions.len())
                .then(|| condition("walk_address", region.base % (1 << width), region.size, width)),
            member: region.group,
            register_size: axi.register_size(segment, region),
            needs: if has_own_walls { needs(axi, region) } else { Vec::new() },
        }
    };
    let (member_width, rules) = (member_width(segment), segment.regions.iter().enumerate().map(rule).collect());
    render(&Decoder { member_range: range(member_width), member_width, rules, has_holes }).trim_end().to_owned()
}

/// The low bits of a key are its manager's number.
fn needs(axi: &Axi, region: &Region) -> Vec<String> {
    let width = axi.widths.number;
    let barred = axi.with_role(Role::Manager).enumerate().filter(|(_, (it, _))| region.barred.contains(&it.name));
    let barred = barred.map(|(number, _)| format!("{} != {width}'d{number}", bits("walk_key", 0, width)));
    let needs = [
        (region.access == Access::ReadOnly, "!walk_write"),
        (region.access == Access::WriteOnly, "walk_write"),
        (region.secure, "!walk_prot[1]"),
    ];
    needs.into_iter().filter(|need| need.0).map(|need| need.1.to_owned()).chain(barred).collect()
}
