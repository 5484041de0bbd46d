//! Which column is which, and in what unit.

use std::collections::HashSet;

use super::{DELIMITERS, MOST_TITLE_ROWS, Row, Sheet, spaced};
use crate::config::excerpt;
use crate::error::{Error, Result};

/// A column's name, followed by the other names that it goes by.
pub type Column = &'static [&'static str];

/// A header's cell, such as `Rate (flits / cycle)`, in lower case and without spaces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub name: String,
    pub unit: String,
    /// The unit in its own letter case, which tells bytes from bits.
    pub written_unit: String,
}

impl Heading {
    pub fn of(cell: &str) -> Self {
        let cell = cell.replace(|c: char| c.is_whitespace() || c == '\u{feff}', "");
        let (name, unit) = cell.split_once(['(', '[']).unwrap_or((&cell, ""));
        let written_unit = unit.trim_end_matches([')', ']']).to_owned();
        Self { name: name.to_lowercase().replace(['_', '-'], ""), unit: written_unit.to_lowercase(), written_unit }
    }
}

/// The words of a title or remark, in lower case. `%` is one.
pub fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('%', " % ");
    text.split(|c: char| !c.is_alphabetic() && c != '%').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A sheet's rows as a list, with `N` columns that count.
pub struct Table<'a, const N: usize> {
    /// The header, or the first row if there is none.
    pub top: Row<'a>,
    /// Where each column is. An absent one is beyond every row, so its cells are empty.
    pub places: [usize; N],
    pub headings: [Heading; N],
    columns: [Column; N],
    has_header: bool,
    /// The row of units below the header.
    units: Option<Row<'a>>,
}

impl<'a> Row<'a> {
    fn heading(&self, cell: &str) -> Heading {
        Heading::of((self.sheet.reworded)(cell).as_deref().unwrap_or(cell))
    }

    /// How many of the columns this row names.
    fn names(&self, columns: &[Column]) -> usize {
        let names: Vec<_> = self.cells().map(|cell| self.heading(cell).name).collect();
        columns.iter().filter(|column| names.iter().any(|name| column.contains(&name.as_str()))).count()
    }

    /// A remark as a header, without a lead such as `columns:`. NumPy does not write it with the delimiter of the rows,
    /// so any will do.
    pub fn as_header(&self) -> Row<'a> {
        let first = self.cell(0).rsplit(':').next().unwrap_or_default();
        let cells = [first].into_iter().chain(self.cells().skip(1));
        let cells = match self.width() {
            1 => spaced(first.split(DELIMITERS.map(char::from))),
            _ if self.sheet.delimiter == b' ' => spaced(cells),
            _ => cells.collect(),
        };
        Row { cells, ..self.clone() }
    }

    /// Such as `-, -, (flits/cycle)`.
    fn gives_units(&self) -> bool {
        self.cells().all(|cell| is_filler(cell) || cell.starts_with(['(', '[']))
    }

    fn same_cells(&self, other: &Row) -> bool {
        self.cells().take(self.width()).eq(other.cells().take(other.width()))
    }

    /// The place of a column in this header. Its own name outranks the others.
    fn place_of(&self, column: Column) -> Result<usize> {
        for names in [&column[..1], column] {
            let mut found = self.cells().enumerate().filter(|(_, cell)| names.contains(&&*self.heading(cell).name));
            match (found.next(), found.next()) {
                (Some((_, one)), Some((_, other))) => {
                    let (one, other, name) = (excerpt(one), excerpt(other), column[0]);
                    return Err(self.error(format!("both \"{one}\" and \"{other}\" could be the {name}; rename one")));
                }
                (Some((place, _)), None) => return Ok(place),
                _ => {}
            }
        }
        Ok(usize::MAX)
    }
}

fn is_filler(cell: &str) -> bool {
    cell.chars().all(|c| c == '-')
}

fn list(columns: &[Column]) -> String {
    columns.iter().map(|column| column[0]).collect::<Vec<_>>().join(", ")
}

