//! What each manager can reach: `reaches`, `remap`, and the width of its addresses.

use super::*;
use crate::config::diagnostic::nearest;
use crate::config::excerpt;

const MOST_REMAPS: usize = 64;

/// A manager's addresses from `from` are the system's from `to`.
#[derive(Clone, Copy, Debug)]
pub struct Remap {
    pub from: u128,
    pub to: u128,
    pub size: u128,
}

/// The same, for a run of addresses that lies in one region, which the manager may reach.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: u128,
    pub to: u128,
    pub size: u128,
    pub region: usize,
}

impl Table {
    pub fn reached<'a>(&self, regions: &'a [Region]) -> impl Iterator<Item = &'a Region> {
        self.spans.iter().map(|span| &regions[span.region])
    }
}

/// By rising `from`.
pub(super) fn remaps(table: &Settings) -> Result<Vec<Remap>, Problem> {
    let refuse = |code, message: String, fix: &str| Err(Problem::new(REMAP.path, code, message, fix));
    let written = table.get(REMAP).unwrap_or_default();
    if written.len() > MOST_REMAPS {
        return refuse(Code::OutOfRange, format!("`remap` is beyond the limit of {MOST_REMAPS} entries"), "use fewer");
    }
    let mut remaps: Vec<_> = written.into_iter().map(|[from, to, size]| Remap { from, to, size }).collect();
    remaps.sort_by_key(|remap| remap.from);
    let (width, mut lowest_free) = (table.get(ADDRESS_WIDTH).unwrap_or(64), 0);
    for &Remap { from, to, size } in &remaps {
        let fault = |what: &str| format!("the remap from {from:#x} {what}");
        if size == 0 || (from | to | size) % PAGE != 0 {
            let fix = "make from, to and size multiples of 4 KiB, since a burst may cover any 4 KiB page";
            return refuse(Code::OutOfRange, fault("is not one or more whole pages"), fix);
        } else if from + size > 1 << width {
            let what = format!("is beyond the manager's {width} address bits");
            return refuse(Code::OutOfRange, fault(&what), "move it, or raise its address_width");
        } else if to + size > 1 << 64 {
            return refuse(Code::OutOfRange, fault("leads beyond 64 address bits"), "make it smaller");
        } else if from < lowest_free {
            return refuse(Code::Conflict, fault("overlaps another"), "move one, or make it smaller");
        }
        lowest_free = from + size;
    }
    Ok(remaps)
}

/// Bars each manager with a `reaches` from the regions that it does not name.
pub(super) fn bar(written: &[Settings], tables: &[Table], regions: &mut [Region], problems: &mut Vec<Problem>) {
    for manager in tables.iter().filter(|table| table.role == Role::Manager) {
        // A DMA engine must not be made to write its own windows.
        let own = regions.iter_mut().filter(|region| tables[region.group].source == manager.source);
        own.for_each(|registers| registers.barred.push(manager.name.clone()));
        let Some(names) = written[manager.source].get(REACHES) else { continue };
        let mut refuse = |code, message: String, fix: String| {
            problems.push(Problem::new(REACHES.path, code, message, fix).in_table(manager.source));
        };
        let known = || {
            let subordinates = tables.iter().filter(|table| table.role == Role::Subordinate);
            subordinates.flat_map(|table| {
                table
                    .members
                    .iter()
                    .map(|member| &*member.name)
                    .chain([&*table.name])
                    .chain(table.segment_name.as_deref())
            })
        };
        if let Some(name) = names.iter().find(|name| known().all(|known| known != *name)) {
            let fix = nearest(name, known())
                .map_or("name a table of subordinates, or one of them".to_owned(), |name| {
                    format!("did you mean \"{name}\"?")
                });
            refuse(Code::UnknownValue, format!("no subordinate is named \"{}\"", excerpt(name)), fix);
            continue;
        }
        for region in regions.iter_mut() {
            let owner = &tables[region.group];
            let is_named = |member: &&Member| {
                [&member.name, &owner.name].into_iter().chain(&owner.segment_name).any(|name| names.contains(name))
            };
            match owner.members[region.members.clone()].iter().filter(is_named).count() {
                0 => region.barred.push(manager.name.clone()),
                named if named < region.members.len() => {
                    let message = format!("`{}` is interleaved, so a burst may need any of its members", owner.name);
                    refuse(Code::Conflict, message, format!("name \"{}\" as a whole", owner.name));
                }
                _ => {}
            }
        }
    }
}

/// Gives each manager its spans. The result is the warnings.
pub(super) fn add_spans(
    tables: &mut [Table],
    regions: &[Region],
    is_bespoke: bool,
    problems: &mut Vec<Problem>,
) -> Vec<String> {
    for manager in tables.iter_mut().filter(|table| table.role == Role::Manager) {
        manager.spans = spans(manager, regions);
    }
    let managers = || tables.iter().filter(|table| table.role == Role::Manager);
    // An earlier fault may have left regions out, and `flows.only` cuts some off on purpose.
    if problems.is_empty() && !is_bespoke {
        problems.extend(managers().filter_map(stray_remap).chain(unreached(tables, regions)));
    }
    let of_manager = |manager| too_narrow(manager, tables, regions).or_else(|| walled_in(manager));
    managers().filter_map(of_manager).chain(regions.iter().filter_map(|it| never_secure(it, tables))).collect()
}

