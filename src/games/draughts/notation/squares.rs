//! The names of squares, and their places on a board drawn with White at the bottom.

use super::grammar::Label;
use crate::games::draughts::board::SquareIndex;
use crate::games::draughts::{Colour, Variant};
use crate::types;

impl Variant {
    /// The row and column where a square is drawn, from the top left with White at the bottom.
    pub fn place(&self, square: SquareIndex) -> (u8, u8) {
        let (row, column) = self.board.geometry().place(square);
        self.reorient(row, column)
    }

    /// The square drawn at a [`Self::place`], if that is played on.
    pub fn square_at(&self, row: u8, column: u8) -> Option<SquareIndex> {
        if row >= self.board.size || column >= self.board.size {
            return None;
        }
        let ((row, column), geometry) = (self.reorient(row, column), self.board.geometry());
        geometry.is_played(row, column).then(|| geometry.square_at(row, column))
    }

    /// A bit's square, as the other games and the front ends know squares.
    pub fn on_board(&self, square: SquareIndex) -> types::Square {
        let (row, column) = self.place(square);
        types::Square { file: column, rank: self.board.size - 1 - row }
    }

    /// The reverse of [`Self::on_board`], for a square that is played on.
    pub fn bit_index(&self, types::Square { file, rank }: types::Square) -> Option<SquareIndex> {
        self.square_at((self.board.size - 1).checked_sub(rank)?, file)
    }

    /// Converts between the bitboard's orientation and the drawn one, either way.
    fn reorient(&self, row: u8, column: u8) -> (u8, u8) {
        let flip = |line, flips| if flips { self.board.size - 1 - line } else { line };
        let is_turned = self.first == Colour::Black;
        (flip(row, is_turned), flip(column, is_turned != self.mirrored))
    }

    /// A square's number, from 1. Algebraic variants count from the top left.
    pub fn number(&self, square: SquareIndex) -> u8 {
        self.layout().number(square)
    }

    pub fn numbered_square(&self, number: u8) -> Option<SquareIndex> {
        self.layout().square(Label::Number(number.into()))
    }

    pub fn label(&self, square: SquareIndex) -> Label {
        self.layout().label(square)
    }

    pub fn square_name(&self, square: SquareIndex) -> String {
        self.label(square).to_string()
    }
}
