//! The two engines agree exactly, and the cache of built models is safe.

use std::process::Stdio;

use serde_json::Value as Json;

use crate::support::{Project, Run, cases, number};

fn figures(mut json: Json) -> Json {
    json.as_object_mut().unwrap().retain(|key, _| key != "sim_seconds" && key != "engine");
    json
}

/// At a light load, where tiles are often skipped, and in overload.
fn agree(shape: &str) {
    let project = Project::new(shape);
    for load in ["--rate 0.06 --packet-flits 1,6 --burst 20:60 --sink-ready 0.7", "--rate 1 --packet-flits 3"] {
        let run = |engine| {
            figures(project.json(&format!("sim {load} --warmup 100 --cycles 1200 --seed 3 --engine {engine}")))
        };
        let tiled = run("tiled");
        assert!(number(&tiled, "/packets") > 10.0);
        assert_eq!(tiled, run("flat"));
    }
}

cases!(agree {
    mesh_two_cycle: "size = [3, 2]; concentration = 2; [routing]; ordered = false";
    torus_classic: "kind = 'torus'; size = [2, 3]; [router]; pipeline = 'classic'";
    ring_single_cycle: "kind = 'ring'; size = 6; [router]; pipeline = 'single-cycle'; [link]; data_width = 3; [routing]; ordered = false";
    spidergon_wide: "kind = 'spidergon'; size = 4; [link]; data_width = 128; [stream]; keep = true; user_width = 3";
    fully_connected: "kind = 'fully-connected'; size = 3; [routing]; algorithm = 'valiant'";
    flattened_butterfly: "kind = 'flattened-butterfly'; size = [3, 2]; [routing]; implementation = 'source'";
    crossbar: "kind = 'crossbar'; size = 3";
    bus: "kind = 'bus'; size = 3";
    butterfly: "kind = 'butterfly'; radix = 2; levels = 2";
    omega: "kind = 'omega'; radix = 2; levels = 2; [router]; pipeline = 'classic'";
    benes: "kind = 'benes'; radix = 2; levels = 2; [router]; pipeline = 'single-cycle'";
    fat_tree: "kind = 'fat-tree'; radix = 2; levels = 2";
    custom_with_a_fault: "kind = 'custom'; routers = 4; links = [[0, 1], [1, 2], [2, 3]]; [faults]; routers = [3]";
    adaptive: "size = [2, 2]; [routing]; algorithm = 'adaptive'";
});

#[test]
fn the_cache_survives_races_interruptions_and_damage() {
    let project = Project::new("size = [1]");
    let command = || {
        let mut command = project.command("sim -c noc.toml --rate 0.3 --cycles 500 --json");
        command.env("NOCGEN_CACHE_DIR", project.path("cache")).env("TMPDIR", project.path(""));
        command
    };
    let mut interrupted = command().stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Its first words say that it is building, with the lock held.
    std::io::Read::read_exact(interrupted.stderr.as_mut().unwrap(), &mut [0; 9]).unwrap();
    interrupted.kill().and_then(|()| interrupted.wait()).unwrap();

    let racers = std::thread::scope(|scope| {
        [0; 3].map(|_| scope.spawn(|| Run::of(&mut command()).ok())).map(|racer| racer.join().unwrap())
    });
    assert_eq!(racers.iter().filter(|run| run.stderr.contains("compiling")).count(), 1);
    assert!(racers.iter().all(|run| figures(run.json()) == figures(racers[0].json())));

    let mut entries = std::fs::read_dir(project.path("cache")).unwrap().flatten().map(|entry| entry.path());
    std::fs::write(entries.find(|path| path.extension().is_some_and(|end| end == "so")).unwrap(), "cut sho").unwrap();
    assert_eq!(figures(Run::of(&mut command()).exits(0, "compiling").json()), figures(racers[0].json()));
    Run::of(command().args(["--set", "router.vcs=3"])).exits(0, "compiling");
}

fn writes_a_waveform(engine: &str) {
    let project = Project::new("size = [2]");
    let run = "sim --rate 0.3 --warmup 0 --cycles 60";
    let traced = project.json(&format!("{run} --engine {engine} --wave waves/run.vcd"));
    assert_eq!(figures(traced), figures(project.json(run)));
    let wave = project.read("waves/run.vcd");
    assert!(wave.contains("s0_tvalid_i") && wave.contains("\n#590\n") && wave.contains("\n#595\n"));
}

cases!(writes_a_waveform {
    tiled: "tiled";
    flat: "flat";
});
