//! Checks each key by itself, against the table of keys.

use std::collections::BTreeMap;

use super::byte_count::{BadBytes, parse_bytes};
use super::choices::Choice;
use super::clocks;
use super::diagnostic::{Code, Complaint, Diagnostic, MOST_SHOWN, excerpt, nearest};
use super::document::{Document, Value};
use super::keys::{self, Key, Type, limits};

#[derive(Clone, Debug)]
enum Setting {
    Flag(bool),
    /// A number, or the index of a choice.
    Number(usize),
    Text(String),
    Numbers(Vec<usize>),
    Bytes(Vec<u128>),
    Rate(f64),
}

/// Typed values by key. A getter gives `None` for a value that is wrong, or absent with no default.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    given: BTreeMap<String, Option<Setting>>,
    misspelt: Vec<&'static str>,
    tables: BTreeMap<&'static str, Vec<Settings>>,
}

impl Settings {
    /// Whether the user wrote this key, rightly or not.
    pub fn has(&self, path: &str) -> bool {
        self.given.contains_key(path)
    }

    /// Whether the key is absent, and no unknown key looks like an attempt at it.
    pub fn lacks(&self, path: &str) -> bool {
        let attempted = |name: &&str| path == *name || path.split('.').next() == Some(name);
        !self.has(path) && !self.misspelt.iter().any(attempted)
    }

    /// Forgets a key, which is in these tables if it belongs to an array.
    pub fn remove(&mut self, path: &str, tables: Option<std::ops::Range<usize>>) {
        let array = path.rsplit_once('.').and_then(|parts| self.tables.get_mut(parts.0));
        array.zip(tables).into_iter().flat_map(|(all, run)| &mut all[run]).for_each(|table| table.remove(path, None));
        self.given.remove(path);
    }

    fn get(&self, path: &str) -> Option<Setting> {
        if let Some(setting) = self.given.get(path) {
            return setting.clone();
        }
        let key = keys::find(path).filter(|_| self.lacks(path))?;
        convert(key, &Value::from_loose_text(key.default?)).ok()
    }

    pub fn flag(&self, path: &str) -> Option<bool> {
        if let Setting::Flag(flag) = self.get(path)? { Some(flag) } else { None }
    }

    pub fn number(&self, path: &str) -> Option<usize> {
        if let Setting::Number(number) = self.get(path)? { Some(number) } else { None }
    }

    pub fn text(&self, path: &str) -> Option<String> {
        if let Setting::Text(text) = self.get(path)? { Some(text) } else { None }
    }

    pub fn numbers(&self, path: &str) -> Option<Vec<usize>> {
        if let Setting::Numbers(numbers) = self.get(path)? { Some(numbers) } else { None }
    }

    pub fn pairs(&self, path: &str) -> Option<Vec<(usize, usize)>> {
        Some(self.numbers(path)?.chunks(2).map(|pair| (pair[0], pair[1])).collect())
    }

    pub fn bytes(&self, path: &str) -> Option<u128> {
        if let Setting::Bytes(numbers) = self.get(path)? { numbers.first().copied() } else { None }
    }

    pub fn regions(&self, path: &str) -> Option<Vec<(u128, u128)>> {
        let Setting::Bytes(numbers) = self.get(path)? else { return None };
        Some(numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect())
    }

    /// Each key of `[clocks]`, with its hertz.
    pub fn rates(&self) -> Vec<(String, f64)> {
        let rate = |(path, setting): (&String, &Option<Setting>)| match setting {
            Some(Setting::Rate(hertz)) => Some((path.split_once('.')?.1.to_owned(), *hertz)),
            _ => None,
        };
        self.given.iter().filter_map(rate).collect()
    }

    /// The tables of `[[array]]`. Their getters take whole paths, such as `endpoint.name`.
    pub fn tables(&self, array: &str) -> &[Settings] {
        self.tables.get(array).map_or(&[], Vec::as_slice)
    }

    pub fn choices<T: Choice>(&self, path: &str) -> Option<Vec<T>> {
        Some(self.numbers(path)?.into_iter().map(|index| T::ALL[index]).collect())
    }

