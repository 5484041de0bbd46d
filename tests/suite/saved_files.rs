//! Files as people save them: their encodings, what nocgen leaves out of them, and those beyond the limits.

use crate::support::{Project, assert_near};

const SHORT_RUN: &str = "sim --warmup 0 --cycles 200";

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

#[track_caller]
fn assert_warns(project: &Project, arguments: &str, words: &str) {
    let run = project.nocgen(&format!("{arguments} --json")).ok();
    assert!(run.stderr.contains(words), "{}", run.stderr);
    assert!(run.json()["warnings"].as_array().unwrap().iter().any(|text| text.as_str().unwrap().contains(words)));
}

#[test]
fn a_stray_byte_does_no_harm_in_a_comment() {
    let project = Project::new("");
    let config = "[topology]\n\u{a0}kind =\u{a0}'custom'\nfile = 'café\u{a0}1.dot'\n";
    project.write("noc.toml", [latin1("# für\n"), config.into()].concat());
    project.write("café\u{a0}1.dot", latin1("graph { a -- b [label=\"5 µm\"] // für\n b -- c }"));
    assert_eq!(project.json("check")["routers"], 3);
    project.write("café\u{a0}1.dot", latin1("graph { é -- b; è -- b }"));
    project.nocgen("check").exits(2, "save the file as UTF-8");
}

#[test]
fn text_that_cannot_be_decoded_is_to_be_saved_as_utf8() {
    let project = Project::new("size = [2, 2]");
    project.write("step.toml", latin1("[data]\nsize = 4\nbytes = '1\u{a0}KiB'"));
    project.write("m.csv", latin1("source;destination;rate\n0;1;10\u{a0}%"));
    project.write("latin.toml", latin1("[topology]\nkind = 'custom'\nfile = 'café.dot'"));
    project.write("unmarked.toml", "[topology]\nsize = 2".bytes().flat_map(|byte| [byte, 0]).collect::<Vec<_>>());
    project.write("net.txt", latin1("router 0\u{a0}node 0"));
    project.write("anynet.toml", "[topology]\nkind = 'custom'\nfile = 'net.txt'");
    for arguments in [
        "workload step.toml -c noc.toml",
        "sim --matrix m.csv -c noc.toml",
        "check -c latin.toml",
        "check -c unmarked.toml",
        "check -c anynet.toml",
    ] {
        crate::support::Run::of(&mut project.command(arguments)).exits(2, "save the file as UTF-8");
    }
}

#[test]
fn what_a_design_leaves_out_of_its_files_is_named() {
    let project = Project::new("kind = 'custom'; file = 'net.dot'");
    project.write("net.dot", "graph { a -- b [latency=5]; a [endpoints=2] }");
    assert_warns(&project, "check", "net.dot: only a node's `endpoints` and an edge's `dir`");
    assert_warns(&project, "check --set topology.endpoints=[0,1]", "`topology.endpoints` replaces");
    let project = Project::new("size = [2]; [routing]; algorithm = 'file'; file = 'routes.csv'");
    project.write("routes.csv", "router,destination,next,cost\n0,1,1,5\n1,0,0,5\n");
    assert_warns(&project, "check", "are ignored: \"cost\"");
    project.write("routes.csv", "router,destination,port\n0,1,1\n1,0,0\n");
    project.nocgen("check").exits(2, "line 2: 1 could be a port's number or a router's");
}

#[test]
fn traffic_has_its_units_converted_and_its_other_columns_named() {
    let project = Project::new("size = [2, 2]");
    project.write("t.csv", "cycle,source,destination,flits,depends\n0,0,3,4,\n");
    assert_warns(&project, "sim --trace t.csv", "are ignored: \"depends\"");
    project.write("m.csv", "source,destination,rate (packets/cycle),note\n0,3,0.1,x\n");
    assert_warns(&project, &format!("{SHORT_RUN} --matrix m.csv"), "are ignored: \"note\"");
    assert_near(&project.json(&format!("{SHORT_RUN} --matrix m.csv --packet-flits 6")), "/rate", 0.6 / 4.0, 1e-12);
    project.write("m.csv", "source,destination,rate (MB/s)\n0,3,800\n");
    project.nocgen("sim --matrix m.csv").exits(2, "or scale them to a load with --rate");
    assert_eq!(project.json(&format!("{SHORT_RUN} --matrix m.csv --rate 0.1"))["rate"], 0.1);
}

#[test]
fn a_size_may_have_a_fraction_that_comes_to_whole_bytes() {
    let project = Project::new("size = [2, 2]");
    let refused = |bytes: &str| {
        // With more ranks than endpoints, a size that is accepted leads to another error and not to a simulation.
        project.write("step.toml", format!("[data]\nsize = 5\nbytes = '{bytes}'"));
        project.nocgen("workload step.toml")
    };
    refused("1.5KiB").exits(2, "multiply to 5 ranks");
    refused("0.3KiB").exits(2, "`data.bytes` is 0.3KiB, which is not a whole number of bytes");
    project.nocgen("collective --bytes 0.3KiB").exits(2, "not a whole number of bytes");
}

#[test]
fn a_key_cannot_have_two_meanings() {
    let project = Project::new("size = [2, 2]");
    project.nocgen("check --set topology.size=1,024").exits(2, "write 1024 or 1x024");
    project.write("step.toml", "'data.size' = 2\n[data]\nsize = 4\nbytes = 64");
    project.nocgen("workload step.toml").exits(2, "`data.size` is given twice");
    project.write("noc.toml", "'topology.size' = 3\n[topology]\nsize = 2");
    project.nocgen("check").exits(2, "`topology.size` is given twice");
}

#[test]
fn only_the_first_of_many_errors_are_shown() {
    let project = Project::new("size = [2, 2]");
    let lines = |line: &str| (0..20_000).map(|id| line.replace('N', &id.to_string())).collect::<String>();
    project.write("step.toml", lines("kN = 1\n"));
    let mut runs = vec![project.nocgen("workload step.toml")];
    for line in ["kN = 1\n", "= N\n", "[[link.override]]\n"] {
        project.write("noc.toml", format!("topology.size = 2\n{}", lines(line)));
        runs.push(project.nocgen("check"));
    }
    for run in runs {
        assert_eq!(run.exits(2, "there are more errors than these 50").stderr.matches("error[").count(), 50);
    }
}
