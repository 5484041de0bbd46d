//! Which packets of a trace wait for which.

use std::collections::HashMap;

use crate::analysis::order_or_cycle;
use crate::config::{Row, Table, excerpt};
use crate::error::Result;

/// What may stand between the ids of a list, besides spaces. Python writes its lists with the brackets and quotes.
const SEPARATORS: [char; 12] = ['+', ';', ',', '|', '[', ']', '(', ')', '{', '}', '\'', '"'];
const MOST_LISTED: usize = 8;

/// All by a packet's place in the trace.
#[derive(Clone, Debug)]
pub struct Waits {
    /// As they are written, which may be not at all.
    pub ids: Vec<String>,
    /// How many packets it waits for.
    pub counts: Vec<usize>,
    /// The packets that wait for it.
    pub followers: Vec<Vec<usize>>,
}

/// Each id's place in the trace, and its line.
type Places = HashMap<String, (usize, u64)>;

/// `id` and `list` are the places of the two columns.
pub fn read<const N: usize>(table: &Table<N>, [id, list]: [usize; 2]) -> Result<Waits> {
    let (mut ids, mut places) = (Vec::new(), Places::new());
    for row in table.rows() {
        let row = row?;
        let earlier = id_in(&row, id)?.and_then(|name| places.insert(name, (ids.len(), row.line)));
        if let Some((_, line)) = earlier {
            return Err(row.error(format!("the packet on line {line} also has the id \"{}\"", excerpt(row.cell(id)))));
        }
        ids.push(row.cell(id).to_owned());
    }
    let (mut counts, mut followers) = (Vec::new(), vec![Vec::new(); ids.len()]);
    for (place, row) in table.rows().enumerate() {
        let row = row?;
        let is_shifted = table.top.cell(list + 1).is_empty() || row.cells().len() > table.top.cells().len();
        if is_shifted && places.contains_key(&plain(row.cell(list + 1))) {
            return Err(row.error("the list in waits_for runs on into the next column; join its ids with +"));
        }
        let awaited = listed_in(&row, list, &places)?;
        if awaited.contains(&place) {
            return Err(row.error(format!("the packet \"{}\" waits for itself", excerpt(&ids[place]))));
        }
        counts.push(awaited.len());
        awaited.into_iter().for_each(|other| followers[other].push(place));
    }
    let Err(mut circle) = order_or_cycle(ids.len(), |place| followers[place].clone()) else {
        return Ok(Waits { ids, counts, followers });
    };
    circle[1..].reverse();
    let quoted = |place: &usize| format!("\"{}\"", excerpt(&ids[*place]));
    let mut names: Vec<_> = circle.iter().take(MOST_LISTED).map(quoted).collect();
    names.extend((circle.len() > MOST_LISTED).then(|| format!("{} more", circle.len() - MOST_LISTED)));
    let row = table.rows().nth(circle[0]).transpose()?.unwrap_or_else(|| table.top.clone());
    Err(row.error(format!(
        "these packets each wait for the next, so none can start: {}, and {} again",
        names.join(", "),
        names[0]
    )))
}

fn is_blank(cell: &str) -> bool {
    ["", "-"].contains(&cell)
}

/// A cell that holds a whole number, in whatever format a spreadsheet gave it.
fn number_in(row: &Row, column: usize) -> Option<String> {
    row.is_number(column).then(|| row.whole(column, "id", 0..=u64::MAX - 1).ok()).flatten().map(|id| id.to_string())
}

/// `007` and `7.0` are `7`, since a spreadsheet turns one into another.
fn plain(id: &str) -> String {
    let whole = id.split_once('.').filter(|(_, fraction)| ["0", "00"].contains(fraction)).map_or(id, |parts| parts.0);
    whole.parse::<u64>().map_or_else(|_| id.to_owned(), |number| number.to_string())
}

fn id_in(row: &Row, column: usize) -> Result<Option<String>> {
    let cell = row.cell(column);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_name = cell.chars().all(|c| is_word(c) || "-.:/".contains(c));
    match number_in(row, column) {
        _ if is_blank(cell) => Ok(None),
        Some(number) if cell.starts_with(is_word) => Ok(Some(number)),
        None if cell.starts_with(is_word) && is_name => Ok(Some(cell.to_owned())),
        _ => Err(row.error(format!(
            "the id \"{}\" must be a whole number, or a word of letters, digits and _ that may have - . : / inside",
            excerpt(cell)
        ))),
    }
}

/// The places of the packets that a cell names, each once.
fn listed_in(row: &Row, column: usize, places: &Places) -> Result<Vec<usize>> {
    let cell = row.cell(column);
    let names = cell.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)).filter(|name| !is_blank(name));
    let place_of = |name| places.get(&plain(name)).map(|found| found.0).ok_or(name);
    let list: Result<Vec<_>, _> = names.map(place_of).collect();
    let as_number = number_in(row, column).and_then(|number| Some((places.get(&number)?.0, number)));
    let doubt = |other: &str| {
        row.error(format!(
            "waits_for \"{cell}\" could be a list or {other}; join ids with +, and write numbers plainly"
        ))
    };
    match (list, as_number) {
        (Ok(list), Some((place, number))) if list != [place] => Err(doubt(&format!("the packet {number}"))),
        (_, Some((place, _))) => Ok(vec![place]),
        (Err(name), None) => Err(row.error(format!("it waits for \"{}\", and no packet has that id", excerpt(name)))),
        // Such a spreadsheet saves the list 1,20 as 1,2.
        (Ok(_), None) if row.may_have_a_decimal_comma(column) => Err(doubt("a number with a decimal comma")),
        (Ok(mut list), None) => {
            list.sort_unstable();
            list.dedup();
            Ok(list)
        }
    }
}
