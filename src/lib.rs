//! A network-on-chip generator: plain Verilog, proved deadlock-free before it is written.
//!
//! The `nocgen` command is the main interface. A build script can generate RTL directly:
//!
//! ```
//! let config = nocgen::Config::parse("[topology]\nsize = [2, 2]", "noc.toml", &[])?;
//! let files = nocgen::generate(&config)?;
//! assert!(files.iter().any(|(path, _)| path == "rtl/noc.v"));
//! # Ok::<(), nocgen::Error>(())
//! ```

mod addition;
mod analysis;
mod bits;
mod cleanup;
mod cli;
mod collective;
mod config;
mod cosim;
mod design;
mod emit;
mod error;
mod explore;
mod fit;
mod flows;
mod interface;
mod output;
mod plan;
mod power;
mod report;
mod retry;
mod router;
mod routing;
mod sim;
#[cfg(test)]
mod test_support;
mod tools;
mod topology;
mod traffic;

pub use cli::run_command_line;
pub use config::Config;
pub use emit::FileSet;
pub use error::{Error, ErrorKind};

/// Proves the design's routing, and gives the files that `nocgen generate` would write.
pub fn generate(config: &Config) -> Result<FileSet, Error> {
    Ok(emit::fabric(&design::System::of(config, false)?))
}
