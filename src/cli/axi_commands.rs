//! `test` and `sim` on a memory-mapped fabric.

use clap::Args;

use super::Outcome;
use super::arguments::Test;
use super::sim_arguments::Sim;
use crate::design::Design;
use crate::error::{Error, Result};

#[derive(Debug, Args)]
pub struct Load {}

impl Load {
    /// For a stream fabric, which takes none of these options.
    pub fn refuse(&self) -> Result<()> {
        Ok(())
    }
}

pub fn test(_design: &Design, _arguments: Test) -> Result<Outcome> {
    Err(Error::usage("this is not available"))
}

pub fn sim(_design: &Design, _arguments: Sim) -> Result<Outcome> {
    Err(Error::usage("this is not available"))
}
