//! Short ways for unit tests to reach each stage. `shape` is the text below `[topology]`.

use crate::analysis::Analysis;
use crate::config::Config;
use crate::design::Design;
use crate::topology::Topology;

pub fn config(shape: &str) -> Config {
    Config::parse(&format!("[topology]\n{shape}"), "noc.toml", &[]).unwrap_or_else(|error| panic!("{error}"))
}

pub fn topology(shape: &str) -> Topology {
    Topology::build(&config(shape).spec.topology).unwrap()
}

pub fn analysis(shape: &str) -> Analysis {
    Analysis::of(&config(shape)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn design(shape: &str) -> Design {
    Design::new(analysis(shape).verify(false).unwrap_or_else(|error| panic!("{error}")))
}
