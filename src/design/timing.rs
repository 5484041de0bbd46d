//! Latencies that follow from the pipeline and the links.

use super::Design;
use crate::analysis::{LinkShape, Load, Way, share_crossing};
use crate::config::{Pipeline, Switching};
use crate::traffic::Demand;

/// An endpoint's own link has none of the classic pipeline's link registers.
const CLASSIC_LOCAL_ROUND_TRIP: usize = 5;

impl Design {
    pub(super) fn pipeline(&self) -> Pipeline {
        self.analysis.spec.router.pipeline
    }

    /// Cycles from spending a credit until it can be spent again, on the slowest hop.
    pub fn credit_round_trip(&self) -> usize {
        self.hops().iter().map(|hop| hop.1).max().unwrap_or(0)
    }

    pub fn deepest_buffer(&self) -> usize {
        self.analysis.links.all().map(|shape| shape.depth.max(shape.credits())).max().unwrap_or(0)
    }

    fn local_hop(&self) -> (LinkShape, usize) {
        let local = self.analysis.links.local;
        (local, local.round_trip(self.pipeline()).min(CLASSIC_LOCAL_ROUND_TRIP))
    }

    /// Each shape of hop with its round trip, an endpoint's own first.
    pub(super) fn hops(&self) -> Vec<(LinkShape, usize)> {
        let shapes: std::collections::BTreeSet<_> = self.analysis.links.shapes.iter().collect();
        let local = self.local_hop();
        [local].into_iter().chain(shapes.into_iter().map(|shape| (*shape, shape.round_trip(self.pipeline())))).collect()
    }

    /// Cycles from a packet's creation until its first beat is taken, in an empty network of plain links.
    pub fn head_latency(&self, hops: f64) -> f64 {
        crate::router::kind(self).head_latency(self, hops)
    }

    /// Under recovery, a packet enters the network only when it is whole.
    fn stored_at_sender(&self, flits: usize) -> f64 {
        self.analysis.spec.routing.recovery.map_or(0.0, |_| (flits - 1) as f64)
    }

    /// Cycles from a lone packet's first flit to its last, over one hop. Shallow buffers make it wait for credits.
    fn spread(&self, (shape, round_trip): (LinkShape, usize), flits: usize) -> f64 {
        // Only a head spends a cycle of the classic round trip on getting a VC.
        let round_trip = round_trip.min(shape.body_round_trip(self.pipeline()));
        let wait = round_trip.saturating_sub(shape.window * shape.cycles_per_flit);
        ((flits - 1) * shape.cycles_per_flit + (flits - 1) / shape.window * wait) as f64
    }

    /// The same over a path of links.
    pub fn serialisation_cycles(&self, links: impl Iterator<Item = usize>, flits: usize) -> usize {
        let shapes = links.map(|link| self.analysis.links.shapes[link]);
        let hops = shapes.map(|shape| (shape, shape.round_trip(self.pipeline()))).chain([self.local_hop()]);
        hops.map(|hop| self.spread(hop, flits) as usize).max().unwrap_or(0)
    }

    /// The cycles of `clk` that a lone packet takes from a router along a way, on average if that has branches.
    pub fn latency_along(&self, start: usize, way: &Way, flits: usize) -> f64 {
        let (analysis, at_start) = (&self.analysis, self.head_latency(0.0));
        let stored = if analysis.spec.router.switching == Switching::StoreAndForward { flits - 1 } else { 0 };
        let hop = self.head_latency(1.0) - at_start;
        let speed = |link: usize| analysis.speed_of(analysis.topology.links[link].to.router);
        let head = way.iter().map(|&(link, share)| {
            let shape = analysis.links.shapes[link];
            share * (hop + (shape.delay() + stored * shape.cycles_per_flit) as f64) / speed(link)
        });
        let certain = way.iter().filter(|link| stored == 0 && link.1 > 0.999);
        let spread =
            certain.map(|&(link, _)| self.serialisation_cycles([link].into_iter(), flits) as f64 / speed(link));
        let local = (self.spread(self.local_hop(), flits) + self.stored_at_sender(flits)) / analysis.speed_of(start);
        (at_start + stored as f64) / analysis.speed_of(start) + head.sum::<f64>() + spread.fold(local, f64::max)
    }

