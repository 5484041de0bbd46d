//! A traffic matrix with a row for each source and a column for each destination.

use super::files::{DESTINATION, SOURCE};
use super::units::RATE;
use crate::config::text::is_garbled;
use crate::config::{Column, Heading, Row, Sheet, excerpt, words};
use crate::error::Result;

pub struct Square<'a> {
    /// The column labels, or the first row if there are none.
    pub top: Row<'a>,
    /// The unit in the corner.
    pub heading: Heading,
    rows: Vec<Row<'a>>,
    /// The place of the first rate in a row.
    first_column: usize,
    row_ids: Vec<usize>,
    column_ids: Vec<usize>,
    is_transposed: bool,
    /// Says how labels that are not ids were taken.
    pub warning: Option<String>,
    /// Its first row or column could be labels.
    pub may_lack_a_row: bool,
}

/// A label, and the row that it stands in.
type Label<'a> = (&'a str, &'a Row<'a>);

fn starts_with_a_word(row: &Row) -> bool {
    row.cell(0).contains(char::is_alphabetic) && !row.is_number(0)
}

fn is_title(row: &Row) -> bool {
    row.width() == 1 && starts_with_a_word(row)
}

fn is_total(cell: &str) -> bool {
    ["total", "totals", "sum", "grand total", "all"].contains(&cell.to_lowercase().as_str())
}

impl<'a> Square<'a> {
    pub fn read(sheet: &'a Sheet, size: usize) -> Result<Self> {
        let (mut rows, width) = rows_and_width(sheet, size)?;
        let top = rows[0].clone();
        let first_column = width.saturating_sub(size);
        let labels = (rows.len() > size).then(|| rows.remove(0));
        if let Some(row) = rows.iter().find(|row| row.cells().len() < size + first_column) {
            let (found, wanted) = (row.cells().len(), size + first_column);
            return Err(row.error(format!("it has {found} cells, but a matrix for {size} endpoints needs {wanted}")));
        }
        // NumPy writes labels as a remark.
        let remark = sheet.above(top.line).pop().filter(Row::is_remark).map(|remark| remark.as_header());
        let row_labels: Vec<_> = rows.iter().filter(|_| first_column > 0).map(|row| (row.cell(0), row)).collect();
        let labels = labels.or(remark.filter(|remark| {
            let found = labels_of(remark, size, first_column);
            let labels_a_row = |label: &Label| row_labels.iter().any(|other| other.0 == label.0);
            // A row of rates that is commented out is no header.
            let is_rates = found.iter().all(|label| label.0.parse::<f64>().is_ok()) && given_ids(&found).is_err();
            remark.width() <= size + first_column
                && !is_rates
                && (numbers(&found).is_some() || found.iter().all(labels_a_row))
        }));
        let column_labels = labels.as_ref().map_or(vec![], |row| labels_of(row, size, first_column));
        let ([row_ids, column_ids], warning) = ids([&row_labels, &column_labels], size)?;
        let may_lack_a_row = match (&labels, first_column) {
            (None, 0) => could_be_labels(&rows),
            // Names on one side could be a corner and the names of one endpoint too few.
            (None, _) => warning.is_some() && (0..2).any(|from| counts(top.cells().skip(1).take(size), from)),
            (Some(_), 0) => warning.is_some() && (0..2).any(|from| counts(rows.iter().map(|row| row.cell(0)), from)),
            _ => false,
        };
        let corner = labels.as_ref().filter(|row| first_column > 0 && row.width() > size).map_or("", |row| row.cell(0));
        let mut heading = Heading::default();
        if RATE.has_other_unit_in(corner) {
            let Heading { name, unit, .. } = Heading::of(corner);
            heading.unit = if unit.is_empty() { name } else { unit };
        }
        let is_transposed = is_transposed(corner, &top)?;
        Ok(Self { top, heading, rows, first_column, row_ids, column_ids, is_transposed, warning, may_lack_a_row })
    }

    /// The row, the column, and the source and destination, of each cell that is filled in.
    pub fn cells(&self) -> impl Iterator<Item = (&Row<'a>, usize, (usize, usize))> {
        self.rows.iter().zip(&self.row_ids).flat_map(move |(row, &down)| {
            let columns = (self.first_column..).zip(&self.column_ids);
            columns.filter(|(column, _)| !["", "-"].contains(&row.cell(*column))).map(move |(column, &across)| {
                (row, column, if self.is_transposed { (across, down) } else { (down, across) })
            })
        })
    }
}

/// The rows without titles and totals, and the columns that they fill. Each is `size`, or one more for labels.
fn rows_and_width(sheet: &Sheet, size: usize) -> Result<(Vec<Row<'_>>, usize)> {
    let mut rows: Vec<Row> = Vec::new();
    for row in sheet.rows().skip_while(|row| row.as_ref().is_ok_and(is_title)).take(size + 3) {
        rows.push(row?);
    }
    let has_totals = rows.len() > size;
    rows.pop_if(|row| has_totals && is_total(row.cell(0)));
    let (Some(top), Some(last)) = (rows.first(), rows.last()) else { return Err(sheet.error("it has no rates")) };
    let end = top.cells().rposition(is_total).filter(|&column| column >= size).unwrap_or(usize::MAX);
    let widest = rows.iter().rev().max_by_key(|row| row.width().min(end)).unwrap_or(top);
    let width = widest.width().min(end);
    let (row, found) = match rows.len() {
        _ if width > size + 1 => (widest, format!("this row has {width} cells")),
        count if count > size + 1 => match rows[1..].iter().find(|row| !(0..width).any(|cell| row.is_number(cell))) {
            Some(row) => (row, "this row has none, and only the first may hold labels".to_owned()),
            None => (last, "there are more rows".to_owned()),
        },
        count if count > size && width == size && rows[1..].iter().all(starts_with_a_word) => {
            (last, format!("this row has a label and {}", size - 1))
        }
        count if count < size => (last, format!("the file ends after {count}")),
        _ => return Ok((rows, width)),
    };
    Err(row.error(format!("a matrix for {size} endpoints has {size} rows of {size} rates, but {found}")))
}

