//! Routing with one path per pair, as a hop for each router and destination.
//! It is built as a table in each router, or as whole routes that the sender looks up.

use rayon::prelude::*;

use super::circuit::Circuit;
use super::draft::{Draft, VcSet};
use super::expr::{Expr, Table};
use super::program::HOP_HEADER;
use crate::bits::{index_width, ones, value_width};
use crate::config::{Code, Problem};
use crate::topology::{Endpoint, Topology, hops_from};

/// Of all the senders' tables together.
const MOST_SOURCE_ENTRIES: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub port: u8,
    /// An index into `Routes::vc_sets`.
    pub vc_set: u8,
}

impl Hop {
    pub const NONE: Self = Self { port: u8::MAX, vc_set: 0 };
}

#[derive(Debug)]
pub struct Routes {
    /// By destination id, then router.
    pub hops: Vec<Vec<Hop>>,
    pub vc_sets: Vec<VcSet>,
}

impl Routes {
    /// No hops but the last, from each destination's own router.
    pub fn ejections(topology: &Topology, vc_sets: Vec<VcSet>) -> Self {
        let mut hops = vec![vec![Hop::NONE; topology.routers.len()]; topology.endpoint_ids];
        for endpoint in &topology.endpoints {
            hops[endpoint.id][endpoint.ejects.router].port = endpoint.ejects.port as u8;
        }
        Self { hops, vc_sets }
    }

    /// Runs the rules of an algorithm whose choices depend on the router and the destination alone.
    pub fn tabulate(draft: &Draft) -> Self {
        let topology = draft.topology;
        let routers: Vec<_> = (0..topology.routers.len()).collect();
        let header =
            Circuit::compile(&draft.header.iter().map(|field| field.initial.clone()).collect::<Vec<_>>(), &routers);
        let rules =
            Circuit::compile(&draft.rules.iter().map(|rule| rule.when.gate(&rule.ports)).collect::<Vec<_>>(), &routers);
        let mut vc_sets = Vec::new();
        for rule in &draft.rules {
            vc_sets.extend(
                (rule.vc_set != VcSet::Ejection && !vc_sets.contains(&rule.vc_set)).then(|| rule.vc_set.clone()),
            );
        }
        let index_of = |wanted: &VcSet| vc_sets.iter().position(|vc_set| vc_set == wanted).unwrap_or(0);
        let rule_vc_sets: Vec<_> = draft.rules.iter().map(|rule| index_of(&rule.vc_set) as u8).collect();
        let to_destination = |dest: usize| {
            let (mut header, mut rules) = (header.interpreter(), rules.interpreter());
            header.run(0, &[dest as u64]);
            let inputs: Vec<_> =
                [0; HOP_HEADER].into_iter().chain((0..draft.header.len()).map(|field| header.output(field))).collect();
            let hop = |&router: &usize| {
                rules.run(router, &inputs);
                let rule = (0..rule_vc_sets.len()).find(|&rule| rules.output(rule) != 0);
                rule.map_or(Hop::NONE, |rule| Hop {
                    port: rules.output(rule).trailing_zeros() as u8,
                    vc_set: rule_vc_sets[rule],
                })
            };
            routers.iter().map(hop).collect()
        };
        Self { hops: (0..topology.endpoint_ids).into_par_iter().map(to_destination).collect(), vc_sets }
    }

    /// Bits of an entry's port, with a code to spare for a missing hop, and bits of the whole entry.
    fn widths(&self, topology: &Topology) -> (u32, u32) {
        let has_gap =
            topology.endpoints.iter().any(|dest| topology.live_routers().any(|r| self.hops[dest.id][r] == Hop::NONE));
        let port = value_width((topology.most_outputs() - usize::from(!has_gap)) as u64);
        (port, port + if self.vc_sets.len() > 1 { index_width(self.vc_sets.len()) } else { 0 })
    }

    /// Allows the hop that `entry` holds.
    fn follow(&self, draft: &mut Draft, entry: &Expr, port_width: u32) {
        let (ports, vc_set) = (draft.port_at(0, &entry.resize(port_width).named("port")), entry.slice(port_width, 8));
        let usual = [VcSet::Classes(0..1)];
        for (index, allowed) in if self.vc_sets.is_empty() { &usual[..] } else { &self.vc_sets }.iter().enumerate() {
            draft.allow(&vc_set.is(index), &ports, allowed.clone());
        }
    }

