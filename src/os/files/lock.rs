//! The lock that gives a file one writer at a time, whichever commands compete for it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

#[cfg(windows)]
use super::windows::try_lock;
use crate::files::FileFault;

/// How often a lock is taken anew because its file was replaced meanwhile.
const MAX_RETRIES: usize = 8;
/// So that a lock file's name stays within the 255 bytes that file systems allow.
const MAX_NAME_CHARS: usize = 60;

/// An advisory lock on the file itself, so that it holds under every name of that file. A file that
/// does not exist yet is locked by way of a hidden lock file beside it.
pub struct Lock {
    file: File,
    lock_file: Option<PathBuf>,
}

impl Lock {
    /// `path` must not be a symbolic link to a missing file.
    pub fn take(path: &Path) -> Result<Self, FileFault> {
        let mut retries = 0;
        loop {
            let is_new = !path.exists();
            let locked_path = if is_new { lock_file_of(path) } else { path.to_owned() };
            let opened = File::options().write(true).create(is_new).open(&locked_path);
            let file = opened.map_err(FileFault::Unwritable)?;
            // Some network file systems have no locks, which is no reason to refuse.
            if matches!(try_lock(&file), Err(TryLockError::WouldBlock)) {
                return Err(FileFault::Locked);
            }
            // The last holder may have made, replaced or removed a file just before it let go.
            let is_same = leads_to(&locked_path, &file).unwrap_or(false);
            let lock = Self { file, lock_file: Some(locked_path).filter(|_| is_new && is_same) };
            if (is_same && path.exists() != is_new) || retries == MAX_RETRIES {
                return Ok(lock);
            }
            retries += 1;
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.lock_file {
            let _ = fs::remove_file(path);
        }
        // Closing is not enough while a child that is being started shares the descriptor.
        let _ = self.file.unlock();
    }
}

#[cfg(not(windows))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

fn leads_to(path: &Path, file: &File) -> io::Result<bool> {
    let named = File::options().write(true).open(path)?;
    Ok(Handle::from_file(named)? == Handle::from_file(file.try_clone()?)?)
}

fn lock_file_of(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let skipped = name.chars().count().saturating_sub(MAX_NAME_CHARS);
    let name = String::from_iter(name.chars().skip(skipped));
    path.with_file_name(format!(".{name}.damier-lock"))
}
