//! Checks each key by itself, against the table of keys.

use std::collections::BTreeMap;

use super::clocks::RATE;
use super::diagnostic::{Code, Complaint, Diagnostic, MOST_SHOWN, excerpt, nearest};
use super::document::{Document, Value};
use super::key::{Key, KeyTable, Typed};
use super::setting::{FromSetting, Setting, convert};

/// The checked values of a file, or of one table in an array.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    given: BTreeMap<String, Option<Setting>>,
    misspelt: Vec<&'static str>,
    tables: BTreeMap<&'static str, Vec<Settings>>,
}

impl Settings {
    /// Whether the user wrote this key, rightly or not.
    pub fn has(&self, key: &Key) -> bool {
        self.given.contains_key(key.path)
    }

    /// Whether the key is absent, and no unknown key looks like an attempt at it.
    pub fn lacks(&self, key: &Key) -> bool {
        let attempted = |name: &&str| key.path == *name || key.path.split('.').next() == Some(name);
        !self.has(key) && !self.misspelt.iter().any(attempted)
    }

    /// Forgets a key, which is in these tables if it belongs to an array.
    pub fn remove(&mut self, path: &str, tables: Option<std::ops::Range<usize>>) {
        let array = path.rsplit_once('.').and_then(|parts| self.tables.get_mut(parts.0));
        array.zip(tables).into_iter().flat_map(|(all, run)| &mut all[run]).for_each(|table| table.remove(path, None));
        self.given.remove(path);
    }

    /// `None` for a value that is wrong, or absent with no default.
    pub fn get<T: FromSetting>(&self, key: &Typed<T>) -> Option<T> {
        let default = || convert(key, &Value::from_loose_text(key.default.filter(|_| self.lacks(key))?)).ok();
        T::from_setting(self.given.get(key.path).cloned().unwrap_or_else(default)?)
    }

    /// Each key of `[clocks]`, with its hertz.
    pub fn rates(&self) -> Vec<(String, f64)> {
        self.named(RATE)
    }

    /// The names that the user put in the place of a key's star, each with its value if that is right.
    pub fn named<T: FromSetting>(&self, key: &Typed<T>) -> Vec<(String, T)> {
        let entry = |(path, setting): (&String, &Option<Setting>)| {
            Some((path.strip_prefix(key.path.trim_end_matches('*'))?.to_owned(), T::from_setting(setting.clone()?)?))
        };
        self.given.iter().filter_map(entry).collect()
    }

    pub fn has_named(&self, key: &Key) -> bool {
        self.given.keys().any(|path| path.starts_with(key.path.trim_end_matches('*')))
    }

    /// The tables of `[[array]]`.
    pub fn tables(&self, array: &str) -> &[Settings] {
        self.tables.get(array).map_or(&[], Vec::as_slice)
    }
}

pub fn read(document: &Document) -> (Settings, Vec<Diagnostic>) {
    let (keys, mut settings) = (document.keys, Settings::default());
    let mut diagnostics = Vec::new();
    for array in keys.arrays {
        settings.tables.insert(array, (0..document.tables(array)).map(|_| Settings::default()).collect());
    }
    for entry in document.entries() {
        if diagnostics.len() > MOST_SHOWN {
            break;
        }
        let array = keys.arrays.iter().copied().find(|array| entry.path.starts_with(&format!("{array}.")));
        let home = match entry.table.zip(array) {
            Some((index, array)) => &mut settings.tables.entry(array).or_default()[index],
            None => &mut settings,
        };
        if let Some(key) = keys.find(&entry.path).filter(|_| array.is_some() == entry.table.is_some()) {
            let setting = convert(key, &entry.value).map_err(|complaint| {
                diagnostics.push(Diagnostic::new(entry.value_place.clone(), as_written(complaint, key, &entry.path)));
            });
            if home.given.insert(entry.path.clone(), setting.ok()).is_some() {
                diagnostics.push(Diagnostic::new(entry.key_place.clone(), given_twice(&entry.path)));
            }
        } else {
            let (meant, complaint) = unknown_key(keys, &entry.path, &entry.value);
            home.misspelt.extend(meant);
            diagnostics.push(Diagnostic::new(entry.key_place.clone(), complaint));
        }
    }
    (settings, diagnostics)
}

/// Puts the user's name in the place of a key's star.
fn as_written(Complaint { code, message, fix }: Complaint, key: &Key, path: &str) -> Complaint {
    let Some(section) = key.path.strip_suffix('*') else { return Complaint { code, message, fix } };
    let named = |text: String| text.replacen('*', &excerpt(&path[section.len()..]), 1);
    Complaint::new(code, named(message), named(fix))
}

/// The complaint, and the key or section that was probably meant.
fn unknown_key(keys: KeyTable, path: &str, value: &Value) -> (Option<&'static str>, Complaint) {
    let shown = excerpt(path);
    let sections = keys.sections();
    if let Some(&section) = sections.iter().find(|&&section| section == path) {
        let fix = format!("write {} on a line of its own, with its keys below", keys.header(section));
        return (Some(section), Complaint::new(Code::WrongType, format!("`{shown}` must be a section"), fix));
    }
    let (section, word) = path.rsplit_once('.').unwrap_or(("", path));
    let first = if let Value::List(items) = value { items.first() } else { Some(value) };
    if matches!(first, Some(Value::Table(_))) {
        let meant = nearest(path, sections.iter().copied());
        let fix = meant.map_or_else(
            || format!("the sections are {}", sections.join(", ")),
            |name| format!("did you mean {}?", keys.header(name)),
        );
        return (meant, Complaint::new(Code::UnknownKey, format!("unknown section `{shown}`"), fix));
    }

    let siblings = || keys.all().filter(|key| key.parts().0 == section);
    let near_among = |keys: Vec<&'static Key>| {
        let name = nearest(word, keys.iter().map(|key| key.parts().1))?;
        keys.into_iter().find(|key| key.parts().1 == name)
    };
    let meant = (keys.all().find(|key| key.parts().1 == word))
        .or_else(|| near_among(siblings().collect()))
        .or_else(|| near_among(keys.all().collect()));
    let fix = match meant.map(Key::parts) {
        Some((home, name)) if home == section => format!("did you mean `{name}`?"),
        Some(("", name)) => format!("did you mean `{name}`, above the first section?"),
        Some((home, name)) => format!("did you mean `{name}` under {}?", keys.header(home)),
        None if sections.contains(&section) => {
            let names: Vec<_> = siblings().map(|key| key.parts().1).collect();
            format!("{} takes {}", keys.header(section), names.join(", "))
        }
        None => format!("keys go under the sections {}", sections.join(", ")),
    };
    (meant.map(|key| key.path), Complaint::new(Code::UnknownKey, format!("unknown key `{shown}`"), fix))
}

/// TOML lets `"a.b"` in quotes stand beside `b` under `[a]`.
fn given_twice(path: &str) -> Complaint {
    Complaint::new(Code::Conflict, format!("`{}` is given twice", excerpt(path)), "keep one of the two")
}
