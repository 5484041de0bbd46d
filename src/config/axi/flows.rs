//! The flows of a memory-mapped fabric: whom their names mean, whether the walls let them pass, and with `flows.only`
//! the further walls around all that no flow uses.

use std::collections::{BTreeMap, BTreeSet};

use super::{Member, Region, Role, Table, walls};
use crate::config::diagnostic::{MOST_SHOWN, nearest};
use crate::config::flows::{DIRECTION, Direction, FROM, Flow, Flows, MOST_FLOWS, TO, Target};
use crate::config::key::Key;
use crate::config::{Code, Problem, excerpt};

/// Gives each flow one manager, a direction and its targets. The result is the warnings.
pub(super) fn settle(
    flows: &mut Flows,
    tables: &mut Vec<Table>,
    regions: &mut [Region],
    problems: &mut Vec<Problem>,
) -> Vec<String> {
    if flows.list.is_empty() || !problems.is_empty() {
        return Vec::new();
    }
    let spanned = |table: &Table| walls::spans(table, regions).iter().map(|span| span.region).collect();
    let reach: Vec<BTreeSet<_>> = tables.iter().map(spanned).collect();
    for flow in std::mem::take(&mut flows.list) {
        match resolved(&flow, tables, regions, &reach) {
            Ok(each) if flows.list.len() + each.len() <= MOST_FLOWS => flows.list.extend(each),
            Ok(_) => {
                let message = format!("with a flow for each manager, there are more than the limit of {MOST_FLOWS}");
                problems.push(flow.problem(FROM, Code::OutOfRange, message, "use fewer"));
                break;
            }
            Err(_) if problems.len() > MOST_SHOWN => break,
            Err(problem) => problems.push(problem),
        }
    }
    if flows.only && problems.is_empty() { narrow(&flows.list, tables, regions) } else { Vec::new() }
}

