//! The address map.

use std::ops::Range;

use super::{ACCESS, Access, BASE, Engine, INTERLEAVE, REGIONS, Role, SECURE, SIZE, Table};
use crate::config::settings::Settings;
use crate::config::{Code, Problem};

/// No AXI burst crosses a multiple of this.
pub const PAGE: u128 = 4096;
/// Every region starts and ends at a multiple of this.
const WORD: u128 = 4;
const SMALLEST_GRANULE: u128 = 64;
const MOST_REGIONS: usize = 1024;

/// A run of addresses that belongs to one subordinate, or is dealt out to all of a group.
#[derive(Clone, Debug)]
pub struct Region {
    pub base: u128,
    pub size: u128,
    pub group: usize,
    /// Indices into the group's ports.
    pub members: Range<usize>,
    /// The bytes of a member's turn, if there are several.
    pub granule: Option<u128>,
    pub access: Access,
    pub secure: bool,
    /// The tables of the managers that may not reach it, by name.
    pub barred: Vec<String>,
    /// Those that may reach it in one way only, each with the other way.
    pub barred_ways: Vec<(String, usize)>,
    /// The keys that gave the base and the size.
    pub(super) keys: [&'static str; 2],
}

impl Region {
    pub fn end(&self) -> u128 {
        self.base + self.size
    }

    /// Whether a manager that reaches it may read it, where `way` is 0, or write it.
    pub fn allows(&self, manager: &Table, way: usize) -> bool {
        self.access.allows(way) && !self.barred_ways.iter().any(|it| it.0 == manager.name && it.1 == way)
    }

    /// The bytes of one member, which sees them without gaps from `base`.
    pub fn member_size(&self) -> u128 {
        self.size / self.members.len() as u128
    }

    /// That of its one subordinate, or else of its table.
    pub fn name<'a>(&self, group: &'a Table) -> &'a str {
        if self.granule.is_some() { &group.name } else { &group.members[self.members.start].name }
    }

    pub(super) fn label(&self, groups: &[Table]) -> String {
        format!("{} ({:#x} to {:#x})", self.name(&groups[self.group]), self.base, self.end() - 1)
    }
}

pub fn regions(tables: &[Settings], groups: &[Table], problems: &mut Vec<Problem>) -> Vec<Region> {
    let mut regions = Vec::new();
    for (index, group) in groups.iter().enumerate().filter(|(_, group)| group.role == Role::Subordinate) {
        match of_table(&tables[index], index, group, MOST_REGIONS - regions.len()) {
            Ok(found) => regions.extend(found),
            Err(problem) => problems.push(problem.in_table(index)),
        }
    }
    regions.sort_by_key(|region| region.base);
    let mut highest: Option<&Region> = None;
    for region in &regions {
        if let Some(below) = highest.filter(|below| below.end() > region.base) {
            let message = format!("{} overlaps {}", region.label(groups), below.label(groups));
            let problem = Problem::new(region.keys[0], Code::Conflict, message, "move one, or make it smaller");
            problems.push(problem.in_table(region.group).showing(below.keys[0], Some(below.group), "the other region"));
        }
        highest = highest.filter(|below| below.end() > region.end()).or(Some(region));
    }
    regions
}

