//! The config as written: each dotted key with its value and its place in the text.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::diagnostic::{self, Code, Complaint, Diagnostic, Place, Problem, Source, excerpt};
use super::{keys, text};
use crate::error::Result;

#[derive(Clone, Debug)]
pub enum Value {
    Flag(bool),
    Integer(i128),
    Text(String),
    List(Vec<Value>),
    /// A kind of TOML value that no key takes, with its name for messages.
    Other(&'static str),
}

impl Value {
    /// Reads TOML value syntax. Anything else is text, since shells strip quotes.
    pub fn from_loose_text(text: &str) -> Self {
        match DeValue::parse(text).map(|value| Self::from_toml(value.get_ref())) {
            Ok(Self::Other(_)) | Err(_) => Self::Text(text.to_owned()),
            Ok(value) => value,
        }
    }

    fn from_toml(value: &DeValue) -> Self {
        match value {
            DeValue::Boolean(flag) => Self::Flag(*flag),
            DeValue::Integer(number) => {
                Self::Integer(i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX))
            }
            DeValue::String(text) => Self::Text(text.to_string()),
            DeValue::Array(items) => Self::List(items.iter().map(|item| Self::from_toml(item.get_ref())).collect()),
            DeValue::Float(_) => Self::Other("a decimal number"),
            DeValue::Datetime(_) => Self::Other("a date"),
            DeValue::Table(_) => Self::Other("a table"),
        }
    }
}

#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub value: Value,
    pub key_place: Place,
    pub value_place: Place,
}

#[derive(Debug, Default)]
pub struct Document {
    sources: Vec<Source>,
    entries: Vec<Entry>,
    section_places: Vec<(String, Place)>,
}

impl Document {
    pub fn parse(file_text: &str, path: &Path, overrides: &[String]) -> Result<Self> {
        let mut document = Self::default();
        let mut errors = document.add_file(text::tidy(file_text), path);
        errors.extend(overrides.iter().filter_map(|setting| document.add_override(setting).err()));
        if errors.is_empty() { Ok(document) } else { Err(diagnostic::render(&document.sources, errors)) }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Places a problem at its key's value, or else at its section, or else at the topology.
    pub fn locate(&self, problem: Problem) -> Diagnostic {
        let section = |name: &str| self.section_places.iter().find(|s| s.0 == name).map(|s| &s.1);
        let place = (self.entries.iter().find(|entry| entry.path == problem.key))
            .map(|entry| &entry.value_place)
            .or_else(|| section(problem.key.split('.').next()?))
            .or_else(|| section("topology"));
        Diagnostic { place: place.cloned().unwrap_or_default(), complaint: problem.complaint }
    }

    fn add_file(&mut self, text: String, path: &Path) -> Vec<Diagnostic> {
        // Text pasted from a web page has no-break spaces, which TOML takes for errors.
        let text = text.replace('\u{a0}', " ");
        let (table, errors) = DeTable::parse_recoverable(&text);
        let in_file = |span| Place { source: 0, span };
        let sections = keys::sections();
        for (key, value) in table.get_ref() {
            let name = key.get_ref().as_ref();
            let members = match value.get_ref() {
                DeValue::Table(members) if sections.contains(&name) => {
                    self.section_places.push((name.to_owned(), in_file(key.span())));
                    members.iter().map(|(k, v)| (format!("{name}.{}", k.get_ref()), k, v)).collect()
                }
                _ => vec![(name.to_owned(), key, value)],
            };
            self.entries.extend(members.into_iter().map(|(path, key, value)| Entry {
                path,
                value: Value::from_toml(value.get_ref()),
                key_place: in_file(key.span()),
                value_place: in_file(value.span()),
            }));
        }
        let diagnostics = syntax_errors(&text, &errors);
        self.sources.push(Source { name: path.display().to_string(), text });
        diagnostics
    }

    fn add_override(&mut self, setting: &str) -> Result<(), Diagnostic> {
        let source = self.sources.len();
        self.sources.push(Source { name: "--set".into(), text: setting.to_owned() });
        let Some((key, value)) = setting.split_once('=') else {
            return Err(Diagnostic {
                place: Place { source, span: 0..setting.len() },
                complaint: Complaint::new(
                    Code::Syntax,
                    format!("`{}` gives no value", excerpt(setting)),
                    "write section.key=value, as in --set router.vcs=4",
                ),
            });
        };
        self.entries.retain(|entry| entry.path != key.trim());
        self.entries.push(Entry {
            path: key.trim().to_owned(),
            value: Value::from_loose_text(value.trim()),
            key_place: Place { source, span: 0..key.len() },
            value_place: Place { source, span: key.len() + 1..setting.len() },
        });
        Ok(())
    }
}

/// The first error on each line, since the rest usually follow from it.
fn syntax_errors(text: &str, errors: &[toml::de::Error]) -> Vec<Diagnostic> {
    let mut found: Vec<_> = errors.iter().map(|e| (e.span().unwrap_or(0..0), e.message())).collect();
    found.sort_by_key(|(span, _)| span.start);
    let mut line_end = None;
    let mut diagnostics = Vec::new();
    for (span, message) in found {
        if line_end.is_some_and(|end| span.start <= end) {
            continue;
        }
        let (before, after) = text.split_at_checked(span.start).unwrap_or((text, ""));
        let rest = after.split('\n').next().unwrap_or("");
        let line = [before.rsplit('\n').next().unwrap_or(""), rest].concat();
        line_end = Some(span.start + rest.len());
        let fix = if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes (\"), not curly ones"
        } else if message.contains("duplicate") {
            "keep one of the two"
        } else if line.contains('\\') {
            "write a path with / or in 'single quotes', since \\ starts an escape"
        } else {
            "write key = value, with text in quotes and lists in brackets: kind = \"mesh\", size = [4, 4]"
        };
        diagnostics.push(Diagnostic {
            place: Place { source: 0, span },
            complaint: Complaint::new(Code::Syntax, message, fix),
        });
    }
    diagnostics
}
