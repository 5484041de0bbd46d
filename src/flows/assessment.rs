//! Each flow's route and idle latency, and the load on every link and port, all without a simulation.

use std::collections::{BTreeMap, HashMap};

use super::{Leg, Placed, Trip};
use crate::analysis::{Way, ways};
use crate::config::Talks;
use crate::design::{Design, System};
use crate::report::flows::{megabytes, nanoseconds};

const ROUNDING: f64 = 1e-9;

#[derive(Debug, Default)]
pub struct Assessment {
    /// In the order of the plan's flows.
    pub flows: Vec<Route>,
    /// Those that any flow uses, the busiest first.
    pub resources: Vec<Resource>,
}

#[derive(Debug)]
pub struct Route {
    /// For each sink, the routers on the way there. With several ways, all that a packet may pass.
    pub routers: Vec<Vec<usize>>,
    pub has_one_way: bool,
    /// The mean over its packets.
    pub hops: f64,
    /// The cycles of `clk` from a lone burst's creation until all of it is done, on its longest trip.
    pub idle_cycles: f64,
    /// Why it cannot be met, if that is certain.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// By its id in the network.
    Link(usize),
    /// The others are by endpoint.
    Injection(usize),
    Ejection(usize),
    Port(usize),
}

#[derive(Debug)]
pub struct Resource {
    pub name: String,
    pub kind: Kind,
    /// Its place among the system's networks. A port is in none.
    pub network: Option<usize>,
    pub bytes_a_second: f64,
    /// The share of its time that the flows need, if the clock's rate is known.
    pub share: Option<f64>,
    /// The part of that which no choice of the routing can move elsewhere.
    pub least_share: Option<f64>,
    pub flows: Vec<usize>,
}

impl Resource {
    pub fn is_overloaded(&self) -> bool {
        self.least_share.is_some_and(|share| share > 1.0 + ROUNDING)
    }
}

/// Sums the uses of each resource.
struct Ledger<'a> {
    system: &'a System,
    places: HashMap<(Kind, Option<usize>, String), usize>,
    resources: Vec<Resource>,
}

/// One flow's use of a resource. It is certain unless the routing may avoid it.
struct Use {
    flow: usize,
    cycles_a_second: f64,
    bytes_a_second: f64,
    is_certain: bool,
}

impl Ledger<'_> {
    fn add(&mut self, kind: Kind, network: Option<usize>, name: String, used: Use) {
        let share = self.system.plan.clocks.hertz.as_ref().map(|hertz| used.cycles_a_second / hertz[0]);
        let place = *self.places.entry((kind, network, name.clone())).or_insert(self.resources.len());
        if place == self.resources.len() {
            let zero = share.map(|_| 0.0);
            let flows = Vec::new();
            self.resources.push(Resource {
                name,
                kind,
                network,
                bytes_a_second: 0.0,
                share: zero,
                least_share: zero,
                flows,
            });
        }
        let resource = &mut self.resources[place];
        resource.bytes_a_second += used.bytes_a_second;
        resource.share = resource.share.zip(share).map(|(sum, share)| sum + share);
        resource.least_share =
            resource.least_share.zip(share).map(|(sum, share)| sum + share * f64::from(used.is_certain));
        resource.flows.extend((resource.flows.last() != Some(&used.flow)).then_some(used.flow));
    }

    fn add_leg(&mut self, flow: usize, leg: &Leg, way: &Way) {
        let (plan, design) = (&self.system.plan, &self.system.networks[leg.network]);
        let (analysis, network) = (&design.analysis, Some(leg.network));
        let of = analysis.spec.channel.map_or(String::new(), |name| format!(" of {}", name.to_uppercase()));
        let used = |share: f64, cycles_per_flit: f64, is_certain| Use {
            flow,
            cycles_a_second: share * leg.flits_a_second * cycles_per_flit,
            bytes_a_second: share * leg.bytes_a_second,
            is_certain,
        };
        let [start, end] = design.routers_of(leg.from, leg.to);
        let name = format!("injection at {}{of}", plan.name_of(leg.from));
        self.add(Kind::Injection(leg.from), network, name, used(1.0, design.local_cycles_per_flit(start), true));
        for &(link, share) in way {
            let (name, is_certain) =
                (format!("link {}{of}", analysis.topology.link_label(link)), share > 1.0 - ROUNDING);
            let cycles = design.sustained_cycles_per_flit(link) / design.copies() as f64;
            self.add(Kind::Link(link), network, name, used(share, cycles, is_certain || !analysis.proof.adaptive));
        }
        let name = format!("ejection at {}{of}", plan.name_of(leg.to));
        self.add(Kind::Ejection(leg.to), network, name, used(1.0, design.local_cycles_per_flit(end), true));
    }
}

