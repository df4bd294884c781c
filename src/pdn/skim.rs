//! A look at a record that has been checked, for a fraction of what building its tree costs.

use std::io::{self, Write};

use super::game_type::tag_for;
use super::record::RawRecord;
use super::replay::{Meaning, Replay};
use super::{GameTree, Naming, build, tags};
use crate::games::draughts::{self, Draughts, Variant};
use crate::position::{GameType, Position};
use crate::types::{GameResult, Side};

/// What the rules made of a record.
pub(super) enum Reading {
    Draughts(Replay),
    Other(GameTree),
}

pub struct Skim<'a> {
    pub(super) record: &'a RawRecord<'a>,
    pub(super) reading: Reading,
}

/// The pieces and the mover in draughts, by whichever moves they were reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Diagram {
    pieces: [u64; 2],
    kings: u64,
    mover: Side,
}

impl Diagram {
    pub fn of(position: &Position) -> Option<Self> {
        Some(Self::of_bitboards(position.board::<Draughts>()?.1.position()))
    }

    /// A short hash, which two diagrams share only once in some billions.
    pub fn key(self) -> u32 {
        let words = [self.pieces[0], self.pieces[1], self.kings];
        xxhash_rust::xxh64::xxh64(bytemuck::bytes_of(&words), self.mover.index() as u64) as u32
    }

    fn of_bitboards(position: &draughts::Position) -> Self {
        let pieces = Side::BOTH.map(|side| position.pieces(side));
        Self { pieces, kings: position.all_kings(), mover: position.side() }
    }
}

impl Skim<'_> {
    pub fn naming(&self) -> Naming {
        match &self.reading {
            Reading::Draughts(replay) => {
                Naming { game: GameType::draughts(replay.variant), layout: Some(replay.layout) }
            }
            Reading::Other(game) => game.naming(),
        }
    }

    pub fn tag(&self, name: &str) -> Option<String> {
        Some(self.record.tags.iter().find(|tag| tag.is(name))?.unescaped_value())
    }

    pub fn player(&self, side: Side) -> Option<String> {
        tags::of_player(self.naming(), side).into_iter().find_map(|name| self.tag(name))
    }

    pub fn result(&self) -> Option<GameResult> {
        let stated = self.record.tag("Result").and_then(tags::result_named_by);
        stated.or_else(|| tags::result_named_by(&self.record.closing_result()?))
    }

    /// What the game goes by, and then what else is known of where and when it was played.
    pub fn heading(&self) -> [String; 2] {
        let players = Side::BOTH.map(|side| self.player(side));
        let title =
            tags::title(players.each_ref().map(Option::as_deref), self.tag("Event").as_deref());
        let known = ["Event", "Date", "Site", "Round", "Difficulty"]
            .into_iter()
            .filter_map(|name| self.tag(name));
        let details =
            Vec::from_iter(known.filter(|value| tags::is_known(value) && value.trim() != title));
        [title, details.join(", ")]
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        match &self.reading {
            Reading::Draughts(replay) => replay.plies,
            Reading::Other(game) => game.main_line().count(),
        }
    }

    /// The start and every later position of the main line, if the game is draughts.
    pub fn diagrams(&self) -> impl Iterator<Item = Diagram> {
        let replay =
            if let Reading::Draughts(replay) = &self.reading { Some(replay) } else { None };
        let positions = replay.into_iter().flat_map(|replay| replay.main_line(self.record));
        positions.map(|position| Diagram::of_bitboards(&position))
    }

    /// The rules, the start, and the main line up to any set-up, if the game is draughts.
    pub fn opening(
        &self,
    ) -> Option<(&'static Variant, draughts::Position, impl Iterator<Item = draughts::Move>)> {
        let Reading::Draughts(replay) = &self.reading else { return None };
        let as_move = |step| if let Meaning::Move(mv) = step { Some(mv) } else { None };
        Some((replay.variant, replay.start, replay.main_steps(self.record).map_while(as_move)))
    }

    pub fn into_game(self) -> GameTree {
        match self.reading {
            Reading::Draughts(replay) => build::draughts_game(self.record, &replay),
            Reading::Other(game) => game,
        }
    }

    /// Writes the record so that it reads the same among any others. Its own text is copied where
    /// that will do, which is many times faster.
    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let Some(header) = self.missing_header() else {
            return write!(out, "{}", self.into_game());
        };
        let ending = if self.record.result.is_some() { "\n\n" } else { "\n*\n\n" };
        let parts = [header.as_bytes(), self.record.source, ending.as_bytes()];
        parts.iter().try_for_each(|part| out.write_all(part))
    }

    /// What the record's own text needs before it to name its rules, if that is all it lacks.
    fn missing_header(&self) -> Option<String> {
        let (record, Reading::Draughts(replay)) = (self.record, &self.reading) else { return None };
        let is_sound = record.warnings.is_empty() && replay.warnings.is_empty();
        (is_sound && record.source.starts_with(b"[")).then_some(())?;
        match record.declared_game() {
            Some(game) => (game == Ok(self.naming().game)).then(String::new),
            None if self.tag("GameType").is_some() => None,
            None => {
                let tag = tag_for(record, replay.variant, replay.layout)?;
                Some(format!("[GameType \"{tag}\"]\n"))
            }
        }
    }
}
