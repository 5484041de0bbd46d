//! What the tests of the DMA engine share.

use std::process::Command;

use crate::axi_support::{cocotb, python_tool};
use crate::support::*;

pub const USUAL: &str = "ADDRESS_WIDTH=32 SIZE=3 LONGEST=4 OUTSTANDING=4 WINDOWS=8";
pub const ALL_PASS: &str = "TESTS=6 PASS=6";

/// The hand-written modules of the engine, without a fabric.
pub struct Engine(pub Project);

impl Engine {
    pub fn new() -> Self {
        let (project, rtl) = (Project::new(""), repository().join("templates/rtl"));
        let own = std::fs::read_dir(rtl.join("dma")).unwrap().map(|entry| entry.unwrap().path());
        for path in own.chain([rtl.join("axi/axi_tally.v")]) {
            project.write(&format!("rtl/{}", path.file_name().unwrap().display()), std::fs::read(&path).unwrap());
        }
        Self(project)
    }

    fn files(&self) -> impl Iterator<Item = std::path::PathBuf> {
        std::fs::read_dir(self.0.path("rtl")).unwrap().map(|entry| entry.unwrap().path())
    }

    pub fn lint(&self, parameters: &str) -> Run {
        let mut command = Command::new("verilator");
        command.args(["--lint-only", "-Wall", "-Wno-DECLFILENAME", "--top-module", "nocgen_dma"]);
        let names = self.files().map(|path| path.file_name().unwrap().to_owned());
        command.args(parameters.split(' ').map(|pair| format!("-G{pair}"))).args(names);
        Run::of(command.current_dir(self.0.path("rtl")))
    }

    /// Runs `tests/cocotb/test_dma_engine.py`, with these variables set.
    pub fn cocotb(&self, parameters: &str, variables: &[(&str, &str)]) -> Run {
        let mut command = Command::new(python_tool("python"));
        command.arg(repository().join("tests/cocotb/test_dma_engine.py")).args(self.files());
        command.envs([("PARAMETERS", parameters), ("PYTHONDONTWRITEBYTECODE", "1")]).envs(variables.iter().copied());
        Run::of(command.current_dir(self.0.path("")))
    }
}

pub fn a_seeded_fault_fails(test: &str, module: &str, old: &str, new: &str, verdict: &str) {
    let engine = Engine::new();
    engine.0.edit(&format!("rtl/{module}.v"), old, new);
    engine.cocotb(USUAL, &[("TESTCASE", test), ("ROUNDS", "30")]).exits(1, "TESTS=1 PASS=0 FAIL=1").exits(1, verdict);
}

pub const RANDOM: &str = "random_requests_do_what_the_model_does";

pub const CROSSBAR: &str = "kind = 'crossbar'; size = 5";
/// For `rate`: 64 KiB from one memory to the other, at different places in their beats and in their bursts.
pub const MISALIGNED: &str = "SOURCE=4099 DESTINATION=131149";

/// The share of the link's rate that a copy of 64 KiB gets in `testbenches/dma/rate_tb.v`.
pub fn rate(topology: &str, engine_keys: &str, memory_keys: &str, parameters: &str) -> f64 {
    let project = Project::new(&format!(
        "{topology}; [link]; data_width = 64; \
         [[endpoint]]; name = 'cpu'; role = 'manager'; protocol = 'axi4-lite'; data_width = 32; \
         [[endpoint]]; name = 'dma'; role = 'dma'; base = 0x1000_0000; {engine_keys}; \
         [[endpoint]]; name = 'ram'; role = 'subordinate'; count = 2; id_width = 8; base = 0; size = '128KiB'; {memory_keys}"
    ));
    project.nocgen("--out out").ok();
    let bench = repository().join("testbenches/dma/rate_tb.v").display().to_string();
    let flags = parameters.split_whitespace().map(|pair| format!("-Prate_tb.{pair}"));
    project.tool("out", "iverilog", flags.chain(["-g2012", "-srate_tb", "-fnoc.f", &bench].map(String::from))).ok();
    let run = project.tool("out", "vvp", ["-N", "a.out"]).exits(0, "PASS cycles=");
    let cycles: f64 = run.stdout.split_once("cycles=").unwrap().1.lines().next().unwrap().parse().unwrap();
    8192.0 / cycles
}

pub fn a_long_copy_has_its_rate(least: f64, topology: &str, engine_keys: &str, memory_keys: &str, parameters: &str) {
    let rate = rate(topology, engine_keys, memory_keys, parameters);
    assert!((least..=1.0).contains(&rate), "{rate}");
}

/// Runs the test of its engines that comes with a generated design.
pub fn shipped_test(project: &Project) -> Run {
    cocotb(project, "COCOTB_TESTS=test_dma PACKETS=4")
}
