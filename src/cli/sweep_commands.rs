//! `sweep`.

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::arguments::Shared;
use super::sim_arguments::{Named, Traffic};
use super::sim_commands::simulation;
use super::{Outcome, note, warn};
use crate::config::Config;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::report::{self, Labelled};
use crate::{emit::FileSet, output, sim};

const MOST_CURVES: usize = 64;

#[derive(Debug, Args)]
#[command(after_help = "Each --config, each --traffic, and each value of --set KEY=A,B gives a curve.")]
pub struct Sweep {
    #[command(flatten)]
    pub traffic: Traffic,
    /// Where to write the tables and pictures [default: rtl_out/<name>_sweep]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// The values of `key=a,b`. Commas within brackets do not count, nor those of a bare size such as `4,4`.
fn alternatives(setting: &str) -> Vec<String> {
    let Some((key, values)) =
        setting.split_once('=').filter(|(key, values)| key.trim() != "topology.size" || values.contains(['x', '[']))
    else {
        return vec![setting.to_owned()];
    };
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ',' && depth == 0
    };
    values.split(is_separator).map(|value| format!("{}={}", key.trim(), value.trim())).collect()
}

/// Each config under each combination of settings, with the words that tell it from the others.
fn variants(shared: &Shared) -> Result<Vec<(String, Design)>> {
    let axes: Vec<_> = shared.set.iter().map(|setting| alternatives(setting)).collect();
    let count = axes.iter().fold(shared.configs()?.len(), |count, axis| count.saturating_mul(axis.len()));
    if count > MOST_CURVES {
        return Err(Error::usage(format!("{count} variants are beyond the limit of {MOST_CURVES}")));
    }
    let combinations = axes.iter().fold(vec![vec![]], |so_far: Vec<Vec<String>>, axis| {
        so_far
            .iter()
            .flat_map(|start| axis.iter().map(move |value| [&start[..], std::slice::from_ref(value)].concat()))
            .collect()
    });
    let mut variants: Vec<(String, Design)> = Vec::new();
    for (path, settings) in shared.configs()?.iter().flat_map(|path| combinations.iter().map(move |c| (path, c))) {
        let design = Design::of(&Config::load(path, settings)?, shared.allow_deadlock)?;
        warn(&design.warnings());
        let varied = settings.iter().zip(&axes).filter(|(_, axis)| axis.len() > 1);
        let mut label: String = design.name().to_owned();
        label.extend(
            varied.map(|(setting, _)| format!(", {}", setting.split_once('.').map_or(&setting[..], |parts| parts.1))),
        );
        if variants.iter().any(|variant| variant.0 == label) {
            label += &format!(" ({})", path.display());
        }
        variants.push((label, design));
    }
    Ok(variants)
}

pub fn sweep(shared: &Shared, Sweep { traffic, out }: Sweep) -> Result<Outcome> {
    let variants = variants(shared)?;
    let traffics =
        variants.iter().map(|(_, design)| traffic.on(&design.analysis.topology)).collect::<Result<Vec<_>>>()?;
    let folder: PathBuf = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_sweep", variants[0].1.name())));
    // A folder that cannot be written should not cost a whole sweep.
    output::write_results(&folder, &FileSet::default())?;
    let simulations =
        variants.iter().map(|(_, design)| simulation(design, traffic.engine, None)).collect::<Result<Vec<_>>>()?;
    let jobs: Vec<_> =
        traffics.iter().enumerate().flat_map(|(variant, named)| named.iter().map(move |n| (variant, n))).collect();
    let measure = |&(variant, named): &(usize, &Named)| {
        let label = format!("{}, {}", variants[variant].0, named.name);
        let curve = sim::sweep(&simulations[variant], &named.traffic, traffic.method(), |rate, point| {
            let latency = point.latency.map_or(String::new(), |latency| format!(", latency {:.1}", latency.mean));
            note(format_args!("{label}: load {rate:.4}: {}{latency}", point.verdict.name()));
        })?;
        Ok(Labelled { label, design: &variants[variant].1, curve })
    };
    let curves = jobs.par_iter().with_max_len(1).map(measure).collect::<Result<Vec<_>>>()?;
    let (mut report, files) = report::sweep(&curves);
    output::write_results(&folder, &files)?;
    report.list_files(&files, &folder);
    let failure = curves.iter().flat_map(|labelled| &labelled.curve.points).find_map(|point| report::failure(&point.1));
    Ok(Outcome { report, failure })
}
