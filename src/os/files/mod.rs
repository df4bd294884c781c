//! Saving: the one rule by which every command writes a file that a user has named.
//!
//! Damier adds to a collection, or saves the file that the user opened. It replaces any other file
//! only if that is empty, or is its own output of the same kind which nobody has changed since.
//! Otherwise it refuses before any work, and names `--force`. A file has one writer at a time.
//!
//! | To | Use |
//! |---|---|
//! | Write an analysis, a page, a diagram, a book or weights | [`Output::claim`] |
//! | Save the file that the user opened | [`Output::reopen`] |
//! | Add games to a collection | [`PdnAppender`] |
//! | Add records to results, a journal or a log | [`Appender`] |
//! | Print a summary that stays out of an output sent to stdout | [`say`], [`summary`] |

mod append;
mod identity;
mod kind;
mod lock;
mod output;
mod pdn;
mod spool;
mod stdout;
#[cfg(test)]
mod tests;
#[cfg(windows)]
mod windows;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

pub use append::{Appender, append_text};
pub use identity::{check_distinct, is_same_file};
pub use kind::OutputKind;
pub use lock::Lock;
pub use output::{Output, Stamp};
pub use pdn::{PdnAppender, is_collection};
pub use spool::Spool;
pub use stdout::{is_stdout, say, summary, write_out};
#[cfg(windows)]
use windows::is_device;
pub use write::{create_folder, write_atomically, write_streamed};

pub use crate::files::{FileError, FileFault, data_folder};

/// Whether it is a device of Windows. Elsewhere a file's metadata tells.
#[cfg(not(windows))]
fn is_device(_: &std::path::Path) -> bool {
    false
}

/// As much of a file as tells its kind.
fn read_start(file: &File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(64 << 10).read_to_end(&mut start)?;
    Ok(start)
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
