//! First stage: a TOML file and its overrides become a checked [`Spec`].

mod anynet_file;
pub mod axi;
pub mod bandwidth;
mod byte_count;
mod choices;
pub mod clocks;
pub mod collectives;
mod custom_rules;
pub mod diagnostic;
mod document;
mod dot_file;
pub mod dual_plane;
mod elastic_rules;
pub mod fit;
pub mod flows;
mod key;
mod keys;
mod link_rules;
mod lockstep_rules;
pub mod monitor;
mod name;
mod omissions;
mod router_rules;
mod routing_rules;
mod schema;
mod setting;
mod settings;
mod sheet;
mod spec;
pub mod stream_endpoints;
mod stream_rules;
pub mod text;
mod toml_text;
mod topology_rules;
mod validate;
pub mod workload;

use std::path::Path;
use std::sync::Arc;

pub use byte_count::parse_bytes;
pub use choices::*;
pub use diagnostic::{Code, Problem, excerpt};
pub use document::{Document, split_values, value_of};
pub use key::Key;
pub use keys::limits;
pub use lockstep_rules::Lockstep;
pub use monitor::MonitorSpec;
pub use omissions::WrittenKey;
pub use schema::json_schema;
pub use setting::choose;
pub use sheet::{Column, Heading, Row, Sheet, Table, words};
pub use spec::*;

use crate::error::{Error, Result};

const MAX_FILE_BYTES: u64 = 8 << 20;

/// A checked configuration.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) spec: Spec,
    pub(crate) document: Arc<Document>,
}

impl Config {
    /// Reads a config file, then applies `section.key=value` overrides in order.
    ///
    /// The error lists everything that is wrong, each with its line.
    pub fn load(path: impl AsRef<Path>, overrides: &[String]) -> Result<Self> {
        Self::check(Self::read(path.as_ref(), overrides)?, path.as_ref())
    }

    /// Like [`Config::load`], for text that is already in memory.
    ///
    /// `path` gives the default name, and the folder of files that the config names.
    pub fn parse(text: &str, path: impl AsRef<Path>, overrides: &[String]) -> Result<Self> {
        Self::check(Document::parse(keys::CONFIG, text, path.as_ref(), overrides)?, path.as_ref())
    }

    /// A config as it is written, which need only be TOML.
    pub(crate) fn read(path: &Path, overrides: &[String]) -> Result<Document> {
        Document::parse(keys::CONFIG, &text::read(path, MAX_FILE_BYTES)?, path, overrides)
    }

    pub(crate) fn check(document: Document, path: &Path) -> Result<Self> {
        let (settings, mut diagnostics) = settings::read(&document);
        if diagnostics.len() > diagnostic::MOST_SHOWN {
            return Err(diagnostic::render(document.sources(), diagnostics));
        }
        let (spec, problems) = validate::spec(&settings, path);
        diagnostics.extend(problems.into_iter().take(diagnostic::MOST_SHOWN + 1).map(|p| document.locate(p)));
        match spec {
            Some(spec) if diagnostics.is_empty() => Ok(Self { spec, document: Arc::new(document) }),
            _ => Err(diagnostic::render(document.sources(), diagnostics)),
        }
    }

    /// The design's name, which starts the name of every generated module.
    pub fn name(&self) -> &str {
        &self.spec.network.name
    }

    /// The file as it was read, without the overrides.
    pub(crate) fn text(&self) -> &str {
        &self.document.sources()[0].text
    }

    /// The whole config, or the plane of it that is named, as a design of its own named `<name>_<plane>`.
    pub(crate) fn on_plane(self, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else { return Ok(self) };
        let Some(index) = self.spec.planes.iter().position(|plane| plane.0 == name) else {
            let names: Vec<_> = self.spec.planes.iter().map(|plane| plane.0.as_str()).collect();
            let known = if names.is_empty() { "no [[plane]] tables".to_owned() } else { names.join(", ") };
            return Err(Error::usage(format!("there is no plane \"{}\"; the config has {known}", excerpt(name))));
        };
        Ok(Self { spec: Spec { only_plane: Some(index), ..self.spec }, document: self.document })
    }

    /// Shows a problem that a later stage found at the line that caused it.
    pub(crate) fn blame(&self, problem: Problem) -> Error {
        self.blame_all(vec![problem])
    }

    pub(crate) fn blame_all(&self, problems: Vec<Problem>) -> Error {
        let located =
            problems.into_iter().take(diagnostic::MOST_SHOWN + 1).map(|problem| self.document.locate(problem));
        diagnostic::render(self.document.sources(), located.collect())
    }
}
