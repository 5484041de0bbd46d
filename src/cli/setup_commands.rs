//! `init`, `schema`, `doctor` and `completions`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use serde_json::json;

use super::Outcome;
use crate::config::json_schema;
use crate::error::{Error, Result};
use crate::report::{self, Report};
use crate::tools::{cache, doctor};

const STREAM_STARTER: &str = include_str!("../../configs/mesh4x4.toml");
const AXI_STARTER: &str = include_str!("../../configs/axi/starter.toml");

pub fn init(file: Option<PathBuf>, is_axi: bool) -> Result<Outcome> {
    let starter = if is_axi { AXI_STARTER } else { STREAM_STARTER };
    let Some(path) = file else {
        return Ok(Report::plain(starter, json!({ "config": starter })).into());
    };
    // Half a file would be in the way of the next attempt.
    let write = |mut file: File| file.write_all(starter.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path)));
    File::create_new(&path).and_then(write).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::usage(format!("{} exists already; name a new file", path.display())),
        _ => Error::cannot_write(&path, cause),
    })?;
    let text = format!("wrote {0}; next, `nocgen --config {0}`\n", path.display());
    Ok(Report::plain(text, json!({ "files": [path.to_string_lossy()] })).into())
}

pub fn schema() -> Outcome {
    let json = json_schema();
    Report::plain(format!("{json:#}\n"), json).into()
}

/// A missing tool is a finding, not a failure: most users need only some.
pub fn doctor() -> Outcome {
    report::doctor(&doctor::examine(), cache::folder()).into()
}

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::examples::command(), "nocgen", &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Report::plain(&text, json!({ "script": text })).into()
}
