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

use super::Bitboard;
pub use super::bitboard::SquareIndex;
use crate::types::Side;

/// The bits from the start of an even row to that of the next row, and to that of the row after.
pub const ODD_ROW_OFFSET: u8 = 6;
pub const ROW_PAIR_BITS: u8 = 13;

/// The first square of each of the top `count` even rows, as a bare word for arithmetic.
pub const fn even_row_starts(count: u8) -> u64 {
    if count == 0 { 0 } else { even_row_starts(count - 1) << ROW_PAIR_BITS | 1 }
}

/// The dark squares of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The number of rows, and of columns.
    pub size: u8,
    pub squares: Bitboard,
    crowning_rows: [Bitboard; 2],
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
    pub const fn rows(&self, first: u8, end: u8) -> Bitboard {
        rows(self.size, first, end)
    }

    /// Where the men of `side` are crowned.
    #[inline(always)]
    pub const fn crowning_row(&self, side: Side) -> Bitboard {
        self.crowning_rows[side.index()]
    }

    /// Whether a man of `side` is crowned on this square.
    #[inline(always)]
    pub fn crowns(&self, side: Side, square: SquareIndex) -> bool {
        self.crowning_row(side).contains(square)
    }

    /// The squares as the other player sees them: turned by 180°.
    #[inline(always)]
    pub const fn turn(&self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0.reverse_bits() >> self.squares.0.leading_zeros())
    }

    /// The diagonal from the bottom left corner to the top right one.
    #[inline(always)]
    pub const fn long_diagonal(&self) -> Bitboard {
        let corner = self.size / 2 - 1;
        Bitboard((Bitboard::of(corner).0 | ray(corner, Direction::DownLeft).0) & self.squares.0)
    }
}

const fn rows(size: u8, first: u8, end: u8) -> Bitboard {
    if first >= end {
        return Bitboard::EMPTY;
    }
    Bitboard(((1 << (size / 2)) - 1) << square_at(first, 0) | rows(size, first + 1, end).0)
}

/// The dark square in `row` that is in `column`, or beside it. Both count from the top left.
#[inline(always)]
pub const fn square_at(row: u8, column: u8) -> SquareIndex {
    ROW_PAIR_BITS * (row / 2) + ODD_ROW_OFFSET * (row % 2) + column / 2
}

/// The row, from 0 at the top.
#[inline(always)]
pub const fn row(square: SquareIndex) -> u8 {
    2 * (square / ROW_PAIR_BITS) + (square % ROW_PAIR_BITS >= ODD_ROW_OFFSET) as u8
}

/// The column, from 0 on the left, light squares included.
#[inline(always)]
pub const fn column(square: SquareIndex) -> u8 {
    let place = square % ROW_PAIR_BITS;
    if place >= ODD_ROW_OFFSET { 2 * (place - ODD_ROW_OFFSET) } else { 2 * place + 1 }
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

    /// The two ways in which the men of `side` step.
    #[inline(always)]
    pub const fn forward(side: Side) -> [Self; 2] {
        match side {
            Side::First => [Self::UpLeft, Self::UpRight],
            Side::Second => [Self::DownRight, Self::DownLeft],
        }
    }

    /// What one step adds to a square.
    #[inline(always)]
    pub const fn step(self) -> i8 {
        [-7, -6, 6, 7, -13, -1, 1, 13][self as usize]
    }

    /// Moves each square one step. Those that leave the board land on unused bits, or vanish.
    #[inline(always)]
    pub const fn ahead(self, set: Bitboard) -> Bitboard {
        set.shift(self.step())
    }

    /// Moves each square one step the other way.
    #[inline(always)]
    pub const fn behind(self, set: Bitboard) -> Bitboard {
        set.shift(-self.step())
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

const RAYS: &[[Bitboard; 8]; 64] = &{
    let mut rays = [[Bitboard::EMPTY; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 {
        let (square, direction) = (index / 8, index % 8);
        let mut next = Bitboard::of(square as SquareIndex);
        while next.any() {
            next.0 = Direction::ALL[direction].ahead(next).0 & Board::TEN.squares.0;
            rays[square][direction].0 |= next.0;
        }
        index += 1;
    }
    rays
};

/// The squares beyond `from`, to the edge of the 10x10 board.
#[inline(always)]
pub const fn ray(from: SquareIndex, direction: Direction) -> Bitboard {
    RAYS[from as usize % 64][direction as usize]
}

/// The first square beyond `from` that is not in `empty`, if there is one.
#[inline(always)]
pub fn blocker(from: SquareIndex, direction: Direction, empty: Bitboard) -> Bitboard {
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 { blockers.lowest() } else { blockers.highest() }
}

/// The run of empty squares beyond `from`.
#[inline(always)]
pub fn slide(from: SquareIndex, direction: Direction, empty: Bitboard) -> Bitboard {
    let open = ray(from, direction) & empty;
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 {
        open & blockers.up_to_lowest()
    } else {
        open & blockers.highest_and_above()
    }
}

/// Where a flying king on `from` can move.
#[inline(always)]
pub fn flying_reach(from: SquareIndex, empty: Bitboard) -> Bitboard {
    slide(from, Direction::UpLeft, empty)
        | slide(from, Direction::UpRight, empty)
        | slide(from, Direction::DownLeft, empty)
        | slide(from, Direction::DownRight, empty)
}

/// The diagonal neighbours of a set, with stray bits off the board.
#[inline(always)]
pub fn neighbours(set: Bitboard) -> Bitboard {
    use Direction::*;
    UpLeft.ahead(set) | UpRight.ahead(set) | DownLeft.ahead(set) | DownRight.ahead(set)
}
