//! Results of a dual-plane fabric.

use serde_json::json;

use crate::config::dual_plane::DualPlaneSpec;
use crate::report::{Report, counted};
use crate::sim::Measurement;

/// Adds to the lines that say what a design is.
pub fn describe(report: &mut Report, planes: &DualPlaneSpec) {
    let window = counted(planes.window, "packet");
    report.line("planes", format!("two, and the figures here are of one; a flow may have {window} unacknowledged"));
    report.extend(json!({ "dual_plane": { "window": planes.window } }));
}

/// Adds how a simulation's load fell on each plane's links.
pub fn add_balance(report: &mut Report, measurement: &Measurement) {
    let mut planes = Vec::new();
    for (plane, links) in measurement.plane_link_utilisation.iter().enumerate() {
        let (mean, most) = (links.iter().sum::<f64>() / links.len() as f64, links.iter().copied().fold(0.0, f64::max));
        let shares = format!("links {:.1}% used on average, the busiest {:.1}%", 100.0 * mean, 100.0 * most);
        report.line(&format!("plane {plane}"), shares);
        planes.push(json!({ "mean_utilisation": mean, "highest_utilisation": most, "link_utilisation": links }));
    }
    if !planes.is_empty() {
        report.extend(json!({ "planes": planes }));
    }
}
