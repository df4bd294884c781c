//! Every game behind one set of types: a [`GameType`], a [`Position`] and a [`Move`].
//!
//! Below this module each game has types of its own, and the search is compiled for each. Above it
//! nothing is generic over a game, and text exists only at a wire, a file or a screen.

mod ballots;
mod boards;
mod book;
mod game_type;
mod moves;
mod referee;
mod state;
#[cfg(test)]
mod tests;

pub use boards::BoardGame;
pub use game_type::{Family, GameKind, GameType};
pub use moves::Move;
pub use state::{Checkpoint, Position};

use std::fmt;

use crate::types::{GameResult, Side};

/// Why the rules have ended a game.
///
/// ```
/// use damier::{Ending, GameResult, GameType, Position};
///
/// let mut position = Position::from_fen(GameType::default(), "W:WK47,36:BK4,15")?;
/// for text in ["47-42", "4-9", "42-47", "9-4"].repeat(2) {
///     position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.ending(), Some(Ending::Repetition));
/// assert_eq!(Ending::Repetition.result(), GameResult::Draw);
/// assert_eq!(GameResult::Draw.winner(), None);
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No move is left, and this side has won.
    Win(Side),
    /// No move is left, and neither side has won: the board is full, or the rounds are level.
    Tie,
    /// A position has come up too often.
    Repetition,
    /// A rule of draughts allows no more moves without progress, or none with so few pieces.
    MoveCount,
}

impl Ending {
    /// Who has won by it.
    pub fn result(self) -> GameResult {
        if let Self::Win(side) = self { GameResult::win(side) } else { GameResult::Draw }
    }

    fn played_out(outcome: GameResult) -> Self {
        outcome.winner().map_or(Self::Tie, Self::Win)
    }
}

/// Words that follow "The game is": `won`, `drawn`, `drawn by repetition` or `drawn by a move-count
/// rule`. [`Position::draw_rule`] names that rule.
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Win(_) => "won",
            Self::Tie => "drawn",
            Self::Repetition => "drawn by repetition",
            Self::MoveCount => "drawn by a move-count rule",
        })
    }
}
