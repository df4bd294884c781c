//! A game's positions and moves as text. The search never sees this.

use super::{Game, Piece, Side, Square};
use crate::Error;

pub trait Notation: Game {
    fn parse_position(&self, fen: &str) -> Result<Self::Position, Error>;

    /// The position with these pieces, which is checked as a FEN is.
    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Self::Position, Error>;

    fn write_position(&self, position: &Self::Position) -> String;

    /// The legal move that `text` names.
    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Error>;

    fn write_move(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// The board in plain text with its squares' names, marking the move that led to it.
    /// No line has a trailing blank.
    fn diagram(&self, position: &Self::Position, last_move: Option<Self::Move>) -> String;
}
