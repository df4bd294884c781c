//! The part of a text that is in memory, which always holds a whole record.

use std::io::{self, Read};

use super::error::count_lines;
use super::{PdnError, PdnErrorKind};
use crate::files::TextReader;

/// The longest record, in bytes.
pub const MAX_RECORD: usize = 1 << 20;
/// Enough to see the end of the longest record, and the word after it.
const AHEAD: usize = MAX_RECORD + 4096;

pub struct TextWindow<R> {
    /// None once it has ended or failed.
    stream: Option<TextReader<R>>,
    bytes: Vec<u8>,
    start: usize,
    /// Of `start`, in the whole text.
    pub offset: u64,
    pub line: usize,
    /// What the decoding has guessed or lost.
    pub warnings: Vec<PdnError>,
}

impl<R: Read> TextWindow<R> {
    pub fn new(stream: TextReader<R>) -> Self {
        let stream = Some(stream);
        Self { stream, bytes: Vec::new(), start: 0, offset: 0, line: 1, warnings: Vec::new() }
    }

    pub fn ahead(&self) -> &[u8] {
        &self.bytes[self.start..self.bytes.len().min(self.start + AHEAD)]
    }

    pub fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.bytes[self.start..self.start + length]);
        self.start += length;
        self.offset += length as u64;
    }

    /// Skips as long as `length` finds something to skip in the text at a line, and tells whether
    /// any text is left.
    pub fn skip(
        &mut self,
        mut length: impl FnMut(&[u8], usize) -> usize,
    ) -> Result<bool, PdnError> {
        loop {
            if let Err(error) = self.fill() {
                return Err(PdnError::new(self.line, PdnErrorKind::Io, error.to_string()));
            }
            if self.ahead().is_empty() {
                return Ok(false);
            }
            match length(self.ahead(), self.line) {
                0 => return Ok(true),
                length => self.advance(length),
            }
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.stream.is_none() || self.bytes.len() - self.start >= AHEAD {
            return Ok(());
        }
        self.bytes.drain(..std::mem::take(&mut self.start));
        while self.bytes.len() < 2 * AHEAD
            && let Some(mut stream) = self.stream.take()
        {
            let known = self.bytes.len();
            let has_more = stream.read_into(&mut self.bytes)?;
            for cause in stream.take_warnings() {
                let loss = memchr::memmem::find(&self.bytes[known..], "\u{fffd}".as_bytes());
                let line = self.line + count_lines(&self.bytes[..known + loss.unwrap_or(0)]);
                self.warnings.push(PdnError::new(line, PdnErrorKind::Encoding, cause));
            }
            self.stream = has_more.then_some(stream);
        }
        Ok(())
    }
}
