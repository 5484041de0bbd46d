//! The files that a run writes as it goes. They are staged, so that a failed run leaves earlier ones whole.

use std::path::{Path, PathBuf};

use crate::cleanup::TemporaryFolder;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct RunFiles<'a> {
    pub wave: Option<&'a Path>,
    pub packets: Option<&'a Path>,
}

impl RunFiles<'_> {
    /// Refuses places that would not do. `inputs` are the files that the run reads.
    pub fn vet<'a>(self, mut inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        if self.wave.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("fst")) {
            return Err(Error::usage("--wave writes VCD; name the file .vcd, and convert it with vcd2fst if need be"));
        }
        let Some(packets) = self.packets else { return Ok(()) };
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let why = if packets.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            "is a folder, a link or a device"
        } else if inputs.any(|input| real(input) == real(packets)) {
            "is an input of this run"
        } else if self.wave.is_some_and(|wave| real(wave) == real(packets)) {
            "is also the file of --wave"
        } else {
            return Ok(());
        };
        Err(Error::usage(format!("--packets needs a file of its own, and {} {why}", packets.display())))
    }

    /// Gives `run` the paths to write to, and moves the files into place if it succeeds.
    pub fn staged<T>(self, run: impl FnOnce(RunFiles) -> Result<T>) -> Result<T> {
        with_staged(self.packets, |packets| with_staged(self.wave, |wave| run(RunFiles { wave, packets })))
    }
}

fn with_staged<T>(path: Option<&Path>, run: impl FnOnce(Option<&Path>) -> Result<T>) -> Result<T> {
    let Some(path) = path else { return run(None) };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let staging = (std::fs::create_dir_all(folder).and_then(|()| TemporaryFolder::new(folder, ".nocgen-")))
        .map_err(|cause| Error::cannot_write(path, cause))?;
    let staged = staging.path().join("staged");
    let result = run(Some(&staged))?;
    std::fs::rename(&staged, path).map(|()| result).map_err(|cause| Error::cannot_write(path, cause))
}
