//! The attributes that shape a network, and a warning for those that might be meant to.

use std::borrow::Cow;

use super::tokens::Tokens;
use crate::config::custom_rules::FileError;
use crate::config::{excerpt, limits, text};

const MOST_NAMED: usize = 10;
/// Graphviz's own, in lower case. `weight` and `len` are left out, since people use them for a link's cost.
const FOR_DRAWING: &str = include_str!("drawing_attributes.txt");

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Graph,
    Node,
    Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Back,
    Both,
}

/// Each is `None` where it is not mentioned. An inner `None` is the empty value, which restores the usual one.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    pub endpoints: Option<Option<usize>>,
    pub direction: Option<Option<Direction>>,
    pub is_invisible: Option<bool>,
}

impl Attributes {
    pub fn or(self, other: Self) -> Self {
        Self {
            endpoints: self.endpoints.or(other.endpoints),
            direction: self.direction.or(other.direction),
            is_invisible: self.is_invisible.or(other.is_invisible),
        }
    }
}

/// Reads attributes, and remembers those that it ignores.
pub struct Reader {
    for_drawing: std::collections::HashSet<&'static str>,
    ignored: Vec<(String, usize)>,
}

impl Reader {
    pub fn new() -> Self {
        Self { for_drawing: FOR_DRAWING.split_whitespace().collect(), ignored: Vec::new() }
    }

    /// Any lists in brackets, and the `key` that tells parallel edges apart.
    pub fn lists<'a>(
        &mut self,
        tokens: &mut Tokens<'a>,
        owner: Owner,
    ) -> Result<(Attributes, Option<Cow<'a, str>>), FileError> {
        let (mut attributes, mut key) = (Attributes::default(), None);
        while tokens.take("[")? {
            while !tokens.take("]")? {
                if tokens.take(",")? || tokens.take(";")? {
                    continue;
                }
                let name = tokens.name()?.text;
                let value = if tokens.take("=")? { tokens.name()?.text } else { "".into() };
                if owner == Owner::Edge && name == "key" {
                    key = Some(readable(value, tokens.line)?);
                } else {
                    attributes = self.one(owner, &name, &value, tokens.line)?.or(attributes);
                }
            }
        }
        Ok((attributes, key))
    }

    pub fn one(&mut self, owner: Owner, name: &str, value: &str, line: usize) -> Result<Attributes, FileError> {
        let (name, mut set) = (name.to_lowercase(), Attributes::default());
        let refuse = |wanted: String| (line, format!("`{name}` takes {wanted}, not `{}`", excerpt(value)));
        match (name.as_str(), owner) {
            ("endpoints", Owner::Node) if value.is_empty() => set.endpoints = Some(None),
            ("endpoints", Owner::Node) => {
                let count = value.trim().parse().ok().filter(|&count| count <= limits::PORTS);
                set.endpoints = Some(Some(count.ok_or_else(|| refuse(format!("0 to {}", limits::PORTS)))?));
            }
            ("dir", Owner::Edge) => {
                set.direction = Some(match value.to_lowercase().as_str() {
                    "" => None,
                    "forward" => Some(Direction::Forward),
                    "back" => Some(Direction::Back),
                    "both" | "none" => Some(Direction::Both),
                    _ => return Err(refuse("forward, back, both or none".into())),
                });
            }
            ("style", _) => set.is_invisible = Some(value.contains("invis")),
            (name, _) if self.for_drawing.contains(name) => {}
            (name, Owner::Graph) => self.ignore(name, "a graph", line),
            (name, Owner::Node) => self.ignore(name, "a node", line),
            (name, Owner::Edge) => self.ignore(name, "an edge", line),
        }
        Ok(set)
    }

    fn ignore(&mut self, name: &str, owner: &str, line: usize) {
        if self.ignored.len() <= MOST_NAMED {
            let what = format!("`{}` on {owner}", excerpt(name));
            self.ignored.extend(self.ignored.iter().all(|known| known.0 != what).then_some((what, line)));
        }
    }

    pub fn warning(&self) -> Option<String> {
        let named = listed(self.ignored.iter().map(|(what, line)| format!("{what} (line {line})")))?;
        Some(format!("only a node's `endpoints` and an edge's `dir` shape the network, so these are ignored: {named}"))
    }
}

/// The first few, if there are any.
pub fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let named: Vec<_> = items.by_ref().take(MOST_NAMED).collect();
    (!named.is_empty()).then(|| named.join(", ") + if items.next().is_some() { " and more" } else { "" })
}

/// Two garbled names could pass for one.
pub fn readable(name: Cow<str>, line: usize) -> Result<Cow<str>, FileError> {
    match text::is_garbled(&name) {
        true => Err((line, format!("the name `{}` cannot be read; {}", excerpt(&name), text::SAVE_AS_UTF8))),
        false => Ok(name),
    }
}