/// The endpoints with this role that a name means, each as its table and its place there. A DMA engine's names stand for
/// its manager too, and a segment's name for all its members.
fn named<'a>(flow: &Flow, key: &Key, role: Role, tables: &'a [Table]) -> Result<Vec<(usize, usize)>, Problem> {
    let name = if role == Role::Manager { flow.from.trim() } else { flow.to.trim() };
    let is_meant = |table: &Table, own: &str| {
        let written = own.strip_suffix("_engine").filter(|_| table.engine.is_some());
        own.eq_ignore_ascii_case(name) || written.is_some_and(|written| written.eq_ignore_ascii_case(name))
    };
    let members = |table: &Table| {
        let is_whole = table.segment_name.iter().chain([&table.name]).any(|own| is_meant(table, own));
        Vec::from_iter((0..table.members.len()).filter(|&at| is_whole || is_meant(table, &table.members[at].name)))
    };
    let with_role = || tables.iter().enumerate().filter(|(_, table)| table.role == role);
    let found = with_role().flat_map(|(index, table)| members(table).into_iter().map(move |at| (index, at)));
    Some(Vec::from_iter(found)).filter(|found| !found.is_empty()).ok_or_else(|| {
        let names = |(_, table): (usize, &'a Table)| table.members.iter().map(|it| &*it.name).chain([&*table.name]);
        let fix = match nearest(name, with_role().flat_map(names)) {
            _ if tables.iter().any(|table| !members(table).is_empty()) => {
                "a flow goes from a manager to a subordinate, and its `direction` says which way the data moves"
                    .to_owned()
            }
            Some(name) => format!("did you mean \"{name}\"?"),
            None => format!("name a {role}, or a table of them"),
        };
        flow.problem(key, Code::UnknownValue, format!("no {role} is named \"{}\"", excerpt(name)), fix)
    })
}

/// `reach` has, by table, the regions that its addresses and walls let it reach.
fn resolved(
    flow: &Flow,
    tables: &[Table],
    regions: &[Region],
    reach: &[BTreeSet<usize>],
) -> Result<Vec<Flow>, Problem> {
    let (managers, members) = (named(flow, FROM, Role::Manager, tables)?, named(flow, TO, Role::Subordinate, tables)?);
    let (from, direction) = (managers[0].0, flow.direction.unwrap_or(Direction::Read));
    let manager = &tables[from];
    let target = |&(to, member): &(usize, usize)| {
        let owner = &tables[to];
        let name = owner.members[member].name.clone();
        let own = || regions.iter().enumerate().filter(|(_, it)| it.group == to && it.members.contains(&member));
        let Some((_, region)) = own().find(|(index, _)| reach[from].contains(index)) else {
            let (why, fix) = match own().any(|(_, region)| region.barred.contains(&manager.name)) {
                true if owner.source == manager.source => ("is an engine, and may never reach", "remove the flow"),
                true => ("is walled off from", "add it to the manager's `reaches`, or remove the flow"),
                false => ("has no address for", "raise the manager's address_width, or give it a `remap`"),
            };
            return Err(flow.problem(TO, Code::Conflict, format!("`{}` {why} `{name}`", manager.name), fix));
        };
        if !direction.ways().iter().all(|&way| region.access.allows(way)) {
            let message = format!("`{name}` is {}, and the flow's direction is {direction}", region.access);
            return Err(flow.problem(DIRECTION, Code::Conflict, message, "change one of the two"));
        }
        if region.secure && manager.is_bridged() {
            let message = format!("`{name}` is secure, and the accesses of `{}` are not", manager.name);
            return Err(flow.problem(TO, Code::Conflict, message, "remove the flow, or `secure`"));
        }
        Ok(Target { name, base: region.base, member: member - region.members.start })
    };
    let targets = members.iter().map(target).collect::<Result<Vec<_>, _>>()?;
    let first = &tables[members[0].0];
    let whole = first.segment_name.as_ref().filter(|_| members.iter().any(|it| it.0 != members[0].0));
    let to = if targets.len() > 1 { whole.unwrap_or(&first.name).clone() } else { targets[0].name.clone() };
    let common = Flow { to, targets, direction: Some(direction), ..flow.clone() };
    Ok(managers.into_iter().map(|(_, at)| Flow { from: manager.members[at].name.clone(), ..common.clone() }).collect())
}

/// Bars each manager from the subordinates, and from the directions, that it has no flow for. A burst may need any member
/// of an interleaved region, so those stand together. Managers whose flows differ get a table each.
fn narrow(flows: &[Flow], tables: &mut Vec<Table>, regions: &mut [Region]) -> Vec<String> {
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for flow in flows {
        let each = flow.targets.iter().flat_map(|target| flow.ways().iter().map(|&way| (&*target.name, way)));
        uses.entry(&*flow.from).or_default().extend(each);
    }
    let (mut parted, mut places) = (Vec::new(), Vec::new());
    for table in tables.drain(..) {
        places.push(parted.len());
        let are_alike = table.members.windows(2).all(|two| uses.get(&*two[0].name) == uses.get(&*two[1].name));
        if are_alike || table.role != Role::Manager || table.engine.is_some() {
            parted.push(table);
            continue;
        }
        for region in regions.iter_mut().filter(|region| region.barred.contains(&table.name)) {
            region.barred.extend(table.members.iter().map(|member| member.name.clone()));
        }
        let alone = |member: &Member| Table {
            name: member.name.clone(),
            parted_from: Some(table.name.clone()),
            members: vec![member.clone()],
            ..table.clone()
        };
        parted.extend(table.members.iter().map(alone));
    }
    *tables = parted;

    let mut idle = BTreeSet::new();
    let managers = || tables.iter().filter(|table| table.role == Role::Manager);
    for region in regions {
        region.group = places[region.group];
        let owners = &tables[region.group].members[region.members.clone()];
        for manager in managers() {
            let own = || manager.members.iter().filter_map(|member| uses.get(&*member.name));
            match [0, 1].map(|way| own().any(|uses| owners.iter().any(|it| uses.contains(&(&*it.name, way))))) {
                [true, true] => {}
                [false, false] => region.barred.push(manager.name.clone()),
                [reads, _] => region.barred_ways.push((manager.name.clone(), usize::from(reads))),
            }
        }
        if managers().all(|manager| region.barred.contains(&manager.name)) {
            idle.insert(region.name(&tables[region.group]));
        }
    }
    let silent =
        managers().flat_map(|table| &table.members).map(|it| &*it.name).filter(|name| !uses.contains_key(name));
    let warning = |names: Vec<&str>, fate: &str| {
        (!names.is_empty()).then(|| format!("`flows.only` cuts off {}, for lack of a flow: {fate}", names.join(", ")))
    };
    let of_managers = warning(silent.collect(), "each of their requests gets DECERR");
    of_managers.into_iter().chain(warning(Vec::from_iter(idle), "no manager reaches them")).collect()
}
