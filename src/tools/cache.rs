//! Keeps built files and results by a hash of what they were made from.
//! A lock lets one process build while others wait, and a checksum exposes a damaged entry.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::cleanup::uninterrupted;
use crate::emit::sha256;
use crate::error::{Error, Result};

pub fn folder() -> Result<PathBuf> {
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

/// A file name that stands for a recipe.
pub fn key(recipe: impl AsRef<[u8]>) -> String {
    sha256(recipe.as_ref())[..32].to_owned()
}

/// Whether `cached` is likely to find the file.
pub fn is_cached(recipe: &str, extension: &str) -> bool {
    folder().is_ok_and(|folder| folder.join(key(recipe)).with_extension(extension).exists())
}

/// The path of the file for this recipe, calling `build` for its bytes if there is none yet.
pub fn cached(recipe: &str, extension: &str, build: impl FnOnce() -> Result<Vec<u8>>) -> Result<PathBuf> {
    let stem = folder()?.join(key(recipe));
    let [path, checksum] = [extension, "sha256"].map(|end| stem.with_extension(end));
    // The checksum's file is the lock too. The system frees it if this process dies.
    let lock = File::options().append(true).create(true).open(&checksum);
    let _lock = lock.and_then(|file| file.lock().map(|()| file)).map_err(|cause| unwritable(&checksum, cause))?;
    let is_whole = |bytes: Vec<u8>| fs::read(&checksum).is_ok_and(|noted| noted == sha256(&bytes).as_bytes());
    if !fs::read(&path).is_ok_and(is_whole) {
        let bytes = build()?;
        // A rename leaves alone a copy that another process has loaded.
        stage_and_rename(&path, &bytes)
            .and_then(|()| fs::write(&checksum, sha256(&bytes)))
            .map_err(|cause| unwritable(&path, cause))?;
    }
    Ok(path)
}

/// Writes a file so that a reader, on this machine or another, sees all of it or none.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    stage_and_rename(path, bytes).map_err(|cause| Error::cannot_write(path, cause))
}

fn stage_and_rename(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    uninterrupted(|| {
        fs::create_dir_all(folder)?;
        let mut staged = tempfile::Builder::new().prefix(".nocgen-").make_in(folder, |path| File::create_new(path))?;
        std::io::Write::write_all(&mut staged, bytes)?;
        staged.persist(path).map(drop).map_err(|failure| failure.error)
    })
}

/// Writes a result below a line with its checksum.
pub fn store(path: &Path, result: &impl serde::Serialize) -> Result<()> {
    let text = serde_json::to_string(result).map_err(|cause| Error::cannot_write(path, cause))?;
    write_whole(path, format!("{}\n{text}", sha256(text.as_bytes())).as_bytes())
}

/// What `store` wrote, unless it is absent or damaged.
pub fn recall<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    let stored = fs::read_to_string(path).ok()?;
    let (checksum, text) = stored.split_once('\n')?;
    serde_json::from_str(text).ok().filter(|_| checksum == sha256(text.as_bytes()))
}
