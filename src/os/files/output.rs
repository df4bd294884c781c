//! An output that is written whole: claimed before the work, and replaced in one step after it.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::lock::Lock;
use super::write::{self, Content, Target};
use super::{OutputKind, Spool, stdout};
use crate::files::{FileError, FileFault, in_file};

/// A file's length and time, which tell whether someone else has written to it since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        Self(metadata.map(|metadata| (metadata.len(), metadata.modified().ok())))
    }

    /// A file that is gone holds nothing that could be lost.
    fn check(self, path: &Path) -> Result<(), FileFault> {
        let now = Self::of(path);
        if now == self || now.0.is_none() { Ok(()) } else { Err(FileFault::Changed) }
    }
}

/// The right to replace a file. Other writers are refused until it is dropped.
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
    /// A pipe or a device has none.
    lock: Option<Lock>,
    /// What may be replaced, unless that is anything.
    stamp: Option<Stamp>,
}

impl Output {
    /// Claims a file that is new, empty or Damier's own unchanged output of this kind, or any file
    /// by `force`. Nothing is written yet.
    pub fn claim(path: &Path, kind: OutputKind, force: bool) -> Result<Self, FileError> {
        in_file(path, || {
            let lock = match Target::of(path).map_err(FileFault::Unwritable)? {
                Target::Stdout | Target::Stream => None,
                Target::New(real) | Target::Old(real, _) => Some(Lock::take(&real)?),
            };
            let stamp = if force || lock.is_none() { None } else { Some(Stamp::of(path)) };
            if stamp.is_some() && path.exists() && !kind.may_replace(&File::open(path)?)? {
                return Err(FileFault::Occupied { reason: kind.objection() });
            }
            stdout::note_output(path);
            Ok(Self { path: path.to_owned(), kind, lock, stamp })
        })
    }

    /// Claims the file that the user opened, unless it has changed since `stamp` was taken.
    pub fn reopen(path: &Path, stamp: Stamp) -> Result<Self, FileError> {
        let output = Self::claim(path, OutputKind::COLLECTION, true)?;
        in_file(path, || stamp.check(path))?;
        Ok(Self { stamp: Some(stamp), ..output })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether each write follows the last, and does not replace it.
    pub fn is_stream(&self) -> bool {
        self.lock.is_none()
    }

    /// Copies the file to its name with `.bak` added, and gives that name. The copy is whole or
    /// absent, and replaces no earlier one.
    pub fn back_up(&self) -> Result<PathBuf, FileError> {
        let mut copy = self.path.clone();
        loop {
            copy.as_mut_os_string().push(".bak");
            if copy.symlink_metadata().is_err() {
                break;
            }
            // An earlier save may have failed after its backup.
            if write::are_equal(&self.path, &copy).unwrap_or(false) {
                return Ok(copy);
            }
        }
        write::copy_file(&self.path, &copy).map_err(write::unwritable(&copy))?;
        Ok(copy)
    }

    /// Replaces the file. If that fails, the bytes go to the system's temporary folder, and the
    /// error says where. A collection does not: its board asks for another name.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_content(&mut Cursor::new(bytes))
    }

    /// The same for text that need not fit in memory.
    pub fn write_spool(&mut self, text: &mut Spool) -> Result<(), FileError> {
        self.write_content(text.content())
    }

    fn write_content(&mut self, content: &mut dyn Content) -> Result<(), FileError> {
        let Err(mut fault) = self.store(content) else { return Ok(()) };
        if !self.kind.is_collection()
            && let Ok(copy) = write::rescue(content)
        {
            let cause = format!("{fault}; it is saved as {} instead", copy.display());
            fault = FileFault::Unwritable(io::Error::other(cause));
        }
        Err(fault.at(&self.path))
    }

    fn store(&mut self, content: &mut dyn Content) -> Result<(), FileFault> {
        let mut marked = self.with_mark(content).map_err(FileFault::Unwritable)?;
        if let Some(stamp) = self.stamp {
            stamp.check(&self.path)?;
        }
        let stored = match &mut marked {
            Some(marked) => write::store(&self.path, marked.content()),
            None => write::store(&self.path, content),
        };
        // A write in place that failed may have changed the file's time too.
        self.stamp = self.stamp.map(|_| Stamp::of(&self.path));
        if let Some(lock) = stored.map_err(FileFault::Unwritable)? {
            self.lock = Some(lock);
        }
        Ok(())
    }

    /// A copy that ends in the kind's mark. A stream or an empty file needs none.
    fn with_mark(&self, content: &mut dyn Content) -> io::Result<Option<Spool>> {
        if self.is_stream() || content.seek(io::SeekFrom::End(0))? == 0 {
            return Ok(None);
        }
        content.rewind()?;
        let Some(mark) = self.kind.mark(content)? else { return Ok(None) };
        let mut marked = Spool::default();
        content.rewind()?;
        marked.push_from(content)?;
        marked.push(mark)?;
        Ok(Some(marked))
    }
}
