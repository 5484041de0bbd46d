//! `generate`, `check`, `test`, `synth` and `prove`.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::arguments::{Check, Generate, Prove, Shared, Synth, Test};
use super::progress::{MEASURING, PROVING, during};
use super::{Outcome, note, warn};
use crate::analysis::{Analysis, Figures};
use crate::config::Config;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::report::ProofReport;
use crate::tools::{self, BenchOptions, BenchRun, Scope, SynthOptions, Target};
use crate::traffic::Pattern;
use crate::{emit, output, report};

fn one_plane(design: &Design, is_needed: bool, what: &str) -> Result<()> {
    match design.analysis.spec.planes.first().filter(|_| is_needed) {
        Some((plane, _)) => Err(Error::usage(format!("{what} works on one plane; choose it, as in --plane {plane}"))),
        None => Ok(()),
    }
}

fn built(analysis: Analysis, config: &Config, shared: &Shared) -> Result<Design> {
    let verified = analysis.verify(shared.allow_deadlock)?;
    during("laying out the tiles", || Design::new(verified).with_planes(config, shared.allow_deadlock))
}

pub fn generate(shared: &Shared, arguments: Generate) -> Result<Outcome> {
    let config = shared.load()?;
    let analysis = during(PROVING, || Analysis::of(&config))?;
    if let Some(refusal) = analysis.refusal(shared.allow_deadlock) {
        return Ok(Outcome { report: report::refused(&analysis), failure: Some(refusal) });
    }
    let design = built(analysis, &config, shared)?;
    one_plane(&design, arguments.router_only, "--router-only")?;
    let (files, top) = if arguments.router_only {
        (emit::router_only(&design), emit::single_router_name(&design))
    } else {
        (during("writing the RTL", || emit::fabric(&design)), design.name().to_owned())
    };
    let folder = arguments.out.unwrap_or_else(|| Path::new("rtl_out").join(design.name()));
    let warnings = [design.warnings(), output::write_design(&folder, &files)?].concat();
    warn(&warnings);
    let mut report = report::generated(&design, &files, &top, &folder);
    report.json["warnings"] = json!(warnings);
    Ok(report.into())
}

pub fn check(shared: &Shared, arguments: Check) -> Result<Outcome> {
    let config = shared.load()?;
    let analysis = during(PROVING, || Analysis::of(&config))?;
    if let Some(hotspot) = arguments.hotspot {
        let demand = Pattern::Hotspot.demand(&analysis.topology, hotspot, arguments.seed);
        demand.map_err(|why| Error::usage(format!("--hotspot does not fit: {why}")))?;
    }
    let figures = during(MEASURING, || Figures::of(&analysis, arguments.hotspot.unwrap_or_default(), arguments.seed));
    let mut report = report::check(&analysis, &figures);
    if let Some(folder) = &arguments.out {
        let files = during("drawing", || report::exports(&analysis))?;
        output::write_results(folder, &files)?;
        report.list_files(&files, folder);
    }
    let warnings = built(analysis, &config, shared).map(|design| design.warnings());
    report.json["warnings"] = json!(warnings.as_deref().unwrap_or_default());
    Ok(Outcome { report, failure: warnings.map(|warnings| warn(&warnings)).err() })
}

pub fn test(shared: &Shared, arguments: Test) -> Result<Outcome> {
    let design = shared.design()?;
    if design.analysis.spec.axi.is_some() {
        return super::axi_commands::test(&design, arguments);
    }
    let Test { simulator, mode, seed, packets } = arguments;
    note(format_args!("building and running the testbench of {} in {simulator}", design.name()));
    let run = tools::run_bench(&emit::fabric(&design), BenchOptions { simulator, mode, seed, packets })?;
    let failure = match &run {
        BenchRun::Passed { .. } => None,
        BenchRun::Failed { reason, .. } => Some(Error::design(format!("the testbench failed at {reason}"))),
    };
    Ok(Outcome { report: report::bench(design.name(), simulator, &run), failure })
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
    let design = shared.design()?;
    one_plane(&design, scope == Scope::Router || place_and_route.is_some(), "this")?;
    let liberty = liberty.map(|path| mapping.of(path));
    let options = SynthOptions { scope, target, liberty, flatten, breakdown: !totals_only };
    note(format_args!("synthesizing the {scope} of {}", design.name()));
    let place = || place_and_route.map(|device| tools::place_and_route(&design, device)).transpose();
    let (synthesis, placement) = rayon::join(|| tools::synthesize(&design, &options), place);
    let (mut synthesis, placement) = (synthesis?, placement?);
    placement.iter().for_each(|placement| synthesis.files.add("nextpnr.log", &placement.log));
    if let Some(folder) = &out {
        output::write_results(folder, &synthesis.files)?;
    }
    Ok(report::synthesis(&synthesis, &options, placement.as_ref()).into())
}

pub fn prove(shared: &Shared, Prove { rtl, timeout, out }: Prove) -> Result<Outcome> {
    let design = shared.design()?;
    let folder = out.unwrap_or_else(|| Path::new("rtl_out").join(format!("{}_prove", design.name())));
    note(format_args!("proving the routers of {}", design.name()));
    let progress = |subject: &str| note(format_args!("  finished {subject}"));
    let proofs = tools::formal::prove(&design, rtl.as_deref(), Duration::from_secs(timeout), progress)?;
    let ProofReport { report, waveforms, warnings, failure } = report::proofs(design.name(), &proofs, &folder);
    warn(&warnings);
    let unwritten = failure.as_ref().and_then(|_| output::write_results(&folder, &waveforms).err());
    Ok(Outcome { report, failure: unwritten.or(failure) })
}
