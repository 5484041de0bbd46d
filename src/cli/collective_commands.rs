//! `collective` and `workload`.

use clap::Args;

use super::Outcome;
use super::arguments::Shared;
use crate::error::{Error, Result};

#[derive(Debug, Args)]
pub struct Collective {}

#[derive(Debug, Args)]
pub struct Workload {}

pub fn collective(_shared: &Shared, _arguments: Collective) -> Result<Outcome> {
    Err(Error::usage("this is not available"))
}

pub fn workload(_shared: &Shared, _arguments: Workload) -> Result<Outcome> {
    Err(Error::usage("this is not available"))
}
