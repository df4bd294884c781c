//! Where Windows treats files differently.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::{Component, Path, Prefix};

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::LockFile;

/// Whether it is a name such as `NUL`, `CON` or `\\.\pipe\games`, which has no metadata.
pub fn is_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|whole| {
        matches!(whole.components().next(), Some(Component::Prefix(prefix))
            if matches!(prefix.kind(), Prefix::DeviceNS(_)))
    })
}

/// A lock here keeps readers out too, so it is put on a byte that no file reaches.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    // SAFETY: `file` keeps the handle open, and the call takes no pointer.
    if unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) } != 0 {
        return Ok(());
    }
    match io::Error::last_os_error() {
        error if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => {
            Err(TryLockError::WouldBlock)
        }
        error => Err(TryLockError::Error(error)),
    }
}

/// Renames `draft` to `path`, even while that is open or mapped. It fails with `ResourceBusy` if
/// the old file's reader lets nobody move it.
pub fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    // Keeping it clears its mark as a temporary file.
    let (_, draft) = draft.keep()?;
    let moved = fs::rename(&draft, path).or_else(|error| {
        // Not every file system replaces a file that is in use, but each lets it step aside.
        let aside = draft.with_extension("old");
        let is_there = path.exists();
        fs::rename(path, &aside)
            .map_err(|_| if is_there { io::ErrorKind::ResourceBusy.into() } else { error })?;
        fs::rename(&draft, path).inspect_err(|_| _ = fs::rename(&aside, path))?;
        let _ = fs::remove_file(aside);
        Ok(())
    });
    moved.inspect_err(|_| _ = fs::remove_file(&draft))
}
