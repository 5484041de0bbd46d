//! Coordinates on a grid, and the shortest way along each axis.

use super::draft::Draft;
use super::expr::Expr;
use crate::bits::index_width;
use crate::topology::{PortId, axis_name, direction_name};

/// One axis of the way from this router to a target.
#[derive(Clone, Debug)]
pub struct Axis {
    pub index: usize,
    pub size: usize,
    pub wraps: bool,
    pub one_way: bool,
    pub here: Expr,
    pub target: Expr,
}

impl Axis {
    pub fn reached(&self) -> Expr {
        self.here.equals(&self.target).named(format!("at_{}", axis_name(self.index)))
    }

    /// Whether the target's coordinate is above this router's, or below it.
    pub fn lies(&self, forward: bool) -> Expr {
        if forward { self.here.less_than(&self.target) } else { self.target.less_than(&self.here) }
    }

    /// Hops to the target in the forward direction, around the ring.
    pub fn ahead(&self) -> Expr {
        let width = self.here.width();
        let wrapped = self.lies(false).gate(&Expr::constant(self.size as u64, width));
        let difference = self.target.minus(&self.here);
        if self.size.is_power_of_two() { difference } else { difference.plus(&wrapped) }
            .named(format!("ahead_{}", axis_name(self.index)))
    }

    /// Hops to the target in one direction, where it can be reached that way.
    pub fn distance(&self, forward: bool) -> Expr {
        match forward {
            false => Self { here: self.target.clone(), target: self.here.clone(), ..self.clone() }.distance(true),
            true if self.wraps => self.ahead(),
            true => self.target.minus(&self.here),
        }
    }

    /// Whether a step this way is on a shortest path. Half-way round a ring, both ways are.
    pub fn shortens(&self, forward: bool) -> Expr {
        if self.one_way {
            return self.reached().not().and(&Expr::truth(forward));
        } else if !self.wraps {
            return self.lies(forward).named(format!("wants_{}", direction_name(self.index, forward)));
        }
        let ahead = self.ahead();
        if forward {
            self.reached().not().and(&ahead.below(self.size / 2 + 1))
        } else {
            ahead.below(self.size.div_ceil(2)).not()
        }
        .named(format!("wants_{}", direction_name(self.index, forward)))
    }
}

/// The destination, as header fields.
#[derive(Clone, Debug)]
pub struct GridAddress {
    pub axes: Vec<Axis>,
    pub slot: Expr,
}

impl GridAddress {
    pub fn new(draft: &mut Draft) -> Self {
        let mut axes = Self::at_injection(draft);
        for axis in &mut axes {
            axis.target = draft.destination_field(&axis_name(axis.index), &axis.target);
        }
        let slots = draft.topology.endpoints.iter().map(|end| end.ejects.port + 1).max().unwrap_or(1);
        let slot = match draft.topology.spec.is_placed() {
            false => draft.slot_field(draft.topology.spec.concentration),
            true if slots > 1 => draft.field("dest_slot", &of_destination(draft, slots, |at| at.port)),
            true => Expr::truth(false),
        };
        Self { axes, slot }
    }

    /// The way to `tdest`, for choices that are made at injection.
    pub fn at_injection(draft: &Draft) -> Vec<Axis> {
        let grid = draft.topology.grid();
        let concentration = draft.topology.spec.concentration;
        let axis = |index: usize| {
            let size = grid.size[index];
            Axis {
                index,
                size,
                wraps: grid.wraps,
                one_way: grid.one_way,
                here: draft.position(axis_name(index), size, |router| grid.coordinate(router, index)),
                target: match draft.topology.spec.is_placed() {
                    true => of_destination(draft, size, |at| grid.coordinate(at.router, index)),
                    false => draft.tdest().digit(grid.stride(index) * concentration, size),
                },
            }
        };
        grid.axes().into_iter().map(axis).collect()
    }

    pub fn arrived(&self) -> Expr {
        Expr::all(self.axes.iter().map(Axis::reached)).named("arrived")
    }

    pub fn eject_on_arrival(&self, draft: &mut Draft) {
        draft.eject(&self.arrived(), &self.slot);
    }
}

/// A number below `count` that follows from where `tdest` receives.
fn of_destination(draft: &Draft, count: usize, value: impl Fn(PortId) -> usize) -> Expr {
    let of_id = |id| draft.topology.endpoint(id).map(|endpoint| value(endpoint.ejects) as u64);
    draft.tdest().picks(&Vec::from_iter((0..draft.topology.endpoint_ids).map(of_id)), index_width(count))
}
