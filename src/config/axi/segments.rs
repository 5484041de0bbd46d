//! Gathers subordinates into segments, each of which is one table with one port of the networks.
//!
//! A subordinate is in a segment if it names one, or if the networks cannot serve it as it is: its protocol is not AXI,
//! it is narrower than 32 bits, or it has part of a page. Those that share a page share a segment.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// The least that the networks carry.
pub(super) const NARROWEST_BEAT: usize = 32;

#[derive(Clone, Debug)]
pub struct Segment {
    /// Each is the table that it was written in, with itself as the only member.
    pub peripherals: Vec<Table>,
    /// By rising address. Their `group` is a place among the peripherals.
    pub regions: Vec<Region>,
}

/// A subordinate's table, and its place there.
type Place = (usize, usize);

impl Region {
    fn pages(&self) -> [u128; 2] {
        [self.base / PAGE * PAGE, self.end().next_multiple_of(PAGE)]
    }

    pub fn overlaps(&self, base: u128, size: u128) -> bool {
        self.base < base + size && base < self.end()
    }

    pub fn has_walls_of(&self, other: &Self) -> bool {
        (self.access, self.secure, &self.barred) == (other.access, other.secure, &other.barred)
    }
}

/// Puts the segments in the place of their members, and whole pages in the place of their regions. The result is the
/// warnings.
pub(super) fn gather(
    written: &[Settings],
    tables: &mut Vec<Table>,
    regions: &mut Vec<Region>,
    is_bespoke: bool,
    problems: &mut Vec<Problem>,
) -> Vec<String> {
    let needs_one = |(index, table): (usize, &Table)| {
        let has_part_of_a_page = regions.iter().any(|it| it.group == index && (it.base | it.size) % PAGE != 0);
        let is_foreign = table.is_bridged() || table.data_width < NARROWEST_BEAT;
        table.role == Role::Subordinate && (table.segment_name.is_some() || is_foreign || has_part_of_a_page)
    };
    let is_member: Vec<_> = tables.iter().enumerate().map(needs_one).collect();
    let members = || tables.iter().zip(&is_member).filter(|it| *it.1).map(|it| it.0);
    problems.extend(members().filter_map(|table| refused_key(&written[table.source], table)));
    // An earlier fault may have left regions out, or overlapping.
    if !problems.is_empty() || !is_member.contains(&true) {
        return Vec::new();
    }
    let idle = members().flat_map(|table| idle_keys(&written[table.source], table));
    let warnings = idle.chain(members().filter_map(slowed_unasked)).collect();
    let parties = parties(tables, regions, &is_member);
    let (mut gathered, mut paged) = (Vec::new(), Vec::new());
    for (index, table) in tables.iter().enumerate() {
        if !is_member[index] {
            let own = regions.iter().filter(|region| region.group == index);
            paged.extend(own.map(|region| Region { group: gathered.len(), ..region.clone() }));
            gathered.push(table.clone());
        }
        for party in parties.iter().filter(|party| party[0].0 == index) {
            let segment = Segment::of(party, tables, regions);
            problems.extend(segment.disagreement().or_else(|| segment.unreached(tables).filter(|_| !is_bespoke)));
            paged.extend(segment.pages(gathered.len()));
            gathered.push(segment.into_table(written));
        }
    }
    paged.sort_by_key(|region| region.base);
    problems.extend(name_clash(&gathered));
    (*tables, *regions) = (gathered, paged);
    warnings
}

fn refused_key(written: &Settings, table: &Table) -> Option<Problem> {
    let key: &Key = if written.has(INTERLEAVE) { INTERLEAVE } else { (table.user_width > 0).then_some(USER_WIDTH)? };
    let message = format!("`{}` is in a segment, where a subordinate takes no `{key}`", table.name);
    let fix = "remove the key; only an AXI subordinate of 32 bits or more, with whole pages, needs no segment";
    Some(Problem::new(key.path, Code::Conflict, message, fix).in_table(table.source))
}

