//! How a key is declared: once, as a constant with its type, its default and its help.

use std::marker::PhantomData;

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Flag,
    /// Lowest and highest, both allowed.
    Number(usize, usize),
    /// The same, but it may also be written as `1.5e6`.
    Count(usize, usize),
    Decimal(f64, f64),
    Choice(&'static [&'static str]),
    Text,
    /// A number, a list of numbers, or text such as `"4x4"`.
    Size,
    /// A list of router ids, and a list of pairs of them.
    Routers,
    Pairs,
    /// A list of numbers, each from the lowest to the highest.
    Numbers(usize, usize),
    Choices(&'static [&'static str]),
    /// A number from the lowest to the highest, or `"auto"`, which reads as `None`.
    NumberOrAuto(usize, usize),
    /// An address or a count of bytes: a number, or text such as `"64KiB"`.
    Bytes,
    /// A list of pairs of those.
    Regions,
    /// A count of bytes, from one to the highest.
    Payload(usize),
    /// A frequency, such as `"500MHz"`.
    Rate,
    /// Bytes a second, such as `"800MB/s"`.
    Bandwidth,
    /// Millimetres along two axes.
    Point,
    /// An endpoint's name, or its id, which reads as text.
    Name,
    /// A list of texts.
    Names,
    /// A list of three counts of bytes each.
    Triples,
    /// A number from the lowest to the highest, or this word.
    NumberOr(usize, usize, &'static str),
    /// Numbers from the lowest to the highest, in a list or by name.
    Weights(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberOr {
    Number(usize),
    Word,
}

#[derive(Clone, Debug)]
pub enum Weights {
    Listed(Vec<usize>),
    Named(Vec<(String, usize)>),
}

#[derive(Debug)]
pub struct Key {
    pub path: &'static str,
    pub of: Type,
    /// As TOML. `None` where there is no default, or it depends on other keys.
    pub default: Option<&'static str>,
    pub about: &'static str,
}

impl Key {
    /// The path with a name in the place of its star.
    pub fn named(&self, name: &str) -> String {
        self.path.replace('*', name)
    }

    /// The section, which is empty at the top level, and the key within it.
    pub fn parts(&self) -> (&'static str, &'static str) {
        self.path.rsplit_once('.').unwrap_or(("", self.path))
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.path)
    }
}

/// A key whose value reads as a `T`.
pub struct Typed<T>(pub Key, pub PhantomData<T>);

impl<T> std::ops::Deref for Typed<T> {
    type Target = Key;

    fn deref(&self) -> &Key {
        &self.0
    }
}

/// What a key of each [`Type`] reads as.
pub mod reads_as {
    pub type Flag = bool;
    pub type Number = usize;
    pub type Count = usize;
    pub type Decimal = f64;
    pub type Choice<T> = T;
    pub type Text = String;
    pub type Size = Vec<usize>;
    pub type Routers = Vec<usize>;
    pub type Pairs = Vec<(usize, usize)>;
    pub type Numbers = Vec<usize>;
    pub type Choices<T> = Vec<T>;
    pub type NumberOrAuto = Option<usize>;
    pub type Bytes = u128;
    pub type Regions = Vec<(u128, u128)>;
    pub type Payload = usize;
    pub type Rate = f64;
    pub type Bandwidth = f64;
    pub type Point = (f64, f64);
    pub type Name = String;
    pub type Names = Vec<String>;
    pub type Triples = Vec<[u128; 3]>;
    pub use super::{NumberOr, Weights};
}

/// Makes a constant of each `NAME = path, type, default, help;`, and lists them all in `KEYS`.
macro_rules! keys {
    ($($name:ident = $path:literal, $of:ident $(<$choice:ty>)? $(($($limit:expr),+))?, $default:expr, $about:expr;)+) => {
        $(pub const $name: &$crate::config::key::Typed<$crate::config::key::reads_as::$of $(<$choice>)?> = {
            use $crate::config::key::{Key, Type, Typed};
            const OF: Type = Type::$of $((<$choice as $crate::config::Choice>::NAMES))? $(($($limit),+))?;
            &Typed(Key { path: $path, of: OF, default: $default, about: $about }, std::marker::PhantomData)
        };)+
        pub(super) const KEYS: &[&$crate::config::key::Key] = &[$(&$name.0),+];
    };
}
pub(super) use keys;

/// Every key of one kind of file.
#[derive(Clone, Copy, Debug)]
pub struct KeyTable {
    pub groups: &'static [&'static [&'static Key]],
    /// The sections that are written `[[name]]`, any number of times.
    pub arrays: &'static [&'static str],
}

impl KeyTable {
    pub fn all(self) -> impl Iterator<Item = &'static Key> {
        self.groups.iter().copied().flatten().copied()
    }

    pub fn find(self, path: &str) -> Option<&'static Key> {
        self.all().find(|key| key.path.strip_suffix('*').map_or(key.path == path, |section| path.starts_with(section)))
    }

    /// The section names, arrays of tables included, in the table's order.
    pub fn sections(self) -> Vec<&'static str> {
        let mut seen = std::collections::HashSet::from([""]);
        self.all().map(|key| key.parts().0).filter(|name| seen.insert(name)).collect()
    }

    pub fn has_section(self, name: &str) -> bool {
        !name.is_empty() && self.all().any(|key| key.parts().0 == name)
    }

    /// A section's header as it is written.
    pub fn header(self, section: &str) -> String {
        if self.arrays.contains(&section) { format!("[[{section}]]") } else { format!("[{section}]") }
    }
}
