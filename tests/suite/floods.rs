//! Runs `floods_tb.v` on a generated design with 8 data bits.

use crate::support::{Project, repository};

pub const NARROW: &str = "[link]; data_width = 8";
const CYCLES: usize = 600;

/// What one sender gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Served {
    pub rate: f64,
    pub longest_gap: usize,
}

#[derive(Default)]
pub struct Floods<'a> {
    pub endpoints: usize,
    /// Each is a sender and its receiver.
    pub pairs: &'a [(usize, usize)],
    pub stalled: Option<usize>,
    pub packet: usize,
}

pub fn generated(shape: &str) -> Project {
    let project = Project::new(shape);
    project.nocgen("--out out").ok();
    project
}

/// Builds `out/bench.vvp` from a file of `testbenches`, with the design's assertions on.
pub fn compile(project: &Project, bench: &str, flags: &[String]) {
    let checks = std::fs::read_dir(project.path("out/tb/checks")).unwrap().map(|entry| entry.unwrap().path());
    let bench = repository().join("testbenches").join(bench);
    let top = format!("-s{}", bench.file_stem().unwrap().display());
    let files = checks.chain([bench]).map(|path| path.display().to_string());
    let usual = ["-obench.vvp", "-Dnoc_ASSERTIONS", "-fnoc.f", &top].map(String::from);
    project.tool("out", "iverilog", flags.iter().cloned().chain(usual).chain(files)).ok();
}

impl Floods<'_> {
    pub fn printed(&self, project: &Project) -> String {
        let dest = |id| self.pairs.iter().find(|pair| pair.0 == id).map_or(255, |pair| pair.1);
        let dests: String = (0..self.endpoints).rev().map(|id| format!("{:02x}", dest(id))).collect();
        let parameters = [
            format!("N={}", self.endpoints),
            format!("DESTS={}'h{dests}", 8 * self.endpoints),
            format!("STALLED={}", self.stalled.map_or(0, |id| 1 << id)),
            format!("PACKET={}", self.packet.max(1)),
            format!("CYCLES={CYCLES}"),
        ];
        compile(project, "fabric/floods_tb.v", &parameters.map(|it| format!("-Pfloods_tb.{it}")));
        project.tool("out", "vvp", ["-n", "bench.vvp"]).ok().stdout
    }

    /// For each pair.
    pub fn on(&self, project: &Project) -> Vec<Served> {
        let printed = self.printed(project);
        let served = |pair: &(usize, usize)| {
            let (beats, gap) = printed.lines().nth(pair.0).unwrap().split_once(' ').unwrap();
            Served { rate: beats.parse::<f64>().unwrap() / CYCLES as f64, longest_gap: gap.parse().unwrap() }
        };
        self.pairs.iter().map(served).collect()
    }
}

/// It is clean, and passes its own bench with the assertions on.
pub fn works(shape: &str) {
    let project = generated(&format!("{shape}; {NARROW}"));
    project.make("lint").ok();
    project.make("sim SIMULATOR=icarus PACKETS=4 MODE=assertions").exits(0, "PASS packets=");
}

pub fn is_refused(shape: &str, words: &str) {
    Project::new(shape).nocgen("check").exits(2, words);
}
