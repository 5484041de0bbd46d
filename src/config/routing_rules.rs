//! Which routing keys go with which algorithms and topologies.

use std::path::Path;

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::key::Key;
use super::keys::*;
use super::settings::Settings;
use super::spec::RoutingSpec;

/// Each has a direction to draw, and the proof tries every combination.
const MOST_WEIGHTED_AXES: usize = 4;
const CYCLES_TO_SUSPECT: usize = 16;
const CYCLES_BETWEEN_DRAINS: usize = 256;

pub fn routing(settings: &Settings, folder: &Path, problems: &mut Vec<Problem>) -> Option<RoutingSpec> {
    let kind = settings.get(TOPOLOGY_KIND)?;
    let has_faults = settings.get(FAULTS_LINKS).is_some_and(|links| !links.is_empty())
        || settings.get(FAULTS_ROUTERS).is_some_and(|ids| !ids.is_empty());
    let recovery = settings.get(ROUTING_RECOVERY).map(|scheme| {
        let usual = if scheme == Recovery::Drain { CYCLES_BETWEEN_DRAINS } else { CYCLES_TO_SUSPECT };
        (scheme, settings.get(ROUTING_RECOVERY_CYCLES).unwrap_or(usual))
    });
    let algorithm = match settings.has(ROUTING_ALGORITHM) {
        true => Some(settings.get(ROUTING_ALGORITHM)?),
        false if recovery.is_some() => Some(Algorithm::Adaptive),
        false => kind.usual_algorithm().filter(|_| !has_faults),
    };
    // What nocgen picks for a graph is like this one in all that is checked here.
    let like = algorithm.unwrap_or(Algorithm::ShortestPath);
    let usual_form = if like.is_tabular() { Implementation::Table } else { Implementation::Logic };
    let spec = RoutingSpec {
        algorithm,
        implementation: settings.get(ROUTING_IMPLEMENTATION).unwrap_or(usual_form),
        ordered: settings.get(ROUTING_ORDERED).unwrap_or(like.has_one_path()),
        shares_dateline_vcs: settings.get(ROUTING_DATELINE_VCS) == Some(DatelineVcs::Shared),
        uses_bubbles: settings.get(ROUTING_DEADLOCK_AVOIDANCE) == Some(DeadlockAvoidance::Bubble),
        forbid: settings.get(ROUTING_FORBID).unwrap_or_default(),
        file: settings.get(ROUTING_FILE).map(|file| folder.join(file)),
        seed: settings.get(ROUTING_SEED).unwrap_or(1) as u64,
        recovery,
    };
    let mut conflict = |key, message: String, fix: &str| problems.push(Problem::new(key, Code::Conflict, message, fix));
    // With recovery, adaptive routing needs no escape, and so runs on any graph.
    if let Some((message, fix)) = fits_shape(like, kind, settings).err().filter(|_| recovery.is_none()) {
        conflict(ROUTING_ALGORITHM.path, message, &fix);
    }
    if spec.ordered && !like.has_one_path() {
        let message = format!("{like} routing has several paths between a pair, so packets can overtake one another");
        conflict(ROUTING_ORDERED.path, message, "remove the key, or use an algorithm with one path per pair");
    }
    if spec.implementation != Implementation::Logic && !like.has_one_path() {
        let message = format!("{like} routing has several paths between a pair, and a table or source route holds one");
        conflict(ROUTING_IMPLEMENTATION.path, message, "remove the key");
    } else if spec.implementation == Implementation::Logic && like.is_tabular() {
        conflict(
            ROUTING_IMPLEMENTATION.path,
            "this routing is worked out for the graph, and has no logic form".into(),
            "use table or source",
        );
    }
    let has_dateline = kind.wraps() && !like.is_tabular();
    let belongs: [(&Key, _, _); 6] = [
        (ROUTING_RECOVERY_CYCLES, !settings.lacks(ROUTING_RECOVERY), "designs with `routing.recovery`"),
        (ROUTING_DEADLOCK_AVOIDANCE, has_dateline, "rings and tori with an algorithm of their own"),
        (
            ROUTING_DATELINE_VCS,
            has_dateline && !spec.uses_bubbles && (like.has_one_path() || like == Algorithm::WeightedRandom),
            "dimension-order, across-first, across-last and weighted-random on rings and tori",
        ),
        (ROUTING_FORBID, like == Algorithm::TurnModel, "algorithm = \"turn-model\""),
        (ROUTING_FILE, like == Algorithm::File, "algorithm = \"file\""),
        (ROUTING_SEED, like.is_random(), "o1turn, romm, valiant and weighted-random"),
    ];
    for (key, _, home) in belongs.into_iter().filter(|&(key, fits, _)| settings.has(key) && !fits) {
        conflict(
            key.path,
            format!("`{key}` has no effect on this design"),
            &format!("remove the key; it is for {home}"),
        );
    }
    let is_by_axes = matches!(like, Algorithm::DimensionOrder | Algorithm::Xy | Algorithm::Yx);
    if spec.uses_bubbles && has_dateline && (!is_by_axes || settings.has(TOPOLOGY_EXPRESS)) {
        let message = "bubble flow control is for dimension-order routing on rings and tori without express links";
        conflict(ROUTING_DEADLOCK_AVOIDANCE.path, message.into(), "use the dateline");
    }
    if spec.shares_dateline_vcs && spec.ordered {
        conflict(
            ROUTING_DATELINE_VCS.path,
            "packets on shared VCs can overtake one another".into(),
            "set routing.ordered = false",
        );
    }
    let needed: [(_, &Key, _); 2] = [
        (Algorithm::TurnModel, ROUTING_FORBID, "forbid = [\"north-west\", \"south-west\"]"),
        (Algorithm::File, ROUTING_FILE, "file = \"routes.csv\""),
    ];
    for (needs, key, example) in needed {
        if like == needs && settings.lacks(key) {
            problems.push(Problem::new(
                ROUTING_ALGORITHM.path,
                Code::MissingKey,
                format!("{like} routing needs `{key}`"),
                format!("add {example}"),
            ));
        }
    }
    Some(spec)
}