impl Sheet {
    /// The row that names the most of these columns, and at least two. It is a remark only if no other row names them,
    /// and then it must have a cell for each of the first row, or nothing but their names.
    fn header(&self, columns: &[Column]) -> Result<Option<Row<'_>>> {
        let rows: Vec<_> = self.rows().take(MOST_TITLE_ROWS).collect::<Result<_>>()?;
        let Some(first) = rows.first() else { return Err(self.error("it has no rows")) };
        let remarks = self.above(first.line).into_iter().map(|remark| remark.as_header()).filter(|remark| {
            (first.width()..=first.cells.len()).contains(&remark.width()) || remark.names(columns) == remark.width()
        });
        let scored = remarks.chain(rows.iter().rev().cloned()).map(|row| (row.names(columns), row));
        let best = scored.filter(|(named, _)| *named >= 2).max_by_key(|(named, row)| (!row.is_remark, *named));
        Ok(best.map(|(_, row)| row))
    }

    /// Whether a row names all of these columns.
    pub fn has_header(&self, columns: &[Column]) -> Result<bool> {
        Ok(self.header(columns)?.is_some_and(|header| header.names(columns) == columns.len()))
    }

    /// The first `required` columns must be there. A file of numbers alone has them in the order of `columns`.
    pub fn table<const N: usize>(&self, columns: [Column; N], required: usize) -> Result<Table<'_, N>> {
        let Some(top) = self.header(&columns)? else { return self.bare_table(columns, required) };
        let mut places = [0; N];
        for (place, column) in places.iter_mut().zip(columns) {
            *place = top.place_of(column)?;
        }
        if let Some(missing) = places[..required].iter().position(|&place| place == usize::MAX) {
            if top.is_remark && places.iter().enumerate().all(|(usual, place)| [usual, usize::MAX].contains(place)) {
                return self.bare_table(columns, required);
            }
            let (text, name) = (excerpt(&top.text()), columns[missing][0]);
            let wanted = list(&columns[..required]);
            return Err(top.error(format!("the header \"{text}\" has no column \"{name}\"; it needs {wanted}")));
        }
        let below = self.rows().map_while(Result::ok).find(|row| row.line > top.line);
        let units = below.filter(Row::gives_units);
        let mut headings = places.map(|place| top.heading(top.cell(place)));
        for (heading, place) in headings.iter_mut().zip(places) {
            let below = units.as_ref().map(|units| Heading::of(units.cell(place))).unwrap_or_default();
            if heading.unit.is_empty() {
                *heading = Heading { name: heading.name.clone(), ..below };
            } else if !below.unit.is_empty() && below.unit != heading.unit {
                return Err(top.error(format!("the column \"{}\" has another unit below", excerpt(top.cell(place)))));
            }
        }
        let table = Table { top, places, headings, columns, has_header: true, units };
        table.warn_of_what_is_left_out();
        Ok(table)
    }

    fn bare_table<const N: usize>(&self, columns: [Column; N], required: usize) -> Result<Table<'_, N>> {
        let top = self.rows().next().unwrap_or_else(|| Err(self.error("it has no rows")))?;
        if !top.is_number(0) || !(required..=N).contains(&top.width()) {
            return Err(no_header(&top, &columns[..required]));
        }
        for remark in self.above(top.line) {
            let words = words(&remark.text());
            if columns.iter().filter(|column| words.iter().any(|word| column.contains(&word.as_str()))).count() > 1 {
                remark.warn(format!("this remark is not a header, so the columns are read as {}", list(&columns)));
            }
        }
        let (places, headings) = (std::array::from_fn(|place| place), std::array::from_fn(|_| Heading::default()));
        Ok(Table { top, places, headings, columns, has_header: false, units: None })
    }
}

fn no_header(first: &Row, columns: &[Column]) -> Error {
    let cause = match first.cell(0) {
        cell if cell.starts_with('%') => {
            "a remark starts with `#`, not `%` (if this is a Noxim table, head it `rate (packets/cycle)`)".to_owned()
        }
        _ if first.is_number(0) => format!("a row needs {} cells, and this has {}", columns.len(), first.width()),
        _ => "it is not a row of numbers".to_owned(),
    };
    let text = excerpt(&first.text());
    first.error(format!("cannot read \"{text}\": {cause}; no row names the columns {}", list(columns)))
}

