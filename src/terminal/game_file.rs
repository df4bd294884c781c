//! Saving games under a name that a person has typed, for the boards and the prompt.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::os::files::{self, FileError, FileFault, Output, OutputKind, PdnAppender, Stamp};

/// A file that has been read or written here, as it was then.
pub struct GameFile {
    pub path: PathBuf,
    stamp: Stamp,
}

impl GameFile {
    /// Call it before reading, so that a change made meanwhile is seen.
    pub fn as_it_is(path: &Path) -> Self {
        Self { path: path.into(), stamp: Stamp::of(path) }
    }

    /// Writes a file that is new or empty, or with `replaces` any file.
    pub fn create(path: &Path, bytes: &[u8], replaces: bool) -> Result<Self, FileError> {
        let mut output = Output::claim(path, OutputKind::COLLECTION, replaces)?;
        output.write(bytes)?;
        Ok(Self::as_it_is(path))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        files::is_same_file(&self.path, path)
    }

    /// Whether it is at `path`, and nobody else has written to it.
    pub fn is_unchanged_at(&self, path: &Path) -> bool {
        self.is_at(path) && Stamp::of(path) == self.stamp
    }

    /// Replaces it, unless it has changed on disk. With `backs_up`, it gives the old file's new name.
    pub fn rewrite(&mut self, bytes: &[u8], backs_up: bool) -> Result<Option<PathBuf>, FileError> {
        let mut output = Output::reopen(&self.path, self.stamp)?;
        let backup = if backs_up && self.path.exists() { Some(output.back_up()?) } else { None };
        output.write(bytes)?;
        self.stamp = Stamp::of(&self.path);
        Ok(backup)
    }
}

/// Whether a file holds something that [`GameFile::create`] would not replace unasked.
pub fn is_occupied(path: &Path) -> Result<bool, FileError> {
    match Output::claim(path, OutputKind::COLLECTION, false) {
        Ok(_) => Ok(false),
        Err(FileError { fault: FileFault::Occupied { .. }, .. }) => Ok(true),
        Err(error) => Err(error),
    }
}

/// Puts games after those of a collection.
pub fn add_games(path: &Path, text: &str) -> Result<(), FileError> {
    let mut file = PdnAppender::open(path, false)?;
    file.add(text)?;
    file.sync()
}

/// The file that a person means, who may leave out `.pdn`.
pub fn typed_path(text: &str) -> Result<PathBuf> {
    files::typed_pdn_path(text.trim().trim_matches('"')).map_err(|why| anyhow!(why))
}
