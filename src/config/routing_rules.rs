//! Which routing keys go with which algorithms and topologies.

use std::path::Path;

use super::choices::*;
use super::diagnostic::{Code, Problem};
use super::settings::Settings;
use super::spec::RoutingSpec;

/// Each has a direction to draw, and the proof tries every combination.
const MOST_WEIGHTED_AXES: usize = 4;

pub fn routing(settings: &Settings, folder: &Path, problems: &mut Vec<Problem>) -> Option<RoutingSpec> {
    let kind: TopologyKind = settings.choice("topology.kind")?;
    let has_faults =
        ["faults.links", "faults.routers"].iter().any(|key| settings.numbers(key).is_some_and(|ids| !ids.is_empty()));
    let algorithm = match settings.has("routing.algorithm") {
        true => Some(settings.choice("routing.algorithm")?),
        false => kind.usual_algorithm().filter(|_| !has_faults),
    };
    // What nocgen picks for a graph is like this one in all that is checked here.
    let like = algorithm.unwrap_or(Algorithm::ShortestPath);
    let usual_form = if like.is_tabular() { Implementation::Table } else { Implementation::Logic };
    let spec = RoutingSpec {
        algorithm,
        implementation: settings.choice("routing.implementation").unwrap_or(usual_form),
        ordered: settings.flag("routing.ordered").unwrap_or(like.has_one_path()),
        shares_dateline_vcs: settings.choice("routing.dateline_vcs") == Some(DatelineVcs::Shared),
        uses_bubbles: settings.choice("routing.deadlock_avoidance") == Some(DeadlockAvoidance::Bubble),
        forbid: settings.choices("routing.forbid").unwrap_or_default(),
        file: settings.text("routing.file").map(|file| folder.join(file)),
        seed: settings.number("routing.seed").unwrap_or(1) as u64,
    };
    let mut conflict = |key, message: String, fix: &str| problems.push(Problem::new(key, Code::Conflict, message, fix));
    if let Err((message, fix)) = fits_shape(like, kind, settings) {
        conflict("routing.algorithm", message, &fix);
    }
    if spec.ordered && !like.has_one_path() {
        let message = format!("{like} routing has several paths between a pair, so packets can overtake one another");
        conflict("routing.ordered", message, "remove the key, or use an algorithm with one path per pair");
    }
    if spec.implementation != Implementation::Logic && !like.has_one_path() {
        let message = format!("{like} routing has several paths between a pair, and a table or source route holds one");
        conflict("routing.implementation", message, "remove the key");
    } else if spec.implementation == Implementation::Logic && like.is_tabular() {
        conflict(
            "routing.implementation",
            "this routing is worked out for the graph, and has no logic form".into(),
            "use table or source",
        );
    }
    let has_dateline = kind.wraps() && !like.is_tabular();
    let belongs = [
        ("routing.deadlock_avoidance", has_dateline, "rings and tori with an algorithm of their own"),
        (
            "routing.dateline_vcs",
            has_dateline && !spec.uses_bubbles && (like.has_one_path() || like == Algorithm::WeightedRandom),
            "dimension-order, across-first, across-last and weighted-random on rings and tori",
        ),
        ("routing.forbid", like == Algorithm::TurnModel, "algorithm = \"turn-model\""),
        ("routing.file", like == Algorithm::File, "algorithm = \"file\""),
        ("routing.seed", like.is_random(), "o1turn, romm, valiant and weighted-random"),
    ];
    for (key, _, home) in belongs.into_iter().filter(|&(key, fits, _)| settings.has(key) && !fits) {
        conflict(key, format!("`{key}` has no effect on this design"), &format!("remove the key; it is for {home}"));
    }
    let is_by_axes = matches!(like, Algorithm::DimensionOrder | Algorithm::Xy | Algorithm::Yx);
    if spec.uses_bubbles && has_dateline && (!is_by_axes || settings.has("topology.express")) {
        let message = "bubble flow control is for dimension-order routing on rings and tori without express links";
        conflict("routing.deadlock_avoidance", message.into(), "use the dateline");
    }
    if spec.shares_dateline_vcs && spec.ordered {
        conflict(
            "routing.dateline_vcs",
            "packets on shared VCs can overtake one another".into(),
            "set routing.ordered = false",
        );
    }
    for (needs, key, example) in [
        (Algorithm::TurnModel, "routing.forbid", "forbid = [\"north-west\", \"south-west\"]"),
        (Algorithm::File, "routing.file", "file = \"routes.csv\""),
    ] {
        if like == needs && settings.lacks(key) {
            problems.push(Problem::new(
                "routing.algorithm",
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
    let size = settings.numbers("topology.size").unwrap_or_default();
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
    } else if ignores_express && settings.has("topology.express") {
        refuse("would leave the express links unused", "use dimension-order or shortest-path")
    } else if algorithm == Algorithm::WeightedRandom
        && size.iter().filter(|&&axis| axis > 1).count() > MOST_WEIGHTED_AXES
    {
        refuse(&format!("is limited to {MOST_WEIGHTED_AXES} dimensions"), "use valiant")
    } else {
        Ok(())
    }
}
