//! Checks keys against one another, and builds the spec.
//! Each part reports all it can, even when another part has failed.

use std::path::Path;

use super::diagnostic::{Code, Problem};
use super::settings::Settings;
use super::spec::*;
use super::{
    axi, collectives, dual_plane, monitor, name, router_rules, routing_rules, stream_endpoints, topology_rules,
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
    let stream = stream(settings, &mut problems);
    let plain = || {
        Some(Spec {
            name: name?,
            topology: topology?,
            routing: routing?,
            router: router?,
            stream: stream?,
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
        // Each of these may change the stream fabric, and sees what those before it did.
        for apply in [axi::apply, dual_plane::apply, collectives::apply, stream_endpoints::apply] {
            apply(settings, spec, &mut problems);
        }
    }
    (spec, problems)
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
        virtual_networks: 1,
        waits: Vec::new(),
        max_packet_flits: None,
    })
}
