//! The `[[stream.endpoint]]` tables: endpoints with a width or a clock of their own.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::keys::{Key, Type, key, limits};
use crate::config::settings::Settings;
use crate::config::{Code, Problem, Spec, StreamSpec, TopologyKind, TopologySpec, excerpt};

const ID: &str = "stream.endpoint.id";
const WIDTH: &str = "stream.endpoint.data_width";
const CLOCK: &str = "stream.endpoint.clock";
const MOST_CLOCKS: usize = 64;
const HIGHEST_RATIO: usize = 64;

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key(ID, Type::Number(0, limits::ENDPOINTS - 1), None,
        "The endpoint that gets a converter in the wrapper `<name>_axis`."),
    key(WIDTH, Type::Number(1, limits::DATA_WIDTH), None,
        "Its data bits, a multiple or a divisor of the link's. Default: `link.data_width`."),
    key(CLOCK, Type::Text, None,
        "Names a clock of its own: `c` adds the ports `clk_c` and `rst_c_n`."),
];

#[derive(Clone, Debug)]
pub struct StreamEndpoint {
    pub id: usize,
    pub data_width: usize,
    pub clock: Option<String>,
}

pub(super) fn apply(settings: &Settings, spec: &mut Spec, problems: &mut Vec<Problem>) {
    let mut endpoints = Vec::new();
    let (mut tables_by_id, mut clocks) = (BTreeMap::new(), BTreeSet::new());
    for (index, table) in settings.tables("stream.endpoint").iter().enumerate() {
        let mut complain = |problem: Problem| problems.push(problem.in_table(index));
        if table.lacks(ID) {
            complain(Problem::new(
                ID,
                Code::MissingKey,
                "a [[stream.endpoint]] needs an `id`",
                "add id = 0, or another",
            ));
        }
        let Some(id) = table.number(ID) else { continue };
        if let Some(first) = tables_by_id.insert(id, index) {
            let problem = Problem::new(ID, Code::Conflict, format!("endpoint {id} has two tables"), "merge them");
            complain(problem.showing(ID, Some(first), "the other"));
        }
        let data_width = table.number(WIDTH).unwrap_or(spec.stream.data_width);
        let endpoint = StreamEndpoint { id, data_width, clock: table.text(CLOCK) };
        if table.lacks(WIDTH) && table.lacks(CLOCK) {
            let message = format!("the table of endpoint {id} changes nothing");
            complain(Problem::new(ID, Code::MissingKey, message, "give it a `data_width` or a `clock`"));
        }
        check_width(data_width, &spec.stream).unwrap_or_else(&mut complain);
        if let Some(clock) = &endpoint.clock {
            check_clock(clock).unwrap_or_else(&mut complain);
            if clocks.insert(clock.clone()) && clocks.len() == MOST_CLOCKS + 1 {
                let message = format!("the endpoints have more than {MOST_CLOCKS} clocks, which is the limit");
                complain(Problem::new(CLOCK, Code::OutOfRange, message, "let endpoints share a clock"));
            }
        }
        endpoints.push((index, endpoint));
    }
    let Some(&(first, _)) = endpoints.first() else { return };
    if spec.axi.is_some() || spec.dual_plane.is_some() {
        let (what, fix) = match spec.axi {
            Some(_) => ("a memory-mapped fabric", "set `data_width` and `clock` in its [[endpoint]] tables"),
            None => ("dual planes, whose error marks and loss reports they would not carry", "remove one of the two"),
        };
        let message = format!("stream converters cannot be used with {what}");
        return problems.push(Problem::new(ID, Code::Conflict, message, fix).in_table(first));
    }
    // The topology's size is trusted only if it has passed its own checks.
    if problems.is_empty() {
        problems.extend(check_ids(&endpoints, spec));
    }
    let is_converted = |e: &StreamEndpoint| e.clock.is_some() || e.data_width != spec.stream.data_width;
    spec.stream_endpoints = endpoints.into_iter().map(|pair| pair.1).filter(is_converted).collect();
    spec.stream_endpoints.sort_by_key(|endpoint| endpoint.id);
}

