//! The hand-written modules. They are plain Verilog, and only their names change.

use super::Module;
use crate::design::Design;

/// The start of each module's name in its source file.
const PREFIX: &str = "nocgen_";

/// Each name with its file's text. The files' names end in `.v`, unless another ending follows the folder.
macro_rules! sources {
    ($folder:literal: $($name:literal),+ $(,)?) => { $crate::emit::library::sources![$folder, ".v": $($name),+] };
    ($folder:literal, $ending:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name, $ending)))),+]
    };
}
pub(crate) use sources;

/// For the features that queue outside the routers.
pub const FIFO: &[(&str, &str)] = sources!["templates/rtl": "fifo", "ring_index"];

pub fn renamed(design: &Design, source: &(&str, &str)) -> Module {
    renamed_for(design.name(), source)
}

pub fn renamed_for(name: &str, &(part, text): &(&str, &str)) -> Module {
    let prefix = format!("{name}_");
    Module { name: format!("{prefix}{part}"), text: text.replace(PREFIX, &prefix), is_library: true }
}