    pub fn choice<T: Choice>(&self, path: &str) -> Option<T> {
        self.number(path).map(|index| T::ALL[index])
    }
}

pub fn read(document: &Document) -> (Settings, Vec<Diagnostic>) {
    let mut settings = Settings::default();
    let mut diagnostics = Vec::new();
    for array in keys::TABLE_ARRAYS {
        settings.tables.insert(array, (0..document.tables(array)).map(|_| Settings::default()).collect());
    }
    for entry in document.entries() {
        if diagnostics.len() > MOST_SHOWN {
            break;
        }
        let array = keys::TABLE_ARRAYS.into_iter().find(|array| entry.path.starts_with(&format!("{array}.")));
        let home = match entry.table.zip(array) {
            Some((index, array)) => &mut settings.tables.entry(array).or_default()[index],
            None => &mut settings,
        };
        if let Some(key) = keys::find(&entry.path).filter(|_| array.is_some() == entry.table.is_some()) {
            let setting = convert(key, &entry.value).map_err(|complaint| {
                diagnostics.push(Diagnostic::new(entry.value_place.clone(), as_written(complaint, key, &entry.path)));
            });
            if home.given.insert(entry.path.clone(), setting.ok()).is_some() {
                diagnostics.push(Diagnostic::new(entry.key_place.clone(), given_twice(&entry.path)));
            }
        } else {
            let (meant, complaint) = unknown_key(&entry.path, &entry.value);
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
fn unknown_key(path: &str, value: &Value) -> (Option<&'static str>, Complaint) {
    let shown = excerpt(path);
    let sections = keys::sections();
    if let Some(&section) = sections.iter().find(|&&section| section == path) {
        let fix = format!("write {} on a line of its own, with its keys below", keys::header(section));
        return (Some(section), Complaint::new(Code::WrongType, format!("`{shown}` must be a section"), fix));
    }
    let (section, word) = path.rsplit_once('.').unwrap_or(("", path));
    let first = if let Value::List(items) = value { items.first() } else { Some(value) };
    if matches!(first, Some(Value::Other("a table"))) {
        let meant = nearest(path, sections.iter().copied());
        let fix = meant.map_or_else(
            || format!("the sections are {}", sections.join(", ")),
            |name| format!("did you mean {}?", keys::header(name)),
        );
        return (meant, Complaint::new(Code::UnknownKey, format!("unknown section `{shown}`"), fix));
    }

    let siblings = || keys::all().filter(|key| key.parts().0 == section);
    let near_among = |keys: Vec<&'static Key>| {
        let name = nearest(word, keys.iter().map(|key| key.parts().1))?;
        keys.into_iter().find(|key| key.parts().1 == name)
    };
    let meant = (keys::all().find(|key| key.parts().1 == word))
        .or_else(|| near_among(siblings().collect()))
        .or_else(|| near_among(keys::all().collect()));
    let fix = match meant.map(Key::parts) {
        Some((home, name)) if home == section => format!("did you mean `{name}`?"),
        Some(("", name)) => format!("did you mean `{name}`, above the first section?"),
        Some((home, name)) => format!("did you mean `{name}` under {}?", keys::header(home)),
        None if sections.contains(&section) => {
            let names: Vec<_> = siblings().map(|key| key.parts().1).collect();
            format!("{} takes {}", keys::header(section), names.join(", "))
        }
        None => format!("keys go under the sections {}", sections.join(", ")),
    };
    (meant.map(|key| key.path), Complaint::new(Code::UnknownKey, format!("unknown key `{shown}`"), fix))
}

fn convert(key: &Key, value: &Value) -> Result<Setting, Complaint> {
    match (key.of, value) {
        (Type::Flag, Value::Flag(flag)) => Ok(Setting::Flag(*flag)),
        (Type::Flag, Value::Text(text)) => {
            text.to_lowercase().parse().map(Setting::Flag).map_err(|_| wrong_type(key, value))
        }
        (Type::Number(low, high), _) => number(key, value, low, high).map(Setting::Number),
        (Type::Choice(names), Value::Text(text)) => choose(key.path, text, names).map(Setting::Number),
        (Type::Text, Value::Text(text)) => Ok(Setting::Text(text.clone())),
        (Type::NumberOrAuto(..), Value::Text(text)) if text.trim().eq_ignore_ascii_case("auto") => {
            Ok(Setting::Number(0))
        }
        (Type::NumberOrAuto(low, high), _) => number(key, value, low, high).map(Setting::Number),
        (Type::Bytes, _) => bytes(key, value).map(|count| Setting::Bytes(vec![count])),
        (Type::Regions, Value::List(pairs)) => pairs_of(key, pairs, |item| bytes(key, item)).map(Setting::Bytes),
        (Type::Rate, Value::Text(text)) => {
            let rate = clocks::parse_rate(text).filter(|rate| clocks::RATES.contains(rate));
            rate.map(Setting::Rate).ok_or_else(|| wrong_type(key, value))
        }
        (Type::Size, _) => size(key, value).map(Setting::Numbers),
        (Type::Routers, Value::List(ids)) => routers(key, ids).map(Setting::Numbers),
        (Type::Numbers(low, high), Value::List(items)) => {
            items.iter().map(|item| number(key, item, low, high)).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        (Type::Pairs, Value::List(pairs)) => {
            pairs_of(key, pairs, |id| number(key, id, 0, limits::ROUTERS - 1)).map(Setting::Numbers)
        }
        (Type::Choices(names), Value::List(items)) => {
            let index = |item: &Value| match item {
                Value::Text(text) => choose(key.path, text, names),
                _ => Err(wrong_type(key, item)),
            };
            items.iter().map(index).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        // A shell has stripped the quotes from the names of an override.
        (Type::Choices(names), Value::Text(text)) => {
            let items = text.trim_matches(['[', ']']).split(',');
            items.map(|item| choose(key.path, item, names)).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        _ => Err(wrong_type(key, value)),
    }
}

/// The members of the pairs, end to end.
fn pairs_of<T>(key: &Key, pairs: &[Value], read: impl Fn(&Value) -> Result<T, Complaint>) -> Result<Vec<T>, Complaint> {
    let mut members = Vec::new();
    for pair in pairs {
        match pair {
            Value::List(two) if two.len() == 2 => members.extend([read(&two[0])?, read(&two[1])?]),
            _ => return Err(wrong_type(key, pair)),
        }
    }
    Ok(members)
}

fn bytes(key: &Key, value: &Value) -> Result<u128, Complaint> {
    let count = match value {
        Value::Integer(number) => u128::try_from(*number).ok(),
        Value::Text(text) if parse_bytes(text) == Err(BadBytes::NotWhole) => return Err(not_whole(key.path, text)),
        Value::Text(text) => parse_bytes(text).ok(),
        _ => None,
    };
    let beyond = || Complaint::new(Code::OutOfRange, format!("`{}` is beyond 64 bits", key.path), "use at most 16EiB");
    Some(count.ok_or_else(|| wrong_type(key, value))?).filter(|&count| count <= 1 << 64).ok_or_else(beyond)
}

pub fn not_whole(path: &str, text: &str) -> Complaint {
    let message = format!("`{path}` is {}, which is not a whole number of bytes", excerpt(text));
    Complaint::new(Code::OutOfRange, message, "every unit is a power of 1,024; round it, or give it in bytes")
}

/// TOML lets `"a.b"` in quotes stand beside `b` under `[a]`.
pub fn given_twice(path: &str) -> Complaint {
    Complaint::new(Code::Conflict, format!("`{}` is given twice", excerpt(path)), "keep one of the two")
}

fn routers(key: &Key, ids: &[Value]) -> Result<Vec<usize>, Complaint> {
    ids.iter().map(|id| number(key, id, 0, limits::ROUTERS - 1)).collect()
}

fn number(key: &Key, value: &Value, low: usize, high: usize) -> Result<usize, Complaint> {
    let number = match value {
        Value::Integer(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
    .ok_or_else(|| wrong_type(key, value))?;
    usize::try_from(number).ok().filter(|n| (low..=high).contains(n)).ok_or_else(|| {
        let side = if number < low as i128 { "too small" } else { "beyond the limit" };
        Complaint::new(Code::OutOfRange, format!("`{}` is {side}", key.path), format!("use {low} to {high}"))
    })
}

/// The index of the name that `text` spells, in any letter case and with `_` for `-`.
pub fn choose(what: &str, text: &str, names: &[&str]) -> Result<usize, Complaint> {
    let spelling = text.trim().to_lowercase().replace(['_', ' '], "-");
    names.iter().position(|name| *name == spelling).ok_or_else(|| {
        let all = names.join(", ");
        let fix = match nearest(&spelling, names.iter().copied()) {
            Some(name) => format!("did you mean \"{name}\"? The choices are {all}"),
            None => format!("the choices are {all}"),
        };
        Complaint::new(Code::UnknownValue, format!("unknown value \"{}\" for `{what}`", excerpt(text)), fix)
    })
}

fn size(key: &Key, value: &Value) -> Result<Vec<usize>, Complaint> {
    let is_grouped =
        |(high, low): (&str, &str)| high.len() == 1 && low.len() == 3 && low.bytes().all(|c| c.is_ascii_digit());
    let axes = match value {
        Value::List(axes) => axes.clone(),
        Value::Text(text) if text.trim().split_once(',').is_some_and(is_grouped) => {
            let message = format!("`{}` could be one number or two", key.path);
            let fix = format!("write {} or {}", text.replace(',', ""), text.replace(',', "x"));
            return Err(Complaint::new(Code::WrongType, message, fix));
        }
        Value::Text(text) => text.split(['x', 'X', '×', '*', ',']).map(|n| Value::Text(n.into())).collect(),
        _ => vec![value.clone()],
    };
    if !(1..=limits::DIMENSIONS).contains(&axes.len()) {
        let message = format!("`{}` has {} dimensions", key.path, axes.len());
        return Err(Complaint::new(Code::OutOfRange, message, format!("use 1 to {}", limits::DIMENSIONS)));
    }
    axes.iter().map(|axis| number(key, axis, 1, limits::ROUTERS)).collect()
}

fn wrong_type(key: &Key, value: &Value) -> Complaint {
    let (wanted, example) = match key.of {
        Type::Flag => ("true or false", "true".to_owned()),
        Type::Number(low, _) => ("a whole number", key.default.map_or(low.max(2).to_string(), String::from)),
        Type::Choice(names) => ("a name in quotes", format!("\"{}\"", names[0])),
        Type::Text => ("text in quotes", "\"example\"".to_owned()),
        Type::Routers => ("a list of routers", "[0, 5]".to_owned()),
        Type::Numbers(..) => ("a list of whole numbers", "[4, 1, 1, 2]".to_owned()),
        Type::Pairs => ("pairs of numbers", "[[0, 1], [1, 2]]".to_owned()),
        Type::Choices(names) => ("a list of names in quotes", format!("[\"{}\"]", names[0])),
        Type::NumberOrAuto(..) => ("a whole number or \"auto\"", "4".to_owned()),
        Type::Bytes => ("a number of bytes", "0x8000_0000, or \"64KiB\"".to_owned()),
        Type::Regions => ("pairs of a base and a size", "[[0x0, \"64KiB\"], [0x8000_0000, \"1GiB\"]]".to_owned()),
        Type::Rate => ("a rate from 1 kHz to 100 GHz, with its unit", "\"500MHz\"".to_owned()),
        Type::Size => ("whole numbers", "[4, 4]".to_owned()),
    };
    let found = match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", excerpt(text)),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Other(kind) => (*kind).to_owned(),
    };
    Complaint::new(
        Code::WrongType,
        format!("`{}` takes {wanted}, not {found}", key.path),
        format!("for example, {} = {example}", key.parts().1),
    )
}
