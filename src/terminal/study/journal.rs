//! Unsaved edits, on disk from the moment they are made.
//!
//! Each run has a file of its own in `study` in the data folder, and holds its lock. It is JSON
//! lines: a header, and then a [`Change`] for each edit.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::os::files::{self, Appender, FileError, FileFault};
use crate::{Change, Collection};

/// The first version had no deletions, and no `content`.
const VERSION: u16 = 2;
const MAX_BYTES: u64 = 256 << 20;
const TOO_LONG: &str = "a journal of edits holds at most 256 MiB";
const MAX_HEADER_BYTES: u64 = 64 << 10;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u16,
    /// The whole name of what is studied. It is empty for games that have no file yet.
    file: String,
    /// The XXH64 of that file's text, by which it is known after it has moved.
    content: Option<u64>,
}

/// A journal whose lock is held.
struct LockedFile {
    appender: Appender,
    path: PathBuf,
}

/// What a journal holds.
#[derive(Default)]
struct Contents {
    /// The last of each index.
    changes: BTreeMap<usize, Change>,
    damaged_lines: usize,
}

pub struct Journal {
    header: Header,
    /// This run's file and its length, while that has every unsaved edit.
    current: Option<(LockedFile, u64)>,
    /// Files that must stay until a current one has their edits.
    outdated: Vec<LockedFile>,
}

impl Journal {
    pub fn new(subject: Option<&Path>, games: &Collection) -> Self {
        let whole = subject.map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
        let file = whole.unwrap_or_default().to_string_lossy().into();
        let content = Some(xxh64(games.text().as_bytes(), 0));
        Self {
            header: Header { version: VERSION, file, content },
            current: None,
            outdated: Vec::new(),
        }
    }

    /// Adds the present state of these records. After an error, the next call writes all edits anew.
    pub fn write(&mut self, games: &Collection, indices: &[usize]) -> Result<()> {
        let unsaved = games.unsaved();
        if unsaved.is_empty() {
            self.clear();
            return Ok(());
        }
        if let Some((mut file, length)) = self.current.take() {
            let text = lines(games, indices)?;
            let length = length + text.len() as u64;
            if length <= MAX_BYTES && file.append(&text).is_ok() {
                self.current = Some((file, length));
                return Ok(());
            }
            self.outdated.push(file);
        }
        self.start_file(serde_json::to_string(&self.header)? + "\n" + &lines(games, &unsaved)?)
    }

    /// Succeeds only if every unsaved edit is on disk.
    pub fn ensure_written(&mut self, games: &Collection) -> Result<()> {
        if self.current.is_some() { Ok(()) } else { self.write(games, &[]) }
    }

    pub fn clear(&mut self) {
        let current = self.current.take().map(|(file, _)| file);
        self.outdated.drain(..).chain(current).for_each(LockedFile::remove);
    }

    fn start_file(&mut self, text: String) -> Result<()> {
        ensure!(text.len() as u64 <= MAX_BYTES, TOO_LONG);
        let folder = folder()?;
        files::create_folder(&folder)?;
        let path = folder.join(format!("{}{:08x}.jsonl", self.prefix(), rand::random::<u32>()));
        let mut file = LockedFile { appender: Appender::open(&path, &mut |_| Ok(0))?, path };
        if let Err(error) = file.append(&text) {
            file.remove();
            return Err(error.into());
        }
        self.clear();
        self.current = Some((file, text.len() as u64));
        Ok(())
    }

    /// How the names of this subject's journals begin.
    fn prefix(&self) -> String {
        format!("{:016x}-", xxh64(self.header.file.trim().as_bytes(), 0))
    }

