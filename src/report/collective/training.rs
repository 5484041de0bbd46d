//! Where the time of a training step went.

use serde_json::{Value as Json, json};

use super::{add_run, size, timeline};
use crate::collective::{Activity, Run, Step};
use crate::design::Design;
use crate::emit::FileSet;
use crate::report::{Report, counted, grouped, row};

pub fn step(design: &Design, name: &str, step: &Step, run: &Run) -> (Report, FileSet) {
    let (time, ranks) = (step.breakdown(run), step.spec.endpoints.len());
    let title = format!("{name} on {} of the {}", counted(ranks, "endpoint"), design.analysis.topology.title());
    let mut report =
        Report::new(format!("{}: {title}", design.name()), json!({ "name": design.name(), "ranks": ranks }));
    let mut files = FileSet::default();
    if run.failure.is_none() {
        report.line("step", counted(time.step as usize, "cycle"));
        for (label, cycles) in [("compute", time.compute), ("pipeline bubble", time.bubble), ("exposed", time.exposed)]
        {
            let what = if label == "exposed" { " in communication that compute does not hide" } else { "" };
            let share = 100.0 * cycles as f64 / time.step.max(1) as f64;
            report.line(label, format!("{} ({share:.1}%){what}", grouped(cycles as f64)));
        }
        report.extend(json!({
            "step_cycles": time.step,
            "compute_cycles": time.compute,
            "pipeline_bubble_cycles": time.bubble,
            "exposed_communication_cycles": time.exposed,
        }));
    }
    add_run(&mut report, design, run);
    if run.failure.is_none() {
        add_kinds(&mut report, step, run);
        files.add("timeline.svg", timeline::draw(&title, step, run));
    }
    (report, files)
}

fn add_kinds(report: &mut Report, step: &Step, run: &Run) {
    let mut rows = vec![row(["parallelism", "size", "bytes", "algorithm", "mean wait"])];
    let mut kinds = serde_json::Map::new();
    for kind in step.kinds() {
        let waits = step.spans.iter().filter(|span| span.activity == Activity::Waiting(kind));
        let total: u64 = waits.map(|span| run.done[span.tasks[1]] - run.done[span.tasks[0]]).sum();
        let (wait, dimension) = (total as f64 / step.spec.endpoints.len() as f64, step.spec.dimension(kind));
        let used: Vec<_> =
            step.strategies.iter().filter(|used| used.0 == kind).map(|used| used.1.to_string()).collect();
        let algorithms = if used.is_empty() { "point to point".to_owned() } else { used.join(", ") };
        rows.push(vec![kind.to_string(), dimension.size.to_string(), size(dimension.bytes), algorithms, grouped(wait)]);
        let figures =
            json!({ "size": dimension.size, "bytes": dimension.bytes, "algorithms": used, "mean_wait_cycles": wait });
        kinds.insert(kind.to_string(), figures);
    }
    report.table(&rows);
    report.extend(json!({ "parallelism": Json::Object(kinds) }));
}
