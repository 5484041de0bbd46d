//! Quality of service. A subordinate that is isolated, or at which priorities meet, has an inbox, and each manager keeps
//! to a quota of it. Flits carry a rank, and a manager may have a limit on its rate.

mod gates;
mod inbox;

pub(super) use gates::{limit_pin, manager_stages};
pub(super) use inbox::{arrived, subordinate_stages};

use super::{Axi, Fabric, Group, Port, longest_pieces};
use crate::analysis::Analysis;
use crate::config::axi::{Priority, Role, Table, USUAL_BACKLOG};
use crate::emit::library::sources;
use crate::plan::Clocks;

pub(super) const MODULES: &[(&str, &str)] =
    sources!["templates/rtl/qos": "axi_budget", "axi_gate", "axi_inbox", "axi_limiter", "axi_response_rank"];

const QOS_BITS: usize = 4;
/// The beats of the pieces that the usual backlog is made of.
const USUAL_PIECE: usize = 16;

/// A rank is a priority's place among those that the design has. With AxQOS it is the priority itself.
#[derive(Clone, Debug)]
pub struct Ranks(Vec<usize>);

impl Ranks {
    pub fn of(tables: &[Table]) -> Self {
        let managers = || tables.iter().filter(|table| table.role == Role::Manager);
        let is_contested = managers().map(|table| table.members.len()).sum::<usize>() > 1;
        let levels = managers().filter(|_| is_contested).flat_map(|table| match table.priority {
            Priority::Fixed(level) => level..level + 1,
            Priority::AxQos => 0..1 << QOS_BITS,
        });
        Self(levels.collect::<std::collections::BTreeSet<_>>().into_iter().collect())
    }

    pub fn width(&self) -> usize {
        self.0.len().next_power_of_two().ilog2() as usize
    }

    fn highest(&self, manager: &Table) -> usize {
        self.0.partition_point(|&level| level < manager.priority.highest())
    }
}

/// What one manager may have on its way to a subordinate with an inbox, or waiting there.
#[derive(Clone, Copy, Debug)]
struct Quota {
    requests: usize,
    /// For writes, the beats that its queue holds.
    beats: usize,
    /// It goes on only while it has fewer beats in flight. `None` if the count of requests keeps it within its queue.
    room: Option<usize>,
}

impl Axi {
    /// Lower priorities go on while the subordinate has fewer beats than this. Those that its latency keeps in flight
    /// hold nobody up, and the last piece to go on adds its own.
    fn room_inside(&self, subordinate: &Group, way: usize) -> usize {
        let pieces = self.reaching(subordinate, way).into_iter().map(|(manager, _)| self.piece(manager, way));
        let waiting = subordinate.backlog.map_or(USUAL_BACKLOG - USUAL_PIECE, |all| all - pieces.max().unwrap_or(1));
        waiting + subordinate.latency
    }

    fn piece(&self, manager: &Table, way: usize) -> usize {
        1 << longest_pieces(manager, self.widths.link_size)[way]
    }

    /// Room for more than a piece lets the next one follow without a gap.
    fn quota(&self, manager: &Table, subordinate: &Group, way: usize) -> Quota {
        let (requests, piece) = (manager.outstanding.min(subordinate.outstanding), self.piece(manager, way));
        let room = self.room_inside(subordinate, way).max(piece + 1);
        let beats = (room + piece - 1).min(requests * piece);
        Quota { requests, beats, room: (way == 1 && beats < requests * piece).then_some(room) }
    }

    /// The requests and the beats that each queue of an inbox holds. Each manager has a queue of its own if priorities
    /// meet here. Otherwise one queue holds all their quotas.
    pub(super) fn queues(&self, subordinate: &Group, way: usize) -> Vec<[usize; 2]> {
        let quotas = self.reaching(subordinate, way).into_iter().map(|it| self.quota(it.0, subordinate, way));
        let each = quotas.map(|quota| [quota.requests, quota.beats]);
        match subordinate.backlog {
            Some(_) => each.collect(),
            None => Vec::from_iter(each.reduce(|a, b| [a[0] + b[0], a[1] + b[1]])),
        }
    }

    /// A manager's limit, in bytes for each cycle of `clk`.
    pub fn limit(&self, clocks: &Clocks, manager: &Table) -> Option<f64> {
        Some(manager.limit? / clocks.hertz.as_ref()?[0])
    }

    /// The cycles of `clk` for which a limit can hold a request back.
    pub fn longest_throttle(&self, clocks: &Clocks) -> usize {
        let wait =
            |manager: &Group| Some(((2 * manager.max_burst) << manager.size()) as f64 / self.limit(clocks, manager)?);
        self.groups.iter().filter_map(wait).fold(0.0, f64::max).ceil() as usize
    }

    /// The bits that all inboxes of a table hold.
    pub(super) fn inbox_bits(&self, subordinate: &Group) -> usize {
        let of_way = |way: usize| {
            let network = super::Network::of_way(way)[0];
            let (flit, beat) = (self.widths.payload(network), self.widths.low_of(network, "addr"));
            self.queues(subordinate, way).iter().map(|queue| queue[0] * (flit - beat) + queue[1] * beat).sum::<usize>()
        };
        subordinate.ports.len() * (of_way(0) + of_way(1))
    }
}

/// The same in cycles of the manager's router, which its port runs on.
fn limit_at(axi: &Axi, clocks: &Clocks, analysis: &Analysis, (manager, port): (&Group, &Port)) -> Option<f64> {
    Some(axi.limit(clocks, manager)? / analysis.speed_of(port.router))
}

fn is_weighed_in_vain(design: &Fabric, group: &Group) -> bool {
    let (axi, weights) = (design.axi, &design.analysis.spec.router.weights);
    let differ = |way| {
        let rivals: Vec<_> = axi.reaching(group, way).iter().map(|(_, port)| weights.get(port.endpoint)).collect();
        rivals.windows(2).any(|pair| pair[0] != pair[1])
    };
    group.role == Role::Subordinate && axi.subordinate_stages(group).has_inbox && (0..2).any(differ)
}

pub(super) fn warnings(design: &Fabric) -> Vec<String> {
    let (axi, mut warnings) = (design.axi, Vec::new());
    if axi.widths.rank > 0 && !design.analysis.spec.router.is_elastic() {
        warnings.push(
            "`endpoint.priority` holds at the subordinates, but not on the links: VC routers give all flits the same \
             share; for elastic routers, use a topology whose routing needs no VCs, such as a mesh"
                .to_owned(),
        );
    }
    warnings.extend(axi.groups.iter().filter(|group| is_weighed_in_vain(design, group)).map(|group| {
        format!(
            "`router.weights` does not share out `{}`: with `isolate` or priorities, requests wait in its port and not \
             in the routers; `endpoint.limit` holds there too",
            group.name
        )
    }));
    for manager in &axi.groups {
        let most = (2 << manager.size().min(axi.widths.link_size)) as f64;
        let is_idle =
            |port| limit_at(axi, design.clocks, &design.analysis, (manager, port)).is_some_and(|it| it >= most);
        warnings.extend(manager.ports.iter().all(is_idle).then(|| {
            format!(
                "`endpoint.limit` of `{}` holds nothing back: its port moves {most} bytes a cycle at most",
                manager.name
            )
        }));
        let is_alone = axi.widths.rank == 0 && manager.priority != Priority::Fixed(0);
        warnings.extend(
            is_alone.then(|| {
                format!("`endpoint.priority` of `{}` has no effect: no manager has another one", manager.name)
            }),
        );
    }
    warnings
}
