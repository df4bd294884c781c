//! The m,n,k games, such as tic-tac-toe and gomoku: the first to get k marks in a line wins.

mod knowledge;
mod notation;
mod proof;
#[cfg(test)]
mod tests;
mod threats;
mod traps;
mod windows;

use std::sync::Arc;

use arrayvec::ArrayVec;

use self::windows::{MAX_WINDOWS, State, Windows};
use crate::error::SizeFault;
use crate::games::grid::{Cell, Size, mix};
use crate::types::{Game, GameResult, Side};
pub use knowledge::MnkKnowledge;
pub use proof::MnkProver;

const MAX_SIDE: usize = 19;
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
const SECOND_TO_MOVE: u64 = mix(u64::MAX);

pub type Cells = ArrayVec<Cell, MAX_CELLS>;

#[derive(Clone, Debug)]
pub struct Mnk {
    size: Size,
    k: usize,
    windows: Arc<Windows>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// For each side, a bit for each of its marks, row by row.
    marks: [[u32; MAX_SIDE]; 2],
    /// What each window holds.
    states: [u8; MAX_WINDOWS],
    /// How many windows are in each state.
    tally: [u16; State::COUNT],
    empty_cells: u16,
    mover: Side,
    key: u64,
}

impl Mnk {
    pub fn new(rows: usize, columns: usize, k: usize) -> Result<Self, SizeFault> {
        let size = Size::within(rows, columns, MAX_SIDE)?;
        let max = rows.max(columns);
        if !(1..=max).contains(&k) {
            return Err(SizeFault::Line { length: k, max });
        }
        Ok(Self { size, k, windows: Arc::new(Windows::new(size, k)) })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose mark a cell holds.
    #[inline(always)]
    pub fn owner(&self, position: &Position, cell: usize) -> Option<Side> {
        let (row, bit) = self.windows.row_and_bit(cell);
        Side::BOTH.into_iter().find(|side| position.marks[side.index()][row] & bit != 0)
    }

    #[inline(always)]
    fn place(&self, position: &mut Position, side: Side, cell: usize) {
        let (row, bit) = self.windows.row_and_bit(cell);
        position.marks[side.index()][row] |= bit;
        position.empty_cells -= 1;
        position.key ^= mix((2 * cell + side.index() + 1) as u64);
        for &window in self.windows.through(cell) {
            let state = &mut position.states[usize::from(window)];
            position.tally[usize::from(*state)] -= 1;
            *state = State::after(*state, side);
            position.tally[usize::from(*state)] += 1;
        }
    }

    #[inline(always)]
    fn has_line(&self, position: &Position, side: Side) -> bool {
        self.count_lacking(position, side, 0) > 0
    }

    /// Appends the empty cells among those that `wanted` gives for each row.
    #[inline(always)]
    fn push_empty(&self, position: &Position, moves: &mut Cells, wanted: impl Fn(usize) -> u32) {
        for row in 0..self.size.rows {
            let mut bits = wanted(row) & !position.taken(row) & ((1 << self.size.columns) - 1);
            while bits != 0 {
                moves.push(self.size.cell(row, bits.trailing_zeros() as usize) as Cell);
                bits &= bits - 1;
            }
        }
    }
}

impl Position {
    /// The marked cells of a row; none for a row off the board.
    #[inline(always)]
    fn taken(&self, row: usize) -> u32 {
        if row < MAX_SIDE { self.marks[0][row] | self.marks[1][row] } else { 0 }
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.mover = !self.mover;
        self.key ^= SECOND_TO_MOVE;
    }
}

impl Game for Mnk {
    type Position = Position;
    type Move = Cell;
    type Moves = Cells;

    fn start(&self) -> Position {
        let mut tally = [0; State::COUNT];
        tally[usize::from(State::EMPTY)] = self.windows.count() as u16;
        Position {
            marks: [[0; MAX_SIDE]; 2],
            states: [State::EMPTY; MAX_WINDOWS],
            tally,
            empty_cells: self.size.cells() as u16,
            mover: Side::First,
            key: mix(u64::MAX - 1),
        }
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> Side {
        position.mover
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Cells) {
        if self.has_moves(position) {
            self.push_empty(position, moves, |_| u32::MAX);
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position, cell: Cell) -> Position {
        let mut next = *position;
        self.place(&mut next, position.mover, usize::from(cell));
        next.hand_over();
        next
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key
    }

    #[inline(always)]
    fn final_outcome(&self, position: &Position) -> GameResult {
        let winner = Side::BOTH.into_iter().find(|&side| self.has_line(position, side));
        winner.map_or(GameResult::Draw, GameResult::win)
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        let is_won = self.has_line(position, Side::First) || self.has_line(position, Side::Second);
        if is_won { 0 } else { usize::from(position.empty_cells) }
    }
}
