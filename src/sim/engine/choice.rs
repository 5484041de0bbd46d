//! Chooses between the tiled and the sliced engine by which will finish first.
//!
//! The figures were fitted to the example configs on one machine. Only their ratios matter, and a wrong choice costs
//! nothing but time.

use super::Engine;
use super::build::Sources;
use super::network::{Role, Stepped, Wrapping};
use super::sliced::Builder;
use crate::error::Result;

/// Seconds for a module: so many, and so many more for each gate.
#[derive(Clone, Copy)]
struct Cost(f64, f64);

const TILED_BUILD: Cost = Cost(0.4, 5e-4);
const TILED_LIBRARY_SECONDS: f64 = 3.5;
const SLICED_BUILD: Cost = Cost(0.5, 5e-4);
/// A cycle of one instance, and a cycle of a block of them.
const TILED_CYCLE: Cost = Cost(30e-9, 0.06e-9);
const SLICED_CYCLE: Cost = Cost(150e-9, 0.25e-9);

impl Cost {
    fn of(self, module: &Stepped) -> f64 {
        self.0 + self.1 * gates(module) as f64
    }
}

/// About how many gates control a module.
fn gates(Stepped { role, inside, .. }: &Stepped) -> usize {
    match (role, inside.probes.first()) {
        (Role::Part, _) => 4000,
        (_, Some(router)) => router.input_vcs * (120 + 8 * router.outputs * router.vcs),
        (_, None) => 800,
    }
}

/// An engine, ready to be built.
pub enum Chosen<'a> {
    Sliced(Builder<'a>),
    Verilated(Sources),
}

pub fn sooner<'a>(wrapping: &'a Wrapping, cycles: u64) -> Result<Chosen<'a>> {
    let builder = Builder::new(wrapping)?;
    let (mut tiled_build, mut tiled_run, mut sliced) = (TILED_LIBRARY_SECONDS, 0.0, 0.0);
    for (index, (module, sites)) in builder.modules.iter().zip(&builder.sites).enumerate() {
        let (cycles, blocks) = (cycles as f64, sites.len().div_ceil(64 * builder.words(index)));
        tiled_build += TILED_BUILD.of(module);
        tiled_run += cycles * sites.len() as f64 * TILED_CYCLE.of(module);
        sliced += cycles * blocks as f64 * SLICED_CYCLE.of(module);
        sliced += if builder.is_built(index) { 0.0 } else { SLICED_BUILD.of(module) };
    }
    // Asking Verilator for its version takes as long as a short run, so that is done only if it might be used.
    if sliced <= tiled_run {
        return Ok(Chosen::Sliced(builder));
    }
    let sources = Sources::of_modules(wrapping, &builder.modules, &builder.rtl, Engine::Tiled, false)?;
    let is_sooner = sliced <= tiled_build + tiled_run && !sources.is_built();
    Ok(if is_sooner { Chosen::Sliced(builder) } else { Chosen::Verilated(sources) })
}
