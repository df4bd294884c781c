//! Writing whole files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FileError, FileFault};

/// Replaces the file at `path` in one step: a reader sees the old bytes or the new, never a part.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        // Temporary files are private, but the result should obey the umask like any other file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder_of(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(unwritable(path))
}

/// Finds a mistaken output before the work rather than after it, and gives its real path.
pub fn check_writable(path: &Path) -> Result<PathBuf, FileError> {
    let resolve = || {
        let folder = folder_of(path);
        tempfile::tempfile_in(folder)?;
        let in_folder = || Ok(folder.canonicalize()?.join(path.file_name().unwrap_or_default()));
        path.canonicalize().or_else(|_| in_folder())
    };
    let real = resolve().map_err(unwritable(path))?;
    if real.exists() && !real.is_file() {
        let cause = if real.is_dir() { "it is a folder" } else { "it is not a plain file" };
        return Err(FileFault::Unwritable(io::Error::other(cause)).at(path));
    }
    Ok(real)
}

/// Makes a folder and those above it, unless they exist.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path).map_err(unwritable(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Keeps only the error's kind: the rest would name a temporary file.
fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    |error| FileFault::Unwritable(error.kind().into()).at(path)
}
