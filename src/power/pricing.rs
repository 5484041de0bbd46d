//! Sums the power of every instance, by part and by tile.

use rayon::prelude::*;

use super::circuit::Signal;
use super::watch::{Instance, Mapped, Observation};
use super::{Breakdown, Power, Wires};
use crate::sim::Role;
use crate::tools::mapping::part_names;

pub struct Pricing<'a> {
    pub observation: &'a Observation,
    /// With each router's place.
    pub wires: Option<(&'a Wires, Vec<Vec<f64>>)>,
    pub volts: f64,
}

impl Pricing<'_> {
    /// Under the traffic, and without any.
    pub fn breakdowns(&self, routers: usize) -> [Breakdown; 2] {
        let mut sums = [(); 2].map(|()| Breakdown { parts: Vec::new(), tiles: vec![Power::default(); routers] });
        for (unit, mapped) in self.observation.modules.iter().enumerate() {
            let of_instance =
                |(site, instance)| self.observation.signals(unit, site).map(|it| self.parts(mapped, instance, &it));
            // They are added in order, so that the last digits do not depend on the cores.
            let by_instance: Vec<_> = mapped.instances.par_iter().enumerate().map(of_instance).collect();
            for (instance, both) in mapped.instances.iter().zip(by_instance) {
                sums.iter_mut().zip(both).for_each(|(sum, parts)| sum.add(instance.router, parts));
            }
        }
        sums.iter_mut().for_each(|sum| sum.parts.sort_by(|a, b| b.1.total().total_cmp(&a.1.total())));
        sums
    }

    fn parts(&self, mapped: &Mapped, instance: &Instance, signals: &[Signal]) -> Vec<(&'static str, Power)> {
        let names = part_names().map(|name| match mapped.role {
            Role::Tile => name,
            Role::Link => "links",
            Role::Part => "ports",
        });
        let wires = Power { nets: self.wire_watts(mapped, instance, signals), ..Power::default() };
        names.zip(mapped.circuit.power(signals)).chain([("wires", wires)]).collect()
    }

    /// Of the links that leave a tile, with the wires that come back along them.
    fn wire_watts(&self, mapped: &Mapped, tile: &Instance, signals: &[Signal]) -> f64 {
        let Some((wires, places)) = &self.wires else { return 0.0 };
        let of_link = |(output, &next): (usize, &usize)| {
            let prefix = format!("out{output}_");
            let ports = mapped.circuit.ports.iter().filter(|port| port.name.starts_with(&prefix));
            let toggles: f64 = ports.flat_map(|port| &port.nets).map(|&net| signals[net].toggles_a_second).sum();
            0.5 * wires.farads(&places[tile.router], &places[next]) * self.volts.powi(2) * toggles
        };
        tile.next_routers.iter().enumerate().map(of_link).sum()
    }
}

impl Breakdown {
    fn add(&mut self, router: usize, parts: Vec<(&'static str, Power)>) {
        for (name, power) in parts.into_iter().filter(|part| part.1.total() != 0.0) {
            match self.parts.iter_mut().find(|part| part.0 == name) {
                Some(part) => part.1 += power,
                None => self.parts.push((name, power)),
            }
            self.tiles[router] += power;
        }
    }
}
