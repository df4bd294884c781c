//! What the games on a rectangle of cells share: its geometry, and its text.

pub mod text;
pub mod threats;

use crate::error::SizeFault;
use crate::types::Square;

/// A cell's number, and the move that marks it.
pub type Cell = u16;

/// A board's extent. Cells count along the rows from `a1`, at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    /// A board with at most `max` cells along each side.
    pub fn within(rows: usize, columns: usize, max: usize) -> Result<Self, SizeFault> {
        if (1..=max).contains(&rows) && (1..=max).contains(&columns) {
            Ok(Self { rows, columns })
        } else {
            Err(SizeFault::Board { rows, columns, max })
        }
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    #[inline(always)]
    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    #[inline(always)]
    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn square(self, cell: usize) -> Square {
        let (row, column) = self.row_and_column(cell);
        Square { file: column as u8, rank: row as u8 }
    }

    /// The cell on a square, unless that is off the board.
    pub fn cell_on(self, Square { file, rank }: Square) -> Option<usize> {
        let (row, column) = (usize::from(rank), usize::from(file));
        (row < self.rows && column < self.columns).then(|| self.cell(row, column))
    }

    /// Where each cell goes when the board is left alone, mirrored either way, or turned half round.
    pub fn mirrors(self) -> Vec<Vec<usize>> {
        let flip = |index, count, flipped| if flipped { count - 1 - index } else { index };
        let image = |(across, down)| {
            let moved = |(row, column)| {
                self.cell(flip(row, self.rows, down), flip(column, self.columns, across))
            };
            (0..self.cells()).map(|cell| moved(self.row_and_column(cell))).collect()
        };
        [(false, false), (true, false), (false, true), (true, true)].map(image).into()
    }

    /// The mirrors, and on a square board those that exchange rows with columns too.
    pub fn symmetries(self) -> Vec<Vec<usize>> {
        let mut all = self.mirrors();
        if self.rows == self.columns {
            let transposed = |&cell: &usize| self.cell(cell % self.columns, cell / self.columns);
            all.extend(self.mirrors().iter().map(|map| map.iter().map(transposed).collect()));
        }
        all
    }
}

/// Scrambles a number so that each of its bits sways every bit of the result. No two collide.
#[inline(always)]
pub const fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
