use super::read;

#[test]
fn numbers_routers_and_orders_links() {
    let text = "# made by hand\nstrict DiGraph \"my net\" { rankdir=LR; /* a\nremark */ edge [color=\"a \\\" ] b\"]\n\
                r10 -> r2:n -> \"r1\" [dir=both, label=<<b>x</b>>]; r10 -> r2 [dir=none] // again\n\
                subgraph s { node [endpoints=0]; hub } r1 -> { r10 hub }; r1 [endpoints=2] }";
    let graph = read(text, 1).unwrap();
    assert_eq!((graph.routers, graph.endpoints, graph.warnings), (4, vec![1, 1, 2, 3], vec![]));
    assert_eq!((graph.links, graph.one_way_links), (vec![(3, 2), (2, 1)], vec![(1, 0), (1, 3)]));
}

#[test]
fn names_what_it_does_not_build_as_written() {
    for (body, words) in [
        ("a -- b [latency=5]\nb [endpoint=0]", "`latency` on an edge (line 1), `endpoint` on a node (line 2)"),
        ("node [dir=back] edge [endpoints=2] a -- b", "`dir` on a node (line 1), `endpoints` on an edge"),
        ("endpoints=2 a -- b", "`endpoints` on a graph"),
        ("a -- b [style=\"bold,invis\"]", "but are built: `a -- b`"),
        ("a -- b; { node [style=invis] c }", "but are built: `c`"),
        ("{ a -- b } [endpoints=2]", "on line 1 apply to nothing"),
    ] {
        let warnings = read(&format!("graph {{ {body} }}"), 1).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{body}: {warnings:?}");
    }
}

#[test]
fn names_the_line_of_an_error() {
    let many = |count: usize, stem: &str| (0..count).map(|id| format!("{stem}{id} ")).collect::<String>();
    for (text, line, words) in [
        ("graph {\na -- b\nb -- }", 3, "expected a name, not `}`"),
        ("graph {\na -- b", 2, "the file ends"),
        ("graph {\n\"a -- b }", 2, "never closed"),
        ("graph { a -- a }", 1, "linked to itself"),
        ("graph { a\n-> b }", 2, "expected `--`, since this is a `graph`"),
        ("graph { a – b }", 1, "not `–`"),
        ("graph { a - b }", 1, "does not read `-` as one name"),
        ("graph { r1.5 -- b }", 1, "does not read `r1.5` as one name"),
        ("graph { 2a -- b }", 1, "put it in quotes"),
        ("graph { caf\u{fffd} -- b }", 1, "save the file as UTF-8"),
        ("strict graph { a -- b; a -- b [key=1] }", 1, "`strict` forbids"),
        ("graph { a [endpoints=many] }", 1, "takes 0 to 64"),
        (&format!("graph {}", "{".repeat(9999)), 1, "nested"),
        (&format!("graph {{ {}", many(9000, "r")), 1, "more than 8192 routers"),
        (&format!("graph {{ {}", "{}".repeat(70_000)), 1, "more than 65536 subgraphs"),
        (&format!("strict graph {{ {{ {} }} -- {{ {} }}", many(4000, "a"), many(4000, "b")), 1, "are named more than"),
    ] {
        assert!(read(text, 1).is_err_and(|error| error.0 == line && error.1.contains(words)), "{words}");
    }
}
