//! Gives each AXI endpoint a place in the network.

use super::{Group, Role};
use crate::config::settings::Settings;
use crate::config::{Code, Problem, TopologyKind, TopologySpec, limits};

/// Sets each port's endpoint and router, and leaves the topology's spare endpoints out where it can.
pub fn place(settings: &Settings, groups: &mut [Group], topology: &mut TopologySpec) -> Result<(), Problem> {
    let mut wishes = Vec::new();
    for (index, (table, group)) in settings.tables("endpoint").iter().zip(&*groups).enumerate() {
        let routers = wished_routers(table, group.ports.len()).map_err(|problem| problem.in_table(index))?;
        wishes.extend(routers.into_iter().enumerate().map(|(member, router)| (index, member, router)));
    }
    let positions = topology.size.iter().fold(1usize, |product, &axis| product.saturating_mul(axis));
    if positions.saturating_mul(topology.concentration) > limits::ENDPOINTS {
        return Ok(()); // The topology's own rules have refused it.
    }
    make_room(settings, topology, &wishes.iter().map(|wish| wish.2).collect::<Vec<_>>());
    let routers = routers_of_endpoints(topology);
    let mut free: Vec<_> = (0..routers.len()).filter(|&id| !topology.faults.routers.contains(&routers[id])).collect();
    if free.len() < wishes.len() {
        let message = format!("this {} has room for {} of the {} endpoints", topology.kind, free.len(), wishes.len());
        let key = ["topology.concentration", "topology.endpoints", "topology.levels", "topology.size"];
        let key = key.into_iter().find(|key| settings.has(key)).unwrap_or("topology.kind");
        return Err(Problem::new(key, Code::Conflict, message, "make it larger"));
    }

    // Those placed by hand go first, and then the subordinates, around which the managers gather.
    wishes.sort_by_key(|&(index, _, router)| (router.is_none(), groups[index].role == Role::Manager));
    let subordinates = wishes.iter().filter(|wish| groups[wish.0].role == Role::Subordinate).count();
    let mut floor = Floor::new(topology, &routers, subordinates);
    for (index, member, wish) in wishes {
        let role = groups[index].role;
        let fitting = (0..free.len()).filter(|&at| wish.is_none_or(|router| routers[free[at]] == router));
        let Some(at) = fitting.min_by_key(|&at| floor.cost(role, routers[free[at]])) else {
            let (port, router) = (&groups[index].ports[member].name, wish.unwrap_or_default());
            let by_list = settings.tables("endpoint")[index].has("endpoint.routers");
            let key = if by_list { "endpoint.routers" } else { "endpoint.router" };
            let exists = routers.contains(&router) && !topology.faults.routers.contains(&router);
            let why = if exists { "is full" } else { "is not there, or takes no endpoints" };
            let message = format!("`{port}` cannot go on router {router}, which {why}");
            return Err(Problem::new(key, Code::Conflict, message, "choose another router").in_table(index));
        };
        let port = &mut groups[index].ports[member];
        port.endpoint = free.remove(at);
        port.router = routers[port.endpoint];
        floor.add(role, port.router);
    }
    // These networks steer by the positions of their ports, so their spare endpoints are built, and left idle.
    if !topology.kind.is_staged() && !topology.kind.is_all_to_all() {
        topology.unused_endpoints = free;
    }
    Ok(())
}

fn wished_routers(table: &Settings, count: usize) -> Result<Vec<Option<usize>>, Problem> {
    let conflict = |message: String, fix| Err(Problem::new("endpoint.routers", Code::Conflict, message, fix));
    match table.numbers("endpoint.routers") {
        Some(_) if table.has("endpoint.router") => {
            conflict("`router` and `routers` are both given".into(), "remove one")
        }
        Some(list) if list.len() != count => {
            conflict(format!("there are {} routers for {count} endpoints", list.len()), "give one for each")
        }
        Some(list) => Ok(list.into_iter().map(Some).collect()),
        None => Ok(vec![table.number("endpoint.router"); count]),
    }
}

fn has_fixed_endpoints(kind: TopologyKind) -> bool {
    kind.is_staged() || matches!(kind, TopologyKind::Crossbar | TopologyKind::Bus)
}

/// Raises the concentration until all fit, unless the config says where the endpoints are.
fn make_room(settings: &Settings, topology: &mut TopologySpec, wishes: &[Option<usize>]) {
    let is_given =
        ["topology.concentration", "topology.endpoints", "topology.file"].iter().any(|key| settings.has(key));
    if is_given || has_fixed_endpoints(topology.kind) {
        return;
    }
    let routers = routers_of_endpoints(topology);
    let live = routers.iter().filter(|router| !topology.faults.routers.contains(router)).count();
    let sharing = |wish: &Option<usize>| wishes.iter().filter(|other| wish.is_some() && *other == wish).count();
    let needed = wishes.iter().map(sharing).fold(wishes.len().div_ceil(live.max(1)), usize::max);
    topology.concentration = needed.min(limits::ENDPOINTS / routers.len().max(1)).clamp(1, limits::PORTS);
    if topology.kind == TopologyKind::Custom {
        topology.custom.endpoints = routers.iter().flat_map(|&router| vec![router; topology.concentration]).collect();
    }
}

/// By endpoint id, the router where it sends.
fn routers_of_endpoints(topology: &TopologySpec) -> Vec<usize> {
    let (positions, concentration) = (topology.size.iter().product::<usize>(), topology.concentration);
    match topology.kind {
        TopologyKind::Custom => topology.custom.endpoints.clone(),
        TopologyKind::Omega => (0..positions).map(|id| id % (positions / topology.size[0])).collect(),
        kind if has_fixed_endpoints(kind) => (0..positions).map(|id| id / topology.size[0]).collect(),
        _ => (0..positions * concentration).map(|id| id / concentration).collect(),
    }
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
