//! Results of collectives and training steps.

mod size_plot;
mod timeline;
mod training;

pub use training::step;

use serde_json::{Value as Json, json};

use super::{Report, counted, grouped, row};
use crate::analysis::Analysis;
use crate::collective::{Failure, Measured, Run, Schedule};
use crate::design::Design;
use crate::emit::FileSet;

/// Adds to the lines that say what a design is.
pub fn describe(report: &mut Report, analysis: &Analysis) {
    let Some((spec, tree)) = analysis.spec.collectives.as_ref().zip(analysis.tree.as_ref()) else { return };
    let built = [(spec.multicast, "multicast"), (spec.reduction, "reduction")].into_iter().filter(|part| part.0);
    let (built, groups) =
        (built.map(|part| part.1).collect::<Vec<_>>().join(" and "), counted(tree.groups.len(), "group"));
    report
        .line("collectives", format!("{built} for {groups}, within {} of r{}", counted(tree.height, "hop"), tree.root));
    let resources = tree.ordered_resources;
    report.line("tree proof", format!("deadlock-free, forks and ejection ports included ({resources} resources)"));
    report.extend(json!({ "collectives": {
        "multicast": spec.multicast,
        "reduction": spec.reduction,
        "groups": tree.groups,
        "root": tree.root,
        "height": tree.height,
        "proved_resources": resources,
    } }));
}

/// Such as `64 KiB` or `1,000 B`.
fn size(bytes: usize) -> String {
    let (shift, unit) = [(30, "GiB"), (20, "MiB"), (10, "KiB")]
        .into_iter()
        .find(|&(shift, _)| bytes > 0 && bytes.trailing_zeros() >= shift)
        .unwrap_or((0, "B"));
    format!("{} {unit}", grouped((bytes >> shift) as f64))
}

fn verdict(run: &Run) -> &'static str {
    match run.failure {
        None => "ok",
        Some(Failure::Deadlock(_)) => "deadlock",
        Some(Failure::Corrupt(_)) => "corrupt",
    }
}

/// Adds whether the data was right, and the busiest link.
fn add_run(report: &mut Report, design: &Design, run: &Run) {
    if let Some(link) = (0..run.link_flits.len()).rev().max_by_key(|&link| run.link_flits[link]) {
        let (label, flits) = (design.analysis.topology.link_label(link), run.link_flits[link]);
        let share = flits as f64 / run.cycles.max(1) as f64;
        report.line(
            "busiest link",
            format!("{label}: {}, {:.1}% of the time", counted(flits as usize, "flit"), 100.0 * share),
        );
        report.extend(json!({ "busiest_link": { "link": label, "flits": flits, "utilisation": share } }));
    } else {
        report.extend(json!({ "busiest_link": null }));
    }
    report.line("verdict", if run.failure.is_none() { "ok: every final buffer is right" } else { verdict(run) });
    report.extend(json!({ "verdict": verdict(run), "verified": run.failure.is_none() }));
}

fn title(design: &Design, point: &Measured) -> String {
    let (request, network) = (&point.request, design.analysis.topology.title());
    format!("{} among {} of the {network}", request.operation, counted(request.ranks(), "endpoint"))
}

fn figures(point: &Measured) -> Json {
    json!({
        "algorithm": point.schedule.strategy.to_string(),
        "bytes": point.request.payload_bytes(),
        "chunks": point.schedule.chunks,
        "cycles": point.run.cycles,
        "predicted_cycles": point.schedule.predicted_cycles,
        "lower_bound_cycles": point.bound.cycles,
        "algorithm_bandwidth": point.algorithm_bandwidth(),
        "bus_bandwidth": point.bus_bandwidth(),
        "verified": point.run.failure.is_none(),
    })
}

fn heading(design: &Design, point: &Measured) -> Report {
    let request = &point.request;
    let json = json!({ "name": design.name(), "op": request.operation.to_string(), "members": request.members });
    Report::new(format!("{}: {}", design.name(), title(design, point)), json)
}