impl Design {
    /// Where a packet between two endpoints enters the network, and where it leaves.
    fn routers_of(&self, from: usize, to: usize) -> [usize; 2] {
        let endpoint = |id| self.analysis.topology.endpoint(id).expect("the plan has checked the flows' ends");
        [endpoint(from).injects.router, endpoint(to).ejects.router]
    }
}

pub fn assess(system: &System) -> Assessment {
    let flows = &system.plan.flows;
    let trips: Vec<_> = flows.iter().map(|flow| system.agent().trips(system, flow)).collect();
    let mut pairs = vec![Talks::new(); system.networks.len()];
    trips
        .iter()
        .flatten()
        .flat_map(|trip| &trip.legs)
        .for_each(|leg| _ = pairs[leg.network].insert((leg.from, leg.to)));
    let of_network = |(design, pairs): (&Design, &Talks)| match pairs.is_empty() {
        true => BTreeMap::new(),
        false => ways(&design.analysis, pairs),
    };
    let ways: Vec<_> = system.networks.iter().zip(&pairs).map(of_network).collect();
    let way = |leg: &Leg| &ways[leg.network][&(leg.from, leg.to)];

    let mut ledger = Ledger { system, places: HashMap::new(), resources: Vec::new() };
    for (flow, trip) in trips.iter().enumerate().flat_map(|(flow, trips)| trips.iter().map(move |trip| (flow, trip))) {
        trip.legs.iter().for_each(|leg| ledger.add_leg(flow, leg, way(leg)));
        let round_trip: f64 = trip.legs.iter().map(|leg| crossing(system, leg, way(leg), 1)).sum();
        for port in &trip.ports {
            let (cycles_a_second, bytes_a_second) =
                (port.cycles_a_second + port.round_trips_a_second * round_trip, port.bytes_a_second);
            let used = Use { flow, cycles_a_second, bytes_a_second, is_certain: true };
            ledger.add(Kind::Port(port.endpoint), None, port.name.clone(), used);
        }
    }
    let mut resources = ledger.resources;
    let load = |resource: &Resource| resource.share.unwrap_or(resource.bytes_a_second);
    resources.sort_by(|a, b| load(b).total_cmp(&load(a)));

    let mut routes: Vec<_> = flows.iter().zip(&trips).map(|(flow, trips)| route(system, flow, trips, way)).collect();
    for resource in resources.iter().rev().filter(|resource| resource.is_overloaded()) {
        let (need, percent) = (megabytes(resource.bytes_a_second), 100.0 * resource.share.unwrap_or(0.0));
        let payload = if resource.bytes_a_second > 0.0 { format!(", with {need} MB/s") } else { String::new() };
        let why = format!("{} would be {percent:.1}% busy{payload}", resource.name);
        resource.flows.iter().for_each(|&flow| routes[flow].fault = Some(why.clone()));
    }
    Assessment { flows: routes, resources }
}

/// The cycles of `clk` that a lone packet takes over a leg.
fn crossing(system: &System, leg: &Leg, way: &Way, flits: usize) -> f64 {
    let design = &system.networks[leg.network];
    design.latency_along(design.routers_of(leg.from, leg.to)[0], way, flits)
}

fn route<'a>(system: &System, placed: &Placed, trips: &[Trip], way: impl Fn(&Leg) -> &'a Way) -> Route {
    let idle = |trip: &Trip| {
        trip.cycles_outside + trip.legs.iter().map(|leg| crossing(system, leg, way(leg), leg.flits)).sum::<f64>()
    };
    let idle_cycles = trips.iter().map(idle).fold(0.0, f64::max);
    let outward = || trips.iter().map(|trip| &trip.legs[0]);
    let mut routers: Vec<Vec<usize>> = Vec::new();
    for leg in outward() {
        let design = &system.networks[leg.network];
        let mut passed = vec![design.routers_of(leg.from, leg.to)[0]];
        for router in way(leg).iter().map(|&(link, _)| design.analysis.topology.links[link].to.router) {
            passed.extend((!passed.contains(&router)).then_some(router));
        }
        routers.extend((!routers.contains(&passed)).then_some(passed));
    }
    let seconds = system.plan.clocks.hertz.as_ref().map(|hertz| idle_cycles / hertz[0]);
    let too_slow = seconds.zip(placed.flow.latency).filter(|(idle, bound)| *idle > bound * (1.0 + ROUNDING));
    Route {
        routers,
        has_one_way: outward().flat_map(&way).all(|&(_, share)| (share - 1.0).abs() < ROUNDING),
        hops: outward().flat_map(&way).map(|link| link.1).sum::<f64>() / trips.len() as f64 + 0.0,
        idle_cycles,
        fault: too_slow.map(|(idle, bound)| {
            format!("it takes {} ns in an idle network, and its bound is {} ns", nanoseconds(idle), nanoseconds(bound))
        }),
    }
}
