//! Checks keys against one another, and builds the spec.
//! Each part reports all it can, even when another part has failed.

use std::path::Path;

use super::diagnostic::Problem;
use super::settings::Settings;
use super::spec::*;
use super::{
    axi, collectives, dual_plane, link_rules, monitor, name, router_rules, routing_rules, stream_endpoints,
    stream_rules, topology_rules,
};

const ASSUMPTIONS: [&str; 2] = [
    "a sender finishes each packet that it starts, without waiting on other traffic in the same virtual network",
    "a sink accepts each beat in the end, without waiting on other traffic in the same virtual network",
];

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
    let stream = stream_rules::stream(settings, &mut problems);
    let planes = stream_rules::planes(settings, &mut problems);
    let link = link_rules::link(settings, &mut problems);
    let plain = || {
        Some(Spec {
            name: name?,
            topology: topology?,
            routing: routing?,
            router: router?,
            link: link?,
            stream: stream?,
            is_one_of_planes: !planes.is_empty(),
            planes,
            rust_hdl: settings.flag("output.rust_hdl").unwrap_or(false),
            stream_endpoints: Vec::new(),
            monitor: monitor::monitor(settings),
            axi: None,
            collectives: None,
            dual_plane: None,
            assumptions: ASSUMPTIONS.map(String::from).to_vec(),
        })
    };
    let mut spec = plain();
    if let Some(spec) = &mut spec {
        spec.assumptions.extend(stream_rules::assumption(&spec.stream));
        // Each of these may change the stream fabric, and sees what those before it did.
        for apply in [axi::apply, dual_plane::apply, collectives::apply, stream_endpoints::apply] {
            apply(settings, spec, &mut problems);
        }
        link_rules::check_combinations(spec, &mut problems);
    }
    (spec, problems)
}
