//! The squares and pieces of any board, as a person sees it.

use std::fmt;

use super::Side;

/// A square of the board, drawn with White at the bottom. It prints as `a1`; for the numbers of
/// draughts, see [`GameType::square_name`](crate::GameType::square_name).
///
/// ```
/// use damier::{GameType, Piece, Position, Side, Square};
///
/// let (game, corner) = (GameType::default(), Square { file: 0, rank: 0 });
/// assert_eq!((corner.to_string(), game.square_name(corner)), ("a1".into(), "46".into()));
/// assert_eq!(Position::new(game).piece_at(corner), Some(Piece::Man(Side::First)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column, from 0 on the left.
    pub file: u8,
    /// The row, from 0 at the bottom.
    pub rank: u8,
}

impl Square {
    /// The steps between two squares, in any of the eight directions.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file.abs_diff(other.file).max(self.rank.abs_diff(other.rank))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let file = ('a'..='z').nth(self.file.into()).unwrap_or('?');
        write!(out, "{file}{}", u16::from(self.rank) + 1)
    }
}

/// A name that no square of draughts has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no square {name} (the squares are {known})")]
#[non_exhaustive]
pub struct UnknownSquare {
    /// As it was given.
    pub name: String,
    /// The squares that there are, such as `1 to 50`.
    pub known: String,
}

/// What stands on a [`Square`], where there is an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A man in draughts.
    Man(Side),
    /// A king in draughts.
    King(Side),
    /// A cross or a nought.
    Mark(Side),
    /// Half a domino, which is nobody's once it is laid.
    Covered,
}

impl Piece {
    /// Whose it is.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Man(side) | Self::King(side) | Self::Mark(side) => Some(side),
            Self::Covered => None,
        }
    }
}
