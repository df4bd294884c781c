//! Users' files as bytes: their headers, their text, and what can be wrong with them.

mod decode;
mod format;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use decode::*;
pub use format::Format;

use crate::text::printable_path;

/// What is wrong with a file, whichever it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It cannot be written.
    #[error(transparent)]
    Unwritable(io::Error),
    /// It is not the kind of file that is named here.
    #[error("it is not a Damier {0}")]
    Foreign(&'static str),
    /// A later release wrote it.
    #[error("format {found} is newer than this Damier, which reads format {known}")]
    Newer {
        /// The file's version.
        found: u16,
        /// The latest version that this release reads.
        known: u16,
    },
    /// Its checksum or its structure is wrong.
    #[error("it is damaged or cut short")]
    Damaged,
    /// Another writer holds its lock.
    #[error("another program is writing to it")]
    Locked,
    /// Writing would destroy what it holds.
    #[error("{reason}: choose another name, or replace it with --force")]
    Occupied {
        /// Why it may not be replaced.
        reason: String,
    },
    /// Someone else has written to it since it was opened.
    #[error("it has changed on disk")]
    Changed,
    /// Text that is to be added would not read back in the file's encoding.
    #[error("{0}: choose another name, or make a copy in UTF-8 with `damier pdn clean --out`")]
    Unencodable(String),
    /// A fault that only one format can have, in words.
    #[error("{0}")]
    Content(String),
}

impl FileFault {
    pub(crate) fn content(cause: impl fmt::Display) -> Self {
        Self::Content(cause.to_string())
    }

    pub(crate) fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    /// As it was given.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: FileFault,
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        use FileFault::{Changed, Locked, Occupied, Unencodable, Unwritable};
        let verb = match self.fault {
            Unwritable(_) | Locked | Occupied { .. } | Changed | Unencodable(_) => "cannot write ",
            _ => "",
        };
        write!(out, "{verb}{}: {}", printable_path(&self.path), self.fault)
    }
}

/// Does some work on a file, and names the file if that fails.
pub fn in_file<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, FileFault>,
) -> Result<T, FileError> {
    work().map_err(|fault| fault.at(path))
}

/// A kind of file that Damier writes, and so may replace or add to.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// As in "it holds something other than a model".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is one.
    pub fits: fn(&[u8]) -> bool,
}

/// Where Damier keeps a user's data: `DAMIER_HOME`, or else `damier` in the system's data folder.
#[cfg(feature = "files")]
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("DAMIER_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("damier")))
}

/// Where the engine looks for endgame tables, and `damier tables build` puts them.
#[cfg(feature = "files")]
pub fn tables_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("tables"))
}
