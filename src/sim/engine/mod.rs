//! Builds a model of the RTL, and clocks it. It knows nothing of what the beats mean.

mod build;
mod choice;
mod domains;
mod fabric;
pub mod hang;
mod harness;
mod layout;
mod members;
mod model;
mod network;
mod shell;
mod sliced;
pub mod standalone;
mod verilated;

pub use fabric::{Beat, Counts, Fabric};
pub use members::Members;
pub use model::{Model, Purpose};
pub use network::{Role, Wrapping, group_address};
pub use shell::{Field, Part, Place, Shell, Tie};
pub use sliced::{Activity, Site, Unit, Watched, Watcher};

crate::config::choice!(Engine { Auto = "auto", Sliced = "sliced", Tiled = "tiled", Flat = "flat" });
