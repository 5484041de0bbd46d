//! Gives each AXI endpoint a place in the network.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::{Group, Port};
use crate::config::axi::{AxiKeys, Member, Role, Table};
use crate::config::flows::{Direction, Flow};
use crate::config::{Code, Faults, Problem, TopologyKind, TopologySpec, limits};
use crate::topology::Topology;
use crate::topology::seating::{Places, Seating, Spread};

/// One port of the network: a table by its index, and one of its members.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub index: usize,
    pub table: &'a Table,
    pub member: &'a Member,
}

/// The subordinates come first. Of those that wish for one router, each takes the lowest id that is left there.
pub fn seats(keys: &AxiKeys) -> Vec<Seat<'_>> {
    let of_table = |index: usize| {
        let table = &keys.tables[index];
        table.members.iter().map(move |member| Seat { index, table, member })
    };
    let mut seats: Vec<_> = (0..keys.tables.len()).flat_map(of_table).collect();
    seats.sort_by_key(|seat| seat.table.role == Role::Manager);
    seats
}

/// Gives each port an endpoint, and leaves the topology's spare endpoints out where it can.
pub fn place(keys: &AxiKeys, flows: &[Flow], topology: &mut TopologySpec) -> Result<Vec<Group>, Problem> {
    let seats = seats(keys);
    make_room(keys, topology)?;
    let chosen = chosen_routers(keys, flows, topology)?;
    let routers = routers_of_endpoints(topology)?;
    let mut free: Vec<_> = (0..routers.len()).filter(|&id| !topology.faults.routers.contains(&routers[id])).collect();
    let (mut order, mut endpoints) = (Vec::from_iter(0..seats.len()), vec![0; seats.len()]);
    order.sort_by_key(|&seat| seats[seat].member.wish.is_none());
    for seat in order {
        let at = free.iter().position(|&id| routers[id] == chosen[seat]).expect("the search gave each its own place");
        endpoints[seat] = free.remove(at);
    }
    let group = |(index, table): (usize, &Table)| {
        let own = seats.iter().zip(&endpoints).filter(|(seat, _)| seat.index == index);
        let ports = own.map(|(seat, &id)| Port { name: seat.member.name.clone(), endpoint: id, router: routers[id] });
        Group { table: table.clone(), index, ports: ports.collect() }
    };
    // These networks steer by the positions of their ports, so their spare endpoints are built, and left idle.
    if !topology.kind.is_staged() && !topology.kind.is_all_to_all() {
        topology.unused_endpoints = free;
    }
    Ok(keys.tables.iter().enumerate().map(group).collect())
}

/// By seat. The search for idle keys plans a config many times over, so the last answer is kept.
fn chosen_routers(keys: &AxiKeys, flows: &[Flow], topology: &TopologySpec) -> Result<Vec<usize>, Problem> {
    static LAST: Mutex<(String, Vec<usize>)> = Mutex::new((String::new(), Vec::new()));
    let (last, seats) = (|| LAST.lock().unwrap_or_else(PoisonError::into_inner), seats(keys));
    let wishes: Vec<_> = seats.iter().map(|seat| (seat.index, seat.table.role, seat.member.wish)).collect();
    let question = format!("{:?}", (topology, wishes, flows.is_empty(), traffic(keys, flows)));
    if let Some(known) = Some(last()).filter(|last| last.0 == question) {
        return Ok(known.1.clone());
    }
    let seating = seating(keys, flows, topology)?;
    let mut routers: Vec<_> =
        seating.search(seating.least_effort()).iter().map(|&it| seating.places.routers[it]).collect();
    // Without flows the members of a table are alike, so they may as well be in order.
    let mut rest = &mut routers[..];
    for members in seats.chunk_by(|a, b| a.index == b.index) {
        let own = rest.split_off_mut(..members.len()).unwrap_or_default();
        if flows.is_empty() && members.iter().all(|seat| seat.member.wish.is_none()) {
            own.sort_unstable();
        }
    }
    *last() = (question, routers.clone());
    Ok(routers)
}

