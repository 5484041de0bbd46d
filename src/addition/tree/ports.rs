//! A tile's place in the tree of multicast and reduction, and the ports that the tree adds.

use crate::analysis::collective_tree::Branch;
use crate::analysis::{Analysis, OPERATION_WIDTH};
use crate::bits::index_width;
use crate::design::{Design, Signal, TileKind};

/// The two links to a neighbour in the tree, by their places among the tile's links in and out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TreePort {
    pub input: usize,
    pub output: usize,
    /// Of the tree's buffers at both ends.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TreeRole {
    pub parent: Option<TreePort>,
    pub children: Vec<TreePort>,
}

impl TreeRole {
    /// `None` in a design without collectives.
    pub fn of(Analysis { topology, links, tree, .. }: &Analysis, router: usize) -> Option<Self> {
        let (nodes, ports) = (&tree.as_ref()?.nodes, &topology.routers[router]);
        let port = |link_in: usize, link_out: usize| {
            Some(TreePort {
                input: ports.links_in().position(|link| link == link_in)?,
                output: ports.links_out().position(|link| link == link_out)?,
                depth: links.shapes[link_in].tree_depth.max(links.shapes[link_out].tree_depth),
            })
        };
        let child = |branch: &Branch| match *branch {
            Branch::Child(child) => nodes[child].parent.and_then(|edge| port(edge.up, edge.down)),
            Branch::Endpoint(_) => None,
        };
        Some(Self {
            parent: nodes[router].parent.and_then(|edge| port(edge.down, edge.up)),
            children: nodes[router].branches.iter().filter_map(child).collect(),
        })
    }
}

impl Design {
    /// The bits of a group's number.
    pub fn group_width(&self) -> usize {
        index_width(self.analysis.tree.as_ref().map_or(1, |tree| tree.groups.len())) as usize
    }

    /// One endpoint's collective lane in, its lane out, and its flag. Empty without collectives.
    fn group_lane_signals(&self) -> [Vec<Signal>; 3] {
        if self.analysis.tree.is_none() {
            return Default::default();
        }
        let sender = vec![
            Signal::input("tvalid", 1),
            Signal::output("tready", 1),
            Signal::input("tlast", 1),
            Signal::input("tdata", self.analysis.spec.stream.data_width),
            Signal::input("tdest", self.group_width()),
            Signal::input("tuser", OPERATION_WIDTH),
        ];
        let receiver =
            sender.iter().cloned().chain([Signal::input("tid", self.widths.id)]).map(Signal::reversed).collect();
        [sender, receiver, vec![Signal::output("bad_collective", 1)]]
    }

    /// The collective ports of a module with this many endpoints.
    pub fn group_signals(&self, endpoints: usize) -> Vec<Signal> {
        let sides = ["s_axis_coll_", "m_axis_coll_", ""].into_iter().zip(self.group_lane_signals());
        let widened =
            |prefix, s: Signal| Signal { name: format!("{prefix}{}", s.name), width: s.width * endpoints, ..s };
        sides.flat_map(|(prefix, signals)| signals.into_iter().map(move |signal| widened(prefix, signal))).collect()
    }

    /// A tile's collective ports: for each of its endpoints a group `csN`, then for each a group `cmN`.
    pub fn tile_group_signals(&self, kind: &TileKind) -> Vec<Vec<Signal>> {
        let ([sender, receiver, flag], count) = (self.group_lane_signals(), self.group_lanes(kind.senders));
        let sides = [("cs", [sender, flag].concat()), ("cm", receiver)];
        let group = |prefix, signals: &[Signal], n| signals.iter().map(|s| s.inner(&format!("{prefix}{n}_"))).collect();
        sides.iter().flat_map(|(prefix, signals)| (0..count).map(move |n| group(prefix, signals, n))).collect()
    }

    /// The collective lanes of this many endpoints.
    pub fn group_lanes(&self, endpoints: usize) -> usize {
        if self.analysis.tree.is_some() { endpoints } else { 0 }
    }

    /// The simulator's lanes of some endpoints. The collective lanes come after those of all virtual networks.
    pub fn simulated_lanes(&self, endpoints: impl Iterator<Item = usize>) -> Vec<usize> {
        let endpoints: Vec<_> = endpoints.collect();
        let for_groups = endpoints.iter().take(self.group_lanes(endpoints.len())).map(|id| self.lanes() + id);
        self.lanes_of(endpoints.iter().copied()).into_iter().chain(for_groups).collect()
    }

    pub fn simulated_lane_count(&self) -> usize {
        self.lanes() + self.group_lanes(self.analysis.topology.endpoint_ids)
    }
}
