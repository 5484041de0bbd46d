//! Tables of numbers in CSV files, as spreadsheets save them.

use std::path::Path;

use super::diagnostic::excerpt;
use super::text;
use crate::error::{Error, Result};

const MAX_FILE_BYTES: u64 = 256 << 20;
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// A header must be among this many first rows.
const MOST_TITLE_ROWS: usize = 50;

/// A column's name, followed by the other names that it goes by.
pub type Column = &'static [&'static str];

pub struct Sheet {
    name: String,
    text: String,
    delimiter: u8,
}

/// A row that is not blank.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    sheet: &'a str,
    /// Whether a comma in a number may be its decimal mark.
    has_decimal_commas: bool,
    pub line: u64,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(path.display().to_string(), text::read(path, MAX_FILE_BYTES)?))
    }

    pub fn new(name: String, text: String) -> Self {
        let mut sheet = Self { name, text, delimiter: b',' };
        // The delimiter is the one that splits the most rows into several cells. A decimal comma
        // splits rows too, so on a tie the comma loses, as a space does.
        let mut split_rows = |delimiter: u8| {
            sheet.delimiter = delimiter;
            let count = sheet.rows().take(2 * MOST_TITLE_ROWS).filter(|row| row.cells.len() > 1).count();
            (if delimiter == b' ' { count.min(1) } else { 2 * count }, delimiter != b',', delimiter)
        };
        sheet.delimiter = DELIMITERS.map(&mut split_rows).into_iter().max().map_or(b',', |best| best.2);
        sheet
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::usage(format!("{}: {message}", self.name))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(self.delimiter).has_headers(false).flexible(true).from_reader(self.text.as_bytes());
        reader.into_records().map_while(Result::ok).filter_map(|record| {
            let cells = record.iter().map(|cell| cell.trim().trim_matches('"').trim_start_matches('\'').to_owned());
            let cells: Vec<_> = cells.filter(|cell| self.delimiter != b' ' || !cell.is_empty()).collect();
            // The reader places a record at the blank lines before it.
            let start = record.position()?;
            let skipped = self.text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
            let is_comment = is_comment(&cells);
            (cells.iter().any(|cell| !cell.is_empty()) && !is_comment).then(|| Row {
                sheet: &self.name,
                has_decimal_commas: self.delimiter != b',',
                line: start.line() + skipped as u64,
                cells,
            })
        })
    }

    /// The place of each column in the header, of which the first `required` must be there, and the header's line.
    fn header(&self, columns: &[Column], required: usize) -> Option<(Vec<Option<usize>>, Row<'_>)> {
        self.rows().take(MOST_TITLE_ROWS).find_map(|row| {
            let plain =
                |cell: &String| cell.split('(').next().unwrap_or("").to_lowercase().replace([' ', '_', '-'], "");
            let names: Vec<_> = row.cells.iter().map(plain).collect();
            let place = |column: &Column| column.iter().find_map(|alias| names.iter().position(|name| name == alias));
            let places: Vec<_> = columns.iter().map(place).collect();
            places[..required].iter().all(Option::is_some).then_some((places, row))
        })
    }

    pub fn has_header(&self, columns: &[Column]) -> bool {
        self.header(columns, columns.len()).is_some()
    }

    /// The rows below the header, with their cells in the order of `columns`. Columns after the first
    /// `required` may be absent, and are then empty. A file of numbers alone needs no header.
    pub fn records(&self, columns: &[Column], required: usize) -> Result<impl Iterator<Item = Result<Row<'_>>>> {
        let is_bare = |row: Row| {
            (required..=columns.len()).contains(&row.cells.len())
                && row.cells[0].starts_with(|c: char| c.is_ascii_digit())
        };
        let (places, header) = match self.header(columns, required) {
            Some((places, header)) => (places, Some(header)),
            None if self.rows().next().is_some_and(is_bare) => ((0..columns.len()).map(Some).collect(), None),
            None => {
                let names: Vec<_> = columns.iter().map(|column| column[0]).collect();
                return Err(self.error(format!("no row names the columns {}", names.join(", "))));
            }
        };
        let width = header.as_ref().map_or(columns.len(), |header| header.cells.len());
        let is_data = move |row: &Row| {
            header
                .as_ref()
                .is_none_or(|header| row.line > header.line && row.cells != header.cells && !row.gives_units())
        };
        Ok(self.rows().filter(is_data).map(move |row| {
            if row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
                return Err(row.error("it has more cells than there are columns; is a comma in a number unquoted?"));
            }
            let cell =
                |place: &Option<usize>| place.and_then(|place| row.cells.get(place).cloned()).unwrap_or_default();
            Ok(Row { cells: places.iter().map(cell).collect(), ..row })
        }))
    }
}

