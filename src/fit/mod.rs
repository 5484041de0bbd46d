//! From flows to a config: places the endpoints on a topology, or designs the network.

mod area;
mod conflicts;
mod design;
mod floorplan;
mod guards;
mod layout;
mod mapped;
mod needs;
mod network_keys;
mod placement;
mod source;
mod streams;
mod styles;
mod writer;

use std::path::Path;

pub use area::{Area, left_out};
pub use conflicts::Conflict;
use source::{Keys, Source};

use crate::config::diagnostic::nearest;
use crate::config::text::folded;
use crate::config::{Code, Config, Key, NetworkSpec, Problem, excerpt};
use crate::design::System;
use crate::emit::FileSet;
use crate::error::{Error, Result};
use crate::flows::Outcome;
use crate::topology::seating::{Places, Seating};

pub struct Request<'a> {
    pub seed: u64,
    /// The most networks to try, and whether to run each on the RTL.
    pub tries: usize,
    pub confirms: bool,
    pub progress: &'a (dyn Fn(&str) + Sync),
}

pub struct Fitted {
    pub system: System,
    /// The config and the files that it names. `None` if no network meets the flows.
    pub files: Option<FileSet>,
    pub conflicts: Vec<Conflict>,
    pub warnings: Vec<String>,
    /// The rest are for a network that was designed.
    pub tries: Vec<Try>,
    /// If none could even be tried, the widest links that were thought of.
    pub widest: usize,
    pub area: Option<Area>,
    pub floorplan: Option<Floorplan>,
    pub outcome: Option<Outcome>,
}

pub struct Try {
    pub title: String,
    pub width: usize,
    pub luts: f64,
    pub unmet: usize,
}

/// In millimetres, by id.
pub struct Floorplan {
    pub routers: Vec<(f64, f64)>,
    pub endpoints: Vec<(f64, f64)>,
}

impl Fitted {
    fn of(system: System) -> Self {
        let (conflicts, warnings, tries) = (Vec::new(), Vec::new(), Vec::new());
        Self { system, files: None, conflicts, warnings, tries, widest: 0, area: None, floorplan: None, outcome: None }
    }
}

/// What differs between stream and memory-mapped endpoints.
trait Endpoints {
    /// Of the ports of a designed network, by id.
    fn names(&self) -> Vec<String>;

    /// Those of them that a name stands for. Letter case does not count.
    fn called(&self, name: &str) -> Vec<usize> {
        Vec::from_iter(self.names().iter().position(|known| folded(known) == folded(name)))
    }

    /// Those of them that must share a router.
    fn twins(&self) -> Vec<[usize; 2]> {
        Vec::new()
    }

    /// The config's network, the problem of seating its endpoints there, and their names.
    fn seating(&self) -> Result<(NetworkSpec, Seating, Vec<String>)>;

    /// The config with its endpoints in these places.
    fn seated(&self, places: &Places, seats: &[usize]) -> Result<Keys>;

    /// Those that links may have, the narrowest first.
    fn widths(&self) -> Vec<usize>;

    /// The overrides for a designed network, with links of this width unless the config gives one.
    fn settings(&self, width: Option<usize>) -> Vec<String>;

    /// The overrides that make the nth port take the nth place of `topology.endpoints`, which lists these routers.
    fn homes(&self, _routers: &[usize]) -> Vec<String> {
        Vec::new()
    }

    /// The overrides of each choice for the endpoints' own buffers, the smallest first.
    fn buffers(&self, _sample: &System) -> Vec<Vec<String>> {
        vec![Vec::new()]
    }
}

pub fn fit(path: &Path, overrides: &[String], request: &Request) -> Result<Fitted> {
    let source = Source::read(path, overrides)?;
    if source.config.spec.flows.list.is_empty() {
        let help = "add [[flow]] tables, or file = \"flows.csv\" under [flows]";
        return Err(Error::usage(format!("the config has no flows to fit\nhelp: {help}")));
    }
    let endpoints: &dyn Endpoints = match &source.config.spec.axi {
        Some(keys) => &mapped::Mapped { source: &source, keys },
        None => &streams::Streams(&source),
    };
    let search = if source.has_topology { placement::place } else { design::design };
    let fitted = search(&source, endpoints, request)?;
    Ok(Fitted { warnings: [&source.config.spec.flows.warnings[..], &fitted.warnings].concat(), ..fitted })
}

/// Each endpoint's value of a key such as `fit.pins.cpu`. Its own name overrules that of its table.
fn by_endpoint<T: Copy + PartialEq>(
    config: &Config,
    key: &Key,
    endpoints: &dyn Endpoints,
    given: &[(String, T)],
) -> Result<Vec<Option<T>>> {
    let mut chosen: Vec<Option<(usize, &str, T)>> = vec![None; endpoints.names().len()];
    for (name, value) in given {
        let named = find(config, key, endpoints, name)?;
        for &endpoint in &named {
            match chosen[endpoint] {
                Some((count, other, its)) if count == named.len() && its != *value => {
                    let message = format!("`{}` and `{}` are one port of the network", excerpt(other), excerpt(name));
                    let problem = Problem::new(key.path, Code::Conflict, message, "give both the same, or remove one");
                    return Err(config.blame(problem.at(key.named(name))));
                }
                Some((count, ..)) if count < named.len() => {}
                _ => chosen[endpoint] = Some((named.len(), name, *value)),
            }
        }
    }
    Ok(chosen.into_iter().map(|it| Some(it?.2)).collect())
}

/// The endpoints that a key such as `fit.pins.cpu` names.
fn find(config: &Config, key: &Key, endpoints: &dyn Endpoints, name: &str) -> Result<Vec<usize>> {
    Some(endpoints.called(name)).filter(|found| !found.is_empty()).ok_or_else(|| {
        let names = endpoints.names();
        let near = nearest(name, names.iter().map(String::as_str));
        let fix = near.map_or("use a name from the flows".to_owned(), |name| format!("did you mean \"{name}\"?"));
        let message = format!("no endpoint is named \"{}\"", excerpt(name));
        config.blame(Problem::new(key.path, Code::UnknownKey, message, fix).at(key.named(name)))
    })
}
