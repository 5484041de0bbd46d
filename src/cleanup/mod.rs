//! The temporary files and child processes that must not outlive this process, even if a signal ends it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(unix)]
mod signals;
#[cfg(unix)]
pub use signals::watch_signals;

struct Leftovers {
    folders: Vec<PathBuf>,
    children: Vec<(u32, Role)>,
}

/// How a child process is ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It leads a process group, so that one signal reaches all that it starts.
    Tool,
    /// It stays in this group, where it can ask for a password, and is given the chance to cancel its job.
    Launcher,
}

/// The signal's handler keeps this lock to the end, which stops every thread that would add to the list.
fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { folders: Vec::new(), children: Vec::new() });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds off signals during a short piece of writing, which must call nothing else in this module.
pub fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _held = leftovers();
    write()
}

/// A folder that is removed when it is dropped, or when a signal ends the process.
#[derive(Debug)]
pub struct TemporaryFolder(PathBuf);

impl TemporaryFolder {
    pub fn new(parent: &Path, prefix: &str) -> io::Result<Self> {
        let mut leftovers = leftovers();
        let path = tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?.keep();
        leftovers.folders.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
        leftovers().folders.retain(|folder| *folder != self.0);
    }
}

/// Like [`Command::output`], for a child that ends with this process.
pub fn output_of(command: &mut Command, role: Role) -> io::Result<Output> {
    #[cfg(unix)]
    if role == Role::Tool {
        std::os::unix::process::CommandExt::process_group(command, 0);
    }
    let mut listed = leftovers();
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let entry = (child.id(), role);
    listed.children.push(entry);
    drop(listed);
    let output = child.wait_with_output();
    leftovers().children.retain(|child| *child != entry);
    output
}
