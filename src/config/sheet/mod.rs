//! Tables of numbers in CSV files, as spreadsheets save them. This file splits the text into rows.

mod header;
mod numbers;

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use csv::StringRecord;
pub use header::{Column, Heading, Table, words};

use super::text;
use crate::error::{Error, Result};

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_ROW_BYTES: u64 = 1 << 20;
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
const MOST_WARNINGS: usize = 10;
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// A header must be among this many first rows.
const MOST_TITLE_ROWS: usize = 50;

pub struct Sheet {
    name: String,
    text: String,
    delimiter: u8,
    /// By column, the decimal marks that its numbers show beyond doubt.
    marks: OnceCell<Vec<[bool; 2]>>,
    warnings: RefCell<Vec<String>>,
    /// Another way to write a header's cell, if the kind of file has one.
    reworded: fn(&str) -> Option<String>,
}

/// A row that is not blank.
#[derive(Clone)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    pub line: u64,
    cells: StringRecord,
    /// It starts with `#`, which its cells leave out.
    is_remark: bool,
}

impl Sheet {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(path.display().to_string(), text::read(path, MAX_FILE_BYTES)?))
    }

    pub fn new(name: String, text: String) -> Self {
        let (marks, warnings) = Default::default();
        let mut sheet = Self { name, text, delimiter: b',', marks, warnings, reworded: |_| None };
        // The delimiter is the one that splits the most rows into several cells. A decimal comma splits rows too, so on
        // a tie the comma loses, as a space does. A wrong choice leaves cells that are no numbers, which is an error.
        let mut split_rows = |delimiter: u8| {
            sheet.delimiter = delimiter;
            let rows = sheet.split(4 * MAX_ROW_BYTES as usize).map_while(Result::ok).filter(|row| !row.is_remark);
            let count = rows.take(2 * MOST_TITLE_ROWS).filter(|row| row.cells.len() > 1).count();
            (
                if delimiter == b' ' { count.min(1) } else { 2 * count },
                count > 0 && delimiter != b',',
                delimiter == b',',
            )
        };
        sheet.delimiter = DELIMITERS.into_iter().max_by_key(|&delimiter| split_rows(delimiter)).unwrap_or(b',');
        sheet
    }

    pub fn with_headings(self, reworded: fn(&str) -> Option<String>) -> Self {
        Self { reworded, ..self }
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error::usage(format!("{}: {message}", self.name))
    }

    fn at(&self, line: u64, message: impl Display) -> String {
        format!("{}, line {line}: {}", self.name, text::explained(message.to_string()))
    }

    /// What was not understood in the rows that have been read.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// The rows, without remarks.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'_>>> {
        self.split(usize::MAX).filter(|row| !row.as_ref().is_ok_and(|row| row.is_remark))
    }

    /// The last remarks and other rows above a line.
    pub fn above(&self, line: u64) -> Vec<Row<'_>> {
        let mut last = std::collections::VecDeque::new();
        for row in self.split(usize::MAX).map_while(Result::ok).take_while(|row| row.line < line) {
            last.push_back(row);
            last.drain(..last.len().saturating_sub(MOST_TITLE_ROWS));
        }
        last.into()
    }

    /// The rows and remarks in the first `bytes` of the text.
    fn split(&self, bytes: usize) -> impl Iterator<Item = Result<Row<'_>>> {
        let text = &self.text.as_bytes()[..bytes.min(self.text.len())];
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.delimiter(self.delimiter).has_headers(false).flexible(true).from_reader(text.take(0));
        let mut cells = StringRecord::new();
        std::iter::from_fn(move || {
            loop {
                let start = reader.position().clone();
                // The reader is a buffer ahead of the row.
                reader.get_mut().set_limit(2 * MAX_ROW_BYTES);
                let has_row = reader.read_record(&mut cells);
                let raw = &text[start.byte() as usize..reader.position().byte() as usize];
                // The reader places a row at the blank lines before it.
                let blank_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
                let line = start.line() + blank_lines as u64;
                let row = match has_row {
                    _ if raw.len() as u64 > MAX_ROW_BYTES => Err(match cells.as_slice().contains('\n') {
                        true => UNCLOSED.to_owned(),
                        false => format!("the row is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20),
                    }),
                    Ok(true) => self.row(line, &cells, raw),
                    Ok(false) => return None,
                    Err(cause) => Err(cause.to_string()),
                };
                if let Some(row) = row.map_err(|why| Error::usage(self.at(line, why))).transpose() {
                    return Some(row);
                }
            }
        })
    }

    fn row(&self, line: u64, cells: &StringRecord, raw: &[u8]) -> Result<Option<Row<'_>>, String> {
        let cells = if self.delimiter == b' ' { spaced(cells.iter()) } else { cells.clone() };
        if cells.len() > MOST_COLUMNS {
            return Err(format!("the row has more cells than the limit of {MOST_COLUMNS}"));
        }
        let mut row = Row { sheet: self, line, cells, is_remark: false };
        if row.cells.as_slice().contains('\n') && !self.closes_its_quotes(&row.cells, raw) {
            return Err(UNCLOSED.to_owned());
        }
        if row.width() == 0 || row.cell(0).starts_with("sep=") {
            return Ok(None);
        }
        if row.starts_a_remark() {
            let first = row.cell(0).trim_start_matches('#').trim();
            let cells = [first].into_iter().chain(row.cells().skip(1));
            (row.cells, row.is_remark) = (if self.delimiter == b' ' { spaced(cells) } else { cells.collect() }, true);
        }
        Ok(Some(row))
    }

    /// A cell may span lines, but the CSV library also lets a stray quote run on to the next one, or to the end.
    fn closes_its_quotes(&self, cells: &StringRecord, mut raw: &[u8]) -> bool {
        cells.iter().filter(|cell| cell.contains('\n')).all(|cell| {
            let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            let found = str::from_utf8(raw).ok().and_then(|raw| raw.find(&quoted));
            raw = &raw[found.map_or(0, |start| start + quoted.len())..];
            found.is_some() && raw.first().is_none_or(|next| [self.delimiter, b'\n'].contains(next))
        })
    }
}

