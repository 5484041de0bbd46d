//! How memory-mapped endpoints are placed, and what may be chosen for them.

use super::Endpoints;
use super::guards::Load;
use super::source::{Keys, Source};
use crate::config::axi::{AxiKeys, Role, Table};
use crate::config::fit::PIN;
use crate::config::{Code, Config, NetworkSpec, Problem};
use crate::design::System;
use crate::error::Result;
use crate::interface::axi::AxiWidths;
use crate::interface::axi::places::{self, Seat};
use crate::topology::seating::{Places, Seating};

pub struct Mapped<'a> {
    pub source: &'a Source,
    pub keys: &'a AxiKeys,
}

impl Mapped<'_> {
    /// For each of the config's own tables, its members with their seats. A DMA engine has the seat of its manager.
    fn written(&self) -> Vec<Vec<(&Table, usize)>> {
        let mut written = Vec::new();
        for (at, Seat { table, member, .. }) in places::seats(self.keys).into_iter().enumerate() {
            for own in table.behind().iter().filter(|it| it.engine.is_none() || it.role == Role::Manager) {
                let name = if std::ptr::eq(own, table) { &member.name } else { &own.members[0].name };
                written.resize(written.len().max(own.source + 1), Vec::new());
                written[own.source].push(((name.len(), name), (own, at)));
            }
        }
        written.iter_mut().for_each(|members| members.sort_by_key(|member| member.0));
        written.into_iter().map(|members| members.into_iter().map(|member| member.1).collect()).collect()
    }

    fn has(&self, table: usize, key: &str) -> bool {
        self.source.has_in(&format!("endpoint.{key}"), table)
    }

    fn pins(&self, routers: &[usize], is_wanted: impl Fn(&Table) -> bool) -> Vec<String> {
        let setting = |(index, members): (usize, Vec<(&Table, usize)>)| {
            let own: Vec<_> = members.iter().map(|member| routers[member.1]).collect();
            let is_free = !self.has(index, "router") && !self.has(index, "routers") && is_wanted(members.first()?.0);
            is_free.then(|| match own.iter().all(|&router| router == own[0]) {
                true => format!("endpoint.{index}.router={}", own[0]),
                false => format!("endpoint.{index}.routers={own:?}"),
            })
        };
        self.written().into_iter().enumerate().filter_map(setting).collect()
    }

    fn beat_width(&self, link_width: Option<usize>) -> usize {
        8 << AxiWidths::of(&AxiKeys { link_width, ..self.keys.clone() }, 0, false).link_size
    }
}

impl Endpoints for Mapped<'_> {
    fn names(&self) -> Vec<String> {
        places::seats(self.keys).iter().map(|seat| seat.member.name.clone()).collect()
    }

    fn called(&self, name: &str) -> Vec<usize> {
        let seats = places::seats(self.keys);
        (0..seats.len()).filter(|&at| seats[at].answers_to(name)).collect()
    }

    /// One key places both ports of a DMA engine.
    fn twins(&self) -> Vec<[usize; 2]> {
        let seats = places::seats(self.keys);
        let of_role = |role| {
            Vec::from_iter(
                (0..seats.len()).filter(|&at| seats[at].table.engine.is_some() && seats[at].table.role == role),
            )
        };
        of_role(Role::Subordinate).into_iter().zip(of_role(Role::Manager)).map(Into::into).collect()
    }

    fn seating(&self) -> Result<(NetworkSpec, Seating, Vec<String>)> {
        let (config, mut network): (&Config, _) = (&self.source.config, self.source.config.spec.network.clone());
        if let Some((name, _)) = config.spec.fit.pins.first() {
            let (message, fix) = ("[fit.pins] is for stream endpoints", "give the [[endpoint]] a `router` instead");
            return Err(config.blame(Problem::new(PIN.path, Code::Conflict, message, fix).at(PIN.named(name))));
        }
        // Its errors are about the user's own file.
        crate::plan::Plan::of(config)?;
        let seating = places::make_room(self.keys, &mut network.topology)
            .and_then(|()| places::seating(self.keys, &config.spec.flows.list, &network.topology));
        Ok((network, seating.map_err(|problem| config.blame(problem))?, self.names()))
    }

    /// An engine's two ports need not share a router, so the plan is left to give them the places that remain.
    fn seated(&self, places: &Places, seats: &[usize]) -> Result<Keys> {
        let routers: Vec<_> = seats.iter().map(|&place| places.routers[place]).collect();
        self.source.keys_of(&self.source.varied(&self.pins(&routers, |table| table.engine.is_none()))?)
    }

    fn widths(&self) -> Vec<usize> {
        let widest = self.keys.tables.iter().map(|table| table.data_width).max().unwrap_or(0);
        (5..=10)
            .map(|power| 1 << power)
            .filter(|&width| width <= widest && self.beat_width(Some(width)) == width)
            .collect()
    }

    /// An endpoint without a width of its own would follow the links'.
    fn settings(&self, width: Option<usize>) -> Vec<String> {
        let Some(width) = width.filter(|&width| width != self.beat_width(None)) else { return Vec::new() };
        let written = self.written().into_iter().enumerate().filter(|table| !self.has(table.0, "data_width"));
        let own =
            written.filter_map(|(index, it)| Some(format!("endpoint.{index}.data_width={}", it.first()?.0.data_width)));
        own.chain([format!("link.data_width={width}")]).collect()
    }

    fn homes(&self, routers: &[usize]) -> Vec<String> {
        self.pins(routers, |_| true)
    }

    /// The limits that the config leaves to their defaults get a little more than their flows need, or else four times.
    fn buffers(&self, sample: &System) -> Vec<Vec<String>> {
        let is_open = |table: &Table, id: usize| {
            !table.is_lite() && table.engine.is_none() && places::seats(self.keys)[id].table.segment.is_none()
        };
        let mut loads = Vec::new();
        for (index, members) in self.written().into_iter().enumerate() {
            let first = members.first().filter(|first| is_open(first.0, first.1));
            loads.extend(first.map(|first| (index, first.0, Load::of(sample, members.iter().map(|member| member.1)))));
        }
        let sized = |margin: f64| {
            let of_table = |&(index, table, ref load): &(usize, &Table, Load)| {
                let keys = load.keys(table, margin, |key| self.has(index, key));
                keys.into_iter().map(move |(key, value)| format!("endpoint.{index}.{key}={value}"))
            };
            Vec::from_iter(loads.iter().flat_map(of_table))
        };
        let mut sets = vec![sized(1.25), sized(4.0)];
        sets.dedup();
        sets
    }
}
