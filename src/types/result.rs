//! Who has won a game.

use super::Side;

/// How a game ended. [`Ending`](crate::Ending) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// The player who moves first from the game's start has won.
    FirstPlayerWins,
    /// The other player has won.
    SecondPlayerWins,
    /// Neither has.
    Draw,
}

impl GameResult {
    /// The first player's win, the second's, and the draw.
    pub const ALL: [Self; 3] = [Self::FirstPlayerWins, Self::SecondPlayerWins, Self::Draw];

    /// A win for this side.
    #[inline(always)]
    pub const fn win(side: Side) -> Self {
        match side {
            Side::First => Self::FirstPlayerWins,
            Side::Second => Self::SecondPlayerWins,
        }
    }

    /// Who has won, unless it is a draw.
    #[inline(always)]
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::FirstPlayerWins => Some(Side::First),
            Self::SecondPlayerWins => Some(Side::Second),
            Self::Draw => None,
        }
    }

    /// Its word in the native protocol, and in all that scripts read: `p1win`, `p2win` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstPlayerWins => "p1win",
            Self::SecondPlayerWins => "p2win",
            Self::Draw => "draw",
        }
    }
}
