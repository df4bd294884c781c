//! Which colour starts, and how the squares are named. Each variant has its usual layout, and a PDN
//! file may state another.

use super::grammar::{Label, WrittenMove};
use crate::games::draughts::board::{Geometry, SquareIndex};
use crate::games::draughts::wide::Bitboard;
use crate::games::draughts::{Colour, Numbering, Variant};
use crate::types::{Side, UnknownSquare};

/// A corner of the board as the first player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub is_top: bool,
    pub is_right: bool,
}

impl Corner {
    pub const BOTTOM_LEFT: Self = Self { is_top: false, is_right: false };

    fn opposite(self) -> Self {
        Self { is_top: !self.is_top, is_right: !self.is_right }
    }

    /// The corner at the other end of its file.
    fn across(self) -> Self {
        Self { is_top: !self.is_top, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub geometry: Geometry,
    /// The colour of [`Side::First`].
    pub first: Colour,
    /// Squares are written as `c3`. An 8x8 board reads both kinds of name.
    pub is_algebraic: bool,
    /// The bottom left corner is not played on.
    pub is_mirrored: bool,
    /// Where the numbers start.
    numbers: Corner,
    /// Where `a1` is.
    letters: Corner,
}

impl Variant {
    #[inline(always)]
    pub fn layout(&self) -> Layout {
        let numbers = match self.numbering {
            Numbering::FromBottomRight => Corner { is_top: false, is_right: true },
            Numbering::FromTopLeft | Numbering::Algebraic => Corner::BOTTOM_LEFT.across(),
        };
        let seen_by_white = Layout {
            geometry: self.board.geometry(),
            first: self.first,
            is_algebraic: self.numbering == Numbering::Algebraic,
            is_mirrored: self.mirrored,
            numbers,
            letters: Corner::BOTTOM_LEFT,
        };
        if self.first == Colour::White { seen_by_white } else { seen_by_white.turned() }
    }
}

impl Layout {
    /// With another notation, whose first square is in `corner`.
    pub fn named_from(self, corner: Corner, is_algebraic: bool) -> Self {
        let letters = if is_algebraic { corner } else { corner.across() };
        let named = Self { is_algebraic, numbers: letters.across(), letters, ..self };
        if (corner, is_algebraic) == (self.corner(), self.is_algebraic) { self } else { named }
    }

    /// Where the first square is, in the notation that is written.
    pub fn corner(self) -> Corner {
        if self.is_algebraic { self.letters } else { self.numbers }
    }

    /// With the names counted from the other player's side.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { numbers: self.numbers.opposite(), letters: self.letters.opposite(), ..self }
    }

    pub fn colour(self, side: Side) -> Colour {
        if side == Side::First { self.first } else { !self.first }
    }

    pub fn side(self, colour: Colour) -> Side {
        if colour == self.first { Side::First } else { Side::Second }
    }

    /// Converts between a row and column of the bitboard and those counted from a corner, either way.
    #[inline(always)]
    fn count_from(self, corner: Corner, row: u8, column: u8) -> (u8, u8) {
        let flip = |line, flips| if flips { self.geometry.size - 1 - line } else { line };
        (flip(row, !corner.is_top), flip(column, corner.is_right != self.is_mirrored))
    }

    pub fn number(self, square: SquareIndex) -> u8 {
        let (row, column) = self.geometry.place(square);
        let (row, column) = self.count_from(self.numbers, row, column);
        row * self.geometry.squares_per_row() + column / self.geometry.spacing() + 1
    }

    pub fn label(self, square: SquareIndex) -> Label {
        if !self.is_algebraic {
            return Label::Number(self.number(square).into());
        }
        let (file, rank) = self.file_and_rank(square);
        Label::Algebraic(file, rank)
    }

    pub(super) fn file_and_rank(self, square: SquareIndex) -> (u8, u8) {
        let (row, column) = self.geometry.place(square);
        let (row, column) = self.count_from(self.letters, row, column);
        (column, row + 1)
    }

    #[inline(always)]
    pub fn square(self, label: Label) -> Option<SquareIndex> {
        let geometry @ Geometry { size, .. } = self.geometry;
        let (row, column) = match label {
            Label::Number(number) => {
                let (index, per_row) =
                    (u8::try_from(number).ok()?.checked_sub(1)?, geometry.squares_per_row());
                let row = Some(index / per_row).filter(|&row| row < size)?;
                self.count_from(self.numbers, row, index % per_row * geometry.spacing())
            }
            Label::Algebraic(..) if size != 8 && !self.is_algebraic => return None,
            Label::Algebraic(file, rank) => {
                let row = rank.checked_sub(1).filter(|&row| row.max(file) < size)?;
                let place = self.count_from(self.letters, row, file);
                Some(place).filter(|&(row, column)| geometry.is_played(row, column))?
            }
        };
        Some(geometry.square_at(row, column))
    }

    /// Like [`Self::square`], with the reason for a failure.
    pub(super) fn read_square(self, label: Label) -> Result<SquareIndex, UnknownSquare> {
        self.square(label).ok_or_else(|| self.unknown_square(label.to_string()))
    }

    pub(super) fn unknown_square(self, name: String) -> UnknownSquare {
        let Geometry { size, is_full } = self.geometry;
        let known = if self.is_algebraic {
            let which = if is_full { "" } else { "the dark ones from " };
            format!("{which}a1 to {}", Label::Algebraic(size - 1, size))
        } else {
            format!("1 to {}", self.geometry.square_count())
        };
        UnknownSquare { name, known }
    }

    /// The squares of a set, in the order of their names.
    pub(super) fn ascending(self, set: Bitboard) -> Vec<SquareIndex> {
        let mut squares: Vec<_> = set.squares().collect();
        squares.sort_by_key(|&square| match self.is_algebraic {
            true => self.file_and_rank(square),
            false => (0, self.number(square)),
        });
        squares
    }

    /// A move that is written in the `usual` layout, with this one's names.
    pub(super) fn respell(self, usual: Self, mut written: WrittenMove) -> WrittenMove {
        for label in written.huffed.iter_mut().chain(&mut written.squares) {
            *label = usual.square(*label).map_or(*label, |square| self.label(square));
        }
        written
    }
}