/// R and aligned text leave out the corner.
fn labels_of<'a>(row: &'a Row, size: usize, first_column: usize) -> Vec<Label<'a>> {
    let first = if row.cells().len() == size { 0 } else { first_column };
    (first..first + size).map(|column| (row.cell(column), row)).collect()
}

fn counts<'a>(cells: impl Iterator<Item = &'a str>, from: usize) -> bool {
    cells.zip(from..).all(|(cell, id)| cell.parse() == Ok(id))
}

/// Whether rates without labels look like a labelled matrix that is a row or a column short.
fn could_be_labels(rows: &[Row]) -> bool {
    let (across, down) = (|| rows[0].cells().take(rows.len()), || rows.iter().map(|row| row.cell(0)));
    let surround_a_corner = |from| counts(across().skip(1), from) && counts(down().skip(1), from);
    let has_corner = rows[0].cell(0).is_empty() && (0..2).any(surround_a_corner);
    rows.len() > 2 && (has_corner || counts(across(), 0) || counts(down(), 0))
}

/// The numbers of labels that differ in nothing else, such as `n0`, `n10` and `n2`.
fn numbers(labels: &[Label]) -> Option<Vec<usize>> {
    let stem = |label: &str| label.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let first = stem(labels.first()?.0);
    let number = |&(label, _): &Label| match label.replace(',', ".").parse::<f64>() {
        Ok(number) => (number.fract() == 0.0 && number >= 0.0).then_some(number as usize),
        Err(_) if stem(label) == first => label.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok(),
        Err(_) => None,
    };
    labels.iter().map(number).collect()
}

/// The ids that the labels of one side give, or `None` if they are names, or absent.
fn given_ids(labels: &[Label]) -> Result<Option<Vec<usize>>> {
    let (numbers, size) = (numbers(labels), labels.len());
    let refuse = |place: usize, why: &str| {
        let (label, row) = labels[place];
        Err(row.error(format!(
            "the label \"{}\" {why}; label the endpoints 0 to {} in the first row and column",
            excerpt(label),
            size - 1
        )))
    };
    if let Some(place) = labels.iter().position(|label| is_garbled(label.0) || label.0.is_empty()) {
        return refuse(place, "cannot be read");
    }
    let is_bare = |label: &Label| {
        !label.0.contains(char::is_alphabetic) && label.0.replace([',', '%'], "").parse::<f64>().is_ok()
    };
    let bare = labels.iter().position(is_bare);
    let Some(numbers) = numbers else {
        return bare.map_or(Ok(None), |place| refuse(place, "stands among others that are no ids"));
    };
    let mut seen = vec![false; size];
    match numbers.iter().position(|&id| id >= size || std::mem::replace(&mut seen[id], true)) {
        None => Ok(Some(numbers)),
        // Such as `cpu1` to `cpu4`, whose order and numbers agree.
        Some(_) if bare.is_none() && numbers.is_sorted_by(|a, b| a < b) => Ok(None),
        Some(place) => refuse(place, if numbers[place] < size { "is there twice" } else { "names no endpoint" }),
    }
}

/// The id of each row and of each column. A side without ids counts from 0, unless the other side casts doubt on that.
fn ids(sides: [&[Label]; 2], size: usize) -> Result<([Vec<usize>; 2], Option<String>)> {
    let given = [given_ids(sides[0])?, given_ids(sides[1])?];
    let mut warning = None;
    for (side, other) in [(0, 1), (1, 0)].into_iter().filter(|&(side, _)| given[side].is_none()) {
        let places: std::collections::HashMap<_, _> = sides[side].iter().map(|label| label.0).zip(0..).collect();
        let is_misplaced = |&(place, (label, _)): &(usize, &Label)| match &given[other] {
            Some(ids) => ids[place] != place,
            None => places.get(label).is_some_and(|&found| found != place) && sides[side][place].0 != *label,
        };
        if let Some((_, (label, row))) = sides[other].iter().enumerate().find(is_misplaced) {
            return Err(row.error(format!(
                "the label \"{}\" leaves the order of the endpoints in doubt; label both rows and columns 0 to {}",
                excerpt(label),
                size - 1
            )));
        }
        if let [(first, _), .., (last, _)] = sides[side] {
            let (first, last, id) = (excerpt(first), excerpt(last), size - 1);
            warning =
                Some(format!("the labels are not ids, so \"{first}\" to \"{last}\" are taken as endpoints 0 to {id}"));
        }
    }
    Ok((given.map(|ids| ids.unwrap_or_else(|| (0..size).collect())), warning))
}

/// A corner such as `dst\src` names the rows first.
fn is_transposed(corner: &str, top: &Row) -> Result<bool> {
    let words = words(corner);
    let place = |column: Column| words.iter().position(|word| column.contains(&word.trim_end_matches('s')));
    match (place(SOURCE), place(DESTINATION)) {
        (Some(source), Some(dest)) => Ok(dest < source),
        (None, Some(_)) => Err(top.error(format!(
            "\"{}\" could name the rows or the columns; write source\\destination if each row is a source, or else \
             destination\\source",
            excerpt(corner)
        ))),
        _ => Ok(false),
    }
}
