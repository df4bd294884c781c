//! Users' files: where they lie, what can be wrong with them, reading them as text, and storing
//! them so that neither a crash nor a mistaken name loses anything.

mod append;
mod decode;
mod format;
mod guard;
mod spool;
#[cfg(test)]
mod tests;
#[cfg(windows)]
mod windows;
mod write;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use append::{Appender, append_text};
pub use decode::{Encoding, TextReader, decode};
pub use format::Format;
pub use guard::{FileKind, check_output, is_same_file, is_stdout};
pub use spool::Spool;
#[cfg(windows)]
use windows::is_device;
pub use write::{check_writable, create_folder, write_atomically, write_or_rescue, write_out};

/// What is wrong with a file, whichever it is.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Unwritable(io::Error),
    /// It is not the kind of file that is named here.
    #[error("it is not a Damier {0}")]
    Foreign(&'static str),
    #[error("format {found} is newer than this Damier, which reads format {known}")]
    Newer { found: u16, known: u16 },
    #[error("it is damaged or cut short")]
    Damaged,
    /// The kind of run that holds its lock.
    #[error("another {0} is writing to it")]
    InUse(&'static str),
    /// A fault that only one format can have, in words.
    #[error("{0}")]
    Content(String),
}

impl FileFault {
    pub fn content(cause: impl fmt::Display) -> Self {
        Self::Content(cause.to_string())
    }

    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub fault: FileFault,
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verb =
            if matches!(self.fault, FileFault::Unwritable(_)) { "cannot write " } else { "" };
        write!(out, "{verb}{}: {}", self.path.display(), self.fault)
    }
}

/// Does some work on a file, and names the file if that fails.
pub fn in_file<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, FileFault>,
) -> Result<T, FileError> {
    work().map_err(|fault| fault.at(path))
}

/// Whether it is a device of Windows. Elsewhere a file's metadata tells.
#[cfg(not(windows))]
fn is_device(_: &Path) -> bool {
    false
}

/// A name that a person has typed, with the `~` that a shell would have expanded.
pub fn typed_path(text: &str) -> PathBuf {
    let rest = text.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    let in_home = rest.and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

/// The same for a file of games, whose extension may be left out.
pub fn typed_pdn_path(text: &str) -> Result<PathBuf, &'static str> {
    let mut path = typed_path(text);
    if text.is_empty() {
        return Err("type the name of a file, such as game.pdn");
    } else if path.extension().is_none() && !path.exists() {
        path.set_extension("pdn");
    }
    Ok(path)
}

/// Where Damier keeps a user's data: `DAMIER_HOME`, or else `damier` in the system's data folder.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("DAMIER_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("damier")))
}
