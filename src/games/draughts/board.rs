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
//! a diagonal, 1 along a row, 13 along a column. The 8x8 board is the top left part, and 12x12 goes
//! on to the right and down, as far as bit 76. A full board has a row every 13 bits, so its steps
//! are the same shifts. Those two are wide: they need a word of 128 bits.
//!
//! The first player always starts at the bottom; colours, numbers and mirrored boards belong to
//! notation.

use std::fmt;

pub use super::bitboard::SquareIndex;
use super::{Bitboard, Word};
use crate::types::Side;

/// The bits from the start of an even row to that of the next row, and to that of the row after.
pub const ODD_ROW_OFFSET: u8 = 6;
pub const ROW_PAIR_BITS: u8 = 13;

/// The first square of each of the top `count` even rows, as a bare word for arithmetic.
pub const fn even_row_starts(count: u8) -> u64 {
    if count == 0 { 0 } else { even_row_starts(count - 1) << ROW_PAIR_BITS | 1 }
}

/// Which squares a game is played on, and which bit each of them has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The number of rows, and of columns.
    pub size: u8,
    /// Every square is played on, and pieces move along rows and columns.
    pub is_full: bool,
}

impl Geometry {
    /// Whether its squares need 128 bits.
    #[inline(always)]
    pub const fn is_wide(self) -> bool {
        self.is_full | (self.size > 10)
    }

    /// The columns from one square of a row to the next.
    #[inline(always)]
    pub const fn spacing(self) -> u8 {
        if self.is_full { 1 } else { 2 }
    }

    #[inline(always)]
    pub const fn squares_per_row(self) -> u8 {
        if self.is_full { self.size } else { self.size / 2 }
    }

    pub const fn square_count(self) -> u8 {
        self.size * self.squares_per_row()
    }

    /// Whether a place on the board is played on. Both lines count from the top left.
    #[inline(always)]
    pub const fn is_played(self, row: u8, column: u8) -> bool {
        self.is_full || (row + column) % 2 == 1
    }

    /// The square in `row` that is in `column`, or beside it.
    #[inline(always)]
    pub const fn square_at(self, row: u8, column: u8) -> SquareIndex {
        if self.is_full { ROW_PAIR_BITS * row + column } else { square_at(row, column) }
    }

    /// A square's row and column.
    #[inline(always)]
    pub const fn place(self, square: SquareIndex) -> (u8, u8) {
        match self.is_full {
            true => (square / ROW_PAIR_BITS, square % ROW_PAIR_BITS),
            false => (row(square), column(square)),
        }
    }

    /// The squares from row `first` up to but not including row `end`.
    pub const fn rows(self, first: u8, end: u8) -> u128 {
        if first >= end {
            return 0;
        }
        ((1 << self.squares_per_row()) - 1) << self.square_at(first, 0) | self.rows(first + 1, end)
    }
}

/// `10x10`, or `full 8x8`.
impl fmt::Display for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{1}x{1}", if self.is_full { "full " } else { "" }, self.size)
    }
}

/// A geometry, with the sets of squares that the generator needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The number of rows, and of columns.
    pub size: u8,
    is_full: bool,
    /// For code that knows only the boards which are not wide.
    pub squares: Bitboard,
    wide_squares: Bitboard<u128>,
    /// By side and number of steps: the rows from which a man needs no more to be crowned.
    near_crowning: [[Bitboard<u128>; 4]; 2],
    /// The top, and the left.
    halves: [Bitboard<u128>; 2],
}

impl Board {
    pub const EIGHT: Self = Self::new(8, false);
    pub const TEN: Self = Self::new(10, false);
    pub const TWELVE: Self = Self::new(12, false);
    pub const FULL_EIGHT: Self = Self::new(8, true);