const UNCLOSED: &str = "a quote in this row is never closed, so it would swallow the rows below";

/// The cells between runs of spaces. A unit in brackets belongs to the name before it.
fn spaced<'a>(pieces: impl Iterator<Item = &'a str>) -> StringRecord {
    let mut cells: Vec<String> = Vec::new();
    for piece in pieces.filter(|piece| !piece.trim().is_empty()).take(MOST_COLUMNS + 1) {
        match cells.last_mut() {
            Some(name) if piece.starts_with(['(', '[']) && name.ends_with(char::is_alphabetic) => name.push_str(piece),
            _ => cells.push(piece.to_owned()),
        }
    }
    cells.into()
}

impl Row<'_> {
    pub fn error(&self, message: impl Display) -> Error {
        Error::usage(self.sheet.at(self.line, message))
    }

    pub fn warn(&self, message: impl Display) {
        let mut warnings = self.sheet.warnings.borrow_mut();
        if warnings.len() < MOST_WARNINGS {
            warnings.push(self.sheet.at(self.line, message));
        }
    }

    /// Empty beyond the row's end. A spreadsheet marks text with `'`.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim().trim_matches('"').trim_start_matches('\'')
    }

    /// All cells, with any empty ones at the end.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// Up to the last cell that is not empty.
    pub fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn is_remark(&self) -> bool {
        self.is_remark
    }

    pub fn text(&self) -> String {
        self.cells().take(self.width()).collect::<Vec<_>>().join(" ")
    }

    /// What a spreadsheet shows for a failed formula or a narrow column starts with `#` too.
    fn starts_a_remark(&self) -> bool {
        let first = self.cell(0);
        let is_failed_formula =
            || first == "#N/A" || (first.ends_with(['!', '?']) && !first.contains(char::is_lowercase));
        let is_too_narrow = || first.starts_with("###") && self.cells().any(|cell| cell.starts_with(char::is_numeric));
        first.starts_with('#') && !is_failed_formula() && !is_too_narrow()
    }
}

#[cfg(test)]
mod tests;
