//! Traffic from CSV files: a matrix of rates, or a trace of packets.

use std::collections::BTreeMap;

use super::lengths::MOST_FLITS;
use super::{Demand, Packet};
use crate::config::{Column, Row, Sheet};
use crate::error::Result;
use crate::topology::Topology;

const LAST_CYCLE: u64 = 1 << 48;
const SOURCE: Column = &["source", "src", "from", "sender"];
const DESTINATION: Column = &["destination", "dest", "dst", "to", "receiver", "target"];
const RATE: Column = &["rate", "weight", "load", "bandwidth", "demand", "traffic", "value", "flits"];
const CYCLE: Column = &["cycle", "time", "timestamp"];
const FLITS: Column = &["flits", "length", "size", "packetflits"];

type Flows = BTreeMap<(usize, usize), f64>;

#[derive(Clone, Debug)]
pub struct Trace {
    /// By endpoint id, in order of creation.
    pub by_source: Vec<Vec<Packet>>,
    pub last_cycle: u64,
    pub demand: Demand,
}

impl Trace {
    pub fn read(sheet: &Sheet, topology: &Topology) -> Result<Self> {
        let mut by_source = vec![Vec::new(); topology.endpoint_ids];
        let mut flows = Flows::new();
        for row in sheet.records(&[CYCLE, SOURCE, DESTINATION, FLITS], 4)? {
            let row = row?;
            let created = row.whole(0, "cycle", 0..=LAST_CYCLE)?;
            let (source, dest) = (endpoint(&row, 1, "source", topology)?, endpoint(&row, 2, "destination", topology)?);
            let flits = row.whole(3, "number of flits", 1..=MOST_FLITS.into())? as u32;
            by_source[source].push(Packet { created, dest, flits });
            *flows.entry((source, dest)).or_default() += f64::from(flits);
        }
        by_source.iter_mut().for_each(|packets| packets.sort_by_key(|packet| packet.created));
        let last_cycle = by_source.iter().filter_map(|packets| Some(packets.last()?.created)).max().unwrap_or(0);
        Ok(Self { by_source, last_cycle, demand: normalised(flows, sheet, topology)?.0 })
    }

    /// The mean over packets of a figure of their length.
    pub fn mean_of(&self, figure: impl Fn(u32) -> f64) -> f64 {
        let packets = || self.by_source.iter().flatten();
        packets().map(|packet| figure(packet.flits)).sum::<f64>() / packets().count() as f64
    }
}

/// The matrix scaled to a load of 1, and the load that its figures give as flits a cycle.
pub fn read_matrix(sheet: &Sheet, topology: &Topology) -> Result<(Demand, f64)> {
    let mut flows = Flows::new();
    let is_list = sheet.has_header(&[SOURCE, DESTINATION]);
    if let Some(rows) = square(sheet, topology.endpoint_ids).filter(|_| !is_list) {
        for (source, row) in rows?.into_iter().enumerate() {
            for dest in (0..row.cells.len()).filter(|&dest| !["", "-"].contains(&row.cells[dest].as_str())) {
                let rate = row.number(dest, "rate")?;
                if let Some(gone) = [source, dest].into_iter().find(|&id| rate > 0.0 && topology.endpoint(id).is_none())
                {
                    return Err(row.error(format!("endpoint {gone} is removed")));
                }
                flows.insert((source, dest), rate);
            }
        }
        return normalised(flows, sheet, topology);
    }
    let neither = |_| {
        let ids = topology.endpoint_ids;
        sheet.error(format!("it has neither the columns source, destination, rate, nor {ids} rows of {ids} rates"))
    };
    for row in sheet.records(&[SOURCE, DESTINATION, RATE], 3).map_err(neither)? {
        let row = row?;
        let pair = (endpoint(&row, 0, "source", topology)?, endpoint(&row, 1, "destination", topology)?);
        *flows.entry(pair).or_default() += row.number(2, "rate")?;
    }
    normalised(flows, sheet, topology)
}

