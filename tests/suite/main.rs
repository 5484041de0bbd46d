//! Tests of the `nocgen` command and of the RTL that it emits. They are one crate, so they link once.

mod agreement;
mod analysis;
mod arbiter_equivalence;
mod arbitration;
mod blocks;
mod config_errors;
mod cost_guard;
mod engines;
mod examples;
mod fabrics;
mod faults;
mod imports;
mod output_files;
mod prove;
mod random_configs;
mod routing;
mod seeded_faults;
mod sim;
mod support;
mod sweep;
mod synth;
mod verilog_quality;
