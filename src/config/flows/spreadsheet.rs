//! Flows in a CSV file. A figure's unit is in its column's header, or in its own cell.

use super::units::{COMMA, DURATION, DURATIONS, parse_duration, per_second};
use super::{Direction, Flow, LONGEST_BURST, Reading};
use crate::config::bandwidth::parse_bandwidth;
use crate::config::{Column, Heading, Row, Sheet, Table, excerpt, parse_bytes};
use crate::error::Result;

pub const FORM: &str = "a table of flows is headed: from,to,bandwidth (MB/s),latency (ns),direction,burst (bytes)";

const COLUMNS: [Column; 6] = [
    &["from", "source", "src", "sender", "manager", "master", "initiator"],
    &["to", "destination", "dest", "dst", "receiver", "target", "subordinate", "slave", "sink"],
    &["bandwidth", "bw", "throughput", "rate", "required"],
    &["latency", "maxlatency", "latencybound", "deadline"],
    &["direction", "dir", "rw", "r/w", "read/write", "access"],
    &["burst", "burstsize", "packet", "packetsize"],
];

pub fn sheet(name: String, text: String) -> Sheet {
    Sheet::new(name, text).with_headings(bracketed)
}

fn bytes_a_second(unit: &str) -> Option<f64> {
    parse_bandwidth(&format!("1{unit}")).filter(|_| unit.starts_with(char::is_alphabetic))
}

/// `latency_ns`, `bandwidth_MB_s` and a bare `MBps`, with the unit in brackets after a name.
fn bracketed(cell: &str) -> Option<String> {
    let cell = cell.replace("B_s", "B/s").replace("bit_s", "bit/s");
    let (name, unit) = cell.rsplit_once([' ', '_', ',']).unwrap_or(("", &cell));
    // In small letters it could be bits or bytes, and the reader says so.
    let is_bandwidth =
        bytes_a_second(unit).or(bytes_a_second(&unit.to_uppercase().replace("PS", "ps").replace("/S", "/s"))).is_some();
    match name.trim_end_matches(',').trim_end_matches(" in") {
        "" => is_bandwidth.then(|| format!("bandwidth ({unit})")),
        name => (is_bandwidth || per_second(unit).is_some() || unit.eq_ignore_ascii_case("bytes"))
            .then(|| format!("{name} ({unit})")),
    }
}

pub fn names_its_unit(sheet: &Sheet) -> bool {
    sheet.table(COLUMNS, 3).is_ok_and(|table| bytes_a_second(&table.headings[2].written_unit).is_some())
}

pub fn read(sheet: &Sheet, reading: &mut Reading) -> Result<()> {
    let table = sheet.table(COLUMNS, 3)?;
    let unit = bandwidth_unit(&table, reading.unit)?;
    let [from, to, bandwidth, latency, direction, burst] = table.places;
    for row in table.rows() {
        let row = row?;
        let name = |place, what| match row.cell(place) {
            "" => Err(row.error(format!("the flow has no `{what}`"))),
            name => Ok(name.to_owned()),
        };
        let has_comma = |&place: &usize| row.cell(place).contains(',') && !row.is_number(place);
        if let Some(place) = [bandwidth, latency, burst].into_iter().find(has_comma) {
            return Err(row.error(format!("cannot read \"{}\": beside a unit, {COMMA}", excerpt(row.cell(place)))));
        }
        let is_given = |place: &usize| !["", "-"].contains(&row.cell(*place));
        let given = |place| Some(place).filter(is_given);
        let flow = Flow {
            from: name(from, "from")?,
            to: name(to, "to")?,
            bandwidth: bandwidth_in(&row, bandwidth, unit)?,
            latency: given(latency).map(|place| latency_in(&row, place, &table.headings[3])).transpose()?,
            direction: given(direction).map(|place| direction_in(&row, place)).transpose()?,
            burst_bytes: given(burst).map(|place| burst_in(&row, place, &table.headings[5])).transpose()?,
            ..Flow::default()
        };
        reading.add(row.line as usize, flow)?;
    }
    reading.warnings.extend(sheet.take_warnings());
    Ok(())
}

