//! Traffic from CSV files: a matrix of rates, and what it shares with a trace.

use std::collections::BTreeMap;

use super::Demand;
use super::square_matrix::Square;
use super::units::RateUnit;
use crate::config::{Column, Row, Sheet, Table};
use crate::error::Result;
use crate::topology::Topology;

pub(super) const SOURCE: Column = &["source", "src", "from", "sender"];
pub(super) const DESTINATION: Column = &["destination", "dest", "dst", "to", "receiver", "target"];
const RATE: Column = &["rate", "weight", "load", "bandwidth", "demand", "traffic", "value", "flits"];

pub(super) type Flows = BTreeMap<(usize, usize), f64>;

/// The matrix scaled to a load of 1, and the load in flits a cycle that its figures give, if their unit allows.
/// `packet_flits` is the mean length of a packet.
pub fn read_matrix(sheet: &Sheet, topology: &Topology, packet_flits: f64) -> Result<(Demand, Result<f64>)> {
    let size = topology.endpoint_ids;
    let table = || sheet.table([SOURCE, DESTINATION, RATE], 3);
    let (flows, unit) = if sheet.has_header(&[SOURCE, DESTINATION])? {
        from_list(sheet, &table()?, topology, packet_flits)?
    } else {
        let list = table();
        let is_list = list.as_ref().is_ok_and(|table| is_list(table, topology));
        match Square::read(sheet, size) {
            Ok(square) if is_list => {
                return Err(square.top.error(format!(
                    "this could be a list of flows, or a matrix with a row for each source; head a list with \
                     source,destination,rate, or label a matrix's rows and columns 0 to {} around an empty corner",
                    size - 1
                )));
            }
            Ok(square) => {
                // What was said of the file as a list does not apply.
                sheet.take_warnings();
                from_square(sheet, &square, topology, packet_flits)?
            }
            Err(error) if !is_list && is_meant_as_square(sheet, size) => return Err(error),
            Err(_) => from_list(sheet, &list?, topology, packet_flits)?,
        }
    };
    let (demand, load) = normalised(flows, sheet, topology)?;
    Ok((demand, unit.flits.map(|flits| flits * load)))
}

fn is_list(table: &Table<3>, topology: &Topology) -> bool {
    let is_flow = |row: Row| pair(&row, [0, 1], topology).is_ok() && row.is_number(2);
    table.rows().all(|row| row.is_ok_and(is_flow))
}

/// Which form's error to show, for a file that is neither.
fn is_meant_as_square(sheet: &Sheet, size: usize) -> bool {
    let widest = sheet.rows().take(size + 3).map_while(Result::ok).map(|row| row.cells().len()).max().unwrap_or(0);
    widest > 3 || (size..=size + 1).contains(&widest)
}

fn from_list(sheet: &Sheet, table: &Table<3>, topology: &Topology, packet_flits: f64) -> Result<(Flows, RateUnit)> {
    let unit = RateUnit::of(&table.headings[2], &table.top, &sheet.above(table.top.line), packet_flits);
    table.expect_ids([0, 1]);
    let (mut flows, [source, dest, rate]) = (Flows::new(), table.places);
    for row in table.rows() {
        let row = row?;
        *flows.entry(pair(&row, [source, dest], topology)?).or_default() += unit.read(&row, rate)?;
    }
    Ok((flows, unit))
}

fn from_square(sheet: &Sheet, square: &Square, topology: &Topology, packet_flits: f64) -> Result<(Flows, RateUnit)> {
    if square.may_lack_a_row {
        let last = topology.endpoint_ids - 1;
        let doubt = "the first row or column could be labels or rates";
        return Err(square.top.error(format!("{doubt}; label both the rows and the columns 0 to {last}")));
    }
    let unit = RateUnit::of(&square.heading, &square.top, &sheet.above(square.top.line), packet_flits);
    square.warning.iter().for_each(|warning| square.top.warn(warning));
    let mut flows = Flows::new();
    for (row, column, (source, dest)) in square.cells() {
        let rate = unit.read(row, column)?;
        if rate > 0.0 {
            flows.insert((present(row, source, topology)?, present(row, dest, topology)?), rate);
        }
    }
    Ok((flows, unit))
}

/// The source and the destination in these two columns.
pub(super) fn pair(row: &Row, [source, dest]: [usize; 2], topology: &Topology) -> Result<(usize, usize)> {
    let id =
        |column, what| present(row, row.whole(column, what, 0..=topology.endpoint_ids as u64 - 1)? as usize, topology);
    Ok((id(source, "source")?, id(dest, "destination")?))
}

fn present(row: &Row, id: usize, topology: &Topology) -> Result<usize> {
    topology.endpoint(id).map(|_| id).ok_or_else(|| row.error(format!("endpoint {id} is removed")))
}

pub(super) fn normalised(flows: Flows, sheet: &Sheet, topology: &Topology) -> Result<(Demand, f64)> {
    let ids: Vec<_> = topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
    let load = flows.values().sum::<f64>() / ids.len() as f64;
    if load < 1e-30 {
        return Err(sheet.error("it has no traffic"));
    }
    let flows = flows.into_iter().filter(|flow| flow.1 > 0.0).map(|((source, dest), rate)| (source, dest, rate / load));
    Ok((Demand::new(topology.endpoint_ids, ids, 0.0, flows.collect()), load))
}

#[cfg(test)]
#[path = "files_tests.rs"]
mod tests;
