//! `sim`.

use serde_json::json;

use super::arguments::Shared;
use super::offered::Offered;
use super::run_files::RunFiles;
use super::sim_arguments::{Sim, Traffic};
use super::{Outcome, note, progress, warn};
use crate::design::{Design, System};
use crate::error::Result;
use crate::sim::{Engine, Purpose, Simulation};
use crate::{flows, report};

pub fn simulation<'a>(system: &'a System, design: &'a Design, purpose: Purpose<'a>) -> Result<Simulation<'a>> {
    Simulation::new(system, design, purpose, |engine| announce(design, engine))
        .inspect(|simulation| warn(simulation.caveat.as_slice()))
}

pub fn announce(design: &Design, engine: Engine) {
    let tool = if engine == Engine::Sliced { "Yosys" } else { "Verilator" };
    note(format_args!("compiling {} with {tool}; later runs reuse it", design.name()));
}

pub fn sim(shared: &Shared, Sim { traffic, rate, trace, flows, wave, packets }: Sim) -> Result<Outcome> {
    let system = shared.system()?;
    let files = RunFiles { wave: wave.as_deref(), packets: packets.as_deref() };
    files.vet(shared.config.iter().chain(&trace).chain(&traffic.matrix))?;
    if flows {
        return sim_flows(&system, &traffic, files);
    }
    let Offered { name, title, workload, rate } = Offered::by(&system, "`sim`", &traffic, rate, trace.as_deref())?;
    let design = system.network();
    let (prediction, measurement, engine) = files.staged(|files| {
        let prediction =
            progress::during("working out the loads", || workload.predict(&system, design, traffic.sink_ready))?;
        let purpose = Purpose { wave: files.wave, ..Purpose::new(traffic.engine, workload.cycles(traffic.method())) };
        let simulation = simulation(&system, design, purpose)?.logging_to(files.packets);
        let run = || simulation.run(&workload, &prediction, rate.unwrap_or_default(), traffic.method());
        progress::during("simulating", run)
            .map(|measurement| (prediction, measurement, simulation.engine().to_string()))
    })?;
    let mut report = report::simulation(&system, design, &title, &prediction, &measurement);
    report.extend(json!({ "traffic": name, "rate": rate, "seed": traffic.seed, "engine": engine }));
    Ok(Outcome { report, failure: report::failure(&measurement) })
}

fn sim_flows(system: &System, traffic: &Traffic, files: RunFiles) -> Result<Outcome> {
    let (outcome, engine) = files.staged(|files| run_flows(system, traffic, files))?;
    let mut report = report::flows::simulation(system, &outcome);
    report.extend(json!({ "traffic": "flows", "engine": engine.to_string() }));
    Ok(Outcome { report, failure: report::flows::failure(system, &outcome) })
}

pub fn run_flows(system: &System, traffic: &Traffic, files: RunFiles) -> Result<(flows::Outcome, Engine)> {
    flows::runnable(system)?;
    let design = system.network();
    let purpose =
        Purpose { wave: files.wave, ..Purpose::new(traffic.engine, traffic.cycles.unwrap_or(flows::USUAL_CYCLES)) };
    let simulation =
        Simulation::new(system, design, purpose, |engine| announce(design, engine))?.logging_to(files.packets);
    if !design.analysis.spec.converters.is_empty() {
        warn(&[
            "converters are not in the simulated RTL; their rates and their delays are applied at its ports".to_owned()
        ]);
    }
    progress::during("running the flows", || flows::simulate(&simulation, traffic.for_flows()))
        .map(|outcome| (outcome, simulation.engine()))
}
