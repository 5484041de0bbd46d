//! The AXI fabrics that other projects' are compared with, and the Verilog bench that times them.
#![allow(dead_code, reason = "each user needs a part")]

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const BENCH: &str = include_str!("../../testbenches/axi_speed/axi_speed_tb.v");
const MEMORIES: usize = 4;

pub type Figures = BTreeMap<String, f64>;

/// Managers and four memories of 256 MiB, with 64 data bits and 16 bursts in flight.
#[derive(Clone, Copy)]
pub struct System {
    pub managers: usize,
    pub is_mesh: bool,
    pub manager_keys: &'static str,
    pub router_keys: &'static str,
}

pub const DEFAULTS: System = System { managers: 4, is_mesh: false, manager_keys: "", router_keys: "" };
pub const PLAIN: System = System { manager_keys: "order = 'id'\nbuffered = false", ..DEFAULTS };
pub const TWO_CYCLE: System = System { router_keys: "pipeline = 'two-cycle'", ..PLAIN };
pub const GUARDED: System = System { manager_keys: "order = 'id'\nmax_burst = 16", ..DEFAULTS };
pub const TWELVE: System = System { managers: 12, ..GUARDED };
pub const MESH: System = System { is_mesh: true, ..GUARDED };
pub const DEEP: System = System { manager_keys: "order = 'id'\nmax_burst = 16\nread_buffer = 256", ..DEFAULTS };

impl System {
    /// The config's text below `[topology]`. The memories have room for the managers' IDs and their numbers.
    pub fn shape(&self) -> String {
        let Self { managers, manager_keys, router_keys, .. } = self;
        let crossbar = format!("kind = 'crossbar'\nsize = {}", managers + MEMORIES);
        format!(
            "{}\n[router]\n{router_keys}\n\
             [[endpoint]]\nname = 'cpu'\ncount = {managers}\nrole = 'manager'\n{manager_keys}\n\
             [[endpoint]]\nname = 'ram'\ncount = {MEMORIES}\nrole = 'subordinate'\nid_width = {}\n\
             base = 0x8000_0000\nsize = '256MiB'",
            if self.is_mesh { "size = [2, 2]" } else { &crossbar },
            4 + managers.next_power_of_two().ilog2(),
        )
    }

    /// Runs the parts of the bench that are named, and its streams of these lengths, on the fabric in `folder`.
    pub fn time(&self, folder: &Path, parts: &[&str], lengths: &[usize]) -> Figures {
        let members = |kind, count| (0..count).map(move |number| format!("`{kind}({number})\n"));
        let members: String = members("MANAGER", self.managers).chain(members("MEMORY", MEMORIES)).collect();
        std::fs::write(folder.join("members.vh"), members).expect("the folder is writable");
        compile(folder, BENCH, &format!("-s axi_speed_tb -Paxi_speed_tb.MANAGERS={}", self.managers));
        let parts = parts.iter().map(|part| format!(" +{part}"));
        figures(folder, &parts.chain(lengths.iter().map(|beats| format!(" +beats={beats},"))).collect::<String>())
    }
}

fn run(folder: &Path, program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split_whitespace()).current_dir(folder).output();
    let output = output.unwrap_or_else(|cause| panic!("{program}: {cause}"));
    assert!(output.status.success(), "{program}: {output:?}");
    String::from_utf8(output.stdout).expect("it prints text")
}

pub fn compile(folder: &Path, bench: &str, options: &str) {
    std::fs::write(folder.join("speed.v"), bench).expect("the folder is writable");
    run(folder, "iverilog", &format!("-g2012 -Iintegration {options} -o speed.vvp -f noc.f speed.v"));
}

/// Runs the bench that was compiled last.
pub fn figures(folder: &Path, plusargs: &str) -> Figures {
    let figure = |line: &str| {
        let (name, value) = line.strip_prefix("figure ")?.split_once(' ')?;
        Some((name.to_owned(), value.parse().expect("a number")))
    };
    run(folder, "vvp", &format!("-N speed.vvp {plusargs}")).lines().filter_map(figure).collect()
}

/// The least of the figures that have `part` in their names.
pub fn least(figures: &Figures, part: &str) -> f64 {
    let named = figures.iter().filter(|figure| figure.0.contains(part)).map(|figure| *figure.1);
    named.reduce(f64::min).unwrap_or_else(|| panic!("no figure has {part} in its name"))
}
