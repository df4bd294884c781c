//! Reads the records of a file one by one, in bounded memory.

use std::io::{self, Read};
use std::ops::Range;

use super::lexer::{Word, is_at_tag, text, words};
use super::record::{RawRecord, Remark};
use super::replay::{Replay, replay};
use super::skim::{Reading, Skim};
use super::{GameTree, build, infer, stray, tokens};
use crate::files::{Encoding, TextReader};
use crate::games::draughts::Variant;
use crate::position::GameType;
use crate::text::excerpt;

/// The longest record, in bytes.
const MAX_RECORD: usize = 1 << 20;
/// Warnings that nobody collects must not pile up.
const MAX_WARNINGS: usize = 100;
const GUESSING: &str = "no GameType: reading as";

/// Why a record is bad, or what was odd about a good one. [`PdnReader`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PdnError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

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

impl<R: Read> PdnReader<R> {
    /// Reads each record as the game that its tags or its moves say.
    pub fn new(input: R) -> Self {
        Self::decoding(input, None)
    }

    /// The same, in an encoding that the user may have named.
    pub(crate) fn decoding(input: R, encoding: Option<Encoding>) -> Self {
        let stream = Some(TextReader::new(input, encoding));
        let text = TextWindow {
            stream,
            bytes: Vec::new(),
            start: 0,
            offset: 0,
            line: 1,
            warnings: Vec::new(),
        };
        Self { text, rules: VariantChooser::default(), names_stray_text: false, record_start: 0 }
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

    /// Warns of each line that is skipped as no part of a game.
    pub(crate) fn naming_stray_text(mut self) -> Self {
        self.names_stray_text = true;
        self
    }

    /// Takes the record of any other game for a bad one.
    pub(crate) fn draughts_only(mut self) -> Self {
        self.rules.is_for_draughts = true;
        self
    }

    /// Takes a game with a typo up to it, with a warning, and keeps the rest as a comment.
    pub(crate) fn salvaging(mut self) -> Self {
        self.rules.salvages = true;
        self
    }

    /// The bytes of the decoded text that the last record took, good or bad.
    pub(crate) fn last_span(&self) -> Range<u64> {
        self.record_start..self.text.offset
    }

    /// Checks the next record, and lets `look` take from it as little or as much as it needs.
    pub(crate) fn skim<T>(&mut self, look: impl FnOnce(Skim) -> T) -> Option<Result<T, PdnError>> {
        loop {
            let stray_length = |window: &[u8], line| {
                let length = stray::length(window);
                let is_text =
                    |word| !matches!(word, Word::Comment(_) | Word::Filler | Word::Result);
                if self.names_stray_text && words(&window[..length]).any(is_text) {
                    self.rules.warn(skipped(&window[..length], line));
                }
                length
            };
            match self.text.skip(stray_length) {
                Ok(has_more) => has_more.then_some(())?,
                Err(error) => return Some(Err(self.text.problem(error.to_string()))),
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
        let problem = self.text.problem("the record is longer than 1 MiB".into());
        self.text.advance(MAX_RECORD);
        let to_next_tag = |text: &[u8], _| match memchr::memchr(b'\n', text) {
            _ if is_at_tag(text) => 0,
            end => end.map_or(text.len(), |end| end + 1),
        };
        self.text
            .skip(to_next_tag)
            .map_or_else(|error| self.text.problem(error.to_string()), |_| problem)
    }
}

impl<R: Read> Iterator for PdnReader<R> {
    type Item = Result<GameTree, PdnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skim(|record| record.into_game())
    }
}

fn skipped(words: &[u8], line: usize) -> PdnError {
    PdnError { line, cause: format!("skipped `{}`: it is no game", excerpt(text(words))) }
}

/// The part of the text in memory, which always holds a whole record.
struct TextWindow<R> {
    stream: Option<TextReader<R>>,
    bytes: Vec<u8>,
    start: usize,
    /// Of `start`, in the whole text.
    offset: u64,
    line: usize,
    /// What the decoding has guessed or lost.
    warnings: Vec<PdnError>,
}

impl<R: Read> TextWindow<R> {
    /// Enough to see the end of the longest record, and the word after it.
    const AHEAD: usize = MAX_RECORD + 4096;

    fn ahead(&self) -> &[u8] {
        &self.bytes[self.start..self.bytes.len().min(self.start + Self::AHEAD)]
    }

    fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.bytes[self.start..self.start + length]);
        self.start += length;
        self.offset += length as u64;
    }

