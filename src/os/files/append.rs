//! Adding to files, so that `kill -9` at any moment loses no whole record.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::write::{Target, refuse_read_only, unwritable};
use super::{read_start, stdout};
use crate::files::{FileError, FileFault, FileKind, in_file};

/// A file of records that this process alone may add to, and that a later run can take up.
pub struct Appender {
    file: File,
    path: PathBuf,
    /// A pipe or a device has none.
    lock: Option<Lock>,
    /// A write failed halfway for good. Only the last record may be cut short, so none can follow.
    failure: Option<io::ErrorKind>,
}

impl Appender {
    /// Opens or creates the file, and locks it.
    ///
    /// Unless it is empty, `read` is shown it and tells how many of its bytes are whole records.
    /// The rest is cut off.
    pub fn open(
        path: &Path,
        read: &mut dyn FnMut(&File) -> Result<u64, FileFault>,
    ) -> Result<Self, FileError> {
        in_file(path, || {
            let mut lock = match Target::of(path).map_err(FileFault::Unwritable)? {
                // A pipe or a terminal has nothing to resume from, and reading it would never end.
                Target::Stream => None,
                Target::Stdout => Some(Lock::take(path)?),
                Target::New(real) | Target::Old(real, _) => Some(Lock::take(&real)?),
            };
            let is_new = lock.is_some() && !path.exists();
            let opened = File::options().read(lock.is_some()).append(true).create(true).open(path);
            let file = opened.map_err(FileFault::Unwritable)?;
            if is_new {
                lock = Some(Lock::take(path)?);
            }
            let appender = Self { file, path: path.to_owned(), lock, failure: None };
            let length = appender.length().unwrap_or(0);
            let whole_bytes = if length > 0 { read(&appender.file)? } else { 0 };
            if whole_bytes < length {
                appender.truncate(whole_bytes).map_err(FileFault::Unwritable)?;
            }
            stdout::note_output(path);
            Ok(appender)
        })
    }

    /// The same for a log, which is never cut, and which may share stdout or stderr with other text.
    pub fn open_log(path: &Path, kind: FileKind) -> Result<Self, FileError> {
        if let Some(file) = stdout::inherited(path) {
            let file = file.map_err(unwritable(path))?;
            stdout::note_output(path);
            return Ok(Self { file, path: path.to_owned(), lock: None, failure: None });
        }
        Self::open(path, &mut |file| {
            let start = read_start(file)?;
            if start.trim_ascii().is_empty() || (kind.fits)(&start) {
                return Ok(file.metadata()?.len());
            }
            let cause = format!("it holds something other than {}: choose another name", kind.name);
            Err(FileFault::Unwritable(io::Error::other(cause)))
        })
    }

    /// Adds a record whole, or else leaves the file as it was.
    pub fn append(&mut self, record: &[u8]) -> Result<(), FileError> {
        if let Some(kind) = self.failure {
            return Err(unwritable(&self.path)(kind.into()));
        }
        let length = self.length();
        let Err(error) = self.file.write_all(record) else { return Ok(()) };
        if length.is_none_or(|length| self.truncate(length).is_err()) {
            self.failure = Some(error.kind());
        }
        Err(unwritable(&self.path)(error))
    }

    /// Writes over the first bytes, as a new format's header of the same length does.
    pub fn overwrite_start(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let file = File::options().write(true).open(&self.path);
        file.and_then(|mut file| file.write_all(bytes)).map_err(unwritable(&self.path))
    }

    /// Waits until the disk has all that was added.
    pub fn sync(&self) -> Result<(), FileError> {
        if self.lock.is_none() {
            return Ok(());
        }
        self.file.sync_data().map_err(unwritable(&self.path))
    }

    /// Lets the file be opened anew.
    pub(super) fn unlock(&mut self) {
        self.lock = None;
    }

    /// None for a stream.
    fn length(&self) -> Option<u64> {
        self.lock.as_ref().and_then(|_| Some(self.file.metadata().ok()?.len()))
    }

    fn truncate(&self, length: u64) -> io::Result<()> {
        if cfg!(windows) {
            // Windows does not shorten a file that was opened for appending.
            File::options().write(true).open(&self.path)?.set_len(length)
        } else {
            self.file.set_len(length)
        }
    }
}

/// Adds text, in one write, to a private file that several runs share, and creates it if need be.
/// `gap` goes first if the file ends within a line. The file may be moved away between calls.
pub fn append_text(path: &Path, gap: &str, text: &[u8]) -> Result<(), FileError> {
    let append = || {
        refuse_read_only(path)?;
        let is_file = path.is_file();
        let mut file = File::options().read(is_file).append(true).create(true).open(path)?;
        let mut last = [b'\n'];
        if is_file && !text.is_empty() && file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let gap = if last == [b'\n'] { "" } else { gap };
        file.write_all(&[gap.as_bytes(), text].concat())
    };
    append().map_err(|error| FileFault::Unwritable(error).at(path))
}
