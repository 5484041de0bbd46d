//! A scratch project, and the programs that run in it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value as Json;

pub const LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
/// The Verilator models that all tests share.
pub const MODEL_CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/models");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.env_remove("MAKEFLAGS").output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0, "")
    }

    /// Checks the exit status, and that the output has these words.
    #[track_caller]
    pub fn exits(self, status: i32, words: &str) -> Self {
        let has_words = self.stderr.contains(words) || self.stdout.contains(words);
        assert!(
            self.status == status && has_words,
            "wanted {status} and {words:?}, got {}:\n{}{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:?}"))
    }
}

#[track_caller]
pub fn number(json: &Json, path: &str) -> f64 {
    json.pointer(path).and_then(Json::as_f64).unwrap_or_else(|| panic!("no {path} in {json:#}"))
}

#[track_caller]
pub fn assert_near(json: &Json, path: &str, expected: f64, tolerance: f64) {
    let found = number(json, path);
    assert!((found - expected).abs() <= tolerance, "{path} is {found}, not within {tolerance} of {expected}");
}

/// A folder with `noc.toml` in it. Its path has a space and an accent, as users' paths do.
pub struct Project(tempfile::TempDir);

impl Project {
    /// `shape` is the config's text below `[topology]`; `;` ends a line too.
    pub fn new(shape: &str) -> Self {
        let project = Self(tempfile::Builder::new().prefix("my café ").tempdir().unwrap());
        project.write("noc.toml", format!("[topology]\n{}\n", shape.replace("; ", "\n")));
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), bytes).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap_or_else(|cause| panic!("{file}: {cause}"))
    }

    /// Replaces text that must be there.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, text.replace(old, new));
    }

    /// `nocgen` with these arguments alone.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nocgen"));
        command.args(arguments.split_whitespace()).current_dir(self.path("")).env("NOCGEN_CACHE_DIR", MODEL_CACHE);
        command
    }

    pub fn nocgen(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments).args(["--config", "noc.toml"]))
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Json {
        self.nocgen(&format!("{arguments} --json")).ok().json()
    }

    /// Runs another program in a folder of the project.
    pub fn tool(&self, folder: &str, program: &str, arguments: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>) -> Run {
        Run::of(Command::new(program).args(arguments).current_dir(self.path(folder)))
    }

    pub fn make(&self, arguments: &str) -> Run {
        self.tool("out", "make", arguments.split_whitespace())
    }

    /// Generates into `out`, and checks that the RTL is clean and passes its testbench in Icarus.
    #[track_caller]
    pub fn assert_works(&self, packets: usize) {
        self.nocgen("--out out").ok();
        self.make("lint").ok();
        self.make(&format!("sim SIMULATOR=icarus PACKETS={packets}")).exits(0, "PASS packets=");
    }

    /// Copies the hand-written modules into `rtl`.
    pub fn copy_blocks(&self) {
        for entry in std::fs::read_dir(repository().join("templates/rtl"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            self.write(&format!("rtl/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
        }
    }
}

/// The example configs in a folder of `configs`.
pub fn examples(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository().join("configs").join(folder)).unwrap().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "toml")).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// A test for each `name: arguments`, so that the cases run side by side and fail by name.
macro_rules! cases {
    ($check:ident { $($name:ident: $($argument:expr),+;)+ }) => {
        mod $check {
            #[allow(unused_imports, reason = "for the arguments that name something")]
            use super::*;
            $(#[test] fn $name() { super::$check($($argument),+) })+
        }
    };
}
pub(crate) use cases;
