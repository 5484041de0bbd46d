//! Writes a study's files, and removes the ready configs of an earlier study that nobody has edited.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::output;
use crate::tools::cache;

/// The hash of each ready config, as it was written.
const LEDGER: &str = "jobs/configs.result";

pub fn write_results(folder: &Path, files: &FileSet) -> Result<()> {
    let earlier: BTreeMap<String, String> = cache::recall(&folder.join(LEDGER)).unwrap_or_default();
    let configs = || files.iter().filter(|file| file.0.ends_with(".toml"));
    let found = |name: &str| fs::read(folder.join(name)).ok().map(cache::key);
    for (name, text) in configs() {
        if found(name).is_some_and(|hash| hash != cache::key(text) && earlier.get(name) != Some(&hash)) {
            let why = "it has been edited; move it, and run this again, which will use the finished jobs";
            return Err(Error::cannot_write(&folder.join(name), why));
        }
    }
    output::write_results(folder, files)?;
    let written: BTreeMap<_, _> = configs().map(|(name, text)| (name, cache::key(text))).collect();
    for (name, hash) in earlier.iter().filter(|(name, _)| !written.contains_key(name.as_str()) && !name.contains('/')) {
        if found(name).as_ref() == Some(hash) {
            fs::remove_file(folder.join(name)).map_err(|cause| Error::cannot_write(&folder.join(name), cause))?;
        }
    }
    cache::store(&folder.join(LEDGER), &written)
}
