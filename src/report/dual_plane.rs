//! Results of a dual-plane fabric.

use serde_json::json;

use super::Report;
use crate::analysis::Analysis;

/// Adds to the lines that say what a design is.
pub(super) fn describe(report: &mut Report, analysis: &Analysis) {
    let Some(planes) = &analysis.spec.dual_plane else { return };
    let window = super::counted(planes.window, "packet");
    report.line("planes", format!("two, and the figures here are of one; a flow may have {window} unacknowledged"));
    report.extend(json!({ "dual_plane": { "window": planes.window } }));
}
