//! Topologies and routes from the user's files.

use crate::support::Project;

#[test]
fn dot_anynet_and_keys_give_the_same_design() {
    let project = Project::new("kind = 'custom'; routers = 3; links = [[0, 1], [1, 2]]; endpoints = [0, 0, 2]");
    project.nocgen("--out keys").ok();
    project.write("net.dot", "\u{feff}graph {\r\n a [endpoints=2]; b [endpoints=0]\r\n a -- b -- c\r\n}\r\n");
    project.write(
        "net.txt",
        "router 0 node 0 node 1 router 1\r\n\r\nRouter 2 router 1\r\nrouter 1 router 0 1\r\nnode 2 router 2",
    );
    for file in ["net.dot", "net.txt"] {
        project.write("noc.toml", format!("[topology]\nkind = 'custom'\nfile = '{file}'"));
        assert_eq!(project.nocgen("--out file").ok().stderr, "");
        assert_eq!(project.read("file/manifest.json"), project.read("keys/manifest.json"));
    }
    project.write("net.txt", "router 0 node 0 router 1 5\nrouter 1 node 1");
    project.nocgen("check").exits(0, "every link is built with one cycle");
    for (text, words) in [
        ("router 0 node 0\nrooter 1", "net.txt, line 2"),
        ("router 0 node 1", "no node 0"),
        ("", "has 0 routers"),
        ("router 0 node 0 1 2 # {", "expected `router` or `node`, not `2`"),
    ] {
        project.write("net.txt", text);
        project.nocgen("check").exits(2, words);
    }
}

#[test]
fn the_drawing_of_a_network_imports_as_that_network() {
    let project = Project::new("kind = 'spidergon'; size = 12; concentration = 2");
    let original = project.json("check --out out");
    project.write("noc.toml", "[topology]\nkind = 'custom'\nfile = 'out/topology.dot'");
    let imported = project.json("check");
    assert!(
        ["endpoints", "links", "mean_hops", "bisection_links"].iter().all(|field| imported[field] == original[field])
    );
}

#[test]
fn a_table_of_routes_is_proved_like_any_other() {
    let project =
        Project::new("kind = 'ring'; size = 3; [routing]; ordered = false; algorithm = 'file'; file = 'routes.csv'");
    let direct = "Destination;Router;Next hop\n1;0;1\n2;0;2\n0;1;0\n2;1;east\n0;2;0\n1;2;1\n2;2;local\n";
    let clockwise = "router,destination,next,class\n0,1,1,\n0,2,1,\n1,0,2,\n1,2,2,\n2,0,0,\n2,1,0,\n";
    for (table, status, words) in [
        (direct.to_owned(), 0, "deadlock-free"),
        (clockwise.to_owned(), 1, "can deadlock"),
        (
            clockwise
                .replace("1,\n", "1,1\n")
                .replace("1,2,2,", "1,2,2,1")
                .replace("1,0,2,", "1,0,2,0")
                .replace("0,\n", "0,0\n"),
            0,
            "deadlock-free",
        ),
        (direct.replace("2;0;2\n", ""), 1, "from endpoint 0 to 2 has no way on from r0"),
        (direct.replace("2;0;2", "2;0;1").replace("east", "west"), 1, "livelock"),
        (direct.replace("east", "north"), 2, "routes.csv, line 5: router 1 has no link to \"north\""),
        (format!("{direct}1;0;2"), 2, "line 9: endpoint 1 has another route"),
    ] {
        project.write("routes.csv", table);
        project.nocgen("check").exits(status, words);
    }
}
