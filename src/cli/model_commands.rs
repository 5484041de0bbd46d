//! `model`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::Shared;
use super::sim_commands::announce;
use super::{Outcome, progress, warn};
use crate::error::Result;
use crate::sim::Engine;
use crate::{cosim, output, report};

#[derive(Debug, Args)]
pub struct Model {
    /// Where to write the library, its header and the examples [default: rtl_out/<name>_model]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn model(shared: &Shared, Model { out }: Model) -> Result<Outcome> {
    let system = shared.system()?;
    let design = system.sole_network("`model`")?;
    let library = progress::during("building the library", || {
        cosim::library(&system, design, || announce(design, Engine::Tiled))
    })?;
    if !design.analysis.spec.converters.is_empty() {
        warn(
            &["the model is of the network behind the converters, so their widths and clocks do not affect it".into()],
        );
    }
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(&library.prefix));
    output::write_with_binary(&folder, &library.sources, (&library.file_name, &library.bytes))?;
    Ok(report::library(design, &library, &folder).into())
}
