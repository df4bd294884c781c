//! The positions from the game's past down to the node in hand, for the draw rules.

use super::MAX_PLY;
use crate::types::{Game, Record};

/// Each side moves away and back.
const SHORTEST_CYCLE: usize = 4;

pub struct Path {
    keys: Vec<u64>,
    root: usize,
    /// A game that goes on past a move-count draw has a referee who does not count that way.
    pub counts_moves: bool,
    /// Whether a move count has drawn a line.
    pub reached_count_draw: bool,
    /// Whether one of the game's own positions would draw if it came again.
    has_repeated: bool,
}

impl Path {
    pub fn new<G: Game>(game: &G, record: &Record<G>) -> Self {
        let mut keys: Vec<u64> = record.repeatable_keys(game).collect();
        let root = keys.len();
        keys.push(game.key(record.position()));
        let mut sorted = keys.clone();
        sorted.sort_unstable();
        let has_repeated = sorted.windows(2).any(|pair| pair[0] == pair[1]);
        keys.resize(root + MAX_PLY + 1, game.key(record.position()));
        Self {
            keys,
            root,
            counts_moves: !game.is_drawn_by_count(record.position()),
            reached_count_draw: false,
            has_repeated,
        }
    }

    /// Keeps apart, in the transposition table, the scores found with and without move counts.
    #[inline(always)]
    pub fn table_key(&self, key: u64) -> u64 {
        key ^ u64::from(!self.counts_moves)
    }

    /// Whether a line from here may run into a draw that no endgame table knows of.
    #[inline(always)]
    pub fn may_repeat_the_game<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        ply: usize,
    ) -> bool {
        self.has_repeated && game.reversible_plies(position) >= ply
    }

    /// Steps to a position below the root, and tells whether a draw rule ends the game there.
    #[inline(always)]
    pub fn enter<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        key: u64,
        ply: usize,
    ) -> bool {
        self.keys[self.root + ply] = key;
        self.is_drawn(game, position, ply)
    }

    /// The same for a position too near the end of its line to be repeated.
    #[inline(always)]
    pub fn is_drawn<G: Game>(&mut self, game: &G, position: &G::Position, ply: usize) -> bool {
        let reach = game.reversible_plies(position).min(self.root + ply);
        if self.counts_moves && game.is_drawn_by_count(position) && game.has_moves(position) {
            self.reached_count_draw = true;
            return true;
        }
        reach >= SHORTEST_CYCLE && self.repeats(game, position, ply, reach)
    }

    /// A cycle within the search is a draw at once, as whoever chose it can choose it again. The
    /// game's own positions must recur as often as the rule asks.
    #[inline(never)]
    fn repeats<G: Game>(&self, game: &G, position: &G::Position, ply: usize, reach: usize) -> bool {
        let (key, here) = (game.key(position), self.root + ply);
        let mut occurrences = 1;
        for back in (SHORTEST_CYCLE / 2..=reach / 2).map(|moves| 2 * moves) {
            if self.keys[here - back] == key {
                occurrences += 1;
                if back <= ply || occurrences >= game.repetition_limit().unwrap_or(2) {
                    return true;
                }
            }
        }
        false
    }
}
