//! The graph of a custom topology, from the config's own keys or from a file.

use std::path::Path;

use super::diagnostic::{Code, Problem};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::Graph;
use super::{anynet_file, dot_file, text};

const MAX_FILE_BYTES: u64 = 32 << 20;
pub const MOST_LINKS: usize = limits::ROUTERS * limits::PORTS;

/// What is wrong in a graph's file, and on which line.
pub type FileError = (usize, String);

pub fn graph(settings: &Settings, folder: &Path, concentration: usize, problems: &mut Vec<Problem>) -> Option<Graph> {
    let before = problems.len();
    let mut exclude = |key: &Key, other: &Key| {
        if settings.has(key) && settings.has(other) {
            problems.push(Problem::new(
                key.path,
                Code::Conflict,
                format!("`{other}` gives this already"),
                "remove one of the two",
            ));
        }
    };
    exclude(TOPOLOGY_ROUTERS, TOPOLOGY_FILE);
    exclude(TOPOLOGY_LINKS, TOPOLOGY_FILE);
    exclude(TOPOLOGY_ONE_WAY_LINKS, TOPOLOGY_FILE);
    exclude(TOPOLOGY_CONCENTRATION, TOPOLOGY_ENDPOINTS);
    let mut graph = if settings.has(TOPOLOGY_FILE) {
        let path = folder.join(settings.get(TOPOLOGY_FILE)?);
        import(&path, concentration).map_err(|problem| problems.push(problem)).ok()?
    } else if settings.lacks(TOPOLOGY_ROUTERS) {
        let fix = "add routers = 3 and links = [[0, 1], [1, 2]], or file = \"network.dot\"";
        problems.push(Problem::new(
            TOPOLOGY_ROUTERS.path,
            Code::MissingKey,
            "a custom topology needs `topology.routers`",
            fix,
        ));
        return None;
    } else {
        let routers = settings.get(TOPOLOGY_ROUTERS)?;
        Graph {
            routers,
            links: settings.get(TOPOLOGY_LINKS).unwrap_or_default(),
            one_way_links: settings.get(TOPOLOGY_ONE_WAY_LINKS).unwrap_or_default(),
            endpoints: (0..routers * concentration).map(|id| id / concentration).collect(),
            warnings: vec![],
        }
    };
    if let Some(listed) = settings.get(TOPOLOGY_ENDPOINTS) {
        let is_usual = graph.endpoints.is_empty() || graph.endpoints.iter().copied().eq(0..graph.routers);
        if settings.has(TOPOLOGY_FILE) && !is_usual && listed != graph.endpoints {
            graph.warnings.push("`topology.endpoints` replaces the endpoints that `topology.file` gives".into());
        }
        graph.endpoints = listed;
    }
    check(&graph, problems);
    (problems.len() == before).then_some(graph)
}

/// The endpoints of a grid of so many routers, as `topology.endpoints` lists them.
pub fn on_grid(settings: &Settings, routers: usize, problems: &mut Vec<Problem>) -> Option<Graph> {
    let (before, endpoints) = (problems.len(), settings.get(TOPOLOGY_ENDPOINTS)?);
    if settings.get(TOPOLOGY_CONCENTRATION).is_some_and(|each| each > 1) {
        let message = format!("`{}` gives this already", TOPOLOGY_ENDPOINTS.path);
        problems.push(Problem::new(TOPOLOGY_CONCENTRATION.path, Code::Conflict, message, "remove one of the two"));
    }
    let graph = Graph { routers, endpoints, ..Graph::default() };
    check(&graph, problems);
    (problems.len() == before).then_some(graph)
}

fn check(graph: &Graph, problems: &mut Vec<Problem>) {
    let mut refuse =
        |key, message: String, fix: String| problems.push(Problem::new(key, Code::OutOfRange, message, fix));
    let ends = |links: &[(usize, usize)]| links.iter().flat_map(|&link| <[_; 2]>::from(link)).collect();
    let named = [
        (TOPOLOGY_LINKS.path, ends(&graph.links)),
        (TOPOLOGY_ONE_WAY_LINKS.path, ends(&graph.one_way_links)),
        (TOPOLOGY_ENDPOINTS.path, graph.endpoints.clone()),
    ];
    for (key, ids) in named {
        if let Some(id) = ids.iter().find(|&&id| id >= graph.routers) {
            refuse(key, format!("there is no router {id}"), format!("the routers are 0 to {}", graph.routers - 1));
        }
    }
    for (key, links) in [(TOPOLOGY_LINKS.path, &graph.links), (TOPOLOGY_ONE_WAY_LINKS.path, &graph.one_way_links)] {
        if let Some((id, _)) = links.iter().find(|(from, to)| from == to) {
            refuse(key, format!("router {id} is linked to itself"), "remove that link".into());
        }
    }
    if !(1..=limits::ENDPOINTS).contains(&graph.endpoints.len()) {
        refuse(
            TOPOLOGY_ENDPOINTS.path,
            format!("there are {} endpoints", graph.endpoints.len()),
            format!("give 1 to {}", limits::ENDPOINTS),
        );
    }
}

fn import(path: &Path, concentration: usize) -> Result<Graph, Problem> {
    let refuse = |message: String, fix: &str| Problem::new(TOPOLOGY_FILE.path, Code::BadFile, message, fix);
    let text = text::read(path, MAX_FILE_BYTES).map_err(|error| {
        let fix = if path.is_file() {
            "name a DOT or anynet file"
        } else {
            "the path is relative to the folder of the config"
        };
        refuse(error.to_string().replacen("error: ", "", 1), fix)
    })?;
    let is_dot = dot_file::starts_a_graph(&text)
        || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("dot") || end.eq_ignore_ascii_case("gv"));
    let (graph, form) = if is_dot {
        (dot_file::read(&text, concentration), "a DOT file reads: graph { a -- b; b -- c; c [endpoints=0] }")
    } else if concentration > 1 {
        return Err(Problem::new(
            TOPOLOGY_CONCENTRATION.path,
            Code::Conflict,
            "an anynet file places its own endpoints",
            "remove the key",
        ));
    } else {
        (anynet_file::read(&text), "each line of an anynet file reads: router 0 node 0 node 1 router 1")
    };
    match graph {
        Ok(graph) if (1..=limits::ROUTERS).contains(&graph.routers) => {
            let warnings = graph.warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect();
            Ok(Graph { warnings, ..graph })
        }
        Ok(graph) => Err(refuse(
            format!("{} has {} routers, and 1 to {} are allowed", path.display(), graph.routers, limits::ROUTERS),
            form,
        )),
        Err((line, what)) => Err(refuse(format!("{}, line {line}: {}", path.display(), text::explained(what)), form)),
    }
}
