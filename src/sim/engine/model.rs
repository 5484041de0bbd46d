//! A design's RTL, compiled by one of the engines.

use std::path::Path;

use super::build::Sources;
use super::choice::{Chosen, sooner};
use super::domains::Domains;
use super::fabric::Clocked;
use super::network::Wrapping;
use super::sliced::{Builder, Sliced, Watcher};
use super::verilated::Verilated;
use super::{Engine, Fabric};
use crate::error::{Error, Result};
use crate::tools::process::{VERILATOR, YOSYS};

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
#[derive(Clone, Copy)]
pub struct Purpose<'a> {
    pub engine: Engine,
    /// About how many cycles it will run in all.
    pub cycles: u64,
    /// Where to write a waveform.
    pub wave: Option<&'a Path>,
}

impl Purpose<'_> {
    pub fn new(engine: Engine, cycles: u64) -> Self {
        Self { engine, cycles, wave: None }
    }
}

impl Model {
    /// Builds the model of one of a system's networks, unless it is cached. `announce` is called before a build.
    /// A `watcher` gives the netlists for the sliced engine to run in place of the RTL.
    pub fn new(
        wrapping: Wrapping,
        purpose: Purpose,
        watcher: Option<Watcher>,
        announce: impl Fn(Engine) + Sync,
    ) -> Result<Self> {
        let build = |chosen| match chosen {
            Chosen::Sliced(builder) => {
                builder.build(watcher, || announce(Engine::Sliced)).map(|it| (Engine::Sliced, Compiled::Sliced(it)))
            }
            Chosen::Verilated(sources) => {
                let engine = sources.engine();
                Verilated::new(&wrapping, sources, || announce(engine)).map(|it| (engine, Compiled::Verilated(it)))
            }
        };
        let verilated = |engine| build(Chosen::Verilated(Sources::new(&wrapping, engine, purpose.wave.is_some())?));
        let (engine, compiled) = match purpose.engine {
            Engine::Sliced if purpose.wave.is_some() => {
                Err(Error::usage("--engine sliced writes no waveform\nhelp: leave out --engine"))
            }
            Engine::Auto if purpose.wave.is_some() || YOSYS.find().is_err() => verilated(Engine::Tiled),
            Engine::Auto if VERILATOR.find().is_ok() => match sooner(&wrapping, purpose.cycles) {
                Ok(tiled @ Chosen::Verilated(_)) => build(tiled),
                // A Yosys that is too old for the sliced engine must not stop a run that Verilator can do.
                sliced => sliced.and_then(build).or_else(|_| verilated(Engine::Tiled)),
            },
            Engine::Auto | Engine::Sliced => build(Chosen::Sliced(Builder::new(&wrapping)?)),
            Engine::Tiled | Engine::Flat => verilated(purpose.engine),
        }?;
        let Wrapping { shell, domains, beat_words, .. } = wrapping;
        Ok(Self { compiled, engine, domains, lanes: shell.lanes.len(), beat_words })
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

    /// The most fabrics that run faster together than one by one.
    pub fn most_together(&self) -> usize {
        if let Compiled::Sliced(sliced) = &self.compiled { sliced.most_copies() } else { 1 }
    }

    /// Fabrics that must be clocked in step, for as long as they last.
    pub fn fabrics(&self, count: usize, wave: Option<&Path>) -> Result<Vec<Fabric<'_>>> {
        match &self.compiled {
            Compiled::Verilated(_) => (0..count).map(|_| self.fabric(wave)).collect(),
            Compiled::Sliced(sliced) => {
                Ok(sliced.start(count).into_iter().map(|it| self.around(Box::new(it))).collect())
            }
        }
    }

    fn around<'a>(&'a self, engine: Box<dyn Clocked + 'a>) -> Fabric<'a> {
        Fabric::new(engine, &self.domains, self.lanes, self.beat_words)
    }
}
