//! The user's config, and the configs that are made from it.

use std::path::{Path, PathBuf};

use toml::Value;

use super::writer;
use crate::config::{Config, Document, text};
use crate::design::System;
use crate::emit::FileSet;
use crate::error::Result;
use crate::output::write_scratch;
use crate::tools::process::scratch_folder;

/// Lets the other keys of a config without a topology be checked.
pub const STAND_IN: &str = "topology.size=1";
const LARGEST_FILE: u64 = 256 << 20;

pub struct Source {
    /// Checked, with a stand-in for a topology that it lacks.
    pub config: Config,
    pub has_topology: bool,
    path: PathBuf,
    document: Document,
    /// What the file says, without the overrides.
    as_written: toml::Table,
}

/// A config as keys, with the files that it names.
#[derive(Clone)]
pub struct Keys {
    name: String,
    pub table: toml::Table,
    pub files: FileSet,
}

/// A config as it would be written, and its proved design.
pub struct Candidate {
    pub files: FileSet,
    pub system: System,
}

impl Source {
    pub fn read(path: &Path, overrides: &[String]) -> Result<Self> {
        let document = Config::read(path, overrides)?;
        let has_topology = document.has_section("topology") || document.has_keys_in("topology");
        let mut stand_in = document.clone();
        if !has_topology {
            super::design::refuse_keys(&document)?;
            stand_in.vary(STAND_IN)?;
        }
        let config = Config::check(stand_in, path)?;
        // The file by itself need not be a sound config, and is then written afresh.
        let as_written = Config::read(path, &[]).ok().and_then(|file| without_fit(file).ok()?.try_to_toml());
        Ok(Self { config, has_topology, path: path.to_owned(), document, as_written: as_written.unwrap_or_default() })
    }

    /// The config with some settings applied. Its errors point into the user's file.
    pub fn varied(&self, settings: &[String]) -> Result<Config> {
        let mut document = self.document.clone();
        settings.iter().try_for_each(|setting| document.vary(setting))?;
        Config::check(document, &self.path)
    }

    pub fn has(&self, key: &str) -> bool {
        self.document.entries().iter().any(|entry| entry.path == key)
    }

    /// The same within one table of an array.
    pub fn has_in(&self, key: &str, table: usize) -> bool {
        self.document.entries().iter().any(|entry| entry.path == key && entry.table == Some(table))
    }

    /// The keys of a config that was made from this one. The files that it names get copies, so that it stands alone.
    pub fn keys_of(&self, config: &Config) -> Result<Keys> {
        let (name, table) = (config.name().to_owned(), without_fit(Document::clone(&config.document))?.to_toml());
        let mut keys = Keys { name, table, files: FileSet::default() };
        for section in ["topology", "routing", "flows"] {
            let Some(file) = keys.get(section, "file").and_then(Value::as_str) else { continue };
            let path = self.path.parent().unwrap_or(Path::new("")).join(file);
            let extension = path.extension().map(|it| it.to_string_lossy().into_owned());
            let extension = extension.filter(|it| it.chars().all(|c| c.is_ascii_alphanumeric()));
            keys.add_file(section, extension.as_deref().unwrap_or("txt"), text::read(&path, LARGEST_FILE)?);
        }
        Ok(keys)
    }

    /// Writes the keys into the user's text, and builds the design from that text, as any other command would.
    pub fn candidate(&self, Keys { name, table, mut files }: Keys, notes: &str) -> Result<Candidate> {
        let text = if self.as_written.is_empty() { "" } else { self.config.text() };
        let (file, scratch) = (format!("{name}.toml"), scratch_folder()?);
        files.add(&file, writer::edited(text, &self.as_written, &table) + notes);
        write_scratch(scratch.path(), &files)?;
        Ok(Candidate { system: System::of(&Config::load(scratch.path().join(file), &[])?, false)?, files })
    }
}

fn without_fit(mut document: Document) -> Result<Document> {
    document.vary("fit=default").map(|()| document)
}

impl Keys {
    pub fn get(&self, section: &str, key: &str) -> Option<&Value> {
        self.table.get(section)?.get(key)
    }

    pub fn set(&mut self, section: &str, key: &str, value: impl Into<Value>) {
        if let Value::Table(keys) = self.table.entry(section).or_insert_with(|| toml::Table::new().into()) {
            keys.insert(key.to_owned(), value.into());
        }
    }

    pub fn remove(&mut self, section: &str, key: &str) {
        self.table.get_mut(section).and_then(Value::as_table_mut).map(|keys| keys.remove(key));
    }

    pub fn add_file(&mut self, section: &str, extension: &str, text: String) {
        let name = format!("{}_{section}.{extension}", self.name);
        self.set(section, "file", name.as_str());
        self.files.add(name, text);
    }
}

pub fn numbers(list: impl IntoIterator<Item = usize>) -> Value {
    Value::Array(list.into_iter().map(|number| Value::Integer(number as i64)).collect())
}

pub fn pairs(list: impl IntoIterator<Item = (usize, usize)>) -> Value {
    Value::Array(list.into_iter().map(|(a, b)| numbers([a, b])).collect())
}
