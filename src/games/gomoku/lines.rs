//! The board as its lines: every row, column and diagonal is one word.

use super::{MAX_CELLS, MAX_SIDE};
use crate::games::grid::{Cell, Size};
use crate::types::Side;

/// The rows, the columns, and the diagonals that rise and that fall.
const FIRST_LINES: [usize; 4] = [0, MAX_SIDE, 2 * MAX_SIDE, 4 * MAX_SIDE - 1];
pub const LINE_COUNT: usize = 6 * MAX_SIDE - 2;
/// From a cell to the next along each direction.
pub const STEPS: [i32; 4] = [1, MAX_SIDE as i32, MAX_SIDE as i32 + 1, 1 - MAX_SIDE as i32];
/// The bits of wall before a line's first cell, so that no shift about a cell is negative.
pub const MARGIN: u32 = 5;

/// Where a cell lies in one direction.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u8,
    pub bit: u8,
}

/// It has room for any nine bits, which spares a test of the index.
static PLACES: [[Place; 4]; 512] = {
    let mut places = [[Place { line: 0, bit: MARGIN as u8 }; 4]; 512];
    let mut cell = 0;
    while cell < MAX_CELLS {
        let (row, column) = (cell / MAX_SIDE, cell % MAX_SIDE);
        let lines = [row, column, column + MAX_SIDE - 1 - row, column + row];
        let mut direction = 0;
        while direction < 4 {
            let along = if direction == 1 { row } else { column };
            places[cell][direction] = Place {
                line: (FIRST_LINES[direction] + lines[direction]) as u8,
                bit: along as u8 + MARGIN as u8,
            };
            direction += 1;
        }
        cell += 1;
    }
    places
};

/// For each line, the number that a cell on its bit 0 would have, and the step to the next.
static SPANS: [(i16, i16); LINE_COUNT] = {
    let mut spans = [(0, 0); LINE_COUNT];
    let mut index = 0;
    while index < 4 * MAX_CELLS {
        let (cell, direction) = (index / 4, index % 4);
        let (Place { line, bit }, step) = (PLACES[cell][direction], STEPS[direction] as i16);
        spans[line as usize] = (cell as i16 - bit as i16 * step, step);
        index += 1;
    }
    spans
};

#[inline(always)]
pub fn places(cell: Cell) -> [Place; 4] {
    PLACES[usize::from(cell) % PLACES.len()]
}

#[inline(always)]
pub fn cell_at(line: u8, bit: u32) -> Cell {
    let (origin, step) = SPANS[usize::from(line)];
    (origin + bit as i16 * step) as Cell
}

/// The numbers of the set bits, from the lowest.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The first player's stones in the low half, and the second's in the high one. A bit that is set
/// in both is a wall: it lies off the board, or holds a dead stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub u64);

impl Line {
    /// The same line with `side` in the low half.
    #[inline(always)]
    pub fn seen_by(self, side: Side) -> Self {
        Self(self.0.rotate_left(32 * side.index() as u32))
    }

    /// The stones of the low half.
    #[inline(always)]
    pub fn own(self) -> u32 {
        self.0 as u32 & self.free()
    }

    /// The stones of the high half.
    #[inline(always)]
    pub fn enemy(self) -> u32 {
        !self.free() & !(self.0 as u32)
    }

    /// The cells that the low half's side holds, or may yet take.
    #[inline(always)]
    pub fn free(self) -> u32 {
        !(self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn empty(self) -> u32 {
        self.free() & !(self.0 as u32)
    }
}

/// It has room for any seven bits, which spares a test of the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines([Line; LINE_COUNT.next_power_of_two()]);

impl Lines {
    /// A board without stones.
    pub fn new(size: Size) -> Self {
        let mut lines = Self([Line(u64::MAX); _]);
        for (row, column) in (0..size.cells()).map(|cell| size.row_and_column(cell)) {
            for Place { line, bit } in places((row * MAX_SIDE + column) as Cell) {
                lines.0[usize::from(line)].0 &= !((1 << 32 | 1) << bit);
            }
        }
        lines
    }

    #[inline(always)]
    pub fn get(&self, line: u8) -> Line {
        self.0[usize::from(line) % self.0.len()]
    }

    /// A stone of each side on one cell makes a wall.
    #[inline(always)]
    pub fn place(&mut self, side: Side, cell: Cell) {
        for Place { line, bit } in places(cell) {
            self.0[usize::from(line) % self.0.len()].0 |= 1 << (32 * side.index() as u8 + bit);
        }
    }

    #[inline(always)]
    pub fn is_empty(&self, cell: Cell) -> bool {
        let Place { line, bit } = places(cell)[0];
        self.get(line).empty() >> bit & 1 == 1
    }

    pub fn owner(&self, cell: Cell) -> Option<Side> {
        let Place { line, bit } = places(cell)[0];
        Side::BOTH.into_iter().find(|&side| self.get(line).seen_by(side).own() >> bit & 1 == 1)
    }

    /// Calls `visit` with each empty cell among the bits that `wanted` gives for its row.
    #[inline(always)]
    pub fn for_each_empty(&self, wanted: impl Fn(usize) -> u32, mut visit: impl FnMut(Cell)) {
        for row in 0..MAX_SIDE {
            for bit in bits(wanted(row) & self.0[row].empty()) {
                visit((row * MAX_SIDE) as Cell + (bit - MARGIN) as Cell);
            }
        }
    }

    /// The same for the cells that lie at most `reach` steps along a line from some stone.
    #[inline(always)]
    pub fn for_each_near(&self, reach: usize, visit: impl FnMut(Cell)) {
        const PADDING: usize = MARGIN as usize;
        let mut stones = [0; MAX_SIDE + 2 * PADDING];
        for (stones, line) in stones[PADDING..].iter_mut().zip(&self.0[..MAX_SIDE]) {
            *stones = line.own() | line.enemy();
        }
        let mut near = [0; MAX_SIDE];
        for steps in 1..=reach {
            for (row, near) in (PADDING..).zip(&mut near) {
                let above_or_below = stones[row + steps] | stones[row - steps];
                let or_level = above_or_below | stones[row];
                *near |= above_or_below | or_level << steps | or_level >> steps;
            }
        }
        self.for_each_empty(|row| near[row], visit);
    }
}
