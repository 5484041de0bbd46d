//! `generate`, `check`, `test` and `synth`.

use std::path::Path;

use serde_json::json;

use super::arguments::{Check, Generate, Shared, Synth, Test};
use super::{Outcome, note, warn};
use crate::analysis::Figures;
use crate::design::Design;
use crate::error::{Error, Result};
use crate::tools::{self, BenchOptions, BenchRun, Scope, SynthOptions, Target};
use crate::traffic::Pattern;
use crate::{emit, output, report};

pub fn generate(shared: &Shared, arguments: Generate) -> Result<Outcome> {
    let analysis = shared.analysis()?;
    if let Some(refusal) = analysis.refusal(shared.allow_deadlock) {
        return Ok(Outcome { report: report::refused(&analysis), failure: Some(refusal) });
    }
    let design = Design::new(analysis.verify(shared.allow_deadlock)?);
    let (files, top) = if arguments.router_only {
        (emit::router_only(&design), emit::single_router_name(&design))
    } else {
        (emit::fabric(&design), design.name().to_owned())
    };
    let folder = arguments.out.unwrap_or_else(|| Path::new("rtl_out").join(design.name()));
    let warnings = [design.warnings(), output::write_design(&folder, &files)?].concat();
    warn(&warnings);
    let mut report = report::generated(&design, &files, &top, &folder);
    report.json["warnings"] = json!(warnings);
    Ok(report.into())
}

pub fn check(shared: &Shared, arguments: Check) -> Result<Outcome> {
    let analysis = shared.analysis()?;
    if let Some(hotspot) = arguments.hotspot {
        let demand = Pattern::Hotspot.demand(&analysis.topology, hotspot, arguments.seed);
        demand.map_err(|why| Error::usage(format!("--hotspot does not fit: {why}")))?;
    }
    let figures = Figures::of(&analysis, arguments.hotspot.unwrap_or_default(), arguments.seed);
    let mut report = report::check(&analysis, &figures);
    if let Some(folder) = &arguments.out {
        let files = report::exports(&analysis)?;
        output::write_results(folder, &files)?;
        report.list_files(&files, folder);
    }
    let verified = analysis.verify(shared.allow_deadlock);
    let warnings = verified.map(|verified| Design::new(verified).warnings());
    report.json["warnings"] = json!(warnings.as_deref().unwrap_or_default());
    Ok(Outcome { report, failure: warnings.map(|warnings| warn(&warnings)).err() })
}

pub fn test(shared: &Shared, Test { simulator, seed, packets }: Test) -> Result<Outcome> {
    let design = shared.design()?;
    note(format_args!("building and running the testbench of {} in {simulator}", design.name()));
    let run = tools::run_bench(&emit::fabric(&design), BenchOptions { simulator, seed, packets })?;
    let failure = match &run {
        BenchRun::Passed { .. } => None,
        BenchRun::Failed { reason, .. } => Some(Error::design(format!("the testbench failed at {reason}"))),
    };
    Ok(Outcome { report: report::bench(design.name(), simulator, &run), failure })
}

pub fn synth(shared: &Shared, Synth { scope, target, liberty, flatten, out }: Synth) -> Result<Outcome> {
    if liberty.is_some() && target != Target::Generic {
        return Err(Error::usage(format!(
            "--liberty maps to standard cells, and --target {target} to an FPGA; give one"
        )));
    }
    if flatten && scope == Scope::Router {
        return Err(Error::usage("--flatten is for --scope fabric; a router is always synthesized flat"));
    }
    let design = shared.design()?;
    let options = SynthOptions { scope, target, liberty, flatten };
    note(format_args!("synthesizing the {scope} of {}", design.name()));
    let synthesis = tools::synthesize(&design, &options)?;
    if let Some(folder) = &out {
        output::write_results(folder, &synthesis.files)?;
    }
    Ok(report::synthesis(&synthesis, &options).into())
}
