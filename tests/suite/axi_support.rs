//! The designs and programs that the tests of memory-mapped fabrics share.

use crate::support::*;

/// The design of `tests/cocotb/test_faults.py`.
const FAULTS: &str = "size = [2, 1]; [link]; data_width = 64; [router]; pipeline = 'single-cycle'; \
    [[endpoint]]; name = 'cpu'; count = 2; role = 'manager'; user_width = 3; id_width = 2; max_burst = 16; outstanding = 4; \
    [[endpoint]]; name = 'wide'; role = 'manager'; data_width = 128; id_width = 1; max_burst = 16; outstanding = 2; \
    [[endpoint]]; name = 'small'; role = 'manager'; data_width = 32; id_width = 0; max_burst = 16; outstanding = 2; \
    [[endpoint]]; name = 'near'; role = 'subordinate'; base = 0x1000; size = 4096; user_width = 3; outstanding = 8; \
    [[endpoint]]; name = 'far'; role = 'subordinate'; base = 0x2000; size = 4096; id_width = 1; outstanding = 2; \
    [[endpoint]]; name = 'narrow'; role = 'subordinate'; base = 0x3000; size = 4096; data_width = 32; outstanding = 2";

/// The design of `tests/cocotb/test_registers.py`.
const REGISTERS: &str = "kind = 'crossbar'; size = 6; [link]; data_width = 32; \
    [[endpoint]]; name = 'cpu'; count = 2; role = 'manager'; data_width = 64; id_width = 8; max_burst = 16; outstanding = 2; \
    [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = 4096; id_width = 8; outstanding = 2; \
    [[endpoint]]; name = 'small'; role = 'subordinate'; base = 0x1000; size = 4096; protocol = 'axi4-lite'; \
    [[endpoint]]; name = 'large'; role = 'subordinate'; base = 0x2000; size = 4096; protocol = 'axi4-lite'; data_width = 64; \
    [[endpoint]]; name = 'slow'; role = 'subordinate'; base = 0x3000; size = 4096; protocol = 'axi4-lite'; clock = 'slow'";

pub const PAIR: &str = "[[endpoint]]; name = 'cpu'; role = 'manager'; \
    [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'";

/// A program of the virtual environment that `make test` creates.
pub fn python_tool(name: &str) -> String {
    tool_in("venv", name)
}

fn tool_in(environment: &str, name: &str) -> String {
    let path = repository().join("target").join(environment).join("bin").join(name);
    assert!(path.exists(), "{} is missing; run `make test-tools`", path.display());
    path.display().to_string()
}

pub fn example(name: &str) -> Project {
    let project = Project::new("");
    project.write("noc.toml", std::fs::read(repository().join(format!("configs/axi/{name}.toml"))).unwrap());
    project
}

/// Runs `make cocotb` in the generated folder.
pub fn cocotb(project: &Project, arguments: &str) -> Run {
    cocotb_in("venv", project, arguments)
}

/// `venv` has cocotb 1.9, and `venv-cocotb2` has cocotb 2.
pub fn cocotb_in(environment: &str, project: &Project, arguments: &str) -> Run {
    let python = format!("PYTHON={}", tool_in(environment, "python"));
    project.tool("out", "make", ["cocotb", &python].into_iter().chain(arguments.split_whitespace()))
}

pub fn registers_project() -> Project {
    let project = Project::new(REGISTERS);
    project.nocgen("--out out").ok();
    project.write("out/tb/test_registers.py", include_str!("../cocotb/test_registers.py"));
    project
}

pub fn faults_project() -> Project {
    let project = Project::new(FAULTS);
    project.nocgen("--out out").ok();
    project.write("out/tb/test_faults.py", include_str!("../cocotb/test_faults.py"));
    project
}
