//! `model`: the library, its header, its Python module and its examples.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use crate::axi_support::neighbours;
use crate::packets::logged;
use crate::support::{Project, Run, cases, number, repository};

const MESH: &str = "size = [2, 2]";
const STRICT: &str = "-Wall -Wextra -Wpedantic -Werror";

fn modelled(shape: &str) -> Project {
    let project = Project::new(shape);
    project.nocgen("model --out .").ok();
    project
}

fn copy_in(project: &Project, folder: &str, file: &str) {
    project.write(file, std::fs::read(repository().join(folder).join(file)).unwrap());
}

/// Compiles a program, and runs it with no tool and no cache in reach.
fn compiled(project: &Project, compiler: &str, arguments: &str) -> Run {
    let arguments = format!("{arguments} {STRICT} -L. -Wl,-rpath,$ORIGIN -o program");
    project.tool("", compiler, arguments.split(' ')).ok();
    Run::of(Command::new(project.path("program")).env_clear())
}

fn python(project: &Project, statements: &str) -> Run {
    project.tool("", "python3", ["-c", &format!("from noc_model import *\nmodel = Model()\n{statements}")])
}

/// Requires that the library gives each packet of a run of `sim` the same times.
fn assert_agrees(project: &Project, arguments: &str) {
    let (_, rows) = logged(project, arguments);
    copy_in(project, "tests/cosim", "replay.py");
    assert!(rows.iter().any(|row| row.entered > Some(row.created)), "no packet had to queue");
    project.tool("", "python3", ["replay.py"]).exits(0, &format!("{} packets agree", rows.len()));
}

