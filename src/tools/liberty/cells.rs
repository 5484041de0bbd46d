//! Finds the cells of a Liberty file, and the few attributes by which nocgen chooses among them.

use std::ops::Range;

use super::syntax::{Group, parse};

/// The attributes that mark a cell as not for ordinary logic.
const SPECIAL: [&str; 5] = ["dont_use", "is_isolation_cell", "is_level_shifter", "always_on", "pad_cell"];

#[derive(Debug)]
pub struct Cell<'a> {
    pub name: &'a str,
    /// The whole group, in the file's text.
    pub span: Range<usize>,
    pub area: f64,
    pub is_special: bool,
    inputs: Vec<&'a str>,
    /// By output.
    functions: Vec<&'a str>,
}

impl<'a> Cell<'a> {
    fn of(group: &Group<'a>) -> Self {
        let pins = |direction| group.groups("pin").filter(move |pin| pin.value("direction") == Some(direction));
        Self {
            name: group.name(),
            span: group.span.clone(),
            area: group.value("area").and_then(|area| area.parse().ok()).unwrap_or_default(),
            is_special: SPECIAL.iter().any(|mark| group.value(mark) == Some("true")),
            inputs: pins("input").map(Group::name).collect(),
            functions: pins("output").map(|pin| pin.value("function").unwrap_or_default()).collect(),
        }
    }

    /// Whether it is a buffer or an inverter.
    pub fn has_one_input(&self) -> bool {
        self.inputs.len() == 1 && self.functions.len() == 1
    }

    pub fn is_buffer(&self) -> bool {
        self.has_one_input() && self.functions[0].trim_matches(['(', ')', ' ']) == self.inputs[0]
    }
}

pub fn cells(text: &str) -> Vec<Cell<'_>> {
    parse(text).groups("library").flat_map(|library| library.groups("cell")).map(Cell::of).collect()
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