impl<'a, const N: usize> Table<'a, N> {
    fn unknown_places(&self) -> impl Iterator<Item = usize> {
        (0..self.top.width()).filter(|place| self.has_header && !self.places.contains(place))
    }

    fn warn_of_what_is_left_out(&self) {
        let names = self.unknown_places().map(|place| self.top.cell(place)).filter(|name| !name.is_empty());
        let names: Vec<_> = names.take(20).map(|name| format!("\"{}\"", excerpt(name))).collect();
        if !names.is_empty() {
            self.top.warn(format!("only {} are read, so these are ignored: {}", list(&self.columns), names.join(", ")));
        }
        let above = self.top.sheet.above(self.top.line);
        if let Some(row) = above.iter().find(|row| !row.is_remark && row.is_number(0) && row.is_number(1)) {
            row.warn(format!("the rows above the header on line {} are ignored", self.top.line));
        }
    }

    /// Names a unit or remark in the header of a column of ids.
    pub fn expect_ids(&self, columns: impl IntoIterator<Item = usize>) {
        for column in columns {
            let (unit, name) = (&self.headings[column].unit, self.columns[column][0]);
            if !["", "-", "id"].contains(&unit.as_str()) {
                self.top.warn(format!("\"{}\" is ignored: the {name} is read as an id, from 0", excerpt(unit)));
            }
        }
    }

    /// The rows of data.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>>> {
        let mut unnamed = HashSet::new();
        self.top
            .sheet
            .split(usize::MAX)
            .filter_map(move |row| row.and_then(|row| Ok(self.is_data(&row, &mut unnamed)?.then_some(row))).transpose())
    }

    /// `unnamed` are the columns without a name that have had their warning.
    fn is_data(&self, row: &Row, unnamed: &mut HashSet<usize>) -> Result<bool> {
        let Self { top, columns, has_header, .. } = self;
        if row.line < top.line + u64::from(*has_header) {
            return Ok(false);
        } else if row.is_remark {
            // Files that were joined end to end may each have their own order.
            let header = row.as_header();
            let is_header = header.width() > 2 && header.names(columns) == header.width();
            let agrees = |(index, &column): (usize, &Column)| {
                let place = header.place_of(column).unwrap_or(usize::MAX);
                place == usize::MAX
                    || (place == self.places[index]
                        && header.heading(header.cell(place)).unit == self.headings[index].unit)
            };
            return match is_header && !columns.iter().enumerate().all(agrees) {
                true => Err(row.error("this header differs from the columns above it")),
                false => Ok(false),
            };
        }
        let is_repeat = row.same_cells(top) || self.units.as_ref().is_some_and(|units| row.same_cells(units));
        if *has_header && (is_repeat || row.cells().all(is_filler)) {
            return Ok(false);
        }
        if row.width() > if *has_header { top.cells.len() } else { N } {
            return Err(
                row.error("it has more cells than there are columns; is a comma in a number or a list unquoted?")
            );
        }
        let is_short = top.sheet.delimiter == b' ' && row.width() < top.width();
        if is_short
            && self.unknown_places().any(|place| self.places.iter().any(|known| (place..top.width()).contains(known)))
        {
            return Err(row.error("it has fewer cells than the header, and spaces do not show which; use commas"));
        }
        for place in (0..row.width()).filter(|&place| *has_header && top.cell(place).is_empty()) {
            if !row.cell(place).is_empty() && unnamed.insert(place) {
                row.warn(format!("column {} has no name, and is ignored", place + 1));
            }
        }
        let looks_like_a_row =
            |line: &str| line.starts_with(char::is_numeric) && line.contains(top.sheet.delimiter as char);
        if row.cells().any(|cell| cell.lines().skip(1).any(looks_like_a_row)) {
            row.warn("a quoted cell runs on over lines that look like rows, and they are ignored");
        }
        Ok(true)
    }
}
