//! A design's RTL, compiled by one of the engines.

use std::path::Path;

use super::build::Sources;
use super::domains::Domains;
use super::fabric::Clocked;
use super::network::Wrapping;
use super::sliced::{Sliced, Watcher};
use super::verilated::Verilated;
use super::{Engine, Fabric, Shell};
use crate::design::{Design, System};
use crate::error::{Error, Result};

enum Compiled {
    Verilated(Verilated),
    Sliced(Sliced),
}

/// Any number of threads can each make fabrics of it.
pub struct Model {
    compiled: Compiled,
    pub engine: Engine,
    domains: Domains,
    lanes: usize,
    beat_words: usize,
}

/// What a model is for.
#[derive(Clone, Copy, Default)]
pub struct Purpose<'a> {
    pub traces: bool,
    /// It gives the netlists to run in place of the RTL.
    pub watcher: Option<Watcher<'a>>,
}

impl Model {
    /// Builds the model of one of a system's networks, unless it is cached. `announce` is called before a build.
    pub fn new(
        system: &System,
        design: &Design,
        shell: &Shell,
        engine: Engine,
        purpose: Purpose,
        announce: impl FnOnce(Engine) + Send,
    ) -> Result<Self> {
        let wrapping = Wrapping::new(system, design, shell);
        let announce = || announce(engine);
        let compiled = match engine {
            Engine::Sliced if purpose.traces => {
                return Err(Error::usage("--engine sliced writes no waveform\nhelp: leave out --engine"));
            }
            Engine::Sliced => Compiled::Sliced(Sliced::new(&wrapping, purpose.watcher, 1, announce)?),
            _ => Compiled::Verilated(Verilated::new(
                &wrapping,
                Sources::new(&wrapping, engine, purpose.traces)?,
                announce,
            )?),
        };
        Ok(Self {
            compiled,
            engine,
            lanes: shell.lanes.len(),
            beat_words: wrapping.beat_words,
            domains: wrapping.domains,
        })
    }

    /// The cycles of `clk` in one of the slowest clock, rounded up.
    pub fn slowness(&self) -> u64 {
        self.domains.slowness()
    }

    /// A fabric just out of reset. `wave` is given exactly when the model was built to trace.
    pub fn fabric(&self, wave: Option<&Path>) -> Result<Fabric<'_>> {
        Ok(self.around(match &self.compiled {
            Compiled::Verilated(library) => Box::new(library.start(wave)?),
            Compiled::Sliced(sliced) => Box::new(sliced.start(1).remove(0)),
        }))
    }

    fn around<'a>(&'a self, engine: Box<dyn Clocked + 'a>) -> Fabric<'a> {
        Fabric::new(engine, &self.domains, self.lanes, self.beat_words)
    }
}
