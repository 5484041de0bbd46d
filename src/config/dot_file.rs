//! Graphviz DOT as a topology. Nodes are routers, numbered in the natural order of their names.
//! Of the attributes, a node's `endpoints` and an edge's `dir` count; the rest are for drawing.

use std::collections::{BTreeMap, HashSet};

use super::custom_rules::FileError;
use super::diagnostic::excerpt;
use super::keys::limits;
use super::spec::Graph;

const DEEPEST_NESTING: usize = 64;

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    Keyword(String),
    Symbol(&'a str),
}

/// The attributes that a `node` or `edge` statement has set, within braces.
#[derive(Clone, Copy)]
struct Defaults<'a> {
    endpoints: usize,
    dir: &'a str,
    depth: usize,
}

struct Parser<'a> {
    /// In reverse, each with its line.
    tokens: Vec<(Token<'a>, usize)>,
    line: usize,
    /// By name, each node's endpoints.
    nodes: BTreeMap<&'a str, usize>,
    /// The two ends, and whether the link is two-way.
    edges: Vec<(&'a str, &'a str, bool)>,
}

pub fn read(text: &str, concentration: usize) -> Result<Graph, FileError> {
    let mut parser = Parser { tokens: tokens(text)?, line: 1, nodes: BTreeMap::new(), edges: Vec::new() };
    let is_strict = parser.keyword("strict");
    let dir = if parser.keyword("digraph") { "forward" } else { "none" };
    if dir == "none" && !parser.keyword("graph") {
        return Err(parser.expected("`graph` or `digraph`"));
    }
    parser.name().ok();
    parser.block(Defaults { endpoints: concentration, dir, depth: 0 })?;
    if !parser.tokens.is_empty() {
        return Err(parser.expected("the end of the file"));
    }

    let mut nodes: Vec<_> = parser.nodes.into_iter().collect();
    nodes.sort_by_cached_key(|node| natural_key(node.0));
    let ids: BTreeMap<_, _> = nodes.iter().enumerate().map(|(id, node)| (node.0, id)).collect();
    let endpoints = nodes.iter().enumerate().flat_map(|(id, node)| std::iter::repeat_n(id, node.1));
    let mut graph =
        Graph { routers: nodes.len(), endpoints: endpoints.take(limits::ENDPOINTS + 1).collect(), ..Graph::default() };
    let mut seen = HashSet::new();
    for (from, to, is_two_way) in parser.edges.into_iter().map(|(from, to, both)| (ids[from], ids[to], both)) {
        if seen.insert(if is_two_way { (from.min(to), from.max(to)) } else { (from, to) }) || !is_strict {
            if is_two_way { &mut graph.links } else { &mut graph.one_way_links }.push((from, to));
        }
    }
    Ok(graph)
}

/// Orders `r2` before `r10`.
fn natural_key(name: &str) -> Vec<(bool, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| if run[0].is_ascii_digit() { (false, run.len(), run) } else { (true, 0, run) }).collect()
}

fn tokens(mut text: &str) -> Result<Vec<(Token<'_>, usize)>, FileError> {
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some(first) = text.chars().next() {
        let unclosed = || (line, format!("this `{first}` is never closed"));
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let (token, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first == '#' || text.starts_with("//") => (None, text.find('\n').unwrap_or(text.len())),
            _ if text.starts_with("/*") => (None, text[2..].find("*/").ok_or_else(unclosed)? + 4),
            _ if text.starts_with("--") || text.starts_with("->") => (Some(Token::Symbol("--")), 2),
            '"' | '<' => {
                let (mut depth, mut is_escaped) = (1, false);
                let closes = |c| {
                    depth += if first == '<' {
                        i32::from(c == '<') - i32::from(c == '>')
                    } else {
                        -i32::from(c == '"' && !is_escaped)
                    };
                    is_escaped = c == '\\' && !is_escaped;
                    depth == 0
                };
                let end = 1 + text[1..].find(closes).ok_or_else(unclosed)?;
                (Some(Token::Name(&text[1..end])), end + 1)
            }
            _ if is_word(first) || first == '-' => {
                let word =
                    &text[..text.char_indices().skip(1).find(|&(_, c)| !is_word(c)).map_or(text.len(), |end| end.0)];
                let is_keyword = ["strict", "graph", "digraph", "subgraph", "node", "edge"]
                    .iter()
                    .any(|k| k.eq_ignore_ascii_case(word));
                (Some(if is_keyword { Token::Keyword(word.to_lowercase()) } else { Token::Name(word) }), word.len())
            }
            _ => (Some(Token::Symbol(&text[..first.len_utf8()])), first.len_utf8()),
        };
        tokens.extend(token.map(|token| (token, line)));
        line += text[..length].matches('\n').count();
        text = &text[length..];
    }
    tokens.reverse();
    Ok(tokens)
}

impl<'a> Parser<'a> {
    fn take_if(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        let (token, line) = self.tokens.pop_if(|next| is_wanted(&next.0))?;
        self.line = line;
        Some(token)
    }

    fn symbol(&mut self, symbol: &str) -> bool {
        self.take_if(|token| *token == Token::Symbol(symbol)).is_some()
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.take_if(|token| matches!(token, Token::Keyword(word) if word == keyword)).is_some()
    }

