//! `sim` and `sweep`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::arguments::Shared;
use super::sim_arguments::{Named, Sim, Sweep};
use super::{Outcome, note, warn};
use crate::analysis::Analysis;
use crate::config::{Config, Sheet};
use crate::design::Design;
use crate::error::{Error, Result};
use crate::report::{self, Labelled};
use crate::sim::{self, Simulation, Workload};
use crate::tools::Engine;
use crate::traffic::Trace;
use crate::{emit::FileSet, output};

const MOST_CURVES: usize = 64;

fn simulation<'a>(design: &'a Design, engine: Engine, wave: Option<&'a Path>) -> Result<Simulation<'a>> {
    Simulation::new(design, engine, wave, || {
        note(format_args!("compiling {} with Verilator; later runs reuse it", design.name()))
    })
}

pub fn sim(shared: &Shared, Sim { traffic, rate, trace, wave }: Sim) -> Result<Outcome> {
    let design = shared.design()?;
    let topology = &design.analysis.topology;
    let (name, workload, rate) = if let Some(path) = &trace {
        let name = path.file_name().unwrap_or_default().display().to_string();
        (name, Workload::Trace(Trace::read(&Sheet::open(path)?, topology)?), None)
    } else {
        let Ok([Named { name, traffic, own_rate }]) = <[_; 1]>::try_from(traffic.on(topology)?) else {
            return Err(Error::usage("`sim` takes one --traffic or --matrix; `sweep` takes several"));
        };
        let (rate, highest) = (rate.or(own_rate).unwrap_or_default(), traffic.highest_rate());
        if rate > highest * (1.0 + 1e-9) {
            return Err(Error::usage(format!(
                "at a load of {rate}, a source would have to create more than a packet a cycle\n\
                 help: give a --rate of at most {highest:.4}, longer packets, or shorter pauses between bursts"
            )));
        }
        (name, Workload::Synthetic(traffic), Some(rate))
    };
    let staged_wave = wave.as_deref().map(stage_wave).transpose()?;
    let prediction = workload.predict(&design, traffic.sink_ready);
    let simulation = simulation(&design, traffic.engine, staged_wave.as_deref())?;
    let measurement = simulation.run(&workload, &prediction, rate.unwrap_or_default(), traffic.method())?;
    if let (Some(staged), Some(path)) = (staged_wave, &wave) {
        staged.persist(path).map_err(|cause| Error::cannot_write(path, cause.error))?;
    }
    let title = rate.map_or(name.clone(), |rate| format!("{name} at {rate:.4}, {}-flit packets", traffic.packet_flits));
    let mut report = report::simulation(&design, &title, &prediction, &measurement);
    report.extend(json!({ "traffic": name, "rate": rate, "seed": traffic.seed, "engine": traffic.engine.to_string() }));
    Ok(Outcome { report, failure: report::failure(&measurement) })
}

/// A file beside the waveform's place, so that a failed run leaves an earlier one whole.
fn stage_wave(path: &Path) -> Result<tempfile::TempPath> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fst")) {
        return Err(Error::usage("--wave writes VCD; name the file .vcd, and convert it with vcd2fst if need be"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| std::fs::File::create_new(path);
    let staged = std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::Builder::new().prefix(".nocgen-").make_in(folder, create));
    staged.map(tempfile::NamedTempFile::into_temp_path).map_err(|cause| Error::cannot_write(path, cause))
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
        let design = Design::new(Analysis::of(&Config::load(path, settings)?)?.verify(shared.allow_deadlock)?);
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