fn check_width(width: usize, stream: &StreamSpec) -> Result<(), Problem> {
    let link = stream.data_width;
    let (narrow, wide) = (width.min(link), width.max(link));
    let ratio = wide / narrow;
    let (message, fix) = if wide % narrow != 0 {
        (format!("{width} bits are neither a multiple nor a divisor of the link's {link}"), "use one that is".into())
    } else if ratio > HIGHEST_RATIO {
        let message = format!("{width} bits and the link's {link} differ by a factor of {ratio}");
        (message, format!("the limit is {HIGHEST_RATIO}"))
    } else if stream.keep_width > 0 && !width.is_multiple_of(8) {
        (format!("`tkeep` marks bytes, but {width} data bits are not whole bytes"), "use a multiple of 8".into())
    } else if width < link && !stream.user_width.is_multiple_of(ratio) {
        let bits = stream.user_width;
        let message = format!("{ratio} beats share a flit, but its {bits} bits of `tuser` do not divide among them");
        (message, format!("set stream.user_width = {}", bits.next_multiple_of(ratio)))
    } else if let Some(most) = stream.max_packet_flits.filter(|&most| width > link && most < ratio) {
        let message = format!("one beat of {width} bits is {ratio} flits, but a packet may have only {most}");
        (message, format!("set stream.max_packet_flits to {ratio} or more"))
    } else {
        return Ok(());
    };
    Err(Problem::new(WIDTH, Code::Conflict, message, fix))
}

fn check_clock(name: &str) -> Result<(), Problem> {
    let why = if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        "is not made of ASCII letters, digits and _".to_owned()
    } else if name.len() > limits::NAME_LENGTH {
        format!("is longer than {} characters", limits::NAME_LENGTH)
    } else if name.strip_prefix("die").is_some_and(|rest| rest.parse::<usize>().is_ok()) {
        "is kept for a die's clock".to_owned()
    } else {
        return Ok(());
    };
    let message = format!("the clock name \"{}\" {why}", excerpt(name));
    Err(Problem::new(CLOCK, Code::BadName, message, "for example, clock = \"io\" adds clk_io and rst_io_n"))
}

/// The rules that need to know which endpoints there are. Each endpoint comes with its table's index.
fn check_ids(endpoints: &[(usize, StreamEndpoint)], spec: &Spec) -> Vec<Problem> {
    let (count, stream) = (endpoint_count(&spec.topology), &spec.stream);
    let missing = |id: usize| {
        if id >= count {
            return Some(format!("the ids are 0 to {}", count - 1));
        }
        let router = routers_of(&spec.topology, id).into_iter().find(|r| spec.topology.faults.routers.contains(r))?;
        Some(format!("its router, {router}, is in faults.routers"))
    };
    let mut problems = Vec::new();
    for (table, StreamEndpoint { id, .. }) in endpoints {
        let problem = |fix| Problem::new(ID, Code::OutOfRange, format!("there is no endpoint {id}"), fix);
        problems.extend(missing(*id).map(|fix| problem(fix).in_table(*table)));
    }
    // Only if all have one width, and it is whole flits, is no flit or beat ever partly filled.
    let width = endpoints[0].1.data_width;
    let are_alike = endpoints.iter().all(|pair| pair.1.data_width == width)
        && endpoints.len() == (0..count).filter(|&id| missing(id).is_none()).count();
    let resized = endpoints.iter().find(|pair| pair.1.data_width != stream.data_width);
    if let Some((table, endpoint)) = resized
        && stream.keep_width == 0
        && !(are_alike && width > stream.data_width)
    {
        let part = if endpoint.data_width < stream.data_width { "flit from" } else { "beat at" };
        let message = format!("without `tkeep`, a partly filled last {part} endpoint {} would look full", endpoint.id);
        problems.push(Problem::new(WIDTH, Code::Conflict, message, "set stream.keep = true").in_table(*table));
    }
    problems
}

fn endpoint_count(topology: &TopologySpec) -> usize {
    match topology.kind {
        TopologyKind::Custom => topology.custom.endpoints.len(),
        _ => topology.size.iter().product::<usize>() * topology.concentration,
    }
}

/// The routers at which an endpoint sends and receives.
fn routers_of(topology: &TopologySpec, id: usize) -> [usize; 2] {
    let TopologySpec { kind, size, .. } = topology;
    let rows = || endpoint_count(topology) / size[0];
    let ejects = |stages: usize| (stages - 1) * rows() + id / size[0];
    match kind {
        TopologyKind::Custom => [topology.custom.endpoints[id]; 2],
        TopologyKind::Bus => [0, 1],
        TopologyKind::Crossbar | TopologyKind::FatTree => [id / size[0]; 2],
        TopologyKind::Butterfly => [id / size[0], ejects(size.len())],
        TopologyKind::Omega => [id % rows(), ejects(size.len())],
        TopologyKind::Benes => [id / size[0], ejects(2 * size.len() - 1)],
        _ => [id / topology.concentration; 2],
    }
}
