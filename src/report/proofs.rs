//! What `prove` found.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::{Report, counted, row};
use crate::emit::FileSet;
use crate::error::Error;
use crate::tools::formal::{PROPERTIES, Proofs, Status, Verdict};

pub struct ProofReport {
    pub report: Report,
    pub waveforms: FileSet,
    pub warnings: Vec<String>,
    pub failure: Option<Error>,
}

fn status_json(status: Status) -> Json {
    match status {
        Status::Failed => json!({ "status": "failed" }),
        Status::Timeout => json!({ "status": "timeout" }),
        Status::Bounded(depth) => json!({ "status": "bounded", "depth": depth }),
        Status::Proved => json!({ "status": "proved" }),
    }
}

/// A property's status is the worst of its modules'. `folder` is where the waveforms will be.
pub fn proofs(name: &str, proofs: &Proofs, folder: &Path) -> ProofReport {
    let (mut waveforms, mut failures, mut warnings) = (FileSet::default(), String::new(), Vec::new());
    let (mut rows, mut properties) = (vec![row(["property", "status", "meaning"])], Vec::new());
    for (property, meaning) in PROPERTIES {
        let verdicts: Vec<_> = proofs.properties.iter().filter(|verdict| verdict.name == property).collect();
        let Some(worst) = verdicts.iter().map(|verdict| verdict.status).min() else { continue };
        let module = |verdict: &&Verdict| {
            let mut module = status_json(verdict.status);
            module["module"] = json!(verdict.subject);
            if let Some((instance, cycles, waveform)) = &verdict.trace {
                let file = format!("{}.{property}.vcd", verdict.subject);
                let path = folder.join(&file).display().to_string();
                failures += &format!(
                    "\n  {property} in {}, in cycle {cycles} after reset, at {instance}\n    see {path}",
                    verdict.subject
                );
                module["waveform"] = json!(path);
                waveforms.add(file, waveform);
            }
            module
        };
        let mut entry = Report { json: json!({ "name": property }), ..Report::default() };
        entry.extend(status_json(worst));
        entry.extend(json!({ "meaning": meaning, "modules": verdicts.iter().map(module).collect::<Vec<_>>() }));
        let depth =
            if let Status::Bounded(depth) = worst { format!(", {}", counted(depth, "cycle")) } else { String::new() };
        rows.push(row([property, &format!("{}{depth}", entry.json["status"].as_str().unwrap_or_default()), meaning]));
        properties.push(entry.json);
    }
    if failures.is_empty() && proofs.properties.iter().any(|verdict| verdict.status != Status::Proved) {
        warnings.push("not every property is proved for all time; a longer --timeout may help".to_owned());
    }
    for cover in proofs.covers.iter().filter(|cover| cover.trace.is_none()) {
        warnings.push(format!("no run of {} was found with a {}", cover.subject, cover.name.replace('_', " ")));
    }
    let cover_json = |cover: &Verdict| {
        let cycles = cover.trace.as_ref().map(|trace| trace.1);
        json!({ "name": cover.name, "module": cover.subject, "reached": cycles.is_some(), "cycles": cycles })
    };
    let covers: Vec<_> = proofs.covers.iter().map(cover_json).collect();
    let mut subjects: Vec<_> = proofs.properties.iter().map(|verdict| &*verdict.subject).collect();
    subjects.dedup();
    let mut report = Report::new(
        format!("{name}: formal proofs of the RTL"),
        json!({ "name": name, "properties": properties, "covers": covers, "scaled": proofs.scaled, "warnings": warnings }),
    );
    report.line("modules", subjects.join(", "));
    let stand_ins = proofs.stand_ins.iter().map(|(module, others)| (module.clone(), json!(others)));
    report.json["stands_for"] = Json::Object(stand_ins.collect());
    if !proofs.stand_ins.is_empty() {
        let lines = proofs.stand_ins.iter().map(|(module, others)| format!("{module} for {}", others.join(", ")));
        report.line("proved once", lines.collect::<Vec<_>>().join("; "));
    }
    report.line("scaled down", proofs.scaled.join("; "));
    let reached = proofs.covers.iter().filter(|cover| cover.trace.is_some()).count();
    report.line("covers", format!("{reached} of {} reached", proofs.covers.len()));
    report.table(&rows);
    let failure = (!failures.is_empty()).then(|| Error::design(format!("a proof failed:{failures}")));
    ProofReport { report, waveforms, warnings, failure }
}
