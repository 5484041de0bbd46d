//! The config as written: each dotted key with its value and its place in the text.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::diagnostic::{self, Code, Complaint, Diagnostic, Place, Problem, Source, excerpt};
use super::key::{Key, KeyTable};
use super::{text, toml_text};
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
    /// Which table, in an array of them.
    pub table: Option<usize>,
    pub value: Value,
    pub key_place: Place,
    pub value_place: Place,
}

#[derive(Debug)]
pub struct Document {
    pub keys: KeyTable,
    sources: Vec<Source>,
    entries: Vec<Entry>,
    section_places: Vec<(String, Option<usize>, Place)>,
}

impl Document {
    pub fn parse(keys: KeyTable, file_text: &str, path: &Path, overrides: &[String]) -> Result<Self> {
        let mut document = Self { keys, sources: vec![], entries: vec![], section_places: vec![] };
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

    /// How many tables an array has.
    pub fn tables(&self, array: &str) -> usize {
        self.section_places.iter().filter(|section| section.0 == array && section.1.is_some()).count()
    }

    /// A key's value, or else its section, or else the topology.
    fn place_of(&self, key: &str, table: Option<usize>) -> Place {
        let fits = |index: Option<usize>| table.is_none() || index == table;
        let section = |name: &str| self.section_places.iter().find(|s| s.0 == name && fits(s.1)).map(|s| &s.2);
        let place = (self.entries.iter().find(|entry| entry.path == key && fits(entry.table)))
            .map(|entry| &entry.value_place)
            .or_else(|| section(key))
            .or_else(|| section(key.rsplit_once('.')?.0))
            .or_else(|| section("topology"));
        place.cloned().unwrap_or_default()
    }

    pub fn locate(&self, Problem { key, table, other, complaint }: Problem) -> Diagnostic {
        let other = other.map(|other| Box::new((self.place_of(&other.0, other.1), other.2)));
        Diagnostic { place: self.place_of(&key, table), other, complaint }
    }

    fn add_file(&mut self, text: String, path: &Path) -> Vec<Diagnostic> {
        let text = toml_text::with_plain_spaces(text);
        let (table, diagnostics) = toml_text::parse(&text);
        self.add_table("", None, &table, &self.keys.sections());
        drop(table);
        self.sources.push(Source { name: path.display().to_string(), text });
        diagnostics
    }

    fn add_table(&mut self, section: &str, index: Option<usize>, table: &DeTable, sections: &[&str]) {
        let in_file = |span| Place { source: 0, span };
        for (key, value) in table {
            let path = format!("{section}{}{}", if section.is_empty() { "" } else { "." }, key.get_ref());
            let is_array = self.keys.arrays.contains(&&*path);
            let inner: Option<Vec<_>> = match value.get_ref() {
                _ if !sections.contains(&&*path) => None,
                DeValue::Table(members) => Some(vec![(key.span(), members)]),
                DeValue::Array(items) if is_array => {
                    items.iter().map(|item| Some((item.span(), item.get_ref().as_table()?))).collect()
                }
                _ => None,
            };
            let Some(inner) = inner else {
                let (key_place, value_place) = (in_file(key.span()), in_file(value.span()));
                self.entries.push(Entry {
                    path,
                    table: index,
                    value: Value::from_toml(value.get_ref()),
                    key_place,
                    value_place,
                });
                continue;
            };
            for (number, (span, members)) in inner.into_iter().enumerate() {
                self.section_places.push((path.clone(), is_array.then_some(number), in_file(span)));
                self.add_table(&path, is_array.then_some(number), members, sections);
            }
        }
    }

    fn add_override(&mut self, setting: &str) -> Result<(), Diagnostic> {
        let source = self.sources.len();
        self.sources.push(Source { name: "--set".into(), text: setting.to_owned() });
        let whole = Place { source, span: 0..setting.len() };
        let refuse = |what: &str, fix: String| {
            Err(Diagnostic::new(
                whole.clone(),
                Complaint::new(Code::Syntax, format!("`{}` {what}", excerpt(setting)), fix),
            ))
        };
        let Some((key, value)) = setting.split_once('=') else {
            return refuse("gives no value", "write section.key=value, as in --set router.vcs=4".into());
        };
        let (numbers, words): (Vec<_>, Vec<_>) = key.trim().split('.').partition(|part| part.parse::<usize>().is_ok());
        let (mut path, mut table) = (key.trim().to_owned(), None);
        if let Some((array, name)) =
            self.keys.find(&words.join(".")).map(Key::parts).filter(|parts| self.keys.arrays.contains(&parts.0))
        {
            let count = self.tables(array);
            table = numbers.first().and_then(|n| n.parse().ok()).filter(|&index| index <= count && numbers.len() == 1);
            if table.is_none() {
                let fix =
                    format!("write {array}.N.{name}, where N counts the {count} tables from 0; N = {count} adds one");
                return refuse(&format!("names no [[{array}]] table"), fix);
            }
            self.section_places.extend((table == Some(count)).then(|| (array.to_owned(), table, whole.clone())));
            path = words.join(".");
        }
        self.entries.retain(|entry| (&entry.path, entry.table) != (&path, table));
        self.entries.push(Entry {
            path,
            table,
            value: Value::from_loose_text(value.trim()),
            key_place: Place { source, span: 0..key.len() },
            value_place: Place { source, span: key.len() + 1..setting.len() },
        });
        Ok(())
    }
}
