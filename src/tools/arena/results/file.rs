//! Reading and appending result files so that `kill -9` at any moment loses no finished game.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserialize;

use super::{FORMAT, ResultLine};
use crate::error::Failure;
use crate::files::{Appender, FileError, FileFault, in_file};
use crate::text::excerpt;

/// How every line begins.
const OPENING_BYTES: &[u8] = b"{\"format\":";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// Room for a game of a million moves.
const LONGEST_LINE: u64 = 64 << 20;

type Visit<'a> = dyn FnMut(ResultLine) -> Result<(), Failure> + 'a;

/// Where a file's whole games end.
struct End {
    length: u64,
    has_line_feed: bool,
}

/// Shows each game of a file to `visit`. A last line that was cut short is no game.
pub fn read(path: &Path, visit: &mut Visit) -> Result<(), FileError> {
    in_file(path, || read_from(&File::open(path)?, visit).map(drop))
}

fn read_from(file: &File, visit: &mut Visit) -> Result<End, FileFault> {
    let mut reader = BufReader::new(file);
    let mut end = End { length: 0, has_line_feed: true };
    let mut line = Vec::new();
    for number in 1_u64.. {
        line.clear();
        let length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = length? as u64;
        let has_line_feed = line.ends_with(b"\n");
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).trim_ascii();
        if length == 0 || (!has_line_feed && length < LONGEST_LINE && is_cut_short(text)) {
            break;
        }
        if !text.is_empty() {
            let visited = parse(text).and_then(&mut *visit);
            visited.map_err(|cause| FileFault::Content(format!("line {number}: {cause}")))?;
        }
        end = End { length: end.length + length, has_line_feed };
    }
    Ok(end)
}

/// Whether this is the start of one of our lines. Anything else is not ours to discard.
fn is_cut_short(text: &[u8]) -> bool {
    (text.starts_with(OPENING_BYTES) || OPENING_BYTES.starts_with(text))
        && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

fn parse(text: &[u8]) -> Result<ResultLine, Failure> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    match serde_json::from_slice::<Version>(text) {
        Ok(Version { format: FORMAT }) => serde_json::from_slice(text).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            format!("the game is damaged: {}", excerpt(&cause)).into()
        }),
        Ok(Version { format }) => {
            Err(format!("it has format {format}, and this release reads format {FORMAT}").into())
        }
        Err(_) if text.starts_with(b"\xff\xfe") => Err("it is UTF-16; save it as UTF-8".into()),
        Err(_) => Err("this is not a game as `damier match --out` writes it".into()),
    }
}

/// A result file that this process alone may add to.
pub struct ResultFile(Appender);

impl ResultFile {
    /// Opens or creates the file, and shows `visit` the games that it already has.
    pub fn open(path: &Path, visit: &mut Visit) -> Result<Self, FileError> {
        let mut has_line_feed = true;
        let mut file = Appender::resume(path, "match", &mut |file| {
            let end = read_from(file, visit)?;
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
