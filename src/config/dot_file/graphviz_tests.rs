//! Random DOT texts must give the graph that Graphviz's `gvpr` reads from them.

use super::{natural_key, read};

const CASES: u64 = 4000;
/// Tells a node without the attribute from one that has it.
const CONCENTRATION: usize = 5;
const PRINT_GRAPHS: &str = r#"
    N { printf("node\t%s\t%s\n", $.name, aget($, "endpoints")); }
    E { printf("edge\t%s\t%s\t%s\n", $.tail.name, $.head.name, aget($, "dir")); }
    END_G { printf("end\t%d\n", $G.directed); }"#;
const LONG_COMMENT: &str = "/* a -- b\n} */";
/// Several spell the same name.
const NAMES: [&str; 30] = [
    "a",
    "b",
    "c",
    "d",
    "A",
    "_e",
    "r1",
    "r2",
    "r10",
    "é",
    "µ°",
    "nodes",
    "7",
    "-7",
    "7.",
    ".5",
    "-0.5",
    "\"a\"",
    "\"r\\\n1\"",
    "\"r\" + \"2\"",
    "\"\" + \"r1\"+\"0\"",
    "<b>",
    "<<i>b</i>>",
    "\"node\"",
    "\"x \\\" y\"",
    "\"x\\\\\"",
    "\"x\\y\"",
    "\"a -- b; }\"",
    "\"// /* #\"",
    "\"7\"",
];

struct Writer {
    random: fastrand::Rng,
    text: String,
    operator: &'static str,
    is_strict: bool,
}

impl Writer {
    /// One of these, and then a space or a comment.
    fn put(&mut self, choices: &[&str]) {
        self.text += choices[self.random.usize(..choices.len())];
        let gaps = ["\n", "\t", LONG_COMMENT, " // \" {\n", "\n# 3 \"x\"\n"];
        self.text += gaps.get(self.random.usize(..30)).unwrap_or(&" ");
    }

    /// A symbol needs no space after it.
    fn symbol(&mut self, symbol: &str) {
        if self.random.bool() { self.put(&[symbol]) } else { self.text += symbol }
    }

    fn keyword(&mut self, keyword: &str) {
        self.put(&[keyword, &keyword.to_uppercase(), &keyword.replace('e', "E")]);
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.random.u8(..chances) == 0
    }

    fn attribute(&mut self) {
        let (names, values): (&[&str], &[&str]) = match self.random.u8(..7) {
            0 | 1 => (&["endpoints", "\"end\" + \"points\""], &["0", "2", "\"3\"", "<4>", "\"\""]),
            2 | 3 => (&["dir", "\"dir\""], &["forward", "back", "both", "none", "\"ba\" + \"ck\"", "\"\""]),
            // What Graphviz makes of a key in a strict graph depends on the subgraph that it is in.
            4 if !self.is_strict => (&["key"], &["k", "k", "1"]),
            _ => (&["label", "color"], &NAMES),
        };
        self.put(names);
        self.symbol("=");
        self.put(values);
    }

    fn lists(&mut self, count: usize) {
        for _ in 0..count {
            self.symbol("[");
            for _ in 0..self.random.usize(..3) {
                self.attribute();
                self.put(&["", ",", ";"]);
            }
            self.symbol("]");
        }
    }

    fn operand(&mut self, depth: usize, names: &[&str]) {
        if depth < 3 && self.one_in(4) {
            if !self.one_in(3) {
                self.keyword("subgraph");
                self.put(&["", "s", "\"s\"", "cluster_t"]);
            }
            return self.block(depth + 1, names);
        }
        loop {
            self.put(names);
            for _ in 0..self.random.usize(..12).saturating_sub(9) {
                self.symbol(":");
                self.put(&["n", "sw", "\"p 1\"", "2"]);
            }
            if !self.one_in(8) {
                return;
            }
            self.symbol(",");
        }
    }

    fn block(&mut self, depth: usize, names: &[&str]) {
        self.symbol("{");
        for _ in 0..self.random.usize(..if depth == 0 { 9 } else { 4 }) {
            match self.random.usize(..13) {
                0 => self.attribute(),
                kind @ 1..=5 => {
                    self.keyword(["graph", "node", "edge", "node", "edge"][kind - 1]);
                    let count = self.random.usize(1..3);
                    self.lists(count);
                }
                _ => {
                    // Neighbours in a chain mostly draw on different names, or nearly every text would have a loop.
                    let (halves, first) = (names.split_at(names.len() / 2), self.random.usize(..2));
                    for place in 0..self.random.usize(1..4) {
                        if place > 0 {
                            self.symbol(self.operator);
                        }
                        let half = if (place + first) % 2 == 0 { halves.0 } else { halves.1 };
                        self.operand(depth, if half.is_empty() { names } else { half });
                    }
                    let count = self.random.usize(..3);
                    self.lists(count);
                }
            }
            self.put(&["", ";"]);
        }
        self.symbol("}");
    }
}

