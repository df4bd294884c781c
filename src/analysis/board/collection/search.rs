//! Listing a collection's records, and counting what they play in a position.

use std::cmp::Reverse;

use super::Collection;
use crate::BookResults;
use crate::pdn::{Filter, Placement, Summary};
use crate::position::{GameType, Move, Position};
use crate::types::GameResult;

/// What a list shows of a record of a [`Collection`].
#[derive(Clone, Debug)]
pub struct Entry(pub(super) Result<Summary, String>);

impl Entry {
    /// The players, or else the event.
    pub fn title(&self) -> &str {
        self.0.as_ref().map_or("Unreadable", Summary::title)
    }

    /// Where and when it was played, or why it cannot be read.
    pub fn details(&self) -> &str {
        self.0.as_ref().map_or_else(String::as_str, Summary::details)
    }

    /// Whose rules apply, unless it cannot be read.
    pub fn game_type(&self) -> Option<GameType> {
        self.summary().map(|summary| summary.naming().game)
    }

    /// Its result, if it has one.
    pub fn result(&self) -> Option<GameResult> {
        self.summary()?.result()
    }

    /// All else that is known of it without opening it, unless it cannot be read.
    pub fn summary(&self) -> Option<&Summary> {
        self.0.as_ref().ok()
    }
}

/// A record that [`Collection::find`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Its index.
    pub index: usize,
    /// The plies of its main line after which it has the filter's position or pattern, or else 0.
    pub ply: usize,
}

/// A move that games of a collection make in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    /// The move.
    pub mv: Move,
    /// How those games ended for its player.
    pub results: BookResults,
}

/// Whose moves [`Openings`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movers {
    /// The filter names no player.
    Anyone,
    /// The player whom it names.
    Player,
    /// That player's opponents, since no game has the position with the player to move.
    Opponents,
}

/// What the games of a collection play in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Openings {
    /// The most usual move comes first.
    pub moves: Vec<Continuation>,
    /// Who has played them.
    pub movers: Movers,
}

impl Collection {
    /// The records that fit a filter, in order. One that cannot be read fits only an empty filter.
    pub fn find(&self, filter: &Filter) -> Vec<Match> {
        let found = |index: usize| {
            let ply =
                if filter.is_empty() { 0 } else { filter.find(self.entry(index).summary()?)? };
            Some(Match { index, ply })
        };
        self.indices().filter_map(found).collect()
    }

    /// What the main lines that fit a filter play in a position of draughts, by any order of moves.
    /// The moves of a player whom the filter names are never mixed with those of the opponents.
    pub fn openings(&self, position: &Position, filter: &Filter) -> Openings {
        let (game, mover) = (position.game_type(), position.side_to_move());
        let (here, children) = (Placement::of(position), children(position));
        let mut counts = [(); 2].map(|()| vec![BookResults::default(); children.len()]);
        let summaries = self.indices().filter_map(|index| self.entry(index).summary());
        for summary in summaries.filter(|it| it.naming().game == game && filter.matches(*it)) {
            let next = here.and_then(|here| summary.find(here)?.1);
            if let Some(child) = children.iter().position(|&(after, _)| Some(after) == next) {
                let is_opponent = !filter.sides(summary)[mover.index()];
                let winner = summary.result().map(GameResult::winner);
                counts[usize::from(is_opponent)][child].count(mover, winner);
            }
        }
        let [own, opponents] = counts.map(|counts| {
            let played = children.iter().zip(counts).filter(|(_, results)| results.games > 0);
            let mut moves =
                Vec::from_iter(played.map(|(&(_, mv), results)| Continuation { mv, results }));
            moves.sort_by_key(|played| Reverse(played.results.games));
            moves
        });
        if !filter.names_player() {
            Openings { moves: own, movers: Movers::Anyone }
        } else if own.is_empty() && !opponents.is_empty() {
            Openings { moves: opponents, movers: Movers::Opponents }
        } else {
            Openings { moves: own, movers: Movers::Player }
        }
    }
}

/// Each legal move, with the placement that it leads to.
fn children(position: &Position) -> Vec<(Placement, Move)> {
    let after = |mv| {
        let mut next = position.clone();
        next.play(mv).ok()?;
        Some((Placement::of(&next)?, mv))
    };
    position.legal_moves().into_iter().filter_map(after).collect()
}
