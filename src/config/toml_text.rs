//! What is wrong with a TOML file's text, before its keys are looked at.

use std::ops::Range;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::diagnostic::{Code, Complaint, Diagnostic, MOST_SHOWN, Place};
use super::text;

/// The parser keeps every error, so a larger file shows only its first.
const MOST_BYTES_FOR_ALL_ERRORS: usize = 256 << 10;

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    toml_parser::Source::new(text).lex().map(|token| (token.kind(), token.span().start()..token.span().end()))
}

/// Text pasted from a web page has no-break spaces, which TOML takes for errors. Those within quotes stay.
pub fn with_plain_spaces(text: String) -> String {
    if !text.contains('\u{a0}') {
        return text;
    }
    // As many bytes of plain spaces keep every token in its place.
    let (mut plain, spaced) = (String::new(), text.replace('\u{a0}', "  "));
    for (kind, span) in tokens(&spaced) {
        match kind.encoding() {
            Some(_) => plain += &text[span],
            None => plain += &text[span].replace('\u{a0}', " "),
        }
    }
    plain
}

/// As much of the table as can be read, and the errors.
pub fn parse(text: &str) -> (DeTable<'_>, Vec<Diagnostic>) {
    if let Some(span) = first_garbled(text) {
        let complaint = Complaint::new(Code::Syntax, "this text is not UTF-8", text::SAVE_AS_UTF8);
        return (DeTable::new(), vec![Diagnostic::new(Place { source: 0, span }, complaint)]);
    }
    let (table, errors) = if text.len() <= MOST_BYTES_FOR_ALL_ERRORS {
        let (table, errors) = DeTable::parse_recoverable(text);
        (table.into_inner(), errors)
    } else {
        DeTable::parse(text).map_or_else(|error| (DeTable::new(), vec![error]), |table| (table.into_inner(), vec![]))
    };
    (table, syntax_errors(text, &errors))
}

fn first_garbled(text: &str) -> Option<Range<usize>> {
    let mut tokens = text::is_garbled(text).then(|| tokens(text))?;
    tokens
        .find(|(kind, span)| *kind != TokenKind::Comment && text::is_garbled(&text[span.clone()]))
        .map(|token| token.1)
}

/// The first error on each line, since the rest usually follow from it.
fn syntax_errors(text: &str, errors: &[toml::de::Error]) -> Vec<Diagnostic> {
    let mut found: Vec<_> = errors.iter().map(|e| (e.span().unwrap_or(0..0), e.message())).collect();
    found.sort_by_key(|(span, _)| span.start);
    let mut line_end = None;
    let mut diagnostics = Vec::new();
    for (span, message) in found {
        if diagnostics.len() > MOST_SHOWN {
            break;
        } else if line_end.is_some_and(|end| span.start <= end) {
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
        diagnostics.push(Diagnostic::new(Place { source: 0, span }, Complaint::new(Code::Syntax, message, fix)));
    }
    diagnostics
}
