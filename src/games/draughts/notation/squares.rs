//! The names of squares, and their places on a board drawn with White at the bottom.

use nom::branch::alt;
use nom::character::complete::{digit1, satisfy};
use nom::combinator::{all_consuming, recognize};
use nom::{IResult, Parser};

use super::excerpt;
use crate::games::draughts::board::{self, Square};
use crate::games::draughts::{Colour, Numbering, Variant};

/// A number, or a file and a rank. It may still be off the board.
pub fn square_word(input: &str) -> IResult<&str, &str> {
    let file = satisfy(|letter| matches!(letter, 'a'..='j' | 'A'..='J'));
    alt((digit1, recognize((file, digit1)))).parse(input)
}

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

    pub fn square_name(&self, square: Square) -> String {
        if self.numbering != Numbering::Algebraic {
            return self.number(square).to_string();
        }
        let (row, column) = self.place(square);
        format!("{}{}", char::from(b'a' + column), self.board.size - row)
    }

    /// The square with this number or, on any 8x8 board, this algebraic name.
    pub fn named_square(&self, name: &str) -> Option<Square> {
        let (_, word) = all_consuming(square_word).parse(name).ok()?;
        let first = word.as_bytes()[0].to_ascii_lowercase();
        if first.is_ascii_digit() {
            return self.numbered_square(word.parse().ok()?);
        }
        let row = self.board.size.checked_sub(word[1..].parse().ok()?)?;
        self.square_at(row, first - b'a').filter(|_| self.board.size == 8)
    }

    /// Like [`Self::named_square`], with the reason for a failure.
    pub(super) fn read_square(&self, name: &str) -> Result<Square, String> {
        self.named_square(name).ok_or_else(|| {
            let known = match self.numbering {
                Numbering::Algebraic => "the dark ones from a1 to h8".to_owned(),
                _ => format!("1 to {}", self.board.square_count()),
            };
            format!("there is no square {} (the squares are {known})", excerpt(name))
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

    pub(super) fn join_names(&self, squares: &[Square], separator: &str) -> String {
        let names: Vec<_> = squares.iter().map(|&square| self.square_name(square)).collect();
        names.join(separator)
    }
}
