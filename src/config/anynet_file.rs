//! BookSim's anynet format: each line is a router or node, then the routers and nodes that it is joined to.
//! A link is two-way, and may be listed from either end or both.

use std::collections::{BTreeMap, BTreeSet};

use super::custom_rules::{FileError, MOST_LINKS};
use super::diagnostic::excerpt;
use super::keys::limits;
use super::spec::Graph;

#[derive(Clone, Copy)]
enum Item {
    Router(usize),
    Node(usize),
}

pub fn read(text: &str) -> Result<Graph, FileError> {
    let (mut graph, mut links, mut nodes) = (Graph::default(), BTreeSet::new(), BTreeMap::new());
    for (line, number) in text.lines().zip(1..) {
        let (items, is_slow) = items(line).map_err(|what| (number, what))?;
        if links.len() > MOST_LINKS {
            return Err((number, "there are more links than the routers can have ports".into()));
        } else if is_slow && graph.warnings.is_empty() {
            graph
                .warnings
                .push(format!("line {number} gives a link a latency, but every link is built with one cycle"));
        }
        for (place, &item) in items.iter().enumerate() {
            if let Item::Router(id) = item {
                graph.routers = graph.routers.max(id + 1);
            }
            match (items[0], item) {
                _ if place == 0 => {}
                (Item::Router(a), Item::Router(b)) if a == b => {
                    return Err((number, format!("router {a} is linked to itself")));
                }
                (Item::Router(a), Item::Router(b)) => drop(links.insert((a.min(b), a.max(b)))),
                (Item::Node(_), Item::Node(_)) => return Err((number, "a node can be joined only to a router".into())),
                (Item::Router(router), Item::Node(node)) | (Item::Node(node), Item::Router(router)) => {
                    if nodes.insert(node, (router, number)).is_some_and(|earlier| earlier.0 != router) {
                        return Err((number, format!("node {node} is joined to two routers")));
                    }
                }
            }
        }
    }
    if let Some((missing, (node, (_, line)))) = nodes.iter().enumerate().find(|(place, node)| place != node.0) {
        return Err((*line, format!("there is a node {node} but no node {missing}")));
    }
    Ok(Graph {
        links: links.into_iter().collect(),
        endpoints: nodes.into_values().map(|node| node.0).collect(),
        ..graph
    })
}

/// The items of a line, and whether it gives a latency other than 1.
fn items(line: &str) -> Result<(Vec<Item>, bool), String> {
    let line = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default().to_lowercase();
    let (mut words, mut items, mut is_slow) = (line.split_whitespace(), Vec::new(), false);
    // How many items there were at the last latency. The first item of a line has none.
    let mut timed = 1;
    while let Some(word) = words.next() {
        let mut id = || {
            let found = words.next().unwrap_or_default();
            let id = found.parse().ok().filter(|&id| id < limits::ROUTERS);
            id.ok_or_else(|| format!("`{word}` needs a number below {}, not `{}`", limits::ROUTERS, excerpt(found)))
        };
        match (word, word.parse::<u64>()) {
            ("router", _) => items.push(Item::Router(id()?)),
            ("node", _) => items.push(Item::Node(id()?)),
            (_, Ok(latency)) if items.len() > timed => (is_slow, timed) = (is_slow || latency != 1, items.len()),
            _ => return Err(format!("expected `router` or `node`, not `{}`", excerpt(word))),
        }
    }
    Ok((items, is_slow))
}