    const fn new(size: u8, is_full: bool) -> Self {
        let geometry = Geometry { size, is_full };
        let squares = geometry.rows(0, size);
        let (mut near_crowning, mut steps) = ([[Bitboard::EMPTY; 4]; 2], 0);
        while steps < 4 {
            near_crowning[0][steps as usize] = Bitboard(geometry.rows(0, steps + 1));
            near_crowning[1][steps as usize] = Bitboard(geometry.rows(size - 1 - steps, size));
            steps += 1;
        }
        let (mut left, mut square) = (0, 0);
        while square < 128 {
            left |= ((geometry.place(square).1 < size / 2) as u128) << square;
            square += 1;
        }
        Self {
            size,
            is_full,
            squares: Bitboard(squares as u64),
            wide_squares: Bitboard(squares),
            near_crowning,
            halves: [Bitboard(geometry.rows(0, size / 2)), Bitboard(left & squares)],
        }
    }

    #[inline(always)]
    pub const fn geometry(&self) -> Geometry {
        Geometry { size: self.size, is_full: self.is_full }
    }

    #[inline(always)]
    pub const fn is_wide(&self) -> bool {
        self.geometry().is_wide()
    }

    /// [`Geometry::is_full`], for code in words of type `W`.
    #[inline(always)]
    pub const fn is_full<W: Word>(&self) -> bool {
        W::IS_WIDE && self.is_full
    }

    /// The number of squares that are played on.
    pub const fn square_count(&self) -> u8 {
        self.geometry().square_count()
    }

    #[inline(always)]
    pub fn squares<W: Word>(&self) -> Bitboard<W> {
        self.wide_squares.cast()
    }

    /// [`Geometry::rows`], on a board that is not wide.
    pub fn rows(&self, first: u8, end: u8) -> Bitboard {
        Bitboard(self.geometry().rows(first, end)).cast()
    }

    /// Where the men of `side` are crowned.
    #[inline(always)]
    pub fn crowning_row<W: Word>(&self, side: Side) -> Bitboard<W> {
        self.near_crowning(side, 0)
    }

    /// Where a man of `side` is within `steps` of crowning, for up to three steps.
    #[inline(always)]
    pub fn near_crowning<W: Word>(&self, side: Side, steps: usize) -> Bitboard<W> {
        self.near_crowning[side.index()][steps].cast()
    }

    /// The top half, and the left half.
    #[inline(always)]
    pub fn halves<W: Word>(&self) -> [Bitboard<W>; 2] {
        [self.halves[0].cast(), self.halves[1].cast()]
    }

    /// Whether a man of `side` is crowned on this square.
    #[inline(always)]
    pub fn crowns(&self, side: Side, square: SquareIndex) -> bool {
        self.crowning_row::<u128>(side).contains(square)
    }

    /// The squares as the other player sees them: turned by 180°.
    #[inline(always)]
    pub fn turn<W: Word>(&self, squares: Bitboard<W>) -> Bitboard<W> {
        Bitboard(squares.0.reverse_bits() >> self.squares::<W>().0.leading_zeros())
    }

    /// The diagonal from the bottom left corner to the top right one, on a board that is not wide.
    #[inline(always)]
    pub fn long_diagonal(&self) -> Bitboard {
        let corner = self.size / 2 - 1;
        (Bitboard::of(corner) | ray(corner, Direction::DownLeft)) & self.squares()
    }

    /// The lines along which pieces step.
    #[inline(always)]
    pub const fn lines<W: Word>(&self) -> Lines {
        Lines { diagonal: !self.is_full::<W>(), orthogonal: self.is_full::<W>() }
    }
}

/// The dark square in `row` that is in `column`, or beside it. Both count from the top left.
#[inline(always)]
pub const fn square_at(row: u8, column: u8) -> SquareIndex {
    ROW_PAIR_BITS * (row / 2) + ODD_ROW_OFFSET * (row % 2) + column / 2
}

/// A dark square's row, from 0 at the top.
#[inline(always)]
pub const fn row(square: SquareIndex) -> u8 {
    2 * (square / ROW_PAIR_BITS) + (square % ROW_PAIR_BITS >= ODD_ROW_OFFSET) as u8
}