/// One run, and the predictions by which it was chosen.
pub fn single(design: &Design, point: &Measured, candidates: &[Schedule]) -> Report {
    let Measured { request, schedule, bound, run } = point;
    let mut report = heading(design, point);
    report.extend(figures(point));
    report.line("algorithm", format!("{}, in {}", schedule.strategy, counted(schedule.chunks, "chunk")));
    if request.operation.combines() {
        let (element, reducer) = (request.arithmetic.element.to_string(), request.arithmetic.reducer.to_string());
        report.line("reduction", format!("{reducer} on {element}"));
        report.extend(json!({ "type": element, "reducer": reducer }));
    }
    let ratio = run.cycles as f64 / bound.cycles.max(1) as f64;
    report.line("cycles", format!("{}, {ratio:.3} times the bound", grouped(run.cycles as f64)));
    report.line("lower bound", format!("{}: {}", grouped(bound.cycles as f64), bound.reason));
    if request.payload_bytes() > 0 {
        let (algorithm, bus) = (point.algorithm_bandwidth(), point.bus_bandwidth());
        report.line("buffer", format!("{} at each endpoint", size(request.bytes)));
        report.line("bandwidth", format!("algorithm {algorithm:.3}, bus {bus:.3} bytes a cycle"));
    }
    add_run(&mut report, design, run);
    let predicted =
        |s: &Schedule| json!({ "algorithm": s.strategy.to_string(), "chunks": s.chunks, "cycles": s.predicted_cycles });
    report.extend(
        json!({ "lower_bound_reason": bound.reason, "predictions": Json::from_iter(candidates.iter().map(predicted)) }),
    );
    if candidates.len() > 1 {
        let cells =
            |s: &Schedule| vec![s.strategy.to_string(), s.chunks.to_string(), grouped(s.predicted_cycles as f64)];
        report.table(
            &[vec![row(["algorithm", "chunks", "predicted cycles"])], candidates.iter().map(cells).collect()].concat(),
        );
    }
    report
}

/// The points of each algorithm, in the order of the algorithms.
fn curves(points: &[Measured]) -> Vec<Vec<&Measured>> {
    let mut sorted: Vec<_> = points.iter().collect();
    sorted.sort_by_key(|point| point.schedule.strategy as usize);
    sorted.chunk_by(|a, b| a.schedule.strategy == b.schedule.strategy).map(<[_]>::to_vec).collect()
}

/// At each size, the fastest point. `points` are by rising size.
fn winners(points: &[Measured]) -> Vec<&Measured> {
    let sizes = points.chunk_by(|a, b| a.request.bytes == b.request.bytes);
    sizes.filter_map(|all| all.iter().min_by_key(|point| (point.run.failure.is_some(), point.run.cycles))).collect()
}

/// The winners on both sides of each change of the lead.
fn crossings(points: &[Measured]) -> Vec<[&Measured; 2]> {
    let winners = winners(points);
    winners
        .windows(2)
        .filter(|pair| pair[0].schedule.strategy != pair[1].schedule.strategy)
        .map(|pair| [pair[0], pair[1]])
        .collect()
}

pub fn sweep(design: &Design, points: &[Measured]) -> Report {
    let (mut report, curves) = (heading(design, &points[0]), curves(points));
    let names = curves.iter().map(|curve| curve[0].schedule.strategy.to_string());
    let mut rows = vec![[row(["bytes"]), names.collect(), row(["fastest"])].concat()];
    for winner in winners(points) {
        let cell = |curve: &Vec<&Measured>| match curve.iter().find(|point| point.request.bytes == winner.request.bytes)
        {
            Some(point) if point.run.failure.is_none() => grouped(point.run.cycles as f64),
            Some(point) => verdict(&point.run).to_owned(),
            None => "too large".to_owned(),
        };
        let bytes = grouped(winner.request.payload_bytes() as f64);
        rows.push(
            [vec![bytes], curves.iter().map(cell).collect(), vec![winner.schedule.strategy.to_string()]].concat(),
        );
    }
    let mut changes = Vec::new();
    for pair in crossings(points) {
        let ([from, to], [low, high]) = (pair.map(|p| p.schedule.strategy.to_string()), pair.map(|p| p.request.bytes));
        report.line("crossing", format!("{to} overtakes {from} between {} and {}", size(low), size(high)));
        changes.push(json!({ "from": from, "to": to, "above_bytes": low, "by_bytes": high }));
    }
    report.line("table", "cycles");
    report.table(&rows);
    report.extend(json!({
        "points": Json::from_iter(points.iter().map(figures)),
        "crossings": changes,
        "verified": points.iter().all(|point| point.run.failure.is_none()),
    }));
    report
}

pub fn sweep_files(design: &Design, points: &[Measured]) -> FileSet {
    let records: Vec<_> = points.iter().map(figures).collect();
    let fields = |record: &Json| record.as_object().cloned().unwrap_or_default();
    let mut lines = vec![fields(&records[0]).keys().cloned().collect::<Vec<_>>().join(",")];
    // Only names of algorithms and numbers, so nothing needs quotes.
    let line = |record| fields(record).values().map(Json::to_string).collect::<Vec<_>>().join(",").replace('"', "");
    lines.extend(records.iter().map(line));
    let mut files = FileSet::default();
    files.add("collective.csv", lines.join("\n") + "\n");
    files.add("collective.svg", size_plot::draw(&title(design, &points[0]), points));
    files
}
