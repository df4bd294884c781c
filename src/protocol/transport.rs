//! Lines from a peer that may send anything.

use std::io::{self, BufRead};

/// The longest line that is read, in bytes, without its line ending.
pub const LONGEST_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// Without byte-order mark, line ending or outer blanks. Bytes that are not UTF-8 are U+FFFD.
    Text(&'a str),
    /// A line past [`LONGEST_LINE`], which was dropped as it came in.
    TooLong,
}

/// The error to give for a [`Line::TooLong`].
pub const TOO_LONG: &str = "a line longer than 1 MiB was dropped";

/// Splits a stream into lines in bounded memory.
pub struct LineReader<R> {
    input: R,
    line: String,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: String::new() }
    }

    /// The next line, or `None` at the end of input. The last line needs no line ending.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        let most = (LONGEST_LINE + "\r\n".len()) as u64;
        if io::Read::take(&mut self.input, most).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let ended = bytes.pop_if(|last| *last == b'\n').is_some();
        bytes.pop_if(|last| *last == b'\r');
        if bytes.len() > LONGEST_LINE {
            if !ended {
                self.input.skip_until(b'\n')?;
            }
            return Ok(Some(Line::TooLong));
        }
        self.line = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(Some(Line::Text(self.line.trim_start_matches('\u{feff}').trim())))
    }
}