    /// Skips as long as `length` finds something to skip on a line, and tells whether any text is left.
    fn skip(&mut self, mut length: impl FnMut(&[u8], usize) -> usize) -> io::Result<bool> {
        loop {
            self.fill()?;
            match Some(self.ahead())
                .filter(|text| !text.is_empty())
                .map(|text| length(text, self.line))
            {
                None => return Ok(false),
                Some(0) => return Ok(true),
                Some(length) => self.advance(length),
            }
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.bytes.len() - self.start >= Self::AHEAD {
            return Ok(());
        }
        let Some(mut stream) = self.stream.take() else { return Ok(()) };
        self.bytes.drain(..std::mem::take(&mut self.start));
        while self.bytes.len() < 2 * Self::AHEAD {
            let known = self.bytes.len();
            let has_more = stream.read_into(&mut self.bytes)?;
            for cause in stream.take_warnings() {
                let starts_line = usize::from(self.bytes.get(known) == Some(&b'\n'));
                let line = self.line + count_lines(&self.bytes[..known]) + starts_line;
                self.warnings.push(PdnError { line, cause });
            }
            if !has_more {
                return Ok(());
            }
        }
        self.stream = Some(stream);
        Ok(())
    }

    fn problem(&self, cause: String) -> PdnError {
        PdnError { line: self.line, cause }
    }
}

/// `window` is the text from a record on, which starts on `line`.
fn locate(remark: &Remark, window: &[u8], line: usize) -> PdnError {
    PdnError { line: line + count_lines(&window[..remark.offset]), cause: remark.message.clone() }
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// Decides under which rules each record is read.
#[derive(Default)]
struct VariantChooser {
    chosen: Option<GameType>,
    is_for_draughts: bool,
    salvages: bool,
    /// The variants that fit the file's first untagged records, once one has been met.
    guesses: Option<Vec<&'static Variant>>,
    /// The last doubt about a layout. One program wrote the whole file, so it is not repeated.
    layout_doubt: Option<String>,
    warnings: Vec<PdnError>,
}

impl VariantChooser {
    /// `window` is the text from the record on, which starts on `line`.
    fn read<'a>(
        &mut self,
        record: RawRecord<'a>,
        window: &[u8],
        line: usize,
    ) -> Result<(RawRecord<'a>, Reading), PdnError> {
        let mut fault = match self.apply(&record, window, line) {
            Ok(reading) => return Ok((record, reading)),
            Err(fault) => fault,
        };
        // A mistyped word is found before any move is played, and an illegal move may precede it.
        while self.salvages
            && let Some(part) = record.sound_part(fault.offset, self.chosen)
        {
            match self.apply(&part, window, line) {
                Ok(reading) => {
                    fault.message += "; the rest of the game is kept as a comment";
                    self.warn(locate(&fault, window, line));
                    return Ok((part, reading));
                }
                Err(earlier) if earlier.offset < fault.offset => fault = earlier,
                Err(_) => break,
            }
        }
        Err(locate(&fault, window, line))
    }

    fn apply(&mut self, record: &RawRecord, window: &[u8], line: usize) -> Result<Reading, Remark> {
        let locate = |remark: &Remark| locate(remark, window, line);
        if let Some(error) = &record.error {
            return Err(error.clone());
        }
        let unknown = |name: &str| {
            let message = format!("game type {} is no draughts that Damier knows", excerpt(name));
            Err(Remark { offset: 0, message })
        };
        let replay = match &record.game {
            None => self.guess(record, window, line),
            Some(Err(name)) => return unknown(name),
            &Some(Ok(game)) => match game.variant() {
                Some(variant) => replay(record, variant),
                None if self.is_for_draughts => return unknown(&game.to_string()),
                None => {
                    record.warnings.iter().for_each(|warning| self.warn(locate(warning)));
                    return build::other_game(record, game).map(Reading::Other);
                }
            },
        }?;
        if let Some(cause) = replay.layout_doubt.clone()
            && self.layout_doubt.replace(cause.clone()).as_ref() != Some(&cause)
        {
            self.warn(PdnError { line, cause });
        }
        for warning in record.warnings.iter().chain(&replay.warnings).take(MAX_WARNINGS) {
            self.warn(locate(warning));
        }
        Ok(Reading::Draughts(replay))
    }

    fn guess(&mut self, record: &RawRecord, window: &[u8], line: usize) -> Result<Replay, Remark> {
        let is_first = self.guesses.is_none();
        let guesses = self.guesses.get_or_insert_with(|| infer::survey(window));
        let mut causes = Vec::new();
        if let [usual, others @ ..] = &guesses[..]
            && is_first
        {
            let others: Vec<_> = others.iter().map(|variant| variant.name).collect();
            let doubt = format!(", though {} would fit too", others.join(" or "));
            let doubt = if others.is_empty() { "" } else { &doubt };
            causes.push(format!("{GUESSING} {}{doubt}", usual.name));
        }
        let replay = infer::replay_guessing(record, guesses.first().copied());
        if let Ok(Replay { variant, .. }) = &replay
            && guesses.first() != Some(variant)
        {
            causes.push(format!(
                "no GameType: unlike the others, this game reads as {}",
                variant.name
            ));
        }
        causes.into_iter().for_each(|cause| self.warn(PdnError { line, cause }));
        replay
    }

    fn warn(&mut self, warning: PdnError) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }
}
