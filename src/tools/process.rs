//! Finds and runs an outside program, and says how to install one that is missing.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cleanup::{Role, TemporaryFolder, output_of};
use crate::error::{Error, Result};

const LINES_OF_A_FAILURE: usize = 25;

#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub program: &'static str,
    /// Debian's name for it.
    pub package: &'static str,
    version_flag: &'static str,
}

const fn tool(program: &'static str, package: &'static str, version_flag: &'static str) -> Tool {
    Tool { program, package, version_flag }
}

pub const VERILATOR: Tool = tool("verilator", "verilator", "--version");
pub const IVERILOG: Tool = tool("iverilog", "iverilog", "-V");
pub const VVP: Tool = tool("vvp", "iverilog", "-V");
pub const YOSYS: Tool = tool("yosys", "yosys", "-V");
pub const ABC: Tool = tool("yosys-abc", "yosys", "-qversion");
pub const NEXTPNR: Tool = tool("nextpnr-ice40", "nextpnr-ice40", "--version");
pub const OPENSTA: Tool = tool("sta", "opensta", "-version");
pub const MAKE: Tool = tool("make", "make", "--version");
pub const CXX: Tool = tool("g++", "g++", "--version");

/// What a program printed, standard output first.
#[derive(Debug)]
pub struct Finished {
    pub succeeded: bool,
    pub output: String,
}

impl Tool {
    pub fn find(self) -> Result<PathBuf> {
        let found = which::which(self.program).map_err(|_| {
            let Self { program, package, .. } = self;
            Error::tool(format!(
                "`{program}` is not on PATH\nhelp: install it; on Debian or Ubuntu, `sudo apt-get install {package}`"
            ))
        })?;
        std::path::absolute(found).map_err(|cause| Error::tool(format!("cannot run `{}`: {cause}", self.program)))
    }

    /// The first line of the program's version text.
    pub fn version(self) -> Result<String> {
        let output = self.run(scratch_folder()?.path(), [self.version_flag])?;
        Ok(output.lines().next().unwrap_or_default().trim().to_owned())
    }

    /// Runs in `folder`, whatever the exit status.
    pub fn attempt(self, folder: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Finished> {
        let mut command = Command::new(self.find()?);
        // A make above nocgen must not pass its variables to one below.
        command.args(arguments).current_dir(folder).env_remove("MAKEFLAGS").env_remove("MAKELEVEL");
        // The tool's own temporary files then go with the folder, even if the tool is killed.
        command.env("TMPDIR", folder);
        let ended = output_of(&mut command, Role::Tool)
            .map_err(|cause| Error::tool(format!("cannot run `{}`: {cause}", self.program)))?;
        let mut output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
        if ended.status.code().is_none() {
            output += &format!("\n{}", ended.status);
        }
        Ok(Finished { succeeded: ended.status.success(), output })
    }

    /// Runs in `folder`, and gives what the program printed.
    pub fn run(self, folder: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String> {
        let finished = self.attempt(folder, arguments)?;
        if finished.succeeded { Ok(finished.output) } else { Err(self.failure(&finished.output)) }
    }

    pub fn failure(self, output: &str) -> Error {
        Error::tool(format!("`{}` failed. Its output ends:{}", self.program, last_lines(output)))
    }
}

/// The end of a program's output, each line indented on a new one.
pub fn last_lines(output: &str) -> String {
    let lines: Vec<_> = output.lines().collect();
    lines[lines.len().saturating_sub(LINES_OF_A_FAILURE)..].iter().map(|line| format!("\n  {line}")).collect()
}

pub fn scratch_folder() -> Result<TemporaryFolder> {
    let parent = std::env::temp_dir();
    TemporaryFolder::new(&parent, "nocgen-").map_err(|cause| Error::cannot_write(&parent, cause))
}

pub fn write_file(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, text).map_err(|cause| Error::cannot_write(path, cause))
}

/// Reads a file that a tool should have written.
pub fn read_bytes(tool: Tool, path: &Path) -> Result<Vec<u8>> {
    let name = path.file_name().unwrap_or_default().display();
    std::fs::read(path).map_err(|cause| Error::tool(format!("`{}` left no {name}: {cause}", tool.program)))
}

pub fn read_result(tool: Tool, path: &Path) -> Result<String> {
    read_bytes(tool, path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
