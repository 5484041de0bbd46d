//! `generate`, `check`, `test`, `synth` and `prove`.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::arguments::{Check, Generate, Prove, Shared, Synth, Test};
use super::progress::{MEASURING, PROVING, during};
use super::{Outcome, note, warn};
use crate::analysis::Analysis;
use crate::config::Config;
use crate::design::System;
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::report::ProofReport;
use crate::tools::{self, BenchOptions, Scope, SynthOptions, Target};
use crate::traffic::Pattern;
use crate::{emit, flows, output, report};

fn analysed(config: &Config) -> Result<(Plan, Vec<Analysis>)> {
    let plan = Plan::of(config)?;
    during(PROVING, || plan.analyse(config)).map(|analyses| (plan, analyses))
}

fn built(config: &Config, plan: Plan, analyses: Vec<Analysis>, shared: &Shared) -> Result<System> {
    during("laying out the tiles", || System::new(config, plan, analyses, shared.allow_deadlock))
}

pub fn generate(shared: &Shared, arguments: Generate) -> Result<Outcome> {
    let config = shared.load()?;
    let (plan, analyses) = analysed(&config)?;
    if let Some((analysis, refusal)) = analyses.iter().find_map(|it| Some((it, it.refusal(shared.allow_deadlock)?))) {
        return Ok(Outcome { report: report::refused(&plan, analysis), failure: Some(refusal) });
    }
    let system = built(&config, plan, analyses, shared)?;
    let (files, top) = if arguments.router_only {
        let top = emit::single_router_name(system.sole_network("--router-only")?);
        (emit::router_only(&system), top)
    } else {
        (during("writing the RTL", || emit::fabric(&system)), system.name().to_owned())
    };
    let folder = arguments.out.unwrap_or_else(|| Path::new("rtl_out").join(system.name()));
    let misfits = Vec::from_iter(report::flows::misfits(&system, &flows::assess(&system)));
    let warnings = [system.warnings(), misfits, output::write_design(&folder, &files)?].concat();
    warn(&warnings);
    let mut report = report::generated(&system, &files, &top, &folder);
    report.json["warnings"] = json!(warnings);
    Ok(report.into())
}

pub fn check(shared: &Shared, arguments: Check) -> Result<Outcome> {
    let config = shared.load()?;
    let (plan, analyses) = analysed(&config)?;
    let analysis = &analyses[0];
    if arguments.hotspot.is_some() {
        let demand = plan.interface.agent().demand(analysis, Pattern::Hotspot, arguments.hotspot, arguments.seed);
        demand.map_err(|why| Error::usage(format!("--hotspot does not fit: {why}")))?;
    }
    let figures = during(MEASURING, || plan.figures(analysis, arguments.hotspot, arguments.seed));
    let mut report = report::check(&plan, analysis, &figures);
    if let Some(folder) = &arguments.out {
        let files = during("drawing", || report::exports(analysis))?;
        output::write_results(folder, &files)?;
        report.list_files(&files, folder);
    }
    let system = built(&config, plan, analyses, shared);
    let warnings = system.as_ref().map(System::warnings).unwrap_or_default();
    warn(&warnings);
    report.json["warnings"] = json!(warnings);
    let failure = match system {
        Ok(system) if !system.plan.flows.is_empty() => {
            let assessment = during("following the flows", || flows::assess(&system));
            report::flows::add_assessment(&mut report, &system, &assessment);
            report::flows::misfits(&system, &assessment).map(Error::design)
        }
        other => other.err(),
    };
    Ok(Outcome { report, failure })
}

pub fn test(shared: &Shared, arguments: Test) -> Result<Outcome> {
    let system = shared.system()?;
    let Test { simulator, mode, seed, packets } = arguments;
    note(format_args!("building and running the testbench of {} in {simulator}", system.name()));
    let run = tools::run_bench(&emit::fabric(&system), BenchOptions { simulator, mode, seed, packets })?;
    let failure = run.failure.as_ref().map(|reason| Error::design(format!("the testbench failed at {reason}")));
    Ok(Outcome { report: system.interface().report_bench(&system, simulator, &run), failure })
}

pub fn synth(
    shared: &Shared,
    Synth { scope, target, liberty, mapping, flatten, totals_only, place_and_route, out }: Synth,
) -> Result<Outcome> {
    if liberty.is_some() && target != Target::Generic {
        return Err(Error::usage(format!(
            "--liberty maps to standard cells, and --target {target} to an FPGA; give one"
        )));
    }
    if flatten && scope == Scope::Router {
        return Err(Error::usage("--flatten is for --scope fabric; a router is always synthesized flat"));
    }
    if place_and_route.is_some() && (target, scope) != (Target::Ice40, Scope::Fabric) {
        return Err(Error::usage("--place-and-route is for --target ice40 and --scope fabric"));
    }
    let system = shared.system()?;
    if scope == Scope::Router || place_and_route.is_some() {
        system.sole_network("this")?;
    }
    let liberty = liberty.map(|path| mapping.of(path));
    let options = SynthOptions { scope, target, liberty, flatten, breakdown: !totals_only };
    note(format_args!("synthesizing the {scope} of {}", system.name()));
    let place = || place_and_route.map(|device| tools::place_and_route(&system, device)).transpose();
    let (synthesis, placement) = rayon::join(|| tools::synthesize(&system, &options), place);
    let (mut synthesis, placement) = (synthesis?, placement?);
    placement.iter().for_each(|placement| synthesis.files.add("nextpnr.log", &placement.log));
    if let Some(folder) = &out {
        output::write_results(folder, &synthesis.files)?;
    }
    Ok(report::synthesis(&synthesis, &options, placement.as_ref()).into())
}

pub fn prove(shared: &Shared, Prove { rtl, timeout, out }: Prove) -> Result<Outcome> {
    let system = shared.system()?;
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_prove", system.name())));
    note(format_args!("proving the RTL of {}", system.name()));
    let progress = |subject: &str| note(format_args!("  finished {subject}"));
    let proofs = tools::formal::prove(&system, rtl.as_deref(), Duration::from_secs(timeout), progress)?;
    let ProofReport { report, waveforms, warnings, failure } = report::proofs(system.name(), &proofs, &folder);
    warn(&warnings);
    let unwritten = failure.as_ref().and_then(|_| output::write_results(&folder, &waveforms).err());
    Ok(Outcome { report, failure: unwritten.or(failure) })
}
