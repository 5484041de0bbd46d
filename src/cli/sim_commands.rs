//! `sim`.

use std::path::Path;

use serde_json::json;

use super::arguments::Shared;
use super::sim_arguments::{Named, Sim};
use super::{Outcome, note, progress, warn};
use crate::cleanup::TemporaryFolder;
use crate::config::Sheet;
use crate::design::{Design, System};
use crate::error::{Error, Result};
use crate::report;
use crate::sim::{Engine, Simulation, Units, Workload};
use crate::traffic::Trace;

pub fn simulation<'a>(
    system: &'a System,
    design: &'a Design,
    engine: Engine,
    wave: Option<&'a Path>,
) -> Result<Simulation<'a>> {
    let announce = || note(format_args!("compiling {} with Verilator; later runs reuse it", design.name()));
    Simulation::new(system, design, engine, wave, announce).inspect(|simulation| warn(simulation.caveat.as_slice()))
}

pub fn sim(shared: &Shared, Sim { traffic, rate, trace, wave }: Sim) -> Result<Outcome> {
    let system = shared.system()?;
    let design = system.sole_network("`sim`")?;
    let topology = &design.analysis.topology;
    let (name, workload, rate) = if let Some(path) = &trace {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let sheet = Sheet::open(path)?;
        let trace = Trace::read(&sheet, topology)?;
        warn(&sheet.take_warnings());
        (name, Workload::Trace(trace), None)
    } else {
        let Ok([Named { name, traffic, own_rate }]) = <[_; 1]>::try_from(traffic.on(&system)?) else {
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
    let prediction =
        progress::during("working out the loads", || workload.predict(&system, design, traffic.sink_ready))?;
    let simulation = simulation(&system, design, traffic.engine, staged_wave.as_deref())?;
    let run = || simulation.run(&workload, &prediction, rate.unwrap_or_default(), traffic.method());
    let measurement = progress::during("simulating", run)?;
    if let (Some(staged), Some(path)) = (&staged_wave, &wave) {
        std::fs::rename(staged, path).map_err(|cause| Error::cannot_write(path, cause))?;
    }
    let Units { packet, flit, .. } = system.agent().units();
    let title =
        rate.map_or(name.clone(), |rate| format!("{name} at {rate:.4}, {}-{flit} {packet}s", traffic.packet_flits));
    let mut report = report::simulation(&system, design, &title, &prediction, &measurement);
    let engine = traffic.engine.to_string();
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
