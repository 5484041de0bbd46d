//! Designs a network: tries the cheapest style and layout on the RTL, and goes on while a flow falls short.

use std::collections::BTreeMap;

use super::area::{self, Area};
use super::layout::{self, Demand, FULL, Floor, Layout, Problem, Way};
use super::source::{Candidate, Source};
use super::styles::{self, Style};
use super::{Endpoints, Fitted, Floorplan, Request, Try, conflicts, floorplan, network_keys};
use crate::config::{self, Code, Document};
use crate::error::{Error, Result};
use crate::flows::{Options, Outcome, assess, simulate};
use crate::report::{counted, grouped};
use crate::sim::{Engine, Purpose, Simulation};

const MOST_ENDPOINTS: usize = 256;
/// The share of a link's time that its flows may take, unless a port of theirs is busier.
const CEILING: f64 = 0.85;
/// The share of a flow's spare cycles that links may take. The rest is for waiting.
const FOR_LINKS: f64 = 0.75;
/// How many layouts are tried in one style.
const LAYOUTS: usize = 2;
/// The share of the remaining tries that one width may use up, while there are wider ones.
const FOR_A_WIDTH: f64 = 0.375;

/// The keys that describe the network, which a config without a topology cannot have.
pub fn refuse_keys(document: &Document) -> Result<()> {
    let is_chosen = |path: &str| {
        ["routing.", "faults.", "chiplets.", "link.override.", "fit.pins."].iter().any(|start| path.starts_with(start))
            && path != "routing.ordered"
            || ["link.stages", "link.phit_width", "endpoint.router", "endpoint.routers"].contains(&path)
    };
    let Some(entry) = document.entries().iter().find(|entry| is_chosen(&entry.path)) else { return Ok(()) };
    let message =
        format!("`{}` needs a [topology]; without one, `fit` designs the network", config::excerpt(&entry.path));
    let problem = config::Problem::new("", Code::Conflict, message, "remove the key, or add a [topology]");
    let problem = entry.table.into_iter().fold(problem.at(entry.path.clone()), config::Problem::in_table);
    Err(config::diagnostic::render(document.sources(), vec![document.locate(problem)]))
}

struct Designer<'a> {
    source: &'a Source,
    endpoints: &'a dyn Endpoints,
    request: &'a Request<'a>,
    floor: Option<Floor>,
    /// By flow, how often it has fallen short on links of this width. It then gets more of them to itself.
    pressure: Vec<usize>,
}

/// A style that is still in the running.
struct Entrant {
    style: Style,
    /// The best for it under the present pressure, once that has been searched for.
    layout: Option<Layout>,
    tried: Vec<Layout>,
}

pub fn design(source: &Source, endpoints: &dyn Endpoints, request: &Request) -> Result<Fitted> {
    if let Some(kind) = source.config.spec.network.lockstep() {
        let message = format!("`fit` designs networks of elastic or VC routers, and this is {}", kind.name());
        let fix = "remove the key, or add a [topology] to place the endpoints on";
        return Err(source.config.blame(config::Problem::new(kind.key(), Code::Conflict, message, fix)));
    }
    let count = endpoints.names().len();
    if count > MOST_ENDPOINTS {
        let limit = format!("`fit` designs networks of up to {MOST_ENDPOINTS} endpoints, and this one has {count}");
        return Err(Error::usage(format!("{limit}\nhelp: give it a [topology] to place them on")));
    }
    let styles = match styles::all(source, endpoints)? {
        Ok(styles) => styles,
        Err(nearest) => {
            let conflicts = conflicts::certain(&nearest.sample, &assess(&nearest.sample), true);
            return Ok(Fitted { conflicts, widest: nearest.width, ..Fitted::of(nearest.sample) });
        }
    };
    let needs = &styles[0].needs;
    let talks = |endpoint| needs.demands.iter().any(|demand| [demand.from, demand.to].contains(&endpoint));
    let floor = floorplan::floor(&source.config, endpoints, talks)?;
    let pressure = vec![0; styles[0].sample.plan.flows.len()];
    let entrants = styles.into_iter().map(|style| Entrant { style, layout: None, tried: Vec::new() });
    Designer { source, endpoints, request, floor, pressure }.run(entrants.collect())
}

