//! The analysis of a network.

use serde_json::json;

use super::summary::describe;
use super::{Report, counted, row};
use crate::analysis::{Analysis, Figures, GraphFigures};
use crate::plan::Plan;
use crate::topology::{Topology, floorplan};

const MOST_NAMED: usize = 12;

/// What is known of a design that was not built. The error says the rest in words.
pub fn refused(plan: &Plan, analysis: &Analysis) -> Report {
    let mut report = Report { text: String::new(), ..describe(plan, analysis) };
    report.extend(proof_fields(analysis));
    report
}

fn proof_fields(Analysis { topology, proof, .. }: &Analysis) -> serde_json::Value {
    let cycle = proof.cycle.iter().map(|wait| {
        let link = topology.links[wait.channel.link];
        json!({ "from": link.from.router, "to": link.to.router, "port": topology.output_name(link.from), "vc": wait.channel.vc })
    });
    json!({ "reachable": proof.strays.is_empty(), "cycle": cycle.collect::<Vec<_>>(), "network_cycle": proof.network_cycle })
}

pub fn check(plan: &Plan, analysis: &Analysis, figures: &Figures) -> Report {
    let Figures { degree, graph, loads, .. } = figures;
    let mut report = describe(plan, analysis);
    analysis
        .spec
        .assumptions
        .iter()
        .enumerate()
        .for_each(|(n, text)| report.line(if n == 0 { "assuming" } else { "" }, text));
    report.line("degree", format!("{} at most", counted(*degree, "link")));

    let by_pattern = |figure: fn(&crate::analysis::Load) -> f64| {
        loads.iter().map(|(name, load)| (name.clone(), json!(figure(load)))).collect::<serde_json::Map<_, _>>()
    };
    report.extend(proof_fields(analysis));
    report.extend(json!({
        "assumptions": analysis.spec.assumptions,
        "degree": degree,
    }));
    graph.iter().for_each(|graph| add_distances(&mut report, graph));
    report.extend(json!({
        "channel_load": by_pattern(|load| load.channel_load),
        "throughput_bound": by_pattern(|load| load.throughput_bound),
    }));
    add_layout(&mut report, &analysis.topology, figures);
    figures.note.iter().for_each(|note| report.line("bounds", note));
    add_worst_case(&mut report, figures);
    if !loads.is_empty() {
        let rows = loads.iter().map(|(name, load)| {
            let figures =
                [load.mean_hops, load.channel_load, load.throughput_bound].map(|figure| format!("{figure:.3}"));
            row([name, &figures[0], &figures[1], &figures[2], &load.bottleneck])
        });
        let header = row(["traffic", "hops", "channel load", "throughput bound", "bottleneck"]);
        report.table(&[header].into_iter().chain(rows).collect::<Vec<_>>());
    }
    report
}

fn add_distances(report: &mut Report, GraphFigures { distances, bisection, .. }: &GraphFigures) {
    report.line("distance", format!("diameter {}, mean hops {:.3}", distances.diameter, distances.mean_hops));
    let bound = if bisection.exact { "" } else { " at most (an upper bound, from a search)" };
    report.line("bisection", format!("{}{bound}", counted(bisection.links, "link")));
    let paths =
        |count: f64| if count < 1e6 { format!("{}", (count * 100.0).round() / 100.0) } else { format!("{count:.2e}") };
    report.line(
        "path diversity",
        format!(
            "{} shortest paths a pair on average, {} at least",
            paths(distances.mean_paths),
            paths(distances.fewest_paths)
        ),
    );
    report.extend(json!({
        "diameter": distances.diameter,
        "mean_hops": distances.mean_hops,
        "bisection_links": bisection.links,
        "bisection_exact": bisection.exact,
        "path_diversity": { "mean": distances.mean_paths.min(f64::MAX), "min": distances.fewest_paths.min(f64::MAX) },
    }));
}

fn add_layout(report: &mut Report, topology: &Topology, Figures { graph, link_lengths, .. }: &Figures) {
    if let Some(lengths) = link_lengths {
        let (longest, mean) =
            (lengths.iter().max().unwrap_or(&0), lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
        report.line("link length", format!("{} at most, {mean:.2} on average", counted(*longest, "tile")));
        report.extend(json!({ "link_length": { "max": longest, "mean": mean }, "floorplan": floorplan(topology) }));
    }
    let Some(GraphFigures { weak_points, .. }) = graph else { return };
    let routers = weak_points.routers.iter().map(|id| format!("router {id}"));
    let mut names: Vec<_> = routers.chain(weak_points.links.iter().map(|(a, b)| format!("link {a}-{b}"))).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., [format!("and {} more", names.len() - MOST_NAMED)]);
    }
    let listed = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    report.line("weak points", format!("single points of failure: {listed}"));
    report.json["single_points_of_failure"] = json!({ "routers": weak_points.routers, "links": weak_points.links });
}

fn add_worst_case(report: &mut Report, figures: &Figures) {
    match &figures.worst_case {
        Ok(worst) => {
            let link = worst.place.trim_start_matches("link ");
            report.line(
                "worst case",
                format!("{} can hold throughput to {:.3}, at {}", worst.cause, worst.throughput_bound, worst.place),
            );
            report.json["worst_case"] =
                json!({ "throughput_bound": worst.throughput_bound, "link": link, "permutation": worst.permutation });
        }
        Err(why) => report.line("worst case", why),
    }
}
