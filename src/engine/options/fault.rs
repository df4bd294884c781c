//! What can be wrong with an option's value, and with the data that an engine loads.

use std::io;

use crate::files::FileFault;

/// Why an option does not take a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionFault {
    /// It is no number within the option's range.
    #[error("it takes a number from {min} to {max}")]
    OutOfRange {
        /// The least.
        min: u64,
        /// The greatest.
        max: u64,
    },
    /// It is no number that 64 bits hold.
    #[error("it takes a number, 0 or more")]
    NotANumber,
    /// It is none of these words.
    #[error("it takes one of {}", .0.join(", "))]
    NotOneOf(&'static [&'static str]),
    /// The path names a folder, a pipe or a device.
    #[error("it is not a file")]
    NotAFile,
    /// The path names no folder.
    #[error("it is not a folder")]
    NotAFolder,
    /// The file cannot be used.
    #[error(transparent)]
    File(DataFault),
    /// It is a path, and the library was built without the feature `files`.
    #[error("this build of Damier reads no files")]
    NoFiles,
    /// The game is the engine's, and no part of its [`Options`](crate::Options).
    #[error("the game is not kept among the options")]
    IsGame,
}

/// Why weights, a book, a model or tables cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DataFault {
    /// The system cannot read the file.
    #[error("{message}")]
    Unreadable {
        /// Such as `NotFound`.
        kind: io::ErrorKind,
        /// The system's words.
        message: String,
    },
    /// It is not the kind of data that is named here.
    #[error("{}", FileFault::Foreign(.0))]
    Foreign(&'static str),
    /// A later Damier wrote it.
    #[error("{}", FileFault::Newer { found: *found, known: *known })]
    Newer {
        /// Its format's version.
        found: u16,
        /// The latest version that this Damier reads.
        known: u16,
    },
    /// It is damaged or cut short.
    #[error("{}", FileFault::Damaged)]
    Damaged,
    /// What it holds does not suit the game, as the text says.
    #[error("{0}")]
    Unsuitable(String),
}

impl DataFault {
    pub(crate) fn of(fault: FileFault) -> Self {
        match fault {
            FileFault::Io(error) => {
                Self::Unreadable { kind: error.kind(), message: error.to_string() }
            }
            FileFault::Foreign(kind) => Self::Foreign(kind),
            FileFault::Newer { found, known } => Self::Newer { found, known },
            FileFault::Damaged => Self::Damaged,
            other => Self::Unsuitable(other.to_string()),
        }
    }
}
