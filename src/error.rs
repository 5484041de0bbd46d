//! The one error type, and the exit status of each kind.

use std::fmt;
use std::path::Path;

/// What went wrong, in the classes that the exit status tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The design failed a check, such as the deadlock proof.
    Design,
    /// The config, an input file or the command line is wrong.
    Usage,
    /// An outside tool is missing or failed, or output could not be written.
    Tool,
}

impl ErrorKind {
    pub(crate) fn exit_status(self) -> u8 {
        match self {
            Self::Design => 1,
            Self::Usage => 2,
            Self::Tool => 3,
        }
    }
}

/// A failure, with a message that is ready to show to a user.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    text: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn rendered(kind: ErrorKind, text: String) -> Self {
        Self { kind, text }
    }

    pub(crate) fn design(message: impl fmt::Display) -> Self {
        Self::rendered(ErrorKind::Design, format!("error: {message}"))
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::rendered(ErrorKind::Usage, format!("error: {message}"))
    }

    pub(crate) fn tool(message: impl fmt::Display) -> Self {
        Self::rendered(ErrorKind::Tool, format!("error: {message}"))
    }

    pub(crate) fn cannot_write(path: &Path, cause: impl fmt::Display) -> Self {
        Self::tool(format!("cannot write {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
