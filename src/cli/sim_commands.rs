//! `sim`.

use std::path::Path;

use serde_json::json;

use super::arguments::Shared;
use super::sim_arguments::{Named, Sim};
use super::{Outcome, axi_commands, note, progress};
use crate::cleanup::TemporaryFolder;
use crate::config::Sheet;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::report;
use crate::sim::{Simulation, Workload};
use crate::tools::Engine;
use crate::traffic::Trace;

pub fn simulation<'a>(design: &'a Design, engine: Engine, wave: Option<&'a Path>) -> Result<Simulation<'a>> {
    Simulation::new(design, engine, wave, || {
        note(format_args!("compiling {} with Verilator; later runs reuse it", design.name()))
    })
}

pub fn sim(shared: &Shared, arguments: Sim) -> Result<Outcome> {
    let design = shared.design()?;
    if design.analysis.spec.axi.is_some() {
        return axi_commands::sim(&design, arguments);
    }
    arguments.axi.refuse()?;
    let Sim { traffic, rate, trace, wave, .. } = arguments;
    let topology = &design.analysis.topology;
    let (name, workload, rate) = if let Some(path) = &trace {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let sheet = Sheet::open(path)?;
        let trace = Trace::read(&sheet, topology)?;
        super::warn(&sheet.take_warnings());
        (name, Workload::Trace(trace), None)
    } else {
        let Ok([Named { name, traffic, own_rate }]) = <[_; 1]>::try_from(traffic.on(topology)?) else {
            return Err(Error::usage("`sim` takes one --traffic or --matrix; `sweep` takes several"));
        };
        let (rate, highest) = (rate.map(Ok).or(own_rate).unwrap_or(Ok(0.0))?, traffic.highest_rate());
        if rate > highest * (1.0 + 1e-9) {
            return Err(Error::usage(format!(
                "at a load of {rate}, a source would have to create more than a packet a cycle\n\
                 help: give a --rate of at most {highest:.4}, longer packets, or shorter pauses between bursts"
            )));
        }
        (name, Workload::Synthetic(traffic), Some(rate))
    };
    let staging = wave.as_deref().map(stage_wave).transpose()?;
    let staged_wave = staging.as_ref().map(|folder| folder.path().join("wave.vcd"));
    let prediction = progress::during("working out the loads", || workload.predict(&design, traffic.sink_ready));
    let simulation = simulation(&design, traffic.engine, staged_wave.as_deref())?;
    let run = || simulation.run(&workload, &prediction, rate.unwrap_or_default(), traffic.method());
    let measurement = progress::during("simulating", run)?;
    if let (Some(staged), Some(path)) = (&staged_wave, &wave) {
        std::fs::rename(staged, path).map_err(|cause| Error::cannot_write(path, cause))?;
    }
    let title = rate.map_or(name.clone(), |rate| format!("{name} at {rate:.4}, {}-flit packets", traffic.packet_flits));
    let mut report = report::simulation(&design, &title, &prediction, &measurement);
    let engine = design.engine_for(traffic.engine).to_string();
    report.extend(json!({ "traffic": name, "rate": rate, "seed": traffic.seed, "engine": engine }));
    Ok(Outcome { report, failure: report::failure(&measurement) })
}

/// A folder beside the waveform's place, so that a failed run leaves an earlier one whole.
fn stage_wave(path: &Path) -> Result<TemporaryFolder> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fst")) {
        return Err(Error::usage("--wave writes VCD; name the file .vcd, and convert it with vcd2fst if need be"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (std::fs::create_dir_all(folder).and_then(|()| TemporaryFolder::new(folder, ".nocgen-")))
        .map_err(|cause| Error::cannot_write(path, cause))
}
