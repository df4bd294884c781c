//! Adding games to a collection, so that they and all its other records read back as they were.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Appender, Stamp, read_start};
use crate::files::{Encoding, FileError, FileFault, TextReader, TextStyle, in_file};
use crate::pdn::{PDN_FILE, record_separator};

/// Enough of a file's end to hold the longest record, even in UTF-16.
const TAIL_BYTES: u64 = 2 << 20;

/// A PDN file that this process alone may add to.
pub struct PdnAppender {
    path: PathBuf,
    file: Appender,
    style: TextStyle,
    /// What must come before the next game.
    separator: &'static str,
    /// The file as this process left it.
    stamp: Stamp,
}

/// Whether a file holds PDN, so that games can be added to it.
pub fn is_collection(path: &Path) -> bool {
    path.is_file() && File::open(path).and_then(|file| holds_pdn(&file)).unwrap_or(false)
}

fn holds_pdn(file: &File) -> io::Result<bool> {
    let start = read_start(file)?;
    // A byte-order mark overrides UTF-8 here. A web page may quote a whole game.
    let text = encoding_rs::UTF_8.decode(&start).0;
    Ok(!text.trim_start().starts_with('<') && (PDN_FILE.fits)(text.as_bytes()))
}

impl PdnAppender {
    /// Opens or creates the file. `force` empties one that is not PDN, and never a collection.
    pub fn open(path: &Path, force: bool) -> Result<Self, FileError> {
        let mut is_kept = false;
        let file = Appender::open(path, &mut |file| {
            is_kept = holds_pdn(file)?;
            match (is_kept, force) {
                (true, _) => Ok(file.metadata()?.len()),
                (false, true) => Ok(0),
                (false, false) => Err(FileFault::Occupied { reason: "it is not PDN".into() }),
            }
        })?;
        let stamp = Stamp::of(path);
        let (style, separator) = in_file(path, || {
            if !is_kept {
                return Ok((TextStyle::of(io::empty(), None)?, ""));
            }
            let style = TextStyle::of(File::open(path)?, None)?;
            // After half a unit of UTF-16, nothing would read back.
            if style.encoding().name().starts_with("UTF-16") && path.metadata()?.len() % 2 == 1 {
                return Err(FileFault::Damaged);
            }
            let separator = record_separator(&read_tail(path, style.encoding())?);
            Ok((style, separator))
        })?;
        Ok(Self { path: path.to_owned(), file, style, separator, stamp })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if text such as a player's name could not be read back from this file.
    pub fn check(&self, text: &str) -> Result<(), FileError> {
        self.encode(&mut self.style.clone(), text).map(drop)
    }

    /// Adds whole records, as `GameTree` writes them.
    pub fn add(&mut self, games: &str) -> Result<(), FileError> {
        // Another program may have edited the file, saved a new one in its place or moved it away.
        if Stamp::of(&self.path) != self.stamp {
            self.file.unlock();
            *self = Self::open(&self.path, false)?;
        }
        let mut style = self.style.clone();
        let bytes = self.encode(&mut style, &[self.separator, games].concat())?;
        self.file.append(&bytes)?;
        (self.style, self.separator) = (style, record_separator(games));
        self.stamp = Stamp::of(&self.path);
        Ok(())
    }

    /// Adds the missing bytes of a last game that was cut short, as they are.
    pub fn complete(&mut self, rest: &[u8]) -> Result<(), FileError> {
        self.file.append(rest)?;
        // The next game must find the file's end anew.
        self.stamp = Stamp::default();
        Ok(())
    }

    /// Waits until the disk has all that was added.
    pub fn sync(&self) -> Result<(), FileError> {
        self.file.sync()
    }

    fn encode(&self, style: &mut TextStyle, text: &str) -> Result<Vec<u8>, FileError> {
        style.encode(text).map_err(|cause| FileFault::Unencodable(cause.to_string()).at(&self.path))
    }
}

fn read_tail(path: &Path, encoding: Encoding) -> io::Result<String> {
    let mut file = File::open(path)?;
    // An even offset does not cut a unit of UTF-16.
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES) & !1))?;
    let (mut reader, mut text) =
        (TextReader::new(file.take(2 * TAIL_BYTES), Some(encoding)), Vec::new());
    while reader.read_into(&mut text)? {}
    Ok(String::from_utf8_lossy(&text).into_owned())
}
