//! Windows: the runs of k cells in which a line could be made. A position knows what each holds,
//! so wins and threats are read off rather than looked for.

use super::{Cell, MAX_CELLS, MAX_SIDE, Mnk, Position};
use crate::games::grid::Size;
use crate::types::Side;

/// At most one window starts at each cell in each of four directions.
pub const MAX_WINDOWS: usize = 4 * MAX_CELLS;

/// Packs a window's contents into a byte: nothing, some marks of one side, or marks of both.
pub struct State;

impl State {
    pub const EMPTY: u8 = 0;
    const BLOCKED: u8 = 2 * MAX_SIDE as u8 + 1;
    pub const COUNT: usize = Self::BLOCKED as usize + 1;
    const AFTER: [[u8; Self::COUNT]; 2] = [Self::steps(Side::First), Self::steps(Side::Second)];

    #[inline(always)]
    pub const fn of(side: Side, marks: usize) -> u8 {
        if marks == 0 { Self::EMPTY } else { (2 * marks - 1 + side.index()) as u8 }
    }

    /// The state once `side` has added a mark.
    #[inline(always)]
    pub fn after(state: u8, side: Side) -> u8 {
        Self::AFTER[side.index()][usize::from(state)]
    }

    const fn steps(side: Side) -> [u8; Self::COUNT] {
        let mut next = [Self::BLOCKED; Self::COUNT];
        let mut marks = 0;
        while marks < MAX_SIDE {
            next[Self::of(side, marks) as usize] = Self::of(side, marks + 1);
            marks += 1;
        }
        next
    }
}

#[derive(Debug)]
pub struct Windows {
    k: u16,
    /// Each window's lowest cell, and the step to its next.
    spans: Vec<(Cell, u16)>,
    through: Vec<Vec<u16>>,
    /// Saves a division at each look at a cell.
    rows_and_bits: Vec<(usize, u32)>,
}

impl Windows {
    pub fn new(size: Size, k: usize) -> Self {
        let places = (0..size.cells()).map(|cell| size.row_and_column(cell));
        let mut windows = Self {
            k: k as u16,
            spans: Vec::new(),
            through: vec![Vec::new(); size.cells()],
            rows_and_bits: places.clone().map(|(row, column)| (row, 1 << column)).collect(),
        };
        for (row, column) in places {
            for (up, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let last_column = column.wrapping_add_signed(right * (k as isize - 1));
                if row + up * (k - 1) < size.rows && last_column < size.columns {
                    let step = (up * size.columns).wrapping_add_signed(right);
                    windows.add(size.cell(row, column) as Cell, step as u16);
                }
            }
        }
        windows
    }

    fn add(&mut self, first: Cell, step: u16) {
        let window = self.spans.len();
        self.spans.push((first, step));
        for cell in self.cells(window) {
            self.through[usize::from(cell)].push(window as u16);
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    pub fn cells(&self, window: usize) -> impl Iterator<Item = Cell> + use<> {
        let (first, step) = self.spans[window];
        (0..self.k).map(move |index| first + index * step)
    }

    #[inline(always)]
    pub fn through(&self, cell: usize) -> &[u16] {
        &self.through[cell]
    }

    #[inline(always)]
    pub fn row_and_bit(&self, cell: usize) -> (usize, u32) {
        self.rows_and_bits[cell]
    }
}

impl Mnk {
    /// How many windows `side` would fill with exactly `lack` more marks.
    #[inline(always)]
    pub(super) fn count_lacking(&self, position: &Position, side: Side, lack: usize) -> usize {
        let tally = |marks| usize::from(position.tally[usize::from(State::of(side, marks))]);
        self.k.checked_sub(lack).map_or(0, tally)
    }

    /// The empty cells of each of those windows.
    #[inline(always)]
    pub(super) fn gaps_lacking<'a>(
        &'a self,
        position: &'a Position,
        side: Side,
        lack: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let state = State::of(side, self.k.saturating_sub(lack));
        let is_empty = |&cell: &Cell| self.owner(position, usize::from(cell)).is_none();
        memchr::memchr_iter(state, &position.states[..self.windows.count()])
            .take(self.count_lacking(position, side, lack))
            .map(move |window| self.windows.cells(window).filter(is_empty))
    }
}
