//! A config or a workload as written: each dotted key with its value and its place in the text.

mod overrides;
mod value;

use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use overrides::DefaultWord;
pub use overrides::{split_values, value_of};
pub use value::Value;

use super::diagnostic::{self, Diagnostic, Place, Problem, Source};
use super::key::KeyTable;
use super::{text, toml_text};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: String,
    /// Which table, in an array of them.
    pub table: Option<usize>,
    pub value: Value,
    pub key_place: Place,
    pub value_place: Place,
}

#[derive(Clone, Debug)]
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
        errors.extend(
            overrides.iter().filter_map(|setting| document.add_override(setting, DefaultWord::MayBeName).err()),
        );
        if errors.is_empty() { Ok(document) } else { Err(diagnostic::render(&document.sources, errors)) }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Removes the keys whose paths match, and gives those paths.
    pub fn take(&mut self, matches: impl Fn(&str) -> bool) -> Vec<String> {
        self.entries.extract_if(.., |entry| matches(&entry.path)).map(|entry| entry.path).collect()
    }

    pub fn has_section(&self, name: &str) -> bool {
        self.section_places.iter().any(|section| section.0 == name)
    }

    pub fn has_keys_in(&self, section: &str) -> bool {
        self.entries.iter().any(|entry| entry.path.split('.').next() == Some(section))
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
        self.add_table("", None, &table, &|span| Place { source: 0, span });
        drop(table);
        self.sources.push(Source { name: path.display().to_string(), text });
        diagnostics
    }

    fn add_table(
        &mut self,
        section: &str,
        index: Option<usize>,
        table: &DeTable,
        place: &dyn Fn(Range<usize>) -> Place,
    ) {
        for (key, value) in table {
            let path = format!("{section}{}{}", if section.is_empty() { "" } else { "." }, key.get_ref());
            let Some(inner) = self.tables_in(&path, key.span(), value.get_ref()) else {
                let (key_place, value_place) = (place(key.span()), place(value.span()));
                let value = Value::from_toml(value.get_ref());
                self.entries.push(Entry { path, table: index, value, key_place, value_place });
                continue;
            };
            for (number, (span, members)) in inner.into_iter().enumerate() {
                let index = self.keys.arrays.contains(&&*path).then_some(number);
                self.section_places.push((path.clone(), index, place(span)));
                self.add_table(&path, index, members, place);
            }
        }
    }

    /// Each table with the span of its header, if `path` is a section and `value` has its form.
    fn tables_in<'a>(
        &self,
        path: &str,
        key: Range<usize>,
        value: &'a DeValue<'a>,
    ) -> Option<Vec<(Range<usize>, &'a DeTable<'a>)>> {
        match value {
            DeValue::Table(members) if self.keys.has_section(path) => Some(vec![(key, members)]),
            DeValue::Array(items) if self.keys.arrays.contains(&path) => {
                items.iter().map(|item| Some((item.span(), item.get_ref().as_table()?))).collect()
            }
            _ => None,
        }
    }

    /// The keys with their overrides applied. They must have been checked.
    pub fn to_toml(&self) -> toml::Table {
        self.try_to_toml().expect("no key of a checked config is also a section")
    }

    /// `None` if a key is also a section.
    pub fn try_to_toml(&self) -> Option<toml::Table> {
        let mut root = toml::Table::new();
        for (section, index, _) in &self.section_places {
            table_at(&mut root, section, *index)?;
        }
        for Entry { path, table, value, .. } in &self.entries {
            let (section, name) = path.rsplit_once('.').unwrap_or(("", path));
            table_at(&mut root, section, *table)?.insert(name.to_owned(), value.to_toml());
        }
        Some(root)
    }
}

/// A section, or one table of an array. It is added if it is absent.
fn table_at<'a>(root: &'a mut toml::Table, section: &str, index: Option<usize>) -> Option<&'a mut toml::Table> {
    if section.is_empty() {
        return Some(root);
    }
    let (outer, name) = section.rsplit_once('.').unwrap_or(("", section));
    let (slot, empty) = (table_at(root, outer, None)?.entry(name), toml::Value::from(toml::Table::new()));
    let Some(index) = index else { return slot.or_insert(empty).as_table_mut() };
    let tables = slot.or_insert(toml::Value::Array(vec![])).as_array_mut()?;
    tables.resize(tables.len().max(index + 1), empty);
    tables[index].as_table_mut()
}
