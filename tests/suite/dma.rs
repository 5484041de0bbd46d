//! The DMA engine: alone between cocotbext-axi's models, and in a fabric.

use crate::axi_support::*;
use crate::dma_support::*;
use crate::support::*;

#[test]
fn the_engine_does_what_its_model_does() {
    let engine = Engine::new();
    engine.lint(USUAL).ok();
    engine.cocotb(USUAL, &[]).exits(0, ALL_PASS);
}

cases!(a_seeded_fault_fails {
    a_strobe_too_many: RANDOM, "dma_aligner", "ALL << lowest_q &", "ALL << (lowest_q & 3'd6) &", "a wrong byte is written";
});

cases!(a_long_copy_has_its_rate {
    aligned: 0.99, CROSSBAR, "", "", "";
    misaligned: 0.99, CROSSBAR, "", "", MISALIGNED;
});

#[test]
fn the_example_passes_its_own_test_which_sees_a_breach_of_the_secure_memory() {
    let project = example("dma");
    project.nocgen("--out out").ok();
    project.make("lint").ok();
    assert!(project.read("out/tb/cocotb.mk").contains("COCOTB_TESTS += test_dma"));
    shipped_test(&project).exits(0, "TESTS=1 PASS=1").exits(0, "dma has served");
    seed_fault(&project, "dma", &[["!is_secure, 1'b0}", "2'b00}"]]);
    shipped_test(&project).exits(2, "dma reads through a wall");
}

fn with_engine(keys: &str) -> Project {
    Project::new(&format!("size = [2, 1]; {PAIR}; [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x20000; {keys}"))
}

#[test]
fn keys_that_an_engine_cannot_honour_are_refused() {
    for (keys, words) in [
        ("address_width = 12", "needs more addresses than one page"),
        ("data_width = 1024; max_burst = 64", "a burst of 64 beats of 1024 bits would cross 4 KiB"),
        ("read_buffer = 32", "use a power of two, from 64"),
        ("read_buffer = 100", "cannot have a buffer of 100"),
        ("max_burst = 64; read_buffer = 128", "use a power of two, from 256"),
        ("max_burst = 8", "use 16 or more"),
        ("buffered = true", "a DMA engine takes no `endpoint.buffered`"),
    ] {
        with_engine(keys).nocgen("check").exits(2, words);
    }
}

#[test]
fn a_design_without_an_engine_has_none_of_its_files() {
    let project = Project::new(&neighbours());
    project.nocgen("--out out").ok();
    assert!(!project.read("out/noc.f").contains("dma") && !project.read("out/tb/cocotb.mk").contains("dma"));
    assert!(!project.path("out/integration/noc_dma.h").exists());
}

#[test]
fn the_driver_checks_its_arguments_and_follows_the_queues_in_c_and_in_cpp() {
    let project = with_engine("count = 2; windows = 3; address_width = 40");
    project.nocgen("--out out").ok();
    let source = repository().join("testbenches/dma/driver_test.c").display().to_string();
    for language in ["-xc -std=c11", "-xc++ -std=c++11"] {
        let flags = format!("{language} -O2 -Wall -Wextra -Wconversion -Werror -pedantic -Iintegration -odriver_test");
        project.tool("out", "g++", flags.split(' ').chain([&*source])).ok();
        project.tool("out", "sh", ["-c", "./driver_test"]).exits(0, "PASS");
    }
}
