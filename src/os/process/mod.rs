//! Child processes that cannot outlive this one, and pipes on which no wait is endless.

mod guard;
mod pipe;

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use guard::ProcessGuard;
pub use pipe::{PipeReader, PipeWriter, non_blocking};

/// A child process. Dropping it ends the child and whatever the child started.
pub struct Process {
    pub child: Child,
    _guard: ProcessGuard,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        ProcessGuard::spawn(command).map(|(child, _guard)| Self { child, _guard })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Seeks a program in `folder`, and then as a shell does: from the current folder, or on `PATH`.
pub fn locate(program: &Path, folder: Option<&Path>) -> Option<PathBuf> {
    let in_folder = folder.and_then(|folder| which::which(folder.join(program)).ok());
    in_folder.or_else(|| which::which(program).ok())
}
