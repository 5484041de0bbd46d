//! The tiled engine as a library that runs without nocgen, behind C++ that the caller writes.

use std::path::PathBuf;

use super::build::Sources;
use super::network::Wrapping;
use super::{Engine, Shell};
use crate::design::{Design, System};
use crate::emit::FileSet;
use crate::error::Result;

/// What that C++ needs to create and clock a fabric.
#[derive(Debug)]
pub struct Wiring {
    pub layout: Vec<u32>,
    pub lanes: usize,
    pub links: usize,
    /// Of each clock domain, that of `clk` first.
    pub periods: Vec<u64>,
    /// The cycles of `clk` in one of the slowest clock, rounded up.
    pub slowness: u64,
}

/// Gives the library's path in the cache. `front` gives that C++, and `announce` is called before a build.
pub fn standalone(
    system: &System,
    design: &Design,
    shell: &Shell,
    front: impl FnOnce(Wiring) -> FileSet,
    announce: impl FnOnce(),
) -> Result<PathBuf> {
    let wrapping = Wrapping::new(system, design, shell);
    let mut sources = Sources::new(&wrapping, Engine::Tiled, false)?;
    sources.add_front(&front(Wiring {
        layout: sources.layout.clone(),
        lanes: shell.lanes.len(),
        links: wrapping.layout().links(),
        periods: wrapping.domains.periods().to_vec(),
        slowness: wrapping.domains.slowness(),
    }));
    sources.build(announce)
}
