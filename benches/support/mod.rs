//! Runs programs for the benchmarks, and measures what they use.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Usage {
    pub stdout: String,
    pub succeeded: bool,
    pub wall_seconds: f64,
    /// User and system time, child processes included.
    pub cpu_seconds: f64,
    pub peak_mib: f64,
}

impl Usage {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("nocgen prints JSON")
    }

    /// A number in the JSON, by its path, such as `/latency/mean`.
    pub fn figure(&self, path: &str) -> f64 {
        self.json()
            .pointer(path)
            .and_then(|value| value.as_f64())
            .unwrap_or_else(|| panic!("no {path} in {}", self.stdout))
    }
}

pub fn measure(command: &mut Command) -> Usage {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the program starts");
    let mut stdout = String::new();
    child.stdout.take().expect("it is piped").read_to_string(&mut stdout).expect("it prints text");
    let ended = child.wait4().expect("the program ends");
    Usage {
        stdout,
        succeeded: ended.status.success(),
        wall_seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
    }
}

/// A scratch folder with a model cache of its own.
pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a scratch folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `nocgen` on a design; `shape` is the text below `[topology]`.
    pub fn nocgen(&self, shape: &str, arguments: &str) -> Usage {
        self.write("noc.toml", &format!("[topology]\n{shape}\n"));
        self.run(&format!("{arguments} --config noc.toml"))
    }

    pub fn write(&self, file: &str, text: &str) {
        std::fs::write(self.path().join(file), text).expect("the folder is writable");
    }

    pub fn run(&self, arguments: &str) -> Usage {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nocgen"));
        command.args(arguments.split_whitespace()).arg("--json");
        let usage = measure(command.current_dir(self.path()).env("NOCGEN_CACHE_DIR", self.path().join("cache")));
        assert!(usage.succeeded, "nocgen {arguments}: {}", usage.stdout);
        usage
    }
}

pub type Table = (&'static str, fn(&Workspace));

/// Makes the tables that the arguments name, or else all of them.
pub fn run_tables(tables: &[Table]) {
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let wants_all = !tables.iter().any(|table| is_named(table.0));
    tables.iter().filter(|table| wants_all || is_named(table.0)).for_each(|table| table.1(&Workspace::new()));
}

/// Starts a Markdown table.
pub fn table(columns: &str) {
    println!("\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}