fn idle_keys(written: &Settings, table: &Table) -> Vec<String> {
    let warning = |key| format!("`{key}` of `{}` has no effect: a segment makes one access at a time", table.name);
    [OUTSTANDING, MAX_BURST].into_iter().filter(|key| written.has(key)).map(|key| warning(key.path)).collect()
}

/// A memory of an odd size would otherwise lose its bursts without a word.
fn slowed_unasked(table: &Table) -> Option<String> {
    let is_fast = table.protocol == Protocol::Axi4 && table.data_width >= NARROWEST_BEAT;
    (is_fast && table.segment_name.is_none()).then(|| {
        format!(
            "`{}` has part of a 4 KiB page, so it is in a segment and gets one beat at a time; give it whole pages for \
             full speed, or name its `segment`",
            table.name
        )
    })
}

/// The members of each segment, in the order of the config.
fn parties(tables: &[Table], regions: &[Region], is_member: &[bool]) -> Vec<Vec<Place>> {
    let of_table = |index: usize| (0..tables[index].members.len()).map(move |member| (index, member));
    let places = || (0..tables.len()).filter(|&index| is_member[index]).flat_map(of_table);
    let name = |place: Place| tables[place.0].segment_name.as_ref();
    let named = || places().filter(|&place| name(place).is_some());
    let namesakes = named().filter_map(|place| Some([place, named().find(|&first| name(first) == name(place))?]));
    let sharing = regions.windows(2).filter(|pair| pair[0].pages()[1] > pair[1].pages()[0]);
    let neighbours = sharing.map(|pair| [0, 1].map(|side| (pair[side].group, pair[side].members.start)));
    let mut leaders: BTreeMap<Place, Place> = places().map(|place| (place, place)).collect();
    for pair in namesakes.chain(neighbours) {
        let [a, b] = pair.map(|place| leaders[&place]);
        leaders.values_mut().filter(|leader| **leader == a.max(b)).for_each(|leader| *leader = a.min(b));
    }
    let party = |leader| leaders.iter().filter(|it| it.1 == leader).map(|it| *it.0).collect();
    leaders.values().collect::<BTreeSet<_>>().into_iter().map(party).collect()
}

/// A segment may have the name of one of its own members or their tables.
fn name_clash(tables: &[Table]) -> Option<Problem> {
    fn names(table: &Table) -> impl Iterator<Item = &String> {
        let peripherals = table.segment.iter().flat_map(|segment| &segment.peripherals);
        peripherals.chain([table]).flat_map(|it| it.members.iter().map(|member| &member.name).chain([&it.name]))
    }
    tables.iter().enumerate().find_map(|(index, table)| {
        let member = table.segment.as_ref()?.peripherals.iter().find(|it| it.segment_name.is_some())?;
        let mut others = tables.iter().enumerate().filter(|it| it.0 != index).flat_map(|it| names(it.1));
        let other = others.find(|name| name.eq_ignore_ascii_case(&table.name))?;
        let message = format!("the segment `{}` has the name of `{other}`, which is not in it", table.name);
        Some(Problem::new(SEGMENT.path, Code::Conflict, message, "rename one").in_table(member.source))
    })
}

impl Segment {
    fn of(party: &[Place], tables: &[Table], regions: &[Region]) -> Self {
        let alone = |&(index, member): &Place| Table {
            members: vec![tables[index].members[member].clone()],
            ..tables[index].clone()
        };
        let own = |region: &Region| {
            let group = party.binary_search(&(region.group, region.members.start)).ok()?;
            // A segment's decoder tells managers apart, but not their directions.
            Some(Region { group, members: 0..1, barred_ways: Vec::new(), ..region.clone() })
        };
        Self { peripherals: party.iter().map(alone).collect(), regions: regions.iter().filter_map(own).collect() }
    }

