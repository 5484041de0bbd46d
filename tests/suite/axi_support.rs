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

/// The design of `tests/cocotb/test_containment.py`.
const CONTAINMENT: &str = "size = [2, 1]; [monitor]; errors = true; \
    [[endpoint]]; name = 'cpu'; role = 'manager'; id_width = 2; max_burst = 16; outstanding = 8; detachable = true; clock = 'cpu'; \
    [[endpoint]]; name = 'raw'; role = 'manager'; id_width = 1; buffered = false; outstanding = 2; detachable = true; \
    reaches = ['ram', 'flaky', 'island', 'stripe']; \
    [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0x1000; size = 4096; outstanding = 2; \
    [[endpoint]]; name = 'flaky'; role = 'subordinate'; base = 0x2000; size = 4096; data_width = 32; id_width = 1; \
    outstanding = 4; timeout = 60; detachable = true; isolate = true; \
    [[endpoint]]; name = 'island'; role = 'subordinate'; base = 0x3000; size = 4096; outstanding = 2; clock = 'island'; \
    timeout = 200; detachable = true; \
    [[endpoint]]; name = 'vault'; role = 'subordinate'; base = 0x4000; size = 4096; outstanding = 1; secure = true; access = 'read-only'; \
    [[endpoint]]; name = 'stripe'; count = 2; role = 'subordinate'; base = 0x18000; size = 4096; interleave = 256; \
    address_width = 12; outstanding = 1; timeout = 20";

/// The design of `tests/cocotb/test_peripherals.py`.
const PERIPHERALS: &str = "size = [2, 1]; [monitor]; errors = true; \
    [[endpoint]]; name = 'cpu'; role = 'manager'; max_burst = 16; outstanding = 2; \
    [[endpoint]]; name = 'core'; role = 'manager'; protocol = 'ahb-lite'; detachable = true; \
    [[endpoint]]; name = 'probe'; role = 'manager'; protocol = 'wishbone'; detachable = true; clock = 'slow'; \
    reaches = ['apb', 'bytes', 'ahb', 'wb', 'flash']; \
    [[endpoint]]; name = 'flash'; role = 'subordinate'; base = 0x9000; size = 4096; protocol = 'ahb-lite'; data_width = 64";
/// Its members, which share a page and a clock: the name, the protocol, the data bits, and further keys of each.
const MEMBERS: [(&str, &str, usize, &str); 8] = [
    ("apb", "apb", 32, "base = 0x7000; size = 4"),
    ("bytes", "apb", 8, "base = 0x7004; size = 4"),
    ("ahb", "ahb-lite", 16, "base = 0x7008; size = 8"),
    ("wb", "wishbone", 32, "base = 0x7010; size = 16"),
    ("keys", "apb", 32, "base = 0x7028; size = 4; secure = true"),
    ("status", "wishbone", 16, "base = 0x702c; size = 4; access = 'read-only'"),
    ("own", "apb", 32, "base = 0x7030; size = 4"),
    ("flaky", "apb", 32, "base = 0x7034; size = 4; timeout = 60; detachable = true"),
];

pub const PAIR: &str = "[[endpoint]]; name = 'cpu'; role = 'manager'; \
    [[endpoint]]; name = 'ram'; role = 'subordinate'; base = 0; size = '64KiB'";

pub fn neighbours() -> String {
    format!("size = [2, 1]; [router]; pipeline = 'single-cycle'; {PAIR}")
}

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

/// Gives every manager this `order`.
pub fn in_order(project: Project, order: &str) -> Project {
    let mut config: toml::Table = project.read("noc.toml").parse().unwrap();
    let tables = config["endpoint"].as_array_mut().unwrap().iter_mut().filter_map(toml::Value::as_table_mut);
    for manager in tables.filter(|table| table["role"].as_str() == Some("manager")) {
        manager.insert("order".into(), order.into());
        manager.retain(|key, _| key != "id_classes" || order == "id");
    }
    project.write("noc.toml", config.to_string());
    project
}

