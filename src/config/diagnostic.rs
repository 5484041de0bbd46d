//! Config errors, shown with the file, the line, the offending text and a fix.

use std::borrow::Cow;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::{Error, ErrorKind};

/// Readers stop looking for errors once they have one more than this.
pub const MOST_SHOWN: usize = 50;
/// Of a long line, this many bytes are kept after the start of an error.
const LONGEST_TAIL: usize = 400;

/// A stable name for a class of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Syntax,
    UnknownKey,
    UnknownValue,
    WrongType,
    OutOfRange,
    MissingKey,
    BadName,
    Conflict,
    BadFile,
}

impl Code {
    fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::UnknownKey => "unknown-key",
            Self::UnknownValue => "unknown-value",
            Self::WrongType => "wrong-type",
            Self::OutOfRange => "out-of-range",
            Self::MissingKey => "missing-key",
            Self::BadName => "bad-name",
            Self::Conflict => "conflict",
            Self::BadFile => "bad-file",
        }
    }
}

/// What is wrong and how to mend it.
#[derive(Clone, Debug)]
pub struct Complaint {
    pub code: Code,
    pub message: String,
    pub fix: String,
}

impl Complaint {
    pub fn new(code: Code, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { code, message: message.into(), fix: fix.into() }
    }
}

/// A complaint about a key's value. Any stage can raise one without seeing the TOML.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) key: Cow<'static, str>,
    /// Which table, where the key is in an array of them.
    pub(super) table: Option<usize>,
    /// A second key that is part of the cause, its table, and a label for it.
    pub(super) other: Option<Box<(String, Option<usize>, String)>>,
    pub(super) complaint: Complaint,
}

impl Problem {
    pub fn new(key: &'static str, code: Code, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { key: key.into(), table: None, other: None, complaint: Complaint::new(code, message, fix) }
    }

    /// Points at a key whose name the user chose.
    pub fn at(self, key: String) -> Self {
        Self { key: key.into(), ..self }
    }

    pub fn in_table(self, index: usize) -> Self {
        Self { table: Some(index), ..self }
    }

    pub fn showing(self, key: &str, table: Option<usize>, label: impl Into<String>) -> Self {
        Self { other: Some(Box::new((key.to_owned(), table, label.into()))), ..self }
    }
}

/// The config file, or one override.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub source: usize,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Diagnostic {
    pub place: Place,
    pub other: Option<Box<(Place, String)>>,
    pub complaint: Complaint,
}

impl Diagnostic {
    pub fn new(place: Place, complaint: Complaint) -> Self {
        Self { place, other: None, complaint }
    }
}

/// One error that shows all the diagnostics, in the order of the text.
pub fn render(sources: &[Source], mut diagnostics: Vec<Diagnostic>) -> Error {
    diagnostics.sort_by_key(|d| (d.place.source, d.place.span.start));
    let mut blocks: Vec<String> = diagnostics
        .iter()
        .take(MOST_SHOWN)
        .map(|Diagnostic { place, other, complaint }| {
            let snippet = |place: &Place, kind: AnnotationKind, label| {
                let source = &sources[place.source];
                let (line, text, span) = line_of(&source.text, &place.span);
                Snippet::source(text).line_start(line).path(&source.name).annotation(kind.span(span).label(label))
            };
            let second = other.as_deref().map(|(place, label)| snippet(place, AnnotationKind::Context, Some(&**label)));
            Renderer::plain().render(&[Level::ERROR
                .primary_title(&complaint.message)
                .id(complaint.code.name())
                .element(snippet(place, AnnotationKind::Primary, None))
                .elements(second)
                .element(Level::HELP.message(&complaint.fix))])
        })
        .collect();
    if diagnostics.len() > MOST_SHOWN {
        blocks.push(format!("there are more errors than these {MOST_SHOWN}"));
    }
    Error::rendered(ErrorKind::Usage, blocks.join("\n\n"))
}

/// The number and text of the line on which `span` starts, and the part of `span` in it, on character boundaries.
fn line_of<'a>(text: &'a str, span: &Range<usize>) -> (usize, &'a str, Range<usize>) {
    let boundary = |at: usize| (0..=at.min(text.len())).rev().find(|&i| text.is_char_boundary(i)).unwrap_or(0);
    let start = boundary(span.start.min(text.strip_suffix('\n').unwrap_or(text).len()));
    let first = text[..start].rfind('\n').map_or(0, |before| before + 1);
    let tail = &text[start..boundary(start + LONGEST_TAIL)];
    let last = start + tail.find('\n').unwrap_or(tail.len());
    let end = boundary(span.end).clamp(start, last);
    (1 + text[..first].matches('\n').count(), &text[first..last], start - first..end - first)
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(80).collect();
    let likeness = |name: &str| {
        let is_part = word.len() > 2 && (name.contains(&word) || word.contains(name));
        let edits = strsim::normalized_damerau_levenshtein(&word, name);
        if is_part { edits.max(0.6) + edits / 100.0 } else { edits }
    };
    candidates
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// A user's text, cut short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(60).flat_map(visible).collect();
    if text.chars().nth(60).is_some() {
        shown.push_str("...");
    }
    shown
}

fn visible(character: char) -> Vec<char> {
    if character.is_control() { character.escape_default().collect() } else { vec![character] }
}
