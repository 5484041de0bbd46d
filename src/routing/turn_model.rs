//! Minimal adaptive routing on meshes that stays deadlock-free by forbidding turns.

use super::draft::{Draft, VcSet};
use super::expr::Expr;
use super::grid_address::GridAddress;
use crate::config::Turn;
use crate::topology::direction_name;

/// An axis, and whether the way along it is forward.
type Heading = (usize, bool);

pub const WEST_FIRST: [Turn; 2] = [Turn::NorthWest, Turn::SouthWest];
pub const NORTH_LAST: [Turn; 2] = [Turn::NorthWest, Turn::NorthEast];

pub fn forbidding(draft: &mut Draft, turns: &[Turn]) {
    let names: Vec<_> = turns.iter().map(Turn::to_string).collect();
    without(draft, |from, to| {
        names.contains(&format!("{}-{}", direction_name(from.0, from.1), direction_name(to.0, to.1)))
    });
}

pub fn negative_first(draft: &mut Draft) {
    without(draft, |from, to| from.1 && !to.1);
}

/// A packet heads only where it can still turn to each other way that it needs.
fn without(draft: &mut Draft, is_forbidden: impl Fn(Heading, Heading) -> bool) {
    let address = GridAddress::new(draft);
    let ways: Vec<_> = address
        .axes
        .iter()
        .flat_map(|axis| [true, false].map(|forward| ((axis.index, forward), axis.shortens(forward))))
        .collect();
    for (heading, wanted) in &ways {
        let cut_off = ways.iter().filter(|(other, _)| other.0 != heading.0 && is_forbidden(*heading, *other));
        go(draft, *heading, &wanted.and(&Expr::any(cut_off.map(|way| way.1.clone())).not()));
    }
    address.eject_on_arrival(draft);
}

fn go(draft: &mut Draft, (axis, forward): Heading, when: &Expr) {
    let port = direction_name(axis, forward);
    draft.allow(&when.named(format!("go_{port}")), &draft.port(&port), VcSet::Classes(0..1));
}

/// No turn from east in an even column, and none to west in an odd one.
pub fn odd_even(draft: &mut Draft) {
    if draft.topology.grid().axes().len() < 2 {
        return without(draft, |_, _| false);
    }
    let address = GridAddress::new(draft);
    let (x, y) = (&address.axes[0], &address.axes[1]);
    let (east, west, is_odd) = (x.shortens(true), x.shortens(false), x.here.resize(1).named("odd_column"));
    let last_chance = x.target.resize(1).not().and(&x.target.minus(&x.here).is(1)).named("last_column_to_turn");
    let may_turn_east_bound = is_odd.or(&draft.came_from("west").not());
    let vertical =
        Expr::any([x.reached(), east.and(&may_turn_east_bound), west.and(&is_odd.not())]).named("may_go_vertically");
    go(draft, (0, true), &east.and(&y.reached().or(&last_chance.not())));
    go(draft, (0, false), &west);
    for forward in [true, false] {
        go(draft, (1, forward), &vertical.and(&y.shortens(forward)));
    }
    address.eject_on_arrival(draft);
}
