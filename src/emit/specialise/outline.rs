//! A module's parameters, instances and generate branches. All else stays text.
//! It relies on the layout of nocgen's own Verilog: a line for each parameter, and `end` as deep as its `if`.

use std::iter::Peekable;
use std::str::SplitInclusive;

use super::constants::tokens;

type Lines<'a> = Peekable<SplitInclusive<'a, char>>;

#[derive(Clone, Debug)]
pub struct Outline {
    /// Up to and including `module name`.
    pub opening: String,
    pub parameters: Vec<Parameter>,
    /// From the port list's `(` to its `);`.
    pub ports: String,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// Such as `[0:0] `, or nothing.
    pub range: String,
    pub default: String,
    /// The lines of comment above it, and the comment beside it.
    pub above: String,
    pub beside: String,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// The lines of comment above it.
    pub above: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Line(String),
    /// A `localparam` or a `genvar` statement.
    Declaration(String),
    Instance {
        module: String,
        text: String,
    },
    Branches {
        indent: String,
        arms: Vec<Arm>,
    },
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// `None` for the last `else`.
    pub condition: Option<String>,
    pub label: String,
    pub body: Vec<Item>,
}

pub fn code(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim()
}

/// The words that a text uses, but for the names of the parameters and ports that it connects to.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let previous = [""].into_iter().chain(tokens(code(line)));
        tokens(code(line)).zip(previous).filter(|pair| pair.1 != ".").map(|pair| pair.0)
    })
}

/// Cuts at each comma that is in no bracket.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_cut = |c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    };
    text.split(is_cut).collect()
}

/// The name and the value in `[7:0] NAME = value`.
pub fn definition(text: &str) -> (&str, &str) {
    let (left, value) = text.split_once(" = ").unwrap_or((text, ""));
    (left.trim_end().rsplit([' ', ']']).next().unwrap_or_default(), value.trim())
}

