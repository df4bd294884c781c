//! Finds the games that a collection has twice, however their tags are spelt.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::dates::Period;
use super::player_name::fold;
use super::{GameTree, PlayerName};
use crate::types::{GameResult, Side};

/// How many earlier games with the same moves are compared with a game whose tags are spelt anew.
const MAX_COMPARED: usize = 100;
/// Shorter games are played again by other people, so their names must agree more closely.
const DISTINCTIVE_PLIES: usize = 20;

/// What tells games with the same main line apart.
#[derive(Hash)]
struct Identity {
    /// A hash of the rules, the start and the main line.
    line: u64,
    is_distinctive: bool,
    players: [PlayerName; 2],
    date: Option<Period>,
    /// A hash of its numbers or words.
    round: Option<u64>,
    result: Option<GameResult>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Identity {
    fn of(game: &GameTree) -> Self {
        let (mut line, mut plies) = (DefaultHasher::new(), 0);
        game.game_type().hash(&mut line);
        for node in game.main_nodes() {
            match game.move_to(node) {
                Some(mv) => {
                    mv.hash(&mut line);
                    plies += 1;
                }
                None => game.position(node).fen().hash(&mut line),
            }
        }
        // What follows a typo is all that is known of the later moves.
        game.unread_text().map(fold).hash(&mut line);
        // Forfeits have only their tags to go by.
        if plies == 0 && !game.has_set_up() {
            game.tag("Event").map(fold).hash(&mut line);
        }
        let round = fold(game.tag("Round").unwrap_or_default());
        let round = Vec::from_iter(round.split_whitespace().map(|it| it.trim_start_matches('0')));
        Self {
            line: line.finish(),
            is_distinctive: plies >= DISTINCTIVE_PLIES,
            players: Side::BOTH.map(|side| PlayerName::new(game.player(side).unwrap_or_default())),
            date: Period::of_tags(|name| game.tag(name)),
            round: (!round.is_empty()).then(|| hash(round)),
            result: game.result(),
        }
    }

    /// Whether nothing that both tell is a contradiction.
    fn may_be(&self, other: &Self) -> bool {
        let is_same_player = |(one, another): (&PlayerName, &PlayerName)| {
            one.may_be(another, self.is_distinctive)
                || self.is_distinctive && (one.is_unknown() || another.is_unknown())
        };
        self.line == other.line
            && self.result.zip(other.result).is_none_or(|(one, another)| one == another)
            && self.round.zip(other.round).is_none_or(|(one, another)| one == another)
            && self.date.zip(other.date).is_none_or(|(one, another)| one.overlaps(another))
            && self.players.iter().zip(&other.players).all(is_same_player)
    }
}

/// The games seen so far, at about 200 bytes each. They count from 0.
#[derive(Default)]
pub struct DuplicateFinder {
    /// Each with the index of the last game before it that has the same line.
    games: Vec<(Identity, Option<u32>)>,
    by_identity: HashMap<u64, u32>,
    last_by_line: HashMap<u64, u32>,
}

impl DuplicateFinder {
    /// The earlier game of which this is a copy.
    pub fn find(&self, game: &GameTree) -> Option<usize> {
        let identity = Identity::of(game);
        let last = self.last_by_line.get(&identity.line).copied();
        let same_line = std::iter::successors(last, |&index| self.games[index as usize].1);
        let exact = self.by_identity.get(&hash(&identity)).copied();
        let mut candidates = exact.into_iter().chain(same_line.take(MAX_COMPARED));
        Some(candidates.find(|&index| self.games[index as usize].0.may_be(&identity))? as usize)
    }

    pub fn push(&mut self, game: &GameTree) {
        let (identity, index) = (Identity::of(game), self.games.len() as u32);
        self.by_identity.insert(hash(&identity), index);
        let before = self.last_by_line.insert(identity.line, index);
        self.games.push((identity, before));
    }

    /// Takes in what a copy has told of a game, such as its date.
    pub fn update(&mut self, index: usize, merged: &GameTree) {
        self.games[index].0 = Identity::of(merged);
    }
}
