//! What can be wrong or odd in a PDN text.

use crate::Error;
use crate::text::printable;

/// Why a record is bad, or what was odd about a good one.
///
/// ```
/// use damier::{Error, PdnErrorKind, PdnReader};
///
/// let mut reader = PdnReader::of_text("[GameType \"20\"]\n1. 32-23 *");
/// let error = reader.next().expect("a record").unwrap_err();
/// assert_eq!(error.line, 2);
/// assert!(matches!(error.kind, PdnErrorKind::Rules(Error::IllegalMove { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PdnError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there, in words that are safe to print.
    pub cause: String,
    /// The same, for a program.
    pub kind: PdnErrorKind,
}

/// The kinds of [`PdnError`]. Those from `Encoding` on are only ever warnings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PdnErrorKind {
    /// The input could not be read, or is no text.
    Io,
    /// A word is no move, or a bracket has no partner.
    Syntax,
    /// A move or a set-up breaks the rules.
    Rules(Error),
    /// The tags name a game that is not known, or not wanted.
    UnknownGame,
    /// A record or a paste is past a limit.
    TooLarge,
    /// There is neither a move nor a set-up.
    Empty,
    /// The encoding was guessed, or some bytes do not fit it.
    Encoding,
    /// The variant or its layout was guessed.
    Guess,
    /// Text that has no place in PDN was kept as a comment.
    Comment,
    /// Two tags contradict each other.
    Tag,
    /// The result is unreadable, or given in two ways.
    Result,
    /// A set-up was mended or replaced.
    SetUp,
    /// Several moves fit, and the later moves do not tell which was played.
    AmbiguousMove,
    /// Text between games was skipped.
    Skipped,
}

impl PdnError {
    pub(super) fn new(line: usize, kind: PdnErrorKind, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), kind }
    }
}

/// A [`PdnError`] whose place is still an offset in its record's text.
#[derive(Clone, Debug)]
pub struct Remark {
    pub offset: usize,
    pub kind: PdnErrorKind,
    pub message: String,
}

impl Remark {
    pub fn of(offset: usize, error: Error) -> Self {
        Self { offset, message: printable(&error.to_string()), kind: PdnErrorKind::Rules(error) }
    }

    /// `text` starts with the record, on `line`.
    pub fn locate(&self, text: &[u8], line: usize) -> PdnError {
        PdnError::new(line + count_lines(&text[..self.offset]), self.kind.clone(), &self.message)
    }
}

pub fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