/// The problem of seating them on a topology that has had room made for them.
pub fn seating(keys: &AxiKeys, flows: &[Flow], spec: &TopologySpec) -> Result<Seating, Problem> {
    let (topology, seats) = (Topology::build(spec)?, seats(keys));
    if topology.endpoints.len() < seats.len() {
        let (kind, room) = (spec.kind, topology.endpoints.len());
        let message = format!("this {kind} has room for {room} of the {} endpoints", seats.len());
        return Err(Problem::new(keys.room_key, Code::Conflict, message, "make it larger"));
    }
    let wishes: Vec<_> = seats.iter().map(|seat| seat.member.wish.map(|wish| wish.0)).collect();
    let places = Places::of(&topology, seats.len(), &Vec::from_iter(wishes.iter().flatten().copied()));
    let pins = places.pin(&wishes).map_err(|index| {
        let Seat { table, member, .. } = seats[index];
        let (router, key) = member.wish.unwrap_or_default();
        places.refusal(key, &member.name, router).in_table(table.source)
    })?;
    let traffic = traffic(keys, flows);
    // No saving of hops outweighs a spread, and an earlier spread outweighs a later.
    let mut cost = 1e3 * (1.0 + traffic.iter().map(|entry| entry.2).sum::<f64>());
    let mut spreads = Vec::new();
    let mut spread = |has: &dyn Fn(&Table) -> bool, divisions: &dyn Fn(usize) -> Vec<Vec<usize>>| {
        let members: Vec<_> = seats.iter().map(|seat| has(seat.table)).collect();
        let count = members.iter().filter(|&&is_member| is_member).count();
        cost /= 4.0;
        spreads.extend(divisions(count.max(1)).into_iter().map(|zones| Spread {
            members: members.clone(),
            zones,
            cost,
        }));
    };
    let (by_router, by_line) = (|_| vec![places.routers.clone()], |count| lines(spec, &places, count));
    spread(&|_| true, &by_router);
    spread(&|table| table.role == Role::Manager, &by_router);
    if flows.is_empty() {
        let is_memory = |table: &Table| table.behind().iter().any(|it| it.role == Role::Subordinate && !it.is_lite());
        spread(&is_memory, &by_line);
        spread(&|table| table.role == Role::Subordinate, &by_line);
    }
    Ok(Seating { places, pins, traffic, spreads })
}

/// Ways to divide the places among the subordinates. In a grid those are its rows and its columns, since
/// dimension-order routes to one row would share links. Elsewhere they are two overlapping sets of equal stretches.
fn lines(spec: &TopologySpec, places: &Places, subordinates: usize) -> Vec<Vec<usize>> {
    let zones = |zone: &dyn Fn(usize) -> usize| places.routers.iter().map(|&router| zone(router)).collect();
    let axes: Vec<_> = spec.size.iter().copied().filter(|&axis| axis > 1).collect();
    if axes.len() > 1 && !has_fixed_endpoints(spec.kind) {
        let along = |axis: usize| zones(&|router| router / axes[..axis].iter().product::<usize>() % axes[axis]);
        return (0..axes.len()).map(along).collect();
    }
    let count = places.routers.iter().max().map_or(1, |last| last + 1);
    [0, count / 2].map(|shift| zones(&|router| (router * subordinates + shift) / count % subordinates)).into()
}

