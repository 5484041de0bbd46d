//! Reads a Liberty file as its tree of groups. Each keeps its place in the text, so that a cell can be cut out.

use std::ops::Range;

/// No real library nests this deep, and a tree is dropped by recursion.
const DEEPEST: usize = 32;

/// Such as `pin (A) { direction : input; }`. Strings have lost their quotes.
#[derive(Debug, Default)]
pub struct Group<'a> {
    pub kind: &'a str,
    pub names: Vec<&'a str>,
    pub span: Range<usize>,
    /// Whether it ends with a brace, and not with the file.
    pub is_closed: bool,
    /// Both `name : value` and `name (values)`.
    attributes: Vec<(&'a str, Vec<&'a str>)>,
    groups: Vec<Group<'a>>,
}

impl<'a> Group<'a> {
    pub fn name(&self) -> &'a str {
        self.names.first().copied().unwrap_or_default()
    }

    pub fn values(&self, name: &str) -> Option<&[&'a str]> {
        self.attributes.iter().rfind(|attribute| attribute.0 == name).map(|attribute| &attribute.1[..])
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.values(name)?.first().copied()
    }

    pub(super) fn into_first(self, kind: &str) -> Self {
        self.groups.into_iter().find(|group| group.kind == kind).unwrap_or_default()
    }

    pub fn inner(&self) -> &[Self] {
        &self.groups
    }

    pub fn groups(&self, kind: &str) -> impl Iterator<Item = &Self> {
        self.groups.iter().filter(move |group| group.kind == kind)
    }
}

/// Each word, string and mark with its offset. Strings keep their quotes, and comments are left out.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || c == '\\';
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[end..].trim_start_matches(is_gap);
            let through = |skip: usize, close: &str| Some(skip + rest[skip..].find(close)? + close.len());
            let length = match rest.as_bytes() {
                [] => return None,
                [b'/', b'*', ..] => through(2, "*/"),
                [b'/', b'/', ..] => through(2, "\n"),
                [b'"', ..] => through(1, "\""),
                _ => rest.find(|c| is_gap(c) || "(){}:;,\"".contains(c)).map(|length| length.max(1)),
            };
            let (start, token) = (text.len() - rest.len(), &rest[..length.unwrap_or(rest.len())]);
            end = start + token.len();
            if !token.starts_with("/*") && !token.starts_with("//") {
                return Some((start, token));
            }
        }
    })
}

/// The whole file, as a group without a kind. What is malformed is left for Yosys to refuse.
pub fn parse(text: &str) -> Group<'_> {
    let (mut open, mut group) = (Vec::new(), Group::default());
    let (mut tokens, mut word) = (tokens(text).peekable(), (0, ""));
    fn close<'a>(group: &mut Group<'a>, outer: Group<'a>, end: usize, is_closed: bool) {
        let inner = std::mem::replace(group, outer);
        group.groups.push(Group { span: inner.span.start..end, is_closed, ..inner });
    }
    while let Some((offset, token)) = tokens.next() {
        match token {
            ":" => {
                let value = tokens.next_if(|next| ![";", "}"].contains(&next.1));
                group.attributes.push((word.1, Vec::from_iter(value.map(|value| value.1.trim_matches('"')))));
            }
            "(" => {
                let listed = tokens.by_ref().map(|next| next.1).take_while(|&next| next != ")");
                let names = listed.filter(|&next| next != ",").map(|name| name.trim_matches('"')).collect();
                if open.len() < DEEPEST && tokens.next_if(|next| next.1 == "{").is_some() {
                    let inner = Group { kind: word.1, names, span: word.0..offset, ..Group::default() };
                    open.push(std::mem::replace(&mut group, inner));
                } else {
                    group.attributes.push((word.1, names));
                }
            }
            "}" => open.pop().into_iter().for_each(|outer| close(&mut group, outer, offset + 1, true)),
            _ => word = (offset, token),
        }
    }
    open.into_iter().rev().for_each(|outer| close(&mut group, outer, text.len(), false));
    group
}
