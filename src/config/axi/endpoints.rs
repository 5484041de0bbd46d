//! Reads each `[[endpoint]]` table, apart from its addresses and places.

use std::collections::HashMap;

use super::segments::NARROWEST_BEAT;
use super::*;
use crate::config::key::{Key, Typed};
use crate::config::settings::Settings;
use crate::config::{Code, Problem, excerpt, limits};

pub const WIDTHS: &str = "use 32, 64, 128, 256, 512 or 1024";
/// AXI does not let a burst of up to this many beats be split if it is exclusive or non-modifiable.
const SHORT_BURST: usize = 16;
const USUAL_CLASSES: usize = 16;

/// `None` if a table is too wrong to go on with.
pub fn groups(tables: &[Settings], link_width: usize, problems: &mut Vec<Problem>) -> Option<Vec<Table>> {
    let ports = |table: &Settings| if table.get(ROLE) == Some(WrittenRole::Dma) { 2 } else { 1 };
    let count = |table: &Settings| table.get(COUNT).unwrap_or(1) * ports(table);
    let total: usize = tables.iter().map(count).sum();
    if total > MOST_PORTS {
        let message = format!("{total} AXI endpoints are beyond the limit of {MOST_PORTS}");
        problems.push(Problem::new(COUNT.path, Code::OutOfRange, message, "use fewer").in_table(tables.len() - 1));
        return None;
    }
    let read = |(index, table)| {
        let mut found = Vec::new();
        let group = group(table, index, link_width, &mut found);
        problems.extend(found.into_iter().map(|problem| problem.in_table(index)));
        group
    };
    let groups: Vec<_> = tables.iter().enumerate().map(read).collect();
    let groups = dma::with_registers(groups.into_iter().collect::<Option<_>>()?);
    check_names(&groups, problems);
    for role in [Role::Manager, Role::Subordinate] {
        if groups.iter().all(|group| group.role != role) {
            let (message, fix) = (format!("there is no {role}"), format!("add an [[endpoint]] with role = \"{role}\""));
            problems.push(Problem::new(ROLE.path, Code::MissingKey, message, fix).in_table(0));
            return None;
        }
    }
    Some(groups)
}

fn group(table: &Settings, source: usize, link_width: usize, problems: &mut Vec<Problem>) -> Option<Table> {
    let needed: [(&Key, _); 2] = [(NAME, "name = \"cpu\""), (ROLE, "role = \"manager\"")];
    for (key, example) in needed {
        if table.lacks(key) {
            problems.push(Problem::new(
                key.path,
                Code::MissingKey,
                format!("an endpoint needs `{key}`"),
                format!("add {example}"),
            ));
        }
    }
    let [name, clock, segment_name] = [NAME, CLOCK, SEGMENT].map(|key| identifier(table, key, problems));
    let (written_role, protocol) = (table.get(ROLE)?, table.get(PROTOCOL)?);
    refuse_idle_keys(table, written_role, protocol, problems);
    let role = if written_role == WrittenRole::Subordinate { Role::Subordinate } else { Role::Manager };
    let engine = (written_role == WrittenRole::Dma).then(|| Engine::of(table));
    let remaps = walls::remaps(table).map_err(|problem| problems.push(problem)).unwrap_or_default();

    let is_lite = protocol != Protocol::Axi4;
    let mut out_of_range =
        |key, message: String, fix: &str| problems.push(Problem::new(key, Code::OutOfRange, message, fix));
    let is_manager = role == Role::Manager;
    let data_width = table.get(DATA_WIDTH).unwrap_or(match protocol {
        Protocol::Axi4 | Protocol::Lite => link_width.next_power_of_two().clamp(NARROWEST_BEAT, widest(protocol)),
        _ => NARROWEST_BEAT,
    });
    let narrowest = if is_manager { NARROWEST_BEAT } else { 8 };
    let widths: Vec<_> = (narrowest..=widest(protocol)).filter(|width| width.is_power_of_two()).collect();
    let widths_fix = format!("use one of {}", widths.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
    if !widths.contains(&data_width) {
        let who = if data_width < narrowest { "a manager" } else { protocol.title() };
        out_of_range(DATA_WIDTH.path, format!("{who} has no data width of {data_width}"), &widths_fix);
    }
    // A bridge has one transfer in flight, holds its data, and is always ready for its answer.
    let buffered = table.get(BUFFERED)? && !protocol.is_bridged();
    let usual_burst = if is_manager && buffered { 64 } else { 256 };
    let max_burst = if is_lite { 1 } else { table.get(MAX_BURST).unwrap_or(usual_burst) };
    if !max_burst.is_power_of_two() {
        out_of_range(MAX_BURST.path, format!("{max_burst} is not a power of two"), "use 16, 32, 64, 128 or 256");
    } else if is_manager && !is_lite && max_burst < SHORT_BURST {
        let message = format!("AXI keeps exclusive and non-modifiable bursts of up to {SHORT_BURST} beats whole");
        out_of_range(MAX_BURST.path, message, "use 16 or more");
    }

    let (read_buffer, order) =
        (table.get(READ_BUFFER), if protocol.is_bridged() { Order::Id } else { table.get(ORDER)? });
    if !is_lite && read_buffer.is_some_and(|beats| beats < SHORT_BURST) {
        let message = format!("AXI keeps exclusive and non-modifiable bursts of up to {SHORT_BURST} beats whole");
        out_of_range(READ_BUFFER.path, message, "use 16 or more");
    }
    let id_width = if is_lite { 0 } else { table.get(ID_WIDTH)? };
    let ids = 1usize << id_width.min(16);
    let id_classes = table.get(ID_CLASSES).unwrap_or(if order == Order::Id { ids.min(USUAL_CLASSES) } else { 1 });
    if !id_classes.is_power_of_two() || id_classes > ids {
        let message = format!("the IDs of {id_width} bits do not fall into {id_classes} equal classes");
        out_of_range(ID_CLASSES.path, message, "use a power of two, and no more than there are IDs");
    }

    let name = name?;
    let names = match table.has(COUNT) {
        true => (0..table.get(COUNT)?).map(|number| format!("{name}{number}")).collect(),
        false => vec![name.clone()],
    };
    Some(Table {
        name,
        source,
        role,
        protocol,
        data_width,
        id_width,
        address_width: table.get(ADDRESS_WIDTH)?,
        user_width: if is_lite { 0 } else { table.get(USER_WIDTH)? },
        clock,
        outstanding: table.get(OUTSTANDING).unwrap_or(match protocol {
            Protocol::Axi4 => 16,
            Protocol::Lite => 4,
            _ => 1,
        }),
        max_burst,
        buffered,
        read_buffer,
        order,
        id_classes,
        latency: table.get(LATENCY)?,
        remaps,
        spans: Vec::new(),
        timeout: table.get(TIMEOUT),
        isolate: table.get(ISOLATE)?,
        detachable: table.get(DETACHABLE)?,
        priority: table.get(PRIORITY)?.into(),
        backlog: None,
        limit: table.get(LIMIT),
        engine,
        parted_from: None,
        segment_name,
        segment: None,
        members: names.into_iter().map(|name| Member { name, wish: None }).collect(),
    })
}

fn widest(protocol: Protocol) -> usize {
    match protocol {
        Protocol::Axi4 | Protocol::Ahb => 1024,
        Protocol::Lite | Protocol::Wishbone => 64,
        Protocol::Apb => 32,
    }
}

/// These names reach Verilog, C and scripts, always after a prefix.
fn identifier(table: &Settings, key: &Typed<String>, problems: &mut Vec<Problem>) -> Option<String> {
    let name = table.get(key)?;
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
        problems.push(Problem::new(key.path, Code::BadName, message, fix));
    }
    is_legal.then_some(name)
}

