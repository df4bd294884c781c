//! Finds the pairs of games that repeat an earlier pair. Engines that search a fixed number of nodes
//! play the same games whenever an opening comes up again, and those are no new evidence.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::results::GameLog;
use crate::position::{GameType, Position};

/// Two hashes of a game's moves and result. Either is enough to know the game again.
#[derive(Clone, Copy)]
pub struct GameKey {
    /// From the first position, wherever the opening ended.
    whole: u64,
    /// From the end of the opening, by whichever moves or FEN that was reached.
    after_opening: u64,
}

impl GameKey {
    pub fn of(game: GameType, played: &GameLog) -> Self {
        let hash = |fen: &Option<String>, opening: &str| {
            let mut hasher = DefaultHasher::new();
            (fen, played.result.name()).hash(&mut hasher);
            let moves = opening.split_whitespace().chain(played.moves.split_whitespace());
            moves.for_each(|text| text.hash(&mut hasher));
            hasher.finish()
        };
        let whole = hash(&played.fen, &played.opening);
        let opening = Position::starting_at(game, played.fen.as_deref()).and_then(|mut opening| {
            for text in played.opening.split_whitespace() {
                opening.play_text(text)?;
            }
            Ok(opening)
        });
        Self { whole, after_opening: opening.map_or(whole, |opening| hash(&opening.fen(), "")) }
    }
}

/// The pairs that a match has had, as 16 bytes of hashes for each different one.
#[derive(Default)]
pub struct SeenPairs(HashSet<u64>);

impl SeenPairs {
    /// Tells whether the pair is new to this pairing. The games are in the order of the schedule.
    pub fn insert(&mut self, pairing: usize, games: [GameKey; 2]) -> bool {
        let keys =
            [games.map(|game| game.whole), games.map(|game| game.after_opening)].map(|pair| {
                let mut hasher = DefaultHasher::new();
                (pairing, pair).hash(&mut hasher);
                hasher.finish()
            });
        let is_new = !keys.iter().any(|key| self.0.contains(key));
        self.0.extend(keys);
        is_new
    }
}
