//! Builds a model of the RTL with Verilator, and clocks it. It knows nothing of what the beats mean.

mod build;
mod domains;
pub mod hang;
mod harness;
mod layout;
mod members;
mod model;
mod network;
mod shell;

pub use build::Engine;
pub use members::Members;
pub use model::{Beat, Counts, Fabric, Model};
pub use network::group_address;
pub use shell::{Field, Part, Place, Shell, Tie};
