//! Graphviz DOT as a topology. Nodes are routers, numbered in the natural order of their names.
//! A test holds this reader to the graph that Graphviz reads.

mod attributes;
mod tokens;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use attributes::{Attributes, Direction, Owner, listed, readable};
use tokens::{Name, Tokens};

use super::custom_rules::{FileError, MOST_LINKS};
use super::diagnostic::excerpt;
use super::keys::limits;
use super::spec::Graph;

const DEEPEST_NESTING: usize = 64;
const MOST_SUBGRAPHS: usize = 1 << 16;
/// Of nodes and edges, however often each is repeated. A short text can join large subgraphs again and again.
const MOST_MENTIONS: usize = 1 << 22;
const ROOT: usize = 0;

/// The graph or a subgraph. One that is named again goes on where it left off.
#[derive(Default)]
struct Scope {
    parent: Option<usize>,
    node_defaults: Attributes,
    edge_defaults: Attributes,
    nodes: BTreeSet<usize>,
}

/// One side of an edge.
enum Operand {
    Nodes(Vec<usize>),
    Subgraph(usize),
}

/// An edge's tail and head.
type Ends = (usize, usize);

struct Edge<'a> {
    ends: Ends,
    key: Option<Cow<'a, str>>,
    attributes: Attributes,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    attributes: attributes::Reader,
    is_strict: bool,
    is_directed: bool,
    scopes: Vec<Scope>,
    /// By parent and name.
    scope_ids: HashMap<(usize, Cow<'a, str>), usize>,
    nodes: Vec<(Cow<'a, str>, Attributes)>,
    node_ids: HashMap<Cow<'a, str>, usize>,
    edges: Vec<Edge<'a>>,
    /// The edges that a later statement can name again: those with a key, and all in a strict graph.
    edge_ids: HashMap<(Ends, Option<Cow<'a, str>>), usize>,
    mentions: usize,
    /// The line of attributes that follow a subgraph, and so apply to nothing.
    stray_attributes: Option<usize>,
}

pub fn starts_a_graph(text: &str) -> bool {
    Tokens::new(text).is_ok_and(|tokens| ["strict", "graph", "digraph"].iter().any(|keyword| tokens.sees(keyword)))
}

pub fn read(text: &str, concentration: usize) -> Result<Graph, FileError> {
    let mut tokens = Tokens::new(text)?;
    let (is_strict, is_directed) = (tokens.take("strict")?, tokens.take("digraph")?);
    if !is_directed && !tokens.take("graph")? {
        return Err(tokens.expected("`graph` or `digraph`"));
    } else if tokens.sees_name() {
        tokens.name()?;
    }
    let mut parser = Parser {
        tokens,
        attributes: attributes::Reader::new(),
        is_strict,
        is_directed,
        scopes: vec![Scope::default()],
        scope_ids: HashMap::new(),
        nodes: Vec::new(),
        node_ids: HashMap::new(),
        edges: Vec::new(),
        edge_ids: HashMap::new(),
        mentions: 0,
        stray_attributes: None,
    };
    parser.block(ROOT)?;
    if !parser.tokens.is_at_end() {
        return Err(parser.tokens.expected("the end of the file"));
    }
    Ok(parser.graph(concentration))
}

/// Orders `r2` before `r10`.
fn natural_key(name: &str) -> Vec<(bool, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| if run[0].is_ascii_digit() { (false, run.len(), run) } else { (true, 0, run) }).collect()
}

impl<'a> Parser<'a> {
    fn graph(&self, concentration: usize) -> Graph {
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        order.sort_by_cached_key(|&node| natural_key(&self.nodes[node].0));
        let mut graph = Graph { routers: order.len(), warnings: self.warnings(), ..Graph::default() };
        let mut ids = vec![0; order.len()];
        for (id, &node) in order.iter().enumerate() {
            ids[node] = id;
            let endpoints = self.nodes[node].1.endpoints.flatten().unwrap_or(concentration);
            graph.endpoints.extend(std::iter::repeat_n(id, endpoints));
        }
        let usual = if self.is_directed { Direction::Forward } else { Direction::Both };
        for edge in &self.edges {
            let (from, to) = (ids[edge.ends.0], ids[edge.ends.1]);
            match edge.attributes.direction.flatten().unwrap_or(usual) {
                Direction::Forward => graph.one_way_links.push((from, to)),
                Direction::Back => graph.one_way_links.push((to, from)),
                Direction::Both => graph.links.push((from, to)),
            }
        }
        graph
    }

    fn warnings(&self) -> Vec<String> {
        let name = |node: usize| excerpt(&self.nodes[node].0);
        let nodes = (0..self.nodes.len()).filter(|&node| self.nodes[node].1.is_invisible == Some(true));
        let edges = self.edges.iter().filter(|edge| edge.attributes.is_invisible == Some(true));
        let edges = edges.map(|edge| format!("{} {} {}", name(edge.ends.0), self.operator(), name(edge.ends.1)));
        let invisible = listed(nodes.map(name).chain(edges).map(|text| format!("`{text}`")))
            .map(|names| format!("these are invisible in the drawing, but are built: {names}"));
        let stray = (self.stray_attributes)
            .map(|line| format!("the attributes after the subgraph on line {line} apply to nothing, as in Graphviz"));
        [self.attributes.warning(), invisible, stray].into_iter().flatten().collect()
    }

    fn operator(&self) -> &'static str {
        if self.is_directed { "->" } else { "--" }
    }

    fn refuse<T>(&self, what: String) -> Result<T, FileError> {
        Err((self.tokens.line, what))
    }

    fn mention(&mut self, count: usize) -> Result<(), FileError> {
        self.mentions += count;
        if self.mentions > MOST_MENTIONS {
            return self.refuse(format!("nodes and edges are named more than {MOST_MENTIONS} times"));
        }
        Ok(())
    }

    /// This scope and those around it.
    fn outwards(&self, scope: usize) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| Some(&self.scopes[scope.parent?]))
    }

    /// Statements in braces.
    fn block(&mut self, scope: usize) -> Result<(), FileError> {
        if self.outwards(scope).count() > DEEPEST_NESTING {
            return self.refuse(format!("subgraphs are nested more than {DEEPEST_NESTING} deep"));
        } else if !self.tokens.take("{")? {
            return Err(self.tokens.expected("`{`"));
        }
        while !self.tokens.take("}")? {
            if self.tokens.take("graph")? {
                self.attributes.lists(&mut self.tokens, Owner::Graph)?;
            } else if self.tokens.take("node")? {
                let defaults = &mut self.scopes[scope].node_defaults;
                *defaults = self.attributes.lists(&mut self.tokens, Owner::Node)?.0.or(*defaults);
            } else if self.tokens.take("edge")? {
                let defaults = &mut self.scopes[scope].edge_defaults;
                *defaults = self.attributes.lists(&mut self.tokens, Owner::Edge)?.0.or(*defaults);
            } else if !self.tokens.take(";")? && !self.tokens.take(",")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    /// An attribute of the graph, some nodes, a subgraph, or a chain of edges.
    fn statement(&mut self, scope: usize) -> Result<(), FileError> {
        let first = self.tokens.sees_name().then(|| self.tokens.name()).transpose()?;
        if let Some(name) = &first
            && self.tokens.take("=")?
        {
            let value = self.tokens.name()?.text;
            return self.attributes.one(Owner::Graph, &name.text, &value, self.tokens.line).map(drop);
        }
        let mut chain = vec![self.operand(scope, first)?];
        while self.tokens.take(self.operator())? {
            chain.push(self.operand(scope, None)?);
        }
        if self.tokens.sees("--") || self.tokens.sees("->") {
            let kind = if self.is_directed { "digraph" } else { "graph" };
            return Err(self.tokens.expected(&format!("`{}`, since this is a `{kind}`", self.operator())));
        }
        let has_attributes = self.tokens.sees("[");
        let owner = if chain.len() > 1 { Owner::Edge } else { Owner::Node };
        let (attributes, key) = self.attributes.lists(&mut self.tokens, owner)?;
        match &chain[..] {
            [Operand::Nodes(nodes)] => {
                nodes.iter().for_each(|&node| self.nodes[node].1 = attributes.or(self.nodes[node].1))
            }
            [Operand::Subgraph(_)] if has_attributes => self.stray_attributes = Some(self.tokens.line),
            _ => {}
        }
        let defaults = self.outwards(scope).fold(Attributes::default(), |inner, outer| inner.or(outer.edge_defaults));
        for pair in chain.windows(2) {
            let (tails, heads) = (self.members(&pair[0]), self.members(&pair[1]));
            self.mention((tails.len() * heads.len()).max(tails.len() + heads.len()))?;
            for ends in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| (tail, head))) {
                self.edge(Edge { ends, key: key.clone(), attributes }, defaults)?;
            }
        }
        Ok(())
    }

    /// A subgraph's are in the order of their names, which sets the order of a router's ports.
    fn members(&self, operand: &Operand) -> Vec<usize> {
        match operand {
            Operand::Nodes(nodes) => nodes.clone(),
            Operand::Subgraph(scope) => {
                let mut nodes: Vec<_> = self.scopes[*scope].nodes.iter().copied().collect();
                nodes.sort_by_key(|&node| &self.nodes[node].0);
                nodes
            }
        }
    }

    /// Adds an edge, or else sets the attributes of the one that it names again.
    fn edge(&mut self, edge: Edge<'a>, defaults: Attributes) -> Result<(), FileError> {
        let (tail, head) = edge.ends;
        if tail == head {
            return self.refuse(format!("`{}` is linked to itself", excerpt(&self.nodes[tail].0)));
        } else if self.edges.len() >= MOST_LINKS {
            return self.refuse("there are more links than the routers can have ports".into());
        }
        let mut id = self.edges.len();
        if self.is_strict || edge.key.is_some() {
            let ends = if self.is_directed { edge.ends } else { (tail.min(head), tail.max(head)) };
            id = *self.edge_ids.entry((ends, edge.key.clone().filter(|_| !self.is_strict))).or_insert(id);
        }
        match self.edges.get_mut(id) {
            None => self.edges.push(Edge { attributes: edge.attributes.or(defaults), ..edge }),
            Some(known) if edge.key.is_none() || edge.key == known.key => {
                known.attributes = edge.attributes.or(known.attributes);
            }
            Some(_) => return self.refuse("a new `key` asks for a second edge, which `strict` forbids".into()),
        }
        Ok(())
    }

    /// A subgraph, or nodes with commas between. `first` is a name that has been taken already.
    fn operand(&mut self, scope: usize, mut first: Option<Name<'a>>) -> Result<Operand, FileError> {
        if first.is_none() && (self.tokens.take("subgraph")? || self.tokens.sees("{")) {
            return self.subgraph(scope).map(Operand::Subgraph);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.tokens.take(",")? {
            let name = first.take().map_or_else(|| self.tokens.name(), Ok)?;
            nodes.push(self.node(scope, name)?);
            while self.tokens.take(":")? {
                self.tokens.name()?;
            }
        }
        Ok(Operand::Nodes(nodes))
    }

    fn subgraph(&mut self, parent: usize) -> Result<usize, FileError> {
        let mut id = self.scopes.len();
        if self.tokens.sees_name() {
            let name = readable(self.tokens.name()?.text, self.tokens.line)?;
            id = *self.scope_ids.entry((parent, name)).or_insert(id);
        }
        if id > MOST_SUBGRAPHS {
            return self.refuse(format!("there are more than {MOST_SUBGRAPHS} subgraphs"));
        } else if id == self.scopes.len() {
            self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        }
        self.mention(1)?;
        self.block(id).map(|()| id)
    }

    /// Defaults apply only where a node is first named.
    fn node(&mut self, mut scope: usize, name: Name<'a>) -> Result<usize, FileError> {
        if name.needs_quotes {
            return self
                .refuse(format!("Graphviz does not read `{}` as one name; put it in quotes", excerpt(&name.text)));
        }
        let name = readable(name.text, self.tokens.line)?;
        let id = *self.node_ids.entry(name.clone()).or_insert(self.nodes.len());
        if id == limits::ROUTERS {
            return self.refuse(format!("there are more than {} routers", limits::ROUTERS));
        } else if id == self.nodes.len() {
            let defaults =
                self.outwards(scope).fold(Attributes::default(), |inner, outer| inner.or(outer.node_defaults));
            self.nodes.push((name, defaults));
        }
        self.mention(1)?;
        while let Some(parent) = self.scopes[scope].parent
            && self.scopes[scope].nodes.insert(id)
        {
            self.mention(1)?;
            scope = parent;
        }
        Ok(id)
    }
}

#[cfg(test)]
mod graphviz_tests;
#[cfg(test)]
mod tests;