/// A trace and then synthetic traffic, which uses every virtual network.
fn gives_the_times_of_sim(shape: &str) {
    let project = modelled(shape);
    let described = python(&project, "print(model.shape.endpoints, min(5, model.shape.max_packet_flits))").ok();
    let [endpoints, longest] = [0, 1].map(|n| described.stdout.split_whitespace().nth(n).unwrap().parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut trace = "id,cycle,source,destination,flits,waits_for\n".to_owned();
    // The last packets come after long pauses, which `sim` skips. That would stop the timer of drain recovery.
    let pause = if shape.contains("drain") { 0 } else { 7001 };
    for id in 0..200 {
        let (source, dest, flits) = (random.u32(..endpoints), random.u32(..endpoints), random.u32(1..=longest));
        let awaited = if id % 3 == 2 { random.u32(..id).to_string() } else { String::new() };
        trace += &format!("{id},{},{source},{dest},{flits},{awaited}\n", id / 2 + id.saturating_sub(160) / 3 * pause);
    }
    project.write("t.csv", trace);
    assert_agrees(&project, "--trace t.csv");
    assert_agrees(&project, "--rate 0.5 --warmup 0 --cycles 300");
    project.tool("", "python3", ["noc_example.py"]).exits(0, &format!("{} round trips", 100 * endpoints));
}

cases!(gives_the_times_of_sim {
    mesh: MESH;
    virtual_networks: "size = 2; [stream]; virtual_networks = 2";
    unordered_and_narrow: "size = [2, 2]; [routing]; algorithm = 'adaptive'; [link]; data_width = 8";
    elastic: "size = [2, 2]; [router]; kind = 'elastic'";
    deflection: "kind = 'torus'; size = [3, 3]; one_way = true; [router]; kind = 'deflection'";
    circuit: "size = [2, 2]; [router]; kind = 'circuit'";
    tdm: "size = [2, 2]; [router]; kind = 'tdm'";
    recovery: "kind = 'ring'; size = 4; [router]; vcs = 1; [routing]; recovery = 'spin'; \
        [stream]; max_packet_flits = 4";
    dual_planes: "size = [2, 2]; [router]; vcs = 1; [link]; data_width = 32; [dual_plane]; enabled = true";
    drain: "size = [2, 2]; [routing]; recovery = 'drain'; [stream]; max_packet_flits = 4";
    clocked_dies: "size = 3; [chiplets]; dies = [3]; own_clocks = true; \
        [clocks]; clk = '500MHz'; die1 = '800MHz'; die2 = '170MHz'";
    collectives: "size = 2; [collectives]; multicast = true; reduction = true";
});

#[test]
fn both_examples_close_the_loop_as_a_trace_does() {
    let project = Project::new(MESH);
    let files = ["libnoc_model.so", "noc_example.cpp", "noc_example.py", "noc_model.h", "noc_model.py"];
    assert_eq!(project.json("model")["files"], json!(files));
    assert!(files.iter().all(|file| project.path("rtl_out/noc_model").join(file).is_file()));

    let mut trace = "id,cycle,source,destination,flits,waits_for\n".to_owned();
    for (round, client) in (1..=100).flat_map(|round| (0..4).map(move |client| (round, client))) {
        let (server, earlier) =
            ((client + 2) % 4, if round > 1 { format!("r{client}.{}", round - 1) } else { "-".into() });
        trace += &format!("q{client}.{round},0,{client},{server},1,{earlier}\n");
        trace += &format!("r{client}.{round},0,{server},{client},4,q{client}.{round}\n");
    }
    project.write("t.csv", trace);
    let words =
        format!("400 round trips in {} cycles", number(&project.json("sim --trace t.csv"), "/simulated_cycles"));

    project.nocgen("model --out .").ok();
    let in_cpp = compiled(&project, "g++", "-std=c++17 noc_example.cpp -lnoc_model").exits(0, &words);
    assert_eq!(project.tool("", "python3", ["noc_example.py"]).ok().stdout, in_cpp.stdout);
    python(&project, "model.send(1 << 32, 0, 1)").exits(1, "ModelError: source is 4294967296");
    python(&project, "model.close(); model.step()").exits(1, "ModelError: the model is null");
}

#[test]
fn two_libraries_link_into_one_c_program_with_threads() {
    let project = modelled(MESH);
    project.write("noc.toml", "name = 'other'\n[topology]\nkind = 'crossbar'\nsize = 2\n[router]\nkind = 'elastic'");
    project.nocgen("model --out .").ok();
    copy_in(&project, "tests/cosim", "calls.c");
    compiled(&project, "gcc", "-std=c99 -pthread calls.c -lnoc_model -lother_model").ok();
    let symbols = project.tool("", "nm", ["-D", "--defined-only", "libnoc_model.so"]).exits(0, "noc_model_send").stdout;
    assert!(symbols.lines().all(|line| line.contains(" T noc_model_")), "{symbols}");
}

#[test]
fn the_scoreboard_catches_each_kind_of_fault() {
    let project = Project::new(MESH);
    copy_in(&project, "tests/cosim", "scoreboard.cpp");
    ["scoreboard.h", "nocgen_model.h"].iter().for_each(|file| copy_in(&project, "templates/cosim", file));
    compiled(&project, "g++", "-std=c++17 scoreboard.cpp").ok();
}

#[test]
fn what_cannot_be_modelled_or_written_is_refused() {
    Project::new(&neighbours()).nocgen("model").exits(2, "`model` is for stream fabrics");
    let project = Project::new(MESH);
    project.write("out/noc_example.py", "mine");
    project.nocgen("model --out out").exits(3, "noc_example.py: it exists, and nocgen did not write it");
    assert!(project.read("out/noc_example.py") == "mine" && !project.path("out/libnoc_model.so").exists());
}

#[test]
fn a_deadlock_stops_the_model() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    project.nocgen("model").exits(1, "deadlock");
    project.nocgen("model --allow-deadlock --out .").ok();
    let run = "for source in range(6): model.send(source, (source + 2) % 6, 50)\n\
               try: model.step(5000)\n\
               except ModelError as error: print(error.status.name, model.statistics().packets_sent)\n\
               model.send(0, 1, 1)";
    python(&project, run).exits(1, "DEADLOCK 6").exits(1, "it holds 6 packets");
}

#[test]
fn faulty_rtl_stops_the_model() {
    let project = Project::new("size = 2; [router]; kind = 'elastic'");
    let verilator = which::which("verilator").unwrap();
    let fault = "sed -i 's/= eject0_flit;/= eject0_flit ^ 4;/' rtl/*tile* 2>/dev/null";
    project.write("bin/verilator", format!("#!/bin/sh\n{fault}\nexec '{}' \"$@\"\n", verilator.display()));
    std::fs::set_permissions(project.path("bin/verilator"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = project.command("model -c noc.toml --out .");
    Run::of(command.env("PATH", path).env("NOCGEN_CACHE_DIR", project.path("cache"))).ok();
    python(&project, "model.send(0, 1, 2); model.step(50)").exits(1, "a beat from endpoint 0 at 1 is corrupt");
}

#[test]
fn a_way_that_is_not_built_is_refused() {
    let project = modelled("size = 3; [flows]; only = true; [[flow]]; from = 0; to = 2; bandwidth = '1MB/s'");
    python(&project, "model.send(0, 2, 1); model.step(50); print(model.poll()); model.send(2, 0, 1)")
        .exits(1, "source=0, destination=2")
        .exits(1, "has left out the way from endpoint 2 to 0");
    let project = modelled("size = 3; [faults]; routers = [2]");
    python(&project, "model.send(0, 2, 1)").exits(1, "endpoint 2 is removed");
    project.tool("", "python3", ["noc_example.py"]).exits(0, "200 round trips");
}
