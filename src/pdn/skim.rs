//! A look at a record that has been checked, for a fraction of what building its tree costs.

use std::io::{self, Write};

use super::game_type::tag_for;
use super::lexer::text;
use super::record::RawRecord;
use super::replay::{Meaning, Replay};
use super::score::{self, Score};
use super::{GameTree, Naming, Placement, Summary, build, tags};
use crate::games::draughts::{Variant, wide};
use crate::position::GameType;
use crate::types::{GameResult, Side};

/// What the rules made of a record.
pub(super) enum Reading {
    Draughts(Replay),
    Other(GameTree),
}

/// A legal record whose tree has not been built, which is most of the cost of reading it.
///
/// ```
/// use damier::{PdnReader, Side};
///
/// let mut reader = PdnReader::of_text("[White \"Ann\"] 1. 32-28 2-0 [White \"Bea\"] 1. 33-28 *");
/// let summary = reader.skim(|record| record.summary()).expect("a first record")?;
/// assert_eq!((summary.player(Side::First), summary.plies()), (Some("Ann"), 1));
/// # Ok::<(), damier::PdnError>(())
/// ```
pub struct Skim<'a> {
    pub(super) record: &'a RawRecord<'a>,
    pub(super) reading: Reading,
}

impl Skim<'_> {
    /// The game, and what the record calls its sides and squares.
    pub fn naming(&self) -> Naming {
        match &self.reading {
            Reading::Draughts(replay) => {
                Naming { game: GameType::draughts(replay.variant), layout: Some(replay.layout) }
            }
            Reading::Other(game) => game.naming(),
        }
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<String> {
        Some(self.record.tags.iter().find(|tag| tag.is(name))?.unescaped_value())
    }

    /// As [`GameTree::player`].
    pub fn player(&self, side: Side) -> Option<String> {
        tags::of_player(self.naming(), side).into_iter().find_map(|name| self.tag(name))
    }

    /// What the `Result` tag says, or else the score after the moves.
    pub fn result(&self) -> Option<GameResult> {
        score::result_named_by(self.record.result_text()?)
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        match &self.reading {
            Reading::Draughts(replay) => replay.plies,
            Reading::Other(game) => game.main_line().count(),
        }
    }

    /// Whether its variant was guessed, so that it may read otherwise among other records.
    pub fn is_guessed(&self) -> bool {
        self.record.game.is_none()
    }

    /// Whether it was [salvaged](super::PdnReader::salvaging) up to a typo.
    pub fn is_cut_short(&self) -> bool {
        self.record.is_cut_short
    }

    /// The start and every later position of the main line, if the game is draughts.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let replay =
            if let Reading::Draughts(replay) = &self.reading { Some(replay) } else { None };
        let positions = replay.into_iter().flat_map(|replay| replay.main_line(self.record));
        positions.map(|position| Placement::of_draughts(&position))
    }

    /// Whether a new position is set up within the main line.
    pub(crate) fn has_later_set_up(&self) -> bool {
        self.opening().is_some_and(|(.., moves)| moves.count() + 1 < self.placements().count())
    }

    /// The rules, the start, and the main line up to any set-up, if the game is draughts.
    pub(crate) fn opening(
        &self,
    ) -> Option<(&'static Variant, wide::Position, impl Iterator<Item = wide::Move>)> {
        let Reading::Draughts(replay) = &self.reading else { return None };
        let as_move = |step| if let Meaning::Move(mv) = step { Some(mv) } else { None };
        Some((replay.variant, replay.start, replay.main_steps(self.record).map_while(as_move)))
    }

    /// What a list of games needs.
    pub fn summary(&self) -> Summary {
        self.into()
    }

    /// The whole game.
    pub fn into_game(self) -> GameTree {
        match self.reading {
            Reading::Draughts(replay) => build::draughts_game(self.record, &replay),
            Reading::Other(game) => game,
        }
    }

    /// Writes the record so that it reads the same among any others. Its own text is copied where
    /// that will do, which is many times faster.
    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let Some(header) = self.missing_header().filter(|_| self.is_fit_to_copy()) else {
            return write!(out, "{}", self.into_game());
        };
        out.write_all(header.as_bytes())?;
        let (record, mut copied) = (self.record, 0);
        for result in record.tag("Result").into_iter().chain(record.result.map(text)) {
            if let Some(score) = Score::of(result) {
                let start = record.offset_of(result);
                out.write_all(&record.source[copied..start])?;
                out.write_all(score.text(self.naming().game).as_bytes())?;
                copied = start + result.len();
            }
        }
        out.write_all(&record.source[copied..])?;
        out.write_all(if record.result.is_some() { b"\n\n" } else { b"\n*\n\n" })
    }

    /// Whether nothing in the text had to be mended, and nothing in it could steer a terminal.
    fn is_fit_to_copy(&self) -> bool {
        let (record, Reading::Draughts(replay)) = (self.record, &self.reading) else {
            return false;
        };
        let source = record.source;
        // Without an early exit the compiler can test many bytes at once.
        let is_control =
            |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | (byte == 127);
        let has_controls = source.iter().fold(false, |found, &byte| found | is_control(byte))
            || memchr::memchr_iter(0xC2, source).any(|at| source.get(at + 1) < Some(&0xA0));
        record.warnings.is_empty()
            && replay.warnings.is_empty()
            && !record.is_cut_short
            && !has_controls
            && source.starts_with(b"[")
            && record.result_text().is_none_or(score::is_plain)
            && self.can_respell_closing_result()
    }

    /// In another spelling, a result that touches other text might be read as a part of that.
    fn can_respell_closing_result(&self) -> bool {
        let record = self.record;
        let Some(closing) = record.result.map(text) else { return true };
        let start = record.offset_of(closing);
        let mut ends = record.tokens.iter().rev().map(|token| token.span.end);
        let gap =
            &record.source[ends.find(|&end| end <= start).unwrap_or(record.body_start)..start];
        Score::of(closing).is_none_or(|score| score.text(self.naming().game) == closing)
            || !gap.is_empty() && gap.trim_ascii().is_empty()
    }

    /// What the record's own text needs before it to name its rules, if a tag can do that.
    fn missing_header(&self) -> Option<String> {
        let (record, Reading::Draughts(replay)) = (self.record, &self.reading) else { return None };
        match record.declared_game() {
            // A layout that the tags do not state is found again from the record alone.
            Some(game) => (game == Ok(self.naming().game)).then(String::new),
            None if self.tag("GameType").is_some() => None,
            None => {
                let tag = tag_for(record, replay.variant, replay.layout)?;
                Some(format!("[GameType \"{tag}\"]\n"))
            }
        }
    }
}
