//! The names of squares, and their places on a board drawn with White at the bottom.

use nom::Parser;
use nom::combinator::all_consuming;

use super::grammar::{Label, label};
use crate::game;
use crate::games::draughts::board::{self, Square};
use crate::games::draughts::{Colour, Numbering, Variant};

impl Variant {
    /// The row and column where a square is drawn, from the top left with White at the bottom.
    pub fn place(&self, square: Square) -> (u8, u8) {
        self.reorient(board::row(square), board::column(square))
    }

    /// The square drawn at a [`Self::place`], unless that is light or off the board.
    pub fn square_at(&self, row: u8, column: u8) -> Option<Square> {
        if row >= self.board.size || column >= self.board.size {
            return None;
        }
        let (row, column) = self.reorient(row, column);
        ((row + column) % 2 == 1).then(|| board::square_at(row, column))
    }

    /// A bit's square, as the other games and the front ends know squares.
    pub fn on_board(&self, square: Square) -> game::Square {
        let (row, column) = self.place(square);
        game::Square { file: column, rank: self.board.size - 1 - row }
    }

    /// The reverse of [`Self::on_board`], for a dark square.
    pub fn bit_index(&self, game::Square { file, rank }: game::Square) -> Option<Square> {
        self.square_at((self.board.size - 1).checked_sub(rank)?, file)
    }

    /// Converts between the bitboard's orientation and the drawn one, either way.
    fn reorient(&self, row: u8, column: u8) -> (u8, u8) {
        let flip = |line, flips| if flips { self.board.size - 1 - line } else { line };
        let is_turned = self.first == Colour::Black;
        (flip(row, is_turned), flip(column, is_turned != self.mirrored))
    }

    /// A square's number, from 1. Algebraic variants count from the top left.
    pub fn number(&self, square: Square) -> u8 {
        let (row, column) = self.place(square);
        self.renumber(row * (self.board.size / 2) + column / 2 + 1)
    }

    pub fn numbered_square(&self, number: u8) -> Option<Square> {
        if !(1..=self.board.square_count()).contains(&number) {
            return None;
        }
        let (index, per_row) = (self.renumber(number) - 1, self.board.size / 2);
        let (row, column) = (index / per_row, index % per_row * 2);
        self.square_at(row, column).or_else(|| self.square_at(row, column + 1))
    }

    /// Converts between the variant's numbers and numbers from the top left, either way.
    fn renumber(&self, number: u8) -> u8 {
        match self.numbering {
            Numbering::FromBottomRight => self.board.square_count() + 1 - number,
            Numbering::FromTopLeft | Numbering::Algebraic => number,
        }
    }

    pub fn label(&self, square: Square) -> Label {
        if self.numbering != Numbering::Algebraic {
            return Label::Number(self.number(square).into());
        }
        let (row, column) = self.place(square);
        Label::Algebraic(column, self.board.size - row)
    }

    pub fn square_name(&self, square: Square) -> String {
        self.label(square).to_string()
    }

    /// The square with this number or, on any 8x8 board, this algebraic name.
    #[inline(always)]
    pub fn labelled_square(&self, label: Label) -> Option<Square> {
        match label {
            Label::Number(number) => self.numbered_square(number.try_into().ok()?),
            Label::Algebraic(..) if self.board.size != 8 => None,
            Label::Algebraic(file, rank) => self.square_at(8_u8.checked_sub(rank)?, file),
        }
    }

    pub fn named_square(&self, name: &str) -> Option<Square> {
        self.labelled_square(all_consuming(label).parse(name.as_bytes()).ok()?.1)
    }

    /// Like [`Self::labelled_square`], with the reason for a failure.
    pub(super) fn read_square(&self, label: Label) -> Result<Square, String> {
        self.labelled_square(label).ok_or_else(|| {
            let known = match self.numbering {
                Numbering::Algebraic => "the dark ones from a1 to h8".to_owned(),
                _ => format!("1 to {}", self.board.square_count()),
            };
            format!("there is no square {label} (the squares are {known})")
        })
    }

    /// The squares of a set, in the order of their names.
    pub(super) fn ascending(&self, set: u64) -> Vec<Square> {
        let mut squares: Vec<_> = board::squares(set).collect();
        squares.sort_by_key(|&square| match (self.numbering, self.place(square)) {
            (Numbering::Algebraic, (row, column)) => (column, self.board.size - row),
            _ => (0, self.number(square)),
        });
        squares
    }
}
