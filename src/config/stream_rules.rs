//! The stream ports: their signals, virtual networks and physical planes.

use super::choices::Priority;
use super::diagnostic::{Code, Problem, excerpt};
use super::keys::*;
use super::settings::Settings;
use super::spec::StreamSpec;

/// The design's own modules end in these.
const TAKEN_PLANE_NAMES: [&str; 2] = ["axis", "tb"];

fn whole_bytes(settings: &Settings, key: &str, width: usize) -> Option<Problem> {
    (settings.get(STREAM_KEEP) == Some(true) && !width.is_multiple_of(8)).then(|| {
        let message = format!("`tkeep` marks bytes, but {width} data bits are not whole bytes");
        let fix = format!("set {key} = {}, or keep = false", width.next_multiple_of(8));
        Problem::new(STREAM_KEEP.path, Code::Conflict, message, fix)
    })
}

pub fn stream(settings: &Settings, problems: &mut Vec<Problem>) -> Option<StreamSpec> {
    let data_width = settings.get(LINK_DATA_WIDTH)?;
    problems.extend(whole_bytes(settings, LINK_DATA_WIDTH.path, data_width));
    let spec = StreamSpec {
        data_width,
        keep_width: if settings.get(STREAM_KEEP)? { data_width.div_ceil(8) } else { 0 },
        user_width: settings.get(STREAM_USER_WIDTH)?,
        virtual_networks: settings.get(STREAM_VIRTUAL_NETWORKS)?,
        waits: settings.get(STREAM_WAITS).unwrap_or_default(),
        max_packet_flits: settings.get(STREAM_MAX_PACKET_FLITS),
        priority: settings.get(STREAM_PRIORITY)?,
        weights: settings.get(STREAM_WEIGHTS).unwrap_or_default(),
    };
    let networks = spec.virtual_networks;
    let mut conflict = |key, message: String, fix: &str| problems.push(Problem::new(key, Code::Conflict, message, fix));
    if let Some(highest) = spec.waits.iter().map(|wait| wait.0.max(wait.1)).max().filter(|&id| id >= networks) {
        let fix = format!("they count from 0; set stream.virtual_networks = {}", highest + 1);
        conflict(STREAM_WAITS.path, format!("there is no virtual network {highest}"), &fix);
    }
    if spec.priority != Priority::Equal && networks == 1 {
        conflict(
            STREAM_PRIORITY.path,
            "priority is between virtual networks, and there is one".into(),
            "remove the key",
        );
    } else if spec.priority == Priority::Weighted && spec.weights.len() != networks {
        let key = if settings.has(STREAM_WEIGHTS) { STREAM_WEIGHTS.path } else { STREAM_PRIORITY.path };
        let message = format!("there are {} weights for {networks} virtual networks", spec.weights.len());
        conflict(key, message, "give one for each, as in weights = [3, 1]");
    } else if spec.priority != Priority::Weighted && settings.has(STREAM_WEIGHTS) {
        conflict(
            STREAM_WEIGHTS.path,
            "`stream.weights` has no effect on this design".into(),
            "set priority = \"weighted\"",
        );
    }
    Some(spec)
}

pub fn planes(settings: &Settings, problems: &mut Vec<Problem>) -> Vec<(String, usize)> {
    let mut planes: Vec<(String, usize)> = Vec::new();
    for (index, table) in settings.tables("plane").iter().enumerate().take(limits::PLANES + 1) {
        let name = table.get(PLANE_NAME).unwrap_or_else(|| format!("plane{index}"));
        let width = table.get(PLANE_DATA_WIDTH).or(settings.get(LINK_DATA_WIDTH)).unwrap_or(8);
        let refuse = |code, why: String, fix| Problem::new(PLANE_NAME.path, code, why, fix).in_table(index);
        // With no `_` in a plane's name, no module of one plane can have the name of another's.
        if name.is_empty() || name.len() > limits::NAME_LENGTH || !name.bytes().all(|c| c.is_ascii_alphanumeric()) {
            let why =
                format!("the name \"{}\" is not 1 to {} ASCII letters and digits", excerpt(&name), limits::NAME_LENGTH);
            problems.push(refuse(Code::BadName, why, "write, for example, name = \"wide\""));
        } else if TAKEN_PLANE_NAMES.contains(&&*name) {
            problems.push(refuse(Code::BadName, format!("<name>_{name} is another module"), "choose another name"));
        } else if let Some(twin) = planes.iter().position(|plane| plane.0.eq_ignore_ascii_case(&name)) {
            let problem = refuse(Code::Conflict, format!("two planes are named \"{name}\""), "rename one");
            problems.push(problem.showing(PLANE_NAME.path, Some(twin), "the first"));
        } else if index == limits::PLANES {
            problems.push(refuse(Code::OutOfRange, format!("there are over {} planes", limits::PLANES), "use fewer"));
        }
        problems
            .extend(table.has(PLANE_DATA_WIDTH).then(|| whole_bytes(settings, PLANE_DATA_WIDTH.path, width)).flatten());
        planes.push((name, width));
    }
    planes
}
