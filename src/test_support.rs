//! Short ways for unit tests to reach each stage. `shape` is the text below `[topology]`.

use crate::analysis::Analysis;
use crate::config::Config;
use crate::design::Design;
use crate::plan::Plan;
use crate::topology::Topology;

pub fn config(shape: &str) -> Config {
    Config::parse(&format!("[topology]\n{shape}"), "noc.toml", &[]).unwrap_or_else(|error| panic!("{error}"))
}

pub fn topology(shape: &str) -> Topology {
    Topology::build(&config(shape).spec.network.topology).unwrap()
}

pub fn analysis(shape: &str) -> Analysis {
    let config = config(shape);
    Plan::of(&config).and_then(|plan| plan.analyse(&config)).unwrap_or_else(|error| panic!("{error}")).remove(0)
}

pub fn design(shape: &str) -> Design {
    Design::new(analysis(shape).verify(false).unwrap_or_else(|error| panic!("{error}")))
}