/// Makes each replacement, old for new, in a generated module.
pub fn seed_fault(project: &Project, module: &str, edits: &[[&str; 2]]) {
    edits.iter().for_each(|[old, new]| project.edit(&format!("out/rtl/noc_{module}.v"), old, new));
}

/// A generated design, and the module of `tests/cocotb` that is written for it.
pub struct Directed {
    pub project: Project,
    /// For `make cocotb`.
    pub arguments: String,
    pub all_pass: &'static str,
}

impl Directed {
    pub fn faults(order: &str) -> Self {
        Self::ordered(FAULTS, order, "test_faults", "TESTS=11 PASS=11")
    }

    pub fn registers(order: &str) -> Self {
        Self::ordered(REGISTERS, order, "test_registers", "TESTS=5 PASS=5")
    }

    pub fn containment(order: &str) -> Self {
        Self::ordered(CONTAINMENT, order, "test_containment", "TESTS=10 PASS=10")
    }

    pub fn peripherals() -> Self {
        let members = MEMBERS.map(|(name, protocol, bits, keys)| {
            let bus = format!("protocol = '{protocol}'; data_width = {bits}; clock = 'slow'");
            format!("; [[endpoint]]; name = '{name}'; role = 'subordinate'; {bus}; {keys}")
        });
        let project = Project::new(&format!("{PERIPHERALS}{}", members.concat()));
        Self::new(project, "request", "test_peripherals", "TESTS=7 PASS=7")
    }

    fn ordered(shape: &str, order: &str, module: &str, all_pass: &'static str) -> Self {
        Self::new(in_order(Project::new(shape), order), order, module, all_pass)
    }

    fn new(project: Project, order: &str, module: &str, all_pass: &'static str) -> Self {
        project.nocgen("--out out").ok();
        for module in [module, "transfers"] {
            let text = std::fs::read(repository().join(format!("tests/cocotb/{module}.py"))).unwrap();
            project.write(&format!("out/tb/{module}.py"), text);
        }
        Self { project, arguments: format!("COCOTB_TESTS={module} ORDER={order}"), all_pass }
    }

    pub fn assert_passes(&self) {
        self.project.make("lint").ok();
        cocotb(&self.project, &self.arguments).exits(0, self.all_pass);
    }

    pub fn assert_catches(&self, test: &str, module: &str, edits: &[[&str; 2]]) {
        seed_fault(&self.project, module, edits);
        cocotb(&self.project, &format!("{} TESTCASE={test}", self.arguments)).exits(2, "TESTS=1 PASS=0 FAIL=1");
    }
}

/// The Verilog bench, and the cocotb tests that come with every design.
pub fn assert_passes_both_benches(project: &Project) {
    project.assert_works(6);
    cocotb(project, "PACKETS=3").exits(0, "TESTS=3 PASS=3");
}

/// A 1,024-bit manager, and two memories that take turns of 64 bytes.
pub fn a_beat_may_span_two_turns(memory_width: usize, order: &str) {
    let project = Project::new(&format!(
        "size = [1, 1]; [[endpoint]]; name = 'dma'; role = 'manager'; data_width = 1024; max_burst = 16; outstanding = 2; \
         [[endpoint]]; name = 'ram'; role = 'subordinate'; count = 2; data_width = {memory_width}; outstanding = 2; \
         base = 0; size = 4096; interleave = 64"
    ));
    in_order(project, order).assert_works(3);
}

pub fn two_dma_engines_copy_through_one_single_ported_memory_only_with_buffers(order: &str) {
    let project = in_order(Project::new(&neighbours().replace("name = 'cpu'", "name = 'dma'; count = 2")), order);
    let report = project.json("test --simulator icarus --packets 9");
    assert_eq!(report["passed"], true);
    assert!(number(&report, "/managers/1/write/bytes_per_cycle") > 0.0);
    assert!(number(&report, "/managers/1/read/latency/mean") > 10.0);

    project.nocgen("--out out --set endpoint.0.buffered=false").ok();
    project.make("sim SIMULATOR=icarus PACKETS=1 PLUSARGS=+copy").exits(2, "deadlock in phase 2");
}