fn walled_in(manager: &Table) -> Option<String> {
    manager.spans.is_empty().then(|| format!("`{}` reaches nothing, so all its accesses get DECERR", manager.name))
}

fn never_secure(region: &Region, tables: &[Table]) -> Option<String> {
    let owner = &tables[region.group];
    let is_secure = region.secure || owner.segment.iter().flat_map(|it| &it.regions).any(|it| it.secure);
    let mut managers = tables.iter().filter(|it| it.role == Role::Manager && !region.barred.contains(&it.name));
    (is_secure && managers.all(Table::is_bridged)).then(|| {
        format!("nothing can use what is `secure` in `{}`: AHB-Lite and Wishbone managers are non-secure", owner.name)
    })
}

pub(super) fn spans(manager: &Table, regions: &[Region]) -> Vec<Span> {
    let (mut runs, mut next) = (Vec::new(), 0);
    let unmoved = |from: u128, end: u128| Remap { from, to: from, size: end - from };
    for &remap in &manager.remaps {
        runs.extend([unmoved(next, remap.from), remap]);
        next = remap.from + remap.size;
    }
    runs.push(unmoved(next, 1 << manager.address_width));
    let open: Vec<_> = regions.iter().enumerate().filter(|(_, it)| !it.barred.contains(&manager.name)).collect();
    let of_run = |run: Remap| {
        open.iter().filter_map(move |&(index, region)| {
            let (to, end) = (run.to.max(region.base), (run.to + run.size).min(region.end()));
            (to < end).then(|| Span { from: run.from + (to - run.to), to, size: end - to, region: index })
        })
    };
    runs.into_iter().flat_map(of_run).collect()
}

fn stray_remap(manager: &Table) -> Option<Problem> {
    let has_span =
        |remap: &Remap| manager.spans.iter().any(|it| (remap.from..remap.from + remap.size).contains(&it.from));
    let Remap { from, to, .. } = manager.remaps.iter().find(|remap| !has_span(remap))?;
    let message = format!("the remap from {from:#x} leads to {to:#x}, where `{}` reaches nothing", manager.name);
    Some(Problem::new(REMAP.path, Code::Conflict, message, "each entry is [from, to, size]").in_table(manager.source))
}

/// Whether a manager's addresses end below some of a region, and no remap leads there.
fn is_beyond(manager: &Table, index: usize, region: &Region) -> bool {
    region.end() > 1 << manager.address_width && manager.spans.iter().all(|it| it.region != index || it.from == it.to)
}

fn unreached(tables: &[Table], regions: &[Region]) -> Option<Problem> {
    let managers = || tables.iter().filter(|table| table.role == Role::Manager);
    let widest = managers().max_by_key(|manager| manager.address_width)?;
    let mut is_reached = vec![false; regions.len()];
    managers().flat_map(|manager| &manager.spans).for_each(|span| is_reached[span.region] = true);
    regions.iter().enumerate().find_map(|(index, region)| {
        let problem = |code, what: &str, fix| {
            let message = format!("{} is {what}", region.label(tables));
            Problem::new(region.keys[0], code, message, fix).in_table(tables[region.group].source)
        };
        if managers().all(|manager| is_beyond(manager, index, region)) {
            let what = format!("beyond the {} address bits of the managers", widest.address_width);
            let problem = problem(Code::OutOfRange, &what, "move it, or raise a manager's address_width");
            return Some(problem.showing(ADDRESS_WIDTH.path, Some(widest.source), "the widest manager"));
        }
        let fix = "name it in the `reaches` of a manager that can address it, or remove it";
        (!is_reached[index]).then(|| problem(Code::Conflict, "reached by no manager", fix))
    })
}

/// A warning if a manager cannot address all that it may reach.
fn too_narrow(manager: &Table, tables: &[Table], regions: &[Region]) -> Option<String> {
    let (Table { name, address_width, .. }, limit) = (manager, 1u128 << manager.address_width);
    let is_missed =
        |&(index, region): &(usize, &Region)| !region.barred.contains(name) && is_beyond(manager, index, region);
    let mut beyond = regions.iter().enumerate().filter(is_missed);
    let (_, first) = beyond.next()?;
    let part = if first.base < limit { format!("the part from {limit:#x} of ") } else { String::new() };
    let more = match beyond.count() {
        0 => String::new(),
        1 => ", nor the region above it".to_owned(),
        count => format!(", nor the {count} regions above it"),
    };
    Some(format!(
        "the manager `{name}` has {address_width} address bits, so it cannot reach {part}{}{more}; \
         if it should, raise its address_width",
        first.label(tables)
    ))
}