fn bandwidth_unit(table: &Table<6>, of_config: Option<f64>) -> Result<Option<f64>> {
    let written = &table.headings[2].written_unit;
    let refuse = |why| Err(table.top.error(format!("the unit \"{}\" {why}", excerpt(written))));
    match bytes_a_second(written) {
        _ if written.is_empty() => Ok(of_config),
        Some(unit) if of_config.is_some_and(|other| other != unit) => refuse("differs from `flows.unit`"),
        Some(unit) => Ok(Some(unit)),
        None => refuse("is not one such as MB/s or Mbit/s, in which the letter case tells bytes from bits"),
    }
}

fn lacks_unit(row: &Row, place: usize, what: &str, example: &str) -> crate::Error {
    row.error(format!("the {what} {} has no unit; head its column `{what} ({example})`", excerpt(row.cell(place))))
}

/// A cell that is no plain number may have a unit of its own.
fn bandwidth_in(row: &Row, place: usize, unit: Option<f64>) -> Result<f64> {
    match parse_bandwidth(row.cell(place)) {
        Some(bandwidth) => Ok(bandwidth),
        None if row.cell(place).ends_with('%') => Err(row.error("the bandwidth is a percentage; give it in a unit")),
        None => Ok(row.number(place, "bandwidth")? * unit.ok_or_else(|| lacks_unit(row, place, "bandwidth", "MB/s"))?),
    }
}

fn latency_in(row: &Row, place: usize, heading: &Heading) -> Result<f64> {
    let seconds = match per_second(&heading.unit) {
        _ if !row.is_number(place) || row.cell(place).ends_with('%') => parse_duration(row.cell(place)),
        Some(count) => Some(row.number(place, "latency")? / count).filter(|seconds| DURATIONS.contains(seconds)),
        None if heading.unit.is_empty() => return Err(lacks_unit(row, place, "latency", "ns")),
        None => return Err(row.error(format!("the latency is in \"{}\"; give it in ns", excerpt(&heading.unit)))),
    };
    seconds.ok_or_else(|| row.error(format!("the latency must be {DURATION}, not \"{}\"", excerpt(row.cell(place)))))
}

fn direction_in(row: &Row, place: usize) -> Result<Direction> {
    match row.cell(place).to_lowercase().as_str() {
        "read" | "r" | "rd" => Ok(Direction::Read),
        "write" | "w" | "wr" => Ok(Direction::Write),
        "both" | "rw" | "r/w" | "read/write" | "read-write" => Ok(Direction::Both),
        other => Err(row.error(format!("the direction must be read, write or both, not \"{}\"", excerpt(other)))),
    }
}

/// A plain number could count beats, so it needs its unit too.
fn burst_in(row: &Row, place: usize, heading: &Heading) -> Result<usize> {
    let (cell, range) = (row.cell(place), 1..=LONGEST_BURST as u64);
    let bytes = match heading.unit.as_str() {
        _ if !row.is_number(place) => {
            let bytes = parse_bytes(cell.trim_end_matches("ytes")).ok().and_then(|bytes| u64::try_from(bytes).ok());
            bytes.filter(|bytes| range.contains(bytes)).ok_or_else(|| {
                row.error(format!("the burst must be 1 to {LONGEST_BURST} bytes, not \"{}\"", excerpt(cell)))
            })?
        }
        "bytes" | "byte" => row.whole(place, "burst", range)?,
        _ if heading.written_unit == "B" => row.whole(place, "burst", range)?,
        "" => return Err(lacks_unit(row, place, "burst", "bytes")),
        other => return Err(row.error(format!("the burst is in \"{}\"; give it in bytes", excerpt(other)))),
    };
    Ok(bytes as usize)
}
