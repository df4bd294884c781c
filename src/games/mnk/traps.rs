//! Setting traps: of the moves that are equally good against perfect play, some give a fallible
//! opponent more ways to go wrong. The last few cells are searched to the end to find them.

use std::collections::HashMap;

use super::{Cell, Mnk, Position};
use crate::types::{Game, Score, Side, score};

/// The whole of tic-tac-toe, which takes about a millisecond.
const MAX_EMPTY_CELLS: u16 = 9;

/// What the player can expect of a position. Better prospects compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    /// The score against perfect play.
    score: Score,
    /// The chance to beat a random opponent without giving any of that up, as a multiple of one
    /// over the factorial of the empty cells, which keeps it exact.
    wins: u32,
}

struct TrapSearch<'a> {
    game: &'a Mnk,
    player: Side,
    known: HashMap<u64, Prospect>,
}

impl TrapSearch<'_> {
    fn prospect(&mut self, position: &Position) -> Prospect {
        if let Some(&known) = self.known.get(&position.key) {
            return known;
        }
        let (game, empty) = (self.game, u32::from(position.empty_cells));
        let (player, moves) = (self.player, game.moves(position));
        let children = moves.iter().map(|&cell| self.prospect(&game.play(position, cell)));
        let prospect = if position.mover == player {
            children.max().map(|best| Prospect { wins: best.wins * empty, ..best })
        } else {
            children.reduce(|a, b| Prospect { score: a.score.min(b.score), wins: a.wins + b.wins })
        };
        let prospect = prospect.unwrap_or_else(|| {
            let ply = usize::from(MAX_EMPTY_CELLS - position.empty_cells);
            let score = score::of_outcome(game.final_outcome(position), player, ply);
            Prospect { score, wins: if score > 0 { (1..=empty).product() } else { 0 } }
        });
        self.known.insert(position.key, prospect);
        prospect
    }
}

/// Keeps the moves with the best prospects, if few enough cells are left to tell.
pub fn keep_best_traps(game: &Mnk, position: &Position, moves: &mut Vec<Cell>) {
    if position.empty_cells <= MAX_EMPTY_CELLS {
        let mut search = TrapSearch { game, player: position.mover, known: HashMap::new() };
        let mut prospect = |cell| search.prospect(&game.play(position, cell));
        let best = moves.iter().map(|&cell| prospect(cell)).max();
        moves.retain(|&cell| Some(prospect(cell)) == best);
    }
}
