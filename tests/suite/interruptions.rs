//! Commands that take long, are ended by a signal, or cannot write.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{MODEL_CACHE, Project, Run, cases};

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn names_in(project: &Project, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(project.path(folder)).unwrap().flatten();
    entries.map(|entry| entry.file_name().display().to_string()).collect()
}

/// `nocgen`, started by a shell after some commands of the shell's.
fn after(project: &Project, prelude: &str, arguments: &str) -> Command {
    let (mut shell, script) = (Command::new("env"), format!("{prelude}; exec \"$0\" {arguments}"));
    // The tests themselves may have been started with signals ignored.
    shell.args(["--default-signal", "sh", "-c", &script, env!("CARGO_BIN_EXE_nocgen")]);
    shell.current_dir(project.path("")).env("NOCGEN_CACHE_DIR", MODEL_CACHE);
    shell
}

/// A `sim` whose Verilator has left a temporary file and waits for a child, and that child's id.
fn stuck_in_a_build(project: &Project, prelude: &str) -> (Child, String) {
    let script =
        "#!/bin/sh\n[ $1 = --version ] && exec echo stuck\nmktemp\nsleep 300 &\necho $! >\"$NOTES/id\"\nwait\n";
    project.write("bin/verilator", script);
    std::fs::set_permissions(project.path("bin/verilator"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let prelude = format!("{prelude}; mkdir tmp; export NOTES=\"$PWD\" TMPDIR=\"$PWD/tmp\" PATH=\"$PWD/bin:$PATH\"");
    let mut command = after(project, &prelude, "sim -c noc.toml --rate 0.1 --wave waves/run.vcd");
    let nocgen = command.env("NOCGEN_CACHE_DIR", project.path("cache")).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the tool runs", || project.path("id").exists() && project.read("id").ends_with('\n'));
    (nocgen, project.read("id").trim().to_owned())
}

fn send(signal: i32, to: &Child) {
    Run::of(Command::new("sh").args(["-c", &format!("kill -{signal} {}", to.id())])).ok();
}

/// Such as `S` for sleeping; `Z` if the process has ended.
fn state(id: &str) -> char {
    let status = std::fs::read_to_string(format!("/proc/{id}/stat")).ok();
    status.and_then(|status| status.rsplit_once(") ")?.1.chars().next()).unwrap_or('Z')
}

fn a_signal_leaves_no_file_and_no_process(signal: i32) {
    let project = Project::new("size = 2");
    let (mut nocgen, grandchild) = stuck_in_a_build(&project, ":");
    assert_eq!((names_in(&project, "tmp").len(), names_in(&project, "waves").len()), (1, 1));
    send(signal, &nocgen);
    assert_eq!(nocgen.wait().unwrap().signal(), Some(signal));
    assert_eq!([names_in(&project, "tmp"), names_in(&project, "waves")].concat(), [""; 0]);
    wait_until("the tool's child has ended", || state(&grandchild) == 'Z');
}

cases!(a_signal_leaves_no_file_and_no_process {
    interrupt: libc::SIGINT;
    terminate: libc::SIGTERM;
    hang_up: libc::SIGHUP;
});

#[test]
fn an_ignored_signal_stays_ignored_and_the_tools_are_suspended_too() {
    let project = Project::new("size = 2");
    let (mut nocgen, grandchild) = stuck_in_a_build(&project, "trap '' HUP");
    send(libc::SIGHUP, &nocgen);
    send(libc::SIGTSTP, &nocgen);
    wait_until("both have stopped", || state(&grandchild) == 'T' && state(&nocgen.id().to_string()) == 'T');
    send(libc::SIGCONT, &nocgen);
    wait_until("the tool's child goes on", || state(&grandchild) == 'S');
    send(libc::SIGTERM, &nocgen);
    assert_eq!(nocgen.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_leaves_the_earlier_one() {
    let project = Project::new("size = [2]");
    let sim = "sim --rate 0.3 --warmup 0 --wave waves/run.vcd";
    project.nocgen(&format!("{sim} --cycles 10")).ok();
    let earlier = project.read("waves/run.vcd");
    // The short run fails as the file is closed, and the long one must stop early.
    for (prelude, cycles) in [("trap '' XFSZ; ulimit -f 50", 100_000_000), ("ulimit -f 1", 1)] {
        Run::of(&mut after(&project, prelude, &format!("{sim} -c noc.toml --cycles {cycles}")))
            .exits(3, "cannot write the waveform: File too large");
        assert!(names_in(&project, "waves") == ["run.vcd"] && project.read("waves/run.vcd") == earlier);
    }
    Run::of(&mut after(&project, "ulimit -f 1", "-c noc.toml --out out")).exits(3, "cannot write out/");
    assert_eq!(names_in(&project, "out"), [""; 0]);
    Run::of(&mut after(&project, "ulimit -f 0", "init new.toml")).exits(3, "cannot write new.toml");
    assert!(!project.path("new.toml").exists());
}

#[test]
fn a_long_check_says_what_it_is_doing() {
    let project = Project::new("kind = 'ring'; size = 8192");
    let mut check = project.command("check -c noc.toml");
    let mut check = check.env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(check.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    check.kill().and_then(|()| check.wait()).unwrap();
    assert!(line.starts_with("building the routes and proving them: ") && line.ends_with(" s so far"), "{line}");
}

#[test]
fn source_routes_past_the_limit_are_refused_from_the_distances_alone() {
    for (shape, hops) in [("kind = 'ring'; size = 8192", 4096), ("size = [90, 90]", 178)] {
        let project = Project::new(&format!("{shape}; [routing]; implementation = 'source'"));
        project.nocgen("check").exits(2, &format!("source routes here have {hops} hops or more"));
    }
}
