//! How stream endpoints are placed, and what may be chosen for them.

use toml::Value;

use super::Endpoints;
use super::source::{Keys, Source, numbers};
use crate::config::fit::PIN;
use crate::config::{Code, Config, Lockstep, NetworkSpec, Problem, TopologyKind};
use crate::error::{Error, Result};
use crate::topology::Topology;
use crate::topology::seating::{Places, Seating};

pub struct Streams<'a>(pub &'a Source);

/// By id, the name of each endpoint that has one or is in a flow. Other ids have `None`.
fn names(config: &Config) -> Vec<Option<String>> {
    let flows = &config.spec.flows;
    let mut names: Vec<_> = flows.names.iter().map(|name| (!name.is_empty()).then(|| name.clone())).collect();
    let converted = config.spec.stream_endpoints.iter().map(|endpoint| endpoint.id);
    for id in flows.list.iter().flat_map(|flow| flow.ids).flatten().chain(converted) {
        names.resize(names.len().max(id + 1), None);
        names[id].get_or_insert_with(|| id.to_string());
    }
    names
}

impl Endpoints for Streams<'_> {
    fn names(&self) -> Vec<String> {
        names(&self.0.config).into_iter().enumerate().map(|(id, name)| name.unwrap_or_else(|| id.to_string())).collect()
    }

    fn seating(&self) -> Result<(NetworkSpec, Seating, Vec<String>)> {
        let config = &self.0.config;
        let (spec, all) = (&config.spec, names(config));
        let topology = Topology::build(&spec.network.topology).map_err(|problem| config.blame(problem))?;
        let (ids, names): (Vec<_>, Vec<_>) = all.into_iter().enumerate().filter_map(|(id, it)| Some((id, it?))).unzip();
        if names.len() > topology.endpoints.len() {
            let (title, room) = (topology.title(), topology.endpoints.len());
            let message = format!("this {title} has room for {room} of the {} endpoints", names.len());
            let fix = "make it larger, or leave [topology] out to have a network designed";
            return Err(config.blame(Problem::new("topology", Code::Conflict, message, fix)));
        }
        let pinned = super::by_endpoint(config, PIN, self, &spec.fit.pins)?;
        let wishes: Vec<_> = ids.iter().map(|&id| pinned[id]).collect();
        let places = Places::of(&topology, names.len(), &Vec::from_iter(wishes.iter().flatten().copied()));
        let pins = places.pin(&wishes).map_err(|index| {
            let name = &names[index];
            config.blame(places.refusal(PIN.path, name, wishes[index].unwrap_or_default()).at(PIN.named(name)))
        })?;
        let index = |id| ids.partition_point(|&other| other < id);
        let flows = spec.flows.list.iter().filter_map(|flow| Some((flow.ids?.map(index), flow.bandwidth / 1e6)));
        let traffic = flows.map(|([from, to], weight)| (from, to, weight)).collect();
        Ok((spec.network.clone(), Seating { places, pins, traffic, spreads: Vec::new() }, names))
    }

    /// Where the topology can list its endpoints' routers, each keeps its id. Elsewhere an id is a place.
    fn seated(&self, places: &Places, seats: &[usize]) -> Result<Keys> {
        use TopologyKind::{Custom, Mesh, Ring, Torus};
        let (config, mut keys) = (&self.0.config, self.0.keys_of(&self.0.config)?);
        let (spec, names) = (&config.spec.network, names(config));
        let topology = Topology::build(&spec.topology).map_err(|problem| config.blame(problem))?;
        let named = (0..names.len()).filter(|&id| names[id].is_some());
        let seated: Vec<_> = named.zip(seats.iter().map(|&place| places.ids[place])).collect();
        // By old id, the id whose place it takes. Those that have no name fill the gaps.
        let mut is_free = vec![true; topology.endpoint_ids];
        seated.iter().for_each(|seat| is_free[seat.1] = false);
        let mut free = (0..is_free.len()).filter(|&id| is_free[id]);
        let mut place_of =
            |id| seated.binary_search_by_key(&id, |seat| seat.0).map_or_else(|_| free.next(), |at| Some(seated[at].1));
        let moved: Vec<_> = (0..topology.endpoint_ids.max(names.len())).map(&mut place_of).collect();
        let keeps_ids = matches!(spec.topology.kind, Mesh | Torus | Ring | Custom)
            && spec.routing.file.is_none()
            && spec.lockstep() != Some(Lockstep::Deflection);
        if let Some(moved) = moved.iter().copied().collect::<Option<Vec<_>>>().filter(|_| keeps_ids) {
            keys.remove("topology", "concentration");
            keys.set("topology", "endpoints", numbers(moved.into_iter().map(|id| spec.topology.router_of(id))));
            return Ok(keys);
        }
        renumber(config, &mut keys, &names, &moved).map(|()| keys)
    }

    fn widths(&self) -> Vec<usize> {
        (3..=12).map(|power| 1 << power).collect()
    }

    fn settings(&self, width: Option<usize>) -> Vec<String> {
        let spec = &self.0.config.spec;
        let needs_all_pairs = spec.dual_plane.is_some() || spec.network.collectives.is_some();
        let only = (!self.0.has("flows.only") && !needs_all_pairs).then(|| "flows.only=true".to_owned());
        only.into_iter().chain(width.map(|width| format!("link.data_width={width}"))).collect()
    }
}

/// Gives each endpoint a new id, in every key that has ids. Its old id becomes its name if it had none.
fn renumber(config: &Config, keys: &mut Keys, names: &[Option<String>], moved: &[Option<usize>]) -> Result<()> {
    let mut new_names = Vec::new();
    for (name, id) in names.iter().zip(moved).filter_map(|(name, id)| name.as_ref().zip(*id)) {
        new_names.resize(new_names.len().max(id + 1), Value::from(""));
        new_names[id] = name.as_str().into();
    }
    keys.set("stream", "names", new_names);
    let new_id = |old: &mut Value| {
        let id = old.as_integer().map(|id| id as usize).or_else(|| old.as_str()?.trim().parse().ok());
        id.and_then(|id| *moved.get(id)?).into_iter().for_each(|id| *old = Value::Integer(id as i64));
    };
    for (section, array, key) in [("stream", "endpoint", "id"), ("collectives", "group", "members")] {
        let tables = keys.table.get_mut(section).and_then(|it| it.get_mut(array)?.as_array_mut());
        for value in tables.into_iter().flatten().filter_map(|table| table.get_mut(key)) {
            match value {
                Value::Array(ids) => ids.iter_mut().for_each(new_id),
                id => new_id(id),
            }
        }
    }
    let old_weights = &config.spec.network.router.weights;
    if keys.get("router", "weights").is_some_and(Value::is_array) {
        let mut weights = vec![1; old_weights.len()];
        for (weight, id) in old_weights.iter().zip(moved).filter_map(|(weight, id)| Some((weight, (*id)?))) {
            *weights.get_mut(id).ok_or_else(|| Error::usage("`router.weights` needs a weight for each endpoint"))? =
                *weight;
        }
        keys.set("router", "weights", numbers(weights));
    }
    Ok(())
}
