//! Where users' files lie, and storing them so that neither a crash nor a mistaken name loses anything.

mod append;
mod guard;
mod spool;
#[cfg(windows)]
mod windows;
mod write;

use std::path::{Path, PathBuf};

pub use append::{Appender, append_text};
pub use guard::{check_output, is_same_file, is_stdout};
pub use spool::Spool;
#[cfg(windows)]
use windows::is_device;
pub use write::{check_writable, create_folder, write_atomically, write_or_rescue, write_out};

use crate::files::{FileError, FileFault, FileKind, in_file};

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
