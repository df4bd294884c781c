//! Refusing, before any work, an output that would destroy another file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use super::write::real_path;
use super::{FileError, FileFault, FileKind, check_writable, in_file, is_device};

/// How much of a file tells its kind.
const START_BYTES: u64 = 64 << 10;

/// Fails unless `path` can be written, and is new, empty, a stream or a file of this kind.
pub fn check_output(path: &Path, kind: FileKind) -> Result<(), FileError> {
    check_writable(path)?;
    if is_device(path) || !path.is_file() {
        return Ok(());
    }
    in_file(path, || {
        let mut start = Vec::new();
        File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
        if start.trim_ascii().is_empty() || (kind.fits)(&start) {
            return Ok(());
        }
        let cause = format!("it holds something other than {}: choose another name", kind.name);
        Err(FileFault::Unwritable(io::Error::other(cause)))
    })
}

/// Whether two names lead to one plain file, or will once it is made. `-` is stdin.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its writer.
    let handle = |path: &Path| match path.to_str() {
        Some("-") => Handle::stdin().ok(),
        _ => path.is_file().then(|| Handle::from_path(path).ok())?,
    };
    let future =
        |path: &Path| (!is_device(path) && !path.exists()).then(|| real_path(path).ok())?;
    match handle(one) {
        Some(file) => handle(other) == Some(file),
        None => future(one).is_some_and(|real| future(other) == Some(real)),
    }
}

/// Whether stdout is redirected to this plain file, as by `>> FILE`.
pub fn is_stdout(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().ok() == Some(file))
}