fn text(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let (is_strict, is_directed, mut names) = (random.u8(..3) == 0, random.bool(), NAMES);
    random.shuffle(&mut names);
    // With few names, the edges of a strict graph repeat.
    let count = random.usize(if is_strict { 2..8 } else { 4..20 });
    let mut writer = Writer { random, text: String::new(), operator: if is_directed { "->" } else { "--" }, is_strict };
    if is_strict {
        writer.keyword("strict");
    }
    writer.keyword(if is_directed { "digraph" } else { "graph" });
    writer.put(&["", "g", "\"my\" + \" net\"", "1.5"]);
    writer.block(0, &names[..count]);
    writer.text + "\n"
}

/// Graphviz 14 drops the rest of the line on which a graph ends, and so misses the start of a comment there.
fn with_own_last_line(text: &str) -> String {
    text.strip_suffix(&format!("{LONG_COMMENT}\n"))
        .map_or(text.to_owned(), |graph| format!("{graph}\n{LONG_COMMENT}\n"))
}

/// The routers, the router of each endpoint, and each direction of each link in order.
type Network = (usize, Vec<usize>, Vec<(usize, usize)>);

/// From the lines that `gvpr` printed for one graph. `None` if a router is linked to itself.
fn expected(lines: &[Vec<&str>]) -> Option<Network> {
    let mut nodes: Vec<_> = lines.iter().filter(|line| line[0] == "node").collect();
    nodes.sort_by_key(|node| natural_key(node[1]));
    let id = |name: &str| nodes.iter().position(|node| node[1] == name).unwrap();
    let endpoints = nodes.iter().flat_map(|node| vec![id(node[1]); node[2].parse().unwrap_or(CONCENTRATION)]).collect();
    let (mut links, is_directed) = (Vec::new(), lines.last().unwrap()[1] == "1");
    for edge in lines.iter().filter(|line| line[0] == "edge") {
        let (tail, head) = (id(edge[1]), id(edge[2]));
        links.extend((edge[3] != "back").then_some((tail, head)));
        links.extend((edge[3] != "forward" && !(edge[3].is_empty() && is_directed)).then_some((head, tail)));
    }
    links.sort_unstable();
    links.iter().all(|link| link.0 != link.1).then_some((nodes.len(), endpoints, links))
}

/// What `gvpr` prints of the graphs, and its errors.
fn gvpr(graphs: &str) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graphs).unwrap();
    let run = std::process::Command::new("gvpr").args(["-q", PRINT_GRAPHS]).arg(file.path()).output();
    let run = run.expect("gvpr is part of Graphviz");
    (String::from_utf8(run.stdout).unwrap(), String::from_utf8_lossy(&run.stderr).into())
}

#[test]
fn reads_the_graph_that_graphviz_reads() {
    let texts: Vec<_> = (0..CASES).map(text).collect();
    let mut for_graphviz: String = texts.iter().map(|text| with_own_last_line(text)).collect();
    // To Graphviz 14 these are two nodes of one name. To 2.43 they are one, as they are to nocgen.
    if gvpr("graph { <b> b }\n").0.matches("node").count() == 2 {
        for_graphviz = for_graphviz.replace("<b>", "\"b\"");
    }
    let (printed, errors) = gvpr(&for_graphviz);
    let lines: Vec<Vec<_>> = printed.lines().map(|line| line.split('\t').collect()).collect();
    let graphs: Vec<_> = lines.split_inclusive(|line| line[0] == "end").map(expected).collect();
    assert_eq!(graphs.len(), texts.len(), "{errors}");
    let linked = graphs.iter().flatten().filter(|graph| !graph.2.is_empty()).count();
    assert!(4 * linked > texts.len(), "only {linked} texts have links and no loop");

    let found = |text: &str| match read(text, CONCENTRATION) {
        Ok(graph) => {
            let back = graph.links.iter().map(|&(from, to)| (to, from));
            let mut links: Vec<_> = back.chain(graph.links.clone()).chain(graph.one_way_links).collect();
            links.sort_unstable();
            Ok(Some((graph.routers, graph.endpoints, links)))
        }
        Err(error) if error.1.contains("linked to itself") => Ok(None),
        Err(error) => Err(error),
    };
    let wrong: Vec<_> = texts.iter().zip(graphs).filter(|(text, graph)| found(text) != Ok(graph.clone())).collect();
    if let Some((text, graph)) = wrong.iter().min_by_key(|case| case.0.len()) {
        panic!("{} of {CASES} differ, such as\n{text}Graphviz: {graph:?}\nnocgen: {:?}", wrong.len(), found(text));
    }
}
