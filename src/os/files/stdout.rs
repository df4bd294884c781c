//! Stdout, which carries a command's summary unless an output is sent there.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use same_file::Handle;

static CARRIES_OUTPUT: AtomicBool = AtomicBool::new(false);

/// Where summaries go: stdout, or stderr once an output such as `/dev/stdout` has been claimed.
pub fn summary() -> Box<dyn Write> {
    if CARRIES_OUTPUT.load(Ordering::Relaxed) {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    }
}

/// Prints a line of the summary. A job's files must be written even if nobody reads it any more.
pub fn say(line: impl Display) {
    let _ = writeln!(summary(), "{line}");
}

/// Writes results. That their reader has gone, as `head` does, is no failure.
pub fn write_out(out: &mut dyn Write, text: &str) -> io::Result<()> {
    match out.write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Whether stdout is redirected to this plain file, as by `>> FILE`.
pub fn is_stdout(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().ok() == Some(file))
}

pub(super) fn note_output(path: &Path) {
    if is_stdout(path) || is_stdout_pipe(path) {
        CARRIES_OUTPUT.store(true, Ordering::Relaxed);
    }
}

/// The descriptor that a name such as `/dev/stderr` stands for. Opening that name would give a
/// second offset in a redirected file, and the two would write over each other.
#[cfg(unix)]
pub(super) fn inherited(path: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;
    Some(match path.to_str()? {
        "/dev/stdout" | "/dev/fd/1" => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        "/dev/stderr" | "/dev/fd/2" => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ if path.starts_with("/dev/fd") => File::options().append(true).open(path),
        _ => return None,
    })
}

#[cfg(not(unix))]
pub(super) fn inherited(_: &Path) -> Option<io::Result<File>> {
    None
}

/// The pipe is not opened, since that would wait for its other end.
#[cfg(unix)]
pub(super) fn is_stdout_pipe(path: &Path) -> bool {
    use rustix::fs::{FileType, fstat, stat};
    let (Ok(named), Ok(stdout)) = (stat(path), fstat(io::stdout())) else { return false };
    FileType::from_raw_mode(named.st_mode) == FileType::Fifo
        && (named.st_dev, named.st_ino) == (stdout.st_dev, stdout.st_ino)
}

#[cfg(not(unix))]
pub(super) fn is_stdout_pipe(_: &Path) -> bool {
    false
}
