//! The keys of a workload file. Each is checked as it is asked for, and those that nobody asks for are unknown.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::diagnostic::{self, Code, Complaint, Diagnostic, MOST_SHOWN, Place, excerpt, nearest};
use super::document::Document;
use super::setting::not_whole;
use super::settings::given_twice;
use super::{BadBytes, Choice, choose, parse_bytes, text};
use crate::error::Result;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Numbers and flags are kept as text too, so that they may be written in quotes.
enum Content {
    Word(String),
    List(Vec<String>),
    Section,
}

struct Field {
    path: String,
    content: Content,
    key: Range<usize>,
    value: Range<usize>,
}

pub struct Fields {
    document: Document,
    fields: Vec<Field>,
    asked: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

fn word(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.trim().to_owned(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX).to_string()
        }
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        other => other.type_str().to_owned(),
    }
}

fn flatten(prefix: &str, table: &DeTable, fields: &mut Vec<Field>) {
    for (key, value) in table {
        let path = format!("{prefix}{}", key.get_ref());
        let content = match value.get_ref() {
            DeValue::Table(inner) if prefix.is_empty() => {
                flatten(&format!("{path}."), inner, fields);
                Content::Section
            }
            DeValue::Array(items) => Content::List(items.iter().map(|item| word(item.get_ref())).collect()),
            other => Content::Word(word(other)),
        };
        fields.push(Field { path, content, key: key.span(), value: value.span() });
    }
}

fn section_of(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}

impl Fields {
    pub fn open(path: &Path) -> Result<Self> {
        let document = Document::parse(super::keys::CONFIG, &text::read(path, MAX_FILE_BYTES)?, path, &[])?;
        let mut fields = Vec::new();
        flatten("", DeTable::parse_recoverable(&document.sources()[0].text).0.get_ref(), &mut fields);
        Ok(Self { document, fields, asked: Vec::new(), diagnostics: Vec::new() })
    }

    fn find(&self, path: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.path == path)
    }

    /// Points at the key's value, or else at its section.
    pub fn complain(&mut self, path: &str, code: Code, message: impl Into<String>, fix: impl Into<String>) {
        let span = self.find(path).or_else(|| self.find(section_of(path))).map_or(0..0, |field| field.value.clone());
        self.diagnostics.push(Diagnostic::new(Place { source: 0, span }, Complaint::new(code, message, fix)));
    }

    /// The key must be there if its section is.
    pub fn require(&mut self, path: &str, example: &str) {
        let (section, name) = path.split_once('.').unwrap_or_default();
        if self.find(section).is_some() && self.find(path).is_none() {
            self.complain(
                path,
                Code::MissingKey,
                format!("[{section}] needs `{name}`"),
                format!("add {name} = {example}"),
            );
        }
    }

    fn read<T>(&mut self, path: &str, convert: impl Fn(&Content) -> Result<T, Complaint>) -> Option<T> {
        self.asked.push(path.to_owned());
        let is_repeated = self.fields.iter().filter(|field| field.path == path).count() > 1;
        (if is_repeated { Err(given_twice(path)) } else { convert(&self.find(path)?.content) })
            .map_err(|fault| self.complain(path, fault.code, fault.message, fault.fix))
            .ok()
    }

    fn one<T>(&mut self, path: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.read(path, |content| {
            let value = if let Content::Word(word) = content { parse(word) } else { None };
            value.ok_or_else(|| wrong_type(path, wanted))
        })
    }

    pub fn flag(&mut self, path: &str) -> Option<bool> {
        self.one(path, "true or false", |word| word.to_lowercase().parse().ok())
    }

    pub fn number(&mut self, path: &str, range: RangeInclusive<u64>) -> Option<u64> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let whole = |word: &str| word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0);
        self.one(path, &wanted, |word| whole(word).map(|number| number as u64).filter(|number| range.contains(number)))
    }

    pub fn decimal(&mut self, path: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.one(path, &wanted, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn bytes(&mut self, path: &str, range: RangeInclusive<u64>) -> Option<u64> {
        let wanted = format!("a size such as \"64KiB\", from {} byte to {} GiB", range.start(), range.end() >> 30);
        self.read(path, |content| {
            let Content::Word(word) = content else { return Err(wrong_type(path, &wanted)) };
            match parse_bytes(word).map(u64::try_from) {
                Ok(Ok(count)) if range.contains(&count) => Ok(count),
                Err(BadBytes::NotWhole) => Err(not_whole(path, word)),
                _ => Err(wrong_type(path, &wanted)),
            }
        })
    }

    pub fn choice<T: Choice>(&mut self, path: &str) -> Option<T> {
        self.read(path, |content| match content {
            Content::Word(word) => choose(path, word, T::NAMES).map(|index| T::ALL[index]),
            _ => Err(wrong_type(path, &format!("one of {}", T::NAMES.join(", ")))),
        })
    }

    pub fn choices<T: Choice>(&mut self, path: &str) -> Option<Vec<T>> {
        self.read(path, |content| match content {
            Content::List(words) => words.iter().map(|word| choose(path, word, T::NAMES).map(|i| T::ALL[i])).collect(),
            _ => Err(wrong_type(path, &format!("a list such as [\"{}\"]", T::NAMES[0]))),
        })
    }

    pub fn numbers(&mut self, path: &str) -> Option<Vec<usize>> {
        self.read(path, |content| {
            let numbers =
                if let Content::List(words) = content { words.iter().map(|w| w.parse().ok()).collect() } else { None };
            numbers.ok_or_else(|| wrong_type(path, "a list of whole numbers, such as [0, 1, 4, 5]"))
        })
    }

    fn unknown(&self) -> impl Iterator<Item = &Field> {
        let has_section = |name: &str| self.asked.iter().any(|path| section_of(path) == name);
        self.fields.iter().filter(move |field| match field.content {
            Content::Section => !has_section(&field.path),
            _ => {
                !self.asked.contains(&field.path) && (!field.path.contains('.') || has_section(section_of(&field.path)))
            }
        })
    }

    /// Whether all is well so far. Every key must have been asked for.
    pub fn is_sound(&self) -> bool {
        self.diagnostics.is_empty() && self.unknown().next().is_none()
    }

    /// All that is wrong with the file.
    pub fn finish(mut self) -> Result<()> {
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        for Field { path, content, key, .. } in self.unknown().take(MOST_SHOWN + 1) {
            let mut known: Vec<_> = match content {
                Content::Section => self.asked.iter().filter_map(|path| Some(path.split_once('.')?.0)).collect(),
                _ => self.asked.iter().map(String::as_str).collect(),
            };
            known.sort_unstable();
            known.dedup();
            let name = path.rsplit('.').next().unwrap_or_default();
            let meant =
                known.iter().copied().find(|&known| known == name).or_else(|| nearest(path, known.iter().copied()));
            let fix = meant
                .map_or_else(|| format!("a workload takes {}", known.join(", ")), |m| format!("did you mean `{m}`?"));
            let complaint = Complaint::new(Code::UnknownKey, format!("unknown key `{}`", excerpt(path)), fix);
            diagnostics.push(Diagnostic::new(Place { source: 0, span: key.clone() }, complaint));
        }
        if diagnostics.is_empty() { Ok(()) } else { Err(diagnostic::render(self.document.sources(), diagnostics)) }
    }
}

fn wrong_type(path: &str, wanted: &str) -> Complaint {
    Complaint::new(Code::WrongType, format!("`{path}` cannot have this value"), format!("write {wanted}"))
}
