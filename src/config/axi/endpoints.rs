//! Reads each `[[endpoint]]` table, apart from its addresses and places.

use std::collections::HashMap;

use super::{MOST_PORTS, Member, Protocol, Role, Table};
use crate::config::settings::Settings;
use crate::config::{Code, Problem, excerpt, limits};

pub const WIDTHS: &str = "use 32, 64, 128, 256, 512 or 1024";
const WIDEST_LITE: usize = 64;
/// AXI does not let a burst of up to this many beats be split if it is exclusive or non-modifiable.
const SHORT_BURST: usize = 16;

/// `None` if a table is too wrong to go on with.
pub fn groups(tables: &[Settings], link_width: usize, problems: &mut Vec<Problem>) -> Option<Vec<Table>> {
    let count = |table: &Settings| table.number("endpoint.count").unwrap_or(1);
    let total: usize = tables.iter().map(count).sum();
    if total > MOST_PORTS {
        let message = format!("{total} AXI endpoints are beyond the limit of {MOST_PORTS}");
        problems
            .push(Problem::new("endpoint.count", Code::OutOfRange, message, "use fewer").in_table(tables.len() - 1));
        return None;
    }
    let read = |(index, table)| {
        let mut found = Vec::new();
        let group = group(table, link_width, &mut found);
        problems.extend(found.into_iter().map(|problem| problem.in_table(index)));
        group
    };
    let groups: Vec<_> = tables.iter().enumerate().map(read).collect();
    let groups: Vec<_> = groups.into_iter().collect::<Option<_>>()?;
    check_names(&groups, problems);
    for role in [Role::Manager, Role::Subordinate] {
        if groups.iter().all(|group| group.role != role) {
            let (message, fix) = (format!("there is no {role}"), format!("add an [[endpoint]] with role = \"{role}\""));
            problems.push(Problem::new("endpoint.role", Code::MissingKey, message, fix).in_table(0));
            return None;
        }
    }
    Some(groups)
}

fn group(table: &Settings, link_width: usize, problems: &mut Vec<Problem>) -> Option<Table> {
    for (key, example) in [("endpoint.name", "name = \"cpu\""), ("endpoint.role", "role = \"manager\"")] {
        if table.lacks(key) {
            problems.push(Problem::new(
                key,
                Code::MissingKey,
                format!("an endpoint needs `{key}`"),
                format!("add {example}"),
            ));
        }
    }
    let [name, clock] = ["endpoint.name", "endpoint.clock"].map(|key| identifier(table, key, problems));
    let (role, protocol) = (table.choice("endpoint.role")?, table.choice("endpoint.protocol")?);
    refuse_idle_keys(table, role, protocol, problems);

    let is_lite = protocol == Protocol::Lite;
    let mut out_of_range = |key, message: String, fix| problems.push(Problem::new(key, Code::OutOfRange, message, fix));
    let usual_width = link_width.next_power_of_two().clamp(32, if is_lite { WIDEST_LITE } else { 1024 });
    let data_width = table.number("endpoint.data_width").unwrap_or(usual_width);
    if is_lite && ![32, WIDEST_LITE].contains(&data_width) {
        out_of_range("endpoint.data_width", format!("AXI4-Lite has no data width of {data_width}"), "use 32 or 64");
    } else if !data_width.is_power_of_two() {
        out_of_range("endpoint.data_width", format!("AXI4 has no data width of {data_width}"), WIDTHS);
    }
    let buffered = table.flag("endpoint.buffered")?;
    let is_manager = role == Role::Manager;
    let usual_burst = if is_manager && buffered { 64 } else { 256 };
    let max_burst = if is_lite { 1 } else { table.number("endpoint.max_burst").unwrap_or(usual_burst) };
    if !max_burst.is_power_of_two() {
        out_of_range("endpoint.max_burst", format!("{max_burst} is not a power of two"), "use 16, 32, 64, 128 or 256");
    } else if is_manager && !is_lite && max_burst < SHORT_BURST {
        let message = format!("AXI keeps exclusive and non-modifiable bursts of up to {SHORT_BURST} beats whole");
        out_of_range("endpoint.max_burst", message, "use 16 or more");
    }

    let name = name?;
    let names = match table.has("endpoint.count") {
        true => (0..table.number("endpoint.count")?).map(|number| format!("{name}{number}")).collect(),
        false => vec![name.clone()],
    };
    Some(Table {
        name,
        role,
        protocol,
        data_width,
        id_width: if is_lite { 0 } else { table.number("endpoint.id_width")? },
        address_width: table.number("endpoint.address_width")?,
        user_width: if is_lite { 0 } else { table.number("endpoint.user_width")? },
        clock,
        outstanding: table.number("endpoint.outstanding").unwrap_or(if is_lite { 4 } else { 16 }),
        max_burst,
        buffered,
        members: names.into_iter().map(|name| Member { name, wish: None }).collect(),
    })
}

/// These names reach Verilog, C and scripts, always after a prefix.
fn identifier(table: &Settings, key: &'static str, problems: &mut Vec<Problem>) -> Option<String> {
    let name = table.text(key)?;
    let is_legal = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.contains("__")
        && !name.ends_with('_')
        && name.len() <= limits::NAME_LENGTH;
    if !is_legal {
        let message = format!("\"{}\" cannot be part of a port's name", excerpt(&name));
        let fix = format!(
            "use up to {} ASCII letters and digits, a letter first, and single _ between words",
            limits::NAME_LENGTH
        );
        problems.push(Problem::new(key, Code::BadName, message, fix));
    }
    is_legal.then_some(name)
}

fn refuse_idle_keys(table: &Settings, role: Role, protocol: Protocol, problems: &mut Vec<Problem>) {
    let addresses = ["endpoint.base", "endpoint.size", "endpoint.regions", "endpoint.interleave"];
    let idle: [(bool, &str, &[&'static str]); 3] = [
        (role == Role::Manager, "a manager", &addresses),
        (role == Role::Subordinate, "a subordinate", &["endpoint.buffered"]),
        (protocol == Protocol::Lite, "AXI4-Lite", &["endpoint.id_width", "endpoint.user_width", "endpoint.max_burst"]),
    ];
    for (_, kind, keys) in idle.into_iter().filter(|rule| rule.0) {
        for key in keys.iter().filter(|key| table.has(key) && table.number(key) != Some(0)) {
            problems.push(Problem::new(key, Code::Conflict, format!("{kind} takes no `{key}`"), "remove the key"));
        }
    }
}

/// Letter case does not count, since the C header's names are in capitals.
fn check_names(groups: &[Table], problems: &mut Vec<Problem>) {
    let mut tables = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        let mut names = group.members.iter().map(|port| &port.name).chain([&group.name]);
        let clash = names.find_map(|name| {
            let first = *tables.entry(name.to_lowercase()).or_insert(index);
            (first != index).then_some((name, first))
        });
        if let Some((name, first)) = clash {
            let problem = Problem::new(
                "endpoint.name",
                Code::Conflict,
                format!("two endpoints are named `{name}`"),
                "rename one",
            );
            problems.push(problem.in_table(index).showing("endpoint.name", Some(first), "the other one"));
        }
    }
}
