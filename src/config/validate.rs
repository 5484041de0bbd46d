//! Checks keys against one another, and builds the spec.
//! Each part reports all it can, even when another part has failed.

use std::path::Path;

use super::diagnostic::Problem;
use super::keys::{NAME, ROUTER_BUFFER_DEPTH};
use super::settings::Settings;
use super::spec::*;
use super::{
    axi, collectives, dual_plane, fit, flows, link_rules, lockstep_rules, monitor, name, router_rules, routing_rules,
    stream_endpoints, stream_rules, topology_rules,
};

pub fn spec(settings: &Settings, path: &Path) -> (Option<Spec>, Vec<Problem>) {
    let mut problems = Vec::new();
    let name = match settings.get(NAME) {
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
    let mut flows = flows::flows(settings, folder, &mut problems);
    let network = || {
        let name: String = name?;
        Some(NetworkSpec {
            module: name.clone(),
            name,
            copies: 1,
            has_siblings: !planes.is_empty(),
            topology: topology?,
            routing: routing?,
            router: router?,
            link: link?,
            stream: stream?,
            converters: Vec::new(),
            monitor: monitor::monitor(settings),
            collectives: collectives::collectives(settings, &mut problems),
            die_speeds: Vec::new(),
            assumptions: Vec::new(),
            talks: None,
            is_bespoke: false,
            needs: Vec::new(),
            channels: Vec::new(),
            channel: None,
        })
    };
    let spec = network().map(|mut network| {
        lockstep_rules::settle(settings, &mut network, &mut flows, &mut problems);
        if network.link.retry_key().is_some() && settings.lacks(ROUTER_BUFFER_DEPTH) {
            network.router.buffer_depth = None;
        }
        link_rules::check_combinations(&network, &mut problems);
        Spec {
            stream_endpoints: stream_endpoints::endpoints(settings, &mut problems),
            axi: axi::keys(settings, &network, &mut flows, &mut problems),
            dual_plane: dual_plane::dual_plane(settings, &mut problems),
            network,
            planes,
            only_plane: None,
            clock_rates: settings.rates(),
            flows,
            fit: fit::fit(settings, &mut problems),
            rust_hdl: settings.get(axi::RUST_HDL).unwrap_or(false),
        }
    });
    // Last, since the search for idle keys excuses these, and a part that sees a problem leaves its work undone.
    problems.extend(link_rules::pointless_overrides(settings));
    (spec, problems)
}
