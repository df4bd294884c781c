//! Reads the records of a file one by one, in bounded memory.

use std::fmt;
use std::io::{self, Read};

use super::decode::TextStream;
use super::lexer::{is_at_tag, text};
use super::record::{Record, Remark};
use super::replay::{Replay, replay};
use super::{PdnGame, build, infer, stray};
use crate::games::draughts::Variant;
use crate::text::excerpt;

/// The longest record, in bytes.
const MAX_RECORD: usize = 1 << 20;
/// Warnings that nobody collects must not pile up.
const MAX_WARNINGS: usize = 100;

/// Why a record is bad, or what was odd about a good one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Problem {}

/// What the rules made of a record.
enum Reading<'a> {
    Draughts(Replay),
    Other(&'a str),
}

/// An iterator over games, which goes on after a bad one.
pub struct Reader<R> {
    text: Window<R>,
    rules: Rules,
}

impl<R: Read> Reader<R> {
    /// Reads every record as `variant`, or else as what its tags or its moves say.
    pub fn new(input: R, variant: Option<&'static Variant>) -> Self {
        let stream = Some(TextStream::new(input));
        let text = Window { stream, bytes: Vec::new(), start: 0, line: 1 };
        Self { text, rules: Rules { chosen: variant, ..Rules::default() } }
    }

    /// Also gives the records of games other than draughts, whose moves it cannot check.
    pub fn with_other_games(mut self) -> Self {
        self.rules.takes_other_games = true;
        self
    }

    /// Checks the next record without building its game, and gives the length of its main line.
    pub fn check_next(&mut self) -> Option<Result<usize, Problem>> {
        self.read(|_, reading| match reading {
            Reading::Draughts(replay) => replay.plies,
            Reading::Other(_) => 0,
        })
    }

    /// What was mended or guessed since the last call.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.rules.warnings)
    }

    fn read<T>(
        &mut self,
        finish: impl FnOnce(&Record, Reading) -> T,
    ) -> Option<Result<T, Problem>> {
        loop {
            match self.text.skip(stray::length) {
                Ok(has_more) => has_more.then_some(())?,
                Err(error) => return Some(Err(self.text.problem(error.to_string()))),
            }
            let window = self.text.ahead();
            let record = Record::parse(window);
            let length = record.source.len().max(1);
            if length > MAX_RECORD {
                return Some(Err(self.skip_long_record()));
            }
            if record.is_hollow() && record.error.is_none() {
                self.text.advance(length);
                continue;
            }
            let result = self.rules.apply(&record, window, self.text.line);
            if let Err(problem) = &result
                && record.is_fragment()
            {
                let cause = format!("skipped `{}`: it is no game", excerpt(text(record.source)));
                self.rules.warn(Problem { line: problem.line, cause });
                self.text.advance(length);
                continue;
            }
            let result = result.map(|reading| finish(&record, reading));
            self.text.advance(length);
            return Some(result);
        }
    }

    fn skip_long_record(&mut self) -> Problem {
        let problem = self.text.problem("the record is longer than 1 MiB".into());
        self.text.advance(MAX_RECORD);
        let to_next_tag = |text: &[u8]| match memchr::memchr(b'\n', text) {
            _ if is_at_tag(text) => 0,
            end => end.map_or(text.len(), |end| end + 1),
        };
        self.text
            .skip(to_next_tag)
            .map_or_else(|error| self.text.problem(error.to_string()), |_| problem)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<PdnGame, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(|record, reading| match reading {
            Reading::Draughts(replay) => build::draughts_game(record, &replay),
            Reading::Other(name) => build::other_game(record, name),
        })
    }
}

/// The part of the text in memory, which always holds a whole record.
struct Window<R> {
    stream: Option<TextStream<R>>,
    bytes: Vec<u8>,
    start: usize,
    line: usize,
}

impl<R: Read> Window<R> {
    /// Enough to see the end of the longest record, and the word after it.
    const AHEAD: usize = MAX_RECORD + 4096;

    fn ahead(&self) -> &[u8] {
        &self.bytes[self.start..self.bytes.len().min(self.start + Self::AHEAD)]
    }

    fn advance(&mut self, length: usize) {
        self.line += count_lines(&self.bytes[self.start..self.start + length]);
        self.start += length;
    }

    /// Skips as long as `length` finds something to skip, and tells whether any text is left.
    fn skip(&mut self, length: impl Fn(&[u8]) -> usize) -> io::Result<bool> {
        loop {
            self.fill()?;
            match Some(self.ahead()).filter(|text| !text.is_empty()).map(&length) {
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
        while stream.read_into(&mut self.bytes)? {
            if self.bytes.len() >= 2 * Self::AHEAD {
                self.stream = Some(stream);
                break;
            }
        }
        Ok(())
    }

    fn problem(&self, cause: String) -> Problem {
        Problem { line: self.line, cause }
    }
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// Decides under which rules each record is read.
#[derive(Default)]
struct Rules {
    chosen: Option<&'static Variant>,
    takes_other_games: bool,
    /// The variants that fit the file's first untagged records, once one has been met.
    guesses: Option<Vec<&'static Variant>>,
    warnings: Vec<Problem>,
}

impl Rules {
    /// `window` is the text from the record on, which starts on `line`.
    fn apply<'a>(
        &mut self,
        record: &'a Record,
        window: &[u8],
        line: usize,
    ) -> Result<Reading<'a>, Problem> {
        let locate = |remark: &Remark| Problem {
            line: line + count_lines(&window[..remark.offset]),
            cause: remark.message.clone(),
        };
        if let Some(error) = &record.error {
            return Err(locate(error));
        }
        let declared = record.game.as_deref();
        let replay = match (self.chosen.or_else(|| Variant::named(declared?)), declared) {
            (Some(variant), _) => replay(record, variant),
            (None, Some(name)) if self.takes_other_games => return Ok(Reading::Other(name)),
            (None, Some(name)) => {
                let cause = format!("game type {} is no draughts that Damier knows", excerpt(name));
                return Err(Problem { line, cause });
            }
            (None, None) => self.guess(record, window, line),
        };
        let replay = replay.map_err(|fault| locate(&fault))?;
        for warning in record.warnings.iter().chain(&replay.warnings).take(MAX_WARNINGS) {
            self.warn(locate(warning));
        }
        Ok(Reading::Draughts(replay))
    }

    fn guess(&mut self, record: &Record, window: &[u8], line: usize) -> Result<Replay, Remark> {
        let is_first = self.guesses.is_none();
        let guesses = self.guesses.get_or_insert_with(|| infer::survey(window));
        let mut causes = Vec::new();
        if let [usual, others @ ..] = &guesses[..]
            && is_first
        {
            let others: Vec<_> = others.iter().map(|variant| variant.name).collect();
            let doubt = format!(", though {} would fit too", others.join(" or "));
            let doubt = if others.is_empty() { "" } else { &doubt };
            causes.push(format!("no GameType: reading as {}{doubt}", usual.name));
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
        causes.into_iter().for_each(|cause| self.warn(Problem { line, cause }));
        replay
    }

    fn warn(&mut self, warning: Problem) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }
}
