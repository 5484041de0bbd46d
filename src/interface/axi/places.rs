//! Gives each AXI endpoint a place in the network.

use super::{Group, Port};
use crate::config::axi::{AxiKeys, Role};
use crate::config::{Code, Faults, Problem, TopologyKind, TopologySpec, limits};
use crate::topology::Topology;

/// Gives each port an endpoint, and leaves the topology's spare endpoints out where it can.
pub fn place(keys: &AxiKeys, topology: &mut TopologySpec) -> Result<Vec<Group>, Problem> {
    let tables = &keys.tables;
    let members = |index: usize| (0..tables[index].members.len()).map(move |member| (index, member));
    let mut waiting: Vec<_> = (0..tables.len()).flat_map(members).collect();
    let wish = |(index, member): (usize, usize)| tables[index].members[member].wish;
    if !keys.has_fixed_room && !has_fixed_endpoints(topology.kind) {
        make_room(topology, &waiting.iter().map(|&at| wish(at).map(|wish| wish.0)).collect::<Vec<_>>())?;
    }
    let routers = routers_of_endpoints(topology)?;
    let mut free: Vec<_> = (0..routers.len()).filter(|&id| !topology.faults.routers.contains(&routers[id])).collect();
    if free.len() < waiting.len() {
        let message = format!("this {} has room for {} of the {} endpoints", topology.kind, free.len(), waiting.len());
        return Err(Problem::new(keys.room_key, Code::Conflict, message, "make it larger"));
    }

    // Those placed by hand go first, and then the subordinates, around which the managers gather.
    waiting.sort_by_key(|&at| (wish(at).is_none(), tables[at.0].role == Role::Manager));
    let subordinates = waiting.iter().filter(|at| tables[at.0].role == Role::Subordinate).count();
    let mut floor = Floor::new(topology, &routers, subordinates);
    let mut groups: Vec<_> =
        (0..tables.len()).map(|index| Group { table: tables[index].clone(), index, ports: Vec::new() }).collect();
    for (index, member) in waiting {
        let (role, name, wish) = (tables[index].role, &tables[index].members[member].name, wish((index, member)));
        let fitting = (0..free.len()).filter(|&at| wish.is_none_or(|(router, _)| routers[free[at]] == router));
        let Some(at) = fitting.min_by_key(|&at| floor.cost(role, routers[free[at]])) else {
            let (router, key) = wish.unwrap_or_default();
            let exists = routers.contains(&router) && !topology.faults.routers.contains(&router);
            let why = if exists { "is full" } else { "is not there, or takes no endpoints" };
            let message = format!("`{name}` cannot go on router {router}, which {why}");
            return Err(
                Problem::new(key, Code::Conflict, message, "choose another router").in_table(tables[index].source)
            );
        };
        let endpoint = free.remove(at);
        groups[index].ports.push(Port { name: name.clone(), endpoint, router: routers[endpoint] });
        floor.add(role, routers[endpoint]);
    }
    // These networks steer by the positions of their ports, so their spare endpoints are built, and left idle.
    if !topology.kind.is_staged() && !topology.kind.is_all_to_all() {
        topology.unused_endpoints = free;
    }
    Ok(groups)
}

fn has_fixed_endpoints(kind: TopologyKind) -> bool {
    kind.is_staged() || matches!(kind, TopologyKind::Crossbar | TopologyKind::Bus)
}

/// Raises the concentration until all fit.
fn make_room(topology: &mut TopologySpec, wishes: &[Option<usize>]) -> Result<(), Problem> {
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

/// The routers as a grid, or failing that as a line, with what has been placed so far.
struct Floor {
    axes: Vec<usize>,
    loads: Vec<usize>,
    subordinates: Vec<Vec<usize>>,
    subordinates_in_all: usize,
}

impl Floor {
    fn new(topology: &TopologySpec, routers: &[usize], subordinates_in_all: usize) -> Self {
        let count = routers.iter().max().map_or(1, |last| last + 1);
        let mut axes: Vec<_> = topology.size.iter().copied().filter(|&axis| axis > 1).collect();
        if axes.len() < 2 || has_fixed_endpoints(topology.kind) {
            axes = vec![count];
        }
        Self { axes, loads: vec![0; count], subordinates: Vec::new(), subordinates_in_all }
    }

    fn position(&self, mut router: usize) -> Vec<usize> {
        let digit = |&axis: &usize| {
            let digit = router % axis;
            router /= axis;
            digit
        };
        self.axes.iter().map(digit).collect()
    }

    /// Empty routers come first. In a grid, subordinates avoid one another's rows and columns, where
    /// dimension-order routes to them would share links, and keep to the middle. In a line they spread evenly.
    fn cost(&self, role: Role, router: usize) -> (usize, usize, usize) {
        let here = self.position(router);
        let others = || self.subordinates.iter().flat_map(|other| other.iter().zip(&here));
        let (shared, distance) = match (role, self.axes.as_slice()) {
            (Role::Manager, _) => (0, others().map(|(a, b)| a.abs_diff(*b)).sum()),
            (Role::Subordinate, [length]) => {
                (0, router.abs_diff((2 * self.subordinates.len() + 1) * length / (2 * self.subordinates_in_all)))
            }
            (Role::Subordinate, axes) => (
                others().filter(|(a, b)| a == b).count(),
                here.iter().zip(axes).map(|(at, axis)| (2 * at).abs_diff(axis - 1)).sum(),
            ),
        };
        (self.loads[router], shared, distance)
    }

    fn add(&mut self, role: Role, router: usize) {
        self.loads[router] += 1;
        if role == Role::Subordinate {
            self.subordinates.push(self.position(router));
        }
    }
}
