//! Finds the cells of a Liberty file, and the few attributes by which nocgen chooses among them.

use std::ops::Range;

/// The attributes that mark a cell as not for ordinary logic.
const SPECIAL: [&str; 5] = ["dont_use", "is_isolation_cell", "is_level_shifter", "always_on", "pad_cell"];

#[derive(Debug, Default)]
pub struct Cell<'a> {
    pub name: &'a str,
    /// The whole group, in the file's text.
    pub span: Range<usize>,
    pub area: f64,
    pub is_special: bool,
    pins: Vec<Pin<'a>>,
}

#[derive(Debug, Default)]
struct Pin<'a> {
    name: &'a str,
    direction: &'a str,
    function: &'a str,
}

impl Cell<'_> {
    fn pins(&self, direction: &str) -> Vec<&Pin<'_>> {
        self.pins.iter().filter(|pin| pin.direction == direction).collect()
    }

    /// Whether it is a buffer or an inverter.
    pub fn has_one_input(&self) -> bool {
        self.pins("input").len() == 1 && self.pins("output").len() == 1
    }

    pub fn is_buffer(&self) -> bool {
        self.has_one_input()
            && self.pins("output")[0].function.trim_matches(['(', ')', ' ']) == self.pins("input")[0].name
    }
}

/// Each word, string and mark with its offset. Strings keep their quotes, and comments are left out.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || c == '\\';
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[end..].trim_start_matches(is_gap);
            let through = |skip: usize, close: &str| Some(skip + rest[skip..].find(close)? + close.len());
            let length = match rest.as_bytes() {
                [] => return None,
                [b'/', b'*', ..] => through(2, "*/"),
                [b'/', b'/', ..] => through(2, "\n"),
                [b'"', ..] => through(1, "\""),
                _ => rest.find(|c| is_gap(c) || "(){}:;,\"".contains(c)).map(|length| length.max(1)),
            };
            let (start, token) = (text.len() - rest.len(), &rest[..length.unwrap_or(rest.len())]);
            end = start + token.len();
            if !token.starts_with("/*") && !token.starts_with("//") {
                return Some((start, token));
            }
        }
    })
}

pub fn cells(text: &str) -> Vec<Cell<'_>> {
    let (mut cells, mut groups) = (Vec::<Cell>::new(), Vec::new());
    // The two tokens before this one, and the kind and first argument of the latest `kind (argument)`.
    let (mut before, mut head) = ([(0, ""); 2], ((0, ""), ""));
    for (offset, token) in tokens(text) {
        let value = token.trim_matches('"');
        match (token, before[1].1, &groups[..], cells.last_mut()) {
            (_, "(", ..) => head = (before[0], value),
            ("{", _, path, cell) => {
                let ((start, kind), name) = head;
                match (path, kind, cell) {
                    (["library"], "cell", _) => cells.push(Cell { name, span: start..text.len(), ..Cell::default() }),
                    (["library", "cell"], "pin", Some(cell)) => cell.pins.push(Pin { name, ..Pin::default() }),
                    _ => {}
                }
                groups.push(kind);
            }
            ("}", _, path, cell) => {
                if let (["library", "cell"], Some(cell)) = (path, cell) {
                    cell.span.end = offset + 1;
                }
                groups.pop();
            }
            (_, ":", ["library", "cell", inner @ ..], Some(cell)) => match (inner, before[0].1, cell.pins.last_mut()) {
                ([], "area", _) => cell.area = value.parse().unwrap_or_default(),
                ([], attribute, _) => cell.is_special |= value == "true" && SPECIAL.contains(&attribute),
                (["pin"], "direction", Some(pin)) => pin.direction = value,
                (["pin"], "function", Some(pin)) => pin.function = value,
                _ => {}
            },
            _ => {}
        }
        before = [before[1], (offset, token)];
    }
    cells
}

#[cfg(test)]
mod tests {
    #[test]
    fn braces_in_comments_and_strings_end_no_cell() {
        let buffer = r#"cell ("b") { /* } */ area : 2.5; note : "}"; pin (A) { direction : "input"; }
            pin ("X") { direction : output; function : "(A)"; timing () { area : 9; } } }"#;
        let text = format!("library (l) {{ /* cell (old) {{ */ {buffer} cell(iso){{is_isolation_cell:true;}} }}");
        let [first, second] = &super::cells(&text)[..] else { panic!("there are two cells") };
        assert_eq!((first.name, first.area, &text[first.span.clone()]), ("b", 2.5, buffer));
        assert!(first.is_buffer() && !first.is_special && second.is_special && !second.is_buffer());
    }
}
