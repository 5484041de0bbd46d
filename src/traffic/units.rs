//! The units of the figures in traffic files.

use crate::config::{Heading, Row, excerpt, words};
use crate::error::Result;

/// Something that a column measures.
pub struct Quantity {
    /// The unit in which nocgen counts it.
    unit: &'static str,
    /// The ways to write that unit.
    spellings: &'static [&'static str],
    /// Names for the column that other tools use with other units.
    vague_names: &'static [&'static str],
    /// Words in a title that suggest another unit.
    other_units: &'static [&'static str],
}

pub const RATE: Quantity = Quantity {
    unit: "flits a cycle",
    spellings: &["flit", "flit/cycle", "flit/clock", "flit/node/cycle", "flit/cycle/node", "flit/endpoint/cycle"],
    vague_names: &["bandwidth", "flits"],
    other_units: &[
        "%", "percent", "packets", "pir", "bytes", "bits", "kb", "mb", "gb", "kib", "mib", "gib", "kbps", "mbps",
        "gbps", "mbit", "gbit",
    ],
};
pub const TIME: Quantity = Quantity {
    unit: "cycles",
    spellings: &["cycle", "clock", "clockcycle", "clk"],
    vague_names: &["time", "timestamp"],
    other_units: &["ps", "ns", "µs", "ms", "seconds", "picoseconds", "nanoseconds", "microseconds", "ticks"],
};
pub const LENGTH: Quantity = Quantity {
    unit: "flits",
    spellings: &["flit", "flit/packet", "count"],
    vague_names: &["size", "length"],
    other_units: &["bytes", "bits", "words"],
};

/// `flitspercycle` becomes `flit/cycle`.
fn plain(unit: &str) -> String {
    let unit = unit.replace("percycle", "/cycle").replace("acycle", "/cycle").replace("per", "/");
    unit.split('/').map(|part| part.strip_suffix('s').unwrap_or(part)).collect::<Vec<_>>().join("/")
}

impl Quantity {
    pub fn has_other_unit_in(&self, text: &str) -> bool {
        words(text).iter().any(|word| self.other_units.contains(&word.as_str()))
    }

    /// Whether the heading leaves the figures in nocgen's own unit. If it gives none, any doubt is a warning.
    fn is_own(&self, Heading { name, unit, .. }: &Heading, top: &Row, titles: &[Row]) -> bool {
        if !["", "-"].contains(&unit.as_str()) {
            return self.spellings.contains(&plain(unit).as_str());
        }
        if self.vague_names.contains(&name.as_str()) {
            top.warn(format!("the column \"{name}\" has no unit, and is read as {}", self.unit));
        } else if let Some(title) = titles.iter().find(|title| self.has_other_unit_in(&title.text())) {
            let text = excerpt(&title.text());
            title.warn(format!("\"{text}\" is not a header, so the figures are read as {}", self.unit));
        }
        true
    }

    pub fn require_own(&self, heading: &Heading, top: &Row, titles: &[Row]) -> Result<()> {
        match self.is_own(heading, top, titles) {
            true => Ok(()),
            false => Err(top.error(self.unknown(heading))),
        }
    }

    fn unknown(&self, heading: &Heading) -> String {
        format!("the unit \"{}\" cannot be converted; give the figures in {}", excerpt(&heading.unit), self.unit)
    }
}

/// The unit of a matrix's rates.
pub struct RateUnit {
    is_percent: bool,
    /// The flits a cycle in one of it. Rates in any unit still give the shares of the flows.
    pub flits: Result<f64>,
}

impl RateUnit {
    pub fn of(heading: &Heading, top: &Row, titles: &[Row], packet_flits: f64) -> Self {
        let is_percent = ["%", "percent"].contains(&heading.unit.as_str());
        let flits = if is_percent || RATE.is_own(heading, top, titles) {
            Ok(1.0)
        } else if ["packet/cycle", "pkt/cycle", "packet/clock"].contains(&plain(&heading.unit).as_str()) {
            Ok(packet_flits)
        } else {
            Err(top.error(format!("{}, or scale them to a load with --rate", RATE.unknown(heading))))
        };
        Self { is_percent, flits }
    }

    pub fn read(&self, row: &Row, column: usize) -> Result<f64> {
        let is_unmarked_percent = self.is_percent && !row.cell(column).ends_with('%');
        Ok(row.number(column, "rate")? / if is_unmarked_percent { 100.0 } else { 1.0 })
    }
}
