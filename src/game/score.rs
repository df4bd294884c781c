//! The value of a position to its mover. A man in draughts is worth 100.

use super::{Outcome, Side};

pub type Score = i32;

pub const DRAW: Score = 0;
/// A game won now. A win in `n` plies scores `n` less.
pub const WIN: Score = 30_000;
/// Above every score.
pub const INFINITE: Score = WIN + 1;
/// A win that a table promises, at no known distance. It too shrinks with each ply from the root.
pub const TABLE_WIN: Score = WIN - 500;
/// Scores this far from zero or further are sure wins and losses.
pub const DECISIVE: Score = WIN - 1_000;
/// No static evaluation lies further from zero than this.
pub const MAX_EVALUATION: Score = 20_000;

/// The score for `mover` of a game that ends `ply` plies from the root.
#[inline(always)]
pub fn of_outcome(outcome: Outcome, mover: Side, ply: usize) -> Score {
    match outcome {
        Outcome::Draw => DRAW,
        Outcome::Win(winner) if winner == mover => WIN - ply as Score,
        Outcome::Win(_) => ply as Score - WIN,
    }
}

#[inline(always)]
pub fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

/// The plies to the end of the game, negative when the mover loses, if the score tells.
pub fn plies_to_end(score: Score) -> Option<i32> {
    (score.abs() > TABLE_WIN).then(|| (WIN - score.abs()) * score.signum())
}
