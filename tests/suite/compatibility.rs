//! Every release's configs still give that release's ports, register maps and JSON fields.
//!
//! Each folder of `tests/released` has a release's configs, and what its binary made of them. Those files never change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{MODEL_CACHE, Project, Run, repository};
use crate::surface::{self, Facts};

/// A new release's binary, which writes the records that its folder lacks.
const RECORDER: &str = "NOCGEN_RELEASED_BINARY";

type Record = BTreeMap<String, Facts>;

struct Release {
    folder: PathBuf,
    binary: PathBuf,
    project: Project,
}

impl Release {
    /// `@` in the arguments stands for the release's configs.
    fn run(&self, arguments: &str) -> Run {
        let path =
            |word: &str| word.strip_prefix('@').map_or(word.into(), |name| self.folder.join("configs").join(name));
        let mut command = Command::new(&self.binary);
        command.args(arguments.split_whitespace().map(path)).current_dir(self.project.path(""));
        Run::of(command.env("NOCGEN_CACHE_DIR", MODEL_CACHE)).ok()
    }

    fn fields(&self, runs: &[&str]) -> Record {
        let of_run = |(index, run): (usize, &&str)| {
            let out = format!("out{index}");
            let mut facts = surface::fields("", &self.run(&format!("{} --json", run.replace("DIR", &out))).json());
            let files = std::fs::read_dir(self.project.path(&out)).into_iter().flatten().flatten();
            for name in files.map(|file| file.file_name().into_string().unwrap()).filter(|name| name.ends_with(".json"))
            {
                facts.extend(surface::fields(
                    &name,
                    &serde_json::from_str(&self.project.read(&format!("{out}/{name}"))).unwrap(),
                ));
            }
            (run.to_string(), facts)
        };
        runs.iter().enumerate().map(of_run).collect()
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A new input breaks a chip that leaves it open, so the inputs must be the same. All else may grow.
fn breaks(released: &Facts, now: &Facts) -> Vec<String> {
    let is_released_input = |fact: &&String| {
        fact.split_once(" input ")
            .is_some_and(|(module, _)| released.iter().any(|old| old.starts_with(&format!("{module} "))))
    };
    let gone = released.difference(now).map(|fact| format!("gone: {fact}"));
    gone.chain(now.difference(released).filter(is_released_input).map(|fact| format!("new: {fact}"))).collect()
}

fn keeps(name: &str, observe: impl Fn(&Release) -> Record) {
    for folder in entries(&repository().join("tests/released")) {
        let file = folder.join(format!("{name}.json"));
        let by = |binary: PathBuf| observe(&Release { folder: folder.clone(), binary, project: Project::new("") });
        if let Some(binary) = std::env::var_os(RECORDER).filter(|_| !file.exists()) {
            std::fs::write(&file, serde_json::to_string_pretty(&by(binary.into())).unwrap() + "\n").unwrap();
        }
        let released: Record = serde_json::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let now = by(env!("CARGO_BIN_EXE_nocgen").into());
        assert!(!released.is_empty());
        for (subject, facts) in released {
            assert_eq!(breaks(&facts, &now[&subject]), [""; 0], "{subject}, in {}", file.display());
        }
    }
}

#[test]
fn ports_and_register_maps_are_kept() {
    keeps("hardware", |release| {
        let configs = release.folder.join("configs");
        let nested =
            entries(&configs).into_iter().flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] });
        let names = nested.map(|path| format!("-c @{}", path.strip_prefix(&configs).unwrap().display()));
        let routers = ["mesh4x4", "weighted", "collectives/mesh"].map(|name| format!("--router-only -c @{name}.toml"));
        let of_design = |design: String| {
            release.run(&format!("--out out {design}"));
            (design, surface::hardware(&release.project.path("out")))
        };
        names.filter(|name| name.ends_with(".toml")).chain(routers).map(of_design).collect()
    });
}

#[test]
fn commands_flags_and_keys_are_kept() {
    keeps("usage", |release| {
        let commands = "generate check test synth prove sim sweep collective workload report explore init schema doctor completions";
        let flags =
            |command: &str| (command.to_owned(), surface::flags(&release.run(&format!("{command} --help")).stdout));
        commands
            .split(' ')
            .map(flags)
            .chain([("keys".to_owned(), surface::keys("", &release.run("schema").json()))])
            .collect()
    });
}

#[test]
fn the_fields_of_designs_are_kept() {
    keeps("design_fields", |release| {
        release.fields(&[
            "generate --out DIR -c @mesh4x4.toml",
            "generate --out DIR -c @axi/mixed.toml",
            "generate --out DIR -c @links/planes.toml",
            "check --out DIR -c @mesh4x4.toml",
            "check --out DIR -c @links/bubble_torus.toml",
            "check -c @axi/mixed.toml",
            "check -c @links/clocked_chiplets.toml",
            "check -c @collectives/mesh.toml",
            "check -c @dual_plane/two_meshes.toml",
            "doctor",
        ])
    });
}

#[test]
fn the_fields_of_measurements_are_kept() {
    const SMALL: &str = "-c @mesh4x4.toml --set topology.size=2x2 --set router.vcs=1 --set link.data_width=32";
    const SHORT: &str = "--rate 0.2 --warmup 50 --cycles 500";
    let runs = [
        format!("test --simulator icarus --packets 2 {SMALL}"),
        format!("synth --scope router --target xc7 {SMALL}"),
        format!("prove {SMALL}"),
        format!("sim {SHORT} {SMALL}"),
        format!("sweep --out DIR {SMALL}"),
        format!("collective --op all-reduce --bytes 256 {SMALL}"),
        format!("explore --vary router.buffer_depth=4 --out DIR {SMALL}"),
        format!("report --skip area --out DIR {SMALL}"),
        "workload @collectives/workloads/data_parallel.toml -c @mesh4x4.toml".to_owned(),
        "sim --trace @data/trace.csv -c @mesh4x4.toml".to_owned(),
        "sim --matrix @data/matrix.csv -c @mesh4x4.toml".to_owned(),
        format!("sim {SHORT} -c @axi/mixed.toml"),
        format!("sim {SHORT} -c @dual_plane/two_meshes.toml"),
    ];
    keeps("measurement_fields", |release| release.fields(&runs.each_ref().map(String::as_str)));
}

#[test]
fn a_lost_port_a_new_width_and_a_new_input_are_breaks() {
    let ports = |list: &str| surface::ports("top", &format!("\nmodule top (\n{}\n);", list.replace(", ", ",\n")));
    let released = ports("input wire clk, output wire [7:0] n0_data, output wire [7:0] n1_data");
    let after = |list| breaks(&released, &ports(list)).len();
    assert_eq!(after("input wire clk, output wire [7:0] n0_data, output wire [7:0] n1_data, output wire extra"), 0);
    assert_eq!(after("input wire clk, output wire [7:0] n0_data"), 1);
    assert_eq!(after("input wire [1:0] clk, output wire [7:0] n0_data, output wire [7:0] n1_data"), 2);
    assert_eq!(after("input wire clk, input wire enable, output wire [7:0] n0_data, output wire [7:0] n1_data"), 1);
}