    pub fn as_tables<'a>(&self, topology: &'a Topology) -> Draft<'a> {
        let (mut draft, (port_width, width)) = (Draft::new(topology), self.widths(topology));
        let rows = self.hops.iter().map(|row| row.iter().map(|&hop| encode(hop, port_width)).collect()).collect();
        let dest = draft.field("dest", &draft.tdest());
        self.follow(
            &mut draft,
            &Expr::lookup(Table { name: "routes".into(), width, rows }, &dest).named("entry"),
            port_width,
        );
        draft
    }

    /// The header has a field for each hop, and each router shifts one off.
    pub fn as_source_routes<'a>(&self, topology: &'a Topology) -> Result<Draft<'a>, Problem> {
        let (mut draft, (port_width, width)) = (Draft::new(topology), self.widths(topology));
        // By destination and sender's router, where the packet has got to.
        let senders: Vec<_> =
            topology.routers.iter().enumerate().map(|(id, r)| r.senders().next().map(|_| id as u16)).collect();
        let start = |dest| if topology.endpoint(dest).is_some() { senders.clone() } else { vec![None; senders.len()] };
        let mut places: Vec<Vec<_>> = (0..topology.endpoint_ids).map(start).collect();
        let mut fields = Vec::new();
        while places.iter().flatten().any(Option::is_some) {
            if (fields.len() + 1) * places.len() * senders.len() > MOST_SOURCE_ENTRIES || fields.len() > senders.len() {
                return Err(too_many_entries("loop, or need"));
            }
            let advance = |place: &mut Option<u16>, hops: &[Hop]| {
                let Some(router) = place.take().map(usize::from) else { return 0 };
                let link =
                    topology.routers[router].outputs.get(usize::from(hops[router].port)).and_then(|port| port.link());
                *place = link.map(|link| topology.links[link].to.router as u16);
                encode(hops[router], port_width)
            };
            let rows = places
                .iter_mut()
                .zip(&self.hops)
                .map(|(row, hops)| row.iter_mut().map(|place| advance(place, hops)).collect());
            let table = Table { name: format!("hop{}_routes", fields.len()), width, rows: rows.collect() };
            fields.push(draft.field(format!("hop{}", fields.len()), &Expr::lookup(table, &draft.tdest())));
        }
        for hop in 0..fields.len() {
            draft.update(&format!("hop{hop}"), fields.get(hop + 1).unwrap_or(&Expr::truth(false)));
        }
        self.follow(&mut draft, &fields[0], port_width);
        Ok(draft)
    }
}

/// Refuses source routes before any is worked out, if even shortest paths are too long.
pub fn check_source_size(topology: &Topology) -> Result<(), Problem> {
    let (next_routers, endpoints) = (topology.next_routers(), &topology.endpoints);
    let farthest = |from: &Endpoint| {
        let hops = hops_from(&next_routers, from.injects.router);
        endpoints
            .iter()
            .map(|to| (hops[to.ejects.router], to))
            .filter(|far| far.0 != usize::MAX)
            .max_by_key(|far| far.0)
    };
    // The second search starts at the network's rim, wherever the first did.
    let hops = endpoints.first().and_then(farthest).and_then(|far| farthest(far.1)).map_or(0, |far| far.0);
    let entries = (hops + 1) * topology.endpoint_ids * topology.routers.len();
    if entries > MOST_SOURCE_ENTRIES {
        Err(too_many_entries(&format!("have {hops} hops or more, and so need")))
    } else {
        Ok(())
    }
}

fn too_many_entries(cause: &str) -> Problem {
    let message = format!("source routes here {cause} more than {MOST_SOURCE_ENTRIES} table entries");
    Problem::new("routing.implementation", Code::OutOfRange, message, "use table")
}

fn encode(hop: Hop, port_width: u32) -> u16 {
    u16::from(hop.vc_set) << port_width | u16::from(hop.port) & ones(port_width) as u16
}
