//! The config with one of its keys left out, to find the keys that make no difference.

use std::ops::Range;
use std::path::Path;

use super::settings::{self, Settings};
use super::{Config, Spec, keys, validate};

/// A longer array of tables is tried in this many runs of tables, which keeps the work in proportion to its length.
const MOST_RUNS: usize = 16;

/// A key that the user wrote.
#[derive(Clone, Debug)]
pub struct WrittenKey {
    pub path: &'static str,
    /// Which tables, if the key is in an array of them.
    pub tables: Option<Range<usize>>,
}

impl std::fmt::Display for WrittenKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}`", self.path)?;
        match &self.tables {
            Some(tables) if tables.len() == 1 => write!(f, " of table {}", tables.start),
            Some(tables) => write!(f, " of tables {} to {}", tables.start, tables.end - 1),
            None => Ok(()),
        }
    }
}

/// The settings of a whole config, even if the command works on one plane of it.
pub struct Omissions<'a> {
    config: &'a Config,
    settings: Settings,
}

impl Config {
    pub(crate) fn omissions(&self) -> Omissions<'_> {
        Omissions { config: self, settings: settings::read(&self.document).0 }
    }
}

impl Omissions<'_> {
    pub fn written_keys(&self) -> Vec<WrittenKey> {
        let mut written = Vec::new();
        for key in keys::CONFIG.all() {
            written.extend(self.settings.has(key).then_some(WrittenKey { path: key.path, tables: None }));
            let tables = self.settings.tables(key.parts().0);
            let length = tables.len().div_ceil(MOST_RUNS).max(1);
            let runs = tables.chunks(length).zip((0..).step_by(length));
            let with_key = runs.filter(|(run, _)| run.iter().any(|table| table.has(key)));
            written.extend(with_key.map(|(run, at)| WrittenKey { path: key.path, tables: Some(at..at + run.len()) }));
        }
        written
    }

    /// `None` if the config needs the key.
    pub fn without(&self, key: Option<&WrittenKey>) -> Option<Config> {
        let mut settings = self.settings.clone();
        key.into_iter().for_each(|key| settings.remove(key.path, key.tables.clone()));
        let document = self.config.document.clone();
        let (spec, problems): (Option<Spec>, _) = validate::spec(&settings, Path::new(&document.sources()[0].name));
        // An override with nothing left to set is refused only for being pointless.
        let is_sound = problems.iter().all(|problem| problem.key == "link.override");
        Some(Config { spec: spec.filter(|_| is_sound)?, document })
    }
}