    fn name(&mut self) -> Result<&'a str, FileError> {
        match self.take_if(|token| matches!(token, Token::Name(_))) {
            Some(Token::Name(name)) => Ok(name),
            _ => Err(self.expected("a name")),
        }
    }

    fn expected(&self, wanted: &str) -> FileError {
        match self.tokens.last() {
            Some((Token::Name(found) | Token::Symbol(found), line)) => {
                (*line, format!("expected {wanted}, not `{}`", excerpt(found)))
            }
            Some((Token::Keyword(found), line)) => (*line, format!("expected {wanted}, not `{found}`")),
            None => (self.line, format!("expected {wanted}, but the file ends")),
        }
    }

    /// Statements in braces. Gives the nodes that they name.
    fn block(&mut self, mut defaults: Defaults<'a>) -> Result<Vec<&'a str>, FileError> {
        defaults.depth += 1;
        if defaults.depth > DEEPEST_NESTING {
            return Err((self.line, format!("subgraphs are nested more than {DEEPEST_NESTING} deep")));
        } else if !self.symbol("{") {
            return Err(self.expected("`{`"));
        }
        let mut named = Vec::new();
        while !self.symbol("}") {
            if self.keyword("graph") || self.keyword("node") || self.keyword("edge") {
                defaults = self.attributes(defaults)?.0;
            } else if self.tokens.iter().rev().nth(1).is_some_and(|second| second.0 == Token::Symbol("=")) {
                self.name().and_then(|_| self.symbol("=").then(|| self.name()).transpose())?;
            } else if !self.symbol(";") && !self.symbol(",") {
                named.extend(self.nodes_or_edges(defaults)?);
            }
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }

    fn nodes_or_edges(&mut self, defaults: Defaults<'a>) -> Result<Vec<&'a str>, FileError> {
        let mut chain = vec![self.operand(defaults)?];
        while self.symbol("--") {
            chain.push(self.operand(defaults)?);
        }
        let (Defaults { endpoints, dir, .. }, sets_endpoints) = self.attributes(defaults)?;
        if chain.len() == 1 && sets_endpoints {
            self.nodes.extend(chain[0].iter().map(|&name| (name, endpoints)));
        }
        for (&from, &to) in
            chain.windows(2).flat_map(|pair| pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to))))
        {
            if from == to {
                return Err((self.line, format!("`{}` is linked to itself", excerpt(from))));
            } else if self.edges.len() >= limits::ROUTERS * limits::PORTS {
                return Err((self.line, "there are more links than the routers can have ports".into()));
            }
            self.edges.push(if dir == "back" { (to, from, false) } else { (from, to, dir != "forward") });
        }
        Ok(chain.concat())
    }

    /// A subgraph, or nodes with commas between.
    fn operand(&mut self, defaults: Defaults<'a>) -> Result<Vec<&'a str>, FileError> {
        if self.keyword("subgraph") || self.tokens.last().is_some_and(|next| next.0 == Token::Symbol("{")) {
            self.name().ok();
            return self.block(defaults);
        }
        let mut names = Vec::new();
        while names.is_empty() || self.symbol(",") {
            let name = self.name()?;
            self.nodes.entry(name).or_insert(defaults.endpoints);
            names.push(name);
            while self.symbol(":") {
                self.name()?;
            }
        }
        Ok(names)
    }

    /// The defaults with these attributes applied, and whether they set `endpoints`.
    fn attributes(&mut self, mut values: Defaults<'a>) -> Result<(Defaults<'a>, bool), FileError> {
        let mut sets_endpoints = false;
        while self.symbol("[") {
            while !self.symbol("]") {
                if self.symbol(",") || self.symbol(";") || self.symbol("+") {
                    continue;
                }
                let key = self.name()?.to_lowercase();
                let value = if self.symbol("=") { self.name()? } else { "" };
                let refuse = |wanted: String| (self.line, format!("`{key}` takes {wanted}, not `{}`", excerpt(value)));
                if key == "endpoints" {
                    let count = value.trim().parse().ok().filter(|&count| count <= limits::PORTS);
                    (values.endpoints, sets_endpoints) =
                        (count.ok_or_else(|| refuse(format!("0 to {}", limits::PORTS)))?, true);
                } else if key == "dir" {
                    let dir =
                        ["forward", "back", "both", "none"].into_iter().find(|dir| dir.eq_ignore_ascii_case(value));
                    values.dir = dir.ok_or_else(|| refuse("forward, back, both or none".into()))?;
                }
            }
        }
        Ok((values, sets_endpoints))
    }
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn reads_the_whole_language() {
        let text = "# made by hand\nstrict DiGraph \"my net\" { rankdir=LR; /* a\nremark */ edge [color=\"a \\\" ] b\"]\n\
                    r10 -> r2:n -> \"r1\" [dir=both, label=<<b>x</b>>]; r2 -> r10 [dir=none] // again\n\
                    subgraph s { node [endpoints=0]; hub } r1 -> { hub r10 }; r1 [endpoints=2] }";
        let graph = read(text, 1).unwrap();
        assert_eq!((graph.routers, graph.endpoints), (4, vec![1, 1, 2, 3]));
        assert_eq!((graph.links, graph.one_way_links), (vec![(3, 2), (2, 1)], vec![(1, 0), (1, 3)]));
    }

    #[test]
    fn names_the_line_of_an_error() {
        for (text, line, words) in [
            ("graph {\na -- b\nb -- }", 3, "expected a name, not `}`"),
            ("graph {\na -- b", 2, "the file ends"),
            ("graph {\n\"a -- b }", 2, "never closed"),
            ("graph { a -- a }", 1, "linked to itself"),
            ("graph { a [endpoints=many] }", 1, "takes 0 to 64"),
            (&format!("graph {}", "{".repeat(9999)), 1, "nested"),
        ] {
            assert!(read(text, 1).is_err_and(|error| error.0 == line && error.1.contains(words)), "{text}");
        }
    }
}
