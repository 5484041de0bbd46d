//! A trace: packets from a CSV file, each of which may wait for others.

use super::files::{DESTINATION, Flows, SOURCE, normalised, pair};
use super::lengths::MOST_FLITS;
use super::waits::{self, Waits};
use super::{Demand, Packet, units};
use crate::config::{Column, Heading, Sheet, Table, excerpt};
use crate::error::Result;
use crate::topology::Topology;

const LAST_CYCLE: u64 = 1 << 48;
const CYCLE: Column = &["cycle", "time", "timestamp"];
const FLITS: Column = &["flits", "length", "size", "packetflits"];
const ID: Column = &["id", "name", "packet", "packetid"];
const WAITS_FOR: Column = &["waits_for", "waitsfor", "waitfor", "waitson"];
/// How other tools head that column. Their lists may run the other way, or count rows, so they are not read.
const LIKE_WAITS_FOR: [&str; 4] = ["dep", "after", "wait", "pred"];

/// A row of a trace. A packet that waits is created in its cycle at the earliest.
#[derive(Clone, Copy, Debug)]
pub struct Traced {
    pub line: u64,
    pub source: usize,
    pub packet: Packet,
}

#[derive(Clone, Debug)]
pub struct Trace {
    /// In the order of the file.
    pub packets: Vec<Traced>,
    pub waits: Option<Waits>,
    pub last_cycle: u64,
    pub demand: Demand,
}

impl Trace {
    pub fn read(sheet: &Sheet, topology: &Topology) -> Result<Self> {
        let plain = sheet.table([CYCLE, SOURCE, DESTINATION, FLITS], 4)?;
        let heads = |is_wanted: fn(&str) -> bool| plain.top.cells().find(|cell| is_wanted(&Heading::of(cell).name));
        if heads(|name| WAITS_FOR.contains(&name)).is_none() {
            if let Some(cell) = heads(|name| LIKE_WAITS_FOR.iter().any(|start| name.starts_with(start))) {
                let cell = excerpt(cell);
                plain.top.warn(format!("if \"{cell}\" lists the packets that each one waits for, name it waits_for"));
            }
            return Self::of_table(sheet, &plain, topology);
        }
        // They say that the two further columns are ignored.
        sheet.take_warnings();
        let table = sheet.table([CYCLE, SOURCE, DESTINATION, FLITS, ID, WAITS_FOR], 6)?;
        let trace = Self::of_table(sheet, &table, topology)?;
        Ok(Self { waits: Some(waits::read(&table, [table.places[4], table.places[5]])?), ..trace })
    }

    fn of_table<const N: usize>(sheet: &Sheet, table: &Table<N>, topology: &Topology) -> Result<Self> {
        let (mut packets, mut flows) = (Vec::new(), Flows::new());
        let titles = sheet.above(table.top.line);
        units::TIME.require_own(&table.headings[0], &table.top, &titles)?;
        units::LENGTH.require_own(&table.headings[3], &table.top, &titles)?;
        table.expect_ids([1, 2]);
        let [cycle, source, dest, flits] = std::array::from_fn(|column| table.places[column]);
        for row in table.rows() {
            let row = row?;
            let created = row.whole(cycle, "cycle", 0..=LAST_CYCLE)?;
            let (source, dest) = pair(&row, [source, dest], topology)?;
            let flits = row.whole(flits, "number of flits", 1..=MOST_FLITS.into())? as u32;
            packets.push(Traced { line: row.line, source, packet: Packet { created, dest, flits } });
            *flows.entry((source, dest)).or_default() += f64::from(flits);
        }
        let last_cycle = packets.iter().map(|traced| traced.packet.created).max().unwrap_or(0);
        Ok(Self { packets, waits: None, last_cycle, demand: normalised(flows, sheet, topology)?.0 })
    }

    pub fn lengths(&self) -> impl Iterator<Item = u32> {
        self.packets.iter().map(|traced| traced.packet.flits)
    }

    /// The mean over packets of a figure of their length.
    pub fn mean_of(&self, figure: impl Fn(u32) -> f64) -> f64 {
        self.lengths().map(figure).sum::<f64>() / self.packets.len() as f64
    }
}

#[cfg(test)]
#[path = "trace_tests.rs"]
mod tests;
