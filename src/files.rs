//! Storing users' files so that a crash loses nothing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces the file at `path` in one step: a reader sees the old bytes or the new, never a part.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut builder = tempfile::Builder::new();
    // Temporary files are private by default; the result should obey the umask like any other file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Where Damier keeps a user's data: `DAMIER_HOME`, or else `damier` in the system's data folder.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("DAMIER_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("damier")))
}
