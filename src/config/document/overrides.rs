//! `--set section.key=value`, for every command and for each axis of a search.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Document, Entry, Value};
use crate::config::diagnostic::{self, Code, Complaint, Diagnostic, Place, Source, excerpt};
use crate::config::key::{Key, Type};
use crate::config::keys::NAME;
use crate::error::Result;

/// The value that leaves a key or a section out.
const UNSET: &str = "default";

/// What `default` means for a key that takes any text, such as the name of a clock.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DefaultWord {
    MayBeName,
    AlwaysUnsets,
}

/// Splits `a,b` at the commas that are outside brackets, braces and quotes.
pub fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0, None);
    let is_separator = |character| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        character == ',' && depth == 0 && quote.is_none()
    };
    text.split(is_separator).map(str::trim).collect()
}

/// TOML's syntax, in which text needs no quotes, even within `{kind=ring, size=16}`.
fn loose(text: &str) -> DeValue<'_> {
    let plain = |text| match DeValue::parse(text).map(Spanned::into_inner) {
        Ok(DeValue::Float(_) | DeValue::Datetime(_)) | Err(_) => DeValue::String(text.into()),
        Ok(value) => value,
    };
    let members = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).and_then(|members| {
        let members = split_values(members).into_iter().filter(|member| !member.is_empty());
        members.map(|member| member.split_once('=').map(|(key, value)| (key.trim(), plain(value.trim())))).collect()
    });
    members.map_or_else(|| plain(text), |members| DeValue::Table(table_of(members)))
}

fn table_of<'a>(members: Vec<(&'a str, DeValue<'a>)>) -> DeTable<'a> {
    members.into_iter().map(|(key, value)| (Spanned::new(0..0, key.into()), Spanned::new(0..0, value))).collect()
}

/// The value that an override gives.
pub fn value_of(text: &str) -> toml::Value {
    Value::from_toml(&loose(text)).to_toml()
}

impl Document {
    /// Applies a setting of a search.
    pub fn vary(&mut self, setting: &str) -> Result<()> {
        let applied = self.add_override(setting, DefaultWord::AlwaysUnsets);
        applied.map_err(|fault| diagnostic::render(&self.sources, vec![fault]))
    }

    pub(super) fn add_override(&mut self, setting: &str, word: DefaultWord) -> Result<(), Diagnostic> {
        let source = self.sources.len();
        self.sources.push(Source { name: "--set".into(), text: setting.to_owned() });
        let whole = Place { source, span: 0..setting.len() };
        let refuse = |(what, fix): (String, String)| {
            Diagnostic::new(whole.clone(), Complaint::new(Code::Syntax, format!("`{}` {what}", excerpt(setting)), fix))
        };
        let Some((key, text)) = setting.split_once('=') else {
            return Err(refuse(("gives no value".into(), "write section.key=value, as in --set router.vcs=4".into())));
        };
        let (path, table) = self.find_target(key.trim(), &whole).map_err(refuse)?;
        let key_place = Place { source, span: 0..key.len() };
        let value_place = Place { source, span: key.len() + 1..setting.len() };
        let (text, known) = (text.trim(), self.keys.find(&path));
        // The design's own name cannot be `default`, which is a word of Verilog.
        let takes_any_text = known.is_some_and(|key| matches!(key.of, Type::Text) && key.path != NAME.path);
        let unsets = text == UNSET && !(takes_any_text && word == DefaultWord::MayBeName);

        let count = self.entries.len();
        self.entries.retain(|entry| (&entry.path, entry.table) != (&path, table));
        let value = loose(text);
        if self.tables_in(&path, 0..0, &value).is_some() {
            self.remove_section(&path);
            self.add_table("", None, &table_of(vec![(&path, value)]), &|_| value_place.clone());
        } else if unsets && self.keys.has_section(&path) {
            self.remove_section(&path);
        } else if !unsets || (known.is_none() && self.entries.len() == count) {
            // A misspelt key is added even to be left out, so that it gets its error.
            let takes_table = known.is_some_and(|key| matches!(key.of, Type::Weights(..)));
            let value = if takes_table { Value::from_toml(&value) } else { Value::from_loose_text(text) };
            self.entries.push(Entry { path, table, value, key_place, value_place });
        }
        Ok(())
    }

    /// The path without its number, and the table that the number names, which is added if it is the next.
    /// The error is what is wrong, and a fix.
    fn find_target(&mut self, key: &str, place: &Place) -> Result<(String, Option<usize>), (String, String)> {
        let (numbers, words): (Vec<_>, Vec<_>) = key.split('.').partition(|part| part.parse::<usize>().is_ok());
        let path = words.join(".");
        let parts = self.keys.find(&path).map(Key::parts).filter(|parts| self.keys.arrays.contains(&parts.0));
        let Some((array, name)) = parts else { return Ok((key.to_owned(), None)) };
        let count = self.tables(array);
        let table = match numbers[..] {
            [] if count <= 1 => Some(0),
            [number] => number.parse().ok().filter(|&index| index <= count),
            _ => None,
        };
        if table.is_none() {
            let fix = format!("write {array}.N.{name}, where N counts the {count} tables from 0; N = {count} adds one");
            return Err((format!("names no [[{array}]] table"), fix));
        }
        self.section_places.extend((table == Some(count)).then(|| (array.to_owned(), table, place.clone())));
        Ok((path, table))
    }

    fn remove_section(&mut self, section: &str) {
        let is_within =
            |path: &str| path.strip_prefix(section).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        self.entries.retain(|entry| !is_within(&entry.path));
        self.section_places.retain(|place| !is_within(&place.0));
    }
}
