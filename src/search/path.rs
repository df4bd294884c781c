//! The positions from the game's past down to the node in hand, for the draw rules.

use super::MAX_PLY;
use crate::game::{Game, Record, Score, score};

pub struct Path {
    keys: Vec<u64>,
    root: usize,
    /// A game that goes on past a move-count draw has a referee who does not count that way.
    counts_moves: bool,
}

impl Path {
    pub fn new<G: Game>(game: &G, record: &Record<G>) -> Self {
        let mut keys: Vec<u64> = record.repeatable_keys(game).collect();
        let root = keys.len();
        keys.resize(root + MAX_PLY + 1, game.key(record.position()));
        Self { keys, root, counts_moves: !game.is_drawn_by_count(record.position()) }
    }

    /// Steps to a position below the root, and gives its score if a draw rule ends the game there.
    #[inline(always)]
    pub fn enter<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        key: u64,
        ply: usize,
    ) -> Option<Score> {
        self.keys[self.root + ply] = key;
        let reach = game.reversible_plies(position).min(self.root + ply);
        let is_drawn = (reach >= 4 && self.repeats(ply, reach, game.repetition_limit()))
            || (self.counts_moves && game.is_drawn_by_count(position) && game.has_moves(position));
        is_drawn.then_some(score::DRAW)
    }

    /// A cycle within the search is a draw at once, as whoever chose it can choose it again. The
    /// game's own positions must recur as often as the rule asks.
    fn repeats(&self, ply: usize, reach: usize, limit: Option<usize>) -> bool {
        let here = self.root + ply;
        let mut occurrences = 1;
        (4..=reach).step_by(2).filter(|back| self.keys[here - back] == self.keys[here]).any(
            |back| {
                occurrences += 1;
                back <= ply || occurrences >= limit.unwrap_or(2)
            },
        )
    }
}