/// The rows of a file that has a row for each source and a column for each destination, labels taken off.
fn square(sheet: &Sheet, size: usize) -> Option<Result<Vec<Row<'_>>>> {
    let is_title = |row: &Row| {
        row.cells.iter().filter(|cell| !cell.is_empty()).count() < 2 && row.cells[0].contains(char::is_alphabetic)
    };
    let is_total = |cell: &String| ["total", "totals", "sum", "grand total"].contains(&cell.to_lowercase().as_str());
    let mut rows: Vec<_> = sheet.rows().skip_while(is_title).take(size + 3).collect();
    rows.pop_if(|row| is_total(&row.cells[0]));
    if let Some(column) = rows.first()?.cells.iter().rposition(is_total).filter(|&column| column >= size) {
        rows.iter_mut().for_each(|row| row.cells.truncate(column));
    }
    let width = rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !cell.is_empty())).max()? + 1;
    let (label_rows, label_columns) = (rows.len().checked_sub(size)?, width.saturating_sub(size));
    if label_rows > 1 || label_columns > 1 || rows.iter().any(|row| row.cells.len() < size) {
        return None;
    }
    rows.iter_mut().for_each(|row| row.cells.resize(size + label_columns, String::new()));
    let column_labels = rows[..label_rows]
        .iter()
        .flat_map(|row| row.cells[label_columns..].iter().enumerate().map(move |label| (row, label)));
    let row_labels =
        rows[label_rows..].iter().enumerate().filter(|_| label_columns > 0).map(|(id, row)| (row, (id, &row.cells[0])));
    if let Some((row, (id, label))) =
        column_labels.chain(row_labels).find(|(_, (id, label))| label.parse().is_ok_and(|n: f64| n != *id as f64))
    {
        return Some(Err(row.error(format!(
            "the label {label} stands where endpoint {id} belongs; list the endpoints in order, from 0"
        ))));
    }
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..label_columns)));
    Some(Ok(rows.split_off(label_rows)))
}

fn endpoint(row: &Row, column: usize, what: &str, topology: &Topology) -> Result<usize> {
    let id = row.whole(column, what, 0..=topology.endpoint_ids as u64 - 1)? as usize;
    topology.endpoint(id).map(|_| id).ok_or_else(|| row.error(format!("endpoint {id} is removed")))
}

fn normalised(flows: Flows, sheet: &Sheet, topology: &Topology) -> Result<(Demand, f64)> {
    let ids: Vec<_> = topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
    let load = flows.values().sum::<f64>() / ids.len() as f64;
    if load < 1e-30 {
        return Err(sheet.error("it has no traffic"));
    }
    let flows = flows.into_iter().filter(|flow| flow.1 > 0.0).map(|((source, dest), rate)| (source, dest, rate / load));
    Ok((Demand::new(topology.endpoint_ids, ids, 0.0, flows.collect()), load))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::topology;

    fn rates(text: &str) -> Result<Vec<f64>, String> {
        let (demand, load) = read_matrix(&Sheet::new("m.csv".into(), text.into()), &topology("size = [3]"))
            .map_err(|e| e.to_string())?;
        Ok((0..9).map(|pair| (demand.between(pair / 3, pair % 3) * load * 100.0).round()).collect())
    }

    #[test]
    fn a_matrix_reads_alike_in_each_form() {
        for text in [
            "source,destination,rate\n0,1,0.1\n2,0,0.2\n2,0,0.1\n",
            "Rate;Dst;Src\n0,1;1;0\n0,3;0;2\n",
            "0,0.1,0\n0,0,0\n0.3,0,0\n",
            "Plan B;;;\n;0;1;2\n0;;0,1;\n1;;;\n2;0,3;;\n",
            ",0,1,2,Total\n0,0,0.1,0,0.1\n1,0,0,0,0\n2,0.3,0,0,0.3\nTotal,0.3,0.1,0,0.4\n",
            "from/to,cpu,gpu,ram\ncpu,-,0.1,0\ngpu,0,-,0\nram,0.3,0,-\n",
        ] {
            assert_eq!(rates(text), Ok(vec![0.0, 10.0, 0.0, 0.0, 0.0, 0.0, 30.0, 0.0, 0.0]), "{text:?}");
        }
    }

    #[test]
    fn a_wrong_matrix_is_refused() {
        for (text, message) in [
            ("source,destination,rate\n0,3,1\n", "line 2: the destination must be a whole number from 0 to 2"),
            ("source,destination,rate\n0,1,0\n", "no traffic"),
            (",1,2,3\n1,0,1,0\n2,0,0,0\n3,1,0,0\n", "the label 1 stands where endpoint 0 belongs"),
            ("1,2\n3,4\n", "nor 3 rows of 3 rates"),
        ] {
            assert!(rates(text).is_err_and(|error| error.contains(message)), "{text:?}: {:?}", rates(text));
        }
    }
}
