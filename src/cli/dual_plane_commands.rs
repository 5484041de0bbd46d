//! `sim` on a dual-plane fabric.

use super::Outcome;
use super::sim_arguments::Sim;
use crate::design::Design;
use crate::error::{Error, Result};

pub fn sim(_design: &Design, _arguments: Sim) -> Result<Outcome> {
    Err(Error::usage("this is not available"))
}
