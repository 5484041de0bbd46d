//! Where a memory-mapped fabric is not built quite as its keys say.

use std::cmp::Ordering;

use super::AxiWidths;
use super::stages::read_slots;
use crate::config::axi::{AxiKeys, Role, Table};

const LONGEST_BURST: usize = 256;

pub fn of(keys: &AxiKeys, widths: &AxiWidths) -> Vec<String> {
    let links = keys.link_width.and_then(|width| other_link_width(width, 8 << widths.link_size));
    let of_table = |table| [other_read_buffer(table, widths), idle_max_burst(table, widths)];
    keys.warnings.iter().cloned().chain(links).chain(keys.tables.iter().flat_map(of_table).flatten()).collect()
}

fn other_link_width(asked: usize, built: usize) -> Option<String> {
    let reason = match built.cmp(&asked) {
        Ordering::Equal => return None,
        Ordering::Less => "a beat must fit a turn of `endpoint.interleave`",
        Ordering::Greater => "half a beat would access a register twice; `link.phit_width` can narrow them",
    };
    Some(format!("the links carry beats of {built} bits, not the {asked} of `link.data_width`, since {reason}"))
}

fn other_read_buffer(manager: &Table, widths: &AxiWidths) -> Option<String> {
    let (asked, built) = (manager.read_buffer?, read_slots(manager, widths));
    let reason = match built.cmp(&asked) {
        Ordering::Equal => return None,
        Ordering::Less => "no more reads can be in flight",
        Ordering::Greater if asked == 1 => "one of its reads is two beats in the network",
        Ordering::Greater => "a buffer that reorders holds a power of two",
    };
    Some(format!(
        "`{}` has room for {built} beats, not the {asked} of `endpoint.read_buffer`, since {reason}",
        manager.name
    ))
}

fn idle_max_burst(table: &Table, widths: &AxiWidths) -> Option<String> {
    let longest = 1 << widths.longest[1];
    let is_limited = table.role == Role::Subordinate && !table.is_lite() && table.max_burst < LONGEST_BURST;
    (is_limited && table.size() >= widths.link_size && table.max_burst >= longest).then(|| {
        format!("`endpoint.max_burst` of `{}` has no effect: the managers' own limit is {longest} beats", table.name)
    })
}
