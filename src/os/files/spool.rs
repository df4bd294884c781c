//! Text of any length that is put aside until it is needed, without filling the memory.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

use super::write::Content;

/// More than this goes to a nameless file in the system's temporary folder.
const BYTES_IN_MEMORY: usize = 1 << 20;

pub struct Spool(SpooledTempFile);

impl Default for Spool {
    fn default() -> Self {
        Self(SpooledTempFile::new(BYTES_IN_MEMORY))
    }
}

impl Spool {
    pub fn push(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let pushed = self.0.seek(SeekFrom::End(0)).and_then(|_| self.0.write_all(text.as_ref()));
        pushed.map_err(in_temporary_folder)
    }

    pub fn push_from(&mut self, mut text: impl Read) -> io::Result<()> {
        let pushed = self.0.seek(SeekFrom::End(0)).and_then(|_| io::copy(&mut text, &mut self.0));
        pushed.map(drop).map_err(in_temporary_folder)
    }

    /// The bytes in a range, which may reach past the end.
    pub fn part(&mut self, range: Range<u64>) -> io::Result<impl Read + Send> {
        self.0.seek(SeekFrom::Start(range.start))?;
        Ok((&mut self.0).take(range.end - range.start))
    }

    pub fn whole(&mut self) -> io::Result<impl Read + Send> {
        self.part(0..u64::MAX)
    }

    pub(super) fn content(&mut self) -> &mut dyn Content {
        &mut self.0
    }
}

fn in_temporary_folder(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::new(error.kind(), format!("cannot write in {}: {error}", folder.display()))
}