impl Row<'_> {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::usage(format!("{}, line {}: {message}", self.sheet, self.line))
    }

    /// Such as `-, -, (flits/cycle)`.
    fn gives_units(&self) -> bool {
        let is_unit = |cell: &String| cell.starts_with(['(', '[']) && !cell.contains(char::is_numeric);
        self.cells.iter().all(|cell| cell.is_empty() || cell == "-" || is_unit(cell))
    }

    /// The values that a cell could mean, with a point and with a comma as the decimal mark.
    fn readings(&self, column: usize) -> [Option<f64>; 2] {
        let cell = self.cells[column].replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
        let (cell, scale) = cell.strip_suffix('%').map_or((cell.as_str(), 1.0), |rest| (rest, 100.0));
        [('.', ','), (',', '.')].map(|(mark, separator)| {
            let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
            let mut groups = whole.split(separator);
            let is_grouped = groups.next().is_some_and(|g| (1..=3).contains(&g.len()) && !g.starts_with('0'))
                && groups.all(|g| g.len() == 3);
            let text = cell.replace(separator, "").replace(mark, ".");
            let value: f64 = text
                .parse()
                .ok()
                .filter(|_| (is_grouped || !whole.contains(separator)) && !fraction.contains(separator))?;
            (value.is_finite() && value >= 0.0).then_some(value / scale)
        })
    }

    fn read(&self, column: usize, what: &str, wanted: &str, fits: impl Fn(&f64) -> bool) -> Result<f64> {
        let shown = excerpt(&self.cells[column]);
        match self.readings(column).map(|reading| reading.filter(&fits)) {
            [Some(point), Some(comma)] if point != comma && self.has_decimal_commas && self.cells[column].contains('.') => {
                Err(self.error(format!("the {what} \"{shown}\" could be {point} or {comma}; write it without a separator, or with more decimals")))
            }
            [Some(_), Some(comma)] if self.has_decimal_commas => Ok(comma),
            [Some(value), _] | [_, Some(value)] => Ok(value),
            _ if shown.is_empty() => Err(self.error(format!("the {what} is missing"))),
            _ => Err(self.error(format!("the {what} must be {wanted}, not \"{shown}\""))),
        }
    }

    pub fn number(&self, column: usize, what: &str) -> Result<f64> {
        self.read(column, what, "a number from 0 to 1e18", |value| *value <= 1e18)
    }

    pub fn whole(&self, column: usize, what: &str, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
        if let Some(value) = self.cells[column].parse().ok().filter(|value| range.contains(value)) {
            return Ok(value);
        }
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(column, what, &wanted, |value| value.fract() == 0.0 && range.contains(&(*value as u64)))
            .map(|value| value as u64)
    }
}

/// What a spreadsheet shows for a failed formula or a narrow column starts with `#` too, and is no comment.
fn is_comment(cells: &[String]) -> bool {
    let Some((first, others)) = cells.split_first() else { return false };
    let is_failed_formula = first == "#N/A" || (first.ends_with(['!', '?']) && !first.contains(char::is_lowercase));
    let is_too_narrow = first.starts_with("###") && others.iter().any(|cell| cell.starts_with(char::is_numeric));
    first.starts_with("sep=") || (first.starts_with('#') && !is_failed_formula && !is_too_narrow)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(u64, f64)>, String> {
        let sheet = Sheet::new("t.csv".into(), text::tidy(text));
        let rows = sheet.records(&[&["count"], &["weight", "rate"]], 2).map_err(|error| error.to_string())?;
        let pair = |row: Row| Ok((row.whole(0, "count", 0..=9999)?, row.number(1, "weight")?));
        rows.map(|row| row.and_then(pair).map_err(|error| error.to_string())).collect()
    }

    #[test]
    fn reads_what_spreadsheets_save() {
        for text in [
            "count,weight\n1200,0.25\n3,1\n",
            "\u{feff}My traffic, March\r\n\r\nRate (flits);COUNT\r\n0,25;1.200\r\n;\r\n1;3\r\n",
            "sep=;\ncount;weight;note\n1200;25%;a, b\n3,0;1,0;\n",
            "\"count\",\"weight\"\n\"1,200\",\"0,25\"\ncount,weight\n3.0,1e0",
            "```csv\ncount,weight\n-,(flits/cycle)\n1200,0.25\n3,1\n```\n",
            "1200\t.25\n# a remark\n3\t1\n",
            "count  weight\n1200   0.25\n3      1\n",
        ] {
            assert_eq!(read(text), Ok(vec![(1200, 0.25), (3, 1.0)]), "{text:?}");
        }
    }

    #[test]
    fn names_the_line_of_a_bad_row() {
        for (text, message) in [
            ("count,weight\n1,1\n\n\nx,1\n", "line 5: the count must be a whole number from 0 to 9999, not \"x\""),
            ("count,weight\n#DIV/0!,1\n", "line 2: the count must be"),
            ("count,weight\n1,1\n#N/A,1\n", "line 3: the count must be"),
            ("count,weight\n#####,1\n", "line 2: the count must be"),
            ("count,weight\n1,-1\n", "line 2: the weight must be"),
            ("count,weight\n1,nan\n", "line 2: the weight must be"),
            ("count,weight\n1\n", "line 2: the weight is missing"),
            ("count,weight\n1,0,5\n", "line 2: it has more cells"),
            ("count;weight\n1.000;1\n", "could be 1 or 1000"),
            ("count,mass\n1,1\n", "no row names the columns count, weight"),
        ] {
            assert!(read(text).is_err_and(|error| error.contains(message)), "{text:?}: {:?}", read(text));
        }
    }
}
