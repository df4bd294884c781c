//! Reads the records of a file one by one, in bounded memory.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::chooser::{GUESSING, Salvage, VariantChooser};
use super::lexer::{Word, is_at_tag, text, words};
use super::window::{MAX_RECORD, TextWindow};
use super::{GameTree, PdnError, PdnErrorKind, Skim, stray, tokens};
use crate::files::{Encoding, TextReader};
use crate::position::GameType;
use crate::text::excerpt;

/// The games of a PDN file in any usual encoding, one by one and in bounded memory. It goes on after
/// a bad one. A game without a `GameType` is read as the variant in which its moves are legal.
///
/// ```
/// use damier::{GameResult, Note, PdnError, PdnReader, Side};
///
/// let file = "[Black \"Bea\"]\n1. 11-15 {Old Faithful} 23-19 1-0\n\n[Event \"2\"]\n1. 11-19 *";
/// let mut reader = PdnReader::new(file.as_bytes());
/// let game = reader.next().expect("a first record")?;
/// assert_eq!(game.game_type().to_string(), "english");
/// assert!(reader.take_warnings()[0].cause.contains("reading as english"));
/// assert_eq!((game.player(Side::First), game.tag("black")), (Some("Bea"), Some("Bea")));
/// assert_eq!((game.result(), game.tags().count()), (Some(GameResult::FirstPlayerWins), 3));
///
/// let first = game.next(game.root()).expect("a first move");
/// assert_eq!(game.move_to(first).map(|mv| mv.to_string()).as_deref(), Some("11-15"));
/// assert_eq!(game.notes(first), [Note::Comment("Old Faithful".into())]);
/// assert!(matches!(reader.next(), Some(Err(PdnError { line: 5, .. }))));
///
/// let mut as_pool = PdnReader::new(file.as_bytes()).only("pool".parse()?);
/// assert_eq!(as_pool.next().expect("a first record")?.game_type().to_string(), "pool");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PdnReader<R> {
    text: TextWindow<R>,
    rules: VariantChooser,
    names_stray_text: bool,
    /// Where the last record began in the decoded text.
    record_start: u64,
}

impl PdnReader<File> {
    /// Reads a file. Unless `encoding` names one, it is guessed from the whole file.
    pub fn open(path: &Path, encoding: Option<Encoding>) -> io::Result<Self> {
        Ok(Self::with_encoding(File::open(path)?, encoding.or_else(|| Encoding::of_file(path))))
    }
}

impl<'a> PdnReader<&'a [u8]> {
    /// Reads text that needs no decoding. [`Self::last_span`] gives offsets in it.
    pub fn of_text(text: &'a str) -> Self {
        Self::of_stream(TextReader::keeping_offsets(text.as_bytes()))
    }
}

impl<R: Read> PdnReader<R> {
    /// Reads each record as the game that its tags or its moves say. The encoding is guessed from
    /// the first 8 MiB, which are read at once.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, None)
    }

    /// The same, in an encoding that the user may have named.
    pub fn with_encoding(input: R, encoding: Option<Encoding>) -> Self {
        Self::of_stream(TextReader::new(input, encoding))
    }

    fn of_stream(stream: TextReader<R>) -> Self {
        let (text, rules) = (TextWindow::new(stream), VariantChooser::default());
        Self { text, rules, names_stray_text: false, record_start: 0 }
    }

    /// Reads every record as this game, whatever its tags say.
    pub fn only(mut self, game: GameType) -> Self {
        self.rules.chosen = Some(game);
        self
    }

    /// What was mended or guessed since the last call, up to a hundred remarks.
    pub fn take_warnings(&mut self) -> Vec<PdnError> {
        self.text.warnings.drain(..).chain(self.rules.warnings.drain(..)).collect()
    }

    /// Drops what was said of the records so far, but not what was guessed of the whole file.
    pub(crate) fn forget_record_warnings(&mut self) {
        self.rules.warnings.retain(|warning| warning.cause.starts_with(GUESSING));
    }

    /// Warns of each line that is skipped as no part of a game, and not only of moves and notes.
    pub fn naming_stray_text(mut self) -> Self {
        self.names_stray_text = true;
        self
    }

    /// Takes the record of any other game for a bad one.
    pub fn draughts_only(mut self) -> Self {
        self.rules.is_for_draughts = true;
        self
    }

    /// Takes a game with a typo up to it, with a warning, and keeps the rest as a comment.
    pub fn salvaging(mut self) -> Self {
        self.rules.salvage = Salvage::WithSoundMoves;
        self
    }

    /// The same even if its first move is wrong, so that a copy of the file lacks no game.
    pub(crate) fn salvaging_all(mut self) -> Self {
        self.rules.salvage = Salvage::All;
        self
    }

    /// The bytes that the last record took, good or bad, in the decoded text with Unix line ends or
    /// in that given to [`PdnReader::of_text`].
    pub fn last_span(&self) -> Range<u64> {
        self.record_start..self.text.offset
    }

    /// Checks the next record, and lets `look` take from it as little or as much as it needs.
    pub fn skim<T>(&mut self, look: impl FnOnce(Skim) -> T) -> Option<Result<T, PdnError>> {
        loop {
            let stray_length = |window: &[u8], line| {
                let stray = &window[..stray::length(window)];
                let is_text =
                    |word| !matches!(word, Word::Comment(_) | Word::Filler | Word::Result);
                if stray::may_be_missed(stray) || self.names_stray_text && words(stray).any(is_text)
                {
                    self.rules.warn(skipped(stray, line));
                }
                stray.len()
            };
            match self.text.skip(stray_length) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
            self.record_start = self.text.offset;
            let window = self.text.ahead();
            let record = tokens::parse(window, self.rules.chosen);
            let length = record.source.len().max(1);
            if length > MAX_RECORD {
                return Some(Err(self.skip_long_record()));
            }
            if record.is_hollow() && record.error.is_none() {
                self.text.advance(length);
                continue;
            }
            let (line, is_fragment, source) = (self.text.line, record.is_fragment(), record.source);
            let result = match self.rules.read(record, window, line) {
                Ok((record, reading)) => Ok(look(Skim { record: &record, reading })),
                Err(problem) if is_fragment => {
                    self.rules.warn(skipped(source, problem.line));
                    self.text.advance(length);
                    continue;
                }
                Err(problem) => Err(problem),
            };
            self.text.advance(length);
            return Some(result);
        }
    }

    fn skip_long_record(&mut self) -> PdnError {
        let cause = "the record is longer than 1 MiB";
        let problem = PdnError::new(self.text.line, PdnErrorKind::TooLarge, cause);
        self.text.advance(MAX_RECORD);
        let to_next_tag = |text: &[u8], _| match memchr::memchr(b'\n', text) {
            _ if is_at_tag(text) => 0,
            end => end.map_or(text.len(), |end| end + 1),
        };
        self.text.skip(to_next_tag).err().unwrap_or(problem)
    }
}

impl<R: Read> Iterator for PdnReader<R> {
    type Item = Result<GameTree, PdnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skim(|record| record.into_game())
    }
}

fn skipped(words: &[u8], line: usize) -> PdnError {
    let cause = format!("skipped `{}`: it is no game", excerpt(text(words)));
    PdnError::new(line, PdnErrorKind::Skipped, cause)
}
