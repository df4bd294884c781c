//! Reading and appending result files so that `kill -9` at any moment loses no finished game.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::{FORMAT, MatchIdentity, ResultLine};
use crate::arena::remark;
use crate::files::{FileError, FileFault, in_file};
use crate::os::files::Appender;
use crate::text::{excerpt, printable_path};

/// How every line begins.
const LINE_START: &[u8] = b"{\"format\":";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// Room for a game of a million moves.
const MAX_LINE: u64 = 64 << 20;

type Visit<'a> = dyn FnMut(ResultLine) -> Result<()> + 'a;

/// Where a file's whole games end.
struct End {
    length: u64,
    has_line_feed: bool,
    /// The first line with zeros in it, such as a power cut leaves in place of what was written.
    damaged_line: Option<u64>,
}

/// Shows each game of a file to `visit`. A last line that was cut short is skipped.
/// `warns` is false for a second reading, whose damage has been reported.
pub fn read(path: &Path, warns: bool, visit: &mut Visit) -> Result<(), FileError> {
    let end = in_file(path, || read_from(&File::open(path)?, visit))?;
    if warns {
        end.warn(path);
    }
    Ok(())
}

/// The match that a file is of, if it is a plain file with a game in it.
pub fn first_settings(path: &Path) -> Option<MatchIdentity> {
    let mut settings = None;
    // An error ends the reading.
    let mut take = |entry: ResultLine| {
        settings = Some(entry.settings);
        Err(anyhow!("one game is enough"))
    };
    let _ = path.is_file().then(|| read(path, false, &mut take));
    settings
}

fn trimmed(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii()
}

fn read_from(file: &File, visit: &mut Visit) -> Result<End, FileFault> {
    let mut reader = BufReader::new(file);
    let mut end = End { length: 0, has_line_feed: true, damaged_line: None };
    let (mut line, mut offset, mut has_games) = (Vec::new(), 0, false);
    for number in 1_u64.. {
        line.clear();
        let length = reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? as u64;
        if length == 0 {
            break;
        }
        let is_damaged = memchr::memchr(0, &line).is_some();
        if is_damaged {
            end.damaged_line.get_or_insert(number);
        }
        let is_last = !line.ends_with(b"\n") && length < MAX_LINE;
        let written = line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut position = 0;
        // A sound game may touch the zeros on either side.
        for piece in line[..written].split(|&byte| byte == 0) {
            let (text, piece_end) = (trimmed(piece), position + piece.len());
            position = piece_end + 1;
            let game = (!text.is_empty()).then(|| parse(text));
            let is_torn = || is_last && piece_end == written && is_cut_short(text);
            match game {
                None if is_damaged => continue,
                None => {}
                Some(Err(_)) if (is_damaged && has_games) || is_torn() => continue,
                Some(game) => {
                    let visited = game.and_then(&mut *visit);
                    visited
                        .map_err(|cause| FileFault::Content(format!("line {number}: {cause}")))?;
                    has_games = true;
                }
            }
            (end.length, end.has_line_feed) = (offset + piece_end as u64, piece.ends_with(b"\n"));
        }
        offset += length;
    }
    Ok(end)
}

impl End {
    fn warn(&self, path: &Path) {
        if let Some(line) = self.damaged_line {
            let file = printable_path(path);
            remark(format!(
                "warning: {file}: line {line} is damaged by zeros; the sound games are kept"
            ));
        }
    }
}

/// Whether this is the start of one of our lines. Only such text may be discarded.
fn is_cut_short(text: &[u8]) -> bool {
    (text.starts_with(LINE_START) || LINE_START.starts_with(text))
        && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

fn parse(text: &[u8]) -> Result<ResultLine> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    match serde_json::from_slice::<Version>(text) {
        Ok(Version { format: FORMAT }) => serde_json::from_slice(text).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            anyhow!("the game is damaged: {}", excerpt(&cause))
        }),
        Ok(Version { format }) => {
            Err(anyhow!("it has format {format}, and this release reads format {FORMAT}"))
        }
        Err(_) if text.starts_with(b"\xff\xfe") => Err(anyhow!("it is UTF-16; save it as UTF-8")),
        Err(_) => Err(anyhow!("this is not a game as `damier match --out` writes it")),
    }
}

/// Whether a file has one of our lines near its start, even after a title or in UTF-16.
fn has_results(path: &Path) -> Result<bool, FileFault> {
    let mut start = Vec::new();
    File::open(path)?.take(1 << 20).read_to_end(&mut start)?;
    start.retain(|&byte| byte != 0);
    Ok(memchr::memmem::find(&start, b"\"match\":").is_some())
}

/// A result file that this process alone may add to.
pub struct ResultFile(Appender);

impl ResultFile {
    /// Opens or creates the file, and shows `visit` the games that it already has. `force` empties
    /// a file of another kind, but never the results of a match.
    pub fn open(path: &Path, force: bool, visit: &mut Visit) -> Result<Self, FileError> {
        let mut has_line_feed = true;
        let mut file = Appender::open(path, &mut |file| {
            let end = match read_from(file, visit) {
                Err(FileFault::Content(reason)) if !has_results(path)? => {
                    return if force { Ok(0) } else { Err(FileFault::Occupied { reason }) };
                }
                end => end?,
            };
            end.warn(path);
            has_line_feed = end.has_line_feed;
            Ok(end.length)
        })?;
        if !has_line_feed {
            file.append(b"\n")?;
        }
        Ok(Self(file))
    }

    pub fn append(&mut self, entry: &ResultLine) -> Result<(), FileError> {
        let line = serde_json::to_string(entry).expect("an entry is plain data") + "\n";
        self.0.append(line.as_bytes())
    }
}
