//! Lines from a peer that may send anything.

use std::io::{self, BufRead};
use std::string::FromUtf8Error;

/// The longest line that is read, in bytes, without its line ending.
pub const LONGEST_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum InputLine<'a> {
    /// Without byte-order mark, line ending or outer blanks. Bytes that are not UTF-8 are U+FFFD.
    Text(&'a str),
    /// A line past [`LONGEST_LINE`], which was dropped as it came in.
    TooLong,
}

impl<'a> InputLine<'a> {
    pub fn of(line: &'a str) -> Self {
        if line.len() > LONGEST_LINE {
            return Self::TooLong;
        }
        Self::Text(line.trim_start_matches('\u{feff}').trim())
    }
}

/// The error to give for a [`InputLine::TooLong`].
pub const TOO_LONG: &str = "a line longer than 1 MiB was dropped";

/// Splits a stream into lines in bounded memory.
pub struct LineReader<R> {
    input: R,
    /// `None` after a line that was too long.
    line: Option<String>,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: None }
    }

    /// The next line, or `None` at the end of input. The last line needs no line ending.
    pub fn next_line(&mut self) -> io::Result<Option<InputLine<'_>>> {
        let mut bytes = self.line.take().unwrap_or_default().into_bytes();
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
            return Ok(Some(InputLine::TooLong));
        }
        let repair = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        self.line = Some(String::from_utf8(bytes).unwrap_or_else(repair));
        log::trace!("received {:?}", self.last_line());
        Ok(Some(self.last_line()))
    }

    fn last_line(&self) -> InputLine<'_> {
        self.line.as_deref().map_or(InputLine::TooLong, InputLine::of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(input: &[u8]) -> Vec<Option<usize>> {
        let mut lines = LineReader::new(io::BufReader::with_capacity(1000, input));
        let length = |line: InputLine| {
            if let InputLine::Text(text) = line { Some(text.len()) } else { None }
        };
        std::iter::from_fn(|| lines.next_line().unwrap().map(length)).collect()
    }

    #[test]
    fn only_a_line_past_the_limit_is_dropped() {
        for ending in ["\n", "\r\n"] {
            for extra in [0, 1, 2, 3, LONGEST_LINE] {
                let input = ["x".repeat(LONGEST_LINE + extra), "go".into()].join(ending);
                let first = (extra == 0).then_some(LONGEST_LINE);
                assert_eq!(lengths(input.as_bytes()), [first, Some(2)]);
            }
        }
    }

    #[test]
    fn lines_are_cleaned() {
        let mut lines = LineReader::new(&b"\xef\xbb\xbf ugi\t\r\n\xff"[..]);
        assert_eq!(lines.next_line().unwrap(), Some(InputLine::Text("ugi")));
        assert_eq!(lines.next_line().unwrap(), Some(InputLine::Text("\u{fffd}")));
        assert_eq!(lines.next_line().unwrap(), None);
    }
}
