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

use super::{Draughts, Move, Moves, Position, Rules, Variant};
use crate::Error;
use crate::text::{excerpt, foreign_letter};
use crate::types::{Game, Notation, Piece, Side, Square};

impl<R: Rules> Notation for Draughts<R> {
    fn parse_position(&self, fen: &str) -> Result<Position, Error> {
        self.variant().parse_fen(fen)
    }

    fn set_up(&self, mover: Side, pieces: &[(Square, Piece)]) -> Result<Position, Error> {
        self.variant().set_up(mover, pieces)
    }

    fn write_position(&self, position: &Position) -> String {
        self.variant().write_fen(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        self.variant().parse_move(position, text)
    }

    fn write_move(&self, position: &Position, mv: Move) -> String {
        self.variant().write_move(position, mv)
    }

    fn diagram(&self, position: &Position, last_move: Option<Move>) -> String {
        self.variant().diagram(position, last_move)
    }
}

/// The legal moves. The generator is large, so notation keeps to this one copy of it.
#[inline(never)]
fn generate(variant: &'static Variant, position: &Position, moves: &mut Moves) {
    Draughts(variant).generate(position, moves);
}
