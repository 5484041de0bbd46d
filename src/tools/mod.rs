//! Seventh stage: the outside programs that simulate, synthesize and prove the RTL.
//! They run in scratch folders, on files with fixed names, so no user's path reaches a script.

mod bench;
pub mod cache;
mod cell_counts;
pub mod doctor;
pub mod formal;
pub mod launcher;
mod liberty;
pub mod mapping;
mod place_and_route;
pub mod process;
mod synth;
mod timing;
pub mod yosys_json;

pub use bench::{BenchMode, BenchOptions, BenchRun, Simulator, run_bench};
pub use cell_counts::Cost;
pub use liberty::{Group, Liberty, Selection};
pub use place_and_route::{Device, Placement, place_and_route};
pub use synth::{Scope, SynthOptions, Synthesis, Target, synthesize};