    fn disagreement(&self) -> Option<Problem> {
        let differ = |key: &'static str, what: &str, fix: &str, value: &dyn Fn(&Table) -> Option<String>| {
            let mut given = self.peripherals.iter().filter(|it| value(it).is_some());
            let first = given.next()?;
            let other = given.find(|it| value(it) != value(first))?;
            let [a, b] = [first, other].map(|it| &it.members[0].name);
            let message = format!("`{a}` and `{b}` share a segment or a 4 KiB page, but {what}");
            let problem = Problem::new(key, Code::Conflict, message, fix).in_table(other.source);
            let is_apart = first.source != other.source;
            Some(if is_apart { problem.showing(key, Some(first.source), "the other one") } else { problem })
        };
        let wish = |table: &Table| table.members[0].wish;
        let router_key = self.peripherals.iter().filter_map(wish).next_back().map_or(ROUTER.path, |wish| wish.1);
        let fix = "give them the same, or pages and segments of their own";
        differ(SEGMENT.path, "name different segments", fix, &|it| it.segment_name.clone())
            .or_else(|| differ(CLOCK.path, "have different clocks", fix, &|it| Some(format!("{:?}", it.clock))))
            .or_else(|| differ(router_key, "have different routers", fix, &|it| Some(wish(it)?.0.to_string())))
    }

    fn unreached(&self, tables: &[Table]) -> Option<Problem> {
        let managers = || tables.iter().filter(|table| table.role == Role::Manager);
        let region = self.regions.iter().find(|region| managers().all(|it| region.barred.contains(&it.name)))?;
        let message = format!("{} is reached by no manager", region.label(&self.peripherals));
        let fix = "name it in the `reaches` of a manager that can address it, or remove it";
        Some(Problem::new(region.keys[0], Code::Conflict, message, fix).in_table(self.peripherals[region.group].source))
    }

    /// Its regions as the managers' maps have them. A page lets through whatever any of its regions does.
    fn pages(&self, group: usize) -> Vec<Region> {
        let edges =
            |it: &Region| it.pages().into_iter().chain([it.base.next_multiple_of(PAGE), it.end() / PAGE * PAGE]);
        let edges = Vec::from_iter(self.regions.iter().flat_map(edges).collect::<BTreeSet<_>>());
        let mut runs: Vec<Region> = Vec::new();
        for (base, size) in edges.windows(2).map(|pair| (pair[0], pair[1] - pair[0])) {
            let mut inside = self.regions.iter().filter(|region| region.overlaps(base, size));
            let Some(first) = inside.next() else { continue };
            let mut run = Region { base, size, group, ..first.clone() };
            for region in inside {
                run.access = if run.access == region.access { run.access } else { Access::ReadWrite };
                run.secure &= region.secure;
                run.barred.retain(|manager| region.barred.contains(manager));
            }
            match runs.last_mut() {
                Some(last) if last.end() == base && last.has_walls_of(&run) => last.size += size,
                _ => runs.push(run),
            }
        }
        runs
    }

    /// The low bits in which its addresses differ, and at least those of a page.
    pub fn address_width(&self) -> usize {
        let (first, last) = (self.regions[0].base, self.regions[self.regions.len() - 1].end() - 1);
        ((first ^ last) | (PAGE - 1)).ilog2() as usize + 1
    }

    /// Its data and its IDs are widened to the networks' once those are known.
    fn into_table(self, written: &[Settings]) -> Table {
        let (all, first) = (|| self.peripherals.iter(), &self.peripherals[0]);
        let name = all().find_map(|it| it.segment_name.clone()).unwrap_or_else(|| first.members[0].name.clone());
        let strictest = all().min_by_key(|it| written[it.source].get(BACKLOG).unwrap_or(usize::MAX));
        Table {
            members: vec![Member { name: name.clone(), wish: all().find_map(|it| it.members[0].wish) }],
            name,
            source: strictest.unwrap_or(first).source,
            protocol: Protocol::Axi4,
            data_width: all().map(|it| it.data_width).fold(NARROWEST_BEAT, usize::max),
            address_width: self.address_width(),
            outstanding: 1,
            max_burst: 256,
            latency: 1,
            timeout: None,
            isolate: all().any(|it| it.isolate),
            detachable: false,
            segment: Some(self.clone()),
            ..first.clone()
        }
    }
}
