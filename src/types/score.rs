//! The value of a position to its mover. A man in draughts is worth 100.

use std::fmt;
use std::ops::Neg;

use super::{GameResult, Side};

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
pub fn of_outcome(outcome: GameResult, mover: Side, ply: usize) -> Score {
    match outcome.winner() {
        None => DRAW,
        Some(winner) if winner == mover => WIN - ply as Score,
        Some(_) => ply as Score - WIN,
    }
}

#[inline(always)]
pub fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

/// Whether the score is a loss at a known distance, which claims that every move loses by then.
#[inline(always)]
pub fn is_mated(score: Score) -> bool {
    score < -TABLE_WIN
}

/// The plies to the end of the game, negative when the mover loses, if the score tells.
pub fn plies_to_end(score: Score) -> Option<i32> {
    (score.abs() > TABLE_WIN).then(|| (WIN - score.abs()) * score.signum())
}

/// What a position is worth to its mover. `-evaluation` is what it is worth to the opponent.
///
/// ```
/// use damier::Evaluation;
///
/// assert_eq!(Evaluation::Score(31).to_string(), "+0.31");
/// assert_eq!((-Evaluation::WinIn(3)).to_string(), "loss 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// An estimate, in which a man in draughts is worth 100.
    Score(i32),
    /// A forced win within this many plies.
    WinIn(u32),
    /// A forced loss within this many plies.
    LossIn(u32),
    /// A win that the endgame tables promise. The number is no distance, but lower is sooner.
    TableWin(u32),
    /// A loss that the endgame tables promise, numbered in the same way.
    TableLoss(u32),
}

impl Evaluation {
    /// What a number on the scale of [`Self::score`] means.
    pub fn of(score: i32) -> Self {
        let size = score.saturating_abs().min(WIN);
        let gain = match size {
            ..DECISIVE => Self::Score(size),
            DECISIVE..=TABLE_WIN => Self::TableWin(TABLE_WIN.abs_diff(size)),
            _ => Self::WinIn(WIN.abs_diff(size)),
        };
        if score < 0 { -gain } else { gain }
    }

    /// Whether it is a sure win or loss, and no estimate.
    pub fn is_decisive(self) -> bool {
        !matches!(self, Self::Score(_))
    }

    /// One number by which evaluations compare: an estimate is itself, and sure wins lie from
    /// 29,000 to 30,000, the quicker the higher.
    pub fn score(self) -> i32 {
        let below = |top: Score, steps, floor| top.saturating_sub_unsigned(steps).max(floor);
        match self {
            Self::Score(score) => score.clamp(1 - DECISIVE, DECISIVE - 1),
            Self::WinIn(plies) => below(WIN, plies, TABLE_WIN + 1),
            Self::TableWin(rank) => below(TABLE_WIN, rank, DECISIVE),
            Self::LossIn(_) | Self::TableLoss(_) => -(-self).score(),
        }
    }
}

impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Score(score) => Self::Score(score.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies),
            Self::LossIn(plies) => Self::WinIn(plies),
            Self::TableWin(rank) => Self::TableLoss(rank),
            Self::TableLoss(rank) => Self::TableWin(rank),
        }
    }
}

/// An estimate in men, or `win` or `loss` with the plies to it if they are known.
impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match *self {
            Self::Score(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Self::WinIn(plies) => format!("win {plies}"),
            Self::LossIn(plies) => format!("loss {plies}"),
            Self::TableWin(_) => "win".into(),
            Self::TableLoss(_) => "loss".into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_score_has_one_meaning() {
        assert!((-WIN..=WIN).all(|score| Evaluation::of(score).score() == score));
        let meanings = [-7, WIN - 3, -WIN, TABLE_WIN - 40].map(Evaluation::of);
        use Evaluation::{LossIn, Score, TableWin, WinIn};
        assert_eq!(meanings, [Score(-7), WinIn(3), LossIn(0), TableWin(40)]);
    }
}
