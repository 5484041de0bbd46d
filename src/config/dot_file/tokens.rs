//! The tokens of the DOT language, read one at a time.

use std::borrow::Cow;

use crate::config::custom_rules::FileError;
use crate::config::excerpt;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
/// A word processor puts these for `--` and `"`. Graphviz would take them for letters of a name.
const LOOKALIKES: [char; 7] = ['–', '—', '→', '“', '”', '‘', '’'];

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    /// What stands between `"` and `"`, or between `<` and `>`.
    Quoted(Cow<'a, str>),
    /// A keyword or a symbol.
    Fixed(&'a str),
    End,
}

/// A name or a value.
pub struct Name<'a> {
    pub text: Cow<'a, str>,
    /// Graphviz reads it as two names, as it does `2a` and `r1.5`.
    pub needs_quotes: bool,
}

pub struct Tokens<'a> {
    rest: &'a str,
    rest_line: usize,
    next: Token<'a>,
    next_line: usize,
    /// Of the last token that was taken.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, FileError> {
        let mut tokens = Self { rest: text, rest_line: 1, next: Token::End, next_line: 1, line: 1 };
        tokens.advance().map(|_| tokens)
    }

    /// Whether this keyword or symbol is next.
    pub fn sees(&self, fixed: &str) -> bool {
        self.next == Token::Fixed(fixed)
    }

    pub fn sees_name(&self) -> bool {
        matches!(self.next, Token::Word(_) | Token::Quoted(_))
    }

    pub fn is_at_end(&self) -> bool {
        self.next == Token::End
    }

    pub fn take(&mut self, fixed: &str) -> Result<bool, FileError> {
        Ok(self.sees(fixed) && self.advance().map(|_| true)?)
    }

    pub fn name(&mut self) -> Result<Name<'a>, FileError> {
        if let Token::Word(word) = self.next {
            return self.advance().map(|_| Name { text: word.into(), needs_quotes: needs_quotes(word) });
        }
        let mut text = self.quoted("a name")?;
        while self.take("+")? {
            text.to_mut().push_str(&self.quoted("text in quotes")?);
        }
        Ok(Name { text, needs_quotes: false })
    }

    fn quoted(&mut self, wanted: &str) -> Result<Cow<'a, str>, FileError> {
        let Token::Quoted(text) = &mut self.next else { return Err(self.expected(wanted)) };
        let text = std::mem::take(text);
        self.advance().map(|()| text)
    }

    pub fn expected(&self, wanted: &str) -> FileError {
        let found = match &self.next {
            Token::Word(found) | Token::Fixed(found) => *found,
            Token::Quoted(found) => found,
            Token::End => return (self.line, format!("expected {wanted}, but the file ends")),
        };
        (self.next_line, format!("expected {wanted}, not `{}`", excerpt(found)))
    }

    fn advance(&mut self) -> Result<(), FileError> {
        self.line = self.next_line;
        loop {
            self.next_line = self.rest_line;
            let (token, length) = first_token(self.rest).map_err(|what| (self.rest_line, what))?;
            self.rest_line += self.rest[..length].bytes().filter(|&byte| byte == b'\n').count();
            self.rest = &self.rest[length..];
            if let Some(token) = token {
                self.next = token;
                return Ok(());
            }
        }
    }
}

/// The token, or `None` for a space or a comment, and its length.
fn first_token(text: &str) -> Result<(Option<Token<'_>>, usize), String> {
    let Some(first) = text.chars().next() else { return Ok((Some(Token::End), 0)) };
    let unclosed = || format!("this `{first}` is never closed");
    let is_letter = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || c == '_' || c == '.',
        false => !c.is_whitespace() && !LOOKALIKES.contains(&c),
    };
    Ok(match first {
        _ if first.is_whitespace() => (None, first.len_utf8()),
        _ if first == '#' || text.starts_with("//") => (None, text.find('\n').unwrap_or(text.len())),
        _ if text.starts_with("/*") => (None, text[2..].find("*/").ok_or_else(unclosed)? + 4),
        _ if text.starts_with("--") || text.starts_with("->") => (Some(Token::Fixed(&text[..2])), 2),
        '"' => {
            let (inner, length) = unquoted(&text[1..]).ok_or_else(unclosed)?;
            (Some(Token::Quoted(inner.into())), length + 2)
        }
        '<' => {
            let mut depth = 0;
            let closes = |c| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            };
            let end = text.find(closes).ok_or_else(unclosed)?;
            (Some(Token::Quoted(text[1..end].into())), end + 1)
        }
        _ if is_letter(first) || first == '-' => {
            let end = text.char_indices().skip(1).find(|&(_, c)| !is_letter(c)).map_or(text.len(), |end| end.0);
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(&text[..end]));
            (Some(keyword.map_or(Token::Word(&text[..end]), Token::Fixed)), end)
        }
        _ => (Some(Token::Fixed(&text[..first.len_utf8()])), first.len_utf8()),
    })
}

/// The text up to the closing quote, and its length as written. `\` escapes only a quote and the end of a line.
fn unquoted(text: &str) -> Option<(String, usize)> {
    let (mut inner, mut characters) = (String::new(), text.char_indices());
    loop {
        match characters.next()? {
            (end, '"') => return Some((inner, end)),
            (_, '\\') => match characters.next()?.1 {
                '\n' => {}
                '"' => inner.push('"'),
                other => inner.extend(['\\', other]),
            },
            (_, other) => inner.push(other),
        }
    }
}

fn needs_quotes(word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if !word.starts_with(|c| is_digit(c) || c == '-' || c == '.') {
        return word.split('.').skip(1).any(|part| part.starts_with(is_digit));
    }
    let digits = word.strip_prefix('-').unwrap_or(word).replacen('.', "", 1);
    digits.is_empty() || !digits.chars().all(is_digit)
}
