//! The use of each link and port, with a selector for the flows and for every measured load.

use super::Contents;
use super::page::{Block, Drawing, Load};
use crate::design::System;
use crate::flows::{Assessment, Kind};
use crate::report::network_picture;
use crate::sim::Measurement;

/// One choice of the selector.
struct Heat {
    label: String,
    verdict: &'static str,
    links: Vec<f64>,
    /// By endpoint id.
    ports: Vec<[f64; 2]>,
}

impl Heat {
    fn measured(label: String, verdict: &'static str, point: &Measurement) -> Self {
        Self { label, verdict, links: point.link_utilisation.clone(), ports: point.port_utilisation.clone() }
    }

    fn analysed(system: &System, assessment: &Assessment) -> Self {
        let topology = &system.network().analysis.topology;
        let (mut links, mut ports) = (vec![0.0; topology.links.len()], vec![[0.0; 2]; topology.endpoint_ids]);
        for resource in &assessment.resources {
            let built = &system.networks[resource.network.unwrap_or(0)].analysis.topology;
            let share: &mut f64 = match resource.kind {
                Kind::Link(link) => &mut links[topology.link_numbered(built.links[link].number)],
                Kind::Injection(id) => &mut ports[id][0],
                Kind::Ejection(id) => &mut ports[id][1],
                Kind::Port(_) => continue,
            };
            *share = share.max(resource.share.unwrap_or(0.0));
        }
        let verdict =
            if assessment.flows.iter().all(|route| route.fault.is_none()) { "they fit" } else { "they cannot fit" };
        Self { label: "the flows, by analysis".to_owned(), verdict, links, ports }
    }

    fn choice(&self, system: &System, is_chosen: bool) -> Load {
        let topology = &system.network().analysis.topology;
        let shares = || self.links.iter().chain(self.ports.as_flattened());
        let percentage = |share: &f64| format!("{:.0}", 100.0 * share.min(1.0));
        let busiest = shares().enumerate().reduce(|most, next| if next.1 > most.1 { next } else { most });
        let remark = busiest.map_or(String::new(), |(place, share)| {
            let name = match place.checked_sub(self.links.len()) {
                None => format!("link {}", topology.link_label(place)),
                Some(port) => format!("{} at {}", ["injection", "ejection"][port % 2], system.plan.name_of(port / 2)),
            };
            format!("; the busiest is {name}, at {:.0}%", 100.0 * share)
        });
        Load {
            label: self.label.clone(),
            remark: format!("{}{remark}", self.verdict),
            percentages: shares().map(percentage).collect::<Vec<_>>().join(","),
            is_chosen,
        }
    }
}

/// Starts at the flows, or else at the first curve's saturation.
pub fn section(contents: &Contents) -> Vec<Block> {
    let (system, mut heats) = (contents.system, Vec::new());
    match &contents.flows {
        Some((_, Ok(outcome))) => {
            let verdict = if outcome.served.iter().all(|flow| flow.met) { "all are met" } else { "not all are met" };
            heats.push(Heat::measured("the flows".to_owned(), verdict, &outcome.measurement));
        }
        Some((assessment, _)) if system.plan.clocks.hertz.is_some() => heats.push(Heat::analysed(system, assessment)),
        _ => {}
    }
    let chosen = match &contents.curves {
        Err(why) if heats.is_empty() => return vec![Block::Missing(why.clone())],
        Ok(curves) if heats.is_empty() => {
            let first = &curves[0].curve;
            first.points.iter().rposition(|point| point.0 <= first.saturation).unwrap_or(0)
        }
        _ => 0,
    };
    for labelled in contents.curves.iter().flatten() {
        heats.extend(labelled.curve.points.iter().map(|(rate, point)| {
            Heat::measured(
                format!("{}, load {}", labelled.label, (rate * 1e5).round() / 1e5),
                point.verdict.name(),
                point,
            )
        }));
    }
    let choices = heats.iter().enumerate().map(|(place, heat)| heat.choice(system, place == chosen));
    let colours = (0..=100).map(|percentage| network_picture::heat(f64::from(percentage) / 100.0));
    let plane = match system.network() {
        design if design.copies() > 1 => ", on the busier plane",
        design if !design.analysis.channels.is_empty() => ", in whichever network is busiest there",
        _ => "",
    };
    let (Heat { links, ports, .. }, topology) = (&heats[chosen], &system.network().analysis.topology);
    let picture = network_picture::bare_heat_map(topology, links, ports, |id| system.plan.name_of(id));
    let caption = format!(
        "The share of cycles in which each link carries a flit{plane}. Each square is an endpoint, with an arrow for its \
         injection and one for its ejection."
    );
    vec![Block::Loads(choices.collect(), colours.collect()), Block::Drawing(Drawing::new(picture, caption))]
}
