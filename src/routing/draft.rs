//! What an algorithm writes: header fields, and rules of the form
//! "when this holds, these ports and VC classes are allowed".

use std::ops::Range;

use super::expr::{Expr, Strap};
use super::program::{Coin, Detour, Field, HOP_HEADER, HOP_IN_PORT, INJECT_DEST, INJECT_RANDOM};
use crate::bits::index_width;
use crate::topology::Topology;

/// The VCs that a rule allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VcSet {
    Classes(Range<usize>),
    /// The VCs left over when each class has one. The classes are then the escape VCs.
    Adaptive,
    Ejection,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub when: Expr,
    pub ports: Expr,
    pub vc_set: VcSet,
}

#[derive(Debug)]
pub struct Draft<'a> {
    pub topology: &'a Topology,
    /// Otherwise bubbles keep the rings moving, and they need no VC classes.
    pub(super) has_datelines: bool,
    pub(super) header: Vec<Field>,
    pub(super) rules: Vec<Rule>,
    pub(super) random_widths: Vec<u32>,
    pub(super) coins: Vec<Coin>,
    pub(super) detour: Option<Detour>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(topology: &'a Topology) -> Self {
        Self {
            topology,
            has_datelines: true,
            header: vec![],
            rules: vec![],
            random_widths: vec![],
            coins: vec![],
            detour: None,
        }
    }

    /// The destination's id. Known at injection only.
    pub fn tdest(&self) -> Expr {
        Expr::input(INJECT_DEST, index_width(self.topology.endpoint_ids))
    }

    /// Fresh random bits for each packet. Known at injection only.
    pub(super) fn random_bits(&mut self, width: u32) -> Expr {
        self.random_widths.push(width);
        Expr::input(INJECT_RANDOM + self.random_widths.len() - 1, width)
    }

    /// True for the share `threshold / 2^width` of packets. Known at injection only.
    pub fn coin(&mut self, threshold: &Expr, width: u32) -> Expr {
        self.coins.push(Coin { input: INJECT_RANDOM + self.random_widths.len(), threshold: threshold.clone(), width });
        self.random_bits(width).less_than(threshold)
    }

    /// Adds a header field that is set at injection, and gives its value at a router.
    pub fn field(&mut self, name: impl Into<String>, initial: &Expr) -> Expr {
        let value = Expr::input(HOP_HEADER + self.header.len(), initial.width());
        self.header.push(Field {
            name: name.into(),
            initial: initial.clone(),
            value: value.clone(),
            next: value.clone(),
            destination_position: None,
        });
        value
    }

    /// Adds the field `dest_<position>`, which is never updated.
    pub fn destination_field(&mut self, position: &str, initial: &Expr) -> Expr {
        let value = self.field(format!("dest_{position}"), initial);
        self.header.last_mut().expect("it was just added").destination_position = Some(position.to_owned());
        value
    }

    /// Sets what a field is when the packet leaves a router.
    pub fn update(&mut self, name: &str, next: &Expr) {
        let index = self.header.iter().position(|field| field.name == name).expect("the field was added");
        self.header[index].next = next.resize(self.header[index].value.width());
    }

    /// A part of the router's position.
    pub fn position(&self, name: impl Into<String>, count: usize, value: impl Fn(usize) -> usize) -> Expr {
        self.strap(name.into(), index_width(count), true, |router| value(router) as u64)
    }

    /// Like a position, but a constant in a kind of tile whose routers agree on it.
    pub fn property(&self, name: &str, count: usize, value: impl Fn(usize) -> usize) -> Expr {
        self.strap(name.into(), index_width(count), false, |router| value(router) as u64)
    }

    fn strap(&self, name: String, width: u32, is_position: bool, value: impl Fn(usize) -> u64) -> Expr {
        let values = (0..self.topology.routers.len()).map(value).collect();
        Expr::strap(Strap { name, width, values, is_position })
    }

    /// The mask of the output with this name; zero at a router that lacks it.
    pub fn port(&self, name: &str) -> Expr {
        self.strap(format!("{name}_port"), self.port_width(), false, |router| {
            self.topology.routers[router].output_named(name).map_or(0, |port| 1 << port)
        })
    }

    /// The mask of output `first + index`.
    pub fn port_at(&self, first: usize, index: &Expr) -> Expr {
        index.one_hot(first, self.port_width())
    }

    /// Whether the packet came in by the input with this name.
    pub fn came_from(&self, name: &str) -> Expr {
        let routers = &self.topology.routers;
        let width = index_width(routers.iter().map(|router| router.inputs.len() + 1).max().unwrap_or(1));
        let input = self.strap(format!("{name}_input"), width, false, |router| {
            routers[router]
                .inputs
                .iter()
                .position(|port| port.name == name)
                .map_or(crate::bits::ones(width), |p| p as u64)
        });
        Expr::input(HOP_IN_PORT, width).equals(&input)
    }

    pub(super) fn port_width(&self) -> u32 {
        self.topology.most_outputs() as u32
    }

    /// Rules that hold together must allow the same VCs, but for `VcSet::Adaptive`.
    pub fn allow(&mut self, when: &Expr, ports: &Expr, vc_set: VcSet) {
        self.rules.push(Rule { when: when.clone(), ports: ports.clone(), vc_set });
    }

    /// Delivers to the router's endpoint number `slot`.
    pub fn eject(&mut self, when: &Expr, slot: &Expr) {
        self.allow(when, &self.port_at(0, slot), VcSet::Ejection);
    }

    /// Adds the field that tells a router's endpoints apart, if there are several.
    pub fn slot_field(&mut self, endpoints_per_router: usize) -> Expr {
        let slot = self.tdest().digit(1, endpoints_per_router);
        if endpoints_per_router > 1 { self.field("dest_slot", &slot) } else { Expr::truth(false) }
    }
}