/// A dark square's column, from 0 on the left, light squares included.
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
    /// The diagonals, then the rows and columns.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [UpLeft, UpRight, DownLeft, DownRight, Up, Left, Right, Down]
    };

    /// The two ways in which the men of `side` step on the dark squares.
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
    pub fn ahead<W: Word>(self, set: Bitboard<W>) -> Bitboard<W> {
        set.shift(self.step())
    }

    /// Moves each square one step the other way.
    #[inline(always)]
    pub fn behind<W: Word>(self, set: Bitboard<W>) -> Bitboard<W> {
        set.shift(-self.step())
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        use Direction::*;
        [DownRight, DownLeft, UpRight, UpLeft, Down, Right, Left, Up][self as usize]
    }
}

/// A choice of directions.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub diagonal: bool,
    pub orthogonal: bool,
}

impl Lines {
    pub const DIAGONAL: Self = Self { diagonal: true, orthogonal: false };

    pub fn directions(self) -> &'static [Direction] {
        &Direction::ALL[if self.diagonal { 0 } else { 4 }..if self.orthogonal { 8 } else { 4 }]
    }

    /// Visits each direction. It is unrolled, so that each visit shifts by a constant.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Direction)) {
        if self.diagonal {
            visit(Direction::UpLeft);
            visit(Direction::UpRight);
            visit(Direction::DownLeft);
            visit(Direction::DownRight);
        }
        if self.orthogonal {
            visit(Direction::Up);
            visit(Direction::Left);
            visit(Direction::Right);
            visit(Direction::Down);
        }
    }

    /// The union of a set over the directions.
    #[inline(always)]
    pub fn union<W: Word>(self, set: impl Fn(Direction) -> Bitboard<W>) -> Bitboard<W> {
        let mut union = Bitboard::EMPTY;
        self.each(
            #[inline(always)]
            |direction| union |= set(direction),
        );
        union
    }

    /// The squares one step from a set, with stray bits off the board.
    #[inline(always)]
    pub fn neighbours<W: Word>(self, set: Bitboard<W>) -> Bitboard<W> {
        self.union(
            #[inline(always)]
            |direction| direction.ahead(set),
        )
    }
}

/// Evaluates to each square's ray in each direction, as far as it stays among `$squares`.
macro_rules! rays {
    ($word:ty, $squares:expr) => {{
        const BITS: usize = <$word>::BITS as usize;
        let mut rays = [[0; 8]; BITS];
        let mut index = 0;
        while index < BITS * 8 {
            let (square, direction) = (index / 8, index % 8);
            let (mut next, step): ($word, _) = (1 << square, Direction::ALL[direction].step());
            while next != 0 {
                next = (if step > 0 { next << step } else { next >> -step }) & $squares;
                rays[square][direction] |= next;
            }
            index += 1;
        }
        rays
    }};
}

const RAYS: &[[u64; 8]; 64] = &rays!(u64, Board::TEN.squares.0);
static WIDE_RAYS: [[u128; 8]; 128] = rays!(u128, u128::MAX);

/// The bits beyond `from`, at least to the edge of the board. Any further ones start off it.
#[inline(always)]
fn ray<W: Word>(from: SquareIndex, direction: Direction) -> Bitboard<W> {
    match W::IS_WIDE {
        true => Bitboard(WIDE_RAYS[from as usize % 128][direction as usize]).cast(),
        false => Bitboard(RAYS[from as usize % 64][direction as usize]).cast(),
    }
}

/// The first bit beyond `from` that is not in `empty`, if there is one.
#[inline(always)]
pub fn blocker<W: Word>(
    from: SquareIndex,
    direction: Direction,
    empty: Bitboard<W>,
) -> Bitboard<W> {
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 { blockers.lowest() } else { blockers.highest() }
}

/// The run of empty squares beyond `from`.
#[inline(always)]
pub fn slide<W: Word>(from: SquareIndex, direction: Direction, empty: Bitboard<W>) -> Bitboard<W> {
    let open = ray(from, direction) & empty;
    let blockers = ray(from, direction) & !empty;
    if direction.step() > 0 {
        open & blockers.up_to_lowest()
    } else {
        open & blockers.highest_and_above()
    }
}

/// The diagonal neighbours of a set, with stray bits off the board.
#[inline(always)]
pub fn neighbours<W: Word>(set: Bitboard<W>) -> Bitboard<W> {
    Lines::DIAGONAL.neighbours(set)
}
