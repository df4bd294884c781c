//! Unsaved edits, on disk from the moment they are made.
//!
//! Each run has a file of its own in `study` in the data folder, and holds its lock. It is JSON
//! lines: a header, and then a whole game for each edit.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::files::{FileError, FileFault};
use crate::os::files::{self, Appender};

const VERSION: u16 = 1;
const WRITER: &str = "study";

#[derive(Serialize, Deserialize)]
struct Header {
    version: u16,
    /// Empty for games that have no file yet.
    file: String,
}

#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub index: usize,
    /// The [`hash`] of the record's text in the file.
    pub replaces: u64,
    /// None once every edit of the game is undone.
    pub pdn: Option<String>,
}

#[derive(Default)]
pub struct Journal {
    /// The whole name of the file that is studied.
    subject: String,
    /// From the first edit on.
    open: Option<(Appender, PathBuf)>,
}

pub fn hash(text: &str) -> u64 {
    xxh64(text.trim().as_bytes(), 0)
}

fn folder() -> Option<PathBuf> {
    Some(files::data_folder()?.join("study"))
}

fn line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

impl Journal {
    pub fn of(path: &Path) -> Self {
        let whole = path.canonicalize().unwrap_or_else(|_| path.into());
        Self { subject: whole.to_string_lossy().into(), open: None }
    }

    /// How the names of this subject's journals begin.
    fn prefix(&self) -> String {
        format!("{:016x}-", hash(&self.subject))
    }

    pub fn append(&mut self, edit: &Edit) -> Result<()> {
        let (file, _) = match &mut self.open {
            Some(open) => open,
            None => {
                let folder = folder().context("there is no data folder: set DAMIER_HOME")?;
                files::create_folder(&folder)?;
                let path =
                    folder.join(format!("{}{:08x}.jsonl", self.prefix(), rand::random::<u32>()));
                let mut file = Appender::resume(&path, WRITER, &mut |_| Ok(0))?;
                file.append(
                    line(&Header { version: VERSION, file: self.subject.clone() })?.as_bytes(),
                )?;
                self.open.insert((file, path))
            }
        };
        file.append(line(edit)?.as_bytes())?;
        Ok(file.sync()?)
    }

    pub fn clear(&mut self) {
        if let Some((_locked, path)) = self.open.take() {
            let _ = fs::remove_file(path);
        }
    }

    /// This subject's journals that no run is using, each with the last edit of each game.
    pub fn left_over(&self) -> Vec<Result<(Self, Vec<Edit>), FileError>> {
        let entries = folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
        let is_own =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(&self.prefix());
        let take = |path: PathBuf| {
            let mut edits = BTreeMap::new();
            let file = Appender::resume(&path, WRITER, &mut |file| read(file, &mut edits))?;
            Ok((
                Self { subject: String::new(), open: Some((file, path)) },
                edits.into_values().collect(),
            ))
        };
        let taken = entries.flatten().filter(is_own).map(|entry| take(entry.path()));
        taken
            .filter(|it| !matches!(it, Err(FileError { fault: FileFault::InUse(_), .. })))
            .collect()
    }
}

/// Gives the length of the whole lines. A crash may have cut the last one short.
fn read(file: &File, edits: &mut BTreeMap<usize, Edit>) -> Result<u64, FileFault> {
    let (mut lines, mut line, mut length) = (BufReader::new(file), Vec::new(), 0);
    while lines.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        if length == 0 {
            let Header { version, .. } =
                serde_json::from_slice(&line).or(Err(FileFault::Damaged))?;
            if version > VERSION {
                return Err(FileFault::Newer { found: version, known: VERSION });
            }
        } else {
            let edit: Edit = serde_json::from_slice(&line).or(Err(FileFault::Damaged))?;
            edits.insert(edit.index, edit);
        }
        length += std::mem::take(&mut line).len() as u64;
    }
    Ok(length)
}
