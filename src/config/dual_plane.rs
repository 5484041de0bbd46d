//! The `[dual_plane]` section: two copies of the fabric, and an adapter that joins each endpoint to both.

use crate::config::key::{Key, keys};
use crate::config::settings::Settings;
use crate::config::{Code, Problem};

keys! {
    ENABLED = "dual_plane.enabled", Flag, Some("false"),
        "Builds the topology twice, and joins each endpoint to both planes.";
    WINDOW = "dual_plane.window", Number(1, 4095), Some("31"),
        "The packets from one endpoint to another that may be unacknowledged.";
    PATIENCE = "dual_plane.patience_cycles", Number(32, 1 << 24), None,
        "How late a probe's reply may be before its plane is checked for a dead link. Default: 512, plus 16 for each endpoint.";
}

#[derive(Clone, Debug)]
pub struct DualPlaneSpec {
    pub window: usize,
    pub patience_cycles: Option<usize>,
}

pub(super) fn dual_plane(settings: &Settings, problems: &mut Vec<Problem>) -> Option<DualPlaneSpec> {
    if !settings.get(ENABLED)? {
        let unused = |key: &Key| {
            let message = format!("`{key}` has no effect on a single plane");
            Problem::new(key.path, Code::Conflict, message, "add enabled = true under [dual_plane], or remove the key")
        };
        problems.extend([WINDOW, PATIENCE].into_iter().filter(|key| settings.has(key)).map(|key| unused(key)));
        return None;
    }
    Some(DualPlaneSpec { window: settings.get(WINDOW)?, patience_cycles: settings.get(PATIENCE) })
}
