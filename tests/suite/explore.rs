//! `explore`, and jobs through a launcher.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::support::{MODEL_CACHE, Project, Run, number};

/// Quick to compile and to synthesize.
pub const TINY: &str = "size = [2]; [link]; data_width = 8; [router]; vcs = 1";
/// `tuser` costs area and changes nothing else, so the second design is beaten.
const TWO_DESIGNS: &str = "explore --vary stream.user_width=0,4 --cycles 2000";

/// Results are cached beside the models, which the tests share, so a run that must do its jobs needs a new seed.
fn new_seed() -> String {
    format!("--seed {}", fastrand::u32(..))
}

fn launched(project: &Project, arguments: &str, launcher: &str) -> Run {
    Run::of(project.command(&format!("{arguments} -c noc.toml --json")).args(["--launcher", launcher]))
}

fn write_script(project: &Project, name: &str, body: &str) {
    project.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(project.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn column(list: &Json, field: &str) -> Json {
    list.as_array().unwrap().iter().map(|entry| entry.pointer(field).unwrap().clone()).collect()
}

#[test]
fn the_front_has_ready_configs_whose_figures_are_those_of_synth_and_sweep() {
    let project = Project::new(TINY);
    let search = format!("{TWO_DESIGNS} --vary router.pipeline=two-cycle,classic,fast --max-latency 10 --out out");
    let study = project.json(&search);
    assert_eq!(column(&study["designs"], "/pareto"), json!([true, false]));
    assert_eq!(study["designs"][1]["settings"], json!({ "stream.user_width": 4, "router.pipeline": "two-cycle" }));
    assert_eq!(
        (column(&study["pruned"], "/number"), column(&study["invalid"], "/number")),
        (json!([2, 5]), json!([3, 6]))
    );
    assert!(study["invalid"][0]["reason"].as_str().unwrap().contains("unknown value \"fast\""));
    assert!(study["pruned"][0]["reason"].as_str().unwrap().contains("12.50 by analysis"));

    let ready =
        |command: &str| Run::of(&mut project.command(&format!("{command} -c out/design1.toml --json"))).ok().json();
    let (best, sweep, area) = (&study["designs"][0], ready("sweep --cycles 2000"), number(&ready("synth"), "/cells"));
    assert_eq!((&best["saturation"], &best["zero_load_latency"]), (&sweep["saturation"], &sweep["zero_load_latency"]));
    assert_eq!((number(best, "/area"), &sweep["name"]), (area, &json!("noc")));
    assert!((1.0..area).contains(&number(best, "/analytic/area_bound")));
    roxmltree::Document::parse(&project.read("out/pareto.svg")).unwrap();
    assert_eq!(project.read("out/explore.csv").lines().count(), 3);

    // Other limits, in another folder, need no new job.
    let tighter = project.json(&format!("{TWO_DESIGNS} --max-area {area} --out other"));
    assert_eq!(tighter["jobs"], json!({ "run": 0, "cached": 4 }));
    assert_eq!(column(&tighter["designs"], "/missed_limits"), json!([[], ["area"]]));

    // A ready config goes when it leaves the front, but an edited one is never lost.
    project.nocgen(&format!("{TWO_DESIGNS} --min-throughput 0.99 --out other")).exits(0, "no design meets the limits");
    assert!(!project.path("other/design1.toml").exists());
    project.edit("out/design1.toml", "vcs = 1", "vcs = 3");
    project.nocgen(&search).exits(3, "design1.toml: it has been edited");
    assert!(project.read("out/design1.toml").contains("vcs = 3"));
}

#[test]
fn a_collective_is_a_fourth_objective_with_a_limit_of_its_own() {
    let project = Project::new(TINY);
    let axis = "--vary link.data_width=1,8 --cycles 2000";
    let study = project.json(&format!("explore {axis} --collective all-reduce --bytes 64 --max-cycles 200"));
    let cycles = number(&project.json("collective --op all-reduce --bytes 64"), "/cycles");
    assert_eq!(number(&study, "/designs/0/collective_cycles"), cycles);
    assert!((1.0..=cycles).contains(&number(&study, "/designs/0/analytic/lower_bound_cycles")));
    assert!(study["pruned"][0]["reason"].as_str().unwrap().contains("at least 256 cycles"), "{study:#}");
    project.nocgen(&format!("explore {axis} --collective all-reduce")).exits(2, "give --bytes");
}

#[test]
fn a_collective_runs_on_the_engine_that_was_named() {
    let project = Project::new(TINY);
    write_script(&project, "verilator", "echo out of order; exit 1");
    write_script(&project, "launch", "grep -q Collective \"$3\" && PATH=\"$PWD:$PATH\"; exec \"$@\"");
    let study = "explore --vary link.data_width=8 --cycles 2000 --collective all-reduce --bytes 32 --retries 0";
    launched(&project, &format!("{study} --engine sliced"), "./launch").ok();
    launched(&project, &format!("{study} --engine tiled"), "./launch").exits(3, "verilator");
}

#[test]
fn analysis_prunes_across_topologies_without_any_tool() {
    let project = Project::new("size = [4, 4]");
    let search = |arguments: &str| {
        let topologies = "--vary topology={size=4x4},{kind=ring,size=16},{kind=fat-tree,radix=4,levels=2},{kind=bus}";
        Run::of(project.command(&format!("explore -c noc.toml --json {topologies} {arguments}")).env("PATH", ""))
    };
    let study = search("--vary router.vcs=1,default --max-area 1000 --min-throughput 0.6").ok().json();
    assert_eq!(column(&study["invalid"], "/number"), json!([3, 7, 8]));
    assert!(study["invalid"][0]["reason"].as_str().unwrap().contains("can deadlock"));
    let reasons = column(&study["pruned"], "/reason");
    assert_eq!(reasons[1], "its buffers alone take 24576 cells, over the area limit of 1000");
    assert!(reasons[2].as_str().unwrap().contains("bounds its throughput at 0.500"), "{reasons}");
    assert!(!project.read("rtl_out/noc_explore/pareto.svg").contains("NaN"));
    search("").exits(3, "`yosys` is not on PATH");
}

#[test]
fn bad_searches_are_refused() {
    let project = Project::new(TINY);
    let many = (1..=70).map(|n| n.to_string()).collect::<Vec<_>>().join(",");
    for (arguments, words) in [
        ("", "nothing varies"),
        ("--vary router.vcs", "write section.key=a,b,c"),
        ("--vary router.vc=1,2", "did you mean `vcs`?"),
        ("--vary router.vcs=1 --vary router.vcs=2", "given twice"),
        ("--vary router.vcs=1,2 --set router.vcs=4", "given twice"),
        ("--vary router.vcs.0.x=1,2", "unknown key `router.vcs.0.x`"),
        ("--vary router.vcs=1,2 --max-area nan", "a number above 0"),
        ("--vary router.vcs=1,2 --traffic uniform,tornado", "one --traffic"),
        ("--vary router.vcs=1,2 --traffic transpose", "transpose traffic is undefined"),
        ("--vary router.vcs=1,2 --retries 1", "--launcher"),
        (
            &format!("--vary link.data_width={many} --vary stream.user_width={many}"),
            "4900 variants are beyond the limit",
        ),
    ] {
        project.nocgen(&format!("explore {arguments}")).exits(2, words);
    }
    launched(&project, "sweep", "no-such-srun -n1").exits(3, "the launcher `no-such-srun` is not on PATH");
}

#[test]
fn an_interrupted_search_resumes_and_a_damaged_result_is_made_again() {
    let project = Project::new(TINY);
    let search = format!("{TWO_DESIGNS} {} --jobs 1 --out out", new_seed());
    let mut first = project.command(&format!("{search} -c noc.toml")).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(first.stderr.take().unwrap()).lines().map(Result::unwrap);
    let line = progress.find(|line| line.contains("user_width=0: uniform traffic")).unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(line.starts_with('[') && line.ends_with(" left"), "{line}");
    let resumed = project.nocgen(&format!("{search} --json")).ok();
    assert!(!resumed.stderr.contains("user_width=0:"), "{}", resumed.stderr);

    let results = std::fs::read_dir(project.path("out/jobs")).unwrap().flatten().map(|entry| entry.path());
    let curves = results.filter(|path| std::fs::read_to_string(path).unwrap().contains("saturation"));
    for path in curves.flat_map(|path| [std::path::Path::new(MODEL_CACHE).join(path.file_name().unwrap()), path]) {
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(path, text.replace("\"saturation\":0", "\"saturation\":9")).unwrap();
    }
    let mended = project.json(&search);
    assert_eq!((&mended["designs"], &mended["jobs"]["run"]), (&resumed.json()["designs"], &json!(2)));
}

#[test]
fn a_launched_sweep_needs_only_the_shared_folder_and_equals_a_local_one() {
    let project = Project::new(&format!("{TINY}; [routing]; algorithm = 'xy'"));
    project.write("flows.csv", "source,destination,rate\n0,1,1\n");
    let sweep = "sweep --set stream.user_width=0,4 --traffic uniform --matrix flows.csv --cycles 2000";
    project.nocgen(&format!("{sweep} --out here")).ok();
    // Like ssh, it takes one word for a shell, starts elsewhere, and does not see the user's files. Each first try fails.
    let body = "rm -f noc.toml flows.csv; mkdir \"tried $(echo \"$1\" | cksum)\" 2>/dev/null && exit 9; cd /; exec sh -c \"$1\"";
    write_script(&project, "remote", body);
    launched(&project, &format!("{sweep} --out there"), "./remote {}")
        .exits(0, "retrying noc, user_width=4: flows.csv");
    assert_eq!(project.read("here/sweep.json"), project.read("there/sweep.json"));
}

#[test]
fn a_job_that_keeps_failing_is_reported_and_loses_no_other_result() {
    let project = Project::new(TINY);
    let body = "grep -q 'user_width = 4' \"$3\" && grep -q Curve \"$3\" || exec \"$@\"; echo x >>tries; echo node on fire; exit 1";
    write_script(&project, "flaky", body);
    let run = launched(&project, &format!("{TWO_DESIGNS} --out out"), "./flaky").exits(3, "user_width=4 failed");
    let study = run.json();
    assert_eq!((column(&study["designs"], "/number"), project.read("tries")), (json!([1]), "x\nx\nx\n".into()));
    assert!(
        study["failed"][0]["reason"].as_str().unwrap().contains("node on fire")
            && project.path("out/design1.toml").exists()
    );
    let again = launched(&project, &format!("{TWO_DESIGNS} --out out"), "env").ok().json();
    assert_eq!(again["jobs"], json!({ "run": 1, "cached": 3 }));

    let sweep = launched(&project, "sweep --set stream.user_width=0,4 --cycles 2000 --retries 0", "./flaky")
        .exits(3, "on fire");
    assert_eq!(column(&sweep.json()["curves"], "/label"), json!(["noc, user_width=0, uniform"]));
    launched(&project, "sweep --retries 0 --out lost", "true").exits(3, "it must wait for the job");
}

#[test]
fn names_stay_text_and_a_ready_config_brings_its_files() {
    let project = Project::new(TINY);
    let custom =
        "name = 'noc'\n[topology]\nkind = 'custom'\nfile = 'pair.dot'\n[link]\ndata_width = 8\n[router]\nvcs = 1\n";
    project.write("=<b>&/pair.dot", "graph { a -- b }");
    project.write("=<b>&/x.toml", custom);
    project.write("bad.toml", "[topology]\nkind = 'blob'\n");
    Run::of(project.command("explore --cycles 2000 --out out -c bad.toml --config").arg("=<b>&/x.toml"))
        .exits(0, "blob");
    let table = project.read("out/explore.csv");
    assert_eq!(&csv::Reader::from_reader(table.as_bytes()).records().next().unwrap().unwrap()[1], "'=<b>&/x.toml");
    let headings = csv::Reader::from_reader(table.as_bytes()).headers().unwrap().clone();
    assert_eq!(Vec::from_iter(headings.iter().filter(|name| name.ends_with("config"))), ["base_config", "config"]);
    let picture = project.read("out/pareto.svg");
    assert!(
        roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("config==<b>&/x.toml"))
    );
    std::fs::remove_dir_all(project.path("=<b>&")).unwrap();
    Run::of(&mut project.command("check -c out/design2.toml")).exits(0, "2 routers");
}