impl Designer<'_> {
    fn run(mut self, mut entrants: Vec<Entrant>) -> Result<Fitted> {
        let (mut tries, mut last, mut guide, mut width) = (Vec::<Try>::new(), None::<Fitted>, None, 0);
        while tries.len() < self.request.tries && !entrants.is_empty() {
            // The last try goes to the style with the best chance, whatever it costs.
            let is_last = !tries.is_empty() && tries.len() + 1 == self.request.tries;
            let safest = entrants.iter().rposition(|entrant| entrant.style.is_ample).filter(|_| is_last);
            let next = safest.unwrap_or_else(|| self.cheapest(&entrants, guide.as_ref()));
            let entrant = &mut entrants[next];
            if std::mem::replace(&mut width, entrant.style.width) != width {
                self.pressure.fill(0);
            }
            let Some(layout) = entrant.layout.take() else {
                guide = Some(self.search(&entrant.style)?);
                entrant.layout = guide.clone();
                continue;
            };
            if entrant.tried.iter().any(|tried| tried.paths == layout.paths && tried.links == layout.links) {
                entrants.remove(next);
                continue;
            }
            let (fitted, attempt) = self.attempt(&entrant.style, &layout, tries.len() + 1)?;
            tries.push(attempt);
            if fitted.conflicts.is_empty() {
                return Ok(Fitted { tries, ..fitted });
            }
            entrant.tried.push(layout);
            let is_far_off = fitted.outcome.as_ref().is_none_or(|outcome| is_far_off(&fitted, outcome));
            if entrant.tried.len() == LAYOUTS || is_far_off || entrant.tried[0].links.is_empty() {
                entrants.remove(next);
            }
            let spent = tries.iter().filter(|it| it.width == width).count();
            let is_given_up = spent as f64 >= FOR_A_WIDTH * (self.request.tries - tries.len() + spent) as f64;
            if is_given_up && entrants.iter().any(|entrant| entrant.style.width > width) {
                entrants.retain(|entrant| entrant.style.width > width);
            }
            fitted.conflicts.iter().for_each(|conflict| self.pressure[conflict.flows[0]] += 1);
            entrants.iter_mut().for_each(|entrant| entrant.layout = None);
            last = Some(fitted);
        }
        Ok(Fitted { files: None, tries, ..last.expect("the first style is always tried") })
    }

    /// A style that has no layout yet is judged by that of another.
    fn cheapest(&self, entrants: &[Entrant], guide: Option<&Layout>) -> usize {
        let cost = |entrant: &Entrant| {
            let area = entrant.layout.as_ref().or(guide).map(|layout| self.area(&entrant.style, layout));
            area.map_or(0.0, |area| area.cost(self.source.config.spec.fit.wire_cost))
        };
        let costs = entrants.iter().map(cost).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |cheapest| cheapest.0)
    }

    fn area(&self, style: &Style, layout: &Layout) -> Area {
        let length = |way: Way| way.length(self.floor.as_ref(), &layout.spots, &layout.homes) as f64 / 1000.0;
        let networks = area::of_networks(&style.sample, &style.needs, layout, length);
        Area { ports: style.ports, ..networks }
    }

    fn search(&self, style: &Style) -> Result<Layout> {
        (self.request.progress)(&format!("searching for a network of {}", style.title()));
        let (config, needs) = (&self.source.config, &style.needs);
        let fit = &config.spec.fit;
        let problem = Problem {
            endpoints: needs.names.len(),
            demands: self.demands(style),
            classes: needs.classes.iter().map(|class| area::prices(&style.sample, class, fit.wire_cost)).collect(),
            twins: self.endpoints.twins(),
            floor: self.floor.clone(),
            most_ports: fit.max_ports,
            cycles_per_hop: style.sample.network().analysis.spec.router.pipeline.cycles_per_hop(),
        };
        layout::search(&problem, self.request.seed).ok_or_else(|| {
            let message = format!("no network was found whose routers have at most {} ports", fit.max_ports);
            Error::design(format!("{message}\nhelp: raise `fit.max_ports`"))
        })
    }

    /// The needs, with room to spare.
    fn demands(&self, Style { needs, .. }: &Style) -> Vec<Demand> {
        let mut at_ports = BTreeMap::<_, i64>::new();
        let ports =
            |it: &Demand, network: usize| [Way::From(it.from), Way::To(it.to)].map(|way| (way, it.class, network));
        for (demand, network) in needs.demands.iter().flat_map(|demand| [(demand, 0), (demand, 1)]) {
            for port in ports(demand, network) {
                *at_ports.entry(port).or_default() += demand.claims[network];
            }
        }
        let padded = |(demand, flows): (&Demand, &Vec<usize>)| {
            let pressure = flows.iter().map(|&flow| self.pressure[flow]).max().unwrap_or(0) as f64;
            let claim = |network: usize| {
                let busiest = ports(demand, network).map(|port| at_ports[&port]).into_iter().max().unwrap_or(0);
                let share = demand.claims[network] as f64 / (CEILING * FULL as f64).max(busiest as f64);
                let pressed =
                    if share > 0.0 { (share * (1.0 + pressure) + 0.1 * pressure * pressure).min(1.0) } else { 0.0 };
                (pressed * FULL as f64) as i64
            };
            let spare_cycles = demand.spare_cycles.map(|spare| (FOR_LINKS * spare as f64 / (1.0 + pressure)) as usize);
            Demand { claims: [0, 1].map(claim), spare_cycles, ..demand.clone() }
        };
        needs.demands.iter().zip(&needs.flows).map(padded).collect()
    }

    /// Proves a design, and runs its flows unless analysis shows that they cannot fit.
    fn attempt(&self, style: &Style, layout: &Layout, number: usize) -> Result<(Fitted, Try)> {
        let (area, progress) = (self.area(style, layout), self.request.progress);
        let shape = [counted(layout.spots.len(), "router"), counted(layout.links.len(), "link")].join(" and ");
        let title = format!("{shape}; {}", style.title());
        progress(&format!("try {number}: {title}; about {} LUTs", grouped(area.luts())));
        let Candidate { files, system } = network_keys::candidate(self.source, self.endpoints, style, layout)?;
        let (mut conflicts, mut outcome) = (conflicts::certain(&system, &assess(&system), false), None);
        if conflicts.is_empty() && self.request.confirms {
            let announce = |_| progress("  proved; compiling it");
            let simulation = Simulation::new(
                &system,
                system.network(),
                Purpose::new(Engine::Auto, crate::flows::USUAL_CYCLES),
                announce,
            )?;
            let run = simulate(&simulation, Options::default())?;
            crate::report::failure(&run.measurement).map_or(Ok(()), Err)?;
            (conflicts, outcome) = (conflicts::measured(&run), Some(run));
        }
        if let Some(first) = conflicts.first() {
            let flow = crate::report::flows::label(&system.plan.flows[first.flows[0]]);
            progress(&format!("  {} unmet, such as {flow}", counted(conflicts.len(), "need")));
        }
        let floorplan = self.floor.as_ref().map(|floor| Floorplan {
            routers: layout.spots.iter().map(|spot| spot.millimetres()).collect(),
            endpoints: floor.spots.iter().map(|spot| spot.millimetres()).collect(),
        });
        let attempt = Try { title, width: style.width, luts: area.luts(), unmet: conflicts.len() };
        Ok((
            Fitted { files: Some(files), area: Some(area), floorplan, conflicts, outcome, ..Fitted::of(system) },
            attempt,
        ))
    }
}

/// Whether some flow lacks more than another layout could give it.
fn is_far_off(fitted: &Fitted, outcome: &Outcome) -> bool {
    let flows = fitted.system.plan.flows.iter().zip(&outcome.served);
    flows.filter(|(_, served)| !served.met).count() > 2 + outcome.served.len() / 4
}
