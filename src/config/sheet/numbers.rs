//! Numbers in cells, with a point or a comma as the decimal mark.

use std::ops::RangeInclusive;

use super::{Row, Sheet};
use crate::config::excerpt;
use crate::error::Result;

const POINT: usize = 0;
const COMMA: usize = 1;

/// The values that a cell could mean, with a point and with a comma as the decimal mark.
fn readings(cell: &str) -> [Option<f64>; 2] {
    let (cell, scale) = cell.strip_suffix('%').map_or((cell, 1.0), |rest| (rest.trim_end(), 100.0));
    [('.', ','), (',', '.')].map(|(mark, other)| {
        let separators = [other, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
        let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
        let mut groups = whole.split(separators);
        let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3);
        if fraction.contains(separators) || (whole.contains(separators) && !is_grouped) {
            return None;
        }
        let value: f64 = cell.replace(separators, "").replace(mark, ".").parse().ok()?;
        (value.is_finite() && value >= 0.0).then_some(value / scale)
    })
}

impl Sheet {
    /// The decimal mark for a number such as `1.250`, if the other numbers of its column or the delimiter settle it.
    fn decimal_mark(&self, column: usize, cell: &str) -> Option<usize> {
        let mut shown = self.marks.get_or_init(|| self.shown_marks()).get(column).copied().unwrap_or_default();
        shown[POINT] |= self.delimiter == b',';
        shown[COMMA] |= self.delimiter == b';' && cell.contains(',');
        (shown[POINT] != shown[COMMA]).then_some(if shown[POINT] { POINT } else { COMMA })
    }

    fn shown_marks(&self) -> Vec<[bool; 2]> {
        let mut shown = Vec::new();
        for row in self.rows().map_while(Result::ok) {
            shown.resize(shown.len().max(row.cells.len()), [false; 2]);
            for (cell, shown) in row.cells().zip(&mut shown).filter(|(cell, _)| cell.contains(['.', ','])) {
                let [point, comma] = readings(cell).map(|reading| reading.is_some());
                shown[POINT] |= point && !comma;
                shown[COMMA] |= comma && !point;
            }
        }
        shown
    }
}

impl Row<'_> {
    pub fn is_number(&self, column: usize) -> bool {
        readings(self.cell(column)) != [None; 2]
    }

    /// Whether a cell such as `1,2` is a number to the spreadsheets that write this file's delimiter.
    pub fn may_have_a_decimal_comma(&self, column: usize) -> bool {
        self.sheet.delimiter != b',' && self.cell(column).contains(',') && readings(self.cell(column))[COMMA].is_some()
    }

    fn read(&self, column: usize, what: &str, wanted: &str, fits: impl Fn(&f64) -> bool) -> Result<f64> {
        let cell = self.cell(column);
        let mut values = readings(cell);
        if matches!(values, [Some(point), Some(comma)] if point != comma)
            && let Some(mark) = self.sheet.decimal_mark(column, cell)
        {
            values = [values[mark]; 2];
        }
        match values.map(|value| value.filter(&fits)) {
            [Some(point), Some(comma)] if point != comma => Err(self.error(format!(
                "the {what} \"{cell}\" could be {point} or {comma}; write it without a separator, or with more decimals"
            ))),
            [Some(value), _] | [_, Some(value)] => Ok(value),
            _ if cell.is_empty() => Err(self.error(format!("the {what} is missing"))),
            _ => Err(self.error(format!("the {what} must be {wanted}, not \"{}\"", excerpt(cell)))),
        }
    }

    pub fn number(&self, column: usize, what: &str) -> Result<f64> {
        self.read(column, what, "a number from 0 to 1e18", |value| *value <= 1e18)
    }

    pub fn whole(&self, column: usize, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let cell = self.cell(column);
        if let Some(value) = cell.parse().ok().filter(|value| range.contains(value)) {
            return Ok(value);
        }
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let fits = |value: &f64| value.fract() == 0.0 && range.contains(&(*value as u64)) && !cell.ends_with('%');
        self.read(column, what, &wanted, fits).map(|value| value as u64)
    }
}
