//! Noxim's traffic tables. Each line is `src dst pir [por [t_on [t_off [t_period]]]]`, and `%` starts a remark.
//!
//! In each cycle a source starts at most one packet: with the chance `por` if it started one in the cycle before, and
//! else with the chance `pir`. The size of a packet and the clock are not in the table.

use std::collections::HashMap;

use super::units::COMMA;
use super::{Flow, Reading};
use crate::config::excerpt;
use crate::error::{Error, Result};

pub const FORM: &str = "each line of a Noxim table reads: source destination packets-a-cycle; it needs \
                        `flows.burst_bytes` and `clocks.clk`";
const ROUNDING: f64 = 1e-6;

struct Entry {
    line: usize,
    ends: [usize; 2],
    /// `pir` and `por`.
    chances: [f64; 2],
}

pub fn read(text: &str, reading: &mut Reading) -> Result<()> {
    let Some(packet_a_cycle) = reading.packet_a_cycle else {
        let why = "its rates are packets a cycle, and the config does not give both a packet's bytes and the clock";
        return Err(Error::usage(format!("{}: {why}", reading.path)));
    };
    let mut entries = Vec::new();
    let mut totals = HashMap::<usize, [f64; 2]>::new();
    for (line, whole) in (1..).zip(text.lines()) {
        let cells: Vec<_> = whole.split('%').next().unwrap_or_default().split_whitespace().take(8).collect();
        if cells.is_empty() {
            continue;
        }
        let refuse = |why: &str| reading.error(line, format!("cannot read \"{}\": {why}", excerpt(whole.trim())));
        let (ends, chances) = entry(&cells).map_err(refuse)?;
        let total = totals.entry(ends[0]).or_default();
        *total = [total[0] + chances[0], total[1] + chances[1]];
        if cells.len() <= 4 && total.iter().any(|chance| *chance > 1.0 + ROUNDING) {
            return Err(refuse("the chances of this source add up to more than 1"));
        } else if cells.len() > 4 {
            reading.warn(line, "the times are ignored: the flow is always on, at the rate that it has while it is on");
        }
        entries.push(Entry { line, ends, chances });
    }
    for Entry { line, ends: [from, to], chances: [pir, por] } in entries {
        // The share of cycles in which the source starts a packet, once that has settled.
        let [after_rest, after_packet] = totals[&from].map(|chance| chance.min(1.0));
        let busy = if after_rest > 0.0 { after_rest / (1.0 - after_packet + after_rest) } else { 0.0 };
        let bandwidth = (pir + busy * (por - pir)) * packet_a_cycle;
        reading.add(line, Flow { from: from.to_string(), to: to.to_string(), bandwidth, ..Flow::default() })?;
    }
    Ok(())
}

fn entry(cells: &[&str]) -> Result<([usize; 2], [f64; 2]), &'static str> {
    let id = |cell: &str| {
        cell.parse().map_err(|_| "a source or destination is a whole number, and a remark starts with `%`")
    };
    let chance = |cell: &str| cell.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("a rate is from 0 to 1");
    match cells {
        _ if cells.iter().skip(2).any(|cell| cell.contains(',')) => Err(COMMA),
        [from, to] => id(from).and(id(to)).and(Err("it has no rate, so Noxim would take the one in its own config")),
        [from, to, pir, rest @ ..] if rest.len() <= 4 => {
            let ends = [id(from)?, id(to)?];
            match rest.iter().skip(1).all(|time| time.parse::<i64>().is_ok()) {
                true => Ok((ends, [chance(pir)?, chance(rest.first().unwrap_or(pir))?])),
                false => Err("a time is a whole number of cycles"),
            }
        }
        _ => Err("a line has 3 to 7 numbers"),
    }
}
