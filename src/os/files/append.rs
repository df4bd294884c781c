//! Adding to files, so that `kill -9` at any moment loses no whole record.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::write::refuse_read_only;
use super::{FileError, FileFault, in_file, is_device};

/// A file of records that this process alone may add to, and that a later run can take up.
pub struct Appender {
    file: File,
    path: PathBuf,
    /// A write failed, perhaps halfway. Only the last record may be cut short, so none can follow.
    failure: Option<io::ErrorKind>,
}

impl Appender {
    /// Opens or creates the file, and locks it against another `writer`, such as a "match".
    ///
    /// Unless it is empty, `read` is shown it and tells how many of its bytes are whole records.
    /// The rest is cut off.
    pub fn resume(
        path: &Path,
        writer: &'static str,
        read: &mut dyn FnMut(&File) -> Result<u64, FileFault>,
    ) -> Result<Self, FileError> {
        // A pipe or a terminal has nothing to resume from, and reading it would never end.
        let is_stream =
            is_device(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file());
        in_file(path, || {
            refuse_read_only(path).map_err(FileFault::Unwritable)?;
            let opened = File::options().read(!is_stream).append(true).create(true).open(path);
            let file = opened.map_err(FileFault::Unwritable)?;
            #[cfg(windows)]
            let try_lock = super::windows::try_lock;
            #[cfg(not(windows))]
            let try_lock = File::try_lock;
            // Some network file systems have no locks, which is no reason to refuse.
            if !is_stream && matches!(try_lock(&file), Err(TryLockError::WouldBlock)) {
                return Err(FileFault::InUse(writer));
            }
            if !is_stream && file.metadata()?.len() > 0 {
                let whole_bytes = read(&file)?;
                // Windows does not shorten a file that was opened for appending.
                File::options().write(true).open(path)?.set_len(whole_bytes)?;
            }
            Ok(Self { file, path: path.to_owned(), failure: None })
        })
    }

    /// Waits until the disk has all that was added.
    pub fn sync(&self) -> Result<(), FileError> {
        self.file.sync_data().map_err(|error| FileFault::Unwritable(error).at(&self.path))
    }

    pub fn append(&mut self, record: &[u8]) -> Result<(), FileError> {
        let written = match self.failure {
            Some(kind) => Err(kind.into()),
            None => self.file.write_all(record),
        };
        self.failure = written.as_ref().err().map(io::Error::kind);
        written.map_err(|error| FileFault::Unwritable(error).at(&self.path))
    }
}

/// Adds text to a file that others may share, in one write, and creates the file if need be.
/// `gap` goes first if the file ends within a line. The file may be moved away between calls.
/// It is returned for a caller who wants to wait for the disk.
pub fn append_text(path: &Path, gap: &str, text: &[u8]) -> Result<File, FileError> {
    let append = || {
        refuse_read_only(path)?;
        let is_file = path.is_file();
        let mut file = File::options().read(is_file).append(true).create(true).open(path)?;
        let mut last = [b'\n'];
        if is_file && !text.is_empty() && file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let gap = if last == [b'\n'] { "" } else { gap };
        file.write_all(&[gap.as_bytes(), text].concat())?;
        Ok(file)
    };
    append().map_err(|error| FileFault::Unwritable(error).at(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_takes_up_the_whole_records_and_keeps_others_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut first = Appender::resume(&path, "run", &mut |_| panic!("it is empty")).unwrap();
        first.append(b"one\ntw").unwrap();
        let second = Appender::resume(&path, "run", &mut |_| Ok(0));
        assert!(matches!(second, Err(FileError { fault: FileFault::InUse("run"), .. })));
        drop(first);
        Appender::resume(&path, "run", &mut |_| Ok(4)).unwrap().append(b"two").unwrap();
        append_text(&path, "\n", b"three\n").unwrap();
        append_text(&path, "\n", b"four\n").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "one\ntwo\nthree\nfour\n");
    }
}
