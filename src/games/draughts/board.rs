//! The bitboard layout that every variant shares.
//!
//! ```text
//!      0   1   2   3   4
//!    6   7   8   9  10
//!     13  14  15  16  17
//!   19  20  21  22  23
//!            ...
//!   58  59  60  61  62
//! ```
//!
//! The unused bits lie off the board's edges, so a step in any direction is a shift: 6 or 7 along
//! a diagonal, 1 along a row, 13 along a column. The 8x8 board is the top left part. The first
//! player always starts at the bottom; colours, numbers and mirrored boards belong to notation.

use crate::types::Side;

/// A square, as the index of its bit.
pub type SquareIndex = u8;

/// The dark squares of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The number of rows, and of columns.
    pub size: u8,
    pub squares: u64,
    crowning_rows: [u64; 2],
}

impl Board {
    pub const TEN: Self = Self::new(10);
    pub const EIGHT: Self = Self::new(8);

    const fn new(size: u8) -> Self {
        let crowning_rows = [rows(size, 0, 1), rows(size, size - 1, size)];
        Self { size, squares: rows(size, 0, size), crowning_rows }
    }

    /// The number of dark squares.
    pub const fn square_count(&self) -> u8 {
        self.size * self.size / 2
    }

    /// The squares from row `first` up to but not including row `end`.
    pub const fn rows(&self, first: u8, end: u8) -> u64 {
        rows(self.size, first, end)
    }

    /// Where the men of `side` are crowned.
    #[inline(always)]
    pub const fn crowning_row(&self, side: Side) -> u64 {
        self.crowning_rows[side.index()]
    }

    /// Whether a man of `side` is crowned on this square.
    #[inline(always)]
    pub fn crowns(&self, side: Side, square: SquareIndex) -> bool {
        self.crowning_row(side) & bit(square) != 0
    }

    /// The squares as the other player sees them: turned by 180°.
    #[inline(always)]
    pub const fn turn(&self, squares: u64) -> u64 {
        squares.reverse_bits() >> self.squares.leading_zeros()
    }

    /// The diagonal from the bottom left corner to the top right one.
    #[inline(always)]
    pub const fn long_diagonal(&self) -> u64 {
        let corner = self.size / 2 - 1;
        (bit(corner) | ray(corner, Direction::DownLeft)) & self.squares
    }
}

const fn rows(size: u8, first: u8, end: u8) -> u64 {
    if first >= end {
        return 0;
    }
    ((1 << (size / 2)) - 1) << square_at(first, 0) | rows(size, first + 1, end)
}

#[inline(always)]
pub const fn bit(square: SquareIndex) -> u64 {
    1 << (square % 64)
}

/// The dark square in `row` that is in `column`, or beside it. Both count from the top left.
#[inline(always)]
pub const fn square_at(row: u8, column: u8) -> SquareIndex {
    13 * (row / 2) + 6 * (row % 2) + column / 2
}

/// The row, from 0 at the top.
#[inline(always)]
pub const fn row(square: SquareIndex) -> u8 {
    2 * (square / 13) + (square % 13 >= 6) as u8
}

/// The column, from 0 on the left, light squares included.
#[inline(always)]
pub const fn column(square: SquareIndex) -> u8 {
    let place = square % 13;
    if place >= 6 { 2 * (place - 6) } else { 2 * place + 1 }
}

/// The squares of a bitboard, lowest first.
#[inline(always)]
pub fn squares(set: u64) -> Squares {
    Squares(set)
}

#[derive(Clone, Copy, Debug)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = SquareIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<SquareIndex> {
        if self.0 == 0 {
            return None;
        }
        let square = self.0.trailing_zeros() as SquareIndex;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    /// The diagonals, then the directions that only Frisian captures take.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [UpLeft, UpRight, DownLeft, DownRight, Up, Left, Right, Down]
    };

    /// What one step adds to a square.
    #[inline(always)]
    pub const fn step(self) -> i8 {
        [-7, -6, 6, 7, -13, -1, 1, 13][self as usize]
    }

    /// Moves each square one step. Those that leave the board land on unused bits, or vanish.
    #[inline(always)]
    pub const fn ahead(self, set: u64) -> u64 {
        shift(set, self.step())
    }

    /// Moves each square one step the other way.
    #[inline(always)]
    pub const fn behind(self, set: u64) -> u64 {
        shift(set, -self.step())
    }

    /// Visits the diagonals, and the other four if asked. It is unrolled, so that each visit
    /// shifts by a constant.
    #[inline(always)]
    pub fn each(orthogonal: bool, mut visit: impl FnMut(Self)) {
        visit(Self::UpLeft);
        visit(Self::UpRight);
        visit(Self::DownLeft);
        visit(Self::DownRight);
        if orthogonal {
            visit(Self::Up);
            visit(Self::Left);
            visit(Self::Right);
            visit(Self::Down);
        }
    }
}

#[inline(always)]
const fn shift(set: u64, step: i8) -> u64 {
    if step > 0 { set << step } else { set >> -step }
}

const RAYS: &[[u64; 8]; 64] = &{
    let mut rays = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (square, direction) = (index / 8, index % 8);
        let mut next = 1 << square;
        while next != 0 {
            next = Direction::ALL[direction].ahead(next) & Board::TEN.squares;
            rays[square][direction] |= next;
        }
        index += 1;
    }
    rays
};

/// The squares beyond `from`, to the edge of the 10x10 board.
#[inline(always)]
pub const fn ray(from: SquareIndex, direction: Direction) -> u64 {
    RAYS[from as usize % 64][direction as usize]
}

/// The first square beyond `from` that is not in `empty`, as a bitboard: 0 if there is none.
#[inline(always)]
pub fn blocker(from: SquareIndex, direction: Direction, empty: u64) -> u64 {
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 {
        blockers & blockers.wrapping_neg()
    } else {
        blockers & 1 << (blockers | 1).ilog2()
    }
}

/// The run of empty squares beyond `from`.
#[inline(always)]
pub fn slide(from: SquareIndex, direction: Direction, empty: u64) -> u64 {
    let open = ray(from, direction) & empty;
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 {
        open & (blockers ^ blockers.wrapping_sub(1))
    } else {
        open & u64::MAX << (blockers | 1).ilog2()
    }
}

/// Where a flying king on `from` can move.
#[inline(always)]
pub fn flying_reach(from: SquareIndex, empty: u64) -> u64 {
    slide(from, Direction::UpLeft, empty)
        | slide(from, Direction::UpRight, empty)
        | slide(from, Direction::DownLeft, empty)
        | slide(from, Direction::DownRight, empty)
}

/// The diagonal neighbours of a set, with stray bits off the board.
#[inline(always)]
pub const fn neighbours(set: u64) -> u64 {
    set >> 7 | set >> 6 | set << 6 | set << 7
}
