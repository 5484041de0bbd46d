//! `examples/picorv32`: two real cores run C firmware on a generated fabric.

use std::collections::BTreeSet;

use crate::axi_support::python_tool;
use crate::support::{Project, Run, repository};

fn example() -> Project {
    let project = Project::new("");
    let source = repository().join("examples/picorv32/.");
    project.tool("", "cp", ["-R".as_ref(), source.as_os_str(), ".".as_ref()]).ok();
    make(&project, "clean").ok();
    project
}

fn make(project: &Project, arguments: &str) -> Run {
    let tools = [format!("NOCGEN='{}'", env!("CARGO_BIN_EXE_nocgen")), format!("PYTHON='{}'", python_tool("python"))];
    project.tool("", "make", tools.iter().map(String::as_str).chain(arguments.split_whitespace()))
}

/// The cycles that loads of one kind took, from lines like `core 0: 204 lone loads of 4 cycles`.
fn load_cycles(run: &Run, kind: &str) -> BTreeSet<usize> {
    let marker = format!(" {kind} loads of ");
    let ends = run.stdout.lines().filter_map(|line| line.split_once(&marker));
    ends.map(|(_, end)| end.strip_suffix(" cycles").unwrap().parse().unwrap()).collect()
}

#[test]
fn the_lock_keeps_every_update_and_a_load_takes_four_cycles() {
    let project = example();
    let run = make(&project, "").exits(0, "PASS: the totals are 100 and 100");
    assert_eq!(load_cycles(&run, "lone"), [4].into(), "{}", run.stdout);
    // A subordinate takes one read a cycle, so the other core can cost a load one more.
    assert!(load_cycles(&run, "contested").iter().all(|&cycles| cycles <= 5), "{}", run.stdout);
    assert_eq!(load_cycles(&make(&project, "direct").ok(), "lone"), [2].into());
    make(&project, "lint").ok();
}

#[test]
fn without_the_lock_updates_are_lost() {
    let run = make(&example(), "LOCK=0").exits(2, ", not 100");
    let totals = run.stdout.split_once("the totals are ").unwrap().1;
    let total: usize = totals.split(' ').next().unwrap().parse().unwrap();
    assert!((2..100).contains(&total) && totals.starts_with(&format!("{total} and {total},")), "{}", run.stdout);
}

#[test]
fn the_firmware_follows_the_map_and_the_timer_sees_a_slower_fabric() {
    let project = example();
    project.edit("soc.toml", "base = 0x1000_0000", "base = 0x4321_0000");
    project.edit("soc.toml", "order = \"id\"\nbuffered = false\n", "");
    let run = make(&project, "ROUNDS=10").exits(0, "PASS: the totals are 20 and 20");
    assert!(load_cycles(&run, "lone").first().is_some_and(|&cycles| cycles > 4), "{}", run.stdout);
}

#[test]
fn the_generated_driver_reads_and_writes_the_memory_of_a_core_that_has_stopped() {
    let project = example();
    make(&project, "copy").exits(0, "PASS: 6 completions");
    project.edit("build/copy/rtl/soc_dma_windows.v", "last_i <= last", "1'b1");
    make(&project, "copy").exits(2, "FAIL: step 5 of the firmware");
}
