//! The engines agree exactly, and the cache of built models is safe.

use std::process::Stdio;

use crate::checks::{engines_agree, figures};
use crate::support::{Project, Run, cases};

cases!(engines_agree {
    custom_with_a_fault: "kind = 'custom'; routers = 4; links = [[0, 1], [1, 2], [2, 3]]; [faults]; routers = [3]";
    adaptive: "size = [2, 2]; [routing]; algorithm = 'adaptive'";
});

fn the_cache_survives_races_interruptions_and_damage(engine: &str) {
    let project = Project::new("size = [1]");
    let command = || {
        let mut command = project.command(&format!("sim -c noc.toml --rate 0.3 --cycles 500 --json --engine {engine}"));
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
    // A sliced kernel is built in two steps, which different runs may take.
    let builders = racers.iter().filter(|run| run.stderr.contains("compiling")).count();
    assert!(builders == 1 || builders == 2 && engine == "sliced");
    assert!(racers.iter().all(|run| figures(run.json()) == figures(racers[0].json())));

    let mut entries = std::fs::read_dir(project.path("cache")).unwrap().flatten().map(|entry| entry.path());
    std::fs::write(entries.find(|path| path.extension().is_some_and(|end| end == "so")).unwrap(), "cut sho").unwrap();
    assert_eq!(figures(Run::of(&mut command()).exits(0, "compiling").json()), figures(racers[0].json()));
    Run::of(command().args(["--set", "router.vcs=3"])).exits(0, "compiling");
}

cases!(the_cache_survives_races_interruptions_and_damage {
    tiled: "tiled";
    sliced: "sliced";
});

#[test]
fn the_default_is_the_engine_that_finishes_first() {
    let project = Project::new("kind = 'ring'; size = 40; [router]; vcs = 2; [link]; data_width = 8");
    let chosen = |options: &str| {
        let mut command = project.command(&format!("sim -c noc.toml --rate 0.001 --warmup 0 --json {options}"));
        Run::of(command.env("NOCGEN_CACHE_DIR", project.path("cache"))).ok().json()["engine"].clone()
    };
    assert_eq!(chosen("--cycles 100 --engine tiled"), "tiled");
    assert_eq!(chosen("--cycles 100"), "tiled", "it is built, and the run is short");
    assert_eq!(chosen("--cycles 100 --set link.data_width=9"), "sliced", "its build is the shorter");
    assert_eq!(chosen("--cycles 100 --engine sliced"), "sliced");
    assert_eq!(chosen("--cycles 100"), "sliced", "both are built");
    project.nocgen("sim --rate 0.1 --engine sliced --wave run.vcd").exits(2, "writes no waveform");
}

#[test]
fn a_yosys_that_fails_stops_only_the_sliced_engine() {
    let project = Project::new("size = [2]; [link]; data_width = 11");
    project.write("bin/yosys", "#!/bin/sh\n[ $1 = -V ] && exec echo Yosys 0.9\necho No such option\nexit 1\n");
    project.tool("bin", "chmod", ["+x", "yosys"]).ok();
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    let run = |options| Run::of(project.command(&format!("sim -c noc.toml --rate 0.1 {options}")).env("PATH", &path));
    assert_eq!(run("--json").ok().json()["engine"], "tiled");
    run("--engine sliced").exits(3, "No such option");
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
