//! The keys that an elastic router cannot obey, and its own defaults.

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::RouterSpec;

/// A key that is about VCs or credits: whether its value asks for something, and what an elastic router has instead.
type VcKey = (&'static Key, bool, &'static str);

fn vc_keys(settings: &Settings, router: &RouterSpec) -> Vec<VcKey> {
    let no_vcs = "has no VCs";
    let always: [VcKey; 7] = [
        (ROUTER_VCS, router.vcs != Some(1), no_vcs),
        (ROUTER_BUFFERS, router.buffers != Buffers::Private, no_vcs),
        (ROUTER_INPUT_SPEEDUP, router.input_speedup > 1, no_vcs),
        (ROUTING_DATELINE_VCS, true, no_vcs),
        (ROUTING_DEADLOCK_AVOIDANCE, true, "has neither VCs for a dateline nor room for a bubble"),
        (ROUTER_ALLOCATOR, true, "needs no allocator, only an arbiter at each output"),
        (ROUTER_SWITCHING, router.switching != Switching::Wormhole, "cannot tell whether a whole packet fits"),
    ];
    let retries = settings.get(LINK_FLOW_CONTROL) == Some(FlowControl::AckNack);
    let by_value: [VcKey; 4] = [
        (LINK_FLOW_CONTROL, !retries, "has ready and valid, and credits only where a link needs them"),
        (ROUTER_PIPELINE, router.pipeline == Pipeline::Classic, "takes one or two cycles a hop"),
        (ROUTER_ARBITER, matches!(router.arbiter, Arbiter::Matrix | Arbiter::Age), "gives its inputs turns by weight"),
        (ROUTER_STORAGE, router.storage.is_clocked(), "reads its FIFOs in the cycle in which a flit leaves"),
    ];
    always.into_iter().chain(by_value.into_iter().filter(|key| key.1)).filter(|key| settings.has(key.0)).collect()
}

/// Gives the router of the kind that the config asks for. `router` is that of kind `vc`.
pub fn choose(settings: &Settings, router: RouterSpec, problems: &mut Vec<Problem>) -> RouterSpec {
    let elastic = RouterSpec {
        kind: RouterKindName::Elastic,
        vcs: Some(1),
        buffer_depth: router.buffer_depth.filter(|_| settings.has(ROUTER_BUFFER_DEPTH)),
        pipeline: if settings.has(ROUTER_PIPELINE) { router.pipeline } else { Pipeline::SingleCycle },
        ..router.clone()
    };
    let keys = vc_keys(settings, &router);
    match settings.get(ROUTER_KIND) {
        Some(RouterKindName::Elastic) => {
            for (key, _, why) in keys.into_iter().filter(|key| key.1) {
                let message = format!("this `{key}` is for `kind = \"vc\"`: an elastic router {why}");
                problems.push(Problem::new(key.path, Code::Conflict, message, "remove the key, or change router.kind"));
            }
            elastic
        }
        None if keys.is_empty() && !settings.tables("endpoint").is_empty() => {
            RouterSpec { if_no_vcs: Some(Box::new(elastic)), ..router }
        }
        Some(kind) => RouterSpec { kind, ..router },
        None => router,
    }
}
