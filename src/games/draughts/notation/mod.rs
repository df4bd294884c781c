//! Squares, positions and moves as text. All of it hangs on [`Variant`], so none is generic.

mod diagram;
mod fen;
pub mod grammar;
mod layout;
mod path;
mod read_move;
mod squares;
mod write_move;

pub use grammar::{Label, ShortMove, WrittenMove};
pub use layout::{Corner, Layout};

use super::wide::{Moves, Position};
use super::{Draughts, Rules, Variant};
use crate::Error;
use crate::text::{excerpt, foreign_letter};
use crate::types::{Game, Notation, Piece, Side, Square};

impl<R: Rules> Notation for Draughts<R> {
    fn parse_position(&self, fen: &str) -> Result<Self::Position, Error> {
        self.variant().parse_fen(fen)
    }

    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Self::Position, Error> {
        Ok(self.variant().set_up(mover, pieces)?.cast())
    }

    fn write_position(&self, position: &Self::Position) -> String {
        self.variant().write_fen(position)
    }

    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Error> {
        Ok(self.variant().parse_move(&position.cast(), text)?.cast())
    }

    fn write_move(&self, position: &Self::Position, mv: Self::Move) -> String {
        self.variant().write_move(&position.cast(), mv.cast())
    }

    fn diagram(&self, position: &Self::Position, last_move: Option<Self::Move>) -> String {
        self.variant().diagram(&position.cast(), last_move.map(|mv| mv.cast()))
    }
}

/// The legal moves. The generator is large, so notation keeps to this one copy of it.
#[inline(never)]
fn generate(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    variant.game().generate(position, moves);
}
