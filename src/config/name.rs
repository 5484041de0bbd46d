//! The design's name: the only text of the user's that reaches generated files.

use std::path::Path;

use super::diagnostic::{Code, Problem, excerpt};
use super::keys::{NAME, limits};

const RESERVED: &str = include_str!("reserved_words.txt");

fn is_reserved(name: &str) -> bool {
    let is_port = name.starts_with("s_axis_t") || name.starts_with("m_axis_t");
    let words = RESERVED.lines().filter(|line| !line.starts_with('#'));
    is_port || words.flat_map(str::split_whitespace).any(|word| word == name)
}

pub fn check(name: String) -> Result<String, Problem> {
    let legal = legalize(&name);
    if legal == name {
        return Ok(name);
    }
    let why = if is_reserved(&name) {
        "is a Verilog or SystemVerilog keyword, or a port of the top module".to_owned()
    } else if name.len() > limits::NAME_LENGTH {
        format!("is longer than {} characters", limits::NAME_LENGTH)
    } else {
        "is not an identifier: ASCII letters, digits and _, with no digit first".to_owned()
    };
    let message = format!("the name \"{}\" {why}", excerpt(&name));
    Err(Problem::new(NAME.path, Code::BadName, message, format!("write name = \"{legal}\"")))
}

pub fn from_path(path: &Path) -> String {
    legalize(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn legalize(text: &str) -> String {
    let mut name: String = text.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if name.is_empty() {
        name.push_str("noc");
    } else if name.starts_with(|c: char| c.is_ascii_digit()) || is_reserved(&name) {
        name.insert_str(0, "noc_");
    }
    name.truncate(limits::NAME_LENGTH);
    name
}
