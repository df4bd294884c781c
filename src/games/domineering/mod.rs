//! Domineering: Vertical and Horizontal lay dominoes in turn, and whoever cannot move loses.

mod knowledge;
mod notation;
mod proof;

use arrayvec::ArrayVec;

use crate::error::SizeFault;
use crate::games::grid::{Size, mix};
use crate::types::{Game, GameResult, Side};
pub use knowledge::DomineeringKnowledge;
pub use proof::DomineeringProver;

const MAX_SIDE: usize = 11;
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Vertical is the first player.
#[derive(Clone, Copy, Debug)]
pub struct Domineering {
    size: Size,
    /// The cells that have a neighbour to their right.
    before_last_column: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// A bit for each cell that is not covered.
    pub free: u128,
    pub mover: Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Domino {
    /// The lower or left cell, then the other.
    pub cells: [u8; 2],
}

impl Domineering {
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeFault> {
        let size = Size::within(rows, columns, MAX_SIDE)?;
        let inner = (0..size.cells()).filter(|cell| cell % columns != columns - 1);
        Ok(Self { size, before_last_column: inner.map(|cell| 1 << cell).sum() })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The domino that `side` would lay from a cell.
    #[inline(always)]
    pub fn domino(&self, side: Side, cell: usize) -> Domino {
        Domino { cells: [cell as u8, (cell + self.step(side)) as u8] }
    }

    /// From one cell of a side's domino to the other.
    #[inline(always)]
    fn step(&self, side: Side) -> usize {
        if side == Side::First { self.size.columns } else { 1 }
    }

    /// The lower or left cell of each domino that `side` could lay on the `free` cells.
    #[inline(always)]
    fn anchors(&self, free: u128, side: Side) -> u128 {
        let allowed = if side == Side::First { free } else { free & self.before_last_column };
        allowed & (free >> (self.step(side) % 16))
    }

    /// The `free` cells that `side` could cover.
    #[inline(always)]
    fn reach(&self, free: u128, side: Side) -> u128 {
        let anchors = self.anchors(free, side);
        anchors | anchors << (self.step(side) % 16)
    }
}

impl Game for Domineering {
    type Position = Position;
    type Move = Domino;
    type Moves = ArrayVec<Domino, MAX_CELLS>;

    fn start(&self) -> Position {
        Position { free: (1 << self.size.cells()) - 1, mover: Side::First }
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> Side {
        position.mover
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        let mut anchors = self.anchors(position.free, position.mover);
        while anchors != 0 {
            moves.push(self.domino(position.mover, anchors.trailing_zeros() as usize));
            anchors &= anchors - 1;
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position, domino: Domino) -> Position {
        let covered = 1 << domino.cells[0] | 1 << domino.cells[1];
        Position { free: position.free & !covered, mover: !position.mover }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let high = (position.free >> 64) as u64 | (position.mover.index() as u64) << 63;
        mix(position.free as u64 ^ mix(!high))
    }

    #[inline(always)]
    fn final_outcome(&self, position: &Position) -> GameResult {
        GameResult::win(!position.mover)
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        self.anchors(position.free, position.mover).count_ones() as usize
    }

    #[inline(always)]
    fn has_moves(&self, position: &Position) -> bool {
        self.anchors(position.free, position.mover) != 0
    }
}
