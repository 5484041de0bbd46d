//! Seventh stage: the outside programs that simulate and synthesize the RTL.
//! They run in scratch folders, on files with fixed names, so no user's path reaches a script.

mod bench;
mod cache;
mod cell_counts;
mod model_build;
mod process;
mod synth;
mod timing;

pub use bench::{BenchOptions, BenchRun, Simulator, run_bench};
pub use cell_counts::Cost;
pub use model_build::{BuiltModel, Engine, build_model};
pub use synth::{Scope, SynthOptions, Synthesis, Target, synthesize};
