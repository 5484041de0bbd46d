//! Checks keys against one another, and builds the spec.
//! Each part reports all it can, even when another part has failed.

use std::path::Path;

use super::diagnostic::{Code, Problem};
use super::settings::Settings;
use super::spec::*;
use super::{name, router_rules, routing_rules, topology_rules};

pub fn spec(settings: &Settings, path: &Path) -> (Option<Spec>, Vec<Problem>) {
    let mut problems = Vec::new();
    let name = match settings.text("name") {
        Some(name) => name::check(name).map_err(|problem| problems.push(problem)).ok(),
        None => Some(name::from_path(path)),
    };
    let folder = path.parent().unwrap_or(Path::new(""));
    let topology = topology_rules::topology(settings, folder, &mut problems);
    let routing = routing_rules::routing(settings, folder, &mut problems);
    let router = router_rules::router(settings, &mut problems);
    let stream = stream(settings, &mut problems);
    let whole = || Some(Spec { name: name?, topology: topology?, routing: routing?, router: router?, stream: stream? });
    (whole(), problems)
}

fn stream(settings: &Settings, problems: &mut Vec<Problem>) -> Option<StreamSpec> {
    let data_width = settings.number("link.data_width")?;
    let keep = settings.flag("stream.keep")?;
    if keep && data_width % 8 != 0 {
        problems.push(Problem::new(
            "stream.keep",
            Code::Conflict,
            format!("`tkeep` marks bytes, but {data_width} data bits are not whole bytes"),
            format!("set link.data_width = {}, or keep = false", data_width.next_multiple_of(8)),
        ));
    }
    Some(StreamSpec {
        data_width,
        keep_width: if keep { data_width / 8 } else { 0 },
        user_width: settings.number("stream.user_width")?,
    })
}
