//! `fit`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::Shared;
use super::{Outcome, note, progress, warn};
use crate::error::{Error, Result};
use crate::fit::{self, Request};
use crate::{flows, output, report};

const USUAL_TRIES: usize = 8;

#[derive(Debug, Args)]
pub struct Fit {
    /// Where to write the config and its drawing [default: rtl_out/<name>_fit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Varies the search; the same seed gives the same config
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Without a [topology], the most networks to try [default: 8]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=100))]
    tries: Option<u16>,
    /// Without a [topology], take the first network that analysis allows, and do not run it on the RTL
    #[arg(long)]
    no_sim: bool,
}

pub fn fit(shared: &Shared, Fit { out, seed, tries, no_sim }: Fit) -> Result<Outcome> {
    let [path] = shared.configs()? else { return Err(Error::usage("this command takes one --config")) };
    if shared.plane.is_some() || shared.allow_deadlock {
        return Err(Error::usage(
            "`fit` writes a whole design that is proved, so it takes no --plane or --allow-deadlock",
        ));
    }
    let request =
        Request { seed, tries: tries.map_or(USUAL_TRIES, usize::from), confirms: !no_sim, progress: &|it| note(it) };
    let fitted = progress::during("fitting", || fit::fit(path, &shared.set, &request))?;
    let (system, failure) = (&fitted.system, report::fit::failure(&fitted));
    let Some(mut files) = fitted.files.clone() else {
        return Ok(Outcome { report: report::fit::unmet(&fitted), failure });
    };
    if tries.is_some() && fitted.tries.is_empty() {
        warn(&["--tries has no effect, since the config has a [topology]".to_owned()]);
    }
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_fit", system.name())));
    let (config, assessment) = (folder.join(format!("{}.toml", system.name())), flows::assess(system));
    if config.canonicalize().is_ok_and(|written| path.canonicalize().is_ok_and(|read| read == written)) {
        return Err(Error::usage(format!("{} would replace the config\nhelp: choose another --out", config.display())));
    }
    files.add(format!("{}.svg", system.name()), report::fit::picture(&fitted, &assessment));
    output::write_results(&folder, &files)?;
    warn(&fitted.warnings);
    let mut report = report::fit::fitted(&fitted, &assessment, &config);
    report.list_files(&files, &folder);
    Ok(Outcome { report, failure })
}