    /// Takes up the edits that earlier runs have left unsaved, and says what went wrong.
    pub fn restore(&mut self, games: &mut Collection) -> Option<String> {
        let entries = folder().ok()?.read_dir().ok()?.flatten();
        let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
        paths.retain(|path| path.extension().is_some_and(|it| it == "jsonl") && path.is_file());
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        let mut troubles = Vec::new();
        for path in paths {
            match self.restore_file(path, games) {
                Ok(0) | Err(FileError { fault: FileFault::Locked, .. }) => {}
                Ok(1) => troubles.push("1 damaged edit is left out".into()),
                Ok(count) => troubles.push(format!("{count} damaged edits are left out")),
                Err(error) => troubles.push(format!("some edits cannot be restored: {error}")),
            }
        }
        troubles.extend(self.ensure_written(games).err().map(|why| format!("save soon: {why}")));
        (!troubles.is_empty()).then(|| troubles.join("; "))
    }

    /// Gives the number of damaged edits. A journal of another file is left alone.
    fn restore_file(&mut self, path: PathBuf, games: &mut Collection) -> Result<usize, FileError> {
        let is_own =
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&self.prefix()));
        let moved = read_header(&path).filter(|header| !is_own && self.may_have_moved_from(header));
        if !is_own && moved.is_none() {
            return Ok(0);
        }
        let mut contents = Contents::default();
        let appender = Appender::open(&path, &mut |file| contents.read(file))?;
        let changes = Vec::from_iter(contents.changes.into_values());
        // The name alone may be that of other games.
        let is_other = |it: &Header| it.content.is_some() && it.content != self.header.content;
        if moved.is_some_and(|header| is_other(&header) && !games.has_record_of(&changes)) {
            return Ok(0);
        }
        let damaged = contents.damaged_lines + games.apply(&changes);
        if damaged > 0 {
            // Someone may be able to mend it by hand. The warning stands whether or not this works.
            let _ = fs::copy(&path, path.with_extension("damaged"));
        }
        self.outdated.push(LockedFile { appender, path });
        Ok(damaged)
    }

    /// Whether another journal's file is gone, and had this one's text or name.
    fn may_have_moved_from(&self, other: &Header) -> bool {
        let (old, new) = (Path::new(&other.file), Path::new(&self.header.file));
        let is_alike = other.content == self.header.content || old.file_name() == new.file_name();
        old.file_name().is_some() && new.is_file() && is_alike && !old.exists()
    }
}

impl LockedFile {
    fn append(&mut self, text: &str) -> Result<(), FileError> {
        self.appender.append(text.as_bytes())?;
        self.appender.sync()
    }

    fn remove(self) {
        // One that stays is offered again, which loses nothing.
        let _ = fs::remove_file(&self.path);
    }
}

impl Contents {
    /// Takes every sound line, and gives the file's length.
    fn read(&mut self, file: &File) -> Result<u64, FileFault> {
        let length = file.metadata()?.len();
        if length > MAX_BYTES {
            return Err(FileFault::content(TOO_LONG));
        }
        for line in BufReader::new(file.take(length)).split(b'\n') {
            let line = line?;
            if let Ok(change) = serde_json::from_slice::<Change>(&line) {
                self.changes.insert(change.index, change);
            } else if let Ok(Header { version, .. }) = serde_json::from_slice(&line) {
                if version > VERSION {
                    return Err(FileFault::Newer { found: version, known: VERSION });
                }
            } else if !line.trim_ascii().is_empty() {
                self.damaged_lines += 1;
            }
        }
        Ok(length)
    }
}

fn folder() -> Result<PathBuf> {
    Ok(files::data_folder().context("there is no data folder: set DAMIER_HOME")?.join("study"))
}

fn read_header(path: &Path) -> Option<Header> {
    let start = BufReader::new(File::open(path).ok()?.take(MAX_HEADER_BYTES));
    serde_json::from_slice(&start.split(b'\n').next()?.ok()?).ok()
}

fn lines(games: &Collection, indices: &[usize]) -> Result<String> {
    indices.iter().map(|&index| Ok(serde_json::to_string(&games.change(index))? + "\n")).collect()
}