/// What a `localparam` or `genvar` statement defines.
pub fn definitions(statement: &str) -> Vec<(String, String)> {
    let text = statement.lines().map(code).collect::<Vec<_>>().join(" ");
    let parts = split_list(text.trim_end_matches(';')).into_iter().map(definition);
    parts.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

/// An instance's text before, inside and after its `#(...)`.
fn around_overrides(instance: &str) -> Option<[&str; 3]> {
    let (before, rest) = instance.split_once("#(")?;
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some([before, &rest[..end], &rest[end + 1..]])
}

fn named(connection: &str) -> (&str, &str) {
    let (name, value) = connection.trim().trim_start_matches('.').split_once('(').unwrap_or_default();
    (name.trim(), value.strip_suffix(')').unwrap_or(value))
}

/// Each parameter that an instance sets, and its value.
pub fn overrides(instance: &str) -> Vec<(&str, &str)> {
    around_overrides(instance).map_or(Vec::new(), |[_, list, _]| split_list(list).into_iter().map(named).collect())
}

pub fn without_overrides(instance: &str, is_gone: impl Fn(&str) -> bool) -> String {
    let Some([before, list, after]) = around_overrides(instance) else { return instance.to_owned() };
    let (mut kept, mut line_start) = (Vec::new(), None);
    for connection in split_list(list.trim_end()) {
        let space = &connection[..connection.len() - connection.trim_start().len()];
        if space.contains('\n') || kept.is_empty() && line_start.is_none() {
            line_start = Some(space);
        }
        if !is_gone(named(connection).0) {
            kept.push(format!("{}{}", line_start.take().unwrap_or(space), connection.trim_start()));
        }
    }
    match kept.is_empty() {
        true => format!("{before}{}", after.trim_start()),
        false => format!("{before}#({}{}){after}", kept.join(","), &list[list.trim_end().len()..]),
    }
}

impl Outline {
    /// Instances are recognised only of the modules that `is_module` names.
    pub fn read(text: &str, is_module: &dyn Fn(&str) -> bool) -> Self {
        let lines = &mut text.split_inclusive('\n').peekable();
        let mut opening = until(lines, |line| line.starts_with("module "));
        let mut parameters = Vec::new();
        let mut ports = if opening.ends_with(" #(\n") {
            opening.truncate(opening.len() - " #(\n".len());
            loop {
                let (above, mut line) = (comments(lines), lines.next().unwrap_or_default().to_owned());
                // A long constant takes several lines.
                if code(&line).ends_with('{') {
                    line += &until(lines, |line| line.contains('}'));
                }
                let Some(declared) = code(&line).strip_prefix("parameter ") else { break line[1..].to_owned() };
                let (name, default) = definition(declared.trim_end_matches(','));
                let range = declared.split_once(" = ").map_or("", |parts| parts.0.trim_end().trim_end_matches(name));
                let beside = line.split_once("//").map_or("", |parts| parts.1.trim());
                let [name, range, default, beside] = [name, range, default, beside].map(String::from);
                parameters.push(Parameter { name, range, default, above, beside });
            }
        } else {
            opening.split_off(opening.trim_end().rfind(' ').unwrap_or_default())
        };
        ports += &until(lines, |line| code(line).ends_with(");"));
        Self { opening, parameters, ports, body: items(lines, "no indent", is_module) }
    }

    /// All but the body.
    pub fn header(&self) -> String {
        let line = |(index, parameter): (usize, &Parameter)| {
            let comma = if index + 1 < self.parameters.len() { "," } else { "" };
            parameter.declared("    parameter", comma)
        };
        let list: String = self.parameters.iter().enumerate().map(line).collect();
        let list = if list.is_empty() { list } else { format!(" #(\n{list})") };
        format!("{}{list}{}", self.opening, self.ports)
    }
}

impl Parameter {
    pub fn declared(&self, keyword: &str, end: &str) -> String {
        let Self { name, range, default, above, beside } = self;
        let beside = if beside.is_empty() { String::new() } else { format!("  // {beside}") };
        format!("{above}{keyword} {range}{name} = {default}{end}{beside}\n")
    }
}

fn comments(lines: &mut Lines) -> String {
    std::iter::from_fn(|| lines.next_if(|line| line.trim_start().starts_with("//"))).collect()
}

/// The lines up to and including the first that ends something.
fn until(lines: &mut Lines, ends: impl Fn(&str) -> bool) -> String {
    let mut text = String::new();
    lines.find(|line| {
        text += line;
        ends(line)
    });
    text
}

/// The condition and the label in `if (condition) begin : label` or `begin : label`.
fn arm_opening(text: &str) -> Option<(Option<String>, String)> {
    let (start, label) = text.rsplit_once("begin : ")?;
    let condition = start.strip_prefix("if (").and_then(|rest| rest.strip_suffix(") "));
    (start.is_empty() || condition.is_some()).then(|| (condition.map(String::from), label.to_owned()))
}

/// Reads up to the `end` at this indent.
fn items(lines: &mut Lines, indent: &str, is_module: &dyn Fn(&str) -> bool) -> Vec<Item> {
    let mut found = Vec::new();
    loop {
        let above = comments(lines);
        let ends = |line: &&str| line.strip_prefix(indent).is_some_and(|rest| rest.starts_with("end"));
        let Some(&line) = lines.peek().filter(|line| !ends(line)) else {
            found.extend((!above.is_empty()).then(|| Item { above, kind: Kind::Line(String::new()) }));
            return found;
        };
        let first = line.split_whitespace().next().unwrap_or_default();
        let kind = if ["localparam", "genvar"].contains(&first) {
            Kind::Declaration(until(lines, |line| code(line).ends_with(';')))
        } else if is_module(first) {
            Kind::Instance { module: first.to_owned(), text: until(lines, |line| code(line).ends_with(';')) }
        } else if first == "if" && arm_opening(code(line)).is_some() {
            branches(lines, is_module)
        } else {
            Kind::Line(until(lines, |_| true))
        };
        found.push(Item { above, kind });
    }
}

fn branches(lines: &mut Lines, is_module: &dyn Fn(&str) -> bool) -> Kind {
    let mut line = lines.next().unwrap_or_default();
    let (indent, mut arms) = (line[..line.len() - line.trim_start().len()].to_owned(), Vec::new());
    while let Some((condition, label)) = arm_opening(code(line).trim_start_matches("end else ")) {
        arms.push(Arm { condition, label, body: items(lines, &indent, is_module) });
        line = lines.next().unwrap_or_default();
    }
    Kind::Branches { indent, arms }
}

pub fn print(items: &[Item]) -> String {
    let mut text = String::new();
    for Item { above, kind } in items {
        text += above;
        match kind {
            Kind::Line(own) | Kind::Declaration(own) | Kind::Instance { text: own, .. } => text += own,
            Kind::Branches { indent, arms } => {
                for (index, Arm { condition, label, body }) in arms.iter().enumerate() {
                    let start = if index == 0 { "" } else { "end else " };
                    let condition = condition.as_ref().map_or(String::new(), |condition| format!("if ({condition}) "));
                    text += &format!("{indent}{start}{condition}begin : {label}\n{}", print(body));
                }
                text += &format!("{indent}end\n");
            }
        }
    }
    text
}
