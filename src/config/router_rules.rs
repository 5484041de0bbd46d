//! Which router keys go together, and with which networks.

use super::choices::{Arbiter, DeadlockAvoidance, Pipeline, RouterKindName, Switching};
use super::diagnostic::{Code, Problem, excerpt, nearest};
use super::key::Weights;
use super::keys::*;
use super::settings::Settings;
use super::spec::RouterSpec;

pub fn router(settings: &Settings, problems: &mut Vec<Problem>) -> Option<RouterSpec> {
    let (vcs, speedup) = (settings.get(ROUTER_VCS), settings.get(ROUTER_INPUT_SPEEDUP));
    let (pipeline, arbiter) = (settings.get(ROUTER_PIPELINE), settings.get(ROUTER_ARBITER));
    let storage = settings.get(ROUTER_STORAGE);
    if let Some((vcs, speedup)) = vcs.zip(speedup).filter(|(vcs, speedup)| vcs % speedup != 0) {
        let message = format!("{vcs} VCs cannot be divided evenly among {speedup} crossbar inputs");
        let divisors: Vec<_> = (1..=vcs).filter(|n| vcs % n == 0).map(|n| n.to_string()).collect();
        let fix = format!("use one of {}, or change router.vcs", divisors.join(", "));
        problems.push(Problem::new(ROUTER_INPUT_SPEEDUP.path, Code::Conflict, message, fix));
    }
    if let Some(storage) = storage.filter(|storage| storage.is_clocked() && pipeline == Some(Pipeline::SingleCycle)) {
        let message = format!("{storage} takes a cycle to read, which the single-cycle pipeline does not have");
        problems.push(Problem::new(
            ROUTER_STORAGE.path,
            Code::Conflict,
            message,
            "use lut-ram, or the two-cycle pipeline",
        ));
    }
    if arbiter == Some(Arbiter::Weighted) && settings.lacks(ROUTER_WEIGHTS) {
        let (message, fix) =
            ("the weighted arbiter needs `router.weights`", "add weights = [4, 1, ...], one for each endpoint");
        problems.push(Problem::new(ROUTER_ARBITER.path, Code::MissingKey, message, fix));
    } else if arbiter.is_some_and(|arbiter| arbiter != Arbiter::Weighted) && settings.has(ROUTER_WEIGHTS) {
        let (message, fix) = ("`router.weights` has no effect on this design", "set arbiter = \"weighted\"");
        problems.push(Problem::new(ROUTER_WEIGHTS.path, Code::Conflict, message, fix));
    }
    let uses_bubbles = settings.get(ROUTING_DEADLOCK_AVOIDANCE) == Some(DeadlockAvoidance::Bubble);
    let usual_switching = if uses_bubbles { Switching::CutThrough } else { Switching::Wormhole };
    let (weights, named_weights) = match settings.get(ROUTER_WEIGHTS) {
        Some(Weights::Listed(weights)) => (weights, Vec::new()),
        Some(Weights::Named(weights)) => (Vec::new(), weights),
        None => Default::default(),
    };
    let router = RouterSpec {
        kind: RouterKindName::Vc,
        if_no_vcs: None,
        vcs,
        prefers_few_vcs: false,
        buffer_depth: settings.get(ROUTER_BUFFER_DEPTH)?,
        buffers: settings.get(ROUTER_BUFFERS)?,
        switching: settings.get(ROUTER_SWITCHING).unwrap_or(usual_switching),
        pipeline: pipeline?,
        arbiter: arbiter?,
        allocator: settings.get(ROUTER_ALLOCATOR)?,
        crossbar: settings.get(ROUTER_CROSSBAR)?,
        input_speedup: speedup?,
        storage: storage?,
        weights,
        named_weights,
        rank_width: 0,
    };
    Some(super::elastic_rules::choose(settings, router, problems))
}

impl RouterSpec {
    pub fn is_elastic(&self) -> bool {
        self.kind == RouterKindName::Elastic
    }

    /// Whether flits carry an age. An elastic router obeys weights without one.
    pub fn goes_by_age(&self) -> bool {
        self.arbiter.is_by_age() && !self.is_elastic()
    }

    /// Turns `named_weights` into weights for so many endpoints. A name may stand for several, and a later one in
    /// `names` overrules an earlier one. An endpoint that is not named weighs 1.
    pub fn weigh_by_name(&mut self, endpoints: usize, names: &[(&str, usize)]) -> Result<(), Problem> {
        let named = std::mem::take(&mut self.named_weights);
        if let Some((name, _)) = named.iter().find(|(name, _)| names.iter().all(|known| known.0 != name)) {
            let fix = nearest(name, names.iter().map(|known| known.0))
                .map_or("name an endpoint, or its table".to_owned(), |name| format!("did you mean `{name}`?"));
            let message = format!("no endpoint is named \"{}\"", excerpt(name));
            return Err(Problem::new(ROUTER_WEIGHTS.path, Code::UnknownValue, message, fix));
        }
        if !named.is_empty() {
            self.weights = vec![1; endpoints];
            for &(name, id) in names {
                named.iter().filter(|it| it.0 == name).for_each(|it| self.weights[id] = it.1);
            }
            self.if_no_vcs.iter_mut().for_each(|elastic| elastic.weights.clone_from(&self.weights));
        }
        Ok(())
    }

    /// The rules that need the network and its routing.
    pub fn fits(&self, endpoints: usize, most_inputs: usize, vcs: usize, networks: usize) -> Result<(), Problem> {
        if self.weights.is_empty() && !self.named_weights.is_empty() {
            let (message, fix) = ("these endpoints have no names", "give a list, with a weight for each id");
            return Err(Problem::new(ROUTER_WEIGHTS.path, Code::Conflict, message, fix));
        }
        if self.arbiter == Arbiter::Weighted && self.weights.len() != endpoints {
            let message = format!("there are {} weights for {endpoints} endpoints", self.weights.len());
            return Err(Problem::new(
                ROUTER_WEIGHTS.path,
                Code::Conflict,
                message,
                "give one for each endpoint, by id",
            ));
        }
        if vcs > limits::VCS {
            let message =
                format!("the routing's VCs, rounded up to a multiple of this, pass the limit of {}", limits::VCS);
            return Err(Problem::new(ROUTER_INPUT_SPEEDUP.path, Code::OutOfRange, message, "use a power of two"));
        }
        if vcs * networks > limits::VCS {
            let message =
                format!("{networks} virtual networks of {vcs} VCs are beyond the limit of {} VCs", limits::VCS);
            return Err(Problem::new(ROUTER_VCS.path, Code::OutOfRange, message, "use fewer VCs or virtual networks"));
        }
        let vcs = vcs * networks;
        if self.buffers == super::Buffers::Shared && vcs == 1 {
            return Err(Problem::new(
                ROUTER_BUFFERS.path,
                Code::Conflict,
                "one VC has nobody to share with",
                "remove the key",
            ));
        }
        if self.goes_by_age() && most_inputs * vcs > limits::AGED_VCS {
            let message = format!(
                "a router that arbitrates by age is limited to {} input VCs, and here one has {}",
                limits::AGED_VCS,
                most_inputs * vcs
            );
            return Err(Problem::new(ROUTER_ARBITER.path, Code::OutOfRange, message, "use fewer VCs, or round-robin"));
        }
        Ok(())
    }
}