fn refuse_idle_keys(table: &Settings, role: WrittenRole, protocol: Protocol, problems: &mut Vec<Problem>) {
    let (is_manager, is_subordinate) = (role == WrittenRole::Manager, role == WrittenRole::Subordinate);
    let idle: [(bool, &str, &[&Key]); 10] = [
        (is_manager, "a manager", &[BASE, SIZE, REGIONS, INTERLEAVE, LATENCY, WINDOWS]),
        (is_manager, "a manager", &[ACCESS, SECURE, TIMEOUT, ISOLATE, BACKLOG]),
        (is_subordinate, "a subordinate", &[BUFFERED, READ_BUFFER, ORDER, ID_CLASSES]),
        (is_subordinate, "a subordinate", &[REACHES, REMAP, PRIORITY, LIMIT, WINDOWS]),
        (role == WrittenRole::Dma, "a DMA engine", &dma::idle_keys()),
        (!is_subordinate, if is_manager { "a manager" } else { "a DMA engine" }, &[SEGMENT]),
        (protocol != Protocol::Axi4, protocol.title(), &[ID_WIDTH, USER_WIDTH, MAX_BURST, ID_CLASSES]),
        (is_manager && protocol.is_bridged(), protocol.title(), &[OUTSTANDING, BUFFERED, READ_BUFFER, ORDER]),
        (is_manager && table.get(BUFFERED) == Some(false), "a manager without buffers", &[READ_BUFFER]),
        (is_manager && table.get(ORDER) == Some(Order::Request), "a manager in request order", &[ID_CLASSES]),
    ];
    if is_manager && protocol == Protocol::Apb {
        let fix = "use \"axi4\", \"axi4-lite\", \"ahb-lite\" or \"wishbone\"";
        problems.push(Problem::new(PROTOCOL.path, Code::Conflict, "APB is only for subordinates", fix));
    }
    let has_no_qos = protocol != Protocol::Axi4 || role == WrittenRole::Dma;
    if has_no_qos && !is_subordinate && table.get(PRIORITY).map(Priority::from) == Some(Priority::AxQos) {
        problems.push(Problem::new(PRIORITY.path, Code::Conflict, "this manager has no AxQOS", "give a number"));
    }
    let is_zero =
        |key: &Key| [ID_WIDTH, USER_WIDTH].iter().any(|width| width.path == key.path && table.get(width) == Some(0));
    for (_, kind, keys) in idle.into_iter().filter(|rule| rule.0) {
        for key in keys.iter().filter(|key| table.has(key) && !is_zero(key)) {
            problems.push(Problem::new(key.path, Code::Conflict, format!("{kind} takes no `{key}`"), "remove the key"));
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
            let problem =
                Problem::new(NAME.path, Code::Conflict, format!("two endpoints are named `{name}`"), "rename one");
            problems.push(problem.in_table(group.source).showing(
                NAME.path,
                Some(groups[first].source),
                "the other one",
            ));
        }
    }
}
