//! The `[[stream.endpoint]]` tables: endpoints with a width or a clock of their own.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::key::keys;
use crate::config::settings::Settings;
use crate::config::{Code, Problem, excerpt, limits};

const MOST_CLOCKS: usize = 64;

keys! {
    ID = "stream.endpoint.id", Number(0, limits::ENDPOINTS - 1), None,
        "The endpoint that gets a converter in the wrapper `<name>_axis`.";
    WIDTH = "stream.endpoint.data_width", Number(1, limits::DATA_WIDTH), None,
        "Its data bits, a multiple or a divisor of the link's. Default: `link.data_width`.";
    CLOCK = "stream.endpoint.clock", Text, None,
        "Names a clock of its own: `c` adds the ports `clk_c` and `rst_c_n`.";
}

#[derive(Clone, Debug)]
pub struct StreamEndpoint {
    pub id: usize,
    /// `None` is the link's.
    pub own_width: Option<usize>,
    pub clock: Option<String>,
}

/// In the order of their tables.
pub(super) fn endpoints(settings: &Settings, problems: &mut Vec<Problem>) -> Vec<StreamEndpoint> {
    let mut endpoints = Vec::new();
    let (mut tables_by_id, mut clocks) = (BTreeMap::new(), BTreeSet::new());
    for (index, table) in settings.tables("stream.endpoint").iter().enumerate() {
        let mut complain = |problem: Problem| problems.push(problem.in_table(index));
        if table.lacks(ID) {
            complain(Problem::new(
                ID.path,
                Code::MissingKey,
                "a [[stream.endpoint]] needs an `id`",
                "add id = 0, or another",
            ));
        }
        let Some(id) = table.get(ID) else { continue };
        if let Some(first) = tables_by_id.insert(id, index) {
            let problem = Problem::new(ID.path, Code::Conflict, format!("endpoint {id} has two tables"), "merge them");
            complain(problem.showing(ID.path, Some(first), "the other"));
        }
        let endpoint = StreamEndpoint { id, own_width: table.get(WIDTH), clock: table.get(CLOCK) };
        if table.lacks(WIDTH) && table.lacks(CLOCK) {
            let message = format!("the table of endpoint {id} changes nothing");
            complain(Problem::new(ID.path, Code::MissingKey, message, "give it a `data_width` or a `clock`"));
        }
        if let Some(clock) = &endpoint.clock {
            check_clock(clock).unwrap_or_else(&mut complain);
            if clocks.insert(clock.clone()) && clocks.len() == MOST_CLOCKS + 1 {
                let message = format!("the endpoints have more than {MOST_CLOCKS} clocks, which is the limit");
                complain(Problem::new(CLOCK.path, Code::OutOfRange, message, "let endpoints share a clock"));
            }
        }
        endpoints.push(endpoint);
    }
    endpoints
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
    Err(Problem::new(CLOCK.path, Code::BadName, message, "for example, clock = \"io\" adds clk_io and rst_io_n"))
}