    /// The cycles of `clk` for each flit that a link can keep up, with all its buffer in use.
    pub fn sustained_cycles_per_flit(&self, link: usize) -> f64 {
        let (analysis, shape) = (&self.analysis, self.analysis.links.shapes[link]);
        let for_room = shape.body_round_trip(self.pipeline()) as f64 / shape.slots as f64;
        let ends = [analysis.topology.links[link].from, analysis.topology.links[link].to];
        analysis
            .cycles_per_flit(link)
            .max(for_room / ends.map(|end| analysis.speed_of(end.router)).into_iter().fold(0.0, f64::max))
    }

    /// The same between a router and one of its endpoints.
    pub fn local_cycles_per_flit(&self, router: usize) -> f64 {
        let (shape, round_trip) = self.local_hop();
        let for_room =
            round_trip.min(shape.body_round_trip(self.pipeline())) as f64 / (shape.depth * self.vcs()) as f64;
        for_room.max(1.0) / self.analysis.speed_of(router)
    }

    /// The mean latency in an empty network, as a function of a packet's flits.
    pub fn zero_load_latency<'a>(&'a self, demand: &Demand, load: &'a Load) -> impl Fn(u32) -> f64 + use<'a> {
        let shapes = &self.analysis.links.shapes;
        let over_links = |figure: fn(&LinkShape) -> f64| -> f64 {
            shapes.iter().zip(&load.crossings).map(|(shape, crossings)| figure(shape) * crossings).sum()
        };
        let (head, stored) = (
            self.head_latency(load.mean_hops) + over_links(LinkShape::mean_delay),
            over_links(|s| s.cycles_per_flit as f64),
        );
        // The slowest hop of its path spreads a packet out. Each hop is paired with the share of packets that meet
        // it or a slower one.
        let slowness =
            |(shape, trip): &(LinkShape, usize)| (shape.cycles_per_flit as f64).max(*trip as f64 / shape.window as f64);
        let mut hops = self.hops();
        let local = hops.remove(0);
        hops.sort_by(|a, b| slowness(b).total_cmp(&slowness(a)));
        let share = |count: usize| match hops[..] {
            [(only, _)] if only.is_plain() => 1.0,
            _ => share_crossing(&self.analysis, demand, load, |link| {
                hops[..count].iter().any(|hop| hop.0 == shapes[link])
            }),
        };
        let shares: Vec<_> = (0..hops.len()).map(|index| (hops[index], share(index + 1))).collect();
        let stores = self.analysis.spec.router.switching == Switching::StoreAndForward;
        move |flits| {
            let at_ends = self.spread(local, flits as usize);
            if stores {
                return head + f64::from(flits - 1) * (1.0 + stored) + at_ends;
            }
            let befores = [0.0].into_iter().chain(shares.iter().map(|hop| hop.1));
            let beyond = |hop| (self.spread(hop, flits as usize) - at_ends).max(0.0);
            head + at_ends
                + self.stored_at_sender(flits as usize)
                + crate::router::kind(self).mean_wait(self)
                + shares.iter().zip(befores).map(|(&(hop, share), before)| (share - before) * beyond(hop)).sum::<f64>()
        }
    }

    /// Cycles without a beat at any stream port after which a fabric that holds flits has hung.
    /// Even a path through every router, twice, behind a full queue on each link, takes less.
    pub fn longest_silence(&self) -> usize {
        let resending = |shape: &LinkShape| shape.retry.map_or(0, |it| 4 * it.timeout * shape.cycles_per_flit);
        let of_link = |shape: &LinkShape| shape.delay() + shape.slots * (shape.cycles_per_flit - 1) + resending(shape);
        let slowest = self.analysis.links.all().map(of_link);
        let stores = self.analysis.spec.router.switching == Switching::StoreAndForward;
        let hop =
            self.pipeline().cycles_per_hop() + slowest.max().unwrap_or(0) + usize::from(stores) * self.deepest_buffer();
        1000 + 4 * self.analysis.topology.routers.len() * hop + crate::router::kind(self).longest_pause(self)
    }
}
