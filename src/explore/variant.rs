//! A config with settings applied, as a text that stands alone.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::axes::split_values;
use crate::config::{Config, excerpt, text, toml_text};
use crate::error::{Error, Result};
use crate::tools::cache;

/// The value that leaves a key out.
const UNSET: &str = "default";
const DEEPEST_SECTION: usize = 4;
const MAX_FILE_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug)]
pub struct Variant {
    /// The config that it came from, which gives the default name and the folder of the files that it names.
    origin: PathBuf,
    table: Table,
}

/// Reads a value as `--set` does. `{kind=ring, size=16}` is a whole section.
pub fn value_of(text: &str) -> Value {
    let plain = |text: &str| match text.parse() {
        Ok(Value::Float(_) | Value::Datetime(_)) | Err(_) => Value::String(text.to_owned()),
        Ok(value) => value,
    };
    let members = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).and_then(|members| {
        let member = |member: &str| member.split_once('=').map(|(key, value)| (key.trim().into(), plain(value.trim())));
        split_values(members).into_iter().filter(|member| !member.is_empty()).map(member).collect()
    });
    members.map_or_else(|| plain(text), Value::Table)
}

impl Variant {
    /// The file need only be TOML: the settings may supply what it lacks.
    pub fn read(path: &Path) -> Result<Self> {
        let text = toml_text::with_plain_spaces(text::read(path, MAX_FILE_BYTES)?);
        let table = text.parse().map_err(|cause| {
            let unexplained = || Error::usage(format!("cannot read {}: {cause}", path.display()));
            Config::parse(&text, path, &[]).err().unwrap_or_else(unexplained)
        })?;
        Ok(Self { origin: path.to_owned(), table })
    }

    /// Applies `section.key=value`.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let refuse = |why: &str| Error::usage(format!("`{}` {why}", excerpt(setting)));
        let (path, value) = setting.split_once('=').ok_or_else(|| refuse("gives no value; write section.key=value"))?;
        let (sections, key) = path.trim().rsplit_once('.').unwrap_or(("", path.trim()));
        let table = section(&mut self.table, sections)
            .ok_or_else(|| refuse("names no table of the config; the first [[endpoint]] is endpoint.0"))?;
        match value.trim() {
            UNSET => table.remove(key),
            value => table.insert(key.to_owned(), value_of(value)),
        };
        Ok(())
    }

    pub fn config(&self) -> Result<Config> {
        Config::parse(&self.table.to_string(), &self.origin, &[])
    }

    /// The text of a config that gives this design from any file in `folder`. The files that it names are copied there.
    pub fn settled_in(&self, folder: &Path) -> Result<String> {
        let mut table = self.table.clone();
        table.insert("name".into(), self.config()?.name().into());
        for file in table.iter_mut().filter_map(|(_, section)| section.get_mut("file")) {
            let named = self.origin.parent().unwrap_or(Path::new("")).join(file.as_str().unwrap_or_default());
            *file = copy_input(&named, folder)?.into();
        }
        Ok(table.to_string())
    }
}

/// The table at a path such as `router` or `stream.endpoint.0`, added if it is the next.
fn section<'a>(mut table: &'a mut Table, path: &str) -> Option<&'a mut Table> {
    let mut parts = path.split('.').filter(|_| !path.is_empty()).peekable();
    for _ in 0..DEEPEST_SECTION {
        let Some(name) = parts.next() else { break };
        table = match parts.next_if(|part| part.parse::<usize>().is_ok()) {
            None => table.entry(name).or_insert(Table::new().into()).as_table_mut()?,
            Some(index) => {
                let (tables, index) = (table.entry(name).or_insert(Value::Array(vec![])), index.parse().ok()?);
                let tables = tables.as_array_mut()?;
                tables.extend((index == tables.len()).then(|| Table::new().into()));
                <[Value]>::get_mut::<usize>(tables, index)?.as_table_mut()?
            }
        };
    }
    parts.next().is_none().then_some(table)
}

/// Copies a file to a place in `folder` that its content decides, and gives the path from there.
fn copy_input(path: &Path, folder: &Path) -> Result<String> {
    let bytes =
        std::fs::read(path).map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
    let copy = format!("inputs/{}/{}", &cache::key(&bytes)[..12], path.file_name().unwrap_or_default().display());
    if !std::fs::read(folder.join(&copy)).is_ok_and(|found| found == bytes) {
        cache::write_whole(&folder.join(&copy), &bytes)?;
    }
    Ok(copy)
}