/// Between seats, the MB/s of the flows. Without flows, each manager uses alike all that it reaches.
fn traffic<'a>(keys: &'a AxiKeys, flows: &[Flow]) -> Vec<(usize, usize, f64)> {
    let (seats, mut traffic) = (seats(keys), Vec::new());
    let with = |role: Role, is_meant: &dyn Fn(&Seat) -> bool| {
        Vec::from_iter((0..seats.len()).filter(|&at| seats[at].table.role == role && is_meant(&seats[at])))
    };
    let mut add = |manager: usize, subordinates: &[usize], weights: [f64; 2]| {
        let pairs = subordinates.iter().flat_map(|&it| [(it, manager, weights[0]), (manager, it, weights[1])]);
        traffic.extend(pairs.filter(|entry| entry.2 > 0.0));
    };
    for manager in with(Role::Manager, &|_| flows.is_empty()) {
        let reached = Vec::from_iter(seats[manager].table.reached(&keys.regions).map(|region| region.group));
        add(manager, &with(Role::Subordinate, &|seat| reached.contains(&seat.index)), [1.0; 2]);
    }
    let named = |(at, seat): (usize, &Seat<'a>)| {
        let members = seat.table.segment.iter().flat_map(|segment| &segment.peripherals).map(|it| &it.members[0]);
        members.chain([seat.member]).map(move |member| (&*member.name, at))
    };
    let by_name: HashMap<_, _> = seats.iter().enumerate().flat_map(named).collect();
    for flow in flows {
        let subordinates = Vec::from_iter(flow.targets.iter().map(|target| by_name[&*target.name]));
        let shares = match flow.direction.unwrap_or(Direction::Read) {
            Direction::Read => [1.0, 0.0],
            Direction::Write => [0.0, 1.0],
            Direction::Both => [0.5; 2],
        };
        let weights = shares.map(|share| share * flow.bandwidth / 1e6 / subordinates.len().max(1) as f64);
        add(by_name[&*flow.from], &subordinates, weights);
    }
    traffic
}

impl Seat<'_> {
    /// By its own name or its table's. A DMA engine's manager has the names of its registers too.
    pub fn answers_to(&self, name: &str) -> bool {
        let behind = self.table.behind().iter().filter(|it| it.name != self.table.name || it.members.len() == 1);
        let of_others = behind.flat_map(|it| [&it.name, &it.members[0].name]);
        let is_it = |known: &String| {
            let short = known.strip_suffix("_engine").filter(|_| self.table.engine.is_some());
            short.into_iter().chain([&**known]).any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        [&self.member.name, &self.table.name].into_iter().chain(of_others).any(is_it)
    }
}

fn has_fixed_endpoints(kind: TopologyKind) -> bool {
    kind.is_staged() || matches!(kind, TopologyKind::Crossbar | TopologyKind::Bus)
}

/// Raises the concentration until all fit, unless the config says where the endpoints are.
pub fn make_room(keys: &AxiKeys, topology: &mut TopologySpec) -> Result<(), Problem> {
    if keys.has_fixed_room || has_fixed_endpoints(topology.kind) {
        return Ok(());
    }
    let wishes: Vec<_> = seats(keys).iter().map(|seat| seat.member.wish.map(|wish| wish.0)).collect();
    let routers = routers_of_endpoints(topology)?;
    let live = routers.iter().filter(|router| !topology.faults.routers.contains(router)).count();
    let sharing = |wish: &Option<usize>| wishes.iter().filter(|other| wish.is_some() && *other == wish).count();
    let needed = wishes.iter().map(sharing).fold(wishes.len().div_ceil(live.max(1)), usize::max);
    topology.concentration = needed.min(limits::ENDPOINTS / routers.len().max(1)).clamp(1, limits::PORTS);
    if topology.kind == TopologyKind::Custom {
        topology.custom.endpoints = routers.iter().flat_map(|&router| vec![router; topology.concentration]).collect();
    }
    Ok(())
}

/// By endpoint id, the router where it would send if nothing were faulty.
fn routers_of_endpoints(spec: &TopologySpec) -> Result<Vec<usize>, Problem> {
    let topology = Topology::build(&TopologySpec { faults: Faults::default(), ..spec.clone() })?;
    Ok(topology.endpoints.iter().map(|endpoint| endpoint.injects.router).collect())
}