/// The error is a message and a fix.
fn fits_shape(algorithm: Algorithm, kind: TopologyKind, settings: &Settings) -> Result<(), (String, String)> {
    let size = settings.get(TOPOLOGY_SIZE).unwrap_or_default();
    let refuse = |why: &str, fix: &str| Err((format!("{algorithm} routing {why}"), fix.to_owned()));
    let ignores_express =
        algorithm.is_turn_model() || matches!(algorithm, Algorithm::Adaptive | Algorithm::WeightedRandom);
    if !algorithm.runs_on(kind) {
        let fitting: Vec<_> = Algorithm::ALL.iter().filter(|a| a.runs_on(kind)).map(|a| a.to_string()).collect();
        refuse(&format!("does not run on a {kind}"), &format!("remove the key, or use one of {}", fitting.join(", ")))
    } else if algorithm.is_turn_model()
        && algorithm != Algorithm::NegativeFirst
        && size.iter().skip(2).any(|&axis| axis > 1)
    {
        refuse("is for two dimensions", "use negative-first or adaptive")
    } else if matches!(algorithm, Algorithm::Romm | Algorithm::WeightedRandom)
        && settings.get(TOPOLOGY_ONE_WAY) == Some(true)
    {
        refuse("needs both ways round a ring", "use dimension-order or valiant")
    } else if ignores_express && settings.has(TOPOLOGY_EXPRESS) {
        refuse("would leave the express links unused", "use dimension-order or shortest-path")
    } else if algorithm == Algorithm::WeightedRandom
        && size.iter().filter(|&&axis| axis > 1).count() > MOST_WEIGHTED_AXES
    {
        refuse(&format!("is limited to {MOST_WEIGHTED_AXES} dimensions"), "use valiant")
    } else {
        Ok(())
    }
}
