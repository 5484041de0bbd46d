//! The names of stream endpoints, and the ids that flows mean by them. Letter case does not count.

use std::collections::HashMap;

use super::{DIRECTION, FROM, Flows, NAMES, TO};
use crate::config::diagnostic::nearest;
use crate::config::key::Key;
use crate::config::settings::Settings;
use crate::config::{Code, Problem, axi, excerpt, limits, text};

const LONGEST_NAME: usize = 256;

/// The names that the config itself gives to endpoints of either kind.
pub fn given(settings: &Settings) -> Vec<String> {
    let of_table = |table: &Settings| {
        let name = table.get(axi::NAME).unwrap_or_default();
        (0..table.get(axi::COUNT).unwrap_or(0)).map(|number| format!("{name}{number}")).chain([name.clone()]).collect()
    };
    let ports = settings.tables("endpoint").iter().flat_map::<Vec<_>, _>(of_table);
    settings.get(NAMES).unwrap_or_default().into_iter().chain(ports).filter(|name| !name.is_empty()).collect()
}

fn as_id(name: &str) -> Option<usize> {
    name.bytes().all(|c| c.is_ascii_digit()).then(|| name.parse().unwrap_or(usize::MAX)).filter(|_| !name.is_empty())
}

fn fault_of(name: &str) -> Option<String> {
    let why = if name.len() > LONGEST_NAME {
        format!("is longer than {LONGEST_NAME} bytes")
    } else if name.contains(char::is_control) || text::is_garbled(name) {
        "has a character that cannot be shown".to_owned()
    } else {
        return None;
    };
    Some(text::explained(format!("the name \"{}\" {why}", excerpt(name))))
}

/// Fills in the names and each flow's ids. Without `given` names, flows between numbers mean ids, and other flows name
/// the endpoints themselves.
pub fn number_streams(flows: &mut Flows, given: Option<Vec<String>>) -> Result<(), Problem> {
    let mut ids = HashMap::new();
    let is_numbered =
        flows.list.iter().all(|flow| [&flow.from, &flow.to].iter().all(|end| as_id(end.trim()).is_some()));
    let adds_names = given.is_none() && !is_numbered;
    flows.names = given.unwrap_or_default().iter().map(|name| name.trim().to_owned()).collect();
    for (id, name) in flows.names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let twin = ids.insert(text::folded(name), id);
        let twin = twin.map(|twin| format!("endpoints {twin} and {id} are both named \"{}\"", excerpt(name)));
        if let Some(why) = fault_of(name).or(twin) {
            return Err(Problem::new(NAMES.path, Code::BadName, why, "rename it"));
        }
    }
    // Where a name is a number, a number cannot also be an id.
    let takes_ids = !adds_names && flows.names.iter().all(|name| as_id(name).is_none());
    for flow in &mut flows.list {
        if flow.direction.is_some() {
            let message = "a flow between streams has no direction, since its data goes from `from` to `to`".to_owned();
            return Err(flow.problem(DIRECTION, Code::Conflict, message, "remove the direction"));
        }
        let mut id_of = |key: &Key, name: &str| {
            let refuse = |code, message, fix: String| Err(flow.problem(key, code, message, fix));
            let id = match ids.get(&text::folded(name)).copied().or(as_id(name).filter(|_| takes_ids)) {
                Some(id) => id,
                None if name.is_empty() => {
                    return refuse(Code::BadName, "a name is empty".into(), "name an endpoint".into());
                }
                None if adds_names => {
                    fault_of(name).map_or(Ok(0), |why| refuse(Code::BadName, why, "rename it".into()))?;
                    flows.names.push(name.to_owned());
                    *ids.entry(text::folded(name)).or_insert(flows.names.len() - 1)
                }
                None => {
                    let fix = nearest(name, flows.names.iter().map(String::as_str).filter(|name| !name.is_empty()))
                        .map_or("add it to `stream.names`".to_owned(), |name| format!("did you mean \"{name}\"?"));
                    return refuse(Code::UnknownValue, format!("no endpoint is named \"{}\"", excerpt(name)), fix);
                }
            };
            if id >= limits::ENDPOINTS {
                let message = format!("endpoint \"{}\" is beyond the limit of {}", excerpt(name), limits::ENDPOINTS);
                return refuse(Code::OutOfRange, message, "use fewer endpoints, with ids from 0".into());
            }
            Ok(id)
        };
        let ends = [id_of(FROM, flow.from.trim())?, id_of(TO, flow.to.trim())?];
        let name = |id: usize| flows.names.get(id).filter(|name| !name.is_empty()).cloned().unwrap_or(id.to_string());
        ([flow.from, flow.to], flow.ids) = (ends.map(name), Some(ends));
    }
    Ok(())
}
