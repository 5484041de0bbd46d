//! Keeps built files by a hash of what they were built from.
//! A lock lets one process build while others wait, and a checksum exposes a damaged entry.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::emit::sha256;
use crate::error::{Error, Result};

fn folder() -> Result<PathBuf> {
    let from =
        |variable, below: &str| Some(Path::new(&std::env::var_os(variable).filter(|v| !v.is_empty())?).join(below));
    let chosen = from("NOCGEN_CACHE_DIR", "")
        .or_else(|| from("XDG_CACHE_HOME", "nocgen"))
        .or_else(|| from("HOME", ".cache/nocgen"));
    let folder = chosen.ok_or_else(|| Error::tool("there is no folder for built models; set NOCGEN_CACHE_DIR"))?;
    fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder)).map_err(|cause| unwritable(&folder, cause))
}

fn unwritable(path: &Path, cause: std::io::Error) -> Error {
    Error::cannot_write(path, format!("{cause}\nhelp: set NOCGEN_CACHE_DIR to a folder for built models"))
}

/// The path of the file for this recipe, calling `build` for its bytes if there is none yet.
pub fn cached(recipe: &str, extension: &str, build: impl FnOnce() -> Result<Vec<u8>>) -> Result<PathBuf> {
    let stem = folder()?.join(&sha256(recipe.as_bytes())[..32]);
    let [path, checksum, partial] = [extension, "sha256", "partial"].map(|end| stem.with_extension(end));
    // The checksum's file is the lock too. The system frees it if this process dies.
    let lock = File::options().append(true).create(true).open(&checksum);
    let _lock = lock.and_then(|file| file.lock().map(|()| file)).map_err(|cause| unwritable(&checksum, cause))?;
    let is_whole = |bytes: Vec<u8>| fs::read(&checksum).is_ok_and(|noted| noted == sha256(&bytes).as_bytes());
    if !fs::read(&path).is_ok_and(is_whole) {
        let bytes = build()?;
        // A rename leaves alone a copy that another process has loaded.
        (fs::write(&partial, &bytes).and_then(|()| fs::rename(&partial, &path)))
            .and_then(|()| fs::write(&checksum, sha256(&bytes)))
            .map_err(|cause| unwritable(&path, cause))?;
    }
    Ok(path)
}
