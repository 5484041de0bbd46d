//! `sweep`.

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::arguments::Shared;
use super::jobs::{Launch, Planner, cause, failed_jobs, read};
use super::sim_arguments::{Named, Traffic};
use super::sim_commands::simulation;
use super::{Outcome, note, warn};
use crate::config::{Config, split_values};
use crate::design::System;
use crate::error::{Error, Result};
use crate::explore::{Job, Variant, combinations};
use crate::report::{self, Labelled, Report};
use crate::sim::{self, Curve};
use crate::{emit::FileSet, output};

const MOST_CURVES: usize = 64;

#[derive(Debug, Args)]
#[command(after_help = "Each --config, each --traffic, and each value of --set KEY=A,B gives a curve.")]
pub struct Sweep {
    #[command(flatten)]
    pub traffic: Traffic,
    #[command(flatten)]
    pub launch: Launch,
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
    split_values(values).into_iter().map(|value| format!("{}={value}", key.trim())).collect()
}

/// A design, with the words that tell it from the others, and what it was made from.
struct Subject<'a> {
    label: String,
    system: System,
    path: &'a Path,
}

/// Each config under each combination of settings.
fn subjects(shared: &Shared) -> Result<Vec<Subject<'_>>> {
    let axes: Vec<_> = shared.set.iter().map(|setting| alternatives(setting)).collect();
    let mut subjects: Vec<Subject> = Vec::new();
    for (path, settings) in combinations(shared.configs()?, &axes, MOST_CURVES)? {
        let config = Config::load(path, &settings)?.on_plane(shared.plane.as_deref())?;
        let system = shared.system_of(&config)?;
        system.sole_network("`sweep`")?;
        warn(&system.warnings());
        let varied = settings.iter().zip(&axes).filter(|(_, axis)| axis.len() > 1);
        let mut label: String = system.name().to_owned();
        label.extend(
            varied.map(|(setting, _)| format!(", {}", setting.split_once('.').map_or(&setting[..], |parts| parts.1))),
        );
        if subjects.iter().any(|subject| subject.label == label) {
            label += &format!(" ({})", path.display());
        }
        subjects.push(Subject { label, system, path });
    }
    Ok(subjects)
}

pub fn sweep(shared: &Shared, Sweep { traffic, launch, out }: Sweep) -> Result<Outcome> {
    if launch.jobs.is_some() && launch.launcher.is_none() {
        return Err(Error::usage("a sweep takes --jobs only with --launcher; without one it uses every core"));
    }
    let subjects = subjects(shared)?;
    let traffics = subjects.iter().map(|subject| traffic.on(&subject.system)).collect::<Result<Vec<_>>>()?;
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_sweep", subjects[0].system.name())));
    // A folder that cannot be written should not cost a whole sweep.
    output::write_results(&folder, &FileSet::default())?;
    let measured = match launch.launcher {
        None => measure_here(&subjects, &traffics, &traffic)?,
        Some(_) => {
            let planner = Planner::new(&folder, shared);
            launch
                .run(&folder, &jobs(&planner, &subjects, &traffics, &traffic)?)?
                .results
                .into_iter()
                .map(read)
                .collect()
        }
    };

    let wanted =
        subjects.iter().zip(&traffics).flat_map(|(subject, all)| all.iter().map(move |named| (subject, named)));
    let (mut curves, mut failed) = (Vec::new(), Vec::new());
    for ((subject, named), curve) in wanted.zip(measured) {
        match curve {
            Ok(curve) => curves.push(Labelled {
                label: subject.with(named),
                design: subject.system.network(),
                units: subject.system.agent().units(),
                curve,
            }),
            Err(error) => failed.push((subject.with(named), error)),
        }
    }
    let mut report = Report::default();
    if !curves.is_empty() {
        let files;
        (report, files) = report::sweep(&curves);
        output::write_results(&folder, &files)?;
        report.list_files(&files, &folder);
    }
    report.json["failed"] =
        failed.iter().map(|(label, error)| json!({ "label": label, "reason": cause(error) })).collect();
    let failure = curves.iter().flat_map(|labelled| &labelled.curve.points).find_map(|point| report::failure(&point.1));
    Ok(Outcome { report, failure: failure.or_else(|| failed_jobs(&failed)) })
}

impl Subject<'_> {
    fn with(&self, traffic: &Named) -> String {
        format!("{}, {}", self.label, traffic.name)
    }
}

fn measure_here(subjects: &[Subject], traffics: &[Vec<Named>], options: &Traffic) -> Result<Vec<Result<Curve>>> {
    let simulations = subjects
        .iter()
        .zip(traffics)
        .map(|(subject, all)| simulation(&subject.system, subject.system.network(), options.for_sweeps(all.len())))
        .collect::<Result<Vec<_>>>()?;
    let wanted: Vec<_> =
        traffics.iter().enumerate().flat_map(|(index, all)| all.iter().map(move |named| (index, named))).collect();
    let measure = |&(index, named): &(usize, &Named)| {
        sim::sweep(&simulations[index], &named.traffic, options.method(), |rate, point| {
            let latency = point.latency.map_or(String::new(), |latency| format!(", latency {:.1}", latency.mean));
            note(format_args!("{}: load {rate:.4}: {}{latency}", subjects[index].with(named), point.verdict.name()));
        })
    };
    Ok(wanted.par_iter().with_max_len(1).map(measure).collect())
}

fn jobs(planner: &Planner, subjects: &[Subject], traffics: &[Vec<Named>], options: &Traffic) -> Result<Vec<Job>> {
    let mut jobs = Vec::new();
    for (subject, all) in subjects.iter().zip(traffics) {
        let variant = Variant::of(&subject.system.config, subject.path);
        let planned = planner.design(&variant, &subject.system, &subject.label)?;
        jobs.extend(all.iter().map(|named| planned.curve(options, named)));
    }
    Ok(jobs)
}