fn of_table(table: &Settings, index: usize, group: &Table, room: usize) -> Result<Vec<Region>, Problem> {
    let (pair_keys, list_keys) = ([BASE.path, SIZE.path], [REGIONS.path; 2]);
    let listed = table.get(REGIONS).unwrap_or_default();
    let lists_none = table.lacks(REGIONS) || table.get(REGIONS).is_some_and(|list| list.is_empty());
    let fixed_size = group.engine.as_ref().map(|_| Engine::SIZE);
    if fixed_size.is_some() && table.lacks(BASE) {
        let message = format!("the DMA engine `{}` needs `{}` for its registers", group.name, BASE.path);
        return Err(Problem::new(BASE.path, Code::MissingKey, message, "add, for example, base = 0x4000_0000"));
    }
    if let Some(key) = [BASE, SIZE].into_iter().find(|key| table.lacks(key) && fixed_size.is_none()).map(|key| key.path)
        && (lists_none || table.has(BASE) || table.has(SIZE))
    {
        let fix = "give both, such as base = 0x8000_0000 and size = \"64KiB\"";
        return Err(Problem::new(
            key,
            Code::MissingKey,
            format!("the subordinate `{}` needs `{key}`", group.name),
            fix,
        ));
    }
    let pair = table.get(BASE).zip(fixed_size.or(table.get(SIZE)));
    let (access, secure) = (table.get(ACCESS).unwrap_or(Access::ReadWrite), table.get(SECURE).unwrap_or(false));
    let given = pair.map(|pair| (pair, pair_keys)).into_iter().chain(listed.into_iter().map(|pair| (pair, list_keys)));
    let (count, granule) = (group.members.len(), granule(table, group)?);
    let mut regions = Vec::new();
    for ((base, size), keys) in given {
        check_bounds(base, size, granule.is_some() || group.engine.is_some(), keys, index)?;
        let region = |base, size, members| Region {
            base,
            size,
            group: index,
            members,
            granule,
            access,
            secure,
            barred: Vec::new(),
            barred_ways: Vec::new(),
            keys,
        };
        match granule {
            Some(granule) if base % (granule * count as u128) != 0 || size % granule != 0 => {
                let message = "an interleaved region must hold whole rounds of turns";
                let fix =
                    format!("make the base a multiple of {:#x}, and the size of {granule:#x}", granule * count as u128);
                let problem = Problem::new(keys[0], Code::Conflict, message, fix);
                return Err(problem.showing(INTERLEAVE.path, Some(index), "each turn"));
            }
            Some(_) => regions.push(region(base, size * count as u128, 0..count)),
            None => {
                regions.extend((0..count).map(|member| region(base + size * member as u128, size, member..member + 1)))
            }
        }
        if regions.len() > room {
            return Err(Problem::new(
                keys[0],
                Code::OutOfRange,
                format!("the map is beyond the limit of {MOST_REGIONS} regions"),
                "use fewer",
            ));
        }
    }
    check_aliases(&regions, group)?;
    Ok(regions)
}

fn granule(table: &Settings, group: &Table) -> Result<Option<u128>, Problem> {
    let refuse = |message: &str, fix: &str| Err(Problem::new(INTERLEAVE.path, Code::Conflict, message, fix));
    match table.get(INTERLEAVE) {
        Some(bytes) if !bytes.is_power_of_two() || bytes < SMALLEST_GRANULE => {
            refuse("a turn must be a power of two of bytes, from 64", "write, for example, interleave = \"4KiB\"")
        }
        Some(_) if group.members.len() < 2 || !group.members.len().is_power_of_two() => {
            refuse("addresses are interleaved over a power of two of subordinates", "set count to 2, 4, 8 and so on")
        }
        granule => Ok(granule),
    }
}

/// Only a segment decodes less than a page, and neither a DMA engine nor interleaved subordinates can be in one.
fn check_bounds(
    base: u128,
    size: u128,
    needs_pages: bool,
    keys: [&'static str; 2],
    index: usize,
) -> Result<(), Problem> {
    let (unit, name, why) = match needs_pages {
        true => (PAGE, "4 KiB", ", since a burst may cover any 4 KiB page"),
        false => (WORD, "4-byte", ""),
    };
    let (at, message, fix) = if !base.is_multiple_of(unit) {
        let fix = format!("start it at {:#x}", base - base % unit);
        (0, format!("the region starts at {base:#x}, off a {name} boundary"), fix)
    } else if size == 0 {
        (1, "the region is empty".to_owned(), format!("make it {unit} bytes or more"))
    } else if !size.is_multiple_of(unit) {
        let fix = format!("make it {} bytes", size.next_multiple_of(unit));
        (1, format!("the region ends at {:#x}, off a {name} boundary", base + size), fix)
    } else {
        return Ok(());
    };
    let problem = Problem::new(keys[at], Code::OutOfRange, message, fix + why);
    Err(if keys[0] == keys[1] {
        problem
    } else {
        problem.showing(keys[1 - at], Some(index), ["its size", "its base"][at])
    })
}

/// A subordinate sees only its low address bits, which must tell its bytes apart.
fn check_aliases(regions: &[Region], group: &Table) -> Result<(), Problem> {
    let span = 1u128 << group.address_width;
    let own: Vec<_> = regions.iter().filter(|region| region.members.start == 0).collect();
    let starts_in = |a: &Region, b: &Region| a.base.wrapping_sub(b.base) % span < b.member_size();
    let is_apart = |a: &Region, b: &Region| a.base >= b.end() || b.base >= a.end();
    let clashes = |a: &Region| a.member_size() > span || own.iter().any(|b| is_apart(a, b) && starts_in(a, b));
    let Some(region) = own.iter().find(|region| clashes(region)) else { return Ok(()) };
    let message = format!("{} address bits cannot tell the bytes of `{}` apart", group.address_width, group.name);
    Err(Problem::new(region.keys[1], Code::Conflict, message, "raise its address_width"))
}
